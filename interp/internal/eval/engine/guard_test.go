//go:build unix

package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/eval/vm/guardtest"
	"example.org/rules/interp/internal/gametest"
	"example.org/rules/interp/internal/interptest"
	"example.org/rules/interp/internal/kernel"
)

// exercise calls every compiled function that a Machine can, and returns what it saw. It starts afresh
// now and then, since a bank is tightest when it has just grown.
func exercise(p *engine.Program, steps int) (seen []string) {
	m, rng := p.NewMachine(), engine.NewRand(1)
	for step := range steps {
		decisions := m.Decisions(nil)
		seen = append(seen, fmt.Sprint(m.Key(), len(decisions), m.Err()))
		if len(decisions) == 0 {
			m = p.NewMachine()
			continue
		}
		switch step % 8 {
		case 0:
			other := m.Clone()
			seen = append(seen, fmt.Sprint(other.Playout(rng, steps), other.Key()))
		case 3:
			if m.Chooser() != kernel.Chance || len(decisions) < 30 { // a deal has too many outcomes
				seen = append(seen, fmt.Sprint(m.Clone().Perft(1)))
			}
		case 6:
			state := slices.Clone(m.State())
			m = p.NewMachine()
			m.SetUp(state)
		}
		m.Apply(decisions[rng.Below(len(decisions))])
	}
	return seen
}

func checkBetweenGuardPages(t *testing.T, g *kernel.Game, steps int) {
	t.Helper()
	compile := func(options engine.Options) *engine.Program {
		p, err := engine.Compile(g, options)
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	plain := compile(engine.Options{})
	if !plain.Native() {
		t.Skip("machine code cannot run here")
	}
	want := exercise(plain, steps)
	guardtest.OnBothSides(t, func(memory *guardtest.Memory) {
		guarded := compile(engine.Options{Memory: memory})
		if !guarded.Native() {
			t.Fatal("there is no machine code between the guard pages")
		}
		if got := exercise(guarded, steps); !slices.Equal(got, want) {
			t.Errorf("between guard pages the game goes\n%q, want\n%q", got, want)
		}
	})
}

func TestShippedGamesStayBetweenGuardPages(t *testing.T) {
	for _, name := range interptest.Swept() {
		steps := [...]int{1: 24, 2: 100}[interptest.Depth(name)]
		t.Run(name, func(t *testing.T) { checkBetweenGuardPages(t, (*core.Game)(interptest.Load(t, name)).Kernel(), steps) })
	}
}

// A random game may have countless turns, so the reference leads: it asks only what it can answer itself.
func TestRandomGamesStayBetweenGuardPages(t *testing.T) {
	backends := gametest.Backends
	defer func() { gametest.Backends = backends }()
	guardtest.OnBothSides(t, func(memory *guardtest.Memory) {
		gametest.Backends = map[string]engine.Options{"guarded": {Memory: memory}}
		var coverage gametest.Coverage
		count := randomGames() / 4
		for i := range count {
			agreeOnRandom(t, *firstSeed+i, &coverage)
			memory.Close()
		}
		if least := int(count) / 2; coverage.Compared < least {
			t.Errorf("only %d games were compared, want at least %d", coverage.Compared, least)
		}
	})
}
