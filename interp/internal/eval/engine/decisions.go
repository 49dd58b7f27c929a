package engine

import (
	"math"
	"math/bits"
	"slices"

	"example.org/rules/interp/internal/eval/compiler"
	"example.org/rules/interp/internal/kernel"
)

// filteredMenu returns the entries of the present menu and its words, with only real decisions in them.
func (m *Machine) filteredMenu() ([]*compiler.Entry, []uint64) {
	at := m.decisionPoint()
	if at != nil && at.Fallible && !m.filtered && m.err == nil {
		m.filter(at)
	}
	if at == nil || m.err != nil {
		return nil, nil
	}
	return at.Entries, m.menuWords()
}

// filter drops the candidates that lead nowhere. If it is interrupted, the menu still holds all the decisions.
func (m *Machine) filter(at *compiler.DecisionPoint) {
	node, stood := m.State()[m.node], m.thread.Banks[compiler.History][compiler.HistoryLength]
	m.call(at.Filter, m.frame, 0, 0)
	if m.filtered = m.interrupted == nil; !m.filtered {
		m.State()[m.node] = node
		compiler.TruncateHistory(m.thread.Banks[compiler.History], stood)
	}
}

// Decisions appends the decisions from which the turn can be completed.
func (m *Machine) Decisions(list []kernel.Decision) []kernel.Decision {
	if m.Forked() {
		return append(list, m.forkedMenu().Decisions...)
	}
	return m.offers(list)
}

// offers appends the decisions of the present menu.
func (m *Machine) offers(list []kernel.Decision) []kernel.Decision {
	entries, words := m.filteredMenu()
	return appendMenu(list, entries, words)
}

// AnyDecision returns one of the Decisions, without trying the rest. It reports false if there is none.
func (m *Machine) AnyDecision() (kernel.Decision, bool) {
	for _, d := range m.Candidates(nil) {
		if m.Allows(d) {
			return d, true
		}
	}
	return 0, false
}

var everyPoint = slices.Repeat(kernel.Set{math.MaxUint64}, kernel.NoPoint/64+1)

// limitsOf returns by word of the board the targets that are an entry's own.
func limitsOf(en *compiler.Entry, words []uint64) []uint64 {
	if en.Within == 0 {
		return everyPoint
	}
	return words[en.Within:]
}

func appendMenu(list []kernel.Decision, entries []*compiler.Entry, words []uint64) []kernel.Decision {
	for _, en := range entries {
		list = appendEntry(list, en, words, everyPoint)
	}
	return list
}

// appendEntry appends those of an entry's candidates whose target is in a set.
func appendEntry(list []kernel.Decision, en *compiler.Entry, words []uint64, targets kernel.Set) []kernel.Decision {
	limits, slots := limitsOf(en, words), en.Slots
	for i, mask := range words[en.At:][:len(slots)] {
		s := &slots[i]
		for mask &= limits[s.Word] & targets[s.Word]; mask != 0; mask &= mask - 1 {
			list = append(list, en.Decision(s, bits.TrailingZeros64(mask)))
		}
	}
	if !en.Listed {
		return list
	}
	for pairs := words[words[en.At]:words[en.At+1]]; len(pairs) > 1; pairs = pairs[2:] {
		base := pairs[1] + en.Offset
		for mask := pairs[0] & limits[base&kernel.NoPoint>>6] & targets[base&kernel.NoPoint>>6]; mask != 0; mask &= mask - 1 {
			list = append(list, kernel.Decision(base+uint64(bits.TrailingZeros64(mask))))
		}
	}
	return list
}

// Count returns the number of Decisions, without listing them.
func (m *Machine) Count() int {
	if m.Forked() {
		return len(m.forkedMenu().Decisions)
	}
	return m.countOffers()
}

func (m *Machine) countOffers() (n int) {
	entries, words := m.filteredMenu()
	for _, en := range entries {
		n += countIn(en, words)
	}
	return n
}

// countIn returns the number of an entry's candidates in the words of a menu.
func countIn(en *compiler.Entry, words []uint64) (n int) {
	limits, slots := limitsOf(en, words), en.Slots
	for i, mask := range words[en.At:][:len(slots)] {
		n += bits.OnesCount64(mask & limits[slots[i].Word])
	}
	if en.Listed {
		for pairs := words[words[en.At]:words[en.At+1]]; len(pairs) > 1; pairs = pairs[2:] {
			n += bits.OnesCount64(pairs[0] & limits[pairs[1]&kernel.NoPoint>>6])
		}
	}
	return n
}
