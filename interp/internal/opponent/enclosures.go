package opponent

import (
	"math/bits"

	"example.org/rules/interp/internal/kernel"
)

// enclosures finds the empty points that have only the chooser's pieces beside them, by the board's own graph.
type enclosures struct {
	*features
	places     []bool // by Pick node: it places a piece
	taking     bool   // placements may take pieces
	own, empty kernel.Set
	others     kernel.Set
	endangered []int
	free       kernel.Set // own pieces whose group is known to have two empty neighbours
	group      kernel.Set
	queue      []int
}

func (f *features) newEnclosures(taking bool) *enclosures {
	b := f.game.Board
	e := &enclosures{features: f, taking: taking, others: b.NewSet(), own: b.NewSet(), empty: b.NewSet(), free: b.NewSet(), group: b.NewSet()}
	for _, n := range f.game.Nodes {
		e.places = append(e.places, n != nil && n.Pick != nil && n.Pick.Act == kernel.ActPlace && n.Chooser >= 0)
	}
	return e
}

// look turns to a position.
func (e *enclosures) look(s kernel.State) {
	team := e.game.Team(e.game.Chooser(s))
	if team < 0 {
		return
	}
	for word := range e.own {
		e.own[word], e.empty[word], e.free[word] = wordOf(s, e.piecesOf[team], word), ^wordOf(s, e.allPieces, word), 0
		e.others[word] = ^(e.own[word] | e.empty[word])
	}
}

// fillsOwn reports whether a decision places a piece on such a point. That is thought wasteful, unless it is the
// last empty neighbour of a group.
func (e *enclosures) fillsOwn(d kernel.Decision) bool {
	if !e.places[d.Node()] || d.Target() == kernel.NoPoint {
		return false
	}
	around := e.neighbours[d.Target()]
	for _, near := range around {
		if near.mask&^e.own[near.word] != 0 {
			return false
		}
	}
	for _, near := range around {
		for near.mask&^e.free[near.word] != 0 {
			if !e.isFree(near.word*64+bits.TrailingZeros64(near.mask&^e.free[near.word]), d.Target()) {
				return false
			}
		}
	}
	return len(around) > 0
}

// isFree reports whether the group at a point has an empty neighbour besides one, and notes it if so.
func (e *enclosures) isFree(start, besides int) bool {
	group, queue := e.group, append(e.queue[:0], start)
	clear(group)
	group.Add(start)
	group.Add(besides)
	for i := 0; i < len(queue); i++ {
		for _, near := range e.neighbours[queue[i]] {
			fresh := near.mask &^ group[near.word]
			if fresh&(e.empty[near.word]|e.free[near.word]) != 0 {
				for word, points := range group {
					e.free[word] |= points & e.own[word]
				}
				e.queue = queue
				return true
			}
			group[near.word] |= fresh
			for own := fresh & e.own[near.word]; own != 0; own &= own - 1 {
				queue = append(queue, near.word*64+bits.TrailingZeros64(own))
			}
		}
	}
	e.queue = queue
	return false
}
