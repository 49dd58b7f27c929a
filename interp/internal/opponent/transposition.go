package opponent

import "sync/atomic"

// What a stored score says of the true one.
const (
	lowerBound = 1 << iota
	upperBound
)

// entry is what a search found in a position.
type entry struct {
	score int32
	best  uint16 // the tag of a decision
	depth uint8
	bound uint8 // 0 if there is no entry
}

// transpositionTable remembers positions for all threads, without locks. A slot holds an entry and its key xor that
// entry, so one that two threads wrote at once matches no key. Of each pair of slots, the first keeps the
// deepest entry of this turn and the second the latest.
type transpositionTable struct {
	slots [][2]slot
	age   uint64 // 6 bits
}

type slot struct{ check, data atomic.Uint64 }

// reserve makes room for about so many entries, and begins a new turn.
func (t *transpositionTable) reserve(entries uint64) {
	const fewest, most = 1 << 8, 1 << 21 // 64 MB
	size := uint64(fewest)
	for size < entries/2 && size < most {
		size *= 2
	}
	if size > uint64(len(t.slots)) {
		t.slots = make([][2]slot, size)
	}
	t.age = (t.age + 1) % 64
}

func (t *transpositionTable) pair(key uint64) *[2]slot { return &t.slots[key&uint64(len(t.slots)-1)] }

func (t *transpositionTable) probe(key uint64) entry {
	pair := t.pair(key)
	for i := range pair {
		if data := pair[i].data.Load(); pair[i].check.Load()^data == key {
			return entry{score: int32(data >> 32), best: uint16(data >> 16), depth: uint8(data >> 8), bound: uint8(data & 3)}
		}
	}
	return entry{}
}

func (t *transpositionTable) store(key uint64, e entry) {
	pair := t.pair(key)
	into := &pair[0]
	if old := into.data.Load(); uint8(old>>8) > e.depth && old>>2&63 == t.age && into.check.Load()^old != key {
		into = &pair[1]
	}
	data := uint64(uint32(e.score))<<32 | uint64(e.best)<<16 | uint64(e.depth)<<8 | t.age<<2 | uint64(e.bound)
	into.data.Store(data)
	into.check.Store(key ^ data)
}
