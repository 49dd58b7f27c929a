package main

import (
	"fmt"
	"maps"
	"os"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/rules/internal/ugi"
	"example.org/rules/interp"
)

func init() { register(groupPlay, newUGICommand) }

func newUGICommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ugi GAME",
		Short: "Be an engine for a match runner, by the Universal Game Interface",
		Long: `Speak the Universal Game Interface on standard input and output, for a game of one or two players.
--think and --nodes bound a "go" that gives no limit of its own.
A game that has the notation of UCI also answers "uci", so that a program's board can play it.`,
		Example: `  printf 'ugi\nposition startpos moves @d5\ngo movetime 100\n' | rules ugi fox_geese`,
		Args:    wantArgs("GAME"),
	}
	game, bot := addGameFlags(cmd), addBotFlags(cmd, "hard")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		engine := ugi.Engine{Warn: warnOnce, Reload: func(params map[string]string) (*interp.Game, error) {
			return loadForUGI(game, args[0], params)
		}}
		if engine.Options, err = bot.options(); err != nil {
			return err
		}
		if engine.Game, err = engine.Reload(nil); err != nil {
			return err
		}
		if engine.Weights, err = bot.weights.read(); err != nil {
			return err
		}
		if _, err := engine.Weights.For(engine.Game); err != nil {
			return err
		}
		bot.weights.warnUnless([]string{bot.level}, "leave out --level")
		engine.Name, engine.Level = fmt.Sprint("rules ", buildInfo().Version, " ", engine.Game.Name()), bot.level
		return engine.Serve(cmd.Context(), os.Stdin, cmd.OutOrStdout())
	}
	return cmd
}

func loadForUGI(flags *gameFlags, name string, params map[string]string) (*interp.Game, error) {
	config, err := flags.config()
	if err != nil {
		return nil, err
	}
	maps.Copy(config.Params, params)
	game, err := interp.Load(name, config)
	if err == nil && len(game.Players()) > 2 {
		return nil, fmt.Errorf("the Universal Game Interface has only two players, and %s has %d", game.Name(), len(game.Players()))
	}
	return game, err
}
