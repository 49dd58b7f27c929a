package rulebook

import (
	"cmp"
	"fmt"
	"html/template"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/picture"
	"example.org/rules/interp/wording"
)

// A diagram shows one turn.
type diagram struct {
	Title, Caption, Turn string
	Before, After        template.URL // After is "" if the arrows say it all
}

// examples returns few turns that have all the traits between them: first each piece in the order of the script, then the rest.
func (s *sample) examples() (chosen []*example) {
	place := func(t trait) int {
		return slices.IndexFunc(s.kernel.Pieces, func(p *kernel.Piece) bool { return t.sort == movesPiece && p.Kind == t.name })
	}
	traits := slices.SortedFunc(maps.Keys(s.best), func(a, b trait) int {
		return cmp.Or(cmp.Compare(a.sort, b.sort), place(a)-place(b), a.part-b.part, cmp.Compare(a.name, b.name))
	})
	shown := map[trait]bool{}
	for _, t := range traits {
		if shown[t] {
			continue
		}
		e := s.best[t]
		chosen = append(chosen, e)
		for _, t := range e.traits {
			shown[t] = true
		}
	}
	slices.SortStableFunc(chosen, func(a, b *example) int { return place(a.first()) - place(b.first()) })
	return chosen
}

func (e *example) first() trait { return e.traits[0] }

func (e *example) isPlain() bool {
	return len(e.game) == e.from+1 && !slices.ContainsFunc(e.traits, func(t trait) bool { return t.sort == hasEffect && t.name != captures })
}

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// before returns the game as it stood before the turn.
func (s *sample) before(e *example) *interp.State {
	state := s.game.Start()
	for _, d := range e.game[:e.from] {
		(*core.State)(state).Apply(d)
	}
	return state
}

func (s *sample) diagramOf(e *example) diagram {
	g, state := s.kernel, s.before(e)
	inner, player, before := (*core.State)(state), state.Player(), picture.Of(state)
	before.ForgetLastTurn()
	marks := marker{game: g, picture: before}
	others := marks.targets(e.siblings, e.game[e.from])
	var steps, doings []string
	var effects []effect
	for _, d := range e.game[e.from:] {
		mover := moverOf(g, inner.Words(), d)
		played := inner.Apply(d)
		marks.decision(d)
		step := tell(g, played, mover, inner.Words())
		if movesOn(inner.Played()[e.from:]) {
			step = "to " + g.Board.Points[d.Target()].Name
		}
		steps, effects = append(steps, step), append(effects, effectsOf(g, played, mover)...)
		if doing := doingOf(g, played); doing != "" && !slices.Contains(doings, doing) {
			doings = append(doings, doing)
		}
	}
	caption := spoken(player) + " " + strings.Join(steps, ", then ") + "."
	if rolled := e.from > 0 && inner.Played()[e.from-1].Chooser == kernel.Chance; rolled && len(before.Dice) > 0 {
		caption = "with " + wording.List(before.Dice, "and") + ", " + caption
	}
	sentences := slices.Concat([]string{capital(caption)}, tellEffects(g, effects))
	if others {
		sentences = append(sentences, "The dots show the other choices.")
	}
	history := state.History()
	d := diagram{Title: e.title(doings), Caption: strings.Join(sentences, " "), Turn: history[len(history)-1].Text, Before: imageURL(marks.over(before.BoardSVG()))}
	if after := picture.Of(state); !e.isPlain() || g.HasStacks() || after.Counter != "" {
		d.After = imageURL(after.BoardSVG())
	}
	return d
}

// doingOf names a decision in a title, unless it is a plain move.
func doingOf(g *kernel.Game, played core.Played) string {
	if played.Act == kernel.ActNamed || played.Act == kernel.ActPoint {
		return spoken(g.PickOf(played.Decision).Label)
	} else if played.Act == kernel.ActMove && g.PickOf(played.Decision).Captures {
		return captures
	}
	return map[kernel.Act]string{kernel.ActPlace: "placing a piece", kernel.ActRemove: removes, kernel.ActBecome: changes}[played.Act]
}

func (e *example) title(doings []string) string {
	for _, t := range e.traits {
		if t.sort == hasEffect && !slices.Contains(doings, t.name) && (t.name != removes || !slices.Contains(doings, captures)) {
			doings = append(doings, t.name)
		}
	}
	if len(doings) == 0 {
		doings = []string{"moving"}
	}
	if e.first().sort != movesPiece {
		return capital(wording.List(doings, "and"))
	}
	return capital(spoken(e.first().name)) + ": " + wording.List(doings, "and")
}

// A marker draws over a picture, in the units of its SVG.
type marker struct {
	game    *kernel.Game
	picture *picture.Picture
	markup  strings.Builder
}

const markColour = "#0b6e4f"

func (m *marker) at(point int) (x, y float64) {
	for _, p := range m.picture.Points {
		if p.Name == m.game.Board.Points[point].Name {
			return 100 * p.X, 100 * p.Y
		}
	}
	return 0, 0 // a picture has every point that is on offer
}

// targets reports whether there are any but that of the decision made.
func (m *marker) targets(offered []kernel.Decision, made kernel.Decision) bool {
	drawn := map[int]bool{made.Target(): true}
	for _, d := range offered {
		if !drawn[d.Target()] {
			drawn[d.Target()] = true
			x, y := m.at(d.Target())
			fmt.Fprintf(&m.markup, `<circle cx="%.1f" cy="%.1f" r="15" fill="%s" stroke="#fff" stroke-width="5"/>`, x, y, markColour)
		}
	}
	return len(drawn) > 1
}

// decision draws an arrow or a ring, edged in white so that it shows on any piece, and in black and white.
func (m *marker) decision(d kernel.Decision) {
	if d.Target() == kernel.NoPoint {
		return
	}
	x, y := m.at(d.Target())
	path := fmt.Sprintf("M%.1f %.1fa42 42 0 1 0 .1 0z", x, y-42)
	if d.Origin() != kernel.NoPoint && d.Origin() != d.Target() {
		fromX, fromY := m.at(d.Origin())
		length := math.Hypot(x-fromX, y-fromY)
		dx, dy := 22*(x-fromX)/length, 22*(y-fromY)/length
		path = fmt.Sprintf("M%.1f %.1fL%.1f %.1fm%.1f %.1fL%.1f %.1fl%.1f %.1f", fromX+dx, fromY+dy, x, y, -dx-dy, -dy+dx, x, y, -dx+dy, -dy-dx)
	}
	fmt.Fprintf(&m.markup, `<g fill="none"><path d="%[1]s" stroke="#fff" stroke-width="21"/><path d="%[1]s" stroke="%[2]s" stroke-width="11"/></g>`, path, markColour)
}

func (m *marker) over(svg string) string {
	return strings.TrimSuffix(svg, "</svg>\n") + m.markup.String() + "</svg>\n"
}
