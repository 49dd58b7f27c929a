package position

import (
	"fmt"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/eval/fork"
	"example.org/rules/interp/internal/eval/reference"
	"example.org/rules/interp/internal/kernel"
)

// maxHand is the largest count that the notation of a hand holds; any other is written as a variable.
const maxHand = 1<<29 - 1

// Write returns the position from which Read and Machine.SetUp give s, a state or a snapshot, again. It has a step or an ending
// only if that takes them.
func (c *Codec) Write(s kernel.State) dsl.Position {
	g := c.game
	s, paths := fork.Split(g, s)
	mover := g.Mover(s)
	plain := g.Copy(s)
	g.BeginTurn(plain, mover)
	p := dsl.Position{Turn: g.Players[mover]}
	switch {
	case paths != nil:
		p.Step = c.writePaths(paths)
	case slices.Equal(reference.From(g, plain).State(), s):
		s = plain
	case g.EndingOf(s) != nil:
		p.Over = c.writeOver(s)
	case g.Awaiting(s) != nil:
		p.Step = c.writeStep(s)
	}
	c.writeContents(&p, s)
	return p
}

// writeContents adds the pieces, the hands and the variables.
func (c *Codec) writeContents(p *dsl.Position, s kernel.State) {
	g := c.game
	for piece := range g.Pieces {
		named := c.NameOf(piece)
		for _, named.Point = range c.namesOf(g.PointsOf(s, piece)) {
			p.Pieces = append(p.Pieces, named)
		}
	}
	implied := c.defaults(s, g.Mover(s))
	for piece := range g.Pieces {
		if hand := g.Pieces[piece].Hand; hand != nil && s.Number(hand) != implied.Number(hand) && uint64(s.Number(hand)) <= maxHand {
			named := c.NameOf(piece)
			p.Hands = append(p.Hands, dsl.Hand{Owner: named.Owner, Kind: named.Kind, Count: int(s.Number(hand))})
			implied.SetNumber(hand, s.Number(hand))
		}
	}
	p.Vars = c.writeStacks(nil, s)
	for _, v := range g.Vars {
		p.Vars = append(p.Vars, c.writeVar(v, s, implied)...)
	}
}

// namesOf returns the names of some points, in the board's order.
func (c *Codec) namesOf(points kernel.Set) (names []string) {
	for i, p := range c.game.Board.Order {
		if points.Has(p) {
			names = append(names, c.points[i])
		}
	}
	return names
}

// Lines returns the lines that set s up in a golden case, with a diagram where one can say it all.
func (c *Codec) Lines(s kernel.State) []string {
	p := c.Write(s)
	lines, drawn := dsl.DrawDiagram(p.Pieces, c.points, c.symbols)
	if !drawn || p.Step != "" || p.Over != "" {
		return []string{"position " + p.String()}
	}
	lines = append(lines, "mover "+dsl.Quote(p.Turn))
	for _, hand := range p.Hands {
		who := dsl.Quote(ownerOrNobody(hand.Owner))
		if hand.Kind != "" {
			who += " " + dsl.Quote(hand.Kind)
		}
		lines = append(lines, fmt.Sprint("hand ", who, " ", hand.Count))
	}
	for _, v := range p.Vars {
		lines = append(lines, "var "+strings.Replace(dsl.Position{Vars: []dsl.Var{v}}.String(), "=", " ", 1))
	}
	return lines
}
