package belief

// Playing a world's plan, and finding what it costs: 0 if it agrees with the record.
//
// A planned decision that is not legal, or would have looked different, is replaced by one that fits. An event costs
// if it cannot be played, or if it leaves the scene further from the one seen than it was.

import (
	"context"
	"slices"

	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/sight"
)

const (
	mismatchCost = 8 // and 1 for each difference, up to mostCounted
	mostCounted  = 24
	unplayedCost = 12 // for each event from one that cannot be played
	stepCost     = 4  // for each glimpse that is left of that one
	longestTurn  = 2 * kernel.MaxLoops
	mostRetries  = 80
)

// noGuess stands in a plan for a decision that is to be drawn anew.
const noGuess = ^kernel.Spelling(0)

type replayer struct {
	core    *core.Game
	game    *kernel.Game
	machine *engine.Machine
	state   *core.State // that of the machine, if announcements have to be compared
	patient context.Context
	eye     *sight.Eye
	scene   *sight.Scene
	rng     *engine.Rand
	events  []sight.Event
	work    int

	made      []kernel.Decision // since the base
	marks     []mark            // before each event from the base on, as far as the machine has followed the plan
	fault     clue              // of the latest replay
	retry     int               // an event whose guesses may be replaced even if they can be played
	displaced kernel.Spelling   // a guess that has been drawn anew, and may stand in for a later one; or noGuess
	aim       kernel.Set        // points that a new guess had better name; may be empty

	list, rest []kernel.Decision
	turn       []kernel.Spelling
}

type mark struct{ made, cost, distance int }

// clue tells of the first event that disagrees.
type clue struct {
	event  int
	points kernel.Set
	words  []kernel.Spelling
}

func (c *clue) set(from clue) {
	c.event, c.words = from.event, append(c.words[:0], from.words...)
	copy(c.points, from.points)
}

func newReplayer(game *core.Game, viewer int, seed uint64) replayer {
	g := game.Kernel()
	return replayer{
		core: game, game: g, machine: game.Program().NewMachine(), eye: sight.NewEye(g, viewer), scene: sight.NewScene(g),
		rng: engine.NewRand(seed), fault: clue{points: g.Board.NewSet()}, aim: g.Board.NewSet(), displaced: noGuess,
	}
}

func (r *replayer) watch(ctx context.Context) {
	r.patient = ctx
	r.machine.Watch(ctx)
}

func (r *replayer) setUp(s kernel.State) {
	if r.core.Announces() {
		r.state = r.core.From(s)
		r.machine = r.state.Machine()
		r.machine.Watch(r.patient)
	} else {
		r.machine.SetUp(s)
	}
	r.made, r.marks, r.work = r.made[:0], append(r.marks[:0], mark{}), r.work+1
}

func (r *replayer) apply(d kernel.Decision) (ended bool) {
	if r.made, r.work = append(r.made, d), r.work+1; r.state != nil {
		return r.state.Apply(d).EndsTurn
	}
	return r.machine.Apply(d) || r.machine.Err() != nil
}

func (r *replayer) undoTo(made int) {
	for ; len(r.made) > made; r.made = r.made[:len(r.made)-1] {
		if r.state != nil {
			r.state.UndoDecision()
		} else {
			r.machine.Undo()
		}
	}
}

// agrees plays a world from its base to the end of the record.
func (r *replayer) agrees(w *world) bool {
	r.setUp(w.base)
	return r.replay(w, w.from, len(r.events), 0) == 0
}

// forget notes that the plan has changed from an event on.
func (r *replayer) forget(w *world, event int) { r.marks = r.marks[:min(len(r.marks), event-w.from+1)] }

