package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.org/rules/interp"
)

const (
	openingTurns = 4
	mostTurns    = 400 // a game that is cut off counts as drawn
)

// How a game went for the first of two players.
const (
	won = iota
	drawn
	lost
)

type tally [3]int64

func (t *tally) add(more tally) {
	for i, n := range more {
		t[i] += n
	}
}

// playMatch plays each of some random openings from both seats. Each core starts its own two players.
func playMatch(name string, rounds int, start [2]func() (player, error)) (total tally, err error) {
	game, err := interp.Load(name, interp.Config{})
	if err != nil {
		return total, err
	}
	var mu sync.Mutex
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(context.Background())
	for range cores {
		group.Go(func() error {
			var players [2]player
			for i := range players {
				p, err := start[i]()
				if err != nil {
					return err
				}
				defer p.quit()
				players[i] = p
			}
			for n := int(taken.Add(1)) - 1; n < 2*rounds && ctx.Err() == nil; n = int(taken.Add(1)) - 1 {
				result, err := playGame(opening(game, n/2), players, game.Players()[n%2])
				if err != nil {
					return err
				}
				mu.Lock()
				total[result]++
				mu.Unlock()
			}
			return nil
		})
	}
	err = group.Wait()
	return total, err
}

// opening is the same for a number every time, and has no pass.
func opening(game *interp.Game, number int) *interp.State {
	rng := rand.New(rand.NewPCG(uint64(number), 1))
	state := game.Start()
	for len(state.History()) < openingTurns {
		if turn, err := state.RandomTurn(rng); err != nil || turn == "pass" || state.Play(turn) != nil || state.Result().Over {
			state = game.Start()
		}
	}
	return state
}

// playGame gives the first player a seat. A turn that the script refuses is an error, and no win.
func playGame(state *interp.State, players [2]player, seat string) (result int, err error) {
	for _, p := range players {
		if err := p.newGame(); err != nil {
			return 0, err
		}
	}
	for turns := openingTurns; !state.Result().Over && turns < mostTurns; turns++ {
		p := players[1]
		if state.Player() == seat {
			p = players[0]
		}
		turn, err := p.turn(state)
		if err == nil {
			err = state.Play(turn)
		}
		if err != nil {
			return 0, fmt.Errorf("%w\n  in %s", err, state.Position())
		}
	}
	switch state.Result().Winner {
	case seat:
		return won, nil
	case "":
		return drawn, nil
	}
	return lost, nil
}
