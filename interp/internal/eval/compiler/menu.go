package compiler

// The layout of a menu.
//
// A menu has an entry for each pick that a node offers. Most entries are a fixed row of slots, each a
// mask of targets: one slot for each word of the board and, in a move, for each shift. A move that is
// found one piece at a time is listed instead: after all fixed words come pairs of a mask and its base
// decision, and the entry's two fixed words give where its pairs start and end.
//
// Entries may also share their masks (sharing.go), and the masks of several shifts a slot (slots.go).

import (
	"slices"

	"example.org/rules/interp/internal/kernel"
)

// A Menu is the layout of the decisions that a node offers.
type Menu struct {
	Entries  []*Entry
	Masks    int    // the number of slots, which come first
	Fixed    int    // the number of fixed words
	Last     *Entry // the last entry that is listed, if any
	Fallible bool   // some decision may lead nowhere

	root     *option
	owners   []*Entry  // the entries that have masks of their own
	landings []landing // the sets that tell apart those that share them
	capacity int       // the most words, with the listed pairs
}

// option is the tree of nodes that selects among the entries.
type option struct {
	node    *kernel.Node
	parts   []*option
	entries []*Entry // all that are in the tree
}

// An Entry holds the decisions of one pick.
type Entry struct {
	At     int // its first word in the menu
	Listed bool
	Slots  []Slot
	Stride uint64 // the decision of bit i of a mask is its base + i×Stride, unless its slot has a table
	Within int    // if not 0, it shares its masks, and the set at this word of the menu has its targets
	Offset uint64 // what it adds to the base of a listed pair

	node   *kernel.Node
	owner  *Entry       // whose masks it uses; mostly itself
	source *kernel.Pick // of an owner: the moves of all who share its masks
	plain  bool         // duplicates may have to be dropped, for which each slot must be one shift of one entry
}

// Node returns the ID of its Pick node.
func (en *Entry) Node() int { return en.node.ID }

func (en *Entry) fallible() bool { return !en.node.Next.Sure }

func (c *compiler) menu(n *kernel.Node) *Menu {
	m := c.menus[n]
	if m == nil {
		m = &Menu{}
		m.root = c.plan(m, n)
		anyRivals(m.root, func(first, later *Entry) bool {
			if c.spend(); c.mayRepeat(first, later, c.facts[n.ID]) {
				first.plain, later.plain = true, true
			}
			return false
		})
		c.share(m.root)
		c.layOut(m)
		c.menus[n] = m
	}
	return m
}

func (c *compiler) plan(m *Menu, n *kernel.Node) *option {
	c.spend()
	o, first := &option{node: n}, len(m.Entries)
	if n.Op == kernel.NodePick {
		en := &Entry{node: n, source: n.Pick, Stride: 1}
		en.owner, m.Entries, m.Fallible = en, append(m.Entries, en), m.Fallible || en.fallible()
	} else {
		for _, next := range n.Successors() {
			o.parts = append(o.parts, c.plan(m, next))
		}
	}
	o.entries = m.Entries[first:len(m.Entries):len(m.Entries)]
	return o
}

func (c *compiler) layOut(m *Menu) {
	m.owners = slices.DeleteFunc(slices.Clone(m.Entries), func(en *Entry) bool { return en.owner != en })
	for _, en := range m.owners {
		c.findSlots(en)
		en.At, m.Masks = m.Masks, m.Masks+len(en.Slots)
	}
	m.Fixed = m.Masks
	for _, en := range m.owners {
		if en.Listed {
			en.At, m.Fixed, m.Last = m.Fixed, m.Fixed+2, en
			m.capacity += 2 * (c.bound(en.source.Origin).Count()*c.board.Words + 1)
		}
	}
	c.layOutShared(m)
	m.capacity += m.Fixed + m.blockSize() - 1
}
