package opponent

import (
	"context"
	"time"
)

// Budget bounds a search. A zero field is no bound.
type Budget struct {
	Deadline time.Time
	Nodes    uint64
	Depth    int // in turns
}

// Part returns a share of what is left of the budget.
func (b Budget) Part(share float64) Budget {
	if !b.Deadline.IsZero() {
		b.Deadline = time.Now().Add(time.Duration(share * float64(time.Until(b.Deadline))))
	}
	b.Nodes -= uint64((1 - share) * float64(b.Nodes))
	return b
}

// less returns the budget without some nodes, though never without all.
func (b Budget) less(nodes uint64) Budget {
	if b.Nodes != 0 {
		b.Nodes -= min(nodes, b.Nodes-1)
	}
	return b
}

// stopper tells one thread when to stop.
type stopper struct {
	ctx context.Context
	Budget
	used  uint64
	polls uint
	out   bool
}

// spend counts a node, and reports whether the budget has run out.
func (m *stopper) spend() bool {
	if m.Nodes != 0 && m.used >= m.Nodes {
		m.out = true
		return true
	}
	m.used++
	return m.poll()
}

// poll reports whether the budget has run out. It reads the clock only now and then.
func (m *stopper) poll() bool {
	if m.polls++; m.polls%8 == 0 && m.late() {
		m.out = true
	}
	return m.out
}

func (m *stopper) late() bool {
	return m.ctx.Err() != nil || !m.Deadline.IsZero() && !time.Now().Before(m.Deadline)
}

// allows reports whether there is room for a search within some limits.
func (m *stopper) allows(l Limits) bool {
	return (m.Nodes == 0 || m.used+l.Nodes <= m.Nodes) && (m.Deadline.IsZero() || time.Until(m.Deadline) >= l.Think)
}

// context returns one that ends at the deadline.
func (m *stopper) context() (context.Context, context.CancelFunc) {
	if m.Deadline.IsZero() {
		return context.WithCancel(m.ctx)
	}
	return context.WithDeadline(m.ctx, m.Deadline)
}
