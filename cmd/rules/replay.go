package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/internal/session"
	"example.org/rules/cmd/rules/internal/progress"
	"example.org/rules/cmd/rules/internal/terminal"
	"example.org/rules/interp"
	"example.org/rules/interp/search"
)

func init() { register(groupPlay, newReplayCommand) }

func newReplayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Step through a saved game, or one of another program",
		Long: `Step through a saved game, forward and back. Outside a terminal, print every position in order.
With --game, the file may end in .pgn, .pdn, .sgf or .epd.

--review shows the players' chances turn by turn, and marks the turns that threw the game away.`,
		Example: `  rules replay evening.game
  rules replay evening.game --review --think 1s
  rules replay evening.game > evening.txt
  rules replay games.pgn --game chess --number 2`,
		Args: wantArgs("FILE"),
	}
	source := addRecordFlags(cmd)
	cmd.Flags().StringVar(&source.game, "script", "", "where the game's `SCRIPT` is, if it has moved")
	reviewing := cmd.Flags().Bool("review", false, "let the computer judge each turn")
	as := addViewer(cmd)
	var options search.Options
	weights := addWeights(cmd)
	cmd.Flags().DurationVar(&options.Think, "think", 0, "review each turn for this `TIME` (default 200ms)")
	cmd.Flags().Uint64Var(&options.Nodes, "nodes", 0, "review each turn by `N` positions, which is repeatable")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if options.Think < 0 {
			return usagef("--think must be positive")
		} else if !*reviewing && (options != search.Options{} || weights.paths != nil) {
			return usagef("--think, --nodes and --weights are for a review: add --review")
		}
		// The turns before one that no longer holds are still worth seeing.
		game, broken := source.open(args[0])
		if broken != nil && !errors.As(broken, new(session.BrokenError)) {
			return broken
		}
		viewer, err := as.in(game.Game())
		if err != nil {
			return err
		}
		forPerson := isTerminal(os.Stdin) && isTerminal(os.Stdout)
		notation := shownIn(cmd, game.Game(), forPerson)
		var review *terminal.Review
		if *reviewing {
			if options.Weights, err = weights.of(game.Game()); err != nil {
				return err
			}
			if review, err = reviewOf(cmd, game.Session, notation, options); err != nil {
				return err
			}
		}
		var in terminal.Input
		if forPerson {
			in = terminal.Terminal()
			defer func() { _ = in.Close() }() // the supervisor restores the terminal if this cannot
		}
		return errors.Join(terminal.Replay(game.Session, viewer, notation, review, in, cmd.OutOrStdout(), useColour()), broken)
	}
	return cmd
}

func reviewOf(cmd *cobra.Command, game *session.Session, notation *interp.Notation, options search.Options) (*terminal.Review, error) {
	ctx, stop := interruptible(cmd)
	defer stop()
	status, done := progress.Start("getting to know the game")
	defer done()
	return terminal.ReviewOf(ctx, game, notation, options, func(at, all int) { status.Set("%d of %d turns reviewed", at, all) })
}
