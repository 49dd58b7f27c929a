package interp_test

import (
	"errors"
	"fmt"
	"testing"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/interptest"
	"example.org/rules/interp/internal/kernel"
)

func TestPlayAllocatesNothing(t *testing.T) {
	for _, name := range interp.Shipped() {
		t.Run(name, func(t *testing.T) { checkAllocations(t, interptest.Load(t, name)) })
	}
}

func checkAllocations(t *testing.T, game *interp.Game) {
	t.Helper()
	m, rng := (*core.Game)(game).Program().NewMachine(), engine.NewRand(1)
	var list []kernel.Decision
	play := func() {
		*rng = *engine.NewRand(1)
		for m.Depth() < 50 && m.Count() > 0 {
			list = m.Decisions(list[:0])
			m.Apply(list[rng.Below(len(list))])
		}
		for m.Playout(rng, 200); m.Depth() > 0; {
			m.Undo()
		}
	}
	if allocations := testing.AllocsPerRun(3, play); allocations > 0 {
		t.Errorf("a game that has been played before allocates %v times", allocations)
	}
}

func TestOneThreadAndManyAgree(t *testing.T) {
	for _, name := range interptest.Swept() {
		s, depth := interptest.Dealt(interptest.Load(t, name)), 2
		for count := uint64(0); count < 500 && depth < 6; depth++ {
			count, _ = s.Perft(t.Context(), depth, 1)
		}
		if len(s.Decisions()) > 50 {
			depth = 2
		}
		one, err := s.Perft(t.Context(), depth, 1)
		divided, divideErr := s.Divide(t.Context(), depth, 4)
		many := uint64(0)
		for _, count := range divided {
			many += count
		}
		if err != nil || divideErr != nil || one != many {
			t.Errorf("%s: perft %d is %d on one thread, and %d on four (%v)", name, depth, one, many, errors.Join(err, divideErr))
		}
		var tallies []string
		for _, threads := range []int{1, 3} {
			result, err := s.Bench(t.Context(), interp.BenchOptions{Playouts: 300, MaxTurns: 12, Threads: threads, Seed: 7})
			result.Elapsed = 0
			tallies = append(tallies, fmt.Sprint(result, err))
		}
		if tallies[0] != tallies[1] {
			t.Errorf("%s: the same seed gives %v", name, tallies)
		}
	}
}