// replay plays the plan up to a horizon, given that it is as before up to an event, and mends it on the way. It returns
// the cost, and gives up once that is over a ceiling.
func (r *replayer) replay(w *world, changed, horizon, ceiling int) int {
	r.forget(w, changed)
	at := r.marks[len(r.marks)-1]
	r.undoTo(at.made)
	for t := w.from + len(r.marks) - 1; t < horizon && at.cost <= ceiling; t++ {
		left, distance := r.playEvent(w, t, at.distance)
		if at.cost == 0 && left+distance > 0 {
			r.findClue(t, left)
		}
		if left > 0 {
			return at.cost + stepCost*left + unplayedCost*(horizon-t)
		}
		if distance > at.distance {
			at.cost += mismatchCost + min(distance-at.distance, mostCounted)
		}
		at.made, at.distance = len(r.made), distance
		r.marks = append(r.marks, at)
	}
	return at.cost
}

// findClue notes the points that look wrong, or else what had to be played and what could have been.
func (r *replayer) findClue(t, left int) {
	c, e := &r.fault, &r.events[t]
	c.event, c.words = t, c.words[:0]
	if clear(c.points); left == 0 {
		r.scene.Distance(e.Scene, c.points)
		return
	}
	if left > len(e.Glimpses) || e.Glimpses[len(e.Glimpses)-left].Veil != sight.Open {
		return
	}
	wanted := e.Glimpses[len(e.Glimpses)-left].Spelling
	for _, p := range [...]int{wanted.Origin(), wanted.Target()} {
		if p != kernel.NoPoint {
			c.points.Add(p)
		}
	}
	if wanted.Target() == kernel.NoPoint {
		c.words = append(c.words, wanted)
		for _, d := range r.machine.Decisions(r.list[:0]) {
			c.words = append(c.words, r.game.SpellWithoutCaptures(d))
		}
	}
}

// playEvent returns how many glimpses could not be played, and else the distance from the scene. If a short turn that
// was concealed makes that worse, it tries the others.
func (r *replayer) playEvent(w *world, t, before int) (left, distance int) {
	e, start, planned := &r.events[t], len(r.made), w.plan[t]
	left, distance = r.playTurn(e, planned, false)
	const short = 3
	if guessed := !slices.Equal(r.turn, planned); left == 0 && distance > before && (guessed || t == r.retry) &&
		len(e.Glimpses) == 1 && e.Glimpses[0].Veil != sight.Open && len(r.turn) <= short {
		best := slices.Clone(r.turn)
		r.undoTo(start)
		var firsts []kernel.Spelling
		for _, d := range r.machine.Candidates(r.list[:0]) {
			firsts = append(firsts, r.spell(d))
		}
		for i := 0; i < min(len(firsts), mostRetries) && distance > before; i++ {
			k := i + r.rng.Below(len(firsts)-i)
			firsts[i], firsts[k] = firsts[k], firsts[i]
			if stuck, other := r.playTurn(e, firsts[i:i+1], true); stuck == 0 && other < distance {
				best, distance = append(best[:0], r.turn...), other
			}
			r.undoTo(start)
		}
		left, distance = r.playTurn(e, best, false)
	}
	if !slices.Equal(r.turn, planned) {
		w.plan[t] = slices.Clone(r.turn)
		if left > 0 && len(planned) > len(r.turn) { // the rest may do once the fault is mended
			w.plan[t] = append(w.plan[t], planned[len(r.turn):]...)
			w.plan[t] = slices.DeleteFunc(w.plan[t], func(s kernel.Spelling) bool { return s == noGuess })
		}
	}
	return left, distance
}

// playTurn leaves its decisions in r.turn. If it is strict, it gives up unless it can begin as planned.
func (r *replayer) playTurn(e *sight.Event, planned []kernel.Spelling, strict bool) (left, distance int) {
	r.turn = r.turn[:0]
	if r.machine.Chooser() != e.Chooser {
		return len(e.Glimpses) + 1, 0
	}
	for p := (progress{Event: e}); !p.ended; {
		guess := noGuess
		if len(r.turn) < len(planned) {
			guess = planned[len(r.turn)]
		}
		r.list = r.machine.Candidates(r.list[:0])
		if !r.try(&p, guess) && (strict && len(r.turn) == 0 || !r.improvise(&p, guess == noGuess)) || len(r.turn) > longestTurn {
			return max(len(e.Glimpses)-p.seen, 1), 0
		}
	}
	r.eye.Look(r.machine, r.scene)
	distance = r.scene.Distance(e.Scene, nil)
	if r.state != nil && distance == 0 && !slices.Equal(r.state.Announcements(), e.Said) {
		distance++
	}
	return 0, distance
}

