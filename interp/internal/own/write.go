package own

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/call"
	"example.org/rules/interp/internal/text/notation"
)

// WriteTurn returns the text of a legal turn. It gives the canonical one wherever the notation's own would not be read
// back as that turn, as happens when a variant has moves that its base lacks.
func (n *Notation) WriteTurn(s *core.State, turn []kernel.Decision) string {
	written, sound, err := n.TryTurn(s, turn)
	if sound {
		return *written
	} else if err != nil {
		n.Warn("write_turn", err)
	}
	return s.Write(turn)[0]
}

// TryTurn returns what the script writes for a turn, if anything, and whether that is read back as the turn.
func (n *Notation) TryTurn(s *core.State, turn []kernel.Decision) (written *string, sound bool, err error) {
	written, err = n.write(s, turn, sync.OnceValue(func() [][]kernel.Decision {
		legal, _ := legalTurns(s) // a fault in another turn is not this one's
		return legal
	}))
	if err != nil || written == nil || strings.ContainsAny(*written, " \t\r\n") {
		return written, false, err
	}
	back, _, err := n.Match(s, *written)
	return written, err == nil && len(back) == 1 && (slices.Equal(back[0], turn) || s.Merges() && outcomeOf(s, back[0]) == outcomeOf(s, turn)), err
}

func outcomeOf(s *core.State, turn []kernel.Decision) uint64 {
	for _, d := range turn {
		s.Machine().Apply(d)
		defer s.Machine().Undo()
	}
	return s.Machine().Key()
}

// write returns nil if the script leaves the turn to the canonical form.
func (n *Notation) write(s *core.State, turn []kernel.Decision, legal func() [][]kernel.Decision) (*string, error) {
	if !n.script.Has("write_turn") {
		return nil, nil
	}
	facts := n.factsOf(s, turn)
	facts["position"] = func() any { return n.describe(s.Words(), 0) }
	facts["rivals"] = func() any {
		rivals := []any{}
		for _, other := range legal() {
			endsAlike := slices.ContainsFunc(other, func(d kernel.Decision) bool { return n.nameOf(d.Target()) == facts["target"] })
			if !endsAlike || slices.Equal(other, turn) || s.Merges() && outcomeOf(s, other) == outcomeOf(s, turn) {
				continue
			}
			if rival := n.factsOf(s, other); rival["target"] == facts["target"] {
				rivals = append(rivals, rival)
			}
		}
		return rivals
	}
	answer, err := n.call("write_turn", n.kernel.Mover(s.Words()), facts)
	text := optional[string](answer)
	if err == nil && answer != nil && text == nil {
		err = n.wrongResult("write_turn", "text or None", answer)
	}
	return text, err
}

func (n *Notation) nameOf(point int) any {
	if point == kernel.NoPoint {
		return nil
	}
	return n.kernel.Board.Points[point].Name
}

func orNone(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// factsOf describes a turn to the script.
func (n *Notation) factsOf(s *core.State, turn []kernel.Decision) call.Struct {
	g, m := n.kernel, s.Machine()
	before, player := slices.Clone(m.State()), g.Mover(m.State())
	var steps []notation.Step
	for _, d := range turn {
		steps = append(steps, notation.StepOf(g, m.State(), d))
		m.Apply(d)
		defer m.Undo()
	}
	after, actions := slices.Clone(m.State()), notation.Join(steps)
	first := dsl.Action{Kind: dsl.Named, Name: "pass"}
	if len(actions) > 0 {
		first = actions[0]
	}
	facts := call.Struct{
		"text": notation.Text(steps), "actions": len(actions), "before": before, "after": after, "wins": g.EndingOf(after) != nil && g.Wins(after, player),
		"path": first.Points, "captures": first.Kind == dsl.Capture, "places": first.Kind == dsl.Place,
		"origin": nil, "target": nil, "piece": nil, "becomes": nil, "action": nil, "value": nil,
	}
	at := func(state kernel.State, name string) int {
		point, _ := g.Board.Find(name)
		return g.At(state, point)
	}
	piece := kernel.NoPiece
	switch first.Kind {
	case dsl.Move, dsl.Capture:
		target := first.Points[len(first.Points)-1]
		piece = at(before, first.Points[0])
		facts["origin"], facts["target"], facts["becomes"] = first.Points[0], target, orNone(changeOfKind(g, piece, at(after, target)))
	case dsl.Place:
		piece, facts["target"] = at(after, first.Points[0]), first.Points[0]
	case dsl.Remove:
		facts["action"], facts["target"] = "remove", first.Points[0]
	case dsl.Named:
		facts["action"], facts["value"], facts["target"] = first.Name, orNone(first.Value), n.nameOf(turn[0].Target())
	default:
		panic(fmt.Sprint("no case for the action ", first))
	}
	if piece != kernel.NoPiece {
		facts["piece"] = g.Pieces[piece].Kind
	}
	return facts
}
