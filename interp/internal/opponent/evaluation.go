package opponent

import (
	"errors"
	"math"
	"slices"

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/eval/reference"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/network"
)

// model has the weights of the features for each team. With two teams it has only the first's, as
// what is good for one is bad for the other.
type model [][]float32

// weights are what an evaluation is made of. A network takes the place of the linear model, and of the script's evaluation.
type weights struct {
	linear  model
	network *network.Quantised
}

// evaluator values the positions of one machine.
type evaluator struct {
	*Profile
	machine   *engine.Machine
	model     model
	network   *network.Evaluator // nil without one
	captures  captureTest
	landing   kernel.Set // scratch space, as is the next
	scratch   []kernel.Decision
	extractor *extractor
	uses      uint32               // how often the weights have been set
	evaluated uint64               // positions
	script    *reference.Evaluator // nil unless the script has an evaluation
}

func (pr *Profile) newEvaluator(m *engine.Machine, linear model) *evaluator {
	e := &evaluator{Profile: pr, machine: m, model: linear, landing: pr.game.Board.NewSet(), captures: newCaptureTest(pr.game), extractor: pr.features.newExtractor()}
	if pr.game.Evaluation != nil {
		e.script = reference.NewEvaluator(pr.game)
		e.script.Stop = m.Poll
		if pr.game.Script != nil {
			e.script.Caller = m.Caller()
		}
	}
	return e
}

func (e *evaluator) use(w weights) {
	e.uses++
	if e.model = w.linear; w.network == nil {
		e.network = nil
	} else if e.network == nil || e.network.Quantised != w.network {
		e.network = w.network.NewEvaluator()
	}
}

// choices returns about how many decisions there are, without trying every candidate. The chooser is pressed if most
// of those lead nowhere, as when a threat must be met.
func (e *evaluator) choices() (n int, pressed bool) {
	const few = 4
	m := e.machine
	if !m.InDoubt() {
		return m.Count(), false
	}
	n, allowed := m.Glance()
	if allowed && n > few {
		return n, false
	}
	legal := m.Count()
	return legal, 3*legal <= n
}

// fault returns what went wrong in the script's evaluation.
func (e *evaluator) fault() error {
	if e.script == nil {
		return nil
	}
	if err := e.script.Fault(); !errors.Is(err, e.machine.Interrupted()) {
		return err
	}
	return nil
}

// chooser returns the team that makes the next decision, or Chance.
func (e *evaluator) chooser() int { return e.game.Team(e.machine.Chooser()) }

// scriptScore returns the script's evaluation for a team's players together, less the best of the other teams'.
func (e *evaluator) scriptScore(team int) float64 {
	return e.lead(team, func(player int) float64 {
		return float64(e.script.Number(e.game.Evaluation[player], e.machine.State()))
	})
}

func (e *evaluator) lead(team int, numberOf func(player int) float64) float64 {
	var sums [kernel.MaxPlayers]float64
	for player := range e.game.Players {
		sums[e.game.Team(player)] += numberOf(player)
	}
	own := sums[team]
	if e.teams == 1 {
		return own
	}
	sums[team] = math.Inf(-1)
	return own - slices.Max(sums[:e.teams])
}

// extractFeatures returns the features of the position, with the dense ones in deviations from their means.
func (e *evaluator) extractFeatures(decisions int) *featureVector {
	seen := e.extractor.extract(e.machine.State(), decisions)
	for i, x := range seen.dense {
		seen.dense[i] = (x - e.means[i]) * e.scales[i]
	}
	seen.mobility -= e.meanMobility[seen.node]
	return seen
}

func (f *features) dot(weights []float32, seen *featureVector) float32 {
	sum := weights[f.mobility+seen.node] * seen.mobility
	for i, x := range seen.dense {
		sum += weights[i] * x
	}
	for _, index := range seen.sparse {
		sum += weights[index]
	}
	return sum
}

// logOdds returns the logarithm of the odds that a team wins an unfinished game with so many decisions.
func (e *evaluator) logOdds(team, decisions int) float32 {
	switch e.evaluated++; {
	case e.network != nil:
		return e.network.LogOdds(e.machine.State(), mobilityOf(decisions), team)
	case e.script != nil:
		return float32(e.scriptScore(team) / e.stats.scriptScore.deviation())
	case team == len(e.model):
		return -e.features.dot(e.model[0], e.extractFeatures(decisions))
	}
	return e.features.dot(e.model[team], e.extractFeatures(decisions))
}

// mobilityOf is the input that a network has for a number of decisions. Files of weights depend on it.
func mobilityOf(decisions int) float32 { return logarithm(decisions) - 2.5 }

// values gives what the position is worth to every team, from 0 to 1.
func (e *evaluator) values(out []float32) {
	decisions, _ := e.choices()
	for team := range out {
		switch {
		case team == 1 && len(out) == 2:
			out[1] = 1 - out[0]
		case e.machine.Over():
			out[team] = e.result(team)
		default:
			out[team] = logistic(e.logOdds(team, decisions))
		}
	}
}

// result returns what a finished game is worth to a team.
func (e *evaluator) result(team int) float32 {
	s := e.machine.State()
	if e.forPlace { // as if it had played each other team: a win is 1, and a tie a half
		better, worse := e.game.Standing(s, team)
		return 0.5 + float32(worse-better)/float32(2*(e.teams-1))
	}
	share := e.share(e.game.Winner(s), team)
	if e.forScore {
		score := &e.stats.score
		gain := (e.game.TeamScore(s, 0) - score.mean()) / (4 * score.deviation())
		return (share + float32(0.5+gain/(1+math.Abs(gain))/2)) / 2
	}
	return share
}

// share returns what a team gets of a game with that winner.
func (pr *Profile) share(winner, team int) float32 {
	switch {
	case winner == kernel.Nobody && pr.forPlace:
		return 0.5
	case winner == kernel.Nobody:
		return 1 / float32(max(pr.teams, 2))
	}
	return float32(truth(winner == team))
}

func logistic(odds float32) float32 { return float32(1 / (1 + math.Exp(-float64(odds)))) }
