package golden

// The lines that say what a player sees.

import (
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
)

// viewOf returns the view that a line is about.
func (t *caseRun) viewOf(step dsl.Step) (*interp.View, *mismatch) {
	if _, err := t.core().Positions().Player(step.Player); err != nil {
		return nil, misplaced("%v", err)
	} else if !t.game.HasSecrets() {
		return nil, misplaced("the game hides nothing; for what everyone sees, write expect")
	}
	view, _ := t.state.View(step.Player) // it is a player's
	if t.fault = (*core.View)(view).Scene().Fault; t.fault != nil {
		return nil, nil
	}
	return view, nil
}

func (t *caseRun) sees(step dsl.Step) *mismatch {
	view, wrong := t.viewOf(step)
	if view == nil {
		return wrong
	}
	return t.compareEntries(step, "sees "+dsl.Quote(step.Player), step.Player+" sees", func(entry dsl.Position) (dsl.Position, error) {
		return t.core().Positions().ActualSeen(entry, step.Entries, (*core.View)(view).Scene())
	})
}

func (t *caseRun) hidden(step dsl.Step) *mismatch {
	view, wrong := t.viewOf(step)
	if view == nil {
		return wrong
	}
	var shown []string
	for _, name := range step.Names {
		hidden, err := t.core().Positions().Withholds(name, (*core.View)(view).Scene())
		if point := strings.ToLower(name); slices.Contains(t.game.Points(), point) {
			hidden, err = (*core.View)(view).Covers(point), nil
		}
		if err != nil {
			return misplaced("%v", err)
		} else if !hidden {
			shown = append(shown, name)
		}
	}
	if shown == nil {
		return nil
	}
	return misplaced("expected %s to be hidden from %s, who sees: %s", strings.Join(shown, " "), step.Player, view.Position())
}

func (t *caseRun) history(step dsl.Step) *mismatch {
	view, wrong := t.viewOf(step)
	if view == nil {
		return wrong
	}
	var turns []string
	for _, turn := range view.History() {
		turns = append(turns, turn.Text)
	}
	if turns = turns[max(len(turns)-len(step.Turns), 0):]; slices.EqualFunc(turns, step.Turns, strings.EqualFold) {
		return nil
	} else if turns == nil {
		return misplaced("expected %s to have seen some turns, but none has been played", step.Player)
	}
	seen := strings.Join(turns, " ")
	return differs("history "+dsl.Quote(step.Player)+" "+seen, "expected the last turns to look to %s like %s, but they are %s", step.Player, strings.Join(step.Turns, " "), seen)
}
