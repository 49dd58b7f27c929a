package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/internal/session"
	"example.org/rules/dsl"
	"example.org/rules/interp"
)

// gameFlags load the GAME that is a command's first argument.
type gameFlags struct {
	cmd      *cobra.Command
	settings []string
}

// addGameFlags adds -p, and the completion of games and parameters.
func addGameFlags(cmd *cobra.Command) *gameFlags {
	g := &gameFlags{cmd: cmd}
	cmd.Flags().StringArrayVarP(&g.settings, "param", "p", nil, "set a parameter of the game: `NAME=VALUE`; may repeat")
	completeFlag(cmd, "param", completeParam)
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return completeGame(cmd, args, typed)
	}
	return g
}

// config returns [gameConfig] with the parameters.
func (g *gameFlags) config() (config interp.Config, err error) {
	config = gameConfig(g.cmd)
	config.Params, err = parseParams(g.settings)
	return config, err
}

func (g *gameFlags) load(name string) (*interp.Game, error) {
	config, err := g.config()
	if err != nil {
		return nil, err
	}
	return interp.Load(name, config)
}

// parseParams reads NAME=VALUE settings. Of two for one name, the later holds.
func parseParams(settings []string) (map[string]string, error) {
	params := map[string]string{}
	for _, setting := range settings {
		name, value, ok := strings.Cut(setting, "=")
		if name = strings.TrimSpace(name); !ok || name == "" {
			return nil, usagef("%q does not set a parameter: write NAME=VALUE", setting)
		}
		params[name] = strings.TrimSpace(value)
	}
	return params, nil
}

// positionFlags choose the position that a command starts from.
type positionFlags struct {
	position string
	after    []string
}

// addPositionFlags adds --position and --after.
func addPositionFlags(cmd *cobra.Command) *positionFlags {
	p := &positionFlags{}
	cmd.Flags().StringVar(&p.position, "position", "", "start from a `POSITION`, as \"rules moves --json\" prints it, or in the game's own notation")
	cmd.Flags().StringArrayVar(&p.after, "after", nil, "start after these `TURNS`, with spaces between them")
	completeFlag(cmd, "position", cobra.NoFileCompletions)
	completeFlag(cmd, "after", cobra.NoFileCompletions)
	return p
}

func (p *positionFlags) state(game *interp.Game) (*interp.State, error) {
	s, err := session.Start(game, p.position)
	if err != nil {
		return nil, fmt.Errorf("--position: %w", err)
	}
	state := s.State()
	warnOnce(state.Warnings()...)
	if i, err := state.PlayTyped(strings.Join(p.after, " ")); err != nil && state.Err() == nil {
		return nil, fmt.Errorf("--after, turn %d: %w", i+1, err)
	}
	return state, state.Err()
}

// loadState loads the game called name, and returns the position that the flags choose.
func loadState(g *gameFlags, p *positionFlags, name string) (*interp.State, error) {
	game, err := g.load(name)
	if err != nil {
		return nil, err
	}
	return p.state(game)
}

// completeGame offers shipped games, scripts and folders.
func completeGame(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	folder, _ := filepath.Split(typed)
	names := interp.Shipped()
	entries, _ := os.ReadDir(filepath.Clean(folder)) // an unreadable folder offers nothing
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, folder+entry.Name()+"/")
		} else if strings.HasSuffix(entry.Name(), ".star") {
			names = append(names, folder+entry.Name())
		}
	}
	names = startingWith(typed, names)
	if len(names) == 1 && strings.HasSuffix(names[0], "/") {
		return names, completeStem
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// startingWith keeps the completions that fit, and are safe to show.
func startingWith(typed string, completions []string) []string {
	return slices.DeleteFunc(completions, func(c string) bool { return !strings.HasPrefix(c, typed) || dsl.Printable(c) != c })
}

// gameToComplete returns the game that the command line names so far, or nil.
func gameToComplete(cmd *cobra.Command, args []string) *interp.Game {
	if len(args) == 0 {
		return nil
	}
	config := gameConfig(cmd)
	config.Print, config.Warn = nil, nil
	game, err := interp.Load(args[0], config)
	if err != nil {
		return nil
	}
	return game
}

func completeParam(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	game := gameToComplete(cmd, args)
	if game == nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	var names, settings []string
	for _, param := range game.Params() {
		names = append(names, cobra.CompletionWithDesc(param.Name+"=", strings.Join(strings.Fields(param.Doc), " ")))
		values := param.Choices
		if param.Type == "bool" {
			values = []any{true, false}
		}
		for _, value := range values {
			settings = append(settings, fmt.Sprint(param.Name, "=", value))
		}
	}
	if strings.Contains(typed, "=") {
		return startingWith(typed, settings), cobra.ShellCompDirectiveNoFileComp
	}
	return startingWith(typed, names), completeStem
}
