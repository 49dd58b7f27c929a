package opponent

import "example.org/rules/interp/internal/kernel"

// captureTest tells the decisions of one position that are written as captures.
type captureTest struct {
	taking   []taking
	occupied kernel.Set
}

// taking says when the decisions of a Pick node are written as captures.
type taking uint8

const (
	never taking = iota
	ontoPiece
	always
)

func newCaptureTest(g *kernel.Game) captureTest {
	test := captureTest{taking: make([]taking, len(g.Nodes)), occupied: g.Board.NewSet()}
	for _, n := range g.Nodes[1:] {
		if n.Pick == nil {
			continue
		}
		//exhaustive:enforce
		switch n.Pick.Act {
		case kernel.ActMove:
			if test.taking[n.ID] = ontoPiece; n.Pick.Captures {
				test.taking[n.ID] = always
			}
		case kernel.ActRemove:
			test.taking[n.ID] = always
		case kernel.ActPlace, kernel.ActPoint, kernel.ActNamed, kernel.ActBecome, kernel.ActStop:
		default:
			panic(kernel.Unknown(n.Pick.Act))
		}
	}
	return test
}

// capturesHere returns the test for the present position. It is valid until the next call.
func (e *evaluator) capturesHere() *captureTest {
	s := e.machine.State()
	for word := range e.captures.occupied {
		e.captures.occupied[word] = wordOf(s, e.features.allPieces, word)
	}
	return &e.captures
}

func (c *captureTest) has(d kernel.Decision) bool {
	when := c.taking[d.Node()]
	return when != never && d.Target() != kernel.NoPoint && (when == always || c.occupied.Has(d.Target()))
}

// piecesLeft counts the pieces on the board and in hand.
func piecesLeft(g *kernel.Game, s kernel.State) int {
	n := kernel.Set(g.Part(s, kernel.PartPieces)).Count()
	for _, piece := range g.Pieces {
		if piece.Hand != nil {
			n += int(s.Number(piece.Hand))
		}
	}
	return n
}

// capturedOrWill reports whether the decision that led to s took a piece, or lets its turn go on to remove one.
func capturedOrWill(g *kernel.Game, s kernel.State, piecesBefore int, turnEnded bool) bool {
	if node := g.Awaiting(s); !turnEnded && node != nil && removes(node) {
		return true
	}
	return piecesLeft(g, s) < piecesBefore
}

// removes reports whether a node offers a removal. It follows links, whatever their form, and allocates nothing.
func removes(n *kernel.Node) bool {
	if n.Pick != nil {
		return n.Pick.Act == kernel.ActRemove
	}
	for _, option := range n.Options {
		if removes(option) {
			return true
		}
	}
	return n.Next != nil && removes(n.Next) || n.Else != nil && removes(n.Else)
}
