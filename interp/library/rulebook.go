package library

import (
	"context"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/internal/rulebook"
)

// RulebookOptions say how a rulebook is laid out.
type RulebookOptions struct {
	Cell float64 // millimetres between neighbouring points of the board to play on; 0 suits the paper
}

// Rulebook returns a page of HTML to print: the rules, the set-up, a diagram for each kind of move, and a board and
// pieces at playing size. The diagrams come from seeded random games, and a move that none of them plays gets a warning.
func Rulebook(ctx context.Context, game *interp.Game, options RulebookOptions) (page []byte, warnings []*dsl.Error, err error) {
	return rulebook.Write(ctx, game, options.Cell)
}
