package session

// A session as a saved game, and back, with no file.

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp"
)

// Saved returns the turns on the board as a saved game, for a file at a path or for [NoFile]. It has every
// parameter, so that the game outlives a change of defaults.
func (s *Session) Saved(file string) *dsl.Saved {
	if s.StartPosition == "" {
		start := s.state.Clone()
		for start.Undo() {
		}
		s.StartPosition = start.Position()
	}
	saved := &dsl.Saved{
		Game:        gameLine(file, s.Game(), func(interp.Param) bool { return true }),
		Fingerprint: s.Game().Fingerprint(),
		Position:    s.StartPosition,
		Resigned:    s.resigned,
		Result:      s.Result().String(),
	}
	for _, player := range slices.Sorted(maps.Keys(s.Seats)) {
		saved.Bots = append(saved.Bots, dsl.SavedBot{Player: player, Level: s.Seats[player]})
	}
	for _, turn := range s.Played() {
		saved.Turns = append(saved.Turns, dsl.SavedTurn{Text: turn})
	}
	return saved
}

// ParamsOf returns a saved game's parameters, as [interp.Config] takes them.
func ParamsOf(saved *dsl.Saved) map[string]string {
	params := map[string]string{}
	for _, p := range saved.Game.Params {
		params[p.Name] = p.Value
	}
	return params
}

// SeatsOf returns a saved game's [Session.Seats].
func SeatsOf(saved *dsl.Saved) map[string]string {
	seats := map[string]string{}
	for _, bot := range saved.Bots {
		seats[bot.Player] = bot.Level
	}
	return seats
}

// TurnsOf returns the texts of a saved game's turns.
func TurnsOf(saved *dsl.Saved) []string {
	turns := make([]string, len(saved.Turns))
	for i, turn := range saved.Turns {
		turns[i] = turn.Text
	}
	return turns
}

// A BrokenError says that a saved turn no longer holds. The session that comes with it stands just before
// that turn.
type BrokenError struct{ Cause *dsl.Error }

func (e BrokenError) Error() string { return e.Cause.Error() }
func (e BrokenError) Unwrap() error { return e.Cause }

// Restore plays a saved game again, which messages call name, by the rules of game. It warns of what has
// changed since the game was saved.
func Restore(name string, saved *dsl.Saved, game *interp.Game, warn func(error)) (*Session, error) {
	if saved.Fingerprint != "" && !game.HadFingerprint(saved.Fingerprint) {
		warn(&dsl.Error{File: name, Message: "warning: the script " + game.File() + " has changed since the game was saved"})
	}
	s, err := Start(game, saved.Position)
	if err != nil {
		return nil, &dsl.Error{File: name, Message: "the start position no longer holds: " + err.Error()}
	}
	for _, warning := range s.state.Warnings() {
		warn(&dsl.Error{File: name, Message: warning.Message})
	}
	s.Seats = SeatsOf(saved)
	i, err := s.PlayAll(TurnsOf(saved))
	if refusal, refused := errors.AsType[*interp.TurnError](err); refused {
		return s, BrokenError{&dsl.Error{
			File: name, Line: saved.Turns[i].Line,
			Message: fmt.Sprintf("turn %d, %s, no longer holds: %s", i+1, saved.Turns[i].Text, refusal.Reason),
		}}
	}
	if err != nil {
		return nil, err
	}
	if saved.Resigned != "" && !s.Result().Over {
		if players := game.Players(); len(game.Teams()) > 2 || !slices.Contains(players, saved.Resigned) {
			return nil, &dsl.Error{File: name, Message: saved.Resigned + " cannot have resigned: the players are " + strings.Join(players, ", ")}
		}
		s.resigned = saved.Resigned
	}
	if now := s.Result().String(); now != saved.Result {
		warn(&dsl.Error{File: name, Message: fmt.Sprintf("warning: the saved result is %q, but the turns now give %q", saved.Result, now)})
	}
	return s, nil
}
