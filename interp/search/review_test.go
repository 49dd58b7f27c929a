package search

import (
	"cmp"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/interptest"
)

func reviewAll(t *testing.T, state *interp.State, nodes uint64, turns string) (all []Review) {
	t.Helper()
	reviewer := NewReviewer(Options{Nodes: nodes})
	for _, turn := range strings.Fields(turns) {
		if err := state.Play(turn); err != nil {
			t.Fatal(err)
		}
		review, err := reviewer.Review(t.Context(), state)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, review)
	}
	return all
}

func TestAReviewMarksOnlyTheTurnThatLost(t *testing.T) {
	all := reviewAll(t, interptest.Load(t, "connect_four").Start(), 2000, "@d1 @d2 @c1 @c2 @e1 @b1 @f1")
	for at, review := range all {
		if lost := at >= 3; review.Proven != lost || lost && review.Chances[0] != 1 || (review.Mark == Blunder) != (at == 3) {
			t.Errorf("turn %d: got %+v", at+1, review)
		}
	}
	if !slices.Contains([]string{"@b1", "@e1", "@f1"}, all[3].Better) {
		t.Errorf("%s does not save the game", all[3].Better)
	}
}

const noughts = `load("@std/boards.star", "grid")
load("@std/moves.star", "place")
ROWS = "a1 a2 a3,b1 b2 b3,c1 c2 c3,a1 b1 c1,a2 b2 c2,a3 b3 c3,a1 b2 c3,a3 b2 c1".split(",")
game(players = ["x", "o"], board = grid(3), turn = place(piece("man")),
     endings = [win(when = count(MINE & points(row)) == 3, reason = "row") for row in ROWS] + [draw(when = not EMPTY, reason = "full")])
`

func TestAReviewOfASolvedGameIsExact(t *testing.T) {
	game, err := interp.LoadSource("noughts.star", []byte(noughts), interp.Config{})
	if err != nil {
		t.Fatal(err)
	}
	// After a corner, only the centre draws. Then x lets the win go.
	want := []Review{{Chances: []float64{0.5, 0.5}, Proven: true}, {[]float64{1, 0}, true, Blunder, "@b2", 0.5}}
	all := reviewAll(t, game.Start(), 1000, "@a1 @c3 @b2")
	if !reflect.DeepEqual(all[:2], want) || all[2].Mark != Blunder || all[2].Chances[0] != 0.5 {
		t.Errorf("got %+v", all)
	}
}

func TestAReviewBlamesNobodyForTheDice(t *testing.T) {
	state := interptest.Load(t, "ur").Start()
	for at, review := range reviewAll(t, state, 30, "roll=0 pass roll=0") {
		if review.Mark != "" || review.Proven || math.Abs(review.Chances[0]+review.Chances[1]-1) > 1e-3 || math.Abs(review.Chances[0]-0.5) > 0.3 {
			t.Errorf("turn %d: got %+v", at+1, review)
		}
	}
}

func TestAReviewFindsWhoLeadsARace(t *testing.T) {
	state, rng := interptest.Load(t, "ludo").Start(), rand.New(rand.NewPCG(1, 1))
	for !state.Result().Over {
		turn, err := state.RandomTurn(rng)
		if err = cmp.Or(err, state.Play(turn)); err != nil {
			t.Fatal(err)
		}
	}
	winner := slices.Index(state.Game().Players(), state.Result().Winner)
	for range 20 {
		state.Undo()
	}
	review, err := NewReviewer(Options{Nodes: 20}).Review(t.Context(), state)
	if err != nil || review.Chances[winner] < 0.9 {
		t.Errorf("player %d is home: got %+v, %v", winner, review, err)
	}
}

func TestTheLead(t *testing.T) {
	course := func(chances ...float64) (all [][]float64) {
		for _, chance := range chances {
			all = append(all, []float64{chance, 1 - chance})
		}
		return all
	}
	for _, c := range []struct {
		course [][]float64
		winner int
		want   Lead
	}{
		{course(0.55, 0.45, 0.55, 0.5), -1, Lead{Games: 1}},
		{course(0.8, 0.9, 0.8, 1), 0, Lead{1, 0, 1, 250, 0}},
		{course(0.8, 0.5, 0.3, 0.2, 0), 1, Lead{1, 1, 1, 800, 0}},
		{course(0.3, 0.7, 0.7, 0), 1, Lead{1, 2, 1, 1000, 0}},
		{[][]float64{{0.6, 0.2, 0.2}, {0.1, 0.5, 0.4}, {0, 0, 1}}, 2, Lead{1, 1, 1, 1000, 0}},
	} {
		if got := leadOf(c.course, c.winner, 1); got != c.want {
			t.Errorf("%v: got %+v, want %+v", c.course, got, c.want)
		}
	}
}
