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
		err = r.permit(req.Action, *req.Table)
	} else if req.Held != "" {
		err = r.permitHeld(req.Action)
	}
	switch {
	case err != nil:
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
		made, err = r.roll()
	case req.Play != "" && req.Held == "" && req.Table == nil: // whoever asks has the whole game
		made, err = r.PlayTyped(interp.Referee, req.Play)
	case req.Play != "":
		made, err = r.PlayTyped(r.viewer, req.Play)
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
		r.noteChange()
	}
	return made, nil
}

// mostRolls bounds the turns of chance that are played at one go.
const mostRolls = 100

// roll plays the turn of chance. With secrets it plays any that follow too, as a deal may take several, and tells of none.
func (r *replay) roll() (made []interp.Decision, err error) {
	for rolls := 0; err == nil && r.State().Player() == interp.Chance && rolls < mostRolls; rolls++ {
		var turn string
		if turn, err = randomTurn(r.State()); err == nil && !r.game.HasSecrets() {
			return r.PlayTyped(interp.Referee, turn)
		} else if err == nil {
			err, r.changed = r.Play(turn), true
		}
	}
	return nil, err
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
	if r.game.HasSecrets() { // trying chains would tell where they lead
		return nil, r.refuse(a)
	}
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
	} else if i := slices.IndexFunc(decisions, func(d interp.Decision) bool { return pointOf(d, r.seen()) != d.Target }); i >= 0 {
		return r.refuseCard(decisions[i].Label, r.seen().At(a.Target).Kind)
	} else if a.Origin == "" {
		if !slices.ContainsFunc(decisions, func(d interp.Decision) bool { return d.Origin != "" }) {
			return refusal("nothing on the board can be chosen now: use a button")
		}
		return refusal("first choose the piece to move")
	}
	turn := attemptedTurn(r.State(), r.seen(), like, a)
	err := r.State().Clone().Play(turn)
	if r.game.HasSecrets() {
		_, err = r.seen().Parse(turn)
	}
	if _, refused := errors.AsType[*interp.TurnError](err); !refused {
		return refusal("make " + turn + " one step at a time")
	}
	return err
}

// refuseCard says why an action cannot name the card that was pointed at.
func (r *replay) refuseCard(action, card string) error {
	sofar, _ := r.State().Begun()
	if _, err := r.seen().Parse(strings.TrimPrefix(sofar+","+action+"="+card, ",")); errors.Is(err, interp.ErrIllegal) {
		return err
	}
	return refusal("choose one of the marked cards")
}

func attemptedTurn(state *interp.State, view *interp.View, like interp.Decision, a Attempt) string {
	sofar, _ := state.Begun()
	action := a.Origin + "-" + a.Target
	switch {
	case like.Action != interp.Move:
		action = strings.TrimSuffix(like.Text, like.Target) + a.Target
	case strings.HasSuffix(sofar, "x"+a.Origin):
		return sofar + "x" + a.Target
	case view.At(a.Target) != interp.Piece{}:
		action = a.Origin + "x" + a.Target
	}
	return strings.TrimPrefix(sofar+","+action, ",")
}
