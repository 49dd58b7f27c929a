package page

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/rules/interp"
	"example.org/rules/interp/picture"
	"example.org/rules/interp/wording"
)

// A view is all that a page shows. The types in the page's api.js describe its fields.
type view struct {
	Title     string           `json:"title"`
	Rules     string           `json:"rules"`
	Players   []string         `json:"players"`
	Levels    []string         `json:"levels"`
	Params    []param          `json:"params"`
	Start     string           `json:"start"`
	Turns     []turn           `json:"turns"`
	Dropped   string           `json:"dropped"`
	At        int              `json:"at"`
	Steps     []string         `json:"steps"`
	Player    string           `json:"player"`
	Rolling   bool             `json:"rolling"`
	Decisions []decision       `json:"decisions"`
	Result    *result          `json:"result,omitempty"`
	Refusal   string           `json:"refusal"`
	Warnings  []string         `json:"warnings"`
	Motions   []motion         `json:"motions"`
	Picture   *picture.Picture `json:"picture"`
	SVG       string           `json:"svg"`

	Announcements []string          `json:"announcements"`
	Position      string            `json:"position"`
	OwnPosition   string            `json:"ownPosition,omitempty"`
	Resigned      string            `json:"resigned"`
	MayResign     bool              `json:"mayResign"`
	Turned        int               `json:"turned"`
	TurnStep      int               `json:"turnStep"`
	Landings      map[string]string `json:"landings,omitempty"`

	Secrets *secrets `json:"secrets,omitempty"`
}

// secrets is what a page knows of a game that has any.
type secrets struct {
	Viewer string `json:"viewer"`
	Pass   string `json:"pass"`
	Chance string `json:"chance"`
	Over   bool   `json:"over"`
}

type turn struct {
	Player string `json:"player"`
	Text   string `json:"text"`
	Shown  string `json:"shown,omitempty"` // in the game's own notation
}

type decision struct {
	Text    string        `json:"text"`
	Act     interp.Action `json:"act"`
	Origin  string        `json:"origin,omitempty"`
	Target  string        `json:"target,omitempty"`
	Label   string        `json:"label,omitempty"`
	Kind    int           `json:"kind"`
	Warning string        `json:"warning,omitempty"`
	Card    bool          `json:"card,omitempty"`
}

type result struct {
	Winner string             `json:"winner"`
	Reason string             `json:"reason"`
	Scores map[string]float64 `json:"scores,omitempty"`

	Winners []string       `json:"winners,omitempty"`
	Losers  []string       `json:"losers,omitempty"`
	Places  map[string]int `json:"places,omitempty"`
}

type param struct {
	Name    string   `json:"name"`
	Doc     string   `json:"doc"`
	Type    string   `json:"type"`
	Value   string   `json:"value"`
	Default string   `json:"default"`
	Choices []string `json:"choices,omitempty"`
	Min     any      `json:"min,omitempty"`
	Max     any      `json:"max,omitempty"`
}

// answerView carries out the request's action, unless something is already known to be wrong with it.
func (r *replay) answerView(req Request, wrong error) Answer {
	var made []interp.Decision
	if req.Edit == nil {
		made, wrong = r.act(req)
	}
	refused := ""
	if refusal, ok := errors.AsType[*interp.TurnError](wrong); ok {
		refused = strings.TrimSuffix(refusal.Reason+"; "+refusal.Hint, "; ")
	} else if wrong != nil && req.Edit != nil {
		refused = wrong.Error()
	} else if wrong != nil {
		return AnswerOf(nil, wrong)
	}
	v := r.view(req, made)
	v.Refusal = refused
	if req.Table == nil {
		return AnswerOf(v, nil)
	}
	v.Warnings = []string{} // they quote the script
	answer := AnswerOf(v, nil)
	answer.Standing = &Standing{Title: v.Title, Players: v.Players, Rolling: v.Rolling, Dropped: v.Dropped, Secret: v.Secrets != nil, Steps: v.Steps}
	if v.At == len(v.Turns) {
		answer.Standing.Next = v.Player
	}
	for _, t := range v.Turns {
		if !slices.Contains(answer.Standing.Movers, t.Player) {
			answer.Standing.Movers = append(answer.Standing.Movers, t.Player)
		}
	}
	if r.changed || req.Table.New {
		answer.Standing.Saved = r.saved(req.Table.File, req.Seats)
	}
	return answer
}

