package opponent

import (
	"context"
	"sync"
	"time"

	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/solver"
	"example.org/rules/interp/internal/solver/problem"
	"example.org/rules/interp/internal/strategy"
)

// SolvingNodes is the least budget for which solving, which may take a second, is worth trying.
const SolvingNodes = 1000

// The parts of a turn's budget that may go into the weights, and after that into the trial.
const learningShare, trialShare = 0.4, 0.25

const longestLearning = 2 * time.Second // in a turn, since one that has no bound may be stopped at any time

// Knowledge is what bots know of a game: its evaluation, and the best turns if it is small enough to solve.
type Knowledge struct {
	game        *core.Game
	profile     *Profile
	schooling   *schooling
	trained     *Weights                  // nil unless some are adopted
	tablebase   *sharedTablebase          // nil if there is none
	proof       func() *strategy.Follower // gives nil unless one comes with the program for these rules
	equilibrium *equilibrium              // of a game with secrets; nil until it has been looked for
	frozen      bool                      // nothing more is learnt
}

// sharedTablebase lets several bots use one tablebase.
type sharedTablebase struct {
	mu sync.Mutex
	*solver.Tablebase
	solitaire solver.Solitaire
}

// NewKnowledge profiles a game, and has learnt and solved nothing yet.
func NewKnowledge(ctx context.Context, game *core.Game, budget Budget) *Knowledge {
	k := &Knowledge{game: game, profile: NewProfile(ctx, game.Kernel(), game.Program(), budget)}
	k.schooling = k.profile.newSchooling()
	k.tablebase, k.proof = k.newTablebase(), sync.OnceValue(func() *strategy.Follower { return strategy.FollowShipped(game) })
	return k
}

// adopt makes trained weights and their method take the place of all that would be learnt. Nil changes nothing.
func (k *Knowledge) adopt(trained *Weights) error {
	if trained == nil || trained == k.trained {
		return nil
	}
	net, err := trained.restore(k.game)
	if err != nil {
		return err
	}
	method, err := trained.methodIn(k.profile)
	if err == nil {
		k.trained, k.schooling = trained, k.profile.schooled(net.Quantise(), method)
	}
	return err
}

func (k *Knowledge) newTablebase() *sharedTablebase {
	if k.profile.forScore { // the solver would take the fastest win, whatever it scores
		return nil
	}
	g, program := k.game.Kernel(), k.game.Program()
	return &sharedTablebase{Tablebase: solver.NewTablebase(g, program), solitaire: solver.Solitaire{Game: g, Program: program}}
}

// provenTurn returns the turn of a proof, or nil.
func (k *Knowledge) provenTurn(ctx context.Context, m *engine.Machine, budget Budget) []kernel.Decision {
	if f := k.proof(); f != nil {
		return f.Turn(ctx, m, budget.Part(0.5).Deadline)
	}
	return nil
}

// solveAndLearn spends a part of a turn's budget on those two. It returns the best turns if they are proven, and
// what is left of the budget.
func (k *Knowledge) solveAndLearn(ctx context.Context, m *engine.Machine, limits Limits, budget Budget) ([][]kernel.Decision, Budget) {
	best := k.tablebase.probe(ctx, m, budget, 0.75, core.Threads(limits.Threads)).Turns
	if k.frozen || len(best) == 1 {
		return best, budget
	}
	share := learningShare
	if k.schooling.learner == nil {
		share = trialShare
	}
	allowed := budget.Part(share)
	if time.Until(allowed.Deadline) > longestLearning {
		allowed.Deadline = time.Now().Add(longestLearning)
	}
	if allowed.Nodes = uint64(share * float64(limits.nodes())); allowed.Nodes == 0 && limits.nodes() != 0 {
		return best, budget
	}
	return best, budget.less(k.schooling.goOn(ctx, allowed, limits))
}

// probe gives the tablebase a share of the budget's time. The answer has no turns if nothing is proved.
func (t *sharedTablebase) probe(ctx context.Context, m *engine.Machine, budget Budget, share float64, threads int) problem.Answer {
	if t == nil || budget.Nodes != 0 && budget.Nodes < SolvingNodes {
		return problem.Answer{Winner: problem.Open}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if deadline := budget.Part(share).Deadline; !deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
		if turn := t.solitaire.Turn(ctx, m, threads); turn != nil {
			return problem.Answer{Winner: 0, Turns: []problem.Turn{turn}}
		}
	}
	return t.Probe(ctx, m, threads)
}

// seriesTurns is how many turns' time a series may spend on each step of getting to know the game.
const seriesTurns = 50

// ForSeries returns knowledge that the bots of many games can share. Only a time to think bounds the sample.
func ForSeries(ctx context.Context, game *core.Game, limits Limits, trained *Weights) (*Knowledge, error) {
	var budget Budget
	if limits.Think > 0 {
		budget.Deadline = time.Now().Add(max(seriesTurns*min(limits.Think, time.Minute), sampleTime))
	}
	k := NewKnowledge(ctx, game, budget)
	k.profile.sampler = nil
	return k, k.adopt(trained)
}

// Pretrain does before a series what a bot would do over its first turns. It keeps the tablebase only if that
// knows the whole game from the start, as otherwise its answers would depend on the order of the games.
func (k *Knowledge) Pretrain(ctx context.Context, start *engine.Machine, limits Limits) {
	if k.game.Kernel().HasSecrets() {
		k.findEquilibrium(ctx)
		k.frozen = true
	} else if !k.LearnOnce(ctx, start, limits, seriesTurns) {
		k.tablebase = nil
	}
}

// LearnOnce solves and learns for so many turns' time, and learns nothing afterwards. It reports whether the game is solved.
func (k *Knowledge) LearnOnce(ctx context.Context, start *engine.Machine, limits Limits, turns int) (solved bool) {
	budget := Budget{Nodes: limits.Nodes}
	if allowed := limits.time(); allowed > 0 {
		budget.Deadline = time.Now().Add(time.Duration(turns) * min(allowed, time.Minute))
	}
	solved = k.tablebase.probe(ctx, start, budget, 0.5, core.Threads(limits.Threads)).Turns != nil
	budget.Nodes = uint64(turns) * min(limits.nodes(), 1<<40)
	k.schooling.goOn(ctx, budget, limits)
	k.frozen = true
	return solved
}

// ForGame returns the knowledge for the bots of one game of a series. With a clock, they may solve its end.
func (k *Knowledge) ForGame(limits Limits) *Knowledge {
	if k == nil || k.tablebase != nil || limits.time() == 0 {
		return k
	}
	own := *k
	own.tablebase = k.newTablebase()
	return &own
}
