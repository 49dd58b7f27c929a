// Package solver proves the result of a position, in a game of one or two players or teams, without dice.
//
// Solve runs a portfolio of methods (portfolio.go): retrograde analysis from packages retro and bitmap,
// and three searches from package prove. It can keep their work in a store, and write down the winner's strategy
// (extract.go). A Tablebase keeps a retrograde table for the opponent.
package solver

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/solver/problem"
	"example.org/rules/interp/internal/solver/prove"
	"example.org/rules/interp/internal/solver/store"
	"example.org/rules/interp/internal/strategy"
)

// Method is a way of solving. Its values, and those of Stop, are promised by package solve.
type Method string

// The methods.
const (
	Retrograde Method = "retrograde"
	Proof      Method = "proof"
	Deepening  Method = "deepening"
	AlphaBeta  Method = "alphabeta"
	Bitmap     Method = "bitmap"
)

// Stop is why a result is not complete.
type Stop string

// The reasons to stop.
const (
	OutOfTime   Stop = "time"
	OutOfMemory Stop = "memory"
	Interrupted Stop = "interrupted"
	History     Stop = "history"
)

// Options bound and steer the work.
type Options struct {
	Method     Method // "" for all of them
	WinnerOnly bool
	Proof      bool         // the winner's strategy is wanted
	Store      string       // a folder, or ""
	Progress   func(string) // may be nil

	Time    time.Duration
	Memory  int64 // bytes
	Threads int
}

// Result is what has been proved, by which method, and why no more.
type Result struct {
	problem.Answer
	Stats
	Method Method
	Stop   Stop // "" if all that was asked for is known

	Proof   *strategy.Proof // if it was asked for, and somebody wins
	NoProof error           // why there is none all the same
}

// Stats are what was learnt on the way to a result.
type Stats struct {
	NoWinWithin        int   // turns
	Positions          int64 // listed or searched
	Listed, Symmetries int
	Layers             []int // their sizes
}

// CheckGame refuses a game that cannot be solved.
func CheckGame(g *kernel.Game) error {
	const instead = "; rules analyze estimates who has the edge"
	if err := g.CheckOpen("a proof"); err != nil {
		return err
	}
	if g.NumTeams() > 2 {
		return fmt.Errorf("solve is for games of one or two players or teams, and this one has %d"+instead, g.NumTeams())
	}
	if problem.AnyStep(g, func(n *kernel.Node) bool { return n.Op == kernel.NodePick && n.Chooser == kernel.Chance }) {
		return errors.New("solve is for games without dice, and this one leaves something to chance" + instead)
	}
	return nil
}

// Solve works on a game's position, which it leaves alone. The game must pass CheckGame, and not be over.
// When the context ends, Solve returns what it has.
func Solve(ctx context.Context, s *core.State, options Options) (_ *Result, err error) {
	// The last hundredth is for tidying up.
	bounded, cancel := context.WithTimeout(ctx, options.Time-options.Time/100)
	defer cancel()
	options.Threads = core.Threads(options.Threads)
	j := &job{Options: options, start: s, answer: problem.Answer{Winner: problem.Open}}
	// The rest is for the script, the runtime and each thread's lists.
	j.memory = options.Memory - min(options.Memory/4, 64<<20+options.Memory/32)
	rules, err := problem.NewRules(s.Game().Kernel(), s.Game().Program())
	if err != nil {
		return nil, err
	}
	if options.Store != "" {
		if j.store, err = store.Open(options.Store, s.Game().Identity(), j.memory); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, j.store.Close()) }()
	}
	if j.problem, err = problem.New(bounded, rules, s.Machine()); err == nil {
		j.journal, err = prove.OpenJournal(j.store, j.problem)
	}
	if j.checkError(err) && err == nil {
		j.run(bounded)
	}
	if j.fault != nil {
		return nil, j.fault
	}
	j.stats.Positions += j.problem.Visited.Load()
	return &Result{j.answer, j.stats, j.provedBy, j.whyStopped(ctx, bounded), j.proof, j.noProof}, nil
}

func (j *job) whyStopped(outer, bounded context.Context) Stop {
	solved := j.answer.Winner != problem.Open
	switch {
	case j.isDone() || solved && j.Method != "" && j.Method != Retrograde && j.Method != Deepening:
		return ""
	case outer.Err() != nil:
		return Interrupted
	case j.full && (bounded.Err() == nil || !solved):
		return OutOfMemory
	case bounded.Err() != nil:
		return OutOfTime
	}
	return History
}
