package engine_test

import (
	"slices"
	"testing"

	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/interptest"
	"example.org/rules/interp/internal/kernel"
)

func TestCandidatesComeDownToTheDecisions(t *testing.T) {
	for _, name := range []string{"chess", "go", "xiangqi", "turkish"} {
		game, rng, refused := (*core.Game)(interptest.Load(t, name)), engine.NewRand(1), 0
		g, m := game.Kernel(), game.Program().NewMachine()
		for range 300 {
			if m.Over() {
				m.SetUp(g.NewState())
			}
			targets := g.Board.NewSet(g.Board.Order[rng.Below(len(g.Board.Order))], g.Board.Order[30])
			candidates, onto := m.Candidates(nil), m.CandidatesOnto(nil, targets, nil)
			for _, d := range candidates {
				if d.Target() != kernel.NoPoint && targets.Has(d.Target()) != slices.Contains(onto, d) {
					t.Fatalf("%s: %x is wrongly among those onto %v, or not", name, d, targets)
				}
			}
			allowed := slices.DeleteFunc(slices.Clone(candidates), func(d kernel.Decision) bool { return !m.Allows(d) })
			if m.InDoubt() {
				if n, both := m.Glance(); n != len(candidates) || !both && n == len(allowed) {
					t.Fatalf("%s: a glance gives %d and %v, of %d candidates and %d decisions", name, n, both, len(candidates), len(allowed))
				}
			}
			if decisions := m.Decisions(nil); !slices.Equal(allowed, decisions) {
				t.Fatalf("%s: %x are allowed, but the decisions are %x", name, allowed, decisions)
			}
			refused += len(candidates) - len(allowed)
			m.Apply(g.Draw(allowed, rng.Below))
		}
		if refused == 0 {
			t.Errorf("%s: every candidate was a decision", name)
		}
	}
}

func TestPassGivesTheRivalTheSamePosition(t *testing.T) {
	game := (*core.Game)(interptest.Load(t, "breakthrough"))
	g, m := game.Kernel(), game.Program().NewMachine()
	key, position := m.Key(), g.PositionKey(m.State())
	if m.Pass(); m.Chooser() != 1 || m.Count() != 22 || g.PositionKey(m.State()) != position {
		t.Errorf("player %d has %d decisions", m.Chooser(), m.Count())
	}
	if m.Undo(); m.Key() != key {
		t.Error("it was not taken back")
	}
}
