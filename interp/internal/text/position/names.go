// Package position converts between the states of a game and the positions of package dsl.
//
// What a position leaves out has a default: the board and the hands are empty, the first player is to
// move, and variables are as at the start. A piece that stands where it started keeps its own variables
// from the start, and any other piece has none.
//
// The compiled engine checks no bounds, so Read accepts only words that play could have put in a state.
package position

import (
	"fmt"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/kernel"
)

// nobody is the owner of a neutral piece, in a line that has to name one.
const nobody = "nobody"

// Codec reads and writes the positions of one game. It is immutable.
type Codec struct {
	game     *kernel.Game
	points   []string
	symbols  map[rune]dsl.Piece
	varNames []string // in the order of Game.Vars
}

// NewCodec returns the codec of a linked game.
func NewCodec(g *kernel.Game) *Codec {
	c := &Codec{game: g, symbols: map[rune]dsl.Piece{}}
	for _, p := range g.Board.Order {
		c.points = append(c.points, g.Board.Points[p].Name)
	}
	for i, piece := range g.Pieces {
		if symbol := []rune(piece.Look.Symbol); len(symbol) == 1 {
			c.symbols[symbol[0]] = c.NameOf(i)
		}
	}
	for i, piece := range g.Walls() {
		c.symbols[[]rune("┃║")[i]] = c.NameOf(piece)
	}
	uses := map[string]int{}
	if g.HasStacks() {
		uses[stackName]++
	}
	for _, v := range g.Vars {
		if v.Type == kernel.StackVar {
			c.varNames = append(c.varNames, stackName)
			continue
		}
		name := v.Name
		if v.Player != kernel.Nobody {
			name = c.varOf(name, v.Player)
		}
		if uses[name]++; uses[name] > 1 {
			name += fmt.Sprint("-", uses[name])
		}
		c.varNames = append(c.varNames, name)
	}
	return c
}

// varOf names a player's variable. A player whose name would not read back there goes by their seat, from 1.
func (c *Codec) varOf(name string, player int) string {
	named := name + "[" + c.game.Players[player] + "]"
	if p, err := dsl.ParsePosition(named + "=0"); err != nil || len(p.Vars) != 1 || p.Vars[0].Name != named {
		return fmt.Sprintf("%s[%d]", name, player+1)
	}
	return named
}

// NameOf names a piece by its owner, and by its kind if the owner does not say enough.
func (c *Codec) NameOf(piece int) dsl.Piece {
	p := c.game.Pieces[piece]
	if p.Owner == kernel.Nobody {
		return dsl.Piece{Kind: p.Kind}
	}
	name := dsl.Piece{Owner: c.game.Players[p.Owner]}
	if slices.ContainsFunc(c.game.Pieces, func(q *kernel.Piece) bool { return q != p && q.Owner == p.Owner }) {
		name.Kind = p.Kind
	}
	return name
}

// Point returns the number of a point.
func (c *Codec) Point(name string) (int, error) {
	if p, ok := c.game.Board.Find(name); ok {
		return p, nil
	}
	hint := "its points run from " + c.points[0] + " to " + c.points[len(c.points)-1]
	if other := c.game.Board.OtherName(name); other != "" {
		hint = "that edge is written " + other
	}
	return 0, &dsl.Error{Message: "the board has no point " + name, Hint: hint}
}

// Player returns the number of a player.
func (c *Codec) Player(name string) (int, error) {
	if player := slices.Index(c.game.Players, name); player >= 0 {
		return player, nil
	}
	return 0, unknown("player", name, c.game.Players)
}

// Pieces returns the pieces with an owner and a kind, of which there is at least one. An empty kind fits
// all, and a kind may stand in place of the owner.
func (c *Codec) Pieces(owner, kind string) ([]int, error) {
	fitting := func(fits func(*kernel.Piece) bool) (found []int) {
		for i, piece := range c.game.Pieces {
			if fits(piece) {
				found = append(found, i)
			}
		}
		return found
	}
	player, err := c.Player(owner)
	if err != nil {
		if found := fitting(func(p *kernel.Piece) bool { return p.Kind == owner }); found != nil && kind == "" {
			return found, nil
		}
		if player = kernel.Nobody; owner != "" && owner != nobody {
			return nil, err
		}
	}
	owned := fitting(func(p *kernel.Piece) bool { return p.Owner == player })
	if owned == nil {
		return nil, &dsl.Error{Message: "the game has no pieces that belong to " + ownerOrNobody(owner)}
	}
	if found := fitting(func(p *kernel.Piece) bool { return p.Owner == player && (kind == "" || p.Kind == kind) }); found != nil {
		return found, nil
	}
	var kinds []string
	for _, piece := range owned {
		kinds = append(kinds, c.game.Pieces[piece].Kind)
	}
	return nil, unknown("kind of piece for "+ownerOrNobody(owner)+" called", kind, kinds)
}

func ownerOrNobody(owner string) string {
	if owner == "" {
		return nobody
	}
	return owner
}

// only returns the one piece that a name fits.
func (c *Codec) only(pieces []int, name string) (int, error) {
	if len(pieces) == 1 {
		return pieces[0], nil
	}
	var names []string
	for _, piece := range pieces {
		names = append(names, c.NameOf(piece).Owner+"."+c.game.Pieces[piece].Kind)
	}
	return 0, &dsl.Error{Message: fmt.Sprintf("%q could be several kinds of piece", name), Hint: "name one of " + strings.Join(names, ", ")}
}

func unknown(what, name string, known []string) error {
	err := &dsl.Error{Message: fmt.Sprintf("the game has no %s %q", what, name)}
	if near := dsl.Suggest(name, known); near != "" {
		err.Hint = fmt.Sprintf("did you mean %q?", near)
	} else if len(known) > 0 {
		err.Hint = "it has " + strings.Join(known, ", ")
	}
	return err
}
