package golden

import (
	"errors"
	"fmt"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/record"
	"example.org/rules/interp/wording"
)

// Outcome returns the lines of a case that check a result, with its reason and scores.
func Outcome(result interp.Result) []string { return record.Outcome(result) }

// CaseOf returns a case that reaches the state after its latest whole turn, and checks what is remembered,
// who moves, the legal turns if they can be listed, and the result.
// It plays all the turns, since repetition depends on them.
func CaseOf(state *interp.State) (string, error) {
	if _, begun := state.Begun(); begun {
		state = state.Clone()
		state.Undo()
	}
	legal, err := state.Turns()
	if err != nil && !errors.Is(err, interp.ErrTooManyTurns) {
		return "", err
	}
	var w record.Writer
	turns := (*core.State)(state).TurnTexts()
	if len(turns) == 0 {
		w.Case("at the start")
	} else {
		w.Case(fmt.Sprintf("after turn %d, %s", len(turns), turns[len(turns)-1]))
	}
	start := state.Clone()
	for start.Undo() {
	}
	if position := start.Position(); position != state.Game().Start().Position() {
		w.Add("position " + position)
	}
	for _, some := range wording.Wrap(turns, record.Width) {
		w.Play(some)
	}
	w.Remembered(nil, (*core.State)(state))
	if player := state.Player(); player != "" {
		if w.Add(record.Turn(player)); err == nil {
			w.Moves(legal)
		}
	}
	w.Outcome(state.Result())
	return w.String(), nil
}

// OpeningCase returns a case that plays the first legal turn a number of times, and counts the others.
func OpeningCase(game *interp.Game, turns int) (string, error) {
	var w record.Writer
	w.Case("the first turns")
	state := game.Start()
	for ; turns > 0 && !state.Result().Over; turns-- {
		legal, err := state.Turns()
		if errors.Is(err, interp.ErrTooManyTurns) {
			break
		} else if err != nil {
			return "", err
		}
		w.Add(record.Turn(state.Player()), record.Perft(1, uint64(len(legal))))
		w.Play(legal[0])
		if err := state.Play(legal[0]); err != nil {
			return "", err
		}
	}
	w.Remembered(nil, (*core.State)(state))
	w.Outcome(state.Result())
	return w.String(), nil
}
