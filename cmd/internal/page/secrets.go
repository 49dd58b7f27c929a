package page

// A game with secrets. Its turns never reach a page, which has only the name under which its host holds them.

import (
	"errors"
	"slices"

	"example.org/rules/interp"
)

// Kept is what a host holds of such a game.
type Kept struct {
	Start    string   `json:"start"`
	Turns    []string `json:"turns"`
	Resigned string   `json:"resigned"`
}

var errNotHeld = errors.New("this game is no longer held: it has hidden information, so its address has only its name; begin a new one")

// Whole returns the game with what its host holds, or fails if that should be there and is not.
func (r Request) Whole() (Game, error) {
	game := r.Game
	switch {
	case r.Held == "" || r.Begin:
		return game, nil
	case r.Kept == nil:
		return game, errNotHeld
	}
	if game.Start, game.Turns, game.Resigned = r.Kept.Start, r.Kept.Turns, r.Kept.Resigned; r.Latest {
		game.At = len(game.Turns)
	}
	return game, nil
}

// chooseViewer is due while all the turns are on the board.
func (r *replay) chooseViewer(req Request) {
	r.Seats = validSeats(req.Seats, r.game)
	switch r.over = r.State().Result().Over || req.Resigned != ""; {
	case !r.game.HasSecrets(), r.over && req.As == interp.Referee:
		r.viewer = interp.Referee
	case req.Table != nil:
		r.viewer = req.Table.Seat
	default:
		r.viewer = r.Viewer(req.As)
	}
}

// seen returns all that the answer may be made from.
func (r *replay) seen() *interp.View { return r.View(r.viewer) }

// stepsOf returns those of a turn in progress. A guest's are the server's to keep, since one that could be taken back
// would be a free look at whatever it shows.
func (r *replay) stepsOf(req Request) []string {
	switch {
	case !r.game.HasSecrets():
		return req.Steps
	case !r.seen().Chooses(), req.Table != nil && r.At() < len(r.Turns()):
		return nil
	case req.Table != nil:
		return req.Table.Steps
	}
	return req.Steps
}

// permitHeld refuses what would show a person at the host's own screen another's secret.
func (r *replay) permitHeld(a Action) error {
	if a.Decide == "" && a.Play == "" && a.Attempt == nil || r.seen().Chooses() || r.Result().Over {
		return nil
	} else if r.State().Player() == interp.Chance {
		return refusal("it is the turn of chance")
	}
	return refusal("it is " + r.State().Player() + "'s turn")
}

// kept returns nil unless the host has something new to hold.
func (r *replay) kept(req Request) *Kept {
	if !r.game.HasSecrets() || req.Held == "" || !r.changed && !req.Begin {
		return nil
	}
	kept := &Kept{Start: req.Start, Resigned: r.resigned}
	for _, turn := range r.Turns() {
		kept.Turns = append(kept.Turns, turn.Text)
	}
	kept.Turns = append(kept.Turns, r.lost...)
	return kept
}

// chanceWord returns what chance is about to do, if its decisions share a name.
func chanceWord(state *interp.State) string {
	decisions := state.Decisions()
	if len(decisions) == 0 || decisions[0].Action != interp.Named || slices.ContainsFunc(decisions, func(d interp.Decision) bool { return d.Label != decisions[0].Label }) {
		return "draw"
	}
	return decisions[0].Label
}

// pointOf returns where a decision is made by pointing, if its value names a card: at one of those that shows.
func pointOf(d interp.Decision, view *interp.View) string {
	if d.Action != interp.Named || d.Target != "" || !view.Game().IsCard(d.Value) {
		return d.Target
	}
	for _, point := range view.Game().Points() {
		if view.At(point).Kind == d.Value {
			return point
		}
	}
	return ""
}
