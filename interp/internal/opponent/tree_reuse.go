package opponent

// Keeping a tree from one turn to the next.

import (
	"slices"

	"example.org/rules/interp/internal/kernel"
)

// reuseFor keeps the branch that leads to a position, and reports false if the game has not gone down the tree.
func (t *tree) reuseFor(root *position) bool {
	m, since := t.machine, root.machine.Depth()-t.keysDepth
	ahead := root.machine.Depth() - m.Depth()
	if len(t.nodes) == 0 || ahead <= 0 || since >= len(root.keys) || root.keys[ahead] != m.Key() {
		return false
	}
	if before := root.keys[since:]; len(before) > len(t.keys) || !slices.Equal(before, t.keys[:len(before)]) {
		return false // what may be played can depend on the past
	}
	at := t.root
	for ahead--; ahead >= 0; ahead-- {
		i := slices.IndexFunc(t.children(&t.nodes[at]), func(c node) bool {
			m.Apply(c.decision)
			defer m.Undo()
			return m.Key() == root.keys[ahead] && m.Err() == nil
		})
		if i < 0 {
			return false
		}
		at = t.nodes[at].first + int32(i)
		m.Apply(t.nodes[at].decision)
	}
	t.keepOnly(at)
	return true
}

// keepOnly makes a node the root, and frees all that is not below it.
func (t *tree) keepOnly(root int32) {
	kept := []node{t.nodes[root]}
	for at := 0; at < len(kept); at++ {
		children := t.children(&kept[at])
		kept[at].first = int32(len(kept))
		kept = append(kept, children...)
	}
	t.nodes, t.root = append(t.nodes[:0], kept...), 0
}

// narrow leaves the root only the children for some decisions. It reports false if it lacks any of those.
func (t *tree) narrow(among []kernel.Decision) bool {
	root := &t.nodes[t.root]
	if int(root.count) < len(among) {
		return false
	}
	wanted := slices.Sorted(slices.Values(among))
	root.count = int32(len(slices.DeleteFunc(t.children(root), func(c node) bool {
		_, found := slices.BinarySearch(wanted, c.decision)
		return !found
	})))
	if int(root.count) != len(among) {
		return false
	}
	root.winner = unproven
	t.prove(root)
	return true
}
