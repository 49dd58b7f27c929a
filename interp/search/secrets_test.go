package search_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"example.org/rules/interp"
	"example.org/rules/interp/search"
)

const guessing = `
load("@std/cards.star", "deal", "deck", "hidden_hands", "my_region", "rank_of", "table")
load("@std/moves.star", "action")

hints = param("hints", False)

DECK = deck("1 2 3 4", "s")
GUESS = var("guess")
EVEN = var("even")
CARD = by("keeper", rank_of(DECK, my_region()))

game(
    players = ["keeper", "guesser"],
    board = table({"keeper": "a1", "guesser": "a2"}),
    turn = {
        "keeper": sequence(deal(DECK, my_region()), when(hints, EVEN.set(1 - CARD % 2))),
        "guesser": any_of(*[sequence(action("guess", n), GUESS.set(n)) for n in range(1, 5)]),
    },
    endings = [win("guesser", when = GUESS and GUESS == CARD, reason = "right"), win("keeper", when = GUESS, reason = "wrong")],
    hidden = hidden_hands(DECK, my_region()),
)
`

func TestABotGuessesAsWellAsItsViewAllows(t *testing.T) {
	const games = 200
	for _, c := range []struct {
		level, hints string
		setUp        bool
		least, most  int
	}{
		{"hard", "false", false, 32, 68}, {"medium", "false", false, 32, 68}, {"hard", "false", true, 32, 68},
		{"hard", "true", false, 79, 121}, {"medium", "true", false, 79, 121}, // each within three standard deviations
	} {
		game, err := interp.LoadSource("guessing.star", []byte(guessing), interp.Config{Params: map[string]string{"hints": c.hints}})
		if err != nil {
			t.Fatal(err)
		}
		bot, _ := search.New(c.level, search.Options{Nodes: 1000, Seed: 1})
		rng, right := rand.New(rand.NewPCG(1, 1)), 0
		for range games {
			state, card := game.Start(), 1+rng.IntN(4)
			if err = state.Play(fmt.Sprintf("deal=%ds", card)); c.setUp && err == nil {
				state, err = game.SetUp(state.Position())
			}
			if err != nil {
				t.Fatal(err)
			}
			turn, err := bot.Turn(t.Context(), state)
			if err != nil {
				t.Fatal(err)
			} else if turn == fmt.Sprint("guess=", card) {
				right++
			}
		}
		if t.Logf("%+v: %d", c, right); right < c.least || right > c.most {
			t.Errorf("%+v: %d of %d guesses are right", c, right, games)
		}
	}
}
