package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.org/rules/interp"
)

const spectator = "spectator"

// viewerFlag is --as.
type viewerFlag struct {
	cmd  *cobra.Command
	name string
}

func addViewer(cmd *cobra.Command) *viewerFlag {
	f := &viewerFlag{cmd: cmd}
	cmd.Flags().StringVar(&f.name, "as", "", "show only what `PLAYER` may see, or a "+spectator+", and not all secrets")
	completeFlag(cmd, "as", func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		names := []string{spectator}
		if game := gameToComplete(cmd, args); game != nil {
			names = append(game.Players(), names...)
		}
		return startingWith(typed, names), cobra.ShellCompDirectiveNoFileComp
	})
	return f
}

// in returns the viewer that the flag names in a game.
func (f *viewerFlag) in(game *interp.Game) (string, error) {
	players := game.Players()
	switch i := slices.IndexFunc(players, func(player string) bool { return strings.EqualFold(player, f.name) }); {
	case !f.cmd.Flags().Changed("as"):
		return interp.Referee, nil
	case slices.Contains(players, f.name):
		return f.name, nil
	case i >= 0:
		return players[i], nil
	case strings.EqualFold(f.name, spectator):
		return interp.Onlooker, nil
	}
	return "", usagef("--as %s: the players are %s; or write --as %s", f.name, strings.Join(players, ", "), spectator)
}

// of returns the view of a state that the flag asks for.
func (f *viewerFlag) of(state *interp.State) (*interp.View, error) {
	viewer, err := f.in(state.Game())
	if err != nil {
		return nil, err
	}
	return state.View(viewer)
}
