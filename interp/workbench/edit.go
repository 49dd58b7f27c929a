package workbench

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/kernel"
)

// A Draft is a position that is being set up. The script's vet does not see it, so what that would tidy away
// comes back when a later change makes it possible again.
type Draft struct {
	game     *core.Game
	position dsl.Position
}

// NewDraft begins with a position on one line. A turn in progress and an ending are left out.
func NewDraft(game *interp.Game, position string) (*Draft, error) {
	d := &Draft{game: (*core.Game)(game)}
	var err error
	if d.position, err = dsl.ParsePosition(position); err != nil {
		state, err := game.SetUp(position) // it may be in the game's own notation
		if err != nil {
			return nil, err
		}
		return NewDraft(game, state.Position())
	}
	d.position.Step, d.position.Over = "", ""
	_, err = d.words()
	return d, err
}

func (d *Draft) words() (kernel.State, error) { return d.game.Positions().Read(d.position, nil) }

// find returns the state so far, and the number of a point.
func (d *Draft) find(point string) (kernel.State, int, error) {
	words, err := d.words()
	p, unknown := d.game.Positions().Point(point)
	return words, p, cmp.Or(err, unknown)
}

// String returns the position, for [interp.Game.SetUp].
func (d *Draft) String() string { return d.position.String() }

// Put puts a piece on a point: on top of what is there in a game with stacks, and otherwise in its place.
func (d *Draft) Put(point string, piece interp.Piece) error {
	pieces, err := d.game.Positions().Pieces(piece.Owner, piece.Kind)
	if err != nil {
		return err
	}
	return d.restack(point, func(stack []int) []int {
		if !d.game.Kernel().HasStacks() {
			stack = nil
		}
		return append(stack, pieces[0])
	})
}

// Take takes the top piece off a point, if it has one.
func (d *Draft) Take(point string) error {
	return d.restack(point, func(stack []int) []int { return stack[:max(len(stack)-1, 0)] })
}

func (d *Draft) restack(point string, change func([]int) []int) error {
	g, codec := d.game.Kernel(), d.game.Positions()
	words, p, err := d.find(point)
	if err != nil {
		return err
	}
	var stack []int
	if g.HasStacks() {
		stack = g.Stack(words, p)
	} else if piece := g.At(words, p); piece != kernel.NoPiece {
		stack = []int{piece}
	}
	d.empty(g.Board.Points[p].Name)
	if stack = change(stack); len(stack) > 1 {
		d.position.Vars = append(d.position.Vars, dsl.Var{Name: "stack." + point, Value: codec.StackText(stack)})
	}
	if len(stack) > 0 {
		top := codec.NameOf(stack[len(stack)-1])
		top.Point = point
		d.position.Pieces = append(d.position.Pieces, top)
	}
	return nil
}

// empty takes the pieces off a point, with what they remember.
func (d *Draft) empty(point string) {
	g := d.game.Kernel()
	d.position.Pieces = slices.DeleteFunc(d.position.Pieces, func(piece dsl.Piece) bool { return piece.Point == point })
	var kept []dsl.Var
	for _, entry := range d.position.Vars {
		name, at, _ := strings.Cut(entry.Name, ".")
		i := slices.IndexFunc(g.Vars, func(v *kernel.Var) bool { return v.Name == name && v.Scope == kernel.PerPiece })
		if at == point && (i >= 0 || name == "stack" && g.HasStacks()) {
			continue
		}
		if i >= 0 && g.Vars[i].Shape() == kernel.OneSet {
			if entry.Value = strings.Join(slices.DeleteFunc(strings.Split(entry.Value, ","), func(p string) bool { return p == point }), ","); entry.Value == "" {
				entry.Value = "-"
			}
		}
		kept = append(kept, entry)
	}
	d.position.Vars = kept
}

// Clear takes every piece off the board.
func (d *Draft) Clear() {
	for _, piece := range slices.Clone(d.position.Pieces) {
		d.empty(piece.Point)
	}
}

// Count adds to a variable that has a number for each point. It goes no lower than 0.
func (d *Draft) Count(variable, point string, by int) error {
	g := d.game.Kernel()
	words, p, err := d.find(point)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(g.Vars, func(v *kernel.Var) bool {
		return v.Name == variable && v.Type == kernel.NumberVar && v.Scope == kernel.PerPoint
	})
	if i < 0 {
		return fmt.Errorf("the game has no variable %q with a number for each point", variable)
	}
	entry := dsl.Var{Name: variable + "." + point, Value: strconv.FormatInt(max(int64(words.Of(g.Vars[i])[p])+int64(by), 0), 10)}
	d.position.Vars = append(slices.DeleteFunc(d.position.Vars, func(v dsl.Var) bool { return v.Name == entry.Name }), entry)
	return nil
}

// SetHand says how many pieces of a kind are in hand.
func (d *Draft) SetHand(piece interp.Piece, count int) error {
	g, codec := d.game.Kernel(), d.game.Positions()
	pieces, err := codec.Pieces(piece.Owner, piece.Kind)
	words, unread := d.words()
	if err = cmp.Or(err, unread); err != nil {
		return err
	}
	d.position.Hands = nil
	for i, p := range g.Pieces {
		n := count
		if i != pieces[0] && p.Hand != nil {
			n = int(words.Number(p.Hand))
		}
		if name := codec.NameOf(i); n > 0 && (p.Hand != nil || i == pieces[0]) {
			d.position.Hands = append(d.position.Hands, dsl.Hand{Owner: name.Owner, Kind: name.Kind, Count: n})
		}
	}
	return nil
}

// SetMover says who is to move.
func (d *Draft) SetMover(player string) { d.position.Turn = player }
