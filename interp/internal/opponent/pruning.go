package opponent

// Cutting short the lines that promise little.
//
// All of this guesses from the evaluation and from the order of the decisions. None of it yields a proven score, or
// skips a decision while all that were tried are proven to lose, so proofs stay sound.

import "math"

const (
	unknown        = math.MinInt32
	futilityDepth  = 6
	futilityMargin = oddsUnit / 2 // what a turn of search seldom changes the score by
	passingChoices = 12           // with fewer, having to move is too often a burden
)

// prune returns a score for a position that is so good for the chooser that the rival would not allow it.
func (w *searchWorker) prune(at frame, known entry, alpha, beta int32) (score int32, ok bool) {
	w.standing[at.ply+2] = unknown
	if w.thorough || !at.ended || w.isForced(at) {
		return 0, false
	}
	score = w.evaluate(at.side, at.decisions)
	if w.standing[at.ply+2] = score; beta > alpha+1 || decisive(beta) {
		return 0, false
	}
	if known.bound&lowerBound != 0 && known.score > score || known.bound&upperBound != 0 && known.score < score {
		score = min(max(known.score, -proven/2), proven/2)
	}
	halves := int32(2 * at.depth)
	if w.isImproving(at) {
		halves--
	}
	if at.depth <= futilityDepth && score-halves*futilityMargin/2 >= beta {
		return (score + beta) / 2, true
	}
	if score >= beta && at.depth >= 2 && w.holdsAfterPassing(at, beta) {
		return beta, true
	}
	return 0, false
}

// isImproving reports whether the chooser stands better than two decisions ago, or may.
func (w *searchWorker) isImproving(at frame) bool { return w.standing[at.ply+2] > w.standing[at.ply] }

// holdsAfterPassing is the null move: it reports whether a shallow search reaches beta though the rival moves twice.
func (w *searchWorker) holdsAfterPassing(at frame, beta int32) bool {
	m, again := w.machine, w.line[at.ply+1] == 0
	if !w.program.MayPass() || at.decisions < passingChoices || again || w.game.Mover(m.State()) != m.Chooser() {
		return false
	}
	m.Pass()
	defer m.Undo()
	if m.Chooser() < 0 || w.chooser() == at.side {
		return false
	}
	at.depth, w.line[at.ply+2] = max(at.depth-3-at.depth/4, 1), 0
	return w.scoreChild(at, beta-1, beta) >= beta && !w.stopped()
}

// isTooLate reports whether the quiet decisions that are left can be skipped, and the most that they might score.
func (w *searchWorker) isTooLate(at frame, tried int, alpha, beta int32) (hope int32, late bool) {
	standing := w.standing[at.ply+2]
	if standing == unknown || beta > alpha+1 || at.depth > futilityDepth {
		return 0, false
	}
	if hope = standing + int32(at.depth+1)*futilityMargin; hope <= alpha {
		return hope, true
	}
	enough := 4 + at.depth*at.depth
	if !w.isImproving(at) {
		enough = enough/2 + 1
	}
	return min(standing, alpha), tried >= enough+at.decisions/8
}

// reduction returns how much less deep a decision that has just been made is tried at first.
func (w *searchWorker) reduction(at frame, tried int, moveScore int32, principal bool) int {
	if tried < 2 || at.depth < 3 || moveScore >= killerScore || !at.ended {
		return 0
	}
	less := 0.75 + logarithm(at.depth-1)*logarithm(tried)/1.75 - float32(moveScore)/(2*historyLimit)
	if principal || w.thorough {
		less--
	}
	return min(int(less), at.depth-2)
}
