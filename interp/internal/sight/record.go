package sight

import (
	"hash/fnv"
	"strings"

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
)

// Record is all that a viewer has seen of a game, and holds nothing else.
type Record struct {
	Viewer int
	Events []Event // the first is the start, with no decision
}

// Event is a decision of the viewer's own, or a whole turn of another.
type Event struct {
	Chooser  int
	Own      bool
	EndsTurn bool
	Glimpses []Glimpse // as they are known by now
	Revealed uint64    // the game's Reveals that have held since
	Scene    *Scene    // after it
	Said     []string  // the announcements then
	Key      uint64    // of all that had been seen by then: the viewer's information set
}

// Latest returns the last event.
func (r Record) Latest() *Event { return &r.Events[len(r.Events)-1] }

// Log makes a record, and so knows the decisions themselves.
type Log struct {
	Record
	eye     *Eye
	steps   []Step
	entries []entry // by event
}

type entry struct {
	end         int    // of its steps
	waits       uint64 // the Reveals that could show more of them
	pointUnseen bool   // the latest decision with a point was veiled
	lifted      []lift // what this event did to itself and to earlier ones
}

type lift struct {
	event  int
	before uint64
}

// NewLog begins at the state of a machine.
func NewLog(g *kernel.Game, viewer int, m *engine.Machine, said []string) *Log {
	l := &Log{Record: Record{Viewer: viewer}, eye: NewEye(g, viewer)}
	l.close(m, Event{Chooser: kernel.Nobody, EndsTurn: true, Said: said})
	return l
}

// Add has a decision made by apply, which reports whether that has ended the turn. It asks for the announcements if
// the viewer hears them then.
func (l *Log) Add(m *engine.Machine, d kernel.Decision, apply func() bool, said func() []string) {
	step := l.eye.Begin(m, d)
	ended := apply()
	l.eye.End(m, &step)
	l.steps = append(l.steps, step)
	if chooser := step.Pick.Chooser; ended || l.eye.Makes(chooser) {
		l.close(m, Event{Chooser: chooser, Own: l.eye.Makes(chooser), EndsTurn: ended, Said: said()})
	}
}

// Undo forgets the latest decision.
func (l *Log) Undo() {
	if last := len(l.entries) - 1; l.entries[last].end == len(l.steps) {
		for _, lift := range l.entries[last].lifted {
			l.reveal(lift.event, lift.before)
		}
		l.Events, l.entries = l.Events[:last], l.entries[:last]
	}
	l.steps = l.steps[:len(l.steps)-1]
}

// Steps returns where an event's decisions are among all, and what the viewer sees of each.
func (l *Log) Steps(event int) (first int, glimpses []Glimpse) {
	if event > 0 {
		first = l.entries[event-1].end
	}
	for _, step := range l.steps[first:l.entries[event].end] {
		glimpses = append(glimpses, l.eye.Glimpse(step, l.Events[event].Revealed))
	}
	return first, glimpses
}

// close ends an event at the machine's state.
func (l *Log) close(m *engine.Machine, e Event) {
	g, at := l.eye.game, len(l.Events)
	e.Scene = NewScene(g)
	l.eye.Look(m, e.Scene)
	g.Keep(e.Scene.Words)
	own := entry{end: len(l.steps)}
	if at > 0 {
		e.Key, own.pointUnseen = l.Latest().Key, l.entries[at-1].pointUnseen
		for _, step := range l.steps[l.entries[at-1].end:] {
			open := l.eye.Glimpse(step, 0).Veil == Open
			if step.Pick.HasTarget() {
				own.pointUnseen = !open
			}
			for s := step.Pick.Secret; s != nil && !open; s = s.Outer {
				own.waits |= s.Until
			}
		}
	}
	if own.pointUnseen {
		blur(g, e.Scene.Words)
	}
	l.Events, l.entries = append(l.Events, e), append(l.entries, own)
	key := Mix(e.Key, uint64(e.Chooser+8))
	for i := range l.Events {
		before := l.Events[i].Revealed
		now := before | e.Scene.Reveals&l.entries[i].waits
		if e.Scene.Reveals == allRevealed {
			now = allRevealed
		}
		if now != before || i == at {
			l.entries[at].lifted = append(l.entries[at].lifted, lift{i, before})
			key = Mix(key, l.reveal(i, now))
		}
	}
	said := fnv.New64()
	said.Write([]byte(strings.Join(e.Said, "\n")))
	l.Events[at].Key = Mix(Mix(key, e.Scene.Key()), said.Sum64())
}

// blur puts one point in the place of the origin and the target, where there are any.
func blur(g *kernel.Game, s kernel.State) {
	for _, r := range []kernel.Register{kernel.RegOrigin, kernel.RegTarget} {
		if g.Get(s, r) != kernel.NoPoint {
			g.Set(s, r, g.Board.Order[0])
		}
	}
}

// reveal works out an event's glimpses afresh, and returns their key.
func (l *Log) reveal(event int, revealed uint64) (key uint64) {
	e := &l.Events[event]
	e.Revealed, e.Glimpses = revealed, nil
	_, all := l.Steps(event)
	for _, glimpse := range all {
		if e.Own || glimpse.Adds(e.Glimpses) {
			e.Glimpses, key = append(e.Glimpses, glimpse), Mix(key+uint64(glimpse.Veil), uint64(glimpse.Spelling))
		}
	}
	return key
}
