package shared

// What a guest can do.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.org/rules/cmd/internal/page"
	"example.org/rules/cmd/internal/session"
)

// The bounds on what guests can start.
const (
	mostTurns    = 20_000 // in a game
	mostRequests = 200    // through one link at a time, with those that wait for a change
	mostWorking  = 2      // of those, the ones that a script is answering
)

// ErrBusy says that a link has too many requests at once.
var ErrBusy = errors.New("too many pages have this link open")

// What guests are told in the place of a problem, which may quote the author's files.
const (
	scriptProblem = "The game’s script has a fault. Its author has been told, and no turn is lost."
	diskProblem   = "The server could not save that, so it has not been done. The game’s author has been told."
)

// A Link is one seat at a table, or the spectators' place.
type Link struct {
	table             *Table
	seat              string
	requests, workers chan struct{}
}

func newLink(t *Table, seat string) *Link {
	return &Link{t, seat, make(chan struct{}, mostRequests), make(chan struct{}, mostWorking)}
}

// A Request asks for a view, perhaps after an action. Everything else about the game is the server's.
type Request struct {
	Revision string   `json:"revision"` // as the guest last saw it; steps and actions count only if that is still so
	At       *int     `json:"at"`       // how many turns to show; nil for all
	Steps    []string `json:"steps"`
	Turned   int      `json:"turned"`
	Near     bool     `json:"near"`
	As       string   `json:"as"` // to see everything, once the game is over

	Decide   string        `json:"decide"`
	Play     string        `json:"play"`
	Attempt  *page.Attempt `json:"attempt"`
	Roll     bool          `json:"roll"`
	Resign   string        `json:"resign"`
	TakeBack string        `json:"takeBack"` // ask, agree or refuse
}

// status is what a guest is told beside the view. The page's api.js describes it.
type status struct {
	Seat     string            `json:"seat"`
	Seats    map[string]string `json:"seats"`
	Revision string            `json:"revision"`
	Stamp    string            `json:"stamp"`
	Wish     *wish             `json:"wish,omitempty"`
}

func (l *Link) enter() (leave func(), err error) {
	select {
	case l.requests <- struct{}{}:
		return func() { <-l.requests }, nil
	default:
		return nil, ErrBusy
	}
}

