package opponent

// Where placements take pieces, a group with one empty neighbour left is often about to be taken. Careful playouts
// then take or save it at once, and do not bring a large group of their own to that pass. Whether this suits a
// game is left to the trial.

import (
	"math/bits"

	"example.org/rules/interp/internal/kernel"
)

// largeGroup is too many pieces to give away.
const largeGroup = 4

// liberties counts the empty neighbours of the group at a point up to two, and returns one of them. An empty start
// counts as one of the pieces. With fewer than two, the whole group is left in the queue.
func (e *enclosures) liberties(start int, pieces kernel.Set) (count, last int) {
	seen := e.group
	clear(seen)
	seen.Add(start)
	e.queue = append(e.queue[:0], start)
	for i := 0; i < len(e.queue); i++ {
		for _, near := range e.neighbours[e.queue[i]] {
			fresh := near.mask &^ seen[near.word]
			if empty := fresh & e.empty[near.word]; empty != 0 {
				if count, last = count+bits.OnesCount64(empty), near.word*64+bits.TrailingZeros64(empty); count > 1 {
					return 2, last
				}
			}
			seen[near.word] |= fresh
			for joined := fresh & pieces[near.word]; joined != 0; joined &= joined - 1 {
				e.queue = append(e.queue, near.word*64+bits.TrailingZeros64(joined))
			}
		}
	}
	return count, last
}

// takingPoint returns the last liberty of a group of others beside a point, or NoPoint.
func (e *enclosures) takingPoint(beside int) int {
	for _, near := range e.neighbours[beside] {
		for others := near.mask & e.others[near.word]; others != 0; others &= others - 1 {
			if count, last := e.liberties(near.word*64+bits.TrailingZeros64(others), e.others); count == 1 {
				return last
			}
		}
	}
	return kernel.NoPoint
}

// takes reports whether a decision places a piece on the last liberty of a group of others.
func (e *enclosures) takes(d kernel.Decision) bool {
	return e.placesToTake(d) && e.takingPoint(d.Target()) == d.Target()
}

// endangers reports whether a decision takes nothing, and leaves a group of at least a size with one liberty.
func (e *enclosures) endangers(d kernel.Decision, size int) bool {
	if !e.placesToTake(d) {
		return false
	}
	count, _ := e.liberties(d.Target(), e.own)
	return count < 2 && len(e.queue) >= size && !e.takes(d)
}

func (e *enclosures) placesToTake(d kernel.Decision) bool {
	return e.taking && e.places[d.Node()] && d.Target() != kernel.NoPoint
}

// answer returns the point that saves a group which a decision has left with one liberty, or else that takes the
// piece which it placed, or NoPoint.
func (e *enclosures) answer(d kernel.Decision) int {
	if !e.placesToTake(d) || !e.others.Has(d.Target()) {
		return kernel.NoPoint
	}
	if count, last := e.liberties(d.Target(), e.others); count == 1 {
		return last
	}
	for _, near := range e.neighbours[d.Target()] {
		for own := near.mask & e.own[near.word]; own != 0; own &= own - 1 {
			if p := e.rescue(near.word*64 + bits.TrailingZeros64(own)); p != kernel.NoPoint {
				return p
			}
		}
	}
	return kernel.NoPoint
}

func (e *enclosures) rescue(start int) int {
	count, last := e.liberties(start, e.own)
	if count != 1 {
		return kernel.NoPoint
	}
	e.endangered = append(e.endangered[:0], e.queue...)
	for _, p := range e.endangered {
		if taking := e.takingPoint(p); taking != kernel.NoPoint {
			return taking
		}
	}
	if count, _ = e.liberties(last, e.own); count > 1 {
		return last
	}
	return kernel.NoPoint
}
