package solver

import (
	"context"
	"errors"
	"time"

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/solver/memory"
	"example.org/rules/interp/internal/solver/problem"
	"example.org/rules/interp/internal/solver/retro"
)

// What a tablebase may list, which takes about a second.
const (
	tablebaseArrangements = 4_000_000
	tablebasePositions    = 1_500_000
	tablebaseBytes        = 128 << 20
)

// Tablebase gives a player the best turns of a small game, or of the small end of a large one. It keeps its
// work from one turn to the next, and is for one goroutine at a time.
type Tablebase struct {
	game    *kernel.Game
	program *engine.Program
	rules   *problem.Rules
	table   *retro.Table
	bound   float64 // a position with more arrangements of its pieces is not tried
}

// NewTablebase returns a tablebase for a game, given with its program.
func NewTablebase(g *kernel.Game, program *engine.Program) *Tablebase {
	t := &Tablebase{game: g, program: program}
	if CheckGame(g) == nil {
		t.bound = tablebaseArrangements
	}
	return t
}

// Probe returns the value of the machine's position, and turns that are proved to be best. They are all the best
// turns, unless repetition blurs that. It leaves the machine alone. The answer is open and has no turns at once for
// a game that it cannot solve, or else when the context ends.
func (t *Tablebase) Probe(ctx context.Context, m *engine.Machine, threads int) problem.Answer {
	unknown := problem.Answer{Winner: problem.Open}
	if t.bound == 0 || m.Over() || m.Err() != nil {
		return unknown
	}
	ways := problem.Arrangements(t.game, m.State())
	if t.table == nil && ways > t.bound {
		return unknown
	}
	a, err := t.answer(ctx, m, max(1, threads))
	if errors.Is(err, retro.ErrUnlisted) {
		if t.table = nil; ways > t.bound {
			return unknown
		}
		a, err = t.answer(ctx, m, max(1, threads))
	}
	if err != nil && ctx.Err() == nil {
		t.table, t.bound = nil, min(ways, t.bound)/4
	}
	if err != nil || len(a.Turns) == 0 {
		return unknown
	}
	return a
}

func (t *Tablebase) answer(ctx context.Context, m *engine.Machine, threads int) (a problem.Answer, err error) {
	if t.rules == nil {
		if t.rules, err = problem.NewRules(t.game, t.program); err != nil || t.rules.PathDependent {
			t.bound = 0
			return a, err
		}
	}
	// What cannot be resumed is cut short only if it is slow.
	patient, stop := engine.Linger(ctx, time.Time{})
	defer stop()
	p, err := problem.New(patient, t.rules, m)
	if err != nil {
		return a, err
	}
	if t.table == nil {
		t.table = retro.New(patient, p, &memory.Budget{Limit: tablebaseBytes}, threads, false)
		if err = patient.Err(); err != nil {
			t.table = nil
			return a, err
		}
	}
	if err = t.table.List(ctx, tablebasePositions); errors.Is(err, memory.ErrFull) {
		t.table = nil
	}
	if err != nil {
		return a, err
	}
	return t.table.Answer(ctx, p)
}
