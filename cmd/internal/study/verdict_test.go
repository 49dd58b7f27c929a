package study

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.org/rules/interp/search"
)

func tallyOf(first, second, draws int64) *search.Tally {
	return &search.Tally{
		Games: first + second + draws, Draws: draws, Details: &search.Details{},
		Players: []search.Player{{Name: "first", Wins: first}, {Name: "second", Wins: second}},
	}
}

func TestVerdicts(t *testing.T) {
	partners := &search.Tally{Games: 100, Details: &search.Details{Teams: []int{0, 1, 0}}, Players: []search.Player{
		{Name: "north", Wins: 80}, {Name: "east", Wins: 20}, {Name: "south", Wins: 80},
	}}
	for _, c := range []struct {
		tally *search.Tally
		want  string
	}{
		{tallyOf(3, 0, 0), "unclear"},
		{tallyOf(5, 95, 0), "favours second"},
		{tallyOf(55, 45, 0), "unclear"},
		{tallyOf(102, 98, 0), "even"},
		{tallyOf(0, 0, 5), "unclear"},
		{tallyOf(0, 0, 50), "even"},
		{tallyOf(20, 0, 80), "favours first"},
		{tallyOf(51000, 49000, 0), "even"},
		{partners, "favours north and south"},
		{&search.Tally{Games: 100, Players: []search.Player{{Wins: 33}, {Wins: 25}, {Wins: 25}, {Wins: 17}}}, "unclear"},
	} {
		if got := balanceOf(c.tally).verdict; got != c.want {
			t.Errorf("%v: got %q, want %q", c.tally.Players, got, c.want)
		}
	}
}

func TestAVerdictTurnsOnlyBeyondDoubt(t *testing.T) {
	for _, c := range []struct {
		easy, hard *search.Tally
		want       bool
	}{
		{tallyOf(95, 5, 0), tallyOf(20, 80, 0), true},
		{tallyOf(19, 1, 0), tallyOf(8, 12, 0), true},
		{tallyOf(100, 100, 0), tallyOf(90, 10, 0), true},
		{tallyOf(65, 35, 0), tallyOf(58, 42, 0), false},
		{tallyOf(95, 5, 0), tallyOf(70, 30, 0), false},
		{tallyOf(100, 100, 0), tallyOf(55, 45, 0), false},
		{tallyOf(600, 400, 0), tallyOf(113, 87, 0), false},
	} {
		s := &Study{Plan: Plan{Ladder: []string{"easy", "hard"}}, Tallies: []*search.Tally{c.easy, c.hard}}
		if warnings := strings.Join(s.Report().Warnings(), "\n"); strings.Contains(warnings, "turns with the level") != c.want {
			t.Errorf("%v, then %v: got %q", c.easy.Players, c.hard.Players, warnings)
		}
	}
}

func TestWithoutDrawsAScoreIsAShare(t *testing.T) {
	for wins := range int64(13) {
		if got, want := ScoreOf(wins, 12-wins, 12), shareOf(wins, 12); math.Abs(got.Low-want.Low)+math.Abs(got.High-want.High) > 1e-5 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestAScoresIntervalHoldsTheTruth(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		win, lose float64
		games     int64
	}{{0.5, 0.5, 10}, {0.2, 0.05, 20}, {0.9, 0.1, 15}, {0.4, 0.3, 100}} {
		const trials = 2000
		held, truth := 0, 0.5+(c.win-c.lose)/2
		for range trials {
			var wins, losses int64
			for range c.games {
				if x := rng.Float64(); x < c.win {
					wins++
				} else if x < c.win+c.lose {
					losses++
				}
			}
			if s := ScoreOf(wins, losses, c.games); s.Low <= truth && truth <= s.High {
				held++
			}
		}
		if held < 0.93*trials || held > 0.995*trials {
			t.Errorf("%v: the interval held in %d of %d", c, held, trials)
		}
	}
}
