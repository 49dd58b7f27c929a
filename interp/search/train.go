package search

import (
	"context"
	"errors"
	"maps"
	"time"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/opponent"
)

// Weights are what [Training] has learnt of one game's rules: an evaluation for hard, and the search that suits it.
// They never change, and goroutines may share them.
type Weights struct{ weights *opponent.Weights }

// ReadWeights reads what [Weights.Encode] wrote. The file's name is for messages.
func ReadWeights(name string, file []byte) (*Weights, error) {
	w, err := opponent.DecodeWeights(name, file)
	return wrap(w), err
}

func wrap(w *opponent.Weights) *Weights {
	if w == nil {
		return nil
	}
	return &Weights{w}
}

func (w *Weights) unwrap() *opponent.Weights {
	if w == nil {
		return nil
	}
	return w.weights
}

// Encode returns the contents of a file.
func (w *Weights) Encode() []byte { return w.weights.Encode() }

// Check says why the weights cannot be used in a game, or returns nil. Names, looks and comments do not matter,
// unless the script has plain functions.
func (w *Weights) Check(game *interp.Game) error { return w.weights.Check((*core.Game)(game)) }

// WeightsInfo describes weights. The figures are of all their training.
type WeightsInfo struct {
	Game      string            `json:"game"`
	Params    map[string]string `json:"params"`
	Seconds   float64           `json:"seconds"`
	Games     int64             `json:"games"`
	Positions int64             `json:"positions"`
	Search    string            `json:"search"`   // the one that won its trial
	Checksum  string            `json:"checksum"` // tells them from any others
}

// Info describes the weights.
func (w *Weights) Info() WeightsInfo {
	file := w.weights
	return WeightsInfo{file.Game, maps.Clone(file.Params), file.Effort.Seconds, file.Effort.Games, file.Effort.Positions, file.Method, file.Checksum}
}

// Training lets the computer learn a game by playing itself.
type Training struct {
	Game    *interp.Game
	From    *Weights // to go on from; may be nil
	Time    time.Duration
	Threads int // 0 is one for each processor
	Seed    uint64
	// Report, if not nil, is told now and then how far training has got, and last at its end. An error stops it.
	Report func(Progress) error
}

// Progress is how some weights did in quick games against hard without any.
type Progress struct {
	Weights *Weights
	Games   int     // 0 if the time was too short for a game from every seat
	Score   float64 // from 0 to 1; a half is an even match, for any number of players
}

// Run trains until the time is up. If the context ends or the script fails, it returns what has been learnt by then,
// or nil, with the error.
func (t *Training) Run(ctx context.Context) (*Weights, error) {
	if t.Time <= 0 {
		return nil, errors.New("the time to train must be positive")
	} else if err := seesTooMuch(t.Game, "training"); err != nil {
		return nil, err
	}
	training := opponent.Training{Game: (*core.Game)(t.Game), From: t.From.unwrap(), Time: t.Time, Threads: t.Threads, Seed: t.Seed}
	training.Report = func(p opponent.Progress) error {
		if t.Report == nil {
			return nil
		}
		return t.Report(Progress{wrap(p.Weights), p.Games, p.Score})
	}
	w, err := training.Run(ctx)
	return wrap(w), err
}
