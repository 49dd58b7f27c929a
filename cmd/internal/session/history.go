package session

import (
	"errors"
	"slices"

	"example.org/rules/interp"
)

// Turns returns the whole turns, also those that [Session.Seek] has undone. The caller must not change them.
func (s *Session) Turns() []interp.Turn {
	if s.turns == nil {
		s.turns = s.state.History()
	}
	return s.turns
}

// At returns how many of the turns are on the board.
func (s *Session) At() int { return len(s.Turns()) - s.undone }

// Played returns the texts of the turns that are on the board.
func (s *Session) Played() []string {
	texts := make([]string, s.At())
	for i := range texts {
		texts[i] = s.turns[i].Text
	}
	return texts
}

// branch makes the turns on the board the whole history.
func (s *Session) branch() {
	s.turns, s.undone = nil, 0
	if _, begun := s.state.Begun(); !begun {
		s.steps = nil
	}
}

// Parse is [interp.View.Parse], until a player has resigned.
func (s *Session) Parse(viewer, typed string) (string, error) {
	if err := s.playable(); err != nil {
		return "", err
	}
	return s.View(viewer).Parse(typed)
}

// Play is [interp.State.Play], until a player has resigned. The turn replaces those that were undone.
func (s *Session) Play(turn string) error {
	if err := s.playable(); err != nil {
		return err
	}
	err := s.state.Play(turn)
	if _, refused := errors.AsType[*interp.TurnError](err); !refused {
		s.branch()
	}
	return err
}

// PlayAll plays turns until one fails, and returns how many came before that one.
func (s *Session) PlayAll(turns []string) (int, error) {
	for i, turn := range turns {
		if err := s.Play(turn); err != nil {
			return i, err
		}
	}
	return len(turns), nil
}

// Seek undoes or redoes turns until a number of them, or as near as there are, are on the board. It drops
// a turn in progress.
func (s *Session) Seek(target int) error {
	s.DropSteps()
	target = min(max(target, 0), len(s.Turns()))
	for ; s.At() > target; s.undone++ {
		s.state.Undo()
	}
	for s.At() < target {
		next := s.turns[s.At()]
		s.undone-- // a turn that meets a fault is played all the same
		if err := s.state.Play(next.Text); err != nil {
			return err
		}
	}
	return nil
}

// TakeBack drops the latest turn of a person, if there is one, and all that came after it. So the computer
// does not just play again, and the dice that were rolled for that turn stand.
func (s *Session) TakeBack() (interp.Turn, bool) { return s.TakeBackOf(s.IsPerson) }

// TakeBackOf is [Session.TakeBack] for the latest turn of some of the players.
func (s *Session) TakeBackOf(among func(player string) bool) (interp.Turn, bool) {
	for i, turn := range slices.Backward(s.Turns()[:s.At()]) {
		if among(turn.Player) {
			_ = s.Seek(i) // only going forward can fail
			s.Unresign()
			s.branch()
			return turn, true
		}
	}
	return interp.Turn{}, false
}
