package golden

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/record"
	"example.org/rules/interp/wording"
)

// A message explains, or lists, only so many turns.
const (
	maxExplained = 5
	maxListed    = 60
)

func (t *caseRun) play(step dsl.Step) *mismatch {
	for i, turn := range step.Turns {
		var err error
		if t.isOwn(step.Written[i]) {
			turn, err = step.Written[i], t.playOwn(t.state, step.Written[i])
		} else {
			err = t.state.Play(turn)
		}
		refusal, refused := errors.AsType[*interp.TurnError](err)
		switch {
		case refused:
			return &mismatch{message: fmt.Sprintf("cannot play %s%s: %s", turn, placeIn(step.Turns, i), because(refusal)), final: true}
		case err != nil && i < len(step.Turns)-1:
			return &mismatch{message: fmt.Sprintf("after %s%s: %v", turn, placeIn(step.Turns, i), err), final: true}
		}
		t.fault = err
	}
	return nil
}

func placeIn(turns []string, i int) string {
	if len(turns) == 1 {
		return ""
	}
	return fmt.Sprintf(" (turn %d of this line)", i+1)
}

func because(refusal *interp.TurnError) string {
	if refusal.File == "" {
		return refusal.Reason
	}
	return fmt.Sprintf("%s (%s:%d)", refusal.Reason, refusal.File, refusal.Line)
}

// refusalOf returns why a turn is refused, or nil. It leaves the state as it is.
func (t *caseRun) refusalOf(turn string) *interp.TurnError {
	play := (*interp.State).Play
	if t.isOwn(turn) {
		play = t.playOwn
	}
	refusal, _ := errors.AsType[*interp.TurnError](play(t.state.Clone(), turn))
	return refusal
}

// divide splits turns into the legal ones and the others.
func (t *caseRun) divide(turns []string) (legal, illegal []string) {
	for _, text := range turns {
		turn, err := dsl.ParseTurn(text)
		if err != nil { // it is in the game's own notation, and fits no legal turn
			illegal = append(illegal, text)
			continue
		}
		steps, err := (*core.State)(t.state).Find(turn)
		if t.fault = err; err != nil {
			return nil, nil
		}
		if steps == nil {
			illegal = append(illegal, text)
		} else {
			legal = append(legal, text)
		}
	}
	return legal, illegal
}

func (t *caseRun) visitAfter(turns []string) {
	if t.Visit == nil {
		return
	}
	for _, turn := range turns {
		if after := t.state.Clone(); after.Play(turn) == nil {
			t.Visit(after)
		}
	}
}

func (t *caseRun) moves(step dsl.Step) *mismatch {
	asWritten := t.translate(&step)
	var actual []string
	if actual, t.fault = t.state.Turns(); t.fault != nil {
		return nil
	}
	var listed []string // any route may stand for its turn
	if listed, t.fault = (*core.State)(t.state).Listed(step.Turns...); t.fault != nil {
		return nil
	}
	missing, extra := without(listed, actual), without(actual, listed)
	if len(missing)+len(extra) == 0 {
		t.visitAfter(slices.Concat(actual, without(step.Turns, actual)))
		return nil
	}
	expected := len(actual) + len(missing) - len(extra)
	message := fmt.Sprintf("the legal turns differ: expected %d, found %d", expected, len(actual))
	if len(missing) > 0 {
		message += "\nmissing: " + wording.Some(missing, maxListed) + t.explain(missing)
	}
	if len(extra) > 0 {
		message += "\nextra: " + wording.Some(extra, maxListed)
	}
	// The turns that stay keep their order, so that the change is easy to review.
	fix := slices.Concat(without(step.Turns, missing), extra)
	if slices.IsSorted(step.Turns) {
		slices.Sort(fix)
	}
	return &mismatch{message: message, fix: record.Turns("moves", asWritten(fix)...)}
}

func (t *caseRun) legality(step dsl.Step) *mismatch {
	if m := t.onlyCanonical(step); m != nil {
		return m
	}
	asWritten := t.translate(&step)
	legal, illegal := t.divide(step.Turns)
	var fix []string
	if len(legal) > 0 {
		fix = append(fix, record.Turns("legal", asWritten(legal)...))
	}
	if len(illegal) > 0 {
		fix = append(fix, record.Turns("illegal", illegal...))
	}
	if slices.ContainsFunc(illegal, t.isOwn) {
		fix = nil // it cannot go on an illegal line
	}
	switch {
	case step.Keyword == "legal" && len(illegal) > 0:
		return differs(strings.Join(fix, "\n"), "expected to be legal: %s%s", wording.Some(illegal, maxListed), t.explain(illegal))
	case step.Keyword == "illegal" && len(legal) > 0:
		return differs(strings.Join(fix, "\n"), "expected to be illegal: %s", wording.Some(legal, maxListed))
	}
	t.visitAfter(legal)
	return nil
}

func (t *caseRun) refused(step dsl.Step) *mismatch {
	if m := t.onlyCanonical(step); m != nil {
		return m
	}
	turn := step.Turns[0]
	if legal, _ := t.divide(step.Turns); t.fault != nil {
		return nil
	} else if legal != nil {
		return differs(record.Turns("legal", turn), "expected %s to be refused, but it is legal", turn)
	}
	refusal := t.refusalOf(turn)
	if strings.Contains(refusal.Reason, step.Text) {
		return nil
	}
	return differs(record.WithText("refused "+turn, refusal.Reason),
		"expected the refusal of %s to contain %q, but it is: %s", turn, step.Text, because(refusal))
}

// explain gives a line for each of the first few turns, with why it is refused.
func (t *caseRun) explain(turns []string) string {
	var lines strings.Builder
	for _, turn := range turns[:min(len(turns), maxExplained)] {
		if refusal := t.refusalOf(turn); refusal != nil {
			fmt.Fprintf(&lines, "\n  %s: %s", turn, because(refusal))
		}
	}
	return lines.String()
}

// without returns the turns that are not among the others. Letter case does not count, as in a parsed turn.
func without(turns, others []string) []string {
	among := make(map[string]bool, len(others))
	for _, turn := range others {
		among[strings.ToLower(turn)] = true
	}
	return slices.DeleteFunc(slices.Clone(turns), func(turn string) bool { return among[strings.ToLower(turn)] })
}
