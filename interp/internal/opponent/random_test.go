package opponent

import (
	"context"
	"math"
	"math/bits"
	"os"
	"slices"
	"testing"
	"time"

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/eval/reference"
	"example.org/rules/interp/internal/gametest"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/network"
)

// checkFeatures compares the extractor's bit tricks with a count point by point.
func checkFeatures(t *testing.T, seed uint64, pr *Profile, m *engine.Machine) {
	t.Helper()
	g, s := pr.game, m.State()
	dense := pr.features.newExtractor().extract(s, m.Count()).dense
	for i, piece := range g.Pieces {
		var count, free float32
		if piece.Hand != nil {
			count = float32(s.Number(piece.Hand))
		}
		for p := range g.PointsOf(s, i).Points() {
			count++
			for near := range widen(g.Board, g.Board.NewSet(p)).Points() {
				free += float32(truth(g.At(s, near) == kernel.NoPiece))
			}
		}
		for _, p := range g.Board.Order {
			if top := g.At(s, p); piece.Buried != nil && top != kernel.NoPiece && g.Team(g.Pieces[top].Owner) == g.Team(piece.Owner) {
				count += float32(bits.OnesCount64(s.Of(piece.Buried)[p]))
			}
		}
		if got := dense[perPiece*i:]; got[material] != count || got[liberties] != free {
			t.Errorf("seed %d: piece %d has the features %v, but is %v with %v liberties", seed, i, got[:perPiece], count, free)
		}
	}
	if odds := float64(pr.newEvaluator(m, pr.initial).logOdds(0, m.Count())); math.IsNaN(odds) || math.IsInf(odds, 0) {
		t.Errorf("seed %d: the evaluation is %v", seed, odds)
	}
}

func TestEverySearchPlaysRandomGamesLegally(t *testing.T) {
	games, least := uint64(60), 8
	if os.Getenv("RULES_DEEP") == "1" {
		games, least = 250, 30
	}
	played := 0
	for seed, g := range gametest.Small(games, 64) {
		program, err := engine.Compile(g, engine.Options{})
		if err != nil {
			t.Fatal(err)
		}
		m := program.NewMachine()
		if m.Count() < 2 || m.Chooser() == kernel.Chance {
			continue
		}
		// A few games look very far ahead for their legal turns. A search that is hurried must be legal too.
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		pr := NewProfile(ctx, g, program, Budget{})
		school := pr.newSchooling()
		school.goOn(ctx, Budget{Nodes: 100}, Limits{Nodes: 1})
		checkFeatures(t, seed, pr, m)
		net, err := network.New(g, []kernel.State{g.NewState()}, pr.worth, engine.NewRand(seed).Below)
		if err != nil {
			t.Fatal(err)
		}
		for i, method := range append(pr.allMethods(), Method{}) {
			player := pr.NewPlayer(method, seed, 1)
			if player.weights = school.weights; (int(seed)+i)%2 == 0 {
				player.weights.network = net.Quantise()
			}
			turn, err := player.Turn(ctx, m, nil, Budget{Nodes: 20})
			ref, ended := reference.New(g), false
			ref.SetUp(g.NewState())
			for _, d := range turn {
				if ended || !slices.Contains(ref.Decisions(nil), d) {
					t.Fatalf("seed %d, %+v: the turn %x is not legal", seed, method, turn)
				}
				ended = ref.Apply(d)
			}
			if !ended && err == nil && ref.Err() == nil {
				t.Errorf("seed %d, %+v: the turn %x is not finished", seed, method, turn)
			}
		}
		cancel()
		played++
	}
	if t.Log(played); played < least {
		t.Errorf("only %d of %d games were played", played, games)
	}
}
