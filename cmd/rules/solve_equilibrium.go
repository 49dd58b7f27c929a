package main

// What solve does with a game that has secrets.

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/solve"
)

const (
	byRegret     = "cfr"
	mostPrinted  = 40 // information sets, without --json
	printedDigit = 1e-4
)

type equilibriumReport struct {
	Value           float64        `json:"value"`
	InformationSets int            `json:"information_sets"`
	Exploitability  float64        `json:"exploitability"`
	Method          string         `json:"method"`
	Iterations      int            `json:"iterations"`
	Stopped         string         `json:"stopped,omitempty"`
	Positions       int            `json:"positions"`
	Seconds         float64        `json:"seconds"`
	Strategy        []choiceReport `json:"strategy"`
}

type choiceReport struct {
	Player string             `json:"player"`
	Seen   []string           `json:"seen"`
	Plays  map[string]float64 `json:"plays"`
}

func solveForEquilibrium(cmd *cobra.Command, game *interp.Game, options solve.EquilibriumOptions, method string, asJSON bool) error {
	for _, flag := range []string{"winner", "proof", "store", "position", "after"} {
		if cmd.Flags().Changed(flag) {
			return usagef("--%s would take the players to see everything, and %s has hidden information; leave it out, for an equilibrium from the start", flag, game.Name())
		}
	}
	if method != "" && method != byRegret {
		return usagef("--method %s would see what the players cannot, as %s has hidden information; only %s is for such a game", method, game.Name(), byRegret)
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	began := time.Now()
	found, err := solve.Approach(ctx, game, options)
	if err != nil {
		return err
	}
	if !asJSON {
		printEquilibrium(cmd.OutOrStdout(), game, found, options, time.Since(began))
		return ctx.Err()
	}
	report := equilibriumReport{
		found.Value, found.InformationSets, found.Exploitability, byRegret, found.Iterations, string(found.Stop), found.Nodes,
		time.Since(began).Seconds(), []choiceReport{},
	}
	for _, choice := range found.Strategy {
		plays := map[string]float64{}
		for _, option := range choice.Options {
			plays[option.Decision] = math.Round(option.Probability/printedDigit) / (1 / printedDigit)
		}
		report.Strategy = append(report.Strategy, choiceReport{choice.Player, choice.History, plays})
	}
	return cmp.Or(printJSON(cmd, report), ctx.Err())
}

func printEquilibrium(out io.Writer, game *interp.Game, found *solve.Equilibrium, options solve.EquilibriumOptions, took time.Duration) {
	row := func(name, format string, args ...any) {
		fmt.Fprintf(out, "%-16s %s\n", name, dsl.Printable(fmt.Sprintf(format, args...)))
	}
	row("value", "%.4f for %s", math.Round(found.Value/printedDigit)*printedDigit+0, game.Players()[0])
	row("exploitability", "%.4f", found.Exploitability)
	row("information sets", "%d", found.InformationSets)
	switch found.Stop {
	case solve.OutOfTime:
		row("stopped", "--time %v has run out", options.Time)
	case solve.Interrupted:
		row("stopped", "interrupted")
	default:
	}
	row("method", "%s, %d iterations", byRegret, found.Iterations)
	row("positions", "%d in %.2f s", found.Nodes, took.Seconds())
	if len(found.Strategy) > mostPrinted {
		row("strategy", "--json lists it")
		return
	}
	fmt.Fprintln(out)
	for _, player := range game.Players() {
		for _, choice := range found.Strategy {
			var plays []string
			for _, option := range choice.Options {
				if percent := math.Round(100 * option.Probability); percent > 0 {
					plays = append(plays, fmt.Sprintf("%s %.0f%%", option.Decision, percent))
				}
			}
			if choice.Player == player {
				fmt.Fprintln(out, dsl.Printable(fmt.Sprintf("%s after %s: %s", player, cmp.Or(strings.Join(choice.History, " "), "the start"), strings.Join(plays, ", "))))
			}
		}
	}
}