// View answers a request, in JSON.
func (l *Link) View(ctx context.Context, req Request) ([]byte, error) {
	leave, err := l.enter()
	if err != nil {
		return nil, err
	}
	defer leave()
	select {
	case l.workers <- struct{}{}:
		defer func() { <-l.workers }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	answer, now := l.table.act(ctx, l.seat, req)
	if answer.Problem != "" {
		return page.Answer{Problem: answer.Problem}.JSON(), nil
	}
	l.table.playForComputer(answer.Standing, now)
	table, err := json.Marshal(status{l.seat, session.SeatsOf(now.saved), now.revision(), now.stamp(), now.wish()})
	return fmt.Appendf(nil, `{"table":%s,"value":%s}`, table, answer.Value), err
}

// act is the only way to change a game. It returns the view, and the table that this is a view of.
func (t *Table) act(ctx context.Context, seat string, req Request) (page.Answer, snapshot) {
	action := page.Action{Decide: req.Decide, Play: req.Play, Attempt: req.Attempt, Roll: req.Roll, Resign: req.Resign}
	if seat != spectators && (action != page.Action{} || req.TakeBack != "") {
		t.acting.Lock()
		defer t.acting.Unlock()
	}
	now := t.now()
	if req.Revision != now.revision() { // it was sent twice, or crossed with another change
		action, req.Steps, req.TakeBack = page.Action{Resign: req.Resign}, nil, ""
	}
	if now.over() { // even if the script has since been changed so that it would go on
		action, req.TakeBack = page.Action{}, ""
	} else if len(now.saved.Turns) >= mostTurns && action != (page.Action{Resign: req.Resign}) {
		return page.Answer{Problem: fmt.Sprintf("A shared game may have %d turns, and this one has had them.", mostTurns)}, now
	}
	question := page.Request{
		Question: page.View, Game: page.GameOf(now.saved), Action: action, Turned: req.Turned, Near: req.Near, As: req.As,
		Table: &page.Table{Seat: seat, File: now.path, Steps: now.steps()},
	}
	if req.At != nil && req.Resign == "" && req.TakeBack == "" {
		question.At = *req.At
	}
	if seat != spectators {
		question.Steps = req.Steps
	}
	seating := now.after(seat, req.TakeBack)
	if seating != nil && seating.Wish.Refused == "" && seating.unanimous() {
		question.Action, question.Table.TakeBack = page.Action{}, seating.Wish.By
		seating.TakeBacks, seating.Wish = seating.TakeBacks+1, nil
	}
	answer := t.ask(ctx, question)
	if answer.Standing == nil {
		return page.Answer{Problem: scriptProblem}, now
	}
	if req.TakeBack == "ask" && !slices.Contains(answer.Standing.Movers, seat) && answer.Standing.Saved == nil {
		seating = nil
	}
	// The count of take-backs is written first, so that no revision comes back if the server is stopped in between.
	var err error
	if seating != nil {
		err = t.setSeating(seating)
	}
	if saved := answer.Standing.Saved; saved != nil && err == nil {
		err = t.setSaved(saved)
	}
	if err != nil {
		t.store.warn(now.path, "a guest's turn was refused: "+err.Error())
		return page.Answer{Problem: diskProblem}, now
	}
	if t.open.Store(!answer.Standing.Secret); answer.Standing.Secret && action.Decide != "" && len(answer.Standing.Steps) > 0 {
		t.setSteps(now.revision(), answer.Standing.Steps)
	}
	if seating != nil || answer.Standing.Saved != nil {
		now = t.now()
	}
	return answer, now
}

// after returns the seating once a seat has had its say on taking a turn back, or nil if that changes nothing.
func (s snapshot) after(seat, say string) *seating {
	next, w := *s.seating, s.wish()
	open := w != nil && w.Refused == ""
	switch {
	case seat == spectators:
		return nil
	case say == "ask" && !open && (w == nil || w.By != seat): // a refusal stands until the game moves on
		next.Wish = &wish{Revision: s.revision(), By: seat, Agreed: []string{seat}}
	case say == "agree" && open && !slices.Contains(w.Agreed, seat):
		next.Wish = &wish{Revision: w.Revision, By: w.By, Agreed: append(slices.Clone(w.Agreed), seat)}
	case say == "refuse" && open:
		next.Wish = &wish{Revision: w.Revision, By: w.By, Agreed: w.Agreed, Refused: seat}
	default:
		return nil
	}
	return &next
}

// Wait returns the table's stamp as soon as that is not the one given, or when ctx ends.
func (l *Link) Wait(ctx context.Context, stamp string) (string, error) {
	leave, err := l.enter()
	if err != nil {
		return "", err
	}
	defer leave()
	for {
		now := l.table.now()
		if now.stamp() != stamp {
			return now.stamp(), nil
		}
		select {
		case <-now.changed:
		case <-ctx.Done():
			return stamp, nil
		}
	}
}

// Saved answers with the text of the saved game, which names its script without the author's folders. Until a game with
// secrets is over, it answers with what the seat has seen of it.
func (l *Link) Saved(ctx context.Context) page.Answer {
	now := l.table.now()
	if !now.over() && !l.table.open.Load() {
		leave, err := l.enter()
		if err != nil {
			return page.AnswerOf(nil, err)
		}
		defer leave()
		answer := l.table.ask(ctx, page.Request{Question: page.Save, Game: page.GameOf(now.saved), Table: &page.Table{Seat: l.seat}})
		if answer.Problem != "" {
			return page.Answer{Problem: scriptProblem}
		} else if len(answer.Value) > 0 {
			return page.Answer{Value: answer.Value}
		}
	}
	saved := *now.saved
	if name := saved.Game.Name; strings.ContainsAny(name, `/\`) {
		saved.Game.Name = "./" + path.Base(strings.ReplaceAll(name, `\`, "/"))
	}
	return page.AnswerOf(saved.String(), nil)
}
