package golden

// Turns in a game's own notation. Short forms are not read here, since what they mean changes with the rules.

import (
	"errors"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/own"
)

// isOwn reports whether a word is not canonical, or is so only as the name of an action, which a notation reads otherwise.
func (t *caseRun) isOwn(word string) bool {
	turn, err := dsl.ParseTurn(word)
	if err != nil || len(t.game.Notations()) == 0 || turn[0].Name == "" || turn[0].Name == "pass" {
		return err != nil
	}
	if steps, _ := (*core.State)(t.state).Find(turn); steps != nil { // a fault shows again in playing it
		return false
	}
	return (len(turn[0].Name) == 1 || strings.ContainsAny(turn[0].Name, "0123456789")) && t.notationOf(t.state, word) != nil
}

// notationOf returns the first notation that has a legal turn for a word, or else the first that knows the word, or nil.
func (t *caseRun) notationOf(s *interp.State, word string) (first *interp.Notation) {
	for _, n := range t.game.Notations() {
		turns, known, err := (*own.Notation)(n).Match((*core.State)(s), word)
		if len(turns) == 1 || err != nil {
			return n
		} else if known && first == nil {
			first = n
		}
	}
	return first
}

func (t *caseRun) playOwn(s *interp.State, word string) error {
	if n := t.notationOf(s, word); n != nil {
		return n.Play(s, word)
	}
	for _, n := range t.game.Notations() {
		if parts, err := (*own.Notation)(n).Split(word); err != nil {
			return err
		} else if parts != nil {
			for _, part := range parts {
				if err := n.Play(s, part); err != nil {
					return err
				}
			}
			return nil
		}
	}
	return t.game.Notations()[0].Play(s, word)
}

// translate makes a step's turns canonical, as far as they are legal. It returns what undoes that in a list.
func (t *caseRun) translate(step *dsl.Step) (asWritten func([]string) []string) {
	written := map[string]string{}
	step.Turns = slices.Clone(step.Turns)
	for i, word := range step.Written {
		if !t.isOwn(word) {
			continue
		}
		step.Turns[i] = word
		after := t.state.Clone()
		if err := t.playOwn(after, word); !errors.As(err, new(*interp.TurnError)) && len(after.History()) == len(t.state.History())+1 {
			step.Turns[i] = after.History()[len(t.state.History())].Text
			written[step.Turns[i]] = word
		}
	}
	return func(turns []string) (words []string) {
		for _, turn := range turns {
			if word := written[turn]; word != "" {
				turn = word
			}
			words = append(words, turn)
		}
		return words
	}
}

// onlyCanonical keeps a line from passing only because its turn is not understood.
func (t *caseRun) onlyCanonical(step dsl.Step) *mismatch {
	if i := slices.IndexFunc(step.Written, t.isOwn); i >= 0 && step.Keyword != "legal" {
		return misplaced("%s is in the game's own notation, but %s takes only canonical turns, such as a1xb2", step.Written[i], step.Keyword)
	}
	return nil
}
