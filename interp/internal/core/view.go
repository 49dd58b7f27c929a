package core

import (
	"slices"
	"strings"

	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/sight"
	"example.org/rules/interp/internal/text/notation"
)

// View is a game in progress as one viewer sees it. It follows its state.
type View struct {
	state  *State
	viewer int

	// Only a game with secrets has these. The shadow has made the decisions that the log knows.
	shadow *State
	log    *sight.Log
}

// View takes a player, sight.Onlooker or sight.Referee.
func (s *State) View(viewer int) *View {
	i := slices.IndexFunc(s.views, func(v *View) bool { return v.viewer == viewer })
	if i < 0 {
		i, s.views = len(s.views), append(s.views, &View{state: s, viewer: viewer})
	}
	return s.views[i]
}

// Viewer returns whose view it is.
func (v *View) Viewer() int { return v.viewer }

// State returns the whole truth.
func (v *View) State() *State { return v.state }

// IsWhole reports whether the viewer can miss nothing.
func (v *View) IsWhole() bool { return v.viewer == sight.Referee || !v.state.game.kernel.HasSecrets() }

// Chooses reports whether the viewer may know the decisions on offer.
func (v *View) Chooses() bool {
	return v.IsWhole() || v.viewer >= 0 && v.state.machine.Chooser() == v.viewer
}

// Record returns all that the viewer has seen, which is valid until the state changes. The game must have secrets.
func (v *View) Record() sight.Record {
	s := v.state
	if v.shadow == nil {
		v.shadow = s.game.From(s.start)
		v.log = sight.NewLog(s.game.kernel, v.viewer, v.shadow.machine, v.shadow.Announcements())
	}
	same := 0
	for same < min(len(s.played), len(v.shadow.played)) && s.played[same].Decision == v.shadow.played[same].Decision {
		same++
	}
	for len(v.shadow.played) > same {
		v.shadow.UndoDecision()
		v.log.Undo()
	}
	for _, p := range s.played[same:] {
		v.log.Add(v.shadow.machine, p.Decision, func() bool { return v.shadow.Apply(p.Decision).EndsTurn }, v.shadow.Announcements)
	}
	return v.log.Record
}

// Spellings returns the true decisions by event, which is more than the viewer knows.
func (v *View) Spellings() [][]kernel.Spelling {
	plan := make([][]kernel.Spelling, len(v.Record().Events))
	for at := range plan {
		first, glimpses := v.log.Steps(at)
		for _, p := range v.shadow.played[first : first+len(glimpses)] {
			plan[at] = append(plan[at], v.state.game.kernel.SpellWithoutCaptures(p.Decision))
		}
	}
	return plan
}

// Scene returns nil if the game has no secrets.
func (v *View) Scene() *sight.Scene {
	if !v.state.game.kernel.HasSecrets() {
		return nil
	}
	return v.Record().Latest().Scene
}

// Words returns the words of the scene, or else of the state.
func (v *View) Words() kernel.State {
	if scene := v.Scene(); scene != nil {
		return scene.Words
	}
	return v.state.Words()
}

// Covers reports whether the viewer is kept from seeing what stands on a point, which is more than they may know themselves.
func (v *View) Covers(point string) bool {
	p, _ := v.state.game.kernel.Board.Find(point)
	return sight.NewEye(v.state.game.kernel, v.viewer).Covers(v.state.machine, p)
}

// Announcements returns those of the state after the latest event.
func (v *View) Announcements() []string {
	if v.IsWhole() {
		return v.state.Announcements()
	}
	return slices.Clone(v.Record().Latest().Said)
}

// Played returns the decisions as the viewer saw them. Only the last of each recent event has Changes.
// One that is veiled has nothing but its Chooser, its Veiled text and any point that shows.
func (v *View) Played() (seen []Played) {
	if !v.state.game.kernel.HasSecrets() {
		return v.state.played
	}
	events := v.Record().Events
	for at := 1; at < len(events); at++ {
		first, glimpses := v.log.Steps(at)
		begin := len(seen)
		for i, glimpse := range glimpses {
			if p := v.shadow.played[first+i]; glimpse.Veil == sight.Open {
				seen = append(seen, Played{Step: p.Step, Chooser: p.Chooser})
			} else if p = veiled(p, glimpse); len(seen) == begin || seen[len(seen)-1].Veiled != p.Veiled {
				seen = append(seen, p)
			}
		}
		last := &seen[len(seen)-1]
		if last.EndsTurn = events[at].EndsTurn; len(events)-at <= recentEvents {
			last.Changes = v.changesBetween(events[at-1].Scene, events[at].Scene)
		}
	}
	return seen
}

// recentEvents is more than a picture marks.
const recentEvents = 32

func veiled(p Played, glimpse sight.Glimpse) Played {
	shown := Played{Chooser: p.Chooser, Veiled: "?", Step: notation.Step{Decision: kernel.NoPoint<<16 | kernel.NoPoint}}
	switch glimpse.Veil {
	case sight.NoKind:
		shown.Veiled, shown.Decision = "?@"+p.Action.Points[0], kernel.NoPoint<<16|kernel.Decision(p.Decision.Target())
	case sight.NoValue:
		shown.Veiled = p.Action.Name + "=?"
	case sight.Open, sight.Concealed:
	}
	return shown
}

// changesBetween leaves out the pieces that have only come into sight or gone out of it.
func (v *View) changesBetween(before, after *sight.Scene) []Change {
	g := v.state.game.kernel
	return slices.DeleteFunc(changes(g, before.Words, after.Words), func(c Change) bool {
		_, turnedDown := after.BackAt(c.Point)
		own := c.Before != kernel.NoPiece && g.Pieces[c.Before].Owner == v.viewer && v.viewer >= 0
		return turnedDown || (before.Fog.Has(c.Point) || after.Fog.Has(c.Point)) && !own
	})
}

// Turns returns the whole turns, each as its decisions were seen.
func (v *View) Turns() [][]Played { return turnsOf(v.Played()) }

// Texts returns the turns as they were seen, with any that the viewer has begun.
func (v *View) Texts() []string {
	texts, played := []string{}, v.Played()
	for _, turn := range turnsOf(played) {
		texts, played = append(texts, TextOf(turn)), played[len(turn):]
	}
	if len(played) > 0 {
		texts = append(texts, TextOf(played))
	}
	return texts
}

// TextOf writes a turn as it was seen.
func TextOf(turn []Played) string {
	var parts []string
	for len(turn) > 0 {
		open := slices.IndexFunc(turn, func(p Played) bool { return p.Veiled != "" })
		if open < 0 {
			open = len(turn)
		}
		if open == 0 {
			if len(parts) == 0 || parts[len(parts)-1] != turn[0].Veiled {
				parts = append(parts, turn[0].Veiled)
			}
			turn = turn[1:]
			continue
		}
		if text := notation.Join(StepsOf(turn[:open])).String(); text != "" {
			parts = append(parts, text)
		}
		turn = turn[open:]
	}
	if parts == nil {
		return "pass"
	}
	return strings.Join(parts, ",")
}
