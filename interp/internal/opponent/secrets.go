package opponent

// Turns in a game with secrets. A bot is given the true game, but asks it only what its player sees, and for their
// own decisions. It makes those one at a time, as each may show it something.

import (
	"context"
	"slices"
	"time"

	"example.org/rules/interp/internal/belief"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/sight"
	"example.org/rules/interp/internal/solver/cfr"
)

const (
	samplingShare   = 0.5 // of the time
	mostSamples     = 2400
	samplingPerNode = 40      // decisions
	leastSampling   = 100_000 // likewise, which finding one state may take however short the search is

	equilibriumNodes      = 20_000
	equilibriumIterations = 200
	equilibriumTime       = 200 * time.Millisecond // the least for a turn in which it is worth finding
	carelessShare         = 0.25                   // of opponents
)

// TurnIn is Turn for any game, with or without secrets. It leaves the state as it was.
func (b *Bot) TurnIn(ctx context.Context, s *core.State, limits Limits, report func(Finding)) (turn []kernel.Decision, err error) {
	game, m := s.Game(), s.Machine()
	if !game.Kernel().HasSecrets() || m.Chooser() == kernel.Chance {
		return b.Turn(ctx, game, m, limits, report)
	}
	budget := limits.budget(b.Level)
	defer func() {
		for range turn {
			s.UndoDecision()
		}
	}()
	for ended := false; !ended; {
		decisions := m.Decisions(nil)
		if len(decisions) == 0 {
			return turn, m.Err()
		}
		// The engine's order might tell something.
		spell := func(d kernel.Decision) kernel.Spelling { return game.Kernel().Spell(m.State(), d) }
		slices.SortFunc(decisions, func(x, y kernel.Decision) int { return spell(x).Compare(spell(y)) })
		c := choice{view: s.View(m.Chooser()), report: report, threads: core.Threads(limits.Threads), Budget: budget}
		for _, d := range decisions {
			c.offered = append(c.offered, spell(d))
			c.secret = c.secret || game.Kernel().PickOf(d).Secret != nil
		}
		chosen := b.Rand.Below(len(decisions))
		if len(decisions) > 1 && b.Level != Random && ctx.Err() == nil {
			if slices.ContainsFunc(decisions, func(d kernel.Decision) bool { return len(game.Kernel().Nodes[d.Node()].NextPicks()) > 0 }) {
				c.Budget = budget.Part(2.0 / 3)
			}
			if chosen, err = b.chooseUnseen(ctx, &c, chosen); err != nil {
				return turn, err
			}
			budget, report = budget.less(c.Nodes), nil
		}
		turn = append(turn, decisions[chosen])
		ended = s.Apply(decisions[chosen]).EndsTurn
	}
	return turn, nil
}

// choice is one decision that is to be made.
type choice struct {
	Budget
	view    *core.View
	offered []kernel.Spelling
	secret  bool // the others will not see it
	threads int
	report  func(Finding)
}

// chooseUnseen returns an index of the decisions on offer, or the given one if it finds no state to search.
func (b *Bot) chooseUnseen(ctx context.Context, c *choice, otherwise int) (int, error) {
	if err := b.study(ctx, c.view.State().Game(), c.Budget); err != nil {
		return 0, err
	}
	if b.Level == Hard {
		if odds := b.Knowledge.equilibriumFor(ctx, c); odds != nil {
			return b.drawBy(odds), nil
		}
	}
	states := b.sample(ctx, c.view.Record(), c.Budget)
	if states == nil {
		return otherwise, nil
	}
	if c.Nodes != 0 {
		c.threads = 1
	}
	patient, stop := engine.Linger(ctx, c.Deadline)
	defer stop()
	trees := make([]*infoTree, c.threads)
	for i := range trees {
		trees[i] = b.Knowledge.profile.newInfoTree(uint64(b.Rand.Below(1<<31-1)), maxInfoEdges/c.threads, c.offered)
		trees[i].stopper = stopper{ctx: ctx, Budget: c.Budget}
		trees[i].machine.Watch(patient)
	}
	inParallel(len(trees), func(i int) { trees[i].grow(states) })
	return b.conclude(c, trees, otherwise)
}

