package golden

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/record"
	"example.org/rules/interp/picture"
)

var checks = map[string]func(*caseRun, dsl.Step) *mismatch{
	"position": (*caseRun).setUp,
	"play":     (*caseRun).play,
	"moves":    (*caseRun).moves,
	"legal":    (*caseRun).legality,
	"illegal":  (*caseRun).legality,
	"refused":  (*caseRun).refused,
	"turn":     (*caseRun).turn,
	"at":       (*caseRun).at,
	"expect":   (*caseRun).expect,
	"sees":     (*caseRun).sees,
	"hidden":   (*caseRun).hidden,
	"history":  (*caseRun).history,
	"perft":    (*caseRun).perft,
	"result":   (*caseRun).result,
	"reason":   (*caseRun).reason,
	"score":    (*caseRun).score,
	"place":    (*caseRun).place,
	"error":    (*caseRun).expectFault,
}

func (t *caseRun) check(step dsl.Step) *mismatch {
	if t.game == nil && t.fault == nil {
		return &mismatch{message: "the script does not load, so there is nothing more to check", final: true}
	}
	if t.state != nil && t.state.Err() != nil && step.Keyword != "error" && step.Keyword != "position" {
		return &mismatch{message: "the game has stopped at its fault, so there is nothing more to check", final: true}
	}
	defer func() { t.visit(t.state) }()
	return checks[step.Keyword](t, step)
}

func draw(s *interp.State) string {
	return picture.Text(s, false) + strings.TrimPrefix(picture.Status(s)+"\n", "\n")
}

func (t *caseRun) core() *core.Game { return (*core.Game)(t.game) }

func (t *caseRun) setUp(step dsl.Step) *mismatch {
	s, err := t.core().SetUp(step.Position, step.Diagram)
	if step.Text != "" {
		var own *interp.State
		own, err = t.game.SetUp(step.Text)
		s = (*core.State)(own)
	}
	if err != nil {
		t.state = nil
		return &mismatch{message: err.Error(), final: true}
	}
	t.state = (*interp.State)(s)
	t.fault = t.state.Err()
	for _, warning := range s.Warnings() {
		t.warnings = append(t.warnings, &dsl.Error{File: t.path, Line: step.Line, Message: warning.Message})
	}
	return nil
}

func (t *caseRun) turn(step dsl.Step) *mismatch {
	if _, err := t.core().Positions().Player(step.Player); err != nil && step.Player != interp.Chance {
		return misplaced("%v", err)
	}
	switch player := t.state.Player(); {
	case t.state.Result().Over:
		return misplaced("expected %s to move, but the game is over", step.Player)
	case player != step.Player:
		return differs(record.Turn(player), "expected %s to move, but it is the turn of %s", step.Player, player)
	}
	return nil
}

func (t *caseRun) at(step dsl.Step) *mismatch {
	names, words := t.core().Positions(), (*core.State)(t.state).Words()
	p, err := names.Point(step.Point)
	var fitting []int
	if err == nil && step.Player != "" {
		fitting, err = names.Pieces(step.Player, step.Kind)
	}
	if err != nil {
		return misplaced("%v", err)
	}
	piece, withKind := t.state.At(step.Point), step.Kind != ""
	if piece == (interp.Piece{}) && step.Player == "" || slices.Contains(fitting, t.core().Kernel().At(words, p)) {
		return nil
	}
	expected := cmp.Or(strings.TrimSpace(step.Player+" "+step.Kind), "empty")
	return differs(record.At(step.Point, piece, withKind), "expected %s to be %s, but it is %s", step.Point, expected, record.Piece(piece, withKind))
}

func (t *caseRun) perft(step dsl.Step) *mismatch {
	if t.MaxPerft != 0 && step.Count > t.MaxPerft {
		return nil
	}
	var count uint64
	if count, t.fault = t.state.Perft(t.ctx, step.Depth, t.Threads); t.fault != nil || count == step.Count {
		return nil
	}
	return differs(record.Perft(step.Depth, count), "expected perft %d to be %d, but it is %d", step.Depth, step.Count, count)
}

func (t *caseRun) result(step dsl.Step) *mismatch {
	for _, player := range step.Players {
		if _, err := t.core().Positions().Player(player); err != nil {
			return misplaced("%v", err)
		}
	}
	// The players may be named in any order.
	words := func(text string) []string { return slices.Sorted(strings.SplitSeq(text, " ")) }
	result := t.state.Result()
	if slices.Equal(words(result.String()), words(step.Text)) {
		return nil
	}
	return differs(record.Result(result), "expected the result %q, but it is %q", step.Text, result)
}

func (t *caseRun) place(step dsl.Step) *mismatch {
	if _, err := t.core().Positions().Player(step.Player); err != nil {
		return misplaced("%v", err)
	}
	result := t.state.Result()
	switch place := result.Places[step.Player]; {
	case !result.Over:
		return misplaced("expected a place, but the game is not over; for one who has left, write: expect place[%s]=%d", step.Player, step.Count)
	case result.Places == nil:
		return misplaced("expected a place, but the game has no ranking")
	case place != int(step.Count):
		return differs(record.Place(step.Player, place), "expected %s to have place %d, but it is %d", step.Player, step.Count, place)
	}
	return nil
}

func (t *caseRun) reason(step dsl.Step) *mismatch {
	switch result := t.state.Result(); {
	case !result.Over:
		return misplaced("expected a reason for the end, but the game is not over")
	case !strings.Contains(result.Reason, step.Text):
		return differs(record.WithText("reason", result.Reason), "expected the reason to contain %q, but it is %q", step.Text, result.Reason)
	}
	return nil
}

func (t *caseRun) score(step dsl.Step) *mismatch {
	const rounding = 1e-9
	if _, err := t.core().Positions().Player(step.Player); err != nil {
		return misplaced("%v", err)
	}
	result := t.state.Result()
	score := result.Scores[step.Player]
	switch {
	case !result.Over:
		return misplaced("expected a score, but the game is not over")
	case result.Scores == nil:
		return misplaced("expected a score, but the game has ended without scores")
	case math.Abs(score-step.Score) > rounding:
		return differs(record.Score(step.Player, score), "expected %s to score %v, but the score is %s", step.Player, step.Score, record.Number(score))
	}
	return nil
}

// expectFault takes up the fault of the line before, or else one that shows in listing the turns.
func (t *caseRun) expectFault(step dsl.Step) *mismatch {
	fault := t.fault
	if t.fault = nil; fault == nil {
		_, fault = t.state.Turns()
	}
	if fault == nil || errors.Is(fault, interp.ErrTooManyTurns) {
		return misplaced("expected an error that contains %q, but the script has none", step.Text)
	}
	message, searched := fault.Error(), fault.Error()
	if located, ok := errors.AsType[*dsl.Error](fault); ok {
		// The script's own line is left out, or a text that it quotes would match any error there.
		bare := *located
		bare.Source = ""
		message, searched = located.Message, bare.Error()
	}
	if strings.Contains(searched, step.Text) {
		return nil
	}
	return differs(record.WithText("error", dsl.Printable(message)), "expected an error that contains %q, but it is:\n%v", step.Text, fault)
}
