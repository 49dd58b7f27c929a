package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/internal/trained"
	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/search"
)

// largestWeights is above any file that train writes.
const largestWeights = 256 << 20

// weightsFlag has the files of --weights.
type weightsFlag struct{ paths []string }

func addWeights(cmd *cobra.Command) *weightsFlag {
	f := &weightsFlag{}
	cmd.Flags().StringArrayVar(&f.paths, "weights", nil, "let hard use what \"rules train\" has written to `FILE`; may repeat, for other variants")
	return f
}

func (f *weightsFlag) read() (set trained.Set, err error) {
	for _, path := range f.paths {
		weights, err := readWeights(path)
		if err != nil {
			return nil, err
		}
		set = append(set, weights)
	}
	return set, nil
}

// of returns the weights for a game, or nil if none are given.
func (f *weightsFlag) of(game *interp.Game) (*search.Weights, error) {
	set, err := f.read()
	if err != nil {
		return nil, err
	}
	return set.For(game)
}

// forPages reads weights that must each fit one of the games, with the parameters that it was trained with. Without
// any, it is the game of its own name.
func (f *weightsFlag) forPages(games []string, config interp.Config) (trained.Set, error) {
	set, err := f.read()
	for _, weights := range set {
		err = cmp.Or(err, fitsAny(weights, games, config))
	}
	return set, err
}

func fitsAny(weights *search.Weights, names []string, config interp.Config) (refusal error) {
	info := weights.Info()
	if len(names) == 0 {
		names = []string{info.Game}
	}
	config.Warn, config.Print = nil, nil // the page has those
	for _, name := range names {
		config.Params = info.Params
		game, err := interp.Load(name, config)
		if config.Params = nil; err != nil {
			game, err = interp.Load(name, config)
		}
		if err == nil {
			err = weights.Check(game)
		}
		if err == nil {
			return nil
		}
		if refusal == nil || game != nil && game.Name() == info.Game {
			refusal = err
		}
	}
	return refusal
}

// args returns the arguments that give another worker the same weights.
func (f *weightsFlag) args() (args []string) {
	for _, path := range f.paths {
		args = append(args, "--weights="+path)
	}
	return args
}

// warnUnless warns that the weights go unused, unless one of the levels is hard.
func (f *weightsFlag) warnUnless(levels []string, hint string) {
	if len(f.paths) > 0 && !slices.Contains(levels, "hard") {
		warnOnce(&dsl.Error{Message: "warning: only the level hard uses --weights, and no player has it", Hint: hint})
	}
}

func readWeights(path string) (*search.Weights, error) {
	file, err := os.Open(path)
	var data []byte
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(file, largestWeights))
		_ = file.Close() // it was only read
	}
	if err != nil {
		return nil, &dsl.Error{
			File: path, Message: "cannot read the weights: " + cmp.Or(errors.Unwrap(err), err).Error(), Hint: `they are written by "rules train GAME --output FILE"`,
		}
	}
	return search.ReadWeights(path, data)
}
