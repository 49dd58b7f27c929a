package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/coverage"
	"example.org/rules/interp/internal/eval/reference"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/text/notation"
)

// Verdict tells why a turn is allowed, or why not.
type Verdict struct {
	Turn  string `json:"turn"`
	Legal bool   `json:"legal"`
	// ListedAs is the route that stands for this one, if the game merges routes and lists another.
	ListedAs string `json:"listed_as,omitempty"`
	// Notes are the reason for a refusal, or else the decisions of the turn, each with its effects.
	Notes []Note `json:"notes"`
	// Outcome is who moves after a legal turn, or how the game has ended.
	Outcome *Note `json:"outcome,omitempty"`
}

// Note is something that a rule does.
type Note struct {
	Text string `json:"text"`
	Place
	Effects []Note `json:"effects,omitempty"`
}

// Why judges a typed turn, which may be a short form. It fails if the turn is malformed or ambiguous, or
// if the rules fail.
func Why(state *interp.State, typed string) (*Verdict, error) {
	s := (*core.State)(state)
	text, err := state.Parse(typed)
	if refusal, ok := errors.AsType[*interp.TurnError](err); ok && errors.Is(err, interp.ErrIllegal) {
		note := Note{Text: refusal.Reason}
		if turn, err := dsl.ParseTurn(cmp.Or(refusal.Meant, refusal.Turn)); err == nil && refusal.File != "" {
			_, source := s.Refusal(turn)
			note.Place = placeOf(source)
		}
		return &Verdict{Turn: refusal.Turn, Notes: []Note{note}}, nil
	} else if err != nil {
		return nil, err
	}
	after := state.Clone()
	if err := after.Play(text); err != nil {
		return nil, err
	}
	g, m := s.Game().Kernel(), s.Reference()
	verdict := &Verdict{Turn: text, Legal: true, Outcome: &Note{Text: after.Player() + " is to move"}}
	if listed, err := s.Listed(text); err == nil && listed[0] != text { // a fault in another turn is not this one's
		verdict.ListedAs = listed[0]
	}
	made := func(before kernel.State, d kernel.Decision) {
		pick := g.Nodes[d.Node()]
		text := fmt.Sprintf("%v is allowed by %s", notation.StepOf(g, before, d), coverage.RuleName(pick))
		verdict.Notes = append(verdict.Notes, Note{Text: text, Place: placeOf(pick.Source)})
	}
	changed := func(effect *kernel.Node, before, after kernel.State) {
		note := &verdict.Notes[len(verdict.Notes)-1]
		for _, text := range slices.Concat(pieceChanges(g, effect.Effect, before, after), varChanges(g, before, after)) {
			note.Effects = append(note.Effects, Note{Text: text, Place: placeOf(effect.Source)})
		}
	}
	for _, played := range (*core.State)(after).Played()[len(s.Played()):] {
		coverage.ApplyTraced(m, played.Decision, false, made, changed)
	}
	if ending := g.EndingOf(m.State()); ending != nil {
		verdict.Outcome = &Note{Text: fmt.Sprintf("%v: %s", after.Result(), ending.Reason), Place: placeOf(ending.Source)}
	}
	return verdict, nil
}

func pieceName(g *kernel.Game, piece int) string {
	p := g.Pieces[piece]
	shared := slices.ContainsFunc(g.Pieces, func(q *kernel.Piece) bool { return q != p && q.Kind == p.Kind })
	if shared && p.Owner != kernel.Nobody {
		return g.Players[p.Owner] + " " + p.Kind
	}
	return p.Kind
}

