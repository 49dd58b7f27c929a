package core

import (
	"slices"
	"strings"

	"example.org/rules/interp/internal/coverage"
	"example.org/rules/interp/internal/eval/reference"
	"example.org/rules/interp/internal/kernel"
)

// Announcements returns the words of the effects that have changed something since a player last began a turn, and then
// what the script says of the position.
func (s *State) Announcements() (said []string) {
	g := s.game.kernel
	if s.machine.Err() != nil {
		return nil
	}
	if s.game.announcesEffects {
		said = s.announcedEffects()
	}
	if g.Announce == nil || len(s.Begun()) > 0 || g.EndingOf(s.Words()) != nil {
		return said
	}
	more, err := g.Announce(s.machine.Snapshot())
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		more = append(more, "an announcement failed: "+cause)
	}
	return append(said, more...)
}

// Announces reports whether the script has any announcements.
func (g *Game) Announces() bool { return g.announcesEffects || g.kernel.Announce != nil }

func wordsOf(n *kernel.Node) string {
	if n.Op != kernel.Do || n.Rule == nil || n.Rule.Op != kernel.RuleDo {
		return ""
	}
	return n.Rule.Phrase
}

func (s *State) announcedEffects() (said []string) {
	g, from, before := s.game.kernel, len(s.played), s.machine.Clone()
	for from > 0 {
		from--
		before.Undo()
		if s.played[from].Chooser != kernel.Chance && (from == 0 || s.played[from-1].EndsTurn) {
			break
		}
	}
	name := func(point int) string {
		if point == kernel.NoPoint {
			return "nowhere"
		}
		return g.Board.Points[point].Name
	}
	m := reference.From(g, before.Snapshot())
	for _, p := range s.played[from:] {
		if g.Awaiting(m.State()) == nil { // without its history, the position may be judged otherwise
			break
		}
		coverage.ApplyTraced(m, p.Decision, false, func(kernel.State, kernel.Decision) {}, func(effect *kernel.Node, before, _ kernel.State) {
			words := strings.NewReplacer("{origin}", name(g.Origin(before)), "{target}", name(g.Target(before))).Replace(wordsOf(effect))
			if words != "" && !slices.Contains(said, words) {
				said = append(said, words)
			}
		})
	}
	return said
}
