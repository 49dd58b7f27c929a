package opponent

// Alpha-beta for two players or teams without dice.
//
// It is a principal variation search. A score is from the chooser's side, and changes sign only where
// the chooser changes, which allows for turns of several decisions and for extra turns. Depth is spent by
// finishing a turn or by facing a wide choice within one; a decision that is forced or pressed is free. Lines that
// promise little are cut short (pruning.go). At the horizon, quiescence plays out captures and begun turns.
// Coming back to a position counts as a draw at once, so that the side that is ahead makes progress.

import (
	"slices"

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
)

const (
	won         = 1 << 29 // less the turns to the end
	proven      = won - 1<<12
	oddsUnit    = 1 << 12
	contempt    = oddsUnit / 8  // how much worse than playing on a draw seems to the player who searches
	losingScore = -2 * oddsUnit // below this, a draw is welcome

	maxDepth        = 100
	maxPly          = 250
	quiescenceDepth = 6   // decisions beyond the horizon
	quiescenceNodes = 200 // positions beyond one point of it
	wideChoice      = 12  // decisions
)

// scoreOf turns a logarithm of odds into a score, which is never taken for a proof.
func scoreOf(odds float32) int32 { return int32(min(max(odds*oddsUnit, -proven/2), proven/2)) }

func decisive(score int32) bool { return score > proven || score < -proven }

// searchWorker is one thread of alpha-beta.
type searchWorker struct {
	*evaluator
	stopper
	table          *transpositionTable
	rng            *engine.Rand
	noiseSeed      uint64 // seeds the evaluation noise, which makes one game differ from the next
	self           int
	draw           int32 // its score for self
	impartial      bool  // a draw is worth just what it is
	thorough       bool  // no line is pruned
	quiescenceLeft int   // what is left of quiescenceNodes

	rootMoves []kernel.Decision
	refuted   map[kernel.Decision]bool
	depth     int
	score     int32

	keyHistory  []uint64                    // the keys of the latest positions of the game, and of the path
	moves       []kernel.Decision           // a stack, with the decisions of each position on the path
	moveScores  []int32                     // beside moves
	line        [maxPly + 3]kernel.Decision // by ply + 2: the decisions of the path
	standing    [maxPly + 3]int32           // likewise: the evaluation, or unknown
	killers     [maxPly + 1][2]kernel.Decision
	history     history
	evaluations [1 << 14]knownScore
}

type knownScore struct {
	check uint32
	score int32 // for the first team
}

// stopped reports whether the search must end. What it has just found then means nothing.
func (w *searchWorker) stopped() bool { return w.out || w.machine.Interrupted() != nil }

// frame is where the search stands.
type frame struct {
	side         int
	depth        int // 0 and below are beyond the horizon
	ply, turns   int // decisions and turns from the root
	decisions    int // about how many there are
	pressed      bool
	ended        bool // the latest decision ended a turn
	inQuiescence bool // an earlier position was at the horizon
}

// scoreChild returns the score, for at.side, of the decision that was just made at that place.
func (w *searchWorker) scoreChild(at frame, alpha, beta int32) int32 {
	at.decisions, at.pressed = w.choices()
	n := at.decisions
	if at.ply++; at.ended {
		at.turns++
	}
	if n == 0 {
		return w.terminalScore(at.side, at.turns)
	}
	free := n == 1 && at.ply <= 2*maxDepth/3 || at.pressed && at.ply <= 2*w.depth
	if at.ended && !free || n > wideChoice || at.depth <= 0 {
		at.depth--
	}
	if chooser := w.chooser(); chooser != at.side {
		at.side = chooser
		return -w.search(at, -beta, -alpha)
	}
	return w.search(at, alpha, beta)
}

// terminalScore scores a game that is over. One that a fault has stopped counts as a draw.
func (w *searchWorker) terminalScore(side, turns int) int32 {
	winner := kernel.Nobody
	if w.machine.Over() {
		winner = w.game.Winner(w.machine.State())
	}
	switch {
	case winner == side:
		return won - int32(turns)
	case winner != kernel.Nobody:
		return int32(turns) - won
	}
	return w.drawScore(side)
}

func (w *searchWorker) drawScore(side int) int32 {
	if side == w.self {
		return w.draw
	}
	return -w.draw
}

// evaluate remembers its latest answers, as most positions are met again at the next depth.
func (w *searchWorker) evaluate(side, decisions int) int32 {
	key := w.machine.Key()
	known, check := &w.evaluations[key%uint64(len(w.evaluations))], uint32(key>>32)+w.uses
	if known.check != check {
		score := scoreOf(w.logOdds(0, decisions))
		if known.check = check; w.machine.Interrupted() != nil {
			known.check = ^check
		}
		known.score = score + int32(key*w.noiseSeed>>58) - 32
	}
	if side != 0 {
		return -known.score
	}
	return known.score
}

