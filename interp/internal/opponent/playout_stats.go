package opponent

import (
	"context"
	"math"
	"slices"
	"time"

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
)

const (
	sampleDecisions = 4000                   // a few milliseconds of most games
	sampleTime      = 250 * time.Millisecond // it may take this long over several turns, as all later ones rest on it
)

// moments gathers the mean and the standard deviation of some numbers.
type moments struct{ n, sum, squares float64 }

func (s *moments) add(x float64) { s.n, s.sum, s.squares = s.n+1, s.sum+x, s.squares+x*x }

func (s *moments) mean() float64 { return s.sum / max(s.n, 1) }

// deviation is never below one half, so that a whole number that rarely changes is not blown up.
func (s *moments) deviation() float64 {
	return math.Sqrt(max(s.squares/max(s.n, 1)-s.mean()*s.mean(), 0.25))
}

// playoutStats is what random games show of a game. It is the same every time.
type playoutStats struct {
	dense          []moments
	mobility       []moments // by the node that awaits a decision
	movesPerPiece  []moments // by piece: the moves that one of them has
	impliedCapture []bool    // by Pick node: it can take a piece without being written as a capture
	scriptScore    moments   // the script's evaluation for the first player
	score          moments   // the first player's at the end
	decided        moments   // 1 for a game that someone won
	branching      moments
	moving         moments // 1 for a decision that moves a piece
	capturing      moments // 1 for a decision that takes a piece
	placing        moments // 1 for a decision that places a piece
	passing        moments // 1 for a position in which a player may pass or do something else
}

type playoutSampler struct {
	*playoutStats
	game      *kernel.Game
	machine   *engine.Machine
	eval      *evaluator
	done      int // decisions and games
	spent     time.Duration
	extractor *extractor
	rng       *engine.Rand
	list      []kernel.Decision
}

func newPlayoutSampler(pr *Profile) *playoutSampler {
	g, m := pr.game, pr.program.NewMachine()
	return &playoutSampler{
		playoutStats: &playoutStats{
			dense: make([]moments, pr.features.dense), mobility: make([]moments, len(g.Nodes)),
			movesPerPiece: make([]moments, len(g.Pieces)), impliedCapture: make([]bool, len(g.Nodes)),
		},
		game: g, machine: m, eval: pr.newEvaluator(m, nil), extractor: pr.features.newExtractor(), rng: engine.NewRand(1),
	}
}

// run samples on until the clock stops it, and reports whether the sample is finished or has had its time.
func (v *playoutSampler) run(clock *stopper) (final bool) {
	patient, stop := engine.Linger(clock.ctx, clock.Deadline)
	defer stop()
	v.machine.Watch(patient)
	began := time.Now()
	for !final && v.playOn() {
		v.endGame()
		final = v.done >= sampleDecisions
	}
	if v.spent += time.Since(began); !final && v.spent >= sampleTime {
		v.endGame()
		final = true
	}
	return final
}

// playOn reports whether it played as much of the present game as is wanted.
func (v *playoutSampler) playOn() bool {
	m := v.machine
	for ; m.Poll() == nil && m.Depth() < v.eval.maxGameLength() && v.done < 2*sampleDecisions && v.step(); v.done++ {
		if v.game.Evaluation != nil && !m.Over() {
			if score := v.eval.scriptScore(0); m.Interrupted() == nil {
				v.scriptScore.add(score)
			}
		}
	}
	_ = v.eval.fault() // a search will meet it too
	return m.Interrupted() == nil
}

func (v *playoutSampler) endGame() {
	g, m := v.game, v.machine
	v.decided.add(truth(m.Over() && g.Winner(m.State()) != kernel.Nobody))
	if m.Over() {
		v.score.add(g.TeamScore(m.State(), 0))
	}
	for m.Depth() > 0 {
		m.Undo()
	}
	v.done++
}

// step looks at the position and makes a random decision, if there is one.
func (v *playoutSampler) step() bool {
	g, m := v.game, v.machine
	if v.list = m.Decisions(v.list[:0]); len(v.list) == 0 {
		return false
	}
	seen := v.extractor.extract(m.State(), len(v.list))
	for i, x := range seen.dense {
		v.dense[i].add(float64(x))
	}
	v.mobility[seen.node].add(float64(seen.mobility))
	d := g.Draw(v.list, v.rng.Below)
	if m.Chooser() != kernel.Chance {
		v.branching.add(float64(len(v.list)))
		v.moving.add(truth(d.Origin() != kernel.NoPoint))
		v.countMoves()
		v.placing.add(truth(g.PickOf(d).Act == kernel.ActPlace))
		v.passing.add(truth(len(v.list) > 1 && slices.ContainsFunc(v.list, v.eval.isPass)))
	}
	plain, before := v.eval.capturesHere().has(d), piecesLeft(g, m.State())
	ended := m.Apply(d)
	if m.Interrupted() != nil {
		m.Undo()
		return false
	}
	took := capturedOrWill(g, m.State(), before, ended)
	v.impliedCapture[d.Node()] = v.impliedCapture[d.Node()] || took && !plain
	v.capturing.add(truth(took || plain))
	return true
}

func (v *playoutSampler) countMoves() {
	s := v.machine.State()
	var moves [kernel.NoPiece + 1]int
	for _, d := range v.list {
		if d.Origin() != kernel.NoPoint {
			moves[v.game.At(s, d.Origin())]++
		}
	}
	for piece := range v.game.Pieces {
		if moves[piece] > 0 {
			v.movesPerPiece[piece].add(float64(moves[piece]) / float64(v.game.PointsOf(s, piece).Count()))
		}
	}
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// sample returns positions of many more random games, or of as many as the context allows.
func (pr *Profile) sample(ctx context.Context) []kernel.State {
	const oneIn, mostWords = 10, 1 << 22
	g, m, rng := pr.game, pr.program.NewMachine(), engine.NewRand(3)
	states := []kernel.State{g.NewState()}
	var list []kernel.Decision
	m.Watch(ctx)
	for range oneIn * min(20_000, mostWords/g.StateLen()) {
		if list = m.Decisions(list[:0]); m.Poll() != nil {
			break
		}
		if len(list) == 0 || m.Depth() >= pr.maxGameLength()/2 {
			m.SetUp(states[0])
		} else if m.Apply(g.Draw(list, rng.Below)); rng.Below(oneIn) == 0 {
			states = append(states, slices.Clone(m.State()))
		}
	}
	return states
}