func (r *replay) view(req Request, made []interp.Decision) *view {
	state, game := r.State(), r.game
	v := &view{
		Title: game.Title(), Rules: game.Rules(), Players: game.Players(), Levels: levels, Params: paramsOf(game),
		Start: req.Start, Turns: []turn{}, Decisions: []decision{}, Motions: []motion{}, Warnings: []string{},
		Dropped: r.dropped, At: r.At(), Steps: append([]string{}, r.Steps()...),
		Resigned: r.resigned, MayResign: len(game.Teams()) <= 2,
	}
	if req.Table == nil { // guests set nothing up
		v.Position = r.seen().Position()
	}
	if n := game.Notation(); n != nil && req.Edit != nil {
		v.OwnPosition, _ = n.Position(state) // one that is half set up may have none
	}
	for _, d := range made {
		if d.Action == interp.Move {
			v.Motions = append(v.Motions, motion{d.Origin, d.Target})
		}
	}
	shown := r.shown
	if r.At() == len(r.Turns()) && (game.Notation() != nil || game.HasSecrets()) {
		shown = r.History(r.viewer, game.Notation())
	}
	turns := r.Turns()
	if game.HasSecrets() {
		turns, v.Start = shown, ""
		v.Secrets = &secrets{Viewer: r.viewer, Over: r.over || r.Result().Over}
	}
	for i, t := range turns {
		if v.Turns = append(v.Turns, turn{Player: t.Player, Text: t.Text}); i < len(shown) && shown[i].Text != t.Text {
			v.Turns[i].Shown = shown[i].Text
		}
	}
	r.draw(v, req)
	v.Announcements = append(passIn(turns[:v.At], v.Steps), v.Picture.Announcements...)
	if end := r.Result(); end.Over {
		v.Result = &result{end.Winner, end.Reason, end.Scores, end.Winners, end.Losers, end.Places}
	} else if v.Player, v.Rolling = state.Player(), state.Player() == interp.Chance; v.Rolling {
		v.Player = v.Players[v.Picture.Mover]
	} else {
		r.offer(v)
	}
	warnings := game.Warnings()
	if v.Secrets == nil {
		warnings = append(state.Warnings(), warnings...)
	} else if v.Rolling {
		v.Secrets.Chance = chanceWord(state)
	} else if req.Table == nil {
		v.Secrets.Pass = r.PassTo(r.viewer)
	}
	for _, warning := range warnings {
		v.Warnings = append(v.Warnings, warning.Error())
	}
	return v
}

func (r *replay) draw(v *view, req Request) {
	v.Picture, v.TurnStep = picture.OfView(r.seen()), 2
	sides := r.habits().quarters
	for _, quarters := range sides {
		if quarters%2 == 1 {
			v.TurnStep = 1
		}
	}
	if v.Turned = req.Turned & 3; req.Near {
		v.Turned = sides[r.onlooker(req)]
	}
	v.Picture.Rename(r.game.Notation())
	v.Picture.Turn(v.Turned)
	v.SVG = v.Picture.BoardSVG()
}

// onlooker returns the player whose side is to be nearest, or "".
func (r *replay) onlooker(req Request) string {
	if req.Table != nil {
		return req.Table.Seat
	} else if r.viewer != interp.Referee {
		return r.viewer
	}
	seats, players := validSeats(req.Seats, r.game), r.game.Players()
	if i := slices.IndexFunc(players, func(player string) bool { return seats[player] == "" }); len(seats) > 0 && i >= 0 {
		return players[i]
	}
	return ""
}

func (r *replay) offer(v *view) {
	const mostWarned = 40 // each takes a trial
	offered := r.seen().Decisions()
	buttons := 0
	for _, d := range offered {
		shown := decisionOf(d, r.seen(), v.Picture.Kinds)
		if d.Target == "" && len(offered) > 1 && buttons < mostWarned && v.Secrets == nil {
			shown.Warning = lossIn(r.State(), d)
			buttons++
		}
		v.Decisions = append(v.Decisions, shown)
	}
	v.Landings = r.habits().landings(v.Picture, offered)
}

// lossIn says which of their pieces a decision would cost the chooser, and the script's reason.
func lossIn(state *interp.State, d interp.Decision) string {
	changes, _ := state.Changes(d) // a fault is reported if the decision is made
	var points []string
	balance := 0
	for _, change := range changes {
		if change.Before.Owner == d.Player {
			balance--
		}
		if change.After.Owner == d.Player {
			balance++
		} else if change.Before.Owner == d.Player {
			points = append(points, change.Point)
		}
	}
	if balance >= 0 {
		return ""
	}
	_ = state.Decide(d)
	defer state.UndoDecision()
	words := "you lose what stands on " + wording.List(points, "and")
	if reasons := state.Announcements(); len(reasons) > 0 {
		words = strings.Join(reasons, "; ")
	}
	return words
}

// passIn announces that the latest turn of a player was a pass.
func passIn(turns []interp.Turn, steps []string) []string {
	for _, t := range slices.Backward(turns) {
		if t.Player == interp.Chance {
			continue
		}
		if t.Text == "pass" && len(steps) == 0 {
			return []string{t.Player + " has passed"}
		}
		break
	}
	return []string{}
}

// decisionOf gives a decision that names a kind of piece that kind's picture.
func decisionOf(d interp.Decision, view *interp.View, kinds []picture.Kind) decision {
	kind := slices.IndexFunc(kinds, func(k picture.Kind) bool { return k.Name == d.Label && (k.Owner == d.Player || k.Owner == "") })
	target := pointOf(d, view)
	return decision{d.Text, d.Action, d.Origin, target, d.Label, kind, "", target != d.Target}
}

func paramsOf(game *interp.Game) []param {
	params := []param{}
	for _, p := range game.Params() {
		shown := param{p.Name, p.Doc, p.Type, fmt.Sprint(p.Value), fmt.Sprint(p.Default), nil, p.Min, p.Max}
		for _, choice := range p.Choices {
			shown.Choices = append(shown.Choices, fmt.Sprint(choice))
		}
		params = append(params, shown)
	}
	return params
}
