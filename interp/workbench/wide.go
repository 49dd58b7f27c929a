package workbench

// Positions with far too many turns to list, such as the deal of a hand of cards.

import (
	"math/rand/v2"

	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/text/notation"
)

const sampledTurns = 8 // from each of two games

// playSomeTurn makes the decisions that choose picks, and returns them with the product of the numbers on offer.
func playSomeTurn(s *core.State, choose func(int) int) (steps []notation.Step, ways float64) {
	g, m := s.Game().Kernel(), s.Machine()
	for ways = 1; ; {
		decisions := notation.Decisions(m)
		if len(decisions) == 0 {
			return steps, ways
		}
		d := decisions[choose(len(decisions))]
		if steps, ways = append(steps, notation.StepOf(g, m.State(), d)), ways*float64(len(decisions)); m.Apply(d) {
			return steps, ways
		}
	}
}

func takeBack(s *core.State, steps []notation.Step) {
	for range steps {
		s.Machine().Undo()
	}
}

// isWide judges by the first line of play whether there are far too many sequences of so many turns to go through.
func isWide(s *core.State, turns int) bool {
	sequences := 1.0
	for range turns {
		steps, ways := playSomeTurn(s, func(int) int { return 0 })
		defer takeBack(s, steps)
		sequences *= ways
	}
	return sequences > 100*notation.MaxListed
}

// walkSample visits those of some random turns of both games that one of them allows. They depend only on the position.
func (c *comparison) walkSample(side int, visit func([]notation.Step) bool) error {
	rng, own := rand.New(rand.NewPCG(c.keys()[0], c.keys()[1])), c.sides[side]
	for i := range 2 * sampledTurns {
		steps, _ := playSomeTurn(c.sides[i%2], rng.IntN)
		if takeBack(c.sides[i%2], steps); steps == nil {
			continue
		}
		found, err := notation.Find(own.Game().Kernel(), own.Machine(), nil, notation.Join(steps))
		if err != nil {
			return err
		} else if found != nil {
			visit(found)
		}
	}
	return nil
}
