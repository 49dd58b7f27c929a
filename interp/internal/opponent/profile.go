package opponent

import (
	"context"
	"slices"
	"sync"

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
)

// Profile is what is known of a game apart from any one position. Goroutines may share it.
type Profile struct {
	game            *kernel.Game
	program         *engine.Program
	features        *features
	stats           *playoutStats
	sampler         *playoutSampler // nil once the stats are final
	horizon         int             // where a game of the search's own is cut off
	teams           int             // the search knows only these, and counts a lone player as one
	forScore        bool            // one team, which plays for a score
	forPlace        bool            // more than two teams, and a result may say more than which one has won
	dice            bool
	twoTeamsNoDice  bool
	repetitionDraws bool // nobody wins by repeating a position
	hasCaptures     bool

	means, scales []float32 // of the dense features
	meanMobility  []float32
	initial       model

	mu      sync.Mutex
	learner *learner
	learnt  model
}

// NewProfile samples random playouts of a game. The context or the deadline may cut that short.
func NewProfile(ctx context.Context, g *kernel.Game, p *engine.Program, budget Budget) *Profile {
	pr := &Profile{game: g, program: p, teams: g.NumTeams(), features: featuresOf(g), horizon: max(300, 3*len(g.Board.Order))}
	pr.dice = slices.ContainsFunc(g.Nodes[1:], func(n *kernel.Node) bool { return n.Chooser == kernel.Chance })
	if pr.twoTeamsNoDice = pr.teams == 2 && !pr.dice; pr.dice {
		pr.horizon *= 3
	}
	pr.repetitionDraws = !slices.ContainsFunc(g.Endings[1:], func(e *kernel.Ending) bool {
		return e.Winner != kernel.Nobody && e.When.Has(kernel.LooksBack)
	})
	pr.forScore = pr.teams == 1 && slices.ContainsFunc(g.Endings[1:], func(e *kernel.Ending) bool { return e.Scores != nil })
	pr.forPlace = pr.teams > 2 && slices.ContainsFunc(g.Endings[1:], (*kernel.Ending).MayShare)
	pr.sampler = newPlayoutSampler(pr)
	pr.sampleMore(ctx, budget)
	return pr
}

// sampleMore goes on with a sample that is not finished, and reports whether there was one. The profile must not
// be in use meanwhile.
func (pr *Profile) sampleMore(ctx context.Context, budget Budget) bool {
	if pr.sampler == nil {
		return false
	}
	if pr.stats = pr.sampler.playoutStats; pr.sampler.run(&stopper{ctx: ctx, Budget: budget}) {
		pr.sampler = nil
	}
	pr.means, pr.scales, pr.meanMobility, pr.learner = nil, nil, nil, nil
	pr.hasCaptures = pr.stats.capturing.sum > 0
	for _, feature := range pr.stats.dense {
		pr.means = append(pr.means, float32(feature.mean()))
		pr.scales = append(pr.scales, float32(1/feature.deviation()))
	}
	for _, mobility := range pr.stats.mobility {
		pr.meanMobility = append(pr.meanMobility, float32(mobility.mean()))
	}
	pr.initial = pr.initialModel()
	pr.learnt = pr.initial
	return true
}

// Learn improves the evaluation as far as suits searches of budget.Nodes, or until the deadline. Once it
// has got that far it returns at once.
func (pr *Profile) Learn(ctx context.Context, budget Budget) {
	work := uint64(fullTraining)
	if budget.Nodes != 0 {
		work = min(work, 1000*min(budget.Nodes, work))
	}
	pr.mu.Lock()
	defer pr.mu.Unlock()
	if pr.game.Evaluation != nil || !pr.BestMethod().Learnt || pr.learner != nil && pr.learner.evaluated >= work {
		return
	}
	if pr.learner == nil {
		pr.learner = pr.newLearner()
	}
	pr.learner.train(work, &stopper{ctx: ctx, Budget: budget})
	pr.learnt = pr.learner.regularised()
}

// maxGameLength returns how many decisions a game may have whose positions are all kept, in about 16 MB.
func (pr *Profile) maxGameLength() int { return min(pr.horizon, (1<<21)/pr.game.StateLen()) }

func (pr *Profile) bestModel() model {
	pr.mu.Lock()
	defer pr.mu.Unlock()
	return pr.learnt
}

// Method is a way to search.
type Method struct {
	AlphaBeta  bool
	Hybrid     bool    // alpha-beta looks for proofs before a tree search
	Learnt     bool    // use the learnt weights, and not the initial ones
	EvalWeight float32 // the part that the evaluation has in a tree search, against random games
	RAVE       bool    // a tree search credits a placement with the games in which it was made later
}

// BestMethod returns the method that suits the game. In matches at equal time, random playouts were the
// better evaluation only where the board just fills up.
func (pr *Profile) BestMethod() Method {
	v := pr.stats
	filling := v.moving.mean() < 0.1 && v.displacing.mean() < 0.01 && v.decided.mean() > 0.5
	switch {
	case filling && pr.game.Evaluation == nil && !pr.forScore:
		return Method{RAVE: v.persistence.mean() > 0.8 && v.branching.mean() > 12, Hybrid: pr.twoTeamsNoDice}
	case pr.twoTeamsNoDice:
		return Method{AlphaBeta: true, Learnt: true}
	case pr.teams == 1:
		return Method{Learnt: true, EvalWeight: 0.25}
	case pr.teams > 2 && pr.game.Evaluation == nil && v.decided.mean() > 0.5:
		return Method{Learnt: true, EvalWeight: 0.5}
	}
	return Method{Learnt: true, EvalWeight: 1}
}
