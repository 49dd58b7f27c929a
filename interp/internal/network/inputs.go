package network

// The inputs.
//
// A feature is a piece or a variable, and has a run of inputs. Each word of it in a state turns into a mask, with
// a bit for each input that holds. Input 0 always holds. Files depend on all of this.

import (
	"errors"
	"math/bits"
	"slices"

	"example.org/rules/interp/internal/kernel"
)

// mostInputs keeps training within some 150 MB. Variables that do not fit are left out.
const mostInputs = 1 << 14

// errTooLarge is the error for a game whose pieces alone need more inputs than there may be.
var errTooLarge = errors.New("the game is too large to train: its points times its pieces, counting each owner's, must be under 16,384")

// The codings of a feature.
const (
	points  = "points"  // an input for each point
	number  = "number"  // one for each threshold
	numbers = "numbers" // that for each point
	depths  = "depths"  // one for each of the first depths of a stack, for each point
)

const stackDepths = 12

// thresholds are what a number is compared with: it is at least one that is positive, or at most one that is negative.
var thresholds = [...]int64{1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 32, 48, 64, 96, -1, -2, -4, -8, -16, -32}

const largestThreshold = 96

var passed = func() (masks [2*largestThreshold + 1]uint64) {
	for at := range masks {
		for bit, threshold := range thresholds {
			if n := int64(at - largestThreshold); threshold > 0 && n >= threshold || threshold < 0 && n <= threshold {
				masks[at] |= 1 << bit
			}
		}
	}
	return masks
}()

type feature struct {
	name    string
	owner   int
	coding  string
	piece   int // whose number it counts, on the board, in stacks or in hand; or -1
	address int
	first   int // input
}

// featuresOf returns the pieces, and then the variables that fit.
func featuresOf(g *kernel.Game) (features []feature) {
	inputs := 1
	add := func(f feature, always bool) {
		if size := f.size(g); always || inputs+size <= mostInputs {
			f.first, inputs = inputs, inputs+size
			features = append(features, f)
		}
	}
	for i, piece := range g.Pieces {
		add(feature{name: piece.Kind, owner: piece.Owner, coding: points, piece: i, address: g.PieceAddress(i)}, true)
	}
	for _, v := range g.Vars {
		counted := slices.IndexFunc(g.Pieces, func(piece *kernel.Piece) bool { return piece.Hand == v || piece.Buried == v })
		if v.Type != kernel.DataVar {
			add(feature{name: v.Name, owner: v.Player, coding: codingOf(v), piece: counted, address: v.Address()}, false)
		}
	}
	return features
}

func codingOf(v *kernel.Var) string {
	//exhaustive:enforce
	switch v.Shape() {
	case kernel.OneSet:
		return points
	case kernel.OneNumber:
		return number
	case kernel.NumberPerPoint:
		return numbers
	case kernel.DepthsPerPoint:
		return depths
	default:
		panic(kernel.Unknown(v.Shape()))
	}
}

// each returns how many inputs the feature has for a point, or in all if it has no points.
func (f feature) each() int {
	switch f.coding {
	case points:
		return 1
	case depths:
		return stackDepths
	}
	return len(thresholds)
}

func (f feature) size(g *kernel.Game) int {
	if f.coding == number {
		return f.each()
	}
	return f.each() * len(g.Board.Order)
}

// word is one word of a state that the network reads.
type word struct {
	address int
	counts  bool     // it is a number
	keep    uint64   // else the bits that are inputs
	inputs  []uint16 // by bit of its mask
}

func (w *word) mask(value uint64) uint64 {
	if w.counts {
		return passed[min(max(int64(value), -largestThreshold), largestThreshold)+largestThreshold]
	}
	return value & w.keep
}

// layout says where the inputs and the heads of a game are.
type layout struct {
	game      *kernel.Game
	features  []feature
	words     []word
	inputs    int
	featureOf []uint16 // by input, but for the first

	nodes   []*kernel.Node // by head
	headOf  []int          // by the ID of a node that awaits a decision
	outputs int            // one for each team; or of two, only the first's
}

func newLayout(g *kernel.Game, features []feature) (*layout, error) {
	l := &layout{game: g, features: features, inputs: 1, featureOf: []uint16{0}, nodes: g.DecisionNodes(), outputs: g.NumTeams()}
	for at, f := range features {
		if l.inputs += f.size(g); l.inputs > mostInputs {
			return nil, errTooLarge
		}
		l.featureOf = append(l.featureOf, slices.Repeat([]uint16{uint16(at)}, f.size(g))...)
		l.addWords(f)
	}
	l.headOf = make([]int, len(g.Nodes))
	for head, node := range l.nodes {
		l.headOf[node.ID] = head
	}
	if l.outputs == 2 {
		l.outputs = 1
	}
	return l, nil
}

func (l *layout) addWords(f feature) {
	board := l.game.Board
	run := func(address, first int) {
		w := word{address: address, counts: f.coding != depths, keep: 1<<f.each() - 1}
		for i := range f.each() {
			w.inputs = append(w.inputs, uint16(first+i))
		}
		l.words = append(l.words, w)
	}
	switch f.coding {
	case number:
		run(f.address, f.first)
	case points:
		first := len(l.words)
		for i, all := range board.All {
			l.words = append(l.words, word{address: f.address + i, keep: all, inputs: make([]uint16, 64)})
		}
		for place, p := range board.Order {
			l.words[first+p/64].inputs[p%64] = uint16(f.first + place)
		}
	default:
		for place, p := range board.Order {
			run(f.address+p, f.first+place*f.each())
		}
	}
}

// appendInputs appends the inputs that hold in a state.
func (l *layout) appendInputs(inputs []uint16, s kernel.State) []uint16 {
	inputs = append(inputs, 0)
	for i := range l.words {
		w := &l.words[i]
		inputs = w.appendInputs(inputs, w.mask(s[w.address]))
	}
	return inputs
}

func (w *word) appendInputs(inputs []uint16, mask uint64) []uint16 {
	for ; mask != 0; mask &= mask - 1 {
		inputs = append(inputs, w.inputs[bits.TrailingZeros64(mask)])
	}
	return inputs
}

func (l *layout) head(s kernel.State) int { return l.headOf[l.game.Get(s, kernel.RegNode)] }