// progress is how far an event has been played.
type progress struct {
	*sight.Event
	seen  int // of its glimpses
	ended bool
}

// spell leaves out the x of a capture, which a guess need not get right.
func (r *replayer) spell(d kernel.Decision) kernel.Spelling {
	if d.IsMarked() {
		return r.game.Spell(r.machine.State(), d)
	}
	return r.game.SpellWithoutCaptures(d)
}

// try makes the candidate that has a spelling, if it fits.
func (r *replayer) try(p *progress, spelling kernel.Spelling) bool {
	if spelling == noGuess {
		return false
	}
	plain := spelling.Words() | spelling.Points()
	for _, d := range r.list {
		if own := r.spell(d); (own == spelling || own == plain) && r.make(p, d) {
			return true
		}
	}
	return false
}

// improvise makes what was seen next, or else a guess that has been displaced, or else one at random.
func (r *replayer) improvise(p *progress, anew bool) bool {
	open := func(i int) bool { return i < 0 || i >= len(p.Glimpses) || p.Glimpses[i].Veil == sight.Open }
	if p.seen < len(p.Glimpses) && open(p.seen) && r.try(p, p.Glimpses[p.seen].Spelling) {
		return true
	} else if open(p.seen) && open(p.seen-1) {
		return r.try(p, kernel.Unwritten)
	}
	if !anew && r.try(p, r.displaced) {
		r.displaced = noGuess
		return true
	}
	if r.aim.First() != kernel.NoPoint {
		r.rest = slices.DeleteFunc(append(r.rest[:0], r.list...), func(d kernel.Decision) bool { return !r.aim.Has(d.Target()) && !r.aim.Has(d.Origin()) })
		if clear(r.aim); r.draw(p) {
			return true
		}
	}
	r.rest = append(r.rest[:0], r.list...)
	if p.seen < len(p.Glimpses) && p.Glimpses[p.seen].Veil == sight.NoKind && open(p.seen-1) {
		r.rest = slices.DeleteFunc(r.rest, func(d kernel.Decision) bool { return d.Target() != p.Glimpses[p.seen].Spelling.Target() })
	}
	return r.draw(p)
}

// draw makes one of r.rest that fits, by their weights.
func (r *replayer) draw(p *progress) bool {
	for len(r.rest) > 0 {
		i := r.rng.Below(len(r.rest))
		if p.Chooser == kernel.Chance {
			i = slices.Index(r.rest, r.game.Draw(r.rest, r.rng.Below))
		}
		if r.make(p, r.rest[i]) {
			return true
		}
		r.rest[i], r.rest = r.rest[len(r.rest)-1], r.rest[:len(r.rest)-1]
	}
	return false
}

// make makes a candidate if it is legal, and looks as the event goes on.
func (r *replayer) make(p *progress, d kernel.Decision) bool {
	if !r.machine.Allows(d) {
		return false
	}
	spelling, step := r.spell(d), r.eye.Begin(r.machine, d)
	ended := r.apply(d)
	r.eye.End(r.machine, &step)
	glimpse, seen, fits := r.eye.Glimpse(step, p.Revealed), p.seen, r.machine.Err() == nil
	if p.Own || glimpse.Adds(p.Glimpses[:seen]) {
		fits = fits && seen < len(p.Glimpses) && glimpse == p.Glimpses[seen]
		seen++
	}
	if !fits || p.Own && ended != p.EndsTurn || ended && seen < len(p.Glimpses) {
		r.undoTo(len(r.made) - 1)
		return false
	}
	p.seen, p.ended, r.turn = seen, ended || p.Own, append(r.turn, spelling)
	return true
}
