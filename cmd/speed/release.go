package main

import (
	"fmt"
	"slices"
	"strings"

	"example.org/rules/cmd/internal/builds"
)

const (
	authored = "testdata/released/" + builds.Release + "/"

	noSlower   = 0.95 // the gain that any other released game must have
	thinMargin = 0.1
	thinPairs  = 15
)

// gains are the speeds that scripts must reach, as multiples of the release's.
var gains = []struct {
	times float64
	games string
}{
	{300, authored + "reversi_plain.star"},
	{80, authored + "oware.star"},
	{20, authored + "abalone.star"},
	{6, authored + "backgammon.star"},
	{4, authored + "amazons.star, " + authored + "loa.star, " + authored + "lasca.star"},
	{3, authored + "shogi.star"},
	{1.5, "chess, turkish, morris, leopards_cows"},
}

func (m *meter) printGains(released *meter) {
	m.heading("script", "target", "times the release", "pairs", "load, ms", "memory, MB")
	var done []string
	compare := func(game string, target float64) {
		var ratios, loads, memories []float64
		for len(ratios) < m.rounds || len(ratios) < thinPairs && max(median(ratios)/target, target/median(ratios)) < 1+thinMargin {
			old, r := released.bench(game, 1), m.bench(game, 1)
			ratios, loads, memories = append(ratios, r.speed()/old.speed()), append(loads, r.LoadSeconds*1000), append(memories, r.megabytes)
		}
		done = append(done, game)
		m.row("`"+strings.TrimPrefix(game, authored)+"`", fmt.Sprint(target), against("%.3g", median(ratios), median(ratios) >= target),
			fmt.Sprint(len(ratios)), loadCell(median(loads)), memoryCell(median(memories)))
	}
	for _, gain := range gains {
		for game := range strings.SplitSeq(gain.games, ", ") {
			compare(game, gain.times)
		}
	}
	for _, floor := range floors {
		for game := range strings.SplitSeq(floor.games, ", ") {
			if !slices.Contains(done, game) {
				compare(game, noSlower)
			}
		}
	}
}
