package position

// A position as one player sees it. It can be compared with the entries of a golden file, but not set up.

import (
	"slices"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/sight"
)

func isSeen(p dsl.Position) bool {
	return slices.ContainsFunc(p.Pieces, isUnseen) || slices.ContainsFunc(p.Vars, func(v dsl.Var) bool { return v.Value == dsl.Unseen })
}

func isUnseen(p dsl.Piece) bool { return p.Owner == dsl.Unseen || p.Kind == dsl.Unseen }

// WriteSeen has no step and no ending.
func (c *Codec) WriteSeen(scene *sight.Scene) dsl.Position {
	g := c.game
	p := dsl.Position{Turn: g.Players[g.Mover(scene.Words)]}
	c.writeContents(&p, scene.Words)
	p.Pieces = append(p.Pieces, c.unseenPieces(scene)...)
	for _, v := range g.Vars {
		if !scene.Withholds(v) || v.Type == kernel.StackVar {
			continue
		}
		names, unknown := []string{c.nameOfVar(v)}, c.unknownPoints(v, scene)
		if v.HasPoints() && unknown.Count() < len(g.Board.Order) {
			names = c.namesOf(unknown)
			for i, point := range names {
				names[i] = c.nameOfVar(v) + "." + point
			}
		} else if v.Shape() == kernel.OneSet && unknown.Count() < len(g.Board.Order) {
			continue // it is written as far as it shows
		}
		p.Vars = slices.DeleteFunc(p.Vars, func(written dsl.Var) bool {
			return slices.Contains(names, written.Name) || len(names) == 1 && isOf(written.Name, names[0])
		})
		for _, name := range names {
			p.Vars = append(p.Vars, dsl.Var{Name: name, Value: dsl.Unseen})
		}
	}
	return p
}

// isOf reports whether a name is that of a variable on one point.
func isOf(name, variable string) bool {
	return len(name) > len(variable) && name[:len(variable)+1] == variable+"."
}

func (c *Codec) unknownPoints(v *kernel.Var, scene *sight.Scene) kernel.Set {
	if v.Shape() == kernel.OneSet {
		return scene.Unknown.Of(v)
	}
	points := c.game.Board.NewSet()
	for _, p := range c.game.Board.Order {
		if v.HasPoints() && scene.Unknown.Of(v)[p] != 0 {
			points.Add(p)
		}
	}
	return points
}

// unseenPieces returns those that lie face down, and the fog.
func (c *Codec) unseenPieces(scene *sight.Scene) (pieces []dsl.Piece) {
	add := func(named dsl.Piece, points kernel.Set) {
		for _, named.Point = range c.namesOf(points) {
			pieces = append(pieces, named)
		}
	}
	add(dsl.Piece{Kind: dsl.Unseen}, scene.Backs(kernel.Nobody))
	for owner, name := range c.game.Players {
		add(dsl.Piece{Owner: name, Kind: dsl.Unseen}, scene.Backs(owner))
	}
	add(dsl.Piece{Owner: dsl.Unseen}, scene.Fog)
	return pieces
}

// ActualSeen is Actual for a scene.
func (c *Codec) ActualSeen(entry dsl.Position, line []dsl.Position, scene *sight.Scene) (dsl.Position, error) {
	switch {
	case entry.Step != "" || entry.Over != "":
		return dsl.Position{}, &dsl.Error{Message: "step: and over: are no part of what a player sees", Hint: "check them with expect"}
	case entry.Pieces != nil && isUnseen(entry.Pieces[0]):
		return c.actualUnseen(entry.Pieces, scene)
	case entry.Vars != nil && !c.isStack(entry.Vars[0]):
		hidden, err := c.Withholds(entry.Vars[0].Name, scene)
		v, _, _ := c.findVar(entry.Vars[0].Name)
		if err != nil || hidden && (v.Shape() != kernel.OneSet || entry.Vars[0].Value == dsl.Unseen || c.unknownPoints(v, scene).Count() == len(c.points)) {
			return dsl.Position{Vars: []dsl.Var{{Name: entry.Vars[0].Name, Value: dsl.Unseen}}}, err
		} else if entry.Vars[0].Value == dsl.Unseen {
			return dsl.Position{Vars: []dsl.Var{c.shownValue(v, entry.Vars[0].Name, scene)}}, nil
		}
	}
	for _, hand := range entry.Hands {
		pieces, _ := c.piecesInHand(hand) // Actual reports any error
		for _, piece := range pieces {
			if v := c.game.Pieces[piece].Hand; scene.Withholds(v) {
				return dsl.Position{Vars: []dsl.Var{{Name: c.nameOfVar(v), Value: dsl.Unseen}}}, nil
			}
		}
	}
	return c.Actual(entry, line, scene.Words)
}

func (c *Codec) shownValue(v *kernel.Var, name string, scene *sight.Scene) dsl.Var {
	if _, places, _ := c.findVar(name); v.HasPoints() {
		return c.valueAt(v, places[0], scene.Words)
	}
	return c.valueOf(v, scene.Words)
}

func (c *Codec) actualUnseen(expected []dsl.Piece, scene *sight.Scene) (actual dsl.Position, err error) {
	named := expected[0]
	if named.Owner != dsl.Unseen && named.Owner != "" {
		_, err = c.Player(named.Owner)
	}
	actual.Pieces = slices.DeleteFunc(c.unseenPieces(scene), func(p dsl.Piece) bool { return p.Owner != named.Owner })
	if named.Point = emptySet; len(actual.Pieces) == 0 {
		actual.Pieces = []dsl.Piece{named}
	}
	if len(expected) == len(actual.Pieces) && !slices.ContainsFunc(expected, func(p dsl.Piece) bool { return !slices.Contains(actual.Pieces, p) }) {
		actual.Pieces = expected
	}
	return actual, err
}

// Withholds reports whether a scene lacks any of the values that a variable's name stands for.
func (c *Codec) Withholds(name string, scene *sight.Scene) (bool, error) {
	v, places, err := c.findVar(name)
	if err != nil || !v.HasPoints() {
		return err == nil && scene.Withholds(v), err
	}
	return slices.ContainsFunc(places, func(p int) bool {
		_, faceDown := scene.BackAt(p)
		return scene.Unknown.Of(v)[p] != 0 || scene.Fog.Has(p) || faceDown && v.Scope == kernel.PerPiece
	}), nil
}
