package opponent

import (
	"slices"

	"example.org/rules/interp/internal/kernel"
)

// quiesce searches on beyond the horizon until the position is quiet. The chooser may stand pat on the
// evaluation, unless the position is forced.
func (w *searchWorker) quiesce(at frame, alpha, beta int32) int32 {
	forced, decisions := w.isForced(at), at.decisions
	score := int32(-won)
	if !forced {
		if score = w.evaluate(at.side, decisions); score >= beta || !w.hasCaptures {
			return score
		}
	}
	g, m, first := w.game, w.machine, w.generateCaptures(forced, alpha-score)
	pieces := piecesLeft(g, m.State())
	at.inQuiescence = true
	tried := 0
	for i := first; i < len(w.moves) && score < beta && w.quiescenceLeft > 0 && !w.poll(); i++ {
		d, moveScore := w.pickMove(i)
		if w.isTooMany(at, d, moveScore, tried, forced) && score > -proven || !m.Allows(d) {
			continue
		}
		stake := w.stake(d)
		at.ended, w.line[at.ply+2] = m.Apply(d), d
		if forced || m.Over() || (moveScore > 0 || capturedOrWill(g, m.State(), pieces, at.ended)) && !w.isLost(stake, d, at) {
			score, tried = max(score, w.scoreChild(at, max(alpha, score), beta)), tried+1
		}
		m.Undo()
	}
	w.moves, w.moveScores = w.moves[:first], w.moveScores[:first]
	if score == -won || w.quiescenceLeft <= 0 && score < -proven {
		return w.evaluate(at.side, decisions) // as not all were tried
	}
	return score
}

// generateCaptures pushes the decisions that may take a piece, or all of them, and returns where they begin.
// It leaves out the capture of a piece that is worth much less than the chooser needs.
func (w *searchWorker) generateCaptures(all bool, needed int32) (first int) {
	first = len(w.moves)
	var listed []kernel.Decision
	s, captures := w.machine.State(), w.capturesHere()
	if all {
		listed = w.machine.Candidates(w.moves)
	} else {
		listed = w.machine.CandidatesOnto(w.moves, captures.occupied, w.takesElsewhere)
	}
	w.moves = listed[:first]
	for _, d := range listed[first:] {
		var moveScore int32
		if captures.has(d) {
			if victim := w.pieceValue(s, d.Target()); !all && victim > 0 && d.Origin() != kernel.NoPoint && (1.25*victim+0.3)*oddsUnit < float32(needed) {
				continue
			}
			moveScore = captureScore + w.mvvLva(s, d)
		} else if !all && !w.stats.impliedCapture[d.Node()] {
			continue
		}
		w.moves, w.moveScores = append(w.moves, d), append(w.moveScores, moveScore)
	}
	return first
}

// isTooMany reports whether enough has been tried: two ways out for one who is pressed, or else three captures,
// apart from taking back.
func (w *searchWorker) isTooMany(at frame, d kernel.Decision, moveScore int32, tried int, forced bool) bool {
	if forced {
		return at.pressed && moveScore == 0 && tried >= 2
	}
	return moveScore > 0 && tried >= 3 && d.Target() != w.line[at.ply+1].Target()
}

// stake returns by how much the piece that a decision moves is worth more than the one that it lands on.
func (w *searchWorker) stake(d kernel.Decision) float32 {
	if s := w.machine.State(); d.Origin() != kernel.NoPoint && !w.thorough {
		return w.pieceValue(s, d.Origin()) - 1.25*w.pieceValue(s, d.Target())
	}
	return 0
}

// isLost reports whether a decision that has just been made has put a stake where the rival can land on it.
func (w *searchWorker) isLost(stake float32, d kernel.Decision, at frame) bool {
	if stake <= 0 || d.Target() == kernel.NoPoint || !at.ended || w.chooser() == at.side {
		return false
	}
	clear(w.landing)
	w.landing.Add(d.Target())
	w.scratch = w.machine.CandidatesOnto(w.scratch[:0], w.landing, nil)
	return slices.ContainsFunc(w.scratch, func(reply kernel.Decision) bool { return reply.Target() == d.Target() && w.machine.Allows(reply) })
}

// isForced reports whether the evaluation of the position means little: the chooser is pressed, or has few decisions
// and has begun the turn or must capture.
func (w *searchWorker) isForced(at frame) bool {
	return at.decisions <= wideChoice && (at.pressed || !at.ended || w.allCapture())
}

func (w *searchWorker) allCapture() bool {
	if !w.hasCaptures {
		return false
	}
	w.scratch = w.machine.Decisions(w.scratch[:0])
	captures := w.capturesHere()
	return !slices.ContainsFunc(w.scratch, func(d kernel.Decision) bool { return !captures.has(d) })
}
