package page

import (
	"errors"
	"slices"
	"strings"

	"example.org/rules/cmd/internal/session"
	"example.org/rules/interp"
	"example.org/rules/interp/picture"
)

// A motion is a piece going from one point to another, for the page to animate.
type motion struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// act carries out what the request asks, and returns the decisions that it made.
func (r *replay) act(req Request) (made []interp.Decision, err error) {
	if req.Table != nil {
		if err := r.permit(req.Action, *req.Table); err != nil {
			return nil, err
		}
	}
	switch {
	case req.Table != nil && req.Table.TakeBack != "":
		_, r.changed = r.TakeBackOf(func(player string) bool { return player == req.Table.TakeBack })
	case req.Resign != "":
		if err := r.ResignFor(req.Resign); err != nil {
			return nil, refusal(err.Error())
		}
		r.changed = true
	case req.Attempt != nil:
		made, err = r.attempt(*req.Attempt)
	case req.Roll && r.State().Player() == interp.Chance:
		if req.Play, err = randomTurn(r.State()); err == nil {
			made, err = r.PlayTyped(req.Play)
		}
	case req.Play != "":
		made, err = r.PlayTyped(req.Play)
	case req.Decide != "":
		made = make([]interp.Decision, 1)
		made[0], err = r.Decide(req.Decide)
	}
	if errors.Is(err, session.ErrOver) {
		return nil, refusal(err.Error())
	} else if err != nil {
		return nil, err
	}
	if _, begun := r.State().Begun(); len(made) > 0 && !begun || r.changed {
		r.resigned, r.lost, r.dropped, r.changed = r.Resigned(), nil, "", true
	}
	return made, nil
}

func refusal(reason string) error { return &interp.TurnError{Reason: reason} }

// permit refuses what a guest may not do.
func (r *replay) permit(a Action, table Table) error {
	chooser := r.State().Player()
	switch {
	case a == Action{} && table.TakeBack == "":
	case r.dropped != "":
		return refusal("the game is held up, since its script has changed and no longer allows all the turns")
	case table.TakeBack != "":
	case table.Seat == "":
		return refusal("you are watching, and have no seat")
	case r.At() < len(r.Turns()):
		return refusal("you are looking back: go to the latest turn first")
	case r.Result().Over:
		return refusal("the game is over")
	case a.Resign != "" && a.Resign != table.Seat:
		return refusal("you can resign only for yourself")
	case a.Resign != "":
	case chooser == interp.Chance && a != Action{Roll: true}:
		return refusal("the dice must be rolled first")
	case r.nextPlayer() != table.Seat:
		return refusal("it is " + r.nextPlayer() + "'s turn")
	}
	return nil
}

// nextPlayer returns who chooses next, or for whom the dice are rolled.
func (r *replay) nextPlayer() string {
	if player := r.State().Player(); player != interp.Chance {
		return player
	}
	return r.game.Players()[picture.Of(r.State()).Mover]
}

// attempt makes the decisions that an attempt can only mean, or refuses it.
func (r *replay) attempt(a Attempt) ([]interp.Decision, error) {
	way, err := chainTo(r.State(), a)
	if err != nil {
		return nil, err
	}
	if way == nil {
		return nil, r.refuse(a)
	}
	for _, d := range way {
		if _, err := r.Decide(d.Text); err != nil {
			return nil, err
		}
	}
	return way, nil
}

// refuse writes an attempt as the turn that it would be, and has the rules say what is wrong with it.
func (r *replay) refuse(a Attempt) error {
	decisions := r.State().Decisions()
	like := interp.Decision{Action: interp.Move}
	if i := slices.IndexFunc(decisions, func(d interp.Decision) bool { return d.Target != "" && d.Origin == "" }); i >= 0 && a.Origin == "" {
		like = decisions[i]
	} else if a.Origin == "" {
		if !slices.ContainsFunc(decisions, func(d interp.Decision) bool { return d.Origin != "" }) {
			return refusal("nothing on the board can be chosen now: use a button")
		}
		return refusal("first choose the piece to move")
	}
	turn := attemptedTurn(r.State(), like, a)
	err := r.State().Clone().Play(turn)
	if _, refused := errors.AsType[*interp.TurnError](err); !refused {
		return refusal("make " + turn + " one step at a time")
	}
	return err
}

func attemptedTurn(state *interp.State, like interp.Decision, a Attempt) string {
	sofar, _ := state.Begun()
	action := a.Origin + "-" + a.Target
	switch {
	case like.Action != interp.Move:
		action = strings.TrimSuffix(like.Text, like.Target) + a.Target
	case strings.HasSuffix(sofar, "x"+a.Origin):
		return sofar + "x" + a.Target
	case state.At(a.Target) != interp.Piece{}:
		action = a.Origin + "x" + a.Target
	}
	return strings.TrimPrefix(sofar+","+action, ",")
}
