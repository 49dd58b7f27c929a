package main

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/internal/study"
	"example.org/rules/interp/search"
)

// botFlags say how the computer plays.
type botFlags struct {
	level   string
	think   time.Duration
	nodes   uint64
	seed    *uint64
	threads *int
	weights *weightsFlag
}

func addBotFlags(cmd *cobra.Command, level string) *botFlags {
	f := &botFlags{seed: addSeed(cmd), threads: addThreads(cmd), weights: addWeights(cmd)}
	cmd.Flags().StringVar(&f.level, "level", level, "play at this `LEVEL`: "+strings.Join(search.Levels(), ", "))
	cmd.Flags().DurationVar(&f.think, "think", 0, "think for at most this `TIME` a turn, such as 100ms")
	cmd.Flags().Uint64Var(&f.nodes, "nodes", 0, "search at most `N` positions a turn, which is repeatable")
	completeFlag(cmd, "level", cobra.FixedCompletions(search.Levels(), cobra.ShellCompDirectiveNoFileComp))
	return f
}

func (f *botFlags) options() (search.Options, error) {
	if f.level = strings.ToLower(f.level); !slices.Contains(search.Levels(), f.level) {
		return search.Options{}, usagef("--level %s: the levels are %s", f.level, strings.Join(search.Levels(), ", "))
	}
	if f.think < 0 {
		return search.Options{}, usagef("--think must be positive")
	}
	return search.Options{Think: f.think, Nodes: f.nodes, Seed: *f.seed, Threads: *f.threads}, nil
}

// seriesFlags say which games the computer plays against itself.
type seriesFlags struct {
	*botFlags
	game                         *gameFlags
	position                     *positionFlags
	bots                         []string
	games, maxTurns, randomTurns int
}

func addSeriesFlags(cmd *cobra.Command, games int) *seriesFlags {
	f := &seriesFlags{botFlags: addBotFlags(cmd, "medium"), game: addGameFlags(cmd), position: addPositionFlags(cmd)}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.bots, "bot", nil, "give one player another level: `PLAYER=LEVEL`; may repeat")
	flags.IntVar(&f.games, "games", games, "play `N` games")
	flags.IntVar(&f.maxTurns, "max-turns", 2000, "cut a game off after `N` turns")
	flags.IntVar(&f.randomTurns, "random-turns", 0, "open each game with `N` random turns")
	completeFlag(cmd, "bot", completeBot)
	return f
}

func (f *seriesFlags) options() (search.Options, error) {
	const mostGames = 1_000_000_000
	switch {
	case f.games < 1 || f.games > mostGames:
		return search.Options{}, usagef("--games must be from 1 to %d", mostGames)
	case f.maxTurns < 1 || f.maxTurns > study.MostTurns:
		return search.Options{}, usagef("--max-turns must be from 1 to %d", study.MostTurns)
	case f.randomTurns < 0:
		return search.Options{}, usagef("--random-turns must not be negative")
	}
	return f.botFlags.options()
}

// countGames returns what shows how many games have been played.
func countGames() func(done, all int) {
	statusLine.Set("no game is finished yet")
	began := time.Now()
	return func(done, all int) {
		left := time.Duration(float64(time.Since(began)) * float64(all-done) / float64(done))
		statusLine.Set("%d of %d games, about %v to go", done, all, left.Round(time.Second))
	}
}
