package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"example.org/rules/dsl"
	"example.org/rules/interp/picture"
)

func init() { register(groupAuthor, newShowCommand) }

func newShowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show GAME",
		Short: "Draw a position, as text or as SVG",
		Example: `  rules show morris
  rules show fox_geese --after "@d5 d3-d4"
  rules show turkish --position "white.king@d4 black.man@d6,f7 turn:white"
  rules show kuhn_poker --after "deal=qs,deal=ks" --as first
  rules show black -p size=5 --svg > black.svg`,
		Args: wantArgs("GAME"),
	}
	game, position := addGameFlags(cmd), addPositionFlags(cmd)
	viewer := addViewer(cmd)
	svg := cmd.Flags().Bool("svg", false, "print an SVG image")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		state, err := loadState(game, position, args[0])
		if err != nil {
			return err
		}
		view, err := viewer.of(state)
		if err != nil {
			return err
		}
		if *svg {
			_, err = fmt.Fprint(cmd.OutOrStdout(), picture.OfView(view).SVG())
			return err
		}
		n := shownIn(cmd, state.Game(), isTerminal(os.Stdout))
		if fmt.Fprintln(cmd.OutOrStdout(), picture.OfView(view).TextIn(n, useColour())+picture.Status(state)); n == nil {
			return nil
		}
		own, err := n.Position(state)
		if own != "" {
			fmt.Fprintln(cmd.OutOrStdout(), dsl.Printable(own))
		}
		return err
	}
	return cmd
}
