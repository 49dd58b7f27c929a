package opponent

import (
	"math"

	"example.org/rules/interp/internal/kernel"
)

// The order in which alpha-beta tries decisions: the hash move, captures, killer moves (those that refuted
// a sibling position), and the rest by the history heuristic: how often they have refuted anything, and how often
// after the same two decisions as now.
const (
	hashMoveScore = 1 << 30
	captureScore  = 1 << 28
	killerScore   = 1 << 26
	historyLimit  = 1 << 13
)

// history counts refutations, by a hash of the decision with one before it, or with none.
type history [1 << 16]int16

// tagOf hashes a decision to 16 bits.
func tagOf(d kernel.Decision) uint16 { return uint16(uint64(d) * 0x9e3779b97f4a7c15 >> 48) }

// contexts returns what is added to a tag for each of its counts in the history, at a place in the search.
func (w *searchWorker) contexts(at frame) [3]uint16 {
	return [3]uint16{0, tagOf(w.line[at.ply+1]*3 + 1), tagOf(w.line[at.ply]*5 + 2)}
}

// generateMoves pushes the candidates and their scores, and returns where they begin.
func (w *searchWorker) generateMoves(at frame, known entry) (first int) {
	first = len(w.moves)
	w.moves = w.machine.Candidates(w.moves)
	s, after, killers, captures := w.machine.State(), w.contexts(at), w.killers[at.ply], w.capturesHere()
	for _, d := range w.moves[first:] {
		tag := tagOf(d)
		score := int32(w.history[tag])
		switch {
		case known.bound != 0 && tag == known.best:
			score = hashMoveScore
		case captures.has(d):
			score += captureScore + w.mvvLva(s, d)
		case d == killers[0]:
			score = killerScore + 1
		case d == killers[1]:
			score = killerScore
		default:
			score += int32(w.history[tag+after[1]]) + int32(w.history[tag+after[2]])
		}
		w.moveScores = append(w.moveScores, score)
	}
	return first
}

// mvvLva ranks a capture: the most valuable victim first, and then the least valuable attacker.
func (w *searchWorker) mvvLva(s kernel.State, d kernel.Decision) int32 {
	return int32((8*w.pieceValue(s, d.Target()) - w.pieceValue(s, d.Origin())) * (1 << 18))
}

// pieceValue returns what the piece on a point is worth, as a logarithm of odds.
func (w *searchWorker) pieceValue(s kernel.State, point int) float32 {
	if point == kernel.NoPoint {
		return 0
	}
	piece := w.game.At(s, point)
	if piece == kernel.NoPiece || w.script != nil && w.network == nil {
		return 0
	}
	weight := w.model[0][perPiece*piece+material] * w.scales[perPiece*piece+material]
	return min(max(weight, -weight), 16)
}

// pickMove brings the best of the decisions from an index on to that index, and returns it with its score.
func (w *searchWorker) pickMove(at int) (kernel.Decision, int32) {
	moves, scores, best := w.moves[at:], w.moveScores[at:], int64(math.MinInt64)
	for i, score := range scores {
		best = max(best, int64(score)<<32|int64(i))
	}
	i := uint32(best)
	moves[0], moves[i], scores[0], scores[i] = moves[i], moves[0], scores[i], scores[0]
	return moves[0], scores[0]
}

// noteRefutation credits the decision that refuted the position before it, and blames the quiet ones that did not.
func (w *searchWorker) noteRefutation(at frame, d kernel.Decision, failed []kernel.Decision) {
	bonus, after := int32(min(150*at.depth, 1200)), w.contexts(at)
	if w.capturesHere().has(d) {
		w.history.add(tagOf(d), after[:1], bonus)
		return
	}
	w.history.add(tagOf(d), after[:], bonus)
	for _, other := range failed {
		w.history.add(tagOf(other), after[:], -bonus)
	}
	if killers := &w.killers[at.ply]; killers[0] != d {
		killers[0], killers[1] = d, killers[0]
	}
}

// add changes counts by less the nearer they are to the limit.
func (h *history) add(tag uint16, contexts []uint16, bonus int32) {
	for _, context := range contexts {
		count := &h[tag+context]
		*count += int16(bonus - int32(*count)*max(bonus, -bonus)/historyLimit)
	}
}
