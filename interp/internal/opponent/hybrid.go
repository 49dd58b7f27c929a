package opponent

import (
	"context"
	"slices"

	"example.org/rules/interp/internal/kernel"
)

const proverShare = 0.2 // of the budget

// hybrid is MCTS among the decisions that a short alpha-beta cannot refute. Random games evaluate a
// position well, but are slow to see a narrow trap.
type hybrid struct {
	minimax *alphaBeta
	trees   rootParallel
}

// newProver returns an alpha-beta that is there for its proofs.
func newProver(pr *Profile, seed uint64, threads int) *alphaBeta {
	prover := newAlphaBeta(pr, seed, threads)
	prover.thorough = true
	return prover
}

func (v hybrid) begin(ctx context.Context, root *position, evaluation weights, budget Budget) {
	v.minimax.begin(ctx, root, evaluation, budget)
	v.trees.begin(ctx, root, evaluation, budget)
}

func (v hybrid) follow(d kernel.Decision) {
	v.minimax.follow(d)
	v.trees.follow(d)
}

func (v hybrid) fault() error { return v.trees.fault() }

func (v hybrid) choose(ctx context.Context, among []kernel.Decision, budget Budget, report func(Finding)) (kernel.Decision, Finding) {
	best, proof := v.minimax.choose(ctx, among, budget.Part(proverShare), nil)
	refuted := v.minimax.threads[0].refuted
	among = slices.DeleteFunc(slices.Clone(among), func(d kernel.Decision) bool { return refuted[d] })
	if proof.Ends != 0 || len(among) == 0 {
		return best, proof
	}
	if len(among) == 1 {
		return among[0], proof
	}
	best, found := v.trees.choose(ctx, among, budget.less(proof.Nodes), report)
	found.Nodes += proof.Nodes
	return best, found
}
