package compiler

// Moves that differ only in what they land on.
//
// Scripts often give the same moves twice or more, as quiet moves and as captures, each with effects of its own.
// Such entries share one row of masks, found once. The menu also has the set of the points that each may land on,
// which tells whose a candidate is.

import (
	"slices"

	"example.org/rules/interp/internal/eval/vm"
	"example.org/rules/interp/internal/kernel"
)

// A landing is the set of the points with some contents, at a word of a menu.
type landing struct {
	contents kernel.Contents
	at       int
}

// share finds the owners among the entries of an option that are on offer under the same conditions.
func (a *analysis) share(o *option) {
	var owners []*Entry
	var visit func(o *option)
	visit = func(o *option) {
		switch {
		case o.node.Op == kernel.Choice:
			for _, part := range o.parts {
				visit(part)
			}
		case o.node.Op != kernel.NodePick:
			for _, part := range o.parts {
				a.share(part)
			}
		case !slices.ContainsFunc(owners, func(owner *Entry) bool { return owner.takesIn(o.entries[0]) }):
			owners = append(owners, o.entries[0])
		}
	}
	visit(o)
}

// splitLanding returns the contents that a move may land on, or 0 if it does not say, and its other limits.
func splitLanding(p *kernel.Pick) (contents kernel.Contents, rest []*kernel.Expr) {
	if !p.HasOrigin() || unwrap(p.Target).Op != kernel.OpInter {
		return 0, nil
	}
	for _, arg := range unwrap(p.Target).Args {
		if arg = unwrap(arg); arg.Op == kernel.OpPieces && contents == 0 {
			contents = arg.Pieces
		} else {
			rest = append(rest, arg)
		}
	}
	return contents, rest
}

// takesIn lets a later entry share the masks of en, if it can.
func (en *Entry) takesIn(later *Entry) bool {
	p, q := *en.source, later.source
	if p.Origin != q.Origin || en.plain || later.plain || en.fallible() != later.fallible() || en.weight() != later.weight() {
		return false
	}
	taken, rest := splitLanding(&p)
	more, same := splitLanding(q)
	if taken == 0 || more == 0 || taken&more != 0 || !slices.Equal(rest, same) {
		return false
	}
	p.Target = kernel.NewExpr(kernel.OpInter, append(rest, &kernel.Expr{Op: kernel.OpPieces, Pieces: taken | more})...)
	en.source, later.owner = &p, en
	return true
}

// layOutShared gives the entries that share masks the layout of their owner, and a landing.
func (a *analysis) layOutShared(m *Menu) {
	for _, en := range m.Entries {
		owner := en.owner
		if owner.source == owner.node.Pick {
			continue
		}
		en.At, en.Listed, en.Stride, en.Offset, en.Slots = owner.At, owner.Listed, owner.Stride, pickDistance(en, owner), slices.Clone(owner.Slots)
		for i := range en.Slots {
			en.Slots[i].Base += en.Offset
		}
		contents, _ := splitLanding(en.node.Pick)
		i := slices.IndexFunc(m.landings, func(l landing) bool { return l.contents == contents })
		if i < 0 {
			i, m.landings, m.Fixed = len(m.landings), append(m.landings, landing{contents, m.Fixed}), m.Fixed+a.board.Words
		}
		en.Within = m.landings[i].at
	}
}

func (c *menuRef) fillLandings(e *emitter) {
	for _, l := range c.landings {
		for w, points := range e.pointsWith(l.contents).words {
			c.store(e, l.at+w, points)
		}
	}
}

// own returns the entry's candidates in a mask that belongs to a word of the board.
func (c *menuRef) own(e *emitter, en *Entry, mask, word vm.Value) vm.Value {
	if en.Within == 0 {
		return mask
	}
	return e.b.And(mask, e.b.Load(Frames, e.b.Add(c.address, word), en.Within))
}

func (e *emitter) targetWord(decision vm.Value) vm.Value {
	if e.board.Words == 1 {
		return e.b.Int(0)
	}
	return e.b.Shr(e.b.And(decision, e.b.Int(kernel.NoPoint)), e.b.Int(6))
}

// reassign turns a decision that is written as an owner's into that of the entry whose it is.
func (c *menuRef) reassign(e *emitter, decision vm.Value) vm.Value {
	b := e.b
	if len(c.landings) == 0 {
		return decision
	}
	first, last := c.owners[0].node.ID, 0
	for _, en := range c.owners {
		first, last = min(first, en.node.ID), max(last, en.node.ID)
	}
	table := e.table([2]any{c.Menu, "offsets"}, func() []uint64 {
		offsets := make([]uint64, (last-first+1)*len(c.landings))
		for _, en := range c.Entries {
			if i := slices.IndexFunc(c.landings, func(l landing) bool { return l.at == en.Within }); i >= 0 {
				offsets[(en.owner.node.ID-first)*len(c.landings)+i] = en.Offset
			}
		}
		return offsets
	})
	row := b.Mul(b.Sub(b.Shr(decision, b.Int(32)), b.Int(first)), b.Int(len(c.landings)))
	word, lastWord := e.targetWord(decision), b.Int(e.board.Words-1) // a decision with no target has no offsets
	sets, bit := b.Add(c.address, b.Select(b.Lt(word, lastWord), word, lastWord)), b.Shl(b.Int(1), decision)
	var offsets []vm.Value
	for i, l := range c.landings {
		if slices.ContainsFunc(c.Entries, func(en *Entry) bool { return en.Within == l.at && en.Offset != 0 }) {
			offsets = append(offsets, b.Select(b.And(b.Load(Frames, sets, l.at), bit), b.Lookup(table, row, i), b.Int(0)))
		}
	}
	return b.Add(decision, e.fold(b.Or, offsets))
}
