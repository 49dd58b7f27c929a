package shared

import (
	"encoding/json"
	"time"

	"example.org/rules/cmd/internal/page"
	"example.org/rules/cmd/internal/session"
)

// pause is the least time between the computer's turns, so that people can follow them.
const pause = 350 * time.Millisecond

// playForComputer makes one turn in the background, if it is the computer's. Any guest's page that is open then
// asks for a view, which brings the next: so the computer never plays on for nobody.
func (t *Table) playForComputer(standing *page.Standing, now snapshot) {
	level := session.SeatsOf(now.saved)[standing.Next]
	if level == "" || now.over() || standing.Dropped != "" || !t.playing.CompareAndSwap(false, true) {
		return
	}
	go func() {
		ready := time.After(pause)
		req := Request{Revision: now.revision(), Roll: standing.Rolling}
		if !req.Roll {
			var choice struct{ Turn string }
			answer := t.ask(t.store.ctx, page.Request{Question: page.Think, Game: page.GameOf(now.saved), Level: level})
			_ = json.Unmarshal(answer.Value, &choice) // ask has reported any problem
			req.Play = choice.Turn
		}
		<-ready
		t.playing.Store(false) // before the change, at which the pages ask again
		if t.store.ctx.Err() != nil {
			return
		}
		if answer, after := t.act(t.store.ctx, standing.Next, req); answer.Standing != nil && answer.Standing.Saved == nil && after.revision() != now.revision() {
			t.playForComputer(answer.Standing, after) // a turn was taken back meanwhile
		}
	}()
}
