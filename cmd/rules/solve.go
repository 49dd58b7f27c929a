package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/internal/atomicfile"
	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/solve"
)

func init() { register(groupStudy, newSolveCommand) }

type solveReport struct {
	Result      string   `json:"result"`
	Turns       *int     `json:"turns"`
	Best        []string `json:"best"`
	Good        []string `json:"good,omitempty"`
	Line        []string `json:"line"`
	Method      string   `json:"method,omitempty"`
	Stopped     string   `json:"stopped,omitempty"`
	NoWinWithin int      `json:"no_win_within"`
	Positions   int64    `json:"positions"`
	Listed      int      `json:"listed"`
	Symmetries  int      `json:"symmetries,omitempty"`
	Layers      []int    `json:"layers,omitempty"`
	Seconds     float64  `json:"seconds"`
}

var solveMethods = []string{string(solve.Retrograde), string(solve.Proof), string(solve.Deepening), string(solve.AlphaBeta), string(solve.Bitmap), byRegret}

func newSolveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve GAME",
		Short: "Prove who wins with best play",
		Long: `Prove who wins with best play, in a game of one or two players or teams, without dice. The winner comes
first, and then, if time remains, the number of turns, all the best turns and a line of best play.
At a bound, or on Ctrl-C, the result is what has been proved so far, which may be "unknown".

For a small game of two players with hidden information, approach an equilibrium instead, and print the
first player's mean score and what a best response could still gain.`,
		Example: `  rules solve wolf_sheep
  rules solve tac_tickle --after "c1-c2"
  rules solve black -p size=7 --winner
  rules solve fox_geese --winner --time 10m --proof geese.proof
  rules solve kuhn_poker
  rules solve connect_four --winner --time 1h --memory 8GB --store work`,
		Args: wantArgs("GAME"),
	}
	game, position, threads, asJSON := addGameFlags(cmd), addPositionFlags(cmd), addThreads(cmd), addJSON(cmd)
	options := solve.Options{Time: time.Minute, Memory: 2 << 30}
	cmd.Flags().Var((*timeBound)(&options.Time), "time", "stop after `DURATION`, such as 90s or 2h")
	cmd.Flags().Var((*memoryBound)(&options.Memory), "memory", "use at most `SIZE`, such as 500MB or 8GB")
	cmd.Flags().BoolVar(&options.WinnerOnly, "winner", false, "stop as soon as the winner is proved")
	cmd.Flags().StringVar(&options.Store, "store", "", "keep finished work in `DIR`, and go on from what is there")
	proof := cmd.Flags().String("proof", "", "also write the winner's strategy to `FILE`, for rules verify")
	exploitability := cmd.Flags().Float64("exploitability", 0.0001, "with hidden information, stop when a best response gains no more than `X`")
	method := cmd.Flags().String("method", "", "use only this `METHOD`: "+strings.Join(solveMethods, ", "))
	completeFlag(cmd, "method", cobra.FixedCompletions(solveMethods, cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *method != "" && !slices.Contains(solveMethods, *method) {
			return usagef("--method must be one of %s, not %q", strings.Join(solveMethods, ", "), *method)
		}
		state, err := loadState(game, position, args[0])
		if err != nil {
			return err
		}
		options.Progress = func(status string) { statusLine.Set("%s", status) }
		if game := state.Game(); !(*exploitability >= 0) {
			return usagef("--exploitability must not be negative")
		} else if game.HasSecrets() {
			bounds := solve.EquilibriumOptions{Time: options.Time, Memory: options.Memory, Exploitability: *exploitability, Progress: options.Progress}
			return solveForEquilibrium(cmd, game, bounds, *method, *asJSON)
		} else if *method == byRegret || cmd.Flags().Changed("exploitability") {
			return usagef("--method %s and --exploitability are for a game with hidden information, and %s has none", byRegret, game.Name())
		}
		if options.Proof = *proof != ""; options.Proof {
			if err := atomicfile.Check(*proof, state.Game().Files()...); err != nil {
				return err
			}
		}
		ctx, stop := interruptible(cmd)
		defer stop()
		began := time.Now()
		options.Threads, options.Method = *threads, solve.Method(*method)
		found, err := solve.Solve(ctx, state, options)
		if err != nil {
			return err
		}
		report := newSolveReport(found, time.Since(began))
		if *asJSON {
			err = printJSON(cmd, report)
		} else {
			report.print(cmd.OutOrStdout(), options)
		}
		return cmp.Or(err, saveProof(*proof, found), ctx.Err())
	}
	return cmd
}

