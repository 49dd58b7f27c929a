package solve

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/solver/cfr"
)

// EquilibriumOptions bound the work of [Approach].
type EquilibriumOptions struct {
	Time           time.Duration // 0 for no bound
	Memory         int64         // bytes; 0 for no bound
	Exploitability float64       // at which to stop
	Progress       func(string)  // if set, is given a line of status now and then
}

// Equilibrium is a strategy for each of two players, which are nearly the best against each other. The players are
// taken to play for the difference of their scores. A game without scores has 1 for a win and -1 for a loss.
type Equilibrium struct {
	Value           float64 // the first player's mean score
	Exploitability  float64 // what a best response would gain beyond the game's value, as the mean of both seats
	InformationSets int     // the situations in which a player begins a turn, as far as they can tell those apart
	Strategy        []Choice
	Iterations      int
	Nodes           int  // of the game's tree
	Stop            Stop // "" if the exploitability that was asked for is reached
}

// Choice is what a player does who has seen a history, which ends with any turn that they have begun.
type Choice struct {
	Player  string
	History []string
	Options []Option
}

// Option is a decision, with how often it is made.
type Option struct {
	Decision    string
	Probability float64
}

// Approach works toward an equilibrium of a game with secrets for two players, from its start, by counterfactual regret
// minimisation. When the time is up or the context ends, it reports what it has, if it has listed the game by then.
func Approach(ctx context.Context, game *interp.Game, options EquilibriumOptions) (*Equilibrium, error) {
	const instead = "; rules analyze estimates who has the edge"
	switch players := len(game.Players()); {
	case !game.HasSecrets():
		return nil, errors.New("the game hides nothing, so it needs no mixed strategy")
	case players != 2 || len(game.Teams()) != 2:
		return nil, fmt.Errorf("with hidden information, solve is for two players against each other, and this game has %d in %d teams"+instead, players, len(game.Teams()))
	}
	bounded, most := ctx, 1<<31-1
	if options.Time > 0 {
		var cancel context.CancelFunc
		bounded, cancel = context.WithTimeout(ctx, options.Time)
		defer cancel()
	}
	if options.Memory > 0 {
		most = int(min(options.Memory/2/cfr.BytesPerNode, int64(most))) // the rest is for garbage
	}
	tell := func(format string, args ...any) {
		if options.Progress != nil {
			options.Progress(fmt.Sprintf(format, args...))
		}
	}
	tell("listing the game's tree")
	tree, err := cfr.NewTree(bounded, (*core.Game)(game), most, true)
	switch {
	case errors.Is(err, cfr.ErrTooLarge):
		return nil, fmt.Errorf("%w: more than the %d positions that fit in the memory; try smaller parameters"+instead, err, most)
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		return nil, fmt.Errorf("the game's tree could not be listed in %v; allow more time, or try smaller parameters"+instead, options.Time)
	case err != nil:
		return nil, err
	}
	solver, found := tree.NewSolver(), &Equilibrium{Nodes: tree.Size()}
	var strategy cfr.Strategy
	for strategy == nil || found.Exploitability > options.Exploitability && found.Stop == "" {
		const betweenChecks = 16
		for i := 0; i < betweenChecks && bounded.Err() == nil; i++ {
			solver.Iterate()
		}
		strategy = solver.Strategy()
		found.Exploitability, found.Iterations = tree.Exploitability(strategy), solver.Iterations
		tell("%d iterations, exploitability %.6f", found.Iterations, found.Exploitability)
		if ctx.Err() != nil {
			found.Stop = Interrupted
		} else if bounded.Err() != nil && found.Exploitability > options.Exploitability {
			found.Stop = OutOfTime
		}
	}
	found.Value = tree.Value(strategy)
	found.describe(game, tree, strategy)
	return found, nil
}

func (e *Equilibrium) describe(game *interp.Game, tree *cfr.Tree, strategy cfr.Strategy) {
	players := game.Players()
	for _, set := range tree.Sets {
		choice := Choice{Player: players[set.Player], History: set.History}
		for i, odds := range strategy.Of(set) {
			choice.Options = append(choice.Options, Option{set.Texts[i], odds})
		}
		if e.Strategy = append(e.Strategy, choice); set.BeginsTurn {
			e.InformationSets++
		}
	}
}
