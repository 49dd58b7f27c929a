// Package trained finds the weights for a game among those that a command was given.
package trained

import (
	"example.org/rules/interp"
	"example.org/rules/interp/search"
)

// A Set has weights for any number of games and variants.
type Set []*search.Weights

// For returns the first weights that fit a game, or says why the nearest do not. An empty set has nil for every game.
func (s Set) For(game *interp.Game) (weights *search.Weights, refusal error) {
	for _, w := range s {
		err := w.Check(game)
		if err == nil {
			return w, nil
		}
		if refusal == nil || w.Info().Game == game.Name() {
			refusal = err
		}
	}
	return nil, refusal
}

// Names reports whether any of the weights were made for a game of this name.
func (s Set) Names(game string) bool {
	for _, w := range s {
		if w.Info().Game == game {
			return true
		}
	}
	return false
}
