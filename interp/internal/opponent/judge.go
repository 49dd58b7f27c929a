package opponent

import (
	"cmp"
	"context"
	"slices"

	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/solver/problem"
)

// steadyingRounds is how many rounds' weight the mean of a whole tree has beside its best branch, which may be
// the best by luck.
const steadyingRounds = 30

// An Assessment is what a search makes of a position.
type Assessment struct {
	Values []float64 // by team: 1 is a win, and 0 a loss
	Proven bool
}

// Judge assesses positions, on one thread.
type Judge struct {
	*Knowledge
	minimax *alphaBeta // nil if the method has none, and so is tree
	tree    *tree
	root    *position
}

// NewJudge returns a judge who searches much as Hard does.
func (k *Knowledge) NewJudge(seed uint64) *Judge {
	j, method := &Judge{Knowledge: k, root: k.profile.newPosition()}, k.schooling.method()
	method.Reuse = false
	if method.AlphaBeta || method.Hybrid {
		j.minimax = newAlphaBeta(k.profile, seed, 1)
		j.minimax.thorough, j.minimax.threads[0].impartial = method.Hybrid, true
	}
	if !method.AlphaBeta {
		j.tree = newRootParallel(k.profile, method, seed, 1)[0]
	}
	// With dice, games played to their end tell the odds better than an evaluation that only has to order turns.
	if k.profile.dice && k.profile.game.Evaluation == nil && k.schooling.weights.network == nil {
		j.tree.method.EvalWeight, j.tree.playout = 0, 4*k.profile.horizon
	}
	return j
}

// WinningMargin returns by how much the value of a game's winner exceeds that of the next team.
func (j *Judge) WinningMargin() float64 {
	if j.profile.forPlace {
		return 1 / float64(j.profile.teams-1)
	}
	return 1
}

// Assess leaves the machine as it was. If the context ends, the answer is rough.
func (j *Judge) Assess(ctx context.Context, m *engine.Machine, limits Limits) (Assessment, error) {
	budget, evaluation := limits.budget(Hard), j.schooling.weights
	patient, stop := engine.Linger(ctx, budget.Deadline)
	defer stop()
	j.root.set(m)
	m = j.root.machine
	m.Watch(ctx)
	among := m.Decisions(nil)
	if len(among) == 0 {
		return j.final(m)
	}
	if proved := j.tablebase.probe(ctx, m, budget, 0.5, core.Threads(limits.Threads)); proved.Winner != problem.Open {
		return j.proven(proved.Winner), nil
	}
	if j.minimax != nil {
		share := budget
		if j.tree != nil {
			share = budget.Part(proverShare)
		}
		j.minimax.begin(patient, j.root, evaluation, share)
		_, found := j.minimax.choose(ctx, among, share, nil)
		if j.tree == nil || found.Ends != 0 {
			return j.fromFinding(found, j.profile.game.Team(m.Chooser())), j.minimax.fault()
		}
		budget = budget.less(found.Nodes)
	}
	rootParallel{j.tree}.begin(patient, j.root, evaluation, budget)
	j.tree.stopper = stopper{ctx: ctx, Budget: budget}
	j.tree.expand(j.tree.root, among)
	return j.fromTree(), j.tree.fault()
}

// final assesses a position with nothing to choose.
func (j *Judge) final(m *engine.Machine) (Assessment, error) {
	a := j.proven(kernel.Nobody)
	if a.Proven = m.Over(); a.Proven {
		e := j.profile.newEvaluator(m, nil)
		for team := range a.Values {
			a.Values[team] = float64(e.result(team))
		}
	}
	return a, cmp.Or(m.Interrupted(), m.Err())
}

func (j *Judge) proven(winner int) Assessment {
	a := Assessment{Proven: true}
	for team := range j.profile.teams {
		a.Values = append(a.Values, float64(j.profile.share(winner, team)))
	}
	return a
}

func (j *Judge) fromFinding(found Finding, team int) Assessment {
	switch {
	case found.Ends > 0:
		return j.proven(team)
	case found.Ends < 0:
		return j.proven(1 - team)
	}
	values := make([]float64, 2)
	values[team] = float64(logistic(float32(found.Odds)))
	values[1-team] = 1 - values[team]
	return Assessment{Values: values}
}

// fromTree grows the tree, and returns what the rounds through its best branch gave to each team.
func (j *Judge) fromTree() Assessment {
	t := j.tree
	all, branches := make(rewardSums, 1+len(t.rewards)), map[int32]rewardSums{}
	t.nodes[t.root].visits = 1
	for t.nodes[t.root].winner == unproven && !t.spend() {
		if t.simulate(); t.machine.Interrupted() != nil {
			break
		}
		if branches[t.path[1]] == nil {
			branches[t.path[1]] = make(rewardSums, len(all))
		}
		all.add(t.rewards)
		branches[t.path[1]].add(t.rewards)
	}
	root := &t.nodes[t.root]
	if root.winner != unproven {
		return j.proven(int(root.winner))
	}
	best := all
	if root.chooser != kernel.Chance {
		d, _ := rootParallel{t}.bestChild()
		if branch := branches[root.first+int32(slices.IndexFunc(t.children(root), func(c node) bool { return c.decision == d }))]; branch != nil {
			best = branch
		}
	}
	a := j.proven(kernel.Nobody)
	if a.Proven = false; all.rounds() > 0 {
		for team := range a.Values {
			a.Values[team] = (best[team] + steadyingRounds*all[team]/all.rounds()) / (best.rounds() + steadyingRounds)
		}
	}
	return a
}

// rewardSums has a sum for each team, and last the number of rounds.
type rewardSums []float64

func (s rewardSums) rounds() float64 { return s[len(s)-1] }

func (s rewardSums) add(rewards []float32) {
	for team, reward := range rewards {
		s[team] += float64(reward)
	}
	s[len(s)-1]++
}
