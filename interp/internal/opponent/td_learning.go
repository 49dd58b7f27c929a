package opponent

// Learning the weights.
//
// The model plays itself, looking one decision ahead and sometimes choosing at random. After each game
// the value of every position is pulled towards a blend of the values that followed it and the result:
// Sutton's TD(λ). The games are always the same ones, so the weights depend only on how many were played.

import (
	"context"
	"slices"

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
)

const (
	fullTraining   = 2_000_000 // positions evaluated
	mostCandidates = 32        // decisions evaluated in one position
	exploration    = 10        // one decision in so many is random
	lambda         = 0.8
	learningRate   = 0.01
	priorGames     = 200 // after so many games, all decided, what was learnt counts half
)

func (m model) clone() model {
	clone := slices.Clone(m)
	for i := range clone {
		clone[i] = slices.Clone(clone[i])
	}
	return clone
}

// learner improves a model, and can be stopped at any decision and resumed.
type learner struct {
	searchWorker
	list           []kernel.Decision
	games, decided float32 // the decided ones were not drawn or cut off
	explored       []bool  // by decision of the game in progress
}

func (pr *Profile) newLearner() *learner {
	return &learner{searchWorker: searchWorker{evaluator: pr.newEvaluator(pr.program.NewMachine(), pr.initial.clone()), rng: engine.NewRand(2)}}
}

func (l *learner) finished() bool { return l.evaluated >= fullTraining }

// train goes on until it is finished or the budget is spent. Each position of its games is a node.
func (l *learner) train(clock *stopper) {
	l.stopper = stopper{ctx: context.Background()}
	patient, stop := engine.Linger(clock.ctx, clock.Deadline)
	defer stop()
	l.machine.Watch(patient)
	for !l.finished() && !clock.late() && !clock.spend() {
		l.evaluated++
		if l.list = l.machine.Decisions(l.list[:0]); l.machine.Interrupted() != nil {
			return
		}
		if len(l.list) == 0 || l.machine.Depth() >= l.maxGameLength() {
			l.updateWeights()
			continue
		}
		free := l.machine.Chooser() != kernel.Chance && len(l.list) > 1
		explores := free && l.rng.Below(exploration) == 0
		if free && !explores {
			l.machine.Apply(l.choose())
		} else {
			l.machine.Apply(l.game.Draw(l.list, l.rng.Below))
		}
		if l.machine.Interrupted() != nil {
			l.machine.Undo()
			return
		}
		l.explored = append(l.explored, explores)
	}
}

func (l *learner) choose() kernel.Decision {
	l.self = l.chooser()
	shuffle(l.list, l.rng)
	best, most := l.list[0], int32(-won)
	for _, d := range l.list[:min(len(l.list), mostCandidates)] {
		if score := l.try(d, most); score > most {
			best, most = d, score
		}
	}
	return best
}

// try scores a decision. Where alpha-beta applies, the captures that follow are played out.
func (l *learner) try(d kernel.Decision, toBeat int32) int32 {
	at := frame{side: l.self, ended: l.machine.Apply(d)}
	defer l.machine.Undo()
	switch {
	case l.twoTeamsNoDice:
		return l.scoreChild(at, toBeat, won)
	case l.machine.Over():
		return int32(100 * oddsUnit * (l.result(l.self) - l.share(kernel.Nobody, l.self)))
	}
	decisions, _ := l.choices()
	return scoreOf(l.logOdds(l.self, decisions))
}

// updateWeights takes the game back, and learns from each position on the way. What followed a random decision
// says nothing of the position before it, and alpha-beta never stops just before a capture.
func (l *learner) updateWeights() {
	m, targets := l.machine, make([]float32, l.teams)
	l.values(targets)
	l.games++
	if m.Over() && l.game.Winner(m.State()) != kernel.Nobody || l.forScore {
		l.decided++
	}
	decay := 1 / (1 + 4*float32(l.evaluated)/fullTraining)
	for m.Depth() > 0 {
		pieces := piecesLeft(l.game, m.State())
		m.Undo()
		explored := l.explored[m.Depth()]
		if l.twoTeamsNoDice && !explored && pieces < piecesLeft(l.game, m.State()) {
			continue
		}
		seen := l.extractFeatures(m.Count())
		for team, own := range l.model {
			value := logistic(l.features.dot(own, seen))
			if explored {
				targets[team] = value
			}
			l.gradientStep(own, seen, (targets[team]-value)*decay)
			targets[team] = lambda*targets[team] + (1-lambda)*value
		}
	}
	l.explored = l.explored[:0]
	l.use(weights{linear: l.model})
}

// regularised returns the model, drawn back towards the initial one where the games were few or seldom decided.
func (l *learner) regularised() model {
	shrunk := l.model.clone()
	for team, weights := range shrunk {
		for i, initial := range l.initial[team] {
			weights[i] = initial + (weights[i]-initial)*l.decided/(l.games+priorGames)
		}
	}
	return shrunk
}

func (l *learner) gradientStep(weights []float32, seen *featureVector, tdError float32) {
	step := tdError * learningRate
	for i, x := range seen.dense {
		weights[i] += step * min(max(x, -4), 4)
	}
	weights[l.features.mobility+seen.node] += 4 * step * seen.mobility
	step = tdError * learningRate * min(1, 32/float32(len(seen.sparse)))
	for _, index := range seen.sparse {
		weights[index] += step
	}
}

func shuffle[T any](list []T, rng *engine.Rand) {
	for i := len(list) - 1; i > 0; i-- {
		k := rng.Below(i + 1)
		list[i], list[k] = list[k], list[i]
	}
}
