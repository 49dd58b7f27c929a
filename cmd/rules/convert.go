package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/internal/records"
	"example.org/rules/cmd/internal/session"
	"example.org/rules/dsl"
	"example.org/rules/interp"
)

func init() { register(groupAuthor, newConvertCommand) }

var convertFormats = []string{"game", "golden", "pgn", "pdn", "sgf"}

func newConvertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert FILE --to FORMAT",
		Short: "Print a saved game, or another program's games, in another format",
		Long: `Convert reads a saved game, or a file that ends in .pgn, .pdn, .sgf or .epd. It plays each game
by the rules, and prints its main line. A game that fails is reported and left out.
A saved game holds one game, so "--to game" prints the first, or the one that --number names.`,
		Example: `  rules convert evening.game --to pgn
  rules convert games.pdn --game english_draughts --to golden > games.golden
  rules convert games.sgf --game go --number 3 --to game > third.game`,
		Args: wantArgs("FILE"),
	}
	source := addRecordFlags(cmd)
	to := cmd.Flags().String("to", "", "print it as `FORMAT`: "+strings.Join(convertFormats, ", "))
	completeFlag(cmd, "to", cobra.FixedCompletions(convertFormats, cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		file, format := args[0], strings.ToLower(*to)
		if !slices.Contains(convertFormats, format) {
			return usagef("--to takes one of %s", strings.Join(convertFormats, ", "))
		}
		if format == "game" || source.number > 0 || dsl.RecordFormatOf(file) == "" {
			game, err := source.open(file)
			if err != nil {
				return err
			}
			return printAs(cmd, game, format)
		}
		return source.convertAll(file, format)
	}
	return cmd
}

func printAs(cmd *cobra.Command, game *records.Game, format string) (err error) {
	const here = "converted" // the script is named from the current folder
	var text string
	switch format {
	case "game":
		text = game.Saved(here).String()
	case "golden":
		if text, err = game.Golden(here); game.Record.Number > 1 {
			text = "\n" + text
		}
	default:
		if err = records.Writes(game.Game(), dsl.RecordFormat(format)); err == nil {
			text, err = game.Write(dsl.RecordFormat(format))
		}
	}
	if err == nil {
		_, err = fmt.Fprint(cmd.OutOrStdout(), dsl.Printable(text))
	}
	return err
}

// recordFlags choose a game from a file, which is a saved game or another program's.
type recordFlags struct {
	params *gameFlags
	game   string
	number int
}

func addRecordFlags(cmd *cobra.Command) *recordFlags {
	r := &recordFlags{params: addGameFlags(cmd)}
	cmd.ValidArgsFunction = nil
	cmd.Flags().StringVar(&r.game, "game", "", "play a .pgn, .pdn, .sgf or .epd by the rules of `GAME`")
	cmd.Flags().IntVar(&r.number, "number", 0, "take only game `N` of the file")
	completeFlag(cmd, "game", completeGame)
	completeFlag(cmd, "number", cobra.NoFileCompletions)
	return r
}

// script also opens the file.
func (r *recordFlags) script(file string) (*records.Script, *os.File, error) {
	config, err := r.params.config()
	switch {
	case err != nil:
		return nil, nil, err
	case r.game == "":
		return nil, nil, usagef("%s does not say by which rules it is played: add --game GAME", file)
	}
	script, err := records.NewScript(config.Params, func(params map[string]string) (*interp.Game, error) {
		config := config
		config.Params = params
		return interp.Load(r.game, config)
	})
	if err == nil {
		err = records.Reads(script.Game(), dsl.RecordFormatOf(file))
	}
	if err != nil {
		return nil, nil, err
	}
	in, err := os.Open(file)
	return script, in, err
}

// open returns one game. With a [session.BrokenError], that stands before the turn that fails.
func (r *recordFlags) open(file string) (*records.Game, error) {
	if r.params.cmd.Flags().Changed("number") && (r.number < 1 || r.number > 1 && dsl.RecordFormatOf(file) == "") {
		return nil, usagef("--number counts from 1, and a saved game has only one")
	}
	if dsl.RecordFormatOf(file) == "" {
		config, err := r.params.config()
		if err != nil {
			return nil, err
		}
		played, err := session.Resume(file, r.game, config, warn)
		return records.Of(played), err
	}
	script, in, err := r.script(file)
	if err != nil {
		return nil, err
	}
	defer in.Close() //nolint:errcheck // only read
	record, more, err := records.Pick(file, in, r.number)
	if err != nil {
		return nil, err
	} else if more && r.number == 0 {
		warn(&dsl.Error{File: file, Message: "warning: this is the first of several games", Hint: "choose another with --number N"})
	}
	return replayRecord(script, file, record)
}

func replayRecord(script *records.Script, file string, record *dsl.Record) (*records.Game, error) {
	game, failure := script.Replay(file, record)
	for _, warning := range game.Warnings {
		warn(warning)
	}
	if failure == nil {
		game.Conclude()
		return game, nil
	}
	if failure.Message = record.Title() + ": " + failure.Message; game.Session == nil {
		return nil, failure
	}
	return game, session.BrokenError{Cause: failure}
}

func (r *recordFlags) convertAll(file, format string) (failed error) {
	script, in, err := r.script(file)
	if err != nil {
		return err
	}
	defer in.Close() //nolint:errcheck // only read
	if format != "golden" {
		if err := records.Writes(script.Game(), dsl.RecordFormat(format)); err != nil {
			return err
		}
	}
	for record, err := range records.Each(file, in) {
		var game *records.Game
		if err == nil {
			game, err = replayRecord(script, file, record)
		}
		if err == nil {
			if err = printAs(r.params.cmd, game, format); err != nil && !errors.As(err, new(*dsl.Error)) {
				return err
			}
		}
		if err != nil {
			fmt.Fprintln(r.params.cmd.ErrOrStderr(), dsl.Printable(err.Error()))
			failed = errFailed
		}
	}
	return failed
}