func (w *searchWorker) search(at frame, alpha, beta int32) int32 {
	if !at.inQuiescence {
		w.quiescenceLeft = quiescenceNodes
	}
	if w.quiescenceLeft--; at.depth <= -quiescenceDepth || at.ply >= maxPly || w.quiescenceLeft < 0 {
		return w.evaluate(at.side, at.decisions)
	}
	if soonest := won - int32(at.turns) - 1; alpha >= soonest {
		return soonest
	}
	if at.depth <= 0 {
		return w.quiesce(at, alpha, beta)
	}
	key := w.machine.Key()
	if w.repetitionDraws && at.ended && slices.Contains(w.keyHistory, key) {
		return w.drawScore(at.side)
	}
	known := w.table.probe(key + uint64(w.self))
	// An entry knows nothing of what has been repeated since, which matters most near the root.
	if score, ok := known.cutoff(at, alpha, beta); ok && at.turns > 1 {
		return score
	}
	if score, ok := w.prune(at, known, alpha, beta); ok {
		return score
	}
	if w.spend() {
		return 0
	}
	if known.bound == 0 && at.depth >= 4 && !w.thorough { // with no decision to try first, it will be slow
		at.depth--
	}
	first := w.generateMoves(at, known)
	w.keyHistory = append(w.keyHistory, key)
	score, best := w.searchMoves(at, first, alpha, beta)
	w.keyHistory = w.keyHistory[:len(w.keyHistory)-1]
	w.moves, w.moveScores = w.moves[:first], w.moveScores[:first]
	if !w.stopped() {
		found := entry{score: shiftMateScore(score, at.turns), best: tagOf(best), depth: uint8(at.depth)}
		if score > alpha {
			found.bound |= lowerBound
		} else if known.bound != 0 {
			found.best = known.best
		}
		if score < beta {
			found.bound |= upperBound
		}
		w.table.store(key+uint64(w.self), found)
	}
	return score
}

// shiftMateScore makes a proven score count its turns from so many turns later.
func shiftMateScore(score int32, turns int) int32 {
	switch {
	case score > proven:
		return score + int32(turns)
	case score < -proven:
		return score - int32(turns)
	}
	return score
}

// cutoff returns the entry's score if that decides the search. A proof holds at any depth.
func (e entry) cutoff(at frame, alpha, beta int32) (int32, bool) {
	score, deep := shiftMateScore(e.score, -at.turns), int(e.depth) >= at.depth
	low := e.bound&lowerBound != 0 && (deep || score > proven)
	high := e.bound&upperBound != 0 && (deep || score < -proven)
	return score, low && score >= beta || high && score <= alpha || e.bound == lowerBound|upperBound && (low || high)
}

// searchMoves searches the listed candidates, and returns the best score with its decision.
func (w *searchWorker) searchMoves(at frame, first int, alpha, beta int32) (score int32, best kernel.Decision) {
	score = -won
	var space [32]kernel.Decision
	tried, quiet := 0, space[:0]
	for i := range len(w.moves) - first {
		d, moveScore := w.pickMove(first + i)
		if moveScore < killerScore && score > -proven {
			if hope, late := w.isTooLate(at, tried, alpha, beta); late {
				return max(score, hope), best
			}
		}
		if !w.machine.Allows(d) {
			continue
		}
		child := at
		child.ended, w.line[at.ply+2] = w.machine.Apply(d), d
		value := alpha + 1
		if less := w.reduction(child, tried, moveScore, beta > alpha+1); less > 0 {
			shallow := child
			shallow.depth -= less
			value = w.scoreChild(shallow, alpha, alpha+1)
		}
		if value > alpha && tried > 0 && beta > alpha+1 {
			value = w.scoreChild(child, alpha, alpha+1)
		}
		if value > alpha {
			value = w.scoreChild(child, alpha, beta)
		}
		w.machine.Undo()
		if tried++; value > score {
			score, best, alpha = value, d, max(alpha, value)
		}
		if w.stopped() {
			break
		}
		if score >= beta {
			w.noteRefutation(at, d, quiet)
			break
		}
		if moveScore < captureScore/2 && len(quiet) < len(space) {
			quiet = append(quiet, d)
		}
	}
	if tried == 0 { // a fault has stopped the game
		score = w.drawScore(at.side)
	}
	return score, best
}
