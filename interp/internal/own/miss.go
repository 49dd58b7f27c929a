package own

// What a text that fits no legal turn most likely stands for, so that the rules can say why they refuse it.

import (
	"cmp"
	"math"
	"slices"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/text/explain"
)

const mostGuesses = 64

// Meant returns the illegal turn that comes nearest to being allowed, or else why there is none.
func (n *Notation) Meant(s *core.State, text string) (turn dsl.Turn, problem string) {
	patterns, _ := n.patternsOf(n.kernel.Mover(s.Words()), text) // Match has reported any fault
	m, least := s.Reference(), 0.0
	for _, p := range patterns {
		guesses, lack := n.guesses(s, p)
		problem = cmp.Or(problem, p.problem, lack)
		for _, guess := range guesses[:min(len(guesses), mostGuesses)] {
			if steps, _ := s.Find(guess); steps != nil {
				continue
			}
			if distance := float64(explain.Refusal(m, guess).Distance) + n.span(guess)/kernel.MaxPoints; turn == nil || distance <= least {
				turn, least = guess, distance
			}
		}
		if turn != nil {
			return turn, ""
		}
	}
	return nil, cmp.Or(problem, "no legal turn is written so")
}

// span returns the length of a move, so that of two pieces that cannot reach a point the nearer is meant.
func (n *Notation) span(turn dsl.Turn) float64 {
	board, points := n.kernel.Board, turn[0].Points
	if len(points) < 2 {
		return 0
	}
	from, known := board.Find(points[0])
	to, alsoKnown := board.Find(points[len(points)-1])
	if !known || !alsoKnown {
		return 0
	}
	return math.Hypot(board.Points[from].X-board.Points[to].X, board.Points[from].Y-board.Points[to].Y)
}

func (n *Notation) guesses(s *core.State, p *pattern) (turns []dsl.Turn, lack string) {
	if p.whole != nil {
		return []dsl.Turn{p.whole}, ""
	} else if p.problem != "" || p.targets == nil {
		return nil, ""
	}
	g, words := n.kernel, s.Words()
	name, mover := func(point int) string { return g.Board.Points[point].Name }, g.Mover(words)
	if p.places != nil && *p.places || p.origins == nil && p.piece == "" {
		labelled := slices.ContainsFunc(g.Nodes[1:], func(node *kernel.Node) bool {
			return node.Pick != nil && node.Pick.Act == kernel.ActPlace && node.Pick.Label != ""
		})
		for target := range p.targets.Points() {
			turns = append(turns, dsl.Turn{{Kind: dsl.Place, Name: map[bool]string{true: p.piece}[labelled], Points: []string{name(target)}}})
		}
		return turns, ""
	}
	for origin := range g.Board.All.Points() {
		piece := g.At(words, origin)
		isMine := piece != kernel.NoPiece && g.Pieces[piece].Owner == mover && (p.piece == "" || g.Pieces[piece].Kind == p.piece)
		if !within(p.origins, origin) || !isMine && (p.piece != "" || p.origins.Count() > 1) {
			continue
		}
		for target := range p.targets.Points() {
			move := dsl.Action{Kind: dsl.Move}
			for _, point := range slices.Concat([]int{origin}, p.via, []int{target}) {
				move.Points = append(move.Points, name(point))
			}
			if p.becomes != nil {
				move.Value = *p.becomes
			}
			capture := move
			if capture.Kind = dsl.Capture; fits(p.captures, false) && p.via == nil {
				turns = append(turns, dsl.Turn{move})
			}
			if fits(p.captures, true) {
				turns = append(turns, dsl.Turn{capture})
			}
		}
	}
	if lack = g.Players[mover] + " has no " + cmp.Or(p.piece, "piece"); p.origins != nil {
		lack += " there"
	}
	if turns != nil {
		lack = ""
	}
	return turns, lack
}
