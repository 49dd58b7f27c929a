package belief

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/reference"
	"example.org/rules/interp/internal/interptest"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/sight"
	"example.org/rules/interp/internal/text/notation"
)

// follow plays random games, and samples wherever the first player is to choose.
func follow(t testing.TB, name string, games, decisions int, visit func(s *core.State, states []kernel.State, whole bool)) {
	game, rng := (*core.Game)(interptest.Load(t, name)), rand.New(rand.NewPCG(3, 4))
	for range games {
		s, sampler := game.Start(), New(game, 0, rng.Uint64())
		for list := notation.Decisions(s.Machine()); len(list) > 0 && len(s.Played()) < decisions; list = notation.Decisions(s.Machine()) {
			if s.Machine().Chooser() == 0 {
				states, whole := sampler.States(t.Context(), s.View(0).Record(), 24, Effort{Decisions: 140_000})
				visit(s, states, whole)
			}
			s.Apply(game.Kernel().Draw(list, rng.IntN))
		}
	}
}

var sampled = []string{
	"leduc_poker", "liars_dice", "goofspiel", "whist", "sea_battle", "hidden_army", "dark_chess",
	"../../../testdata/language/secrets.star", "../../../testdata/language/cards.star",
}

func TestSamplesLookLikeTheGame(t *testing.T) {
	games, decisions := 1, 70
	if os.Getenv("RULES_DEEP") == "1" {
		games, decisions = 4, 200
	}
	for _, name := range sampled {
		positions, wholes, others := 0, 0, 0
		follow(t, name, games, decisions, func(s *core.State, states []kernel.State, whole bool) {
			g, m := s.Game().Kernel(), s.Game().Program().NewMachine()
			if positions++; whole {
				wholes++
			}
			checkSights(t, s)
			for _, state := range states {
				scene := sight.NewScene(g)
				m.SetUp(state)
				if sight.NewEye(g, 0).Look(m, scene); whole && scene.Key() != s.View(0).Scene().Key() {
					t.Fatalf("in %s, after %v, a sample is %v", name, s.TurnTexts(), s.Game().Positions().Write(state))
				} else if g.Key(state) != s.Machine().Key() {
					others++
				}
			}
			if len(states) == 0 {
				t.Errorf("in %s, there is no sample after %v", name, s.TurnTexts())
			}
		})
		if 4*wholes < positions || others == 0 && name != "goofspiel" { // where the first player has nothing to guess
			t.Errorf("in %s, the samples of %d positions of %d agree with all that was seen, and %d are not the truth", name, wholes, positions, others)
		}
	}
}

// checkSights compares the engine's answers with the reference evaluator's.
func checkSights(t *testing.T, s *core.State) {
	g := s.Game().Kernel()
	for player := range g.Players {
		var want []uint64
		for _, e := range g.Sights(player) {
			if v := reference.NewEvaluator(g); e.IsSet() {
				want = append(want, v.Set(e, s.Words())...)
			} else {
				want = append(want, uint64(v.Number(e, s.Words())))
			}
		}
		if got, err := s.Machine().Sights(player); err != nil || !slices.Equal(got, want) {
			t.Fatalf("after %v the engine has %x (%v), and the reference %x", s.TurnTexts(), got, err, want)
		}
	}
}

// BenchmarkAgreement reports at how many of a player's decisions the samples agree with all that they have seen.
func BenchmarkAgreement(b *testing.B) {
	for _, name := range sampled[:7] {
		b.Run(name, func(b *testing.B) {
			positions, wholes := 0, 0
			follow(b, name, 10, 200, func(_ *core.State, _ []kernel.State, whole bool) {
				if positions++; whole {
					wholes++
				}
			})
			b.ReportMetric(100*float64(wholes)/float64(positions), "%whole")
			b.ReportMetric(float64(b.Elapsed().Microseconds())/1000/float64(positions), "ms/position")
		})
	}
}
