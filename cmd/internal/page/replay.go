package page

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/rules/cmd/internal/session"
	"example.org/rules/dsl"
	"example.org/rules/interp"
)

// A replay is as much of a page's game as the script allows.
type replay struct {
	*session.Session
	*loaded
	resigned string   // after the last turn, which need not be on the board
	lost     []string // the turns from the first that is not legal
	dropped  string   // why that one is not
	viewer   string
	over     bool          // after the last turn
	shown    []interp.Turn // the turns as they are shown, if some of them are not on the board
	changed  bool          // an action has changed the turns or the result
}

func (l *loaded) replay(req Request) (*replay, error) {
	game := req.Game
	r, err := l.playAll(game)
	if err != nil {
		return nil, err
	}
	if game.Start == "" {
		r.StartPosition = l.start
	}
	if r.chooseViewer(req); game.At < len(game.Turns) && (l.game.Notation() != nil || l.game.HasSecrets()) {
		r.shown = r.History(r.viewer, l.game.Notation())
	}
	if err := r.Seek(game.At); err != nil {
		return nil, err
	}
	if r.resigned = game.Resigned; r.resigned != "" && r.At() == len(game.Turns) && r.ResignFor(r.resigned) != nil {
		r.resigned = "" // an edit of the script has ended the game, or changed its players
	}
	if game.At <= len(r.Turns()) && r.Resigned() == "" {
		r.RestoreSteps(r.stepsOf(req))
	}
	return r, nil
}

func (l *loaded) playAll(game Game) (*replay, error) {
	if state, known := l.states.take(historyKey(game.Start, game.Turns)); known {
		return &replay{Session: session.New(state), loaded: l}, nil
	}
	s, err := session.Start(l.game, game.Start)
	if err != nil {
		return nil, err
	}
	r := &replay{Session: s, loaded: l}
	i, err := s.PlayAll(game.Turns)
	if refusal, refused := errors.AsType[*interp.TurnError](err); refused && l.game.HasSecrets() {
		r.lost, r.dropped = game.Turns[i:], fmt.Sprintf("the game is shown before turn %d, which the rules do not allow", i+1)
	} else if err != nil && l.game.HasSecrets() {
		return nil, fmt.Errorf("%w\nThis happens in turn %d.", err, i+1) //nolint:staticcheck // it is shown as it is
	} else if refused {
		r.lost = game.Turns[i:]
		r.dropped = fmt.Sprintf("the game is shown before turn %d, %s, which the rules do not allow: %s", i+1, game.Turns[i], refusal.Reason)
	} else if err != nil {
		return nil, fmt.Errorf("%w\nThis happens in turn %d, %s.", err, i+1, game.Turns[i]) //nolint:staticcheck // it is shown as it is
	}
	return r, nil
}

// noteChange is due when the turns or the result are new.
func (r *replay) noteChange() {
	r.resigned, r.lost, r.dropped, r.changed = r.Resigned(), nil, "", true
}

// saved returns the game as a file at a path would hold it, with any turns that an edit of the script has made illegal.
func (r *replay) saved(file string, seats map[string]string) *dsl.Saved {
	r.Seats = validSeats(seats, r.game)
	saved := r.Saved(file)
	if r.At() == len(r.Turns()) {
		for _, turn := range r.lost {
			saved.Turns = append(saved.Turns, dsl.SavedTurn{Text: turn})
		}
	}
	return saved
}

// validSeats leaves out what an address may still hold after an edit of the script.
func validSeats(seats map[string]string, game *interp.Game) map[string]string {
	valid := map[string]string{}
	for _, player := range game.Players() {
		if slices.Contains(levels, seats[player]) {
			valid[player] = seats[player]
		}
	}
	return valid
}

// keep holds on to a state for the next question about its game.
func (l *loaded) keep(start string, r *replay) {
	if r.State().Err() == nil {
		r.DropSteps()
		l.states.put(historyKey(start, r.Played()), r.State(), mostStates)
	}
}

func historyKey(start string, turns []string) string {
	return fmt.Sprintf("%q %d %s", start, len(turns), strings.Join(turns, " "))
}