// pieceChanges words what one effect did to the board.
func pieceChanges(g *kernel.Game, effect *kernel.Effect, before, after kernel.State) (texts []string) {
	if texts = stackChanges(g, before, after); texts != nil {
		return texts
	}
	changed := slices.DeleteFunc(slices.Clone(g.Board.Order), func(p int) bool { return g.At(before, p) == g.At(after, p) })
	if from, to := movement(g, effect, changed, before, after); from != kernel.NoPoint {
		piece := g.At(before, from)
		text := fmt.Sprintf("the %s moves from %s to %s", pieceName(g, piece), g.Board.Points[from].Name, g.Board.Points[to].Name)
		if victim := g.At(before, to); victim != kernel.NoPiece {
			text += ", and takes the " + pieceName(g, victim) + " there"
		}
		return []string{text}
	}
	for _, p := range changed {
		switch old, now, name := g.At(before, p), g.At(after, p), g.Board.Points[p].Name; {
		case old == kernel.NoPiece:
			texts = append(texts, fmt.Sprintf("%s gets the %s", name, pieceName(g, now)))
		case now == kernel.NoPiece:
			texts = append(texts, fmt.Sprintf("the %s on %s is removed", pieceName(g, old), name))
		default:
			texts = append(texts, fmt.Sprintf("the %s on %s is replaced by the %s", pieceName(g, old), name, pieceName(g, now)))
		}
	}
	return texts
}

// movement returns where an effect took a piece from and to, or NoPoint. If a plain function made a piece go
// and come, that is taken to have moved.
func movement(g *kernel.Game, effect *kernel.Effect, changed []int, before, after kernel.State) (from, to int) {
	switch {
	case len(changed) == 2:
		if from, to = changed[0], changed[1]; g.At(after, to) == kernel.NoPiece {
			from, to = to, from
		}
	case len(changed) == 1 && effect.Op.Moves(): // onto its like, which leaves no trace there
		from, to = changed[0], reference.NewEvaluator(g).Set(effect.At, before).First()
	default:
		return kernel.NoPoint, kernel.NoPoint
	}
	if to == kernel.NoPoint || g.At(before, from) != g.At(after, to) || g.At(after, from) != kernel.NoPiece {
		return kernel.NoPoint, kernel.NoPoint
	}
	return from, to
}

// varChanges words what one effect did to the hands, the order of turns and the variables that outlast the turn.
func varChanges(g *kernel.Game, before, after kernel.State) (texts []string) {
	moved := !slices.Equal(g.Part(before, kernel.PartPieces), g.Part(after, kernel.PartPieces))
	for _, v := range g.Vars {
		if v.Life == kernel.TurnOnly || v.Type == kernel.StackVar || v.Scope == kernel.PerPiece && moved || slices.Equal(before.Of(v), after.Of(v)) {
			continue
		}
		name, old, now := varName(g, v), before.Of(v), after.Of(v)
		change := func(name string, i int) {
			if old[i] != now[i] {
				texts = append(texts, fmt.Sprintf("%s goes from %s to %s", name, g.FormatValue(v, old[i]), g.FormatValue(v, now[i])))
			}
		}
		//exhaustive:enforce
		switch v.Shape() {
		case kernel.OneSet:
			texts = append(texts, fmt.Sprintf("%s becomes %s", name, pointNames(g.Board, now)))
		case kernel.OneNumber:
			change(name, 0)
		case kernel.NumberPerPoint, kernel.DepthsPerPoint:
			for p, point := range g.Board.Points {
				change(name+" on "+point.Name, p)
			}
		default:
			panic(kernel.Unknown(v.Shape()))
		}
	}
	if next := g.Next(after); next != g.Next(before) {
		texts = append(texts, "the next turn goes to "+g.Players[next])
	}
	return texts
}

func varName(g *kernel.Game, v *kernel.Var) string {
	if piece := slices.IndexFunc(g.Pieces, func(p *kernel.Piece) bool { return p.Hand == v }); piece >= 0 {
		return "the " + pieceName(g, piece) + " count in hand"
	}
	if v.Player != kernel.Nobody {
		return v.Name + " of " + g.Players[v.Player]
	}
	return v.Name
}

func pointNames(board *kernel.Board, points kernel.Set) string {
	var names []string
	for p := range points.Points() {
		names = append(names, board.Points[p].Name)
	}
	if names == nil {
		return "empty"
	}
	return strings.Join(names, " ")
}
