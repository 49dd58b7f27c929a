package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/internal/atomicfile"
	"example.org/rules/cmd/internal/session"
	"example.org/rules/cmd/rules/internal/terminal"
	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/search"
	"example.org/rules/interp/solve"
)

func init() { register(groupPlay, newPlayCommand) }

type playFlags struct {
	game     *gameFlags
	position *positionFlags
	seed     *uint64
	threads  *int
	weights  *weightsFlag
	bots     []string
	resume   string
	proof    string
	options  terminal.Options
}

func newPlayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play GAME",
		Short: "Play a game in the terminal",
		Long: `Play a game, between people or against the computer. Type "help" in the game for its commands.

When standard input is not a terminal, play reads one turn a line, stops with status 1 at a
refused one, and otherwise ends with the line "result ...". Dice roll by themselves, unless
the next piped line is a roll.`,
		Example: `  rules play fox_geese -p geese=17 --bot fox=hard
  rules play morris --bot black --save evening.game
  rules play --resume evening.game
  printf '@d5\nd3-d4\n' | rules play fox_geese`,
	}
	f := &playFlags{game: addGameFlags(cmd), position: addPositionFlags(cmd), seed: addSeed(cmd), threads: addThreads(cmd), weights: addWeights(cmd)}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.bots, "bot", nil, "let the computer play: `PLAYER[=LEVEL]`, with random, easy, medium (the default) or hard")
	flags.DurationVar(&f.options.Search.Think, "think", 0, "let the computer think for this `TIME` a turn, such as 500ms")
	flags.Uint64Var(&f.options.Search.Nodes, "nodes", 0, "let the computer look at `N` positions a turn, which is repeatable")
	flags.IntVar(&f.options.MaxTurns, "max-turns", 10_000, "cut off a game without people after `N` turns")
	flags.StringVar(&f.options.SaveTo, "save", "", "save the game to `FILE` after every turn")
	flags.StringVar(&f.resume, "resume", "", "go on with the game in `FILE`, and keep saving it there; GAME may be left out")
	flags.StringVar(&f.proof, "proof", "", "play against the proof in `FILE`, which rules solve --proof has written")
	flags.BoolVar(&f.options.Force, "force", false, "let --save overwrite any file but the game's own inputs")
	cmd.MarkFlagsMutuallyExclusive("resume", "position")
	cmd.MarkFlagsMutuallyExclusive("resume", "after")
	completeFlag(cmd, "bot", completeBot)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if f.resume != "" && len(args) == 0 {
			return nil
		}
		return wantArgs("GAME")(cmd, args)
	}
	cmd.RunE = f.run
	return cmd
}

func (f *playFlags) run(cmd *cobra.Command, args []string) error {
	if f.options.Search.Think < 0 || f.options.MaxTurns < 1 {
		return usagef("--think and --max-turns must be positive")
	}
	game, err := f.open(strings.Join(args, ""))
	if err != nil {
		return err
	}
	options := f.options
	options.Search.Seed, options.Search.Threads = *f.seed, *f.threads
	options.Out, options.Colour, options.Warn = cmd.OutOrStdout(), useColour(), warn
	if options.SaveTo, err = f.saveTo(); err != nil {
		return err
	}
	if options.SaveTo != "" && len(f.weights.paths) > 0 {
		if err := atomicfile.Check(options.SaveTo, f.weights.paths...); err != nil {
			return err
		}
	}
	if f.bots != nil {
		if game.Seats, err = parseBots(f.bots, game.Game().Players()); err != nil {
			return err
		}
	}
	if f.proof != "" {
		if game, options.Prepare, err = f.againstProof(cmd, game); err != nil {
			return err
		}
	}
	if options.Search.Weights, err = f.weights.of(game.Game()); err != nil {
		return err
	}
	if len(game.Seats) > 0 { // else they are for hints
		f.weights.warnUnless(slices.Collect(maps.Values(game.Seats)), "write --bot PLAYER=hard")
	}
	options.Notation = shownIn(cmd, game.Game(), isTerminal(os.Stdin) && isTerminal(os.Stdout))
	in := openInput()
	defer func() { _ = in.Close() }() // the supervisor restores the terminal if this cannot
	return terminal.Run(cmd.Context(), game, in, options)
}

