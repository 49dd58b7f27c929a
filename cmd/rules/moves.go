package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"example.org/rules/dsl"
)

func init() { register(groupStudy, newMovesCommand) }

type movesReport struct {
	Turn     string             `json:"turn"`
	Moves    []string           `json:"moves"`
	Result   string             `json:"result"`
	Reason   string             `json:"reason,omitempty"`
	Scores   map[string]float64 `json:"scores,omitempty"`
	Places   map[string]int     `json:"places,omitempty"`
	Position string             `json:"position"`
}

func newMovesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "moves GAME",
		Short: "List the legal turns in a position",
		Example: `  rules moves fox_geese --after "@d5 d3-d4"
  rules moves morris -p flying=true --json`,
		Args: wantArgs("GAME"),
	}
	game, position, asJSON := addGameFlags(cmd), addPositionFlags(cmd), addJSON(cmd)
	viewer := addViewer(cmd)
	routes := cmd.Flags().Bool("routes", false, "list every route, also where the game counts those with one outcome as one turn")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		state, err := loadState(game, position, args[0])
		if err != nil {
			return err
		}
		view, err := viewer.of(state)
		if err != nil {
			return err
		}
		list := view.Turns
		if *routes {
			list = view.Routes
		}
		turns, err := list()
		if err != nil {
			return err
		}
		result := state.Result()
		if *asJSON {
			return printJSON(cmd, movesReport{
				Turn: state.Player(), Moves: append([]string{}, turns...), Position: view.Position(),
				Result: result.String(), Reason: result.Reason, Scores: result.Scores, Places: result.Places,
			})
		}
		if result.Over {
			fmt.Fprintln(cmd.ErrOrStderr(), dsl.Printable(fmt.Sprintf("The game is over: %s (%s).", result, result.Reason)))
		} else if !view.Chooses() {
			fmt.Fprintln(cmd.ErrOrStderr(), dsl.Printable(fmt.Sprintf("It is the turn of %s, whose choices %s cannot see.", state.Player(), viewer.name)))
		}
		n := shownIn(cmd, state.Game(), isTerminal(os.Stdout))
		for _, turn := range turns {
			if own := n.Turn(state, turn); notationFlag(cmd) != "" {
				turn = own
			} else if own != turn {
				turn = fmt.Sprintf("%-12s %s", turn, own)
			}
			fmt.Fprintln(cmd.OutOrStdout(), dsl.Printable(turn))
		}
		return nil
	}
	return cmd
}
