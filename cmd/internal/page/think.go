package page

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"example.org/rules/interp"
	"example.org/rules/interp/search"
)

const (
	rollLevel = "random" // which takes no thought
	thinkTime = time.Second
)

var levels = search.Levels()

// A choice is the turn that the computer would play.
type choice struct {
	Turn  string   `json:"turn"`
	First decision `json:"first"` // the next decision of that turn, for a hint
}

// think chooses a turn, or rolls the dice.
func (s *Service) think(ctx context.Context, r *replay, req Request) (*choice, error) {
	if !slices.Contains(levels, req.Level) {
		return nil, fmt.Errorf("there is no level called %q", req.Level)
	} else if req.Held != "" && !req.Auto && !r.seen().Chooses() {
		return nil, errors.New("only the player to move can have a hint")
	}
	turn, err := s.choose(ctx, r.State(), req.Level, r.weights)
	if err != nil {
		return nil, err
	}
	if req.Auto {
		r.noteChange()
		return &choice{}, r.Play(turn)
	}
	made := r.DecisionsOf(turn)
	if made == nil {
		return nil, errors.New("the computer chose a turn that is not legal: " + turn)
	}
	return &choice{turn, decisionOf(made[0], r.seen(), nil)}, nil
}

func (s *Service) choose(ctx context.Context, state *interp.State, level string, weights *search.Weights) (turn string, err error) {
	if level == rollLevel || state.Player() == interp.Chance || state.Result().Over {
		return randomTurn(state)
	}
	key := fmt.Sprintf("%p %s", state.Game(), level)
	bot, ok := s.bots.take(key)
	if !ok {
		if bot, err = search.New(level, search.Options{Think: thinkTime, Seed: rand.Uint64(), Threads: 1, Weights: weights}); err != nil {
			return "", err
		}
	}
	defer s.bots.put(key, bot, mostBots)
	ctx, cancel := context.WithTimeout(ctx, 3*thinkTime)
	defer cancel()
	return bot.Turn(ctx, state)
}

func randomTurn(state *interp.State) (string, error) {
	return state.RandomTurn(rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
}
