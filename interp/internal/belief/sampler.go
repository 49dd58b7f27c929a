// Package belief finds games that agree with all that a viewer has seen, from their record alone.
//
// A world is a plan: the decisions of every turn, with guesses for those that were concealed. It is played through
// and compared with the record (replay.go). Where it first disagrees, simulated annealing changes the guesses until it
// agrees again (repair.go). The same changes, kept only while it agrees, are a Markov chain that gives further worlds.
// Worlds are kept from turn to turn. If none can be mended in time, the hidden parts of the best are grafted onto what
// the viewer sees (graft.go), and that world agrees with the record from there on.
package belief

import (
	"context"
	"slices"
	"time"

	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/sight"
)

const (
	population = 12
	thinning   = 3 // changes that are tried between two samples
)

// Effort bounds the work for one answer.
type Effort struct {
	Decisions int // that may be made, roughly
	Deadline  time.Time
}

// Sampler finds worlds for one viewer, on one goroutine. With no deadline, they depend only on its seed and on what
// it has been asked.
type Sampler struct {
	replayer
	worlds []*world
	known  []uint64 // the keys of the events that the worlds were made for

	ctx      context.Context
	deadline time.Time
	guessed  []guess // scratch space, as is the next
	before   [][]kernel.Spelling
}

type world struct {
	base  kernel.State
	from  int                 // the first event after the base
	plan  [][]kernel.Spelling // by event; each is replaced, and never changed
	whole bool                // it begins at the game's own start, and so agrees with all of the record
}

func (w *world) clone() *world { return &world{w.base, w.from, slices.Clone(w.plan), w.whole} }

// New returns a sampler for a player or sight.Onlooker, in a game with secrets.
func New(game *core.Game, viewer int, seed uint64) *Sampler {
	return &Sampler{replayer: newReplayer(game, viewer, seed)}
}

// States returns up to so many states in which the game may be, as snapshots; the likelier may come several times.
// It reports whether they agree with the whole record. There are none only if not even the latest scene can be filled in.
func (s *Sampler) States(ctx context.Context, record sight.Record, count int, effort Effort) (states []kernel.State, whole bool) {
	defer s.begin(ctx, record, effort)()
	s.update(effort.Decisions)
	limit := s.work + effort.Decisions/2
	for i, w := range s.worlds {
		if !s.agrees(w) {
			continue
		}
		state := s.machine.Snapshot()
		states = append(states, state)
		share := s.work + (limit-s.work)/(len(s.worlds)-i)
		s.within(1/float64(len(s.worlds)-i), func() {
			for n := 1; n < count/len(s.worlds) && !s.spent(share); n++ {
				for range thinning {
					if s.wander(w) {
						state = s.machine.Snapshot()
					}
				}
				states = append(states, state)
			}
		})
	}
	return states, len(s.worlds) > 0 && s.worlds[0].whole
}

// Game returns a game that agrees with the whole record, after so many changes have been tried on it, or nil.
func (s *Sampler) Game(ctx context.Context, record sight.Record, changes int, effort Effort) *core.State {
	defer s.begin(ctx, record, effort)()
	if s.worlds = s.mendWhole(effort.Decisions); len(s.worlds) == 0 {
		return nil
	}
	w := s.worlds[s.rng.Below(len(s.worlds))]
	for agrees := s.agrees(w); agrees && changes > 0 && !s.spent(s.work+1); changes-- {
		s.wander(w)
	}
	if !s.agrees(w) {
		return nil
	}
	game := s.core.Start()
	for _, d := range s.made {
		game.Apply(d)
	}
	return game
}

// Know gives the sampler the true game to set out from, which spares it the search. That is for an author's tools.
func (s *Sampler) Know(truth *core.View) {
	record := truth.Record()
	s.known, s.worlds = keysOf(record), []*world{{base: s.game.NewState(), from: 1, plan: truth.Spellings(), whole: true}}
}

func keysOf(record sight.Record) (keys []uint64) {
	for _, e := range record.Events {
		keys = append(keys, e.Key)
	}
	return keys
}

// begin drops the worlds unless the record goes on from theirs.
func (s *Sampler) begin(ctx context.Context, record sight.Record, effort Effort) (end func()) {
	if n := len(s.known); n == 0 || n > len(record.Events) || record.Events[n-1].Key != s.known[n-1] {
		s.worlds = nil
	}
	s.ctx, s.deadline, s.events, s.known, s.work = ctx, effort.Deadline, record.Events, keysOf(record), 0
	for _, w := range s.worlds {
		w.plan = append(w.plan, make([][]kernel.Spelling, len(s.events)-len(w.plan))...)
	}
	patient, stop := engine.Linger(ctx, time.Time{})
	s.watch(patient)
	return stop
}

// spent reports whether the work has reached a limit, or the time is up.
func (s *Sampler) spent(limit int) bool {
	return s.work >= limit || s.ctx.Err() != nil || !s.deadline.IsZero() && time.Now().After(s.deadline)
}

// within runs work with a share of the time that is left.
func (s *Sampler) within(share float64, work func()) {
	deadline := s.deadline
	if !deadline.IsZero() {
		s.deadline = time.Now().Add(time.Duration(share * float64(time.Until(deadline))))
	}
	work()
	s.deadline = deadline
}

// update makes the worlds agree with the record.
func (s *Sampler) update(effort int) {
	var alive []*world
	s.within(0.6, func() { alive = s.mendWhole(effort) })
	if alive == nil {
		s.within(0.5, func() { alive = s.mendGrafted(effort / 4) })
	}
	s.within(0.25, func() {
		// Worlds of their own differ more than copies do.
		for limit := s.work + effort/16; len(alive) > 0 && len(alive) < population && !s.spent(limit); {
			if w := s.newWorld(); w != nil && w.whole == alive[0].whole && s.catchUp(w, limit) {
				alive = append(alive, w)
			} else {
				break
			}
		}
	})
	for originals := len(alive); originals > 0 && len(alive) < population; {
		alive = append(alive, alive[len(alive)%originals].clone())
	}
	s.worlds = alive
}

// mendWhole returns the worlds that can be made to agree with the whole record.
func (s *Sampler) mendWhole(effort int) (alive []*world) {
	var dead []*world
	for _, w := range s.worlds {
		if !w.whole {
			continue
		} else if s.catchUp(w, s.work+effort/8/len(s.worlds)) {
			alive = append(alive, w)
		} else {
			dead = append(dead, w)
		}
	}
	const attempts = 4
	for i, limit := 0, s.work+effort; alive == nil && i < attempts && (i == 0 || !s.spent(limit)); i++ {
		var w *world
		if i < len(dead) && i < attempts-1 {
			w = dead[i]
		} else if w = s.newWorld(); w == nil || !w.whole {
			break
		}
		if s.catchUp(w, s.work+effort/attempts) {
			alive = append(alive, w)
		}
	}
	return alive
}

// mendGrafted returns worlds that agree with the record from some event on.
func (s *Sampler) mendGrafted(effort int) (alive []*world) {
	worlds := s.worlds
	if worlds == nil {
		if w := s.newWorld(); w != nil {
			worlds = append(worlds, w)
		}
	}
	for i, w := range worlds {
		if i > 0 && alive != nil && s.spent(s.work+1) {
			break
		}
		const grafts = 8 // that share the effort
		for w != nil && !s.catchUp(w, s.work+effort/len(worlds)/grafts) {
			w = s.graftAfter(w)
		}
		if w != nil {
			alive = append(alive, w)
		}
	}
	return alive
}
