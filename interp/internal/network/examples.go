package network

import "example.org/rules/interp/internal/kernel"

// Examples are positions, each with what it is worth.
type Examples struct {
	*layout
	inputs    []uint16
	positions []position
	targets   []float32 // by position and output
}

type position struct {
	first, end, head int32
	mobility         float32
}

// NewExamples returns none yet.
func (q *Quantised) NewExamples() *Examples { return &Examples{layout: q.layout} }

// Add adds a state, with its value to each team from 0 to 1.
func (x *Examples) Add(s kernel.State, mobility float32, values []float32) {
	first := len(x.inputs)
	x.inputs = x.appendInputs(x.inputs, s)
	x.positions = append(x.positions, position{int32(first), int32(len(x.inputs)), int32(x.head(s)), mobility})
	x.targets = append(x.targets, values[:x.outputs]...)
}

// Len returns the number of positions.
func (x *Examples) Len() int { return len(x.positions) }

// Bytes returns about how much memory they hold.
func (x *Examples) Bytes() int { return 2*cap(x.inputs) + 16*cap(x.positions) + 4*cap(x.targets) + 100 }
