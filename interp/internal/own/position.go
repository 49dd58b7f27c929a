package own

import (
	"example.org/rules/dsl"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/call"
)

// describe gives the script a position by names alone, so that a notation still works in a variant that lacks a variable.
func (n *Notation) describe(words kernel.State, number int) call.Struct {
	g := n.kernel
	var pieces, variables call.Dict
	for _, p := range g.Board.Order {
		if i := g.At(words, p); i != kernel.NoPiece {
			piece := call.Struct{"owner": orNone(n.game.PlayerName(g.Pieces[i].Owner)), "kind": g.Pieces[i].Kind}
			pieces = append(pieces, call.Entry{Key: g.Board.Points[p].Name, Value: piece})
		}
	}
	hands := call.Dict{}
	for player, name := range g.Players {
		hand := call.Dict{}
		for _, piece := range g.Pieces {
			if piece.Owner == player && piece.Hand != nil {
				hand = append(hand, call.Entry{Key: piece.Kind, Value: int(words.Number(piece.Hand))})
			}
		}
		hands = append(hands, call.Entry{Key: name, Value: hand})
	}
	for _, v := range g.Vars {
		name := v.Name
		if v.Player != kernel.Nobody {
			name += "[" + g.Players[v.Player] + "]"
		}
		if v.Shape() == kernel.OneSet {
			variables = append(variables, call.Entry{Key: name, Value: n.names(words.Of(v))})
		} else if v.Shape() == kernel.OneNumber && v.Type == kernel.NumberVar {
			variables = append(variables, call.Entry{Key: name, Value: int(words.Number(v))})
		}
	}
	return call.Struct{"pieces": pieces, "hands": hands, "variables": variables, "turn": g.Players[max(g.Mover(words), 0)], "played": number}
}

// WritePosition returns "" if the notation has no form for positions, or none for this one.
func (n *Notation) WritePosition(s *core.State) (string, error) {
	if !n.script.Has("write_position") || len(s.Begun()) > 0 {
		return "", nil
	}
	answer, err := n.call("write_position", n.kernel.Mover(s.Words()), n.describe(s.Words(), len(s.Turns())))
	text, isText := answer.(string)
	if err == nil && answer != nil && !isText {
		err = n.wrongResult("write_position", "text or None", answer)
	}
	return text, err
}

// ReadPosition returns the canonical form of a position, or "" if the text is not of this notation.
func (n *Notation) ReadPosition(text string) (string, error) {
	const longest = 64 << 10
	if len(text) > longest {
		return "", nil
	}
	answer, err := n.call("read_position", 0, text)
	canonical, isText := answer.(string)
	switch problem := problemIn(answer); {
	case problem != "":
		err = &dsl.Error{Message: problem, Source: text}
	case err == nil && answer != nil && !isText:
		err = n.wrongResult("read_position", "None, a canonical position, or unreadable(...)", answer)
	}
	return canonical, err
}
