package opponent

// Root parallelisation.
//
// Each thread grows a tree of its own, and their visits to the first decisions are added up. A proof in
// any tree holds for all. Within a turn, the branch that was chosen is kept; see tree_reuse.go for later ones.

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
)

// maxTreeNodes bounds all the trees together, to 120 MB. A full tree is still searched, but grows no more.
const maxTreeNodes = 3_000_000

type rootParallel []*tree

func newRootParallel(pr *Profile, method Method, seed uint64, threads int) (f rootParallel) {
	for i := range threads {
		t := &tree{
			evaluator: pr.newEvaluator(pr.program.NewMachine(), nil), method: method, rng: engine.NewRand(seed + uint64(i)),
			maxNodes: maxTreeNodes / threads, playout: pr.horizon, rewards: make([]float32, pr.teams),
		}
		if method.Careful {
			t.careful = &carefulPlayouts{enclosures: pr.features.newEnclosures(pr.hasCaptures)}
		}
		f = append(f, t)
	}
	return f
}

func (f rootParallel) begin(ctx context.Context, root *position, evaluation weights, _ Budget) {
	for _, t := range f {
		t.machine.Watch(ctx)
		if !t.method.Reuse || !t.reuseFor(root) {
			t.reset()
		}
		t.machine.CopyFrom(root.machine)
		t.keys, t.keysDepth = append(t.keys[:0], root.keys...), root.machine.Depth()
		t.use(evaluation)
	}
}

func (t *tree) reset() { t.nodes, t.root = append(t.nodes[:0], node{winner: unproven}), 0 }

func (f rootParallel) follow(d kernel.Decision) {
	for _, t := range f {
		t.machine.Apply(d)
		root := &t.nodes[t.root]
		if i := slices.IndexFunc(t.children(root), func(c node) bool { return c.decision == d }); i >= 0 {
			t.root = root.first + int32(i)
		} else {
			t.reset()
		}
	}
}

func (f rootParallel) fault() error { return f[0].fault() }

func (f rootParallel) choose(ctx context.Context, among []kernel.Decision, budget Budget, report func(Finding)) (kernel.Decision, Finding) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	inParallel(len(f), func(i int) {
		defer stop()
		t := f[i]
		t.stopper, t.deepest = stopper{ctx: ctx, Budget: budget}, 0
		if !t.narrow(among) {
			t.reset()
			t.expand(t.root, slices.Clone(among))
		}
		if i > 0 || report == nil {
			t.grow(nil)
			return
		}
		t.grow(func() {
			_, found := f[:1].bestChild()
			report(found)
		})
	})
	return f.bestChild()
}

// bestChild returns the decision with the best proof, or else the most visits.
func (f rootParallel) bestChild() (kernel.Decision, Finding) {
	first := f[0]
	chooser := first.nodes[first.root].chooser
	found := Finding{}
	for _, t := range f {
		found.Nodes, found.Depth = found.Nodes+t.used, max(found.Depth, t.deepest)
	}
	merged := f.mergeRoots()
	best := slices.MaxFunc(merged, func(a, b node) int {
		return cmp.Or(cmp.Compare(first.proofRank(&a, chooser), first.proofRank(&b, chooser)), cmp.Compare(a.visits, b.visits), cmp.Compare(a.mean, b.mean))
	})
	switch rank := first.proofRank(&best, chooser); {
	case rank > 0:
		found.Ends = int(best.turns)
	case rank < 0:
		found.Ends = -int(best.turns)
	case best.winner == unproven:
		found.Odds = logOddsOf(float64(best.mean))
	}
	return best.decision, found
}

func logOddsOf(mean float64) float64 {
	mean = min(max(mean, 0.001), 0.999)
	return math.Log(mean / (1 - mean))
}

// mergeRoots adds up the children of the roots.
func (f rootParallel) mergeRoots() []node {
	merged := slices.Clone(f[0].children(&f[0].nodes[f[0].root]))
	if len(f) == 1 {
		return merged
	}
	index := make(map[kernel.Decision]int, len(merged))
	for i, child := range merged {
		index[child.decision] = i
	}
	for _, t := range f[1:] {
		for _, c := range t.children(&t.nodes[t.root]) {
			child := &merged[index[c.decision]]
			if child.visits += c.visits; child.winner == unproven {
				child.winner, child.turns = c.winner, c.turns
			}
		}
	}
	return merged
}
