package opponent

import (
	"context"

	"example.org/rules/interp/internal/network"
)

// schooling is what Hard finds out by playing itself: first the weights of the linear model, and then its method.
type schooling struct {
	profile *Profile
	weights weights
	learner *learner // nil if there is nothing more to learn
	trial   *trial
}

func (pr *Profile) newSchooling() *schooling {
	s := &schooling{profile: pr, weights: weights{linear: pr.initial}, trial: pr.newTrial(pr.firstMethod())}
	if pr.game.Evaluation == nil {
		s.learner = pr.newLearner()
	}
	return s
}

// schooled returns a schooling that is over.
func (pr *Profile) schooled(net *network.Quantised, method Method) *schooling {
	return &schooling{profile: pr, weights: weights{pr.initial, net}, trial: &trial{profile: pr, holder: method}}
}

func (s *schooling) method() Method { return s.trial.holder }

// goOn spends a budget, or less, to prepare for turns within some limits. It returns the nodes that it took.
func (s *schooling) goOn(ctx context.Context, budget Budget, real Limits) (nodes uint64) {
	clock := &stopper{ctx: ctx, Budget: budget}
	if s.learner != nil {
		s.learner.train(clock)
		if s.weights.linear = s.learner.regularised(); !s.learner.finished() {
			return clock.used
		}
		s.learner = nil
	}
	s.trial.run(clock, s.weights, real)
	return clock.used
}