func saveProof(path string, found *solve.Report) error {
	switch {
	case found.Proof != nil:
		return atomicfile.Update(path, func([]byte) ([]byte, error) { return found.Proof, nil })
	case found.Winner != "" && found.Method != "" && path != "":
		return fmt.Errorf("%s is not written: %s", path, found.NoProof)
	case path != "":
		warn(fmt.Errorf("warning: %s is not written: %s", path, found.NoProof))
	}
	return nil
}

func newSolveReport(found *solve.Report, took time.Duration) *solveReport {
	r := &solveReport{
		Result: "unknown", Best: append([]string{}, found.Best...), Good: found.Good, Line: append([]string{}, found.Line...),
		Method: string(found.Method), Stopped: string(found.Stop), NoWinWithin: found.NoWinWithin,
		Positions: found.Positions, Listed: found.Listed, Symmetries: found.Symmetries, Layers: found.Layers, Seconds: took.Seconds(),
	}
	if found.Solved {
		r.Result = interp.Result{Over: true, Winners: found.Winners, Losers: found.Losers}.String()
		if wasOver := found.Method == ""; r.Result != "draw" && (found.Turns > 0 || wasOver) {
			r.Turns = &found.Turns
		}
	}
	return r
}

func (r *solveReport) print(out io.Writer, options solve.Options) {
	row := func(shown bool, name, format string, args ...any) {
		if shown {
			fmt.Fprintf(out, "%-9s %s\n", name, dsl.Printable(fmt.Sprintf(format, args...)))
		}
	}
	row(true, "result", "%s", r.Result)
	switch {
	case r.Turns != nil:
		row(true, "turns", "%d", *r.Turns)
	case r.Result == "unknown":
		row(r.NoWinWithin > 0, "turns", "nobody can force a win within %d", r.NoWinWithin)
	case r.Result != "draw":
		row(r.NoWinWithin > 0, "turns", "more than %d", r.NoWinWithin)
	}
	row(len(r.Best) > 0, "best", "%s", strings.Join(r.Best, " "))
	row(len(r.Good) > 0, "good", "%s (others may be as good, or better)", strings.Join(r.Good, " "))
	row(len(r.Line) > 0, "line", "%s", strings.Join(r.Line, " "))
	row(r.Stopped != "", "stopped", "%s", map[solve.Stop]string{
		solve.OutOfTime:   fmt.Sprintf("--time %v has run out", (*timeBound)(&options.Time)),
		solve.OutOfMemory: fmt.Sprintf("the positions do not fit in --memory %v", (*memoryBound)(&options.Memory)),
		solve.Interrupted: "interrupted",
		solve.History:     "the rest depends on positions that repeat, in a way that could not be settled",
	}[solve.Stop(r.Stopped)])
	row(r.Method != "", "method", "%s", r.Method)
	row(r.Listed > 0, "listed", "%d positions; symmetries: %d; layers complete: %d", r.Listed, r.Symmetries, len(r.Layers))
	row(r.Positions > 0, "positions", "%d in %.2f s", r.Positions, r.Seconds)
}

// timeBound is a duration, which may also be a plain number of seconds.
type timeBound time.Duration

func (t *timeBound) String() string { return time.Duration(*t).String() }
func (t *timeBound) Type() string   { return "duration" }

func (t *timeBound) Set(text string) error {
	span, err := time.ParseDuration(text)
	if err != nil {
		span, err = time.ParseDuration(text + "s")
	}
	if err != nil || span <= 0 {
		return errors.New("write a time above zero, such as 90s, 10m or 2h")
	}
	*t = timeBound(span)
	return nil
}

// memoryBound is a number of bytes, written in MB or GB. A plain number is MB.
type memoryBound int64

func (m *memoryBound) Type() string { return "size" }

func (m *memoryBound) String() string {
	if *m%(1<<30) == 0 {
		return fmt.Sprintf("%dGB", *m>>30)
	}
	return fmt.Sprintf("%dMB", *m>>20)
}

func (m *memoryBound) Set(text string) error {
	text = strings.ToUpper(text)
	number := strings.TrimRight(text, "KMGTIB ")
	unit := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(text[len(number):]), "B"), "I")
	size, err := strconv.ParseFloat(number, 64)
	size *= map[string]float64{"K": 1 << 10, "": 1 << 20, "M": 1 << 20, "G": 1 << 30, "T": 1 << 40}[unit]
	if inRange := size >= 1<<20 && size <= 1<<46; err != nil || !inRange {
		return errors.New("write a size from 1MB to 64TB, such as 500MB or 8GB")
	}
	*m = memoryBound(size)
	return nil
}
