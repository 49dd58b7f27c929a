package page

import (
	"cmp"

	"example.org/rules/interp"
	"example.org/rules/interp/workbench"
)

// An Edit is one change to the start position. With no Tool it changes nothing.
type Edit struct {
	Tool   string `json:"tool"` // put, take, count, clear, hand, mover or position
	Point  string `json:"point"`
	Player string `json:"player"` // who is to move, or owns the piece
	Name   string `json:"name"`   // the kind of the piece, the variable to count in, or the whole position
	Number int    `json:"number"`
}

// edit returns a game that starts from the changed position, or from the old one with the reason why.
func (l *loaded) edit(start string, e Edit) (Game, error) {
	from := start
	if e.Tool == "position" {
		from = e.Name
	}
	draft, err := workbench.NewDraft(l.game, cmp.Or(from, l.start))
	if err != nil {
		return Game{Start: start}, err
	}
	switch piece := (interp.Piece{Owner: e.Player, Kind: e.Name}); e.Tool {
	case "put":
		err = draft.Put(e.Point, piece)
	case "take":
		err = draft.Take(e.Point)
	case "count":
		err = draft.Count(e.Name, e.Point, e.Number)
	case "clear":
		draft.Clear()
	case "hand":
		err = draft.SetHand(piece, e.Number)
	case "mover":
		draft.SetMover(e.Player)
	}
	if err == nil {
		_, err = l.game.SetUp(draft.String())
	}
	if err != nil {
		return Game{Start: start}, err
	}
	return Game{Start: draft.String()}, nil
}
