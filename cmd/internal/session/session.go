// Package session is a game in progress, for every front end: its history, who sits where, resigning, and
// its forms as a saved game and as a golden case.
//
// Only what takes a file's path touches the disk, so a session also works where there is none.
package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/rules/interp"
)

// A Session is a state with its history, and what the rules do not know. It is not safe for concurrent use.
type Session struct {
	StartPosition string // if it is known; see [Session.Saved]

	// Seats has the level of each player whom the computer plays.
	Seats map[string]string

	state      *interp.State
	turns      []interp.Turn // nil until Turns needs them, since listing them after each turn would be slow
	undone     int           // how many of the turns are not on the board
	steps      []string      // the decisions so far of the turn in progress
	resigned   string
	source     string // the file that was resumed, if all of it held
	sourceData []byte // what was read from it
}

// New returns a session that goes on from a state between two turns, which it takes over.
func New(state *interp.State) *Session { return &Session{state: state} }

// Start returns a session at a one-line position, or at the game's own start if that is "".
func Start(game *interp.Game, position string) (*Session, error) {
	state := game.Start()
	if position == "" || position == state.Position() {
		return New(state), nil
	}
	state, err := game.SetUp(position)
	if err != nil {
		return nil, err
	}
	return New(state), nil
}

// Game returns the game that is being played.
func (s *Session) Game() *interp.Game { return s.state.Game() }

// State returns what is on the board, to look at. Only the session may change it.
func (s *Session) State() *interp.State { return s.state }

// Result returns how the game stands, by its rules or by a resignation.
func (s *Session) Result() interp.Result {
	if s.resigned == "" {
		return s.state.Result()
	}
	r := interp.Result{Over: true, Reason: s.resigned + " resigns"}
	for _, team := range s.Game().Teams() {
		if slices.Contains(team, s.resigned) {
			r.Losers = team
		} else {
			r.Winner, r.Winners = team[0], team
		}
	}
	return r
}

// IsPerson reports whether neither the computer nor the dice choose for a player.
func (s *Session) IsPerson(player string) bool {
	_, seated := s.Seats[player]
	return player != interp.Chance && !seated
}

// HasPeople reports whether a person plays at all.
func (s *Session) HasPeople() bool { return len(s.People()) > 0 }

// Why a player cannot resign. ErrOver is also why nobody can move after a resignation.
var (
	ErrOver    = errors.New("the game is over")
	ErrNotTwo  = errors.New("only a game for one or two players or teams is decided by resigning")
	ErrRolling = errors.New("the dice must be rolled first")
)

// Resign is [Session.ResignFor] the player to move.
func (s *Session) Resign() error {
	if len(s.Game().Teams()) <= 2 && s.state.Player() == interp.Chance && s.resigned == "" {
		return ErrRolling
	}
	return s.ResignFor(s.state.Player())
}

// ResignFor gives up the game for a player, and any partners. Turns that were undone are dropped.
func (s *Session) ResignFor(player string) error {
	switch players := s.Game().Players(); {
	case s.Result().Over:
		return ErrOver
	case len(s.Game().Teams()) > 2:
		return ErrNotTwo
	case !slices.Contains(players, player):
		return fmt.Errorf("%s cannot resign: the players are %s", player, strings.Join(players, ", "))
	}
	s.DropSteps()
	s.resigned = player
	s.branch()
	return nil
}

// Resigned returns the player who has given up, or "".
func (s *Session) Resigned() string { return s.resigned }

// Unresign takes back a resignation.
func (s *Session) Unresign() { s.resigned = "" }

// playable adds to the rules' own refusals the one that they cannot know.
func (s *Session) playable() error {
	if s.resigned != "" {
		return fmt.Errorf("%w: %s has resigned", ErrOver, s.resigned)
	}
	return nil
}
