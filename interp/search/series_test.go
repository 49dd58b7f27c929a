package search

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"example.org/rules/interp/internal/interptest"
)

func run(t testing.TB, series Series) *Tally {
	t.Helper()
	if series.MaxTurns == 0 {
		series.MaxTurns = 1000
	}
	tally, err := series.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return tally
}

func TestThreadsAndShardsChangeNothing(t *testing.T) {
	for _, name := range []string{"senegal", "ur"} {
		series := Series{
			Options: Options{Nodes: 15, Seed: 3, Threads: 1}, Start: interptest.Load(t, name).Start(),
			Levels: []string{hard, "easy"}, Games: 7, MaxTurns: 60, Details: true, Judged: 2, Rotate: true,
		}
		want := run(t, series)
		if series.Threads = 4; !reflect.DeepEqual(run(t, series), want) {
			t.Errorf("%s: four threads differ from one", name)
		}
		series.Shard, series.Shards = 1, 3
		sum := run(t, series)
		for series.Shard = 2; series.Shard <= 3; series.Shard++ {
			sum.Add(run(t, series))
		}
		if !reflect.DeepEqual(sum, want) {
			t.Errorf("%s: three shards differ from the whole", name)
		}
		if series.Seed, series.Shard, series.Shards = 4, 0, 0; reflect.DeepEqual(run(t, series), want) {
			t.Errorf("%s: another seed plays the same games", name)
		}
	}
}

func TestWhatATallyCounts(t *testing.T) {
	game := loadSource(t, `
NEVER = only_if(count(MINE) > 5, action("resign"))
EAT = when(count(EMPTY) == 0, clear(ENEMY))
IDLE = clear(MINE & ENEMY)
game(players = ["one", "two"], board = grid(3, 1), turn = any_of(sequence(place(MAN), EAT, IDLE), NEVER),
     endings = [win(when = count(MINE) == 2, reason = "two"), draw(when = count(MINE) == 3, reason = "three")])`)
	series := Series{Start: game.Start(), Levels: []string{random, random}, Games: 10, Details: true, Rotate: true}
	tally := run(t, series)
	d := tally.Details
	var chosen, taken int64
	for _, point := range d.Points {
		chosen, taken = chosen+point.Chosen, taken+point.Taken
	}
	var idle []int
	for _, rule := range d.Rules {
		if !rule.Fired {
			idle = append(idle, rule.Line)
		}
	}
	got := []any{tally.Players, tally.Lengths, d.Stages, d.Endings, chosen, taken, idle}
	want := []any{
		[]Player{{"one", 10, 5}, {"two", 0, 5}}, map[int]int64{3: 10}, []Stage{{10, 30, 3}, {10, 20, 2}, {10, 10, 1}},
		[]Ending{{"two", 11, 10}, {"three", 11, 0}}, int64(30), int64(10), []int{7, 9},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
	series.MaxTurns = 2
	if tally := run(t, series); tally.CutOff != 10 || tally.Draws != 0 {
		t.Errorf("after two turns, %d are cut off and %d drawn", tally.CutOff, tally.Draws)
	}
}

func TestAnInterruptedSeriesKeepsItsFinishedGames(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	series := Series{
		Options: Options{Threads: 1}, Start: interptest.Load(t, "quartet").Start(), Levels: []string{random, random},
		Games: 1000, MaxTurns: 100, Played: cancel,
	}
	if tally, err := series.Run(ctx); !errors.Is(err, context.Canceled) || tally.Games != 1 {
		t.Errorf("got %+v, %v", tally, err)
	}
}

func TestAFaultInPlayComesWithItsTurns(t *testing.T) {
	game := loadSource(t, `game(players = ["one", "two"], board = grid(1), turn = place(MAN), endings = [draw(when = count(MINE) == 3, reason = "three")])`)
	for _, level := range Levels() {
		series := Series{Options: Options{Nodes: 5}, Start: game.Start(), Levels: []string{level, level}, Games: 1, MaxTurns: 9}
		if _, err := series.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "two has no turn") || !strings.HasSuffix(err.Error(), "after: @a1") {
			t.Errorf("%s: got %v", level, err)
		}
	}
}
