package engine

// Candidates: the decisions before it is known whether each can be completed. A search makes few of the decisions
// that it meets, so it saves most of those trials.

import (
	"math/bits"

	"example.org/rules/interp/internal/eval/compiler"
	"example.org/rules/interp/internal/kernel"
)

// InDoubt reports whether some of the Candidates may not be Decisions.
func (m *Machine) InDoubt() bool {
	at := m.decisionPoint()
	return at != nil && at.Fallible && !m.filtered && m.err == nil && !m.Forked()
}

// Candidates appends all the Decisions, and perhaps others.
func (m *Machine) Candidates(list []kernel.Decision) []kernel.Decision {
	if !m.InDoubt() {
		return m.Decisions(list)
	}
	return appendMenu(list, m.decisionPoint().Entries, m.menuWords())
}

func (m *Machine) menuWords() []uint64 { return m.thread.Banks[compiler.Frames][m.frame+m.stateLen:] }

// CandidatesOnto appends at least the Candidates whose target is in a set, and all those of the marked Pick nodes,
// which may be nil.
func (m *Machine) CandidatesOnto(list []kernel.Decision, targets kernel.Set, marked []bool) []kernel.Decision {
	at, words := m.decisionPoint(), m.menuWords()
	if at == nil || m.err != nil || m.Forked() {
		return m.Decisions(list)
	}
	for _, en := range at.Entries {
		if marked != nil && marked[en.Node()] {
			list = appendEntry(list, en, words, everyPoint)
		} else if limits := limitsOf(en, words); len(targets) > 1 || limits[0]&targets[0] != 0 {
			list = appendEntry(list, en, words, targets)
		}
	}
	return list
}

// Glance returns the number of the Candidates, and whether two that lie far apart are both Decisions. It is for a
// machine that is InDoubt.
func (m *Machine) Glance() (candidates int, allowed bool) {
	entries, words := m.decisionPoint().Entries, m.menuWords()
	var first, last *compiler.Entry
	for _, en := range entries {
		n := countIn(en, words)
		if candidates == 0 {
			first = en
		}
		if candidates += n; n > 0 {
			last = en
		}
	}
	if candidates == 0 {
		return 0, false
	}
	one, _ := endsOf(first, words)
	_, other := endsOf(last, words)
	return candidates, m.Allows(one) && m.Allows(other)
}

// endsOf returns two candidates of an entry that has any: the first and the last of its first mask.
func endsOf(en *compiler.Entry, words []uint64) (first, last kernel.Decision) {
	limits := limitsOf(en, words)
	for i := range en.Slots {
		if s := &en.Slots[i]; words[en.At+i]&limits[s.Word] != 0 {
			mask := words[en.At+i] & limits[s.Word]
			return en.Decision(s, bits.TrailingZeros64(mask)), en.Decision(s, bits.Len64(mask)-1)
		}
	}
	for pair := words[en.At]; ; pair += 2 {
		base := words[pair+1] + en.Offset
		if mask := words[pair] & limits[base&kernel.NoPoint>>6]; mask != 0 {
			return kernel.Decision(base + uint64(bits.TrailingZeros64(mask))), kernel.Decision(base + uint64(bits.Len64(mask)-1))
		}
	}
}

// Allows reports whether one of the Candidates is one of the Decisions. It must not be asked once Decisions or Count
// has been, of a candidate from before.
func (m *Machine) Allows(d kernel.Decision) bool {
	if !m.InDoubt() {
		return m.err == nil
	}
	return m.call(m.program.Check, m.frame, uint64(m.frameEnd()), uint64(d)) != 0 && m.err == nil
}

// MayPass reports whether Pass can be used in the game. No plain function may see a state that play cannot reach.
func (p *Program) MayPass() bool { return p.game.Script == nil && !p.Forks }

// Pass begins the next player's turn in place of the one that is about to begin, whatever the rules say. Undo takes it back.
func (m *Machine) Pass() {
	g, old := m.program.game, m.push()
	s := m.State()
	copy(s, m.thread.Banks[compiler.Frames][old:])
	mover := g.Mover(s)
	g.BeginTurn(s, g.NextIn(s, g.Next(s)))
	m.call(m.program.Conclude[mover], m.frame, 0, 0)
}
