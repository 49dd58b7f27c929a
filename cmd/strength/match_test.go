package main

import (
	"math/rand/v2"
	"os"
	"testing"

	"example.org/rules/interp"
)

type randomPlayer struct{ rng *rand.Rand }

func (randomPlayer) newGame() error                             { return nil }
func (p randomPlayer) turn(state *interp.State) (string, error) { return state.RandomTurn(p.rng) }
func (randomPlayer) quit()                                      {}

func TestOtherProgramsBeatRandomPlay(t *testing.T) {
	if os.Getenv("RULES_DEEP") != "1" {
		t.Skip("it needs Fairy-Stockfish and GNU Go; set RULES_DEEP=1")
	}
	for _, r := range rows("")[:3] {
		got, err := playMatch(r.games[0], 1, [2]func() (player, error){
			func() (player, error) { return randomPlayer{rand.New(rand.NewPCG(1, 1))}, nil },
			func() (player, error) { return r.rival(r.games[0], 0) },
		})
		if err != nil || got != (tally{lost: 2}) {
			t.Errorf("%s: %v, %v", r.name, got, err)
		}
	}
}
