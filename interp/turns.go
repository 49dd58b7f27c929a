package interp

import (
	"iter"
	"slices"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/text/notation"
)

// Turns returns the legal turns, sorted; a finished game has none. If a turn is begun, they are the whole
// turns that go on from there. With more than half a million it fails with [ErrTooManyTurns].
//
// In a game that merges routes, a player's turns with the same outcome are one, and the first of them by the
// text of its decisions stands for all.
func (s *State) Turns() ([]string, error) { return s.list((*core.State).Walk) }

// Routes is like [State.Turns], but has every way to play each turn, also in a game that merges routes.
func (s *State) Routes() ([]string, error) { return s.list((*core.State).WalkRoutes) }

// A walk visits the turns, or the routes.
type walk = func(*core.State, func([]notation.Step) bool) error

func (s *State) list(walk walk) ([]string, error) {
	var turns []string
	err := walk(s.core(), func(steps []notation.Step) bool {
		turns = append(turns, notation.Text(steps))
		return len(turns) <= notation.MaxListed
	})
	switch {
	case err != nil:
		return nil, err
	case len(turns) > notation.MaxListed:
		return nil, ErrTooManyTurns
	}
	slices.Sort(turns)
	return slices.Compact(turns), nil
}

// EachTurn yields the legal turns one by one, in the order of their decisions (of their text, where routes are
// merged), so that a caller who needs only some does not wait for all. A fault in the rules is yielded last.
// The loop may change s.
func (s *State) EachTurn() iter.Seq2[string, error] { return s.each((*core.State).Walk) }

// EachRoute is like [State.EachTurn], for [State.Routes].
func (s *State) EachRoute() iter.Seq2[string, error] { return s.each((*core.State).WalkRoutes) }

func (s *State) each(walk walk) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		if err := walk(s.core().Clone(), func(steps []notation.Step) bool { return yield(notation.Text(steps), nil) }); err != nil {
			yield("", err)
		}
	}
}

// Play plays a whole turn that is written in full; [State.Parse] expands short forms. If it refuses the turn,
// with a [*TurnError], the state is unchanged. If the turn runs into a fault in the rules, it is played, and
// Play returns what [State.Err] does.
func (s *State) Play(turn string) error {
	parsed, err := dsl.ParseTurn(turn)
	if err != nil {
		return s.malformed(turn, err)
	}
	steps, err := s.core().Find(parsed)
	switch {
	case err != nil:
		return err
	case steps == nil:
		return s.illegal(parsed)
	}
	for _, step := range steps[len(s.core().Begun()):] {
		s.core().Apply(step.Decision)
	}
	return s.Err()
}
