package solve

import (
	"context"

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/solver"
)

// Oracle gives a player the best turns of a small game, or of the small end of a large one. It keeps its
// work from one turn to the next, and is for one goroutine at a time.
//
// Deprecated: it takes internal types. Use [Solve], or a hard bot of package search.
type Oracle struct{ tablebase solver.Tablebase }

// NewOracle returns an oracle for a game, given with its program.
//
// Deprecated: it takes internal types. Use [Solve].
func NewOracle(program *engine.Program, g *kernel.Game) *Oracle {
	return &Oracle{*solver.NewTablebase(g, program)}
}

// Best returns turns from the machine's position that are proved to be best, each as its decisions. It
// reports false for a game that it cannot solve, or when the context ends.
func (o *Oracle) Best(ctx context.Context, m *engine.Machine, threads int) (turns [][]kernel.Decision, ok bool) {
	turns = o.tablebase.Probe(ctx, m, threads).Turns
	return turns, turns != nil
}
