// Package explain says, in a player's words, why the rules refuse a turn.
//
// The turn is split into the decisions that it asks for, and these are followed through the graph of the
// rules along every option at once. A path may pass a condition that is against it, such as the duty to
// capture, and ends at the first decision that it cannot make. What stopped it is a miss, with a cost that
// grows with how far off it was: a taken point is near, and a piece of another kind is far. The reason is
// the miss of the path that made the most decisions, and of those the cheapest.
package explain

import (
	"fmt"
	"slices"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/eval/reference"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/source"
	"example.org/rules/interp/internal/text/notation"
)

// Reason is why a turn is refused.
type Reason struct {
	Text   string
	Source *source.Place // the rule that refuses it; nil if no one rule does

	// Distance is less for a turn that comes nearer to being allowed.
	Distance int
}

// Refusal explains a turn that is not legal where m stands. In mid-turn it is given the rest of the turn.
// It leaves m as it is.
func Refusal(m *reference.Machine, turn dsl.Turn) Reason {
	g, s := m.Game(), m.State()
	if ending := g.EndingOf(s); ending != nil {
		return Reason{Text: "the game is over: " + ending.Reason, Source: ending.Source}
	}
	if g.Chooser(s) == kernel.Nobody {
		return Reason{Text: "a fault in the rules has stopped the game"}
	}
	requests, unknown := requestsOf(g.Board, turn)
	if other := g.Board.OtherName(unknown); other != "" {
		return Reason{Text: "the edge " + unknown + " is written " + other}
	}
	if unknown != "" {
		return Reason{Text: "there is no " + unknown + " on this board"}
	}
	// A plain function may fail when it is asked about a turn that the rules never reach.
	defer func() { _ = m.Fault() }()

	x := &search{game: g, eval: m.Evaluator, turn: turn, requests: requests, chooser: g.Chooser(s), start: s}
	start := place{node: g.Awaiting(s), state: s}
	if begun := turnStart(m); begun != nil {
		start = *begun
	}
	x.follow(path{place: start, since: start, asked: start})
	if x.nearest == nil {
		return Reason{Text: x.offerInstead("the rules do not offer this turn", start), Distance: costDeadEnd}
	}
	return Reason{x.nearest.say(), x.nearest.source, x.nearest.total() - costDeadEnd*x.progress}
}

// turnStart returns the start of the mover's rule if nothing has happened since. The machine has already
// run past the conditions there, and they are often the reason.
func turnStart(m *reference.Machine) *place {
	g, s := m.Game(), m.Game().Copy(m.State())
	waiting := g.Awaiting(s)
	g.BeginTurn(s, g.Mover(s))
	start := place{node: g.Starts[g.Mover(s)], state: s}
	reached := runOn(g, m.Evaluator, start)
	if reached.node != waiting || !slices.Equal(g.Part(reached.state, kernel.PartReadable), g.Part(m.State(), kernel.PartReadable)) {
		return nil
	}
	return &start
}

// What a miss costs.
const (
	costSpelling  = 1  // x for -
	costContent   = 2  // what stands on a point
	costCondition = 3  // a condition, a priority, or a restriction of the points
	costUnended   = 3  // the turn must go on
	costDirection = 4  // the right sort of move, the wrong way
	costReach     = 12 // no move of this sort leads there
	costOrigin    = 30 // this rule is for another piece
	costOverlong  = 40 // the turn has ended
	costLabel     = 45 // the right sort of action, with another name or value
	costSort      = 50 // another sort of action
	costDeadEnd   = 60
)

// miss is something that stands in a turn's way.
type miss struct {
	cost         int
	say          func() string // put off, as an example takes a search
	source       *source.Place
	phrased      bool // the words are the script's own
	offDirection bool // it would be nearer if the direction were allowed; cost leaves that out
}

func (m *miss) total() int {
	switch {
	case m == nil:
		return 0
	case m.offDirection:
		return m.cost + costDirection
	}
	return m.cost
}

func newMiss(cost int, format string, args ...any) *miss {
	return &miss{cost: cost, say: func() string { return fmt.Sprintf(format, args...) }}
}

// from gives the miss a source, unless it has one.
func (m *miss) from(source *source.Place) *miss {
	if m == nil || m.source != nil {
		return m
	}
	located := *m
	located.source = source
	return &located
}

// before returns a miss with the words of the first of the two that there is, and the cost of both.
func (m *miss) before(other *miss) *miss {
	if m == nil {
		return other
	}
	if other == nil {
		return m
	}
	sum := *m
	sum.cost, sum.offDirection = m.cost+other.cost, m.offDirection || other.offDirection
	return &sum
}

// and joins two misses that both stand in the way, in the words of the graver.
func (m *miss) and(other *miss) *miss {
	if other.total() > m.total() {
		return other.before(m)
	}
	return m.before(other)
}

// nearer returns the lesser of two misses, either of which would do. A nil one does not count.
func nearer(a, b *miss) *miss {
	if a == nil || b != nil && (b.total() < a.total() || b.total() == a.total() && b.phrased && !a.phrased) {
		return b
	}
	return a
}

// request is one decision that a written turn asks for.
type request struct {
	act            kernel.Act
	origin, target int
	captures       bool
	label, value   string
}

// requestsOf splits a turn into decisions, or returns a point of it that the board does not have.
func requestsOf(board *kernel.Board, turn dsl.Turn) (requests []request, unknown string) {
	for _, action := range turn {
		points := make([]int, len(action.Points))
		for i, name := range action.Points {
			var ok bool
			if points[i], ok = board.Find(name); !ok {
				return nil, name
			}
		}
		w := request{origin: kernel.NoPoint, target: kernel.NoPoint, label: action.Name}
		switch action.Kind {
		case dsl.Place:
			w.act, w.target = kernel.ActPlace, points[0]
		case dsl.Remove:
			w.act, w.target = kernel.ActRemove, points[0]
		case dsl.Named:
			w.act, w.value = kernel.ActNamed, action.Value
			if p, ok := board.Find(action.Value); ok {
				w.target = p
			}
		default:
			for i, p := range points[1:] {
				requests = append(requests, request{act: kernel.ActMove, origin: points[i], target: p, captures: action.Kind == dsl.Capture})
			}
			if action.Value == "" {
				continue
			}
			w.act, w.label = kernel.ActBecome, action.Value
		}
		requests = append(requests, w)
	}
	return requests, ""
}

// place is a point in the course of a turn.
type place struct {
	node  *kernel.Node
	state kernel.State
	steps []notation.Step // the decisions that led here
}
