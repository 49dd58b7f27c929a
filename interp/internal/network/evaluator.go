package network

// Evaluation in play. It is done in whole numbers, which is fast, and the same on every processor.

import (
	"math"
	"slices"

	"example.org/rules/interp/internal/kernel"
)

// What 1 is in the hidden layer, in a head and in the linear term. With these, no sum can overflow.
const (
	hiddenOne   = 255
	headOne     = 128
	linearOne   = 1 << 16
	largestHead = 127.0 / headOne
)

// Quantised is a network made ready for play. Goroutines may share it.
type Quantised struct {
	*layout
	rows, heads      []int16
	linear           []int64
	biases, mobility []float32
}

// Quantise returns the network as it is now.
func (n *Network) Quantise() *Quantised {
	rows := make([]float32, n.inputs*width)
	n.spread(rows)
	return &Quantised{
		layout: n.layout, rows: rounded[int16](rows, hiddenOne), heads: rounded[int16](n.heads, headOne),
		linear: rounded[int64](n.linear, linearOne), biases: slices.Clone(n.biases), mobility: slices.Clone(n.mobility),
	}
}

func rounded[T int16 | int64](weights []float32, one float64) []T {
	whole := make([]T, len(weights))
	for i, weight := range weights {
		whole[i] = T(math.RoundToEven(float64(weight) * one))
	}
	return whole
}

// Evaluator values states, for one goroutine. It is fastest when each is much like the one before.
type Evaluator struct {
	*Quantised
	sums           [width]int16
	linearSums     [kernel.MaxPlayers]int64
	seen           []uint64 // by word: its value in the latest state
	added, removed []uint16
}

// NewEvaluator returns an evaluator that has seen only a state of zeros.
func (q *Quantised) NewEvaluator() *Evaluator {
	return &Evaluator{Quantised: q, sums: [width]int16(q.rows), seen: make([]uint64, len(q.words))}
}

// LogOdds returns the logarithm of the odds that a team wins. The mobility is a measure of the decisions on offer.
func (e *Evaluator) LogOdds(s kernel.State, mobility float32, team int) float32 {
	e.follow(s)
	sign := float32(1)
	if team == e.outputs {
		sign, team = -1, 0
	}
	at := e.head(s)*e.outputs + team
	hidden := float32(weighWhole(&e.sums, (*[width]int16)(e.heads[at*width:]))) / (hiddenOne * hiddenOne * headOne)
	return sign * (hidden + float32(e.linearSums[team])/linearOne + e.biases[at] + e.mobility[at]*mobility)
}

// follow adds and takes away the rows by which a state differs from the latest.
func (e *Evaluator) follow(s kernel.State) {
	added, removed, seen := e.added[:0], e.removed[:0], e.seen
	for i := range e.words {
		w := &e.words[i]
		if s[w.address] == seen[i] {
			continue
		}
		was, is := w.mask(seen[i]), w.mask(s[w.address])
		seen[i] = s[w.address]
		added, removed = w.appendInputs(added, is&^was), w.appendInputs(removed, was&^is)
	}
	for output := range e.outputs {
		sum := e.linearSums[output]
		for _, input := range added {
			sum += e.linear[int(input)*e.outputs+output]
		}
		for _, input := range removed {
			sum -= e.linear[int(input)*e.outputs+output]
		}
		e.linearSums[output] = sum
	}
	if e.added, e.removed = added, removed; len(added)+len(removed) > 0 {
		changeWhole(&e.sums, e.rows, added, removed)
	}
}
