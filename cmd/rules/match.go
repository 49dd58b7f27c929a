package main

import (
	"sync/atomic"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/internal/study"
	"example.org/rules/interp/search"
)

func init() { register(groupStudy, newMatchCommand) }

func newMatchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "match GAME --bot PLAYER=LEVEL ...",
		Short: "Let the computer's levels play each other",
		Long: `Play games between levels of the computer, and report the wins with their 95% intervals.
A game that --max-turns stops is cut off, which is not a draw. Ctrl-C reports the finished games.`,
		Example: `  rules match fox_geese --bot fox=hard --bot geese=easy --think 100ms
  rules match morris --bot white=hard --bot black=medium --swap --nodes 1000 --seed 1`,
		Args: wantArgs("GAME"),
	}
	f, asJSON := addSeriesFlags(cmd, 20), addJSON(cmd)
	swap := cmd.Flags().Bool("swap", false, "move every bot on to the next seat after each game")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		series, err := f.series(args[0])
		if err != nil {
			return err
		}
		var done atomic.Int64
		count := countGames()
		series.Rotate, series.Played = *swap, func() { count(int(done.Add(1)), series.Games) }
		ctx, stop := interruptible(cmd)
		defer stop()
		tally, stopped := series.Run(ctx)
		if tally == nil {
			return stopped
		}
		report := study.MatchOf(series, tally)
		if !*asJSON {
			report.Print(cmd.OutOrStdout())
		} else if err := printJSON(cmd, report); err != nil {
			return err
		}
		return stopped
	}
	return cmd
}

func (f *seriesFlags) series(name string) (*search.Series, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	start, err := loadState(f.game, f.position, name)
	if err != nil {
		return nil, err
	}
	bots, err := parseBots(f.bots, start.Game().Players())
	if err != nil {
		return nil, err
	}
	if options.Weights, err = f.weights.of(start.Game()); err != nil {
		return nil, err
	}
	levels := study.Seats(start.Game(), f.level, bots)
	f.weights.warnUnless(levels, "add --level hard, or --bot PLAYER=hard")
	return &search.Series{Options: options, Start: start, Levels: levels, Games: f.games, MaxTurns: f.maxTurns, RandomTurns: f.randomTurns}, nil
}
