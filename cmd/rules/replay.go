package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/internal/session"
	"example.org/rules/cmd/rules/internal/terminal"
)

func init() { register(groupPlay, newReplayCommand) }

func newReplayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Step through a saved game, or one of another program",
		Long: `Step through a saved game, forward and back. Outside a terminal, print every position in order.
With --game, the file may end in .pgn, .pdn, .sgf or .epd.`,
		Example: `  rules replay evening.game
  rules replay evening.game > evening.txt
  rules replay games.pgn --game chess --number 2`,
		Args: wantArgs("FILE"),
	}
	source := addRecordFlags(cmd)
	cmd.Flags().StringVar(&source.game, "script", "", "where the game's `SCRIPT` is, if it has moved")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		// The turns before one that no longer holds are still worth seeing.
		game, broken := source.open(args[0])
		if broken != nil && !errors.As(broken, new(session.BrokenError)) {
			return broken
		}
		var in terminal.Input
		if isTerminal(os.Stdin) && isTerminal(os.Stdout) {
			in = terminal.Terminal()
			defer func() { _ = in.Close() }() // the supervisor restores the terminal if this cannot
		}
		return errors.Join(terminal.Replay(game.Session, shownIn(cmd, game.Game(), in != nil), in, cmd.OutOrStdout(), useColour()), broken)
	}
	return cmd
}
