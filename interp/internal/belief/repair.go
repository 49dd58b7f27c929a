package belief

// Changing a world's guesses.
//
// A change draws one guess anew, or swaps two. In a repair it mostly takes a suspect: a guess that names the same value
// as the decision that could not be made or as those that could, or a point that looks wrong, or one from which a piece
// came there.

import (
	"math"
	"slices"

	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/sight"
)

const (
	hottest = 2.2 // at which a repair keeps about one change in a hundred that breaks one more event
	cycle   = 256 // changes, over the second half of which the temperature falls to 0
)

// guess is the place of a decision in a plan.
type guess struct{ event, step int }

// catchUp makes a world agree with the record, unless the work reaches a limit. Then r.fault tells where it does not.
func (s *Sampler) catchUp(w *world, limit int) bool {
	s.setUp(w.base)
	for t := w.from; s.replay(w, t, len(s.events), 0) > 0; {
		if t = s.fault.event + 1; !s.repair(w, t, limit) {
			return false
		}
	}
	return true
}

// repair makes the events before a horizon agree, of which the last is the first that does not.
func (s *Sampler) repair(w *world, horizon, limit int) bool {
	cost, blame := s.replay(w, horizon-1, horizon, math.MaxInt), clue{points: s.game.Board.NewSet()}
	blame.set(s.fault)
	original, first := slices.Clone(w.plan), clue{points: s.game.Board.NewSet()}
	first.set(blame)
	for tried := 0; cost > 0 && !s.spent(limit); tried++ {
		guesses := s.guesses(w, blame.event+1)
		if len(guesses) == 0 {
			break
		}
		s.retry = blame.event
		temperature := hottest * min(1, 2*float64(cycle-tried%cycle)/cycle)
		ceiling := cost - int(temperature*math.Log(float64(1+s.rng.Below(1<<20))/(1<<20)))
		s.fault.set(blame)
		if after, kept := s.change(w, guesses, s.suspect(w, guesses, blame), horizon, ceiling); kept {
			cost = after
			blame.set(s.fault)
		}
	}
	if s.retry = 0; cost > 0 {
		copy(w.plan, original)
		s.fault.set(first)
	}
	return cost == 0
}

// wander tries one change to a world that agrees, and reports whether it still does and so has kept that. The machine
// is then at its end.
func (s *Sampler) wander(w *world) bool {
	guesses := s.guesses(w, len(s.events))
	if s.work++; len(guesses) == 0 {
		return false
	}
	_, kept := s.change(w, guesses, s.anyOf(guesses), len(s.events), 0)
	return kept
}

// guesses lists those before a horizon.
func (s *Sampler) guesses(w *world, horizon int) []guess {
	all := s.guessed[:0]
	for t := w.from; t < horizon; t++ {
		glimpses, plan, first := s.events[t].Glimpses, w.plan[t], 0
		for len(glimpses) > 0 && len(plan) > 0 && glimpses[0].Veil == sight.Open {
			glimpses, plan, first = glimpses[1:], plan[1:], first+1
		}
		for len(glimpses) > 0 && len(plan) > 0 && glimpses[len(glimpses)-1] == (sight.Glimpse{Spelling: plan[len(plan)-1]}) {
			glimpses, plan = glimpses[:len(glimpses)-1], plan[:len(plan)-1]
		}
		for k, spelling := range plan {
			// Between two concealed ones, a decision is known if it was seen as often as it was made.
			if len(glimpses) == 1 || len(glimpses) > 1 && count(plan, spelling) > count(glimpses, sight.Glimpse{Spelling: spelling}) {
				all = append(all, guess{t, first + k})
			}
		}
	}
	s.guessed = all
	return all
}

func count[T comparable](list []T, wanted T) (n int) {
	for _, each := range list {
		if each == wanted {
			n++
		}
	}
	return n
}

// anyOf favours the latest, which are the cheapest to change and the least tied down.
func (s *Sampler) anyOf(guesses []guess) guess {
	among := len(guesses)
	for among > 4 && s.rng.Below(2) == 0 {
		among /= 2
	}
	return guesses[len(guesses)-1-s.rng.Below(among)]
}

// suspect also aims the next guess that is drawn, half of the time.
func (s *Sampler) suspect(w *world, guesses []guess, blame clue) guess {
	if s.rng.Below(2) == 0 {
		copy(s.aim, blame.points)
	}
	if s.rng.Below(4) == 0 {
		return s.anyOf(guesses)
	}
	points := slices.Clone(blame.points)
	value := ""
	if len(blame.words) > 0 {
		value = s.game.ValueOf(blame.words[s.rng.Below(2)*s.rng.Below(len(blame.words))])
	}
	var suspects []guess
	for t, next := blame.event, len(guesses)-1; t >= w.from; t-- {
		for k, spelling := range slices.Backward(w.plan[t]) {
			related := points.Has(spelling.Target()) || points.Has(spelling.Origin()) || value != "" && s.game.ValueOf(spelling) == value
			if related && spelling.Origin() != kernel.NoPoint {
				points.Add(spelling.Origin())
			}
			if next >= 0 && guesses[next] == (guess{t, k}) {
				if next--; related {
					suspects = append(suspects, guess{t, k})
				}
			}
		}
	}
	if suspects == nil {
		return s.anyOf(guesses)
	}
	return suspects[s.rng.Below(len(suspects))]
}

// change draws a guess anew or swaps it with another, and keeps that if the cost is not over a ceiling.
func (s *Sampler) change(w *world, guesses []guess, a guess, horizon, ceiling int) (cost int, kept bool) {
	s.before = append(s.before[:0], w.plan...)
	set := func(at guess, spelling kernel.Spelling) {
		w.plan[at.event] = slices.Clone(w.plan[at.event])
		w.plan[at.event][at.step] = spelling
	}
	b := guesses[s.rng.Below(len(guesses))]
	x, y, first := w.plan[a.event][a.step], w.plan[b.event][b.step], a.event
	switch {
	case x == y || s.events[a.event].Chooser != s.events[b.event].Chooser || s.rng.Below(2) == 0:
		set(a, noGuess)
		s.displaced = x
	case x.Words() != y.Words() && x.Origin() == kernel.NoPoint && y.Origin() == kernel.NoPoint:
		x, y = x.Words()|y.Points(), y.Words()|x.Points()
		fallthrough
	default:
		set(a, y)
		set(b, x)
		first = min(a.event, b.event)
	}
	cost = s.replay(w, first, horizon, ceiling)
	s.displaced = noGuess
	if clear(s.aim); cost > ceiling {
		copy(w.plan, s.before)
		s.forget(w, first)
	}
	return cost, cost <= ceiling
}