func (b *Bot) sample(ctx context.Context, record sight.Record, budget Budget) []kernel.State {
	if b.samplers[record.Viewer] == nil {
		b.samplers[record.Viewer] = belief.New(b.Knowledge.game, record.Viewer, uint64(b.Rand.Below(1<<31-1)))
	}
	effort, count := belief.Effort{Decisions: 1 << 26, Deadline: budget.Part(samplingShare).Deadline}, mostSamples
	if nodes := (Limits{Nodes: budget.Nodes, Depth: budget.Depth}).nodes(); nodes != 0 {
		effort.Decisions, count = leastSampling+samplingPerNode*int(min(nodes, 1<<20)), int(min(nodes/2, mostSamples))
	}
	states, _ := b.samplers[record.Viewer].States(ctx, record, count, effort)
	return states
}

// conclude takes the decision that was searched most. A secret one is drawn among the best, so that it cannot be guessed.
func (b *Bot) conclude(c *choice, trees []*infoTree, best int) (int, error) {
	visits, sums := make([]float64, len(c.offered)), make([]float64, len(c.offered))
	var nodes uint64
	for _, t := range trees {
		if nodes += t.used; t.err != nil {
			return 0, t.err
		}
		for i, e := range t.root.edges {
			visits[i], sums[i] = visits[i]+float64(e.visits), sums[i]+float64(e.visits*e.mean)
		}
	}
	for i := range visits {
		if visits[i] > visits[best] || visits[i] == visits[best] && sums[i] > sums[best] {
			best = i
		}
	}
	if most := visits[best]; most > 0 && c.report != nil {
		c.report(Finding{Nodes: nodes, Depth: 1, Odds: logOddsOf(sums[best] / most)})
	}
	if most := visits[best]; most > 0 && c.secret {
		for i := range visits {
			visits[i] = max(visits[i]-most/2, 0)
		}
		best = b.drawBy(visits)
	}
	return best, nil
}

// drawBy returns an index by its weight.
func (b *Bot) drawBy(weights []float64) int {
	const grain = 1 << 30
	total := 0.0
	for _, weight := range weights {
		total += weight
	}
	lot := total * (float64(b.Rand.Below(grain)) + 0.5) / grain
	for i, weight := range weights {
		if lot -= weight; lot < 0 {
			return i
		}
	}
	return len(weights) - 1
}

// equilibrium is how to play a small game for two: close to an equilibrium, but taking what a careless opponent gives.
type equilibrium struct {
	tree       *cfr.Tree       // nil if the game has none to be had
	strategies [2]cfr.Strategy // by player
}

// findEquilibrium leaves k.equilibrium nil if the context ends first.
func (k *Knowledge) findEquilibrium(ctx context.Context) {
	e := &equilibrium{}
	if g := k.game.Kernel(); len(g.Players) == 2 && g.NumTeams() == 2 {
		e.tree, _ = cfr.NewTree(ctx, k.game, equilibriumNodes, false) // the search meets any fault, and copes with a leak
	}
	for player := 0; player < 2 && e.tree != nil; player++ {
		solver := e.tree.NewSolver()
		for solver.Careless[1-player] = carelessShare; solver.Iterations < equilibriumIterations && ctx.Err() == nil; {
			solver.Iterate()
		}
		e.strategies[player] = solver.Strategy()
	}
	if ctx.Err() == nil {
		k.equilibrium = e
	}
}

// equilibriumFor returns the odds of the decisions on offer, or nil.
func (k *Knowledge) equilibriumFor(ctx context.Context, c *choice) []float64 {
	if k.equilibrium == nil && !k.frozen && (c.Nodes == 0 || c.Nodes >= SolvingNodes) && (c.Deadline.IsZero() || time.Until(c.Deadline) >= equilibriumTime) {
		bounded, cancel := (&stopper{ctx: ctx, Budget: c.Part(0.75)}).context()
		k.findEquilibrium(bounded)
		cancel()
	}
	if k.equilibrium == nil || k.equilibrium.tree == nil {
		return nil
	}
	set := k.equilibrium.tree.Find(c.view)
	if set == nil || !slices.Equal(set.Actions, c.offered) {
		return nil
	}
	return k.equilibrium.strategies[set.Player].Of(set)
}
