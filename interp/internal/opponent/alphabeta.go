package opponent

// Alpha-beta for two players or teams without dice.
//
// It is a principal variation search. A score is from the chooser's side, and changes sign only where
// the chooser changes, which allows for turns of several decisions and for extra turns. Depth is spent by
// finishing a turn or by facing a wide choice within one; a forced decision is free. Late move reductions
// try late quiet decisions less deep at first. At the horizon, quiescence plays out captures and begun turns.
// Coming back to a position counts as a draw at once, so that the side that is ahead makes progress.

import (
	"math/bits"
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
	quiescenceLeft int   // what is left of quiescenceNodes

	rootMoves []kernel.Decision
	refuted   map[kernel.Decision]bool
	depth     int
	score     int32

	keyHistory []uint64          // the keys of the latest positions of the game, and of the path
	moves      []kernel.Decision // a stack, with the decisions of each position on the path
	moveScores []int32           // beside moves
	killers    [maxPly + 1][2]kernel.Decision
	history    [1 << 12]int32
}

// stopped reports whether the search must end. What it has just found then means nothing.
func (w *searchWorker) stopped() bool { return w.out || w.machine.Interrupted() != nil }

// frame is where the search stands.
type frame struct {
	side         int
	depth        int  // 0 and below are beyond the horizon
	ply, turns   int  // decisions and turns from the root
	ended        bool // the latest decision ended a turn
	inQuiescence bool // an earlier position was at the horizon
}

// scoreChild returns the score, for at.side, of the decision that was just made at that place.
func (w *searchWorker) scoreChild(at frame, alpha, beta int32) int32 {
	n := w.machine.Count()
	if at.ply++; at.ended {
		at.turns++
	}
	if n == 0 {
		return w.terminalScore(at.side, at.turns)
	}
	if at.ended && (n > 1 || at.ply > 2*maxDepth/3) || n > wideChoice || at.depth <= 0 {
		at.depth--
	}
	if chooser := w.chooser(); chooser != at.side {
		at.side = chooser
		return -w.search(at, n, -beta, -alpha)
	}
	return w.search(at, n, alpha, beta)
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

func (w *searchWorker) evaluate(side, decisions int) int32 {
	score := int32(min(max(w.logOdds(side, decisions)*oddsUnit, -proven/2), proven/2))
	noise := int32(w.machine.Key()*w.noiseSeed>>58) - 32
	if side != w.self {
		noise = -noise
	}
	return score + noise
}

func (w *searchWorker) search(at frame, decisions int, alpha, beta int32) int32 {
	if !at.inQuiescence {
		w.quiescenceLeft = quiescenceNodes
	}
	if w.quiescenceLeft--; at.depth <= -quiescenceDepth || at.ply >= maxPly || w.quiescenceLeft < 0 {
		return w.evaluate(at.side, decisions)
	}
	if soonest := won - int32(at.turns) - 1; alpha >= soonest {
		return soonest
	}
	if at.depth <= 0 {
		return w.quiesce(at, decisions, alpha, beta)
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
	if w.spend() {
		return 0
	}
	first := w.generateMoves(at.ply, known)
	w.keyHistory = append(w.keyHistory, key)
	score, best := w.searchMoves(at, first, alpha, beta)
	w.keyHistory = w.keyHistory[:len(w.keyHistory)-1]
	w.moves, w.moveScores = w.moves[:first], w.moveScores[:first]
	if !w.stopped() {
		found := entry{score: shiftMateScore(score, at.turns), best: uint16(best), depth: uint8(at.depth)}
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

// searchMoves searches the listed decisions, and returns the best score with the index of its decision.
func (w *searchWorker) searchMoves(at frame, first int, alpha, beta int32) (score int32, best int) {
	score = -won
	for tried := range len(w.moves) - first {
		i, moveScore := w.pickMove(first)
		d := w.moves[i]
		at.ended = w.machine.Apply(d)
		value := alpha + 1
		if tried >= 3 && at.depth >= 3 && moveScore < killerScore && at.ended {
			shallow := at
			shallow.depth -= min(1+(bits.Len(uint(tried))-2)*bits.Len(uint(at.depth))/6, at.depth-2)
			value = w.scoreChild(shallow, alpha, alpha+1)
		}
		if value > alpha && tried > 0 && beta > alpha+1 {
			value = w.scoreChild(at, alpha, alpha+1)
		}
		if value > alpha {
			value = w.scoreChild(at, alpha, beta)
		}
		w.machine.Undo()
		if value > score {
			score, best, alpha = value, i-first, max(alpha, value)
		}
		if w.stopped() {
			break
		}
		if w.updateHistory(d, at, score >= beta); score >= beta {
			break
		}
	}
	return score, best
}
