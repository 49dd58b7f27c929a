package position

import (
	"cmp"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/kernel"
)

// Read returns the state for Machine.SetUp. The diagram, if not nil, adds its pieces.
func (c *Codec) Read(p dsl.Position, diagram *dsl.Diagram) (kernel.State, error) {
	g := c.game
	if diagram != nil {
		drawn, err := diagram.Pieces(c.points, c.symbols)
		if err != nil {
			return nil, err
		}
		p.Pieces = slices.Concat(p.Pieces, drawn)
	}
	if g.HasSecrets() && isSeen(p) {
		return nil, &dsl.Error{Message: "this position is as one player saw it: a ? stands for what they could not see", Hint: "give the whole position, as the host has it"}
	}
	s := make(kernel.State, g.StateLen())
	if err := each(p.Pieces, s, c.readPiece); err != nil {
		return nil, err
	}
	mover, err := c.Player(cmp.Or(p.Turn, g.Players[0]))
	if err != nil {
		return nil, err
	}
	s = c.defaults(s, mover)
	if err := cmp.Or(each(p.Hands, s, c.readHand), each(p.Vars, s, c.readVar)); err != nil {
		return nil, err
	}
	switch {
	case p.Step != "" && p.Over != "":
		err = &dsl.Error{Message: "a finished game is not in the middle of a turn", Hint: "leave out step: or over:"}
	case strings.HasPrefix(p.Step, pathsPrefix):
		s, err = c.readPaths(p.Step, s)
	case p.Step != "":
		err = c.readStep(p.Step, s)
	case p.Over != "":
		err = c.readOver(p.Over, s)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

func each[T any](parts []T, s kernel.State, read func(T, kernel.State) error) error {
	for _, part := range parts {
		if err := read(part, s); err != nil {
			return err
		}
	}
	return nil
}

// defaults returns the state of a position that gives only the pieces of s and the player to move.
func (c *Codec) defaults(s kernel.State, mover int) kernel.State {
	g := c.game
	start := g.NewState()
	for _, p := range g.Board.Order {
		if piece := g.At(s, p); piece != g.At(start, p) || g.HasStacks() {
			g.Clear(start, p)
			g.Put(start, piece, p)
		}
	}
	for _, piece := range g.Pieces {
		if piece.Hand != nil {
			clear(start.Of(piece.Hand))
		}
	}
	g.BeginTurn(start, mover)
	return start
}

func (c *Codec) readPiece(named dsl.Piece, s kernel.State) error {
	p, err := c.Point(named.Point)
	if err != nil {
		return err
	}
	piece, err := c.piece(named)
	if err == nil {
		c.game.Put(s, piece, p)
	}
	return err
}

// piece returns the one piece that an owner and a kind name.
func (c *Codec) piece(named dsl.Piece) (int, error) {
	pieces, err := c.Pieces(named.Owner, named.Kind)
	if err != nil {
		return 0, err
	}
	return c.only(pieces, named.Owner)
}

// piecesInHand returns those that a hand names and that can be in hand. There may be none if it is empty.
func (c *Codec) piecesInHand(hand dsl.Hand) ([]int, error) {
	pieces, err := c.Pieces(hand.Owner, hand.Kind)
	if err != nil {
		return nil, err
	}
	pieces = slices.DeleteFunc(pieces, func(piece int) bool { return c.game.Pieces[piece].Hand == nil })
	if len(pieces) == 0 && hand.Count != 0 {
		return nil, &dsl.Error{Message: "in this game " + ownerOrNobody(hand.Owner) + " never has a " + cmp.Or(hand.Kind, "piece") + " in hand"}
	}
	return pieces, nil
}

func (c *Codec) readHand(hand dsl.Hand, s kernel.State) error {
	pieces, err := c.piecesInHand(hand)
	if len(pieces) == 0 {
		return err
	}
	piece, err := c.only(pieces, hand.Owner)
	if err == nil {
		s.SetNumber(c.game.Pieces[piece].Hand, int64(hand.Count))
	}
	return err
}
