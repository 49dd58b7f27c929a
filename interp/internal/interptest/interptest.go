// Package interptest loads scripts for tests.
package interptest

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.org/rules/interp"
	"example.org/rules/rules"
)

// Load loads a game with settings of the form NAME=VALUE, or else ends the test.
func Load(t testing.TB, name string, settings ...string) *interp.Game {
	t.Helper()
	params := map[string]string{}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		params[key] = value
	}
	game, err := interp.Load(name, interp.Config{Params: params})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// Foremost returns the shipped games that the slow tests go deepest into: the booklet's, and nine classics that
// use the most of the engine between them. All games would take hours.
var Foremost = sync.OnceValue(func() []string {
	names := strings.Fields("breakthrough chess chinese_checkers connect_four english_draughts go hex reversi ur")
	for _, entry := range rules.Catalog() {
		if entry.Booklet {
			names = append(names, entry.Name)
		}
	}
	return slices.Clip(names)
})

// Depth returns how far to test a shipped game: 0 not at all, 1 as usual, and 2 thoroughly. RULES_DEEP=1 adds
// one, and so does being among the Foremost.
func Depth(game string) (depth int) {
	if os.Getenv("RULES_DEEP") == "1" {
		depth++
	}
	if slices.Contains(Foremost(), game) {
		depth++
	}
	return depth
}

// Swept returns the shipped games for a test that takes long over each: the Foremost, or with RULES_DEEP=1 all.
func Swept() []string {
	return slices.DeleteFunc(interp.Shipped(), func(game string) bool { return Depth(game) == 0 })
}

// Dealt returns the start, or in a game with secrets the position after its deals, which have too many outcomes to count.
func Dealt(game *interp.Game) *interp.State {
	s, rng := game.Start(), rand.New(rand.NewPCG(1, 1))
	for game.HasSecrets() && s.Player() == interp.Chance {
		if turn, err := s.RandomTurn(rng); err != nil || s.Play(turn) != nil {
			break
		}
	}
	return s
}
