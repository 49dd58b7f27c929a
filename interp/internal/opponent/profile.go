package opponent

import (
	"context"
	"slices"
	"time"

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
	takesElsewhere  []bool        // by Pick node: it may take a piece without landing on one
	passes          []bool        // by Pick node
	sampling        time.Duration // how long a decision of the sample took

	means, scales []float32 // of the dense features
	meanMobility  []float32
	initial       model
}

// NewProfile samples random playouts of a game. The context or the deadline may cut that short.
func NewProfile(ctx context.Context, g *kernel.Game, p *engine.Program, budget Budget) *Profile {
	pr := &Profile{game: g, program: p, teams: g.NumTeams(), features: featuresOf(g), passes: findPasses(g), horizon: max(300, 3*len(g.Board.Order))}
	pr.dice = slices.ContainsFunc(g.Nodes[1:], func(n *kernel.Node) bool { return n.Chooser == kernel.Chance })
	if pr.twoTeamsNoDice = pr.teams == 2 && !pr.dice; pr.dice {
		pr.horizon = pr.diceHorizon(ctx, budget)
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
	final := pr.sampler.run(&stopper{ctx: ctx, Budget: budget})
	if pr.stats, pr.sampling = pr.sampler.playoutStats, pr.sampler.spent/time.Duration(1+pr.sampler.done); final {
		pr.sampler = nil
	}
	pr.means, pr.scales, pr.meanMobility = nil, nil, nil
	pr.takesElsewhere = slices.Clone(pr.stats.impliedCapture)
	for node, when := range newCaptureTest(pr.game).taking {
		pr.takesElsewhere[node] = pr.takesElsewhere[node] || when == always
	}
	pr.hasCaptures = pr.stats.capturing.sum > 0
	for _, feature := range pr.stats.dense {
		pr.means = append(pr.means, float32(feature.mean()))
		pr.scales = append(pr.scales, float32(1/feature.deviation()))
	}
	for _, mobility := range pr.stats.mobility {
		pr.meanMobility = append(pr.meanMobility, float32(mobility.mean()))
	}
	pr.initial = pr.initialModel()
	return true
}

// maxGameLength returns how many decisions a game may have whose positions are all kept, in about 16 MB.
func (pr *Profile) maxGameLength() int { return min(pr.horizon, (1<<21)/pr.game.StateLen()) }

// diceHorizon is longer, since rolls are turns too. Where the dice take longer yet to end a game, it allows for that.
func (pr *Profile) diceHorizon(ctx context.Context, budget Budget) int {
	patient, stop := engine.Linger(ctx, budget.Part(0.25).Deadline)
	defer stop()
	m, rng, horizon := pr.program.NewMachine(), engine.NewRand(1), 3*pr.horizon
	m.Watch(patient)
	for range 2 {
		if turns := m.Playout(rng, 12*pr.horizon); m.Over() && m.Err() == nil {
			horizon = max(horizon, 3*turns/2)
		}
		m.Undo()
	}
	return horizon
}
