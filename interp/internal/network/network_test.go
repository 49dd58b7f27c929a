package network

import (
	"math"
	"slices"
	"testing"

	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/interptest"
	"example.org/rules/interp/internal/kernel"
)

// playRandomly returns a new network for a shipped game, and so many unfinished positions of random games.
func playRandomly(t *testing.T, name string, count int) (*Network, []kernel.State) {
	t.Helper()
	game := (*core.Game)(interptest.Load(t, name))
	g, m, rng := game.Kernel(), game.Program().NewMachine(), engine.NewRand(1)
	var states []kernel.State
	for len(states) < count {
		if list := m.Decisions(nil); len(list) == 0 || m.Depth() > 100 {
			m.SetUp(g.NewState())
		} else {
			states = append(states, slices.Clone(m.State()))
			m.Apply(g.Draw(list, rng.Below))
		}
	}
	n, err := New(g, states, func(piece, _, team int) float32 { return float32(piece-team) / 16 }, rng.Below)
	if err != nil {
		t.Fatal(err)
	}
	return n, states
}

// plainOdds works out the network as its description has it.
func plainOdds(n *Network, s kernel.State, output int) float64 {
	inputs, scalar := n.appendInputs(nil, s), n.head(s)*n.outputs+output
	odds := float64(n.biases[scalar])
	for unit := range width {
		var sum float32
		for _, input := range inputs {
			sum += n.hidden[int(n.views[unit/n.units()].inputs[input])*n.units()+unit%n.units()]
		}
		odds += math.Pow(float64(min(max(sum, 0), 1)), 2) * float64(n.heads[scalar*width+unit])
	}
	for _, input := range inputs {
		odds += float64(n.linear[int(input)*n.outputs+output])
	}
	return odds
}

func TestTheEvaluatorFollowsAGame(t *testing.T) {
	for _, name := range []string{"morris", "oware", "backgammon", "ludo", "go"} {
		n, states := playRandomly(t, name, 150)
		following := n.Quantise().NewEvaluator()
		for i, s := range states {
			output := i % n.outputs
			got, fresh := following.LogOdds(s, 0, output), following.NewEvaluator().LogOdds(s, 0, output)
			if want := plainOdds(n, s, output); got != fresh || math.Abs(float64(got)-want) > 0.03 {
				t.Fatalf("%s, position %d: %v move by move, %v afresh, and %v plainly", name, i, got, fresh, want)
			}
		}
	}
}

func TestViewsAreThoseThatTheGameBearsOut(t *testing.T) {
	for name, want := range map[string]int{"breakthrough": 4, "fox_geese": 2, "reversi": 8} {
		if n, _ := playRandomly(t, name, 20_000); len(n.views) != want {
			t.Errorf("%s has %d views, want %d", name, len(n.views), want)
		}
	}
}

// No linear term can tell whether just one of two points is empty.
func TestItLearnsWhatIsNotLinear(t *testing.T) {
	n, states := playRandomly(t, "tac_tickle", 2000)
	g, corner, beside := n.game, n.game.Board.Order[0], n.game.Board.Order[1]
	truth := func(s kernel.State) bool {
		return (g.At(s, corner) == kernel.NoPiece) != (g.At(s, beside) == kernel.NoPiece)
	}
	examples, trainer, rng := n.Quantise().NewExamples(), NewTrainer(n), engine.NewRand(1)
	for _, s := range states[:1500] {
		examples.Add(s, 0, map[bool][]float32{true: {1}, false: {0}}[truth(s)])
	}
	for range 600 {
		for range 32 {
			trainer.Learn(examples, rng.Below(examples.Len()))
		}
		trainer.Step(0.01)
	}
	evaluator := n.Quantise().NewEvaluator()
	if wrong := slices.DeleteFunc(states[1500:], func(s kernel.State) bool { return evaluator.LogOdds(s, 0, 0) > 0 == truth(s) }); len(wrong) > 5 {
		t.Errorf("it is wrong in %d of 500 new positions", len(wrong))
	}
}

func TestRestore(t *testing.T) {
	n, _ := playRandomly(t, "morris", 100)
	back, err := Restore(n.game, n.Save())
	if err != nil || !slices.EqualFunc(back.parts(), n.parts(), slices.Equal) || len(back.views) != len(n.views) {
		t.Fatalf("it came back otherwise: %v", err)
	}
	for name, damage := range map[string]func(*Saved){
		"short":        func(s *Saved) { s.Weights = s.Weights[4:] },
		"not a number": func(s *Saved) { copy(s.Weights, "\xff\xff\xff\xff") },
		"no view":      func(s *Saved) { s.Views = nil },
		"off the board": func(s *Saved) {
			s.Views[0].Points = slices.Repeat([]int{24}, 24)
		},
		"a feature less": func(s *Saved) { s.Features = s.Features[1:] },
		"wider":          func(s *Saved) { s.Units *= 2 },
	} {
		saved := n.Save()
		damage(&saved)
		if _, err := Restore(n.game, saved); err == nil {
			t.Errorf("%s: it is accepted", name)
		}
	}
}

func TestFastAndSlowLoopsAgree(t *testing.T) {
	rng, inputs := engine.NewRand(1), []uint16{3, 0, 2}
	rows := make([]float32, 4*width)
	for i := range rows {
		rows[i] = float32(rng.Below(128)-40) / 128 // sums of these are exact in any order
	}
	whole := rounded[int16](rows, headOne)
	var sums, slowSums [width]int16
	changeWhole(&sums, whole, append(inputs, inputs...), []uint16{1})
	changeWholeSlowly(&slowSums, whole, append(inputs, inputs...), []uint16{1})
	if head := (*[width]int16)(whole); sums != slowSums || weighWhole(&sums, head) != weighWholeSlowly(&sums, head) {
		t.Error("in whole numbers, they differ")
	}
	var units, slowUnits, ofHead, slowOfHead, ofSums, slowOfSums [width]float32
	head, slowRows := [width]float32(rows), slices.Clone(rows)
	activate(&units, rows, inputs)
	activateSlowly(&slowUnits, rows, inputs)
	blame(&units, &head, &ofHead, &ofSums, 0.5)
	blameSlowly(&units, &head, &slowOfHead, &slowOfSums, 0.5)
	addToRows(&ofSums, rows, inputs)
	addToRowsSlowly(&ofSums, slowRows, inputs)
	if off := weigh(&units, &head) - weighSlowly(&units, &head); off*off > 1e-8 || units != slowUnits || ofHead != slowOfHead || ofSums != slowOfSums || !slices.Equal(rows, slowRows) {
		t.Error("in training, they differ")
	}
}
