package kernel

// Which decisions are written alike.

import (
	"cmp"
	"slices"
)

// Alike reports whether the two picks are written the same when their points are the same.
func (p *Pick) Alike(q *Pick) bool {
	return p.Act == q.Act && p.Captures == q.Captures && p.Label == q.Label && p.Value == q.Value
}

// MayLookLike reports whether the two picks can ever be written the same.
func (p *Pick) MayLookLike(q *Pick, board *Board) bool {
	if p.Label != q.Label || p.Act == q.Act {
		return p.Label == q.Label && p.Value == q.Value
	}
	_, pNames := p.NamedPoint(board)
	_, qNames := q.NamedPoint(board)
	return pNames && q.Act == ActPoint || qNames && p.Act == ActPoint
}

// NamedPoint returns the point, if the pick is an action whose value is the name of one.
func (p *Pick) NamedPoint(board *Board) (point int, ok bool) {
	if p.Act != ActNamed || p.Value == "" {
		return NoPoint, false
	}
	return board.Find(p.Value)
}

// NextPicks returns the Pick nodes that can come after the Pick node n in the same written turn, with nothing
// written in between.
func (n *Node) NextPicks() (picks []*Node) {
	n.Next.Walk(func(next *Node) bool {
		if next.Awaits() && next.Chooser != n.Chooser {
			return false
		}
		if next.Op == NodePick {
			picks = append(picks, next)
		}
		return next.Op != NodePick || next.Pick.Act == ActStop
	})
	return picks
}

// capturesOnMarks reports whether the node is a move that takes a piece elsewhere, and lands where a variable says.
func capturesOnMarks(n *Node) bool {
	var marked func(e *Expr) bool
	marked = func(e *Expr) bool {
		return e.Op == OpMarked || (e.Op == OpInter || e.Op == OpSetBecause) && slices.ContainsFunc(e.Args, marked)
	}
	return n.Op == NodePick && n.Pick.Captures && marked(n.Pick.Target)
}

// Spelling is all that shows of a decision in a written turn. It is laid out like a Decision, with a number for
// the sort and the words in place of the node.
type Spelling uint64

// Unwritten is the spelling of a decision to stop.
const Unwritten Spelling = NoPoint<<16 | NoPoint

const (
	spelledApart Spelling = 1 << 62
	spelledWithX Spelling = 1 << 63
)

// spell numbers the ways in which picks are written.
func (g *Game) spell() {
	g.CapturesApart = slices.ContainsFunc(g.Nodes[1:], capturesOnMarks)
	numbers := map[Pick]Spelling{{Act: ActStop}: 0}
	g.values = []string{""}
	for _, n := range g.Nodes[1:] {
		if n.Op != NodePick {
			continue
		}
		words := Pick{Act: n.Pick.Act, Label: n.Pick.Label, Value: n.Pick.Value}
		if point, ok := n.Pick.NamedPoint(g.Board); ok {
			words.Act, words.Value, n.spelling = ActPoint, "", Spelling(NoPoint^point)
		}
		if _, known := numbers[words]; !known {
			numbers[words], g.values = Spelling(len(numbers))<<32, append(g.values, words.Value)
		}
		if n.spelling |= numbers[words]; g.CapturesApart && n.Pick.Captures {
			n.spelling |= spelledApart
		}
	}
}

// SpellWithoutCaptures is Spell, but for the x of a capture, which depends on the state.
func (g *Game) SpellWithoutCaptures(d Decision) Spelling {
	return g.Nodes[d.Node()].spelling ^ Spelling(uint32(d))
}

// Spell returns how a decision is written that is about to be made in s.
func (g *Game) Spell(s State, d Decision) Spelling {
	if d&asStop != 0 {
		return Unwritten
	}
	spelling := g.SpellWithoutCaptures(d)
	if g.Captures(s, d) {
		spelling |= spelledWithX
	}
	return spelling
}

// Points returns the spelling without its sort and words.
func (s Spelling) Points() Spelling { return Spelling(uint32(s)) }

// Words returns the spelling without its points and any x.
func (s Spelling) Words() Spelling { return s &^ spelledWithX &^ s.Points() }

// Origin returns where a move begins, or NoPoint.
func (s Spelling) Origin() int { return Decision(s).Origin() }

// Target returns the chosen point, or NoPoint.
func (s Spelling) Target() int { return Decision(s).Target() }

// ValueOf returns the value of a named action, or "".
func (g *Game) ValueOf(s Spelling) string { return g.values[s.Words()&^spelledApart>>32] }

// Compare orders spellings, in a way that is the same for every state.
func (s Spelling) Compare(t Spelling) int { return cmp.Compare(s, t) }
