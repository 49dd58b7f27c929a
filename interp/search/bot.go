// Package search is the computer opponent.
//
// A [Bot] chooses turns in any game, and a [Series] lets bots play many games and counts what happens. [Training]
// makes them stronger in one game.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/opponent"
	"example.org/rules/interp/internal/strategy"
)

const (
	random = opponent.Random
	hard   = opponent.Hard
)

// DefaultThink is the time of hard for a turn, if nothing else bounds it.
const DefaultThink = opponent.DefaultThink

// Levels returns the names of the levels, from the weakest.
func Levels() []string { return []string{random, opponent.Easy, opponent.Medium, hard} }

// Options bound the search for one turn. With no bound, hard thinks for a second.
type Options struct {
	Think   time.Duration
	Nodes   uint64 // with this bound alone, the turns depend only on the seed
	Depth   int    // in turns
	Seed    uint64
	Threads int      // 0 is one for each processor; a search that counts nodes uses one
	Weights *Weights // for hard, which then learns nothing more; they must fit the game
}

func (o Options) limits() opponent.Limits {
	return opponent.Limits{Think: o.Think, Nodes: o.Nodes, Depth: o.Depth, Threads: o.Threads}
}

// Finding is how a search stands. It has the Nodes searched, the Depth in turns, and Odds, the logarithm of the
// odds that the chooser wins. Ends is the turns to a proven win, or minus those to a proven loss, or else 0.
type Finding = opponent.Finding

// Bot chooses turns, for one goroutine at a time. It keeps what it learns of a game from turn to turn.
type Bot struct {
	// Options may be changed between turns, apart from the seed.
	Options
	// Report, if not nil, is told now and then how a search stands.
	Report func(Finding)

	bot    opponent.Bot
	proof  *strategy.Follower
	proven *interp.Game // that of the proof
}

// New returns a bot of one of the [Levels].
func New(level string, options Options) (*Bot, error) {
	if !slices.Contains(Levels(), level) {
		return nil, fmt.Errorf("there is no level %q: the levels are %s", level, strings.Join(Levels(), ", "))
	}
	return &Bot{Options: options, bot: opponent.Bot{Level: level, Rand: engine.NewRand(options.Seed)}}, nil
}

// Prepare does at once what the bot's first turn in a game would begin with. It takes a second at most.
func (b *Bot) Prepare(ctx context.Context, game *interp.Game) {
	b.bot.Weights = b.Weights.unwrap()
	b.bot.Prepare(ctx, (*core.Game)(game))
}

// Follow makes the bot play the turns of a proof in a game, wherever the proof has one. The file's name is for messages.
// The proof is taken on trust: package solve checks one.
func (b *Bot) Follow(game *interp.Game, name string, file []byte) error {
	proof, err := strategy.Decode(name, file)
	if err = cmp.Or(seesTooMuch(game, "a proof"), err); err != nil {
		return err
	}
	follower, err := strategy.NewFollower((*core.Game)(game), proof)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	b.proof, b.proven = follower, game
	return nil
}

// Turn returns a legal turn without playing it; if one is begun, the whole of it. For chance it rolls the
// dice. If the context ends, it returns the best turn that it has found by then. In a game with secrets, it goes by
// the [interp.View] of the player to move alone.
func (b *Bot) Turn(ctx context.Context, state *interp.State) (string, error) {
	if err := state.Err(); err != nil {
		return "", err
	}
	if state.Result().Over {
		return "", errors.New("the game is over")
	}
	s := (*core.State)(state)
	if state.Game() == b.proven {
		if turn := b.proof.TurnIn(ctx, s); turn != nil {
			return s.Write(turn)[0], nil
		}
	}
	b.bot.Weights = b.Weights.unwrap()
	turn, err := b.bot.TurnIn(ctx, s, b.limits(), b.Report)
	if err != nil {
		return "", err
	}
	return s.Write(turn)[0], nil
}

// seesTooMuch refuses a game with secrets to a method that looks at the whole state.
func seesTooMuch(game *interp.Game, method string) error {
	return (*core.Game)(game).Kernel().CheckOpen(method)
}
