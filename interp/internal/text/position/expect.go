package position

// The entries of a golden file's expect line, each a dsl.Position that has only that entry.

import (
	"cmp"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/kernel"
)

// Actual returns an entry of an expect line as it is in s, or the entry itself if it holds. The result is
// empty if s has nothing of the sort. The error is for an entry that no state could have.
func (c *Codec) Actual(entry dsl.Position, line []dsl.Position, s kernel.State) (actual dsl.Position, err error) {
	g := c.game
	switch {
	case entry.Pieces != nil:
		actual.Pieces, err = c.actualPieces(entry.Pieces, s)
	case entry.Hands != nil:
		return c.actualHands(entry.Hands, s)
	case entry.Vars != nil && c.isStack(entry.Vars[0]):
		actual.Vars, err = c.actualStack(entry.Vars[0], s)
	case entry.Vars != nil:
		actual.Vars, err = c.actualVar(entry.Vars[0], line, s)
	case entry.Turn != "":
		actual.Turn = g.Players[g.Mover(s)]
		_, err = c.Player(entry.Turn)
	case entry.Over != "" && g.EndingOf(s) != nil:
		actual.Over = c.writeOver(s)
	case entry.Step != "" && g.EndingOf(s) == nil && g.Awaiting(s) != nil:
		actual.Step = c.writeStep(s)
	}
	return actual, err
}

func (c *Codec) actualPieces(expected []dsl.Piece, s kernel.State) (actual []dsl.Piece, err error) {
	named, g := expected[0], c.game
	pieces, err := c.Pieces(named.Owner, named.Kind)
	if err != nil {
		return nil, err
	}
	listed, found := g.Board.NewSet(), g.Board.NewSet()
	for _, piece := range expected {
		if piece.Point == emptySet {
			continue
		}
		p, err := c.Point(piece.Point)
		if err != nil {
			return nil, err
		}
		listed.Add(p)
	}
	for _, p := range g.Board.Order {
		if slices.Contains(pieces, g.At(s, p)) {
			found.Add(p)
		}
	}
	if slices.Equal(listed, found) {
		return expected, nil
	}
	for _, named.Point = range c.namesOrNone(found) {
		actual = append(actual, named)
	}
	return actual, nil
}

// actualHands adds up all the kinds that a name fits.
func (c *Codec) actualHands(expected []dsl.Hand, s kernel.State) (actual dsl.Position, err error) {
	for _, hand := range expected {
		pieces, err := c.piecesInHand(hand)
		if err != nil {
			return actual, err
		}
		var count int64
		for _, piece := range pieces {
			count += s.Number(c.game.Pieces[piece].Hand)
		}
		if hand.Count = int(count); uint64(count) <= maxHand {
			actual.Hands = append(actual.Hands, hand)
			continue
		}
		for _, piece := range pieces {
			actual.Vars = append(actual.Vars, c.valueOf(c.game.Pieces[piece].Hand, s))
		}
	}
	return actual, nil
}

func (c *Codec) actualVar(expected dsl.Var, line []dsl.Position, s kernel.State) ([]dsl.Var, error) {
	v, places, err := c.findVar(expected.Name)
	if err != nil {
		return nil, err
	}
	wanted := slices.Clone(s)
	if err := c.readVar(expected, wanted); err != nil {
		return nil, err
	}
	word, whole := wanted.Of(v)[places[0]], v.HasPoints() && expected.Name == c.nameOfVar(v)
	if whole { // it speaks of the points that the line does not name
		places = slices.DeleteFunc(c.placesOf(v, s), func(p int) bool {
			name := c.valueAt(v, p, s).Name
			return slices.ContainsFunc(line, func(e dsl.Position) bool { return e.Vars != nil && strings.EqualFold(e.Vars[0].Name, name) })
		})
	}
	differs := func(p int) bool { return s.Of(v)[p] != word }
	switch {
	case slices.Equal(wanted, s), whole && !slices.ContainsFunc(places, differs):
		return []dsl.Var{expected}, nil
	case whole:
		return c.valuesAt(v, places, s), nil
	case v.HasPoints():
		return []dsl.Var{c.valueAt(v, places[0], s)}, nil
	}
	return []dsl.Var{c.valueOf(v, s)}, nil
}

// Remembered returns entries for the hands and the variables of s: those that differ from before, or all if that is
// nil. Each text must stay on one line. A variable that lasts for a turn is left out unless this turn has set it.
func (c *Codec) Remembered(before, s kernel.State) (entries []string) {
	g := c.game
	blank := slices.Clone(s)
	g.BeginTurn(blank, g.Mover(s))
	for _, stack := range c.writeStacks(before, s) {
		entries = append(entries, dsl.Position{Vars: []dsl.Var{stack}}.String())
	}
	var hands dsl.Position
	for _, v := range g.Vars {
		var vars []dsl.Var
		piece := slices.IndexFunc(g.Pieces, func(p *kernel.Piece) bool { return p.Hand == v })
		switch {
		case v.Shape() == kernel.DepthsPerPoint:
		case before != nil && slices.Equal(before.Of(v), s.Of(v)), v.Life == kernel.TurnOnly && slices.Equal(blank.Of(v), s.Of(v)):
		case piece >= 0 && uint64(s.Number(v)) <= maxHand:
			named := c.NameOf(piece)
			hands.Hands = append(hands.Hands, dsl.Hand{Owner: named.Owner, Kind: named.Kind, Count: int(s.Number(v))})
		case !v.HasPoints():
			vars = []dsl.Var{c.valueOf(v, s)}
		case before == nil:
			vars = c.valuesAt(v, c.placesOf(v, s), s)
		default:
			for _, p := range c.placesOf(v, s) {
				if s.Of(v)[p] != before.Of(v)[p] {
					vars = append(vars, c.valueAt(v, p, s))
				}
			}
		}
		if vars != nil {
			entries = append(entries, dsl.Position{Vars: vars}.String())
		}
	}
	if hands.Hands != nil {
		entries = slices.Insert(entries, 0, hands.String())
	}
	return entries
}

// placesOf returns the points on which a variable has a value.
func (c *Codec) placesOf(v *kernel.Var, s kernel.State) []int {
	return slices.DeleteFunc(slices.Clone(c.game.Board.Order), func(p int) bool {
		return v.Scope == kernel.PerPiece && c.game.At(s, p) == kernel.NoPiece
	})
}

// valuesAt writes a variable's commonest value on some points, and then the exceptions.
func (c *Codec) valuesAt(v *kernel.Var, places []int, s kernel.State) []dsl.Var {
	if len(places) == 0 {
		return nil
	}
	words, counts := s.Of(v), map[uint64]int{}
	for _, p := range places {
		counts[words[p]]++
	}
	usual := words[slices.MaxFunc(places, func(p, q int) int { return cmp.Compare(counts[words[p]], counts[words[q]]) })]
	vars := []dsl.Var{{Name: c.nameOfVar(v), Value: c.game.FormatValue(v, usual)}}
	for _, p := range places {
		if words[p] != usual {
			vars = append(vars, c.valueAt(v, p, s))
		}
	}
	return vars
}