// againstProof checks the proof, and seats the computer as its winner. A game that has no start of its own gets the proof's.
func (f *playFlags) againstProof(cmd *cobra.Command, game *session.Session) (*session.Session, func(*search.Bot) error, error) {
	name, proof, err := readProof(game.Game(), []string{f.proof})
	if err != nil {
		return nil, nil, err
	}
	if f.options.SaveTo != "" {
		if err := atomicfile.Check(f.options.SaveTo, name); err != nil {
			return nil, nil, err
		}
	}
	verdict, err := solve.Verify(cmd.Context(), game.Game(), name, proof, solve.VerifyOptions{Memory: verifyMemory, Threads: *f.threads})
	if err == nil {
		err = flawOf(name, verdict)
	}
	if err != nil {
		return nil, nil, err
	}
	seats := game.Seats
	if f.resume == "" && f.position.position == "" && f.position.after == nil {
		state, err := (&positionFlags{verdict.Position, verdict.After}).state(game.Game())
		if err != nil {
			return nil, nil, err
		}
		game = session.New(state)
	}
	game.Seats = map[string]string{}
	for _, winner := range verdict.Winners {
		game.Seats[winner] = "hard"
	}
	maps.Copy(game.Seats, seats)
	return game, func(bot *search.Bot) error { return bot.Follow(game.Game(), name, proof) }, nil
}

// saveTo returns the file that keeps the game, or "".
func (f *playFlags) saveTo() (string, error) {
	switch path := f.options.SaveTo; {
	case path != "" && atomicfile.Same(path, "/dev/stdin") && !atomicfile.Same(path, f.resume):
		return path, atomicfile.Check(path, "/dev/stdin")
	case path != "" || f.resume == "":
		return path, nil
	case !atomicfile.IsRegular(f.resume):
		warn(&dsl.Error{File: f.resume, Message: "warning: this is not a file, so new turns are not saved", Hint: "add --save FILE"})
		return "", nil
	}
	return f.resume, nil
}

func (f *playFlags) open(name string) (*session.Session, error) {
	if f.resume == "" {
		state, err := loadState(f.game, f.position, name)
		if err != nil {
			return nil, err
		}
		return session.New(state), nil
	}
	config, err := f.game.config()
	if err != nil {
		return nil, err
	}
	game, err := session.Resume(f.resume, name, config, warn)
	if broken := new(session.BrokenError); errors.As(err, broken) {
		if f.options.SaveTo == "" {
			broken.Cause.Hint = "to go on from just before that turn, add --save with another file"
			return nil, err
		}
		warn(err)
		return game, nil
	}
	return game, err
}

func warn(err error) { fmt.Fprintln(os.Stderr, dsl.Printable(err.Error())) }

func openInput() terminal.Input {
	switch {
	case !isTerminal(os.Stdin):
		return terminal.Pipe(os.Stdin)
	case !isTerminal(os.Stdout):
		return terminal.Prompted(os.Stdin, os.Stderr)
	}
	return terminal.Terminal()
}

// parseBots reads the values of --bot as a level for each player.
func parseBots(bots, players []string) (map[string]string, error) {
	chosen := map[string]string{}
	for _, bot := range bots {
		name, level, _ := strings.Cut(bot, "=")
		level = cmp.Or(strings.ToLower(level), "medium")
		i := slices.IndexFunc(players, func(player string) bool { return strings.EqualFold(player, name) })
		switch {
		case name == interp.Chance:
			chosen[name] = "random"
		case i < 0:
			return nil, usagef("--bot %s: the players are %s", bot, strings.Join(players, ", "))
		case !slices.Contains(search.Levels(), level):
			return nil, usagef("--bot %s: the levels are %s", bot, strings.Join(search.Levels(), ", "))
		default:
			chosen[players[i]] = level
		}
	}
	return chosen, nil
}

func completeBot(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var completions []string
	if player, _, hasLevel := strings.Cut(typed, "="); hasLevel {
		for _, level := range search.Levels() {
			completions = append(completions, player+"="+level)
		}
	} else if game := gameToComplete(cmd, args); game != nil {
		completions = game.Players()
	}
	return startingWith(typed, completions), cobra.ShellCompDirectiveNoFileComp
}
