package session

// A turn made one decision at a time, as a person does by pointing.

import (
	"slices"
	"strings"

	"example.org/rules/interp"
)

// Steps returns the texts of the decisions so far in the turn in progress.
func (s *Session) Steps() []string { return slices.Clone(s.steps) }

// DropSteps takes back the turn in progress, if there is one.
func (s *Session) DropSteps() {
	if _, begun := s.state.Begun(); begun {
		s.state.Undo()
	}
	s.steps = nil
}

// Decide makes the decision that has a text, or refuses it with an [*interp.TurnError]. If that ends the turn, it
// replaces the turns that were undone.
func (s *Session) Decide(text string) (interp.Decision, error) {
	if err := s.playable(); err != nil {
		return interp.Decision{}, err
	}
	made, ok := s.decide(text)
	if !ok {
		return made, &interp.TurnError{Kind: interp.ErrIllegal, Reason: text + " cannot be chosen now"}
	}
	s.steps = append(s.steps, text)
	if _, begun := s.state.Begun(); !begun {
		s.branch()
	}
	return made, s.state.Err()
}

// RestoreSteps makes again what [Session.Steps] returned, and keeps the turns that were undone. After an edit
// of the script, a step may be illegal or may end the turn. It is then left for the player to make again.
func (s *Session) RestoreSteps(texts []string) {
	for _, text := range texts {
		if _, ok := s.decide(text); !ok {
			return
		}
		if _, begun := s.state.Begun(); !begun {
			s.state.UndoDecision()
			return
		}
		s.steps = append(s.steps, text)
	}
}

func (s *Session) decide(text string) (made interp.Decision, ok bool) {
	decisions := s.state.Decisions()
	i := slices.IndexFunc(decisions, func(d interp.Decision) bool { return d.Text == text })
	if i < 0 {
		return made, false
	}
	_ = s.state.Decide(decisions[i]) // a fault stays in the state
	return decisions[i], true
}

// PlayTyped plays a turn in any form that a viewer may type, and returns the decisions that it made.
func (s *Session) PlayTyped(viewer, typed string) ([]interp.Decision, error) {
	turn, err := s.Parse(viewer, typed)
	if err != nil {
		return nil, err
	}
	made := decideTurn(s.state, turn)
	if made != nil {
		s.branch()
	}
	return made, s.state.Err()
}

// DecisionsOf returns the decisions that a turn still needs, or nil if it is not legal.
func (s *Session) DecisionsOf(turn string) []interp.Decision {
	return decideTurn(s.state.Clone(), turn)
}

// decideTurn makes the decisions of a legal turn, trying only those that are written as it begins.
func decideTurn(state *interp.State, turn string) []interp.Decision {
	for _, d := range state.Decisions() {
		if !strings.Contains(turn, d.Target) || !strings.Contains(turn, d.Origin) {
			continue
		}
		_ = state.Decide(d) // a fault ends the turn, and stays in the state
		if sofar, begun := state.Begun(); !begun {
			if history := state.History(); history[len(history)-1].Text == turn {
				return []interp.Decision{d}
			}
		} else if strings.HasPrefix(turn, sofar) {
			if rest := decideTurn(state, turn); rest != nil {
				return append([]interp.Decision{d}, rest...)
			}
		}
		state.UndoDecision()
	}
	return nil
}
