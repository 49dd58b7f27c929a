package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/internal/atomicfile"
	"example.org/rules/cmd/internal/study"
	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/search"
)

func init() { register(groupStudy, newTrainCommand) }

func newTrainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train GAME",
		Short: "Let the computer learn a game by playing itself",
		Long: `Learn an evaluation for the level hard from the script alone, and write it to a file for --weights.
Now and then it plays quick games against the untrained player, shows the score and saves.

Ctrl-C stops and saves. If the file has weights for these rules, training goes on from them.`,
		Example: `  rules train morris --time 5m --output morris.weights
  rules play morris --bot black=hard --weights morris.weights`,
		Args: wantArgs("GAME"),
	}
	flags, seed, threads, asJSON := addGameFlags(cmd), addSeed(cmd), addThreads(cmd), addJSON(cmd)
	allowed := cmd.Flags().Duration("time", time.Minute, "train for this `DURATION`, such as 10m")
	output := cmd.Flags().StringP("output", "o", "", "keep the weights in `FILE` (default NAME.weights)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *allowed <= 0 {
			return usagef("--time must be positive")
		}
		game, err := flags.load(args[0])
		if err != nil {
			return err
		}
		if game.HasSecrets() { // before anything is announced; training says why
			_, err := (&search.Training{Game: game, Time: *allowed}).Run(cmd.Context())
			return err
		}
		t := &trainer{Training: search.Training{Game: game, Time: *allowed, Threads: *threads, Seed: *seed}, out: cmd.OutOrStdout()}
		if t.File = cmp.Or(*output, game.Name()+".weights"); *asJSON {
			t.out = io.Discard
		}
		if err := t.open(game); err != nil {
			return err
		}
		ctx, stop := interruptible(cmd)
		defer stop()
		if err = t.run(ctx); *asJSON && t.WeightsInfo != nil {
			return cmp.Or(printJSON(cmd, t.trainReport), err)
		}
		return err
	}
	return cmd
}

// trainReport is what --json prints.
type trainReport struct {
	File string `json:"file"`
	*search.WeightsInfo
	Progress []trainStep `json:"progress"`
	Finished bool        `json:"finished"`
}

type trainStep struct {
	Seconds float64     `json:"seconds"`
	Against study.Score `json:"against_untrained"`
}

type trainer struct {
	search.Training
	trainReport
	out   io.Writer
	saved []byte // what the file holds
}

// open takes the weights that the file has, and refuses one with anything else in it.
func (t *trainer) open(game *interp.Game) (err error) {
	if info, err := os.Stat(t.File); err == nil && !info.IsDir() && (!info.Mode().IsRegular() || atomicfile.Same(t.File, "/dev/stdout")) {
		return usagef("--output %s: weights are saved again and again, so they need a file of their own", t.File)
	}
	if err := atomicfile.Check(t.File, game.Files()...); err != nil {
		return err
	}
	if t.saved, err = atomicfile.Contents(t.File); err != nil || len(bytes.TrimSpace(t.saved)) == 0 {
		return err
	}
	if t.From, err = search.ReadWeights(t.File, t.saved); err == nil {
		err = t.From.Check(game)
	}
	if refusal, ok := errors.AsType[*dsl.Error](err); ok {
		refusal.Hint = "the file is left alone; to begin anew, give --output another name"
	}
	return err
}

func (t *trainer) run(ctx context.Context) error {
	name, file := dsl.Printable(t.Game.Name()), dsl.Printable(t.File)
	if t.From == nil {
		fmt.Fprintf(t.out, "Training %s for %v, into %s.\n\n", name, t.Time, file)
	} else {
		fmt.Fprintf(t.out, "Training %s for %v more, after the %v in %s.\n\n", name, t.Time, secondsOf(t.From.Info()), file)
	}
	fmt.Fprintf(t.out, trainRow, "time", "games", "against the untrained (95% interval)", "search")
	statusLine.Set("playing itself; Ctrl-C stops and saves")
	t.Progress, t.Report = []trainStep{}, t.report
	weights, stopped := t.Run(ctx)
	if weights == nil {
		return stopped
	}
	if err := t.save(weights); err != nil {
		return errors.Join(stopped, err)
	}
	fmt.Fprintf(t.out, "\nSaved %s. The level hard uses it with --weights %s\n", dsl.Printable(t.File), dsl.Printable(t.File))
	if t.Finished = stopped == nil; t.Finished && t.Progress[len(t.Progress)-1].Against.High < 0.5 {
		warnOnce(&dsl.Error{File: t.File, Message: "warning: these weights still lose to the untrained player", Hint: "run the command again, with more --time"})
	}
	return stopped
}

const trainRow = "%9v  %9v  %-38s  %s\n"

func secondsOf(info search.WeightsInfo) time.Duration {
	return time.Duration(math.Round(info.Seconds)) * time.Second
}

func (t *trainer) report(p search.Progress) error {
	// As if no game was drawn, which can only widen the interval.
	won := int64(math.Round(p.Score * float64(p.Games)))
	info, score, against := p.Weights.Info(), study.ScoreOf(won, int64(p.Games)-won, int64(p.Games)), "too little time for a match"
	if p.Games > 0 {
		against = fmt.Sprintf("%.0f%% (%.0f-%.0f%%) in %d games", 100*score.Score, 100*score.Low, 100*score.High, p.Games)
	}
	t.Progress = append(t.Progress, trainStep{info.Seconds, score})
	fmt.Fprintf(t.out, trainRow, secondsOf(info), info.Games, against, info.Search)
	return t.save(p.Weights)
}

// save goes on under another name if something else has written to the file.
func (t *trainer) save(weights *search.Weights) error {
	info, data := weights.Info(), weights.Encode()
	if t.WeightsInfo = &info; bytes.Equal(data, t.saved) {
		return nil
	}
	err := atomicfile.Replace(t.File, t.saved, data)
	if taken := t.File; errors.Is(err, atomicfile.ErrChanged) {
		if t.File, err = atomicfile.CreateFree(func(n int) string { return fmt.Sprint(taken, "-", n+1) }, data); err == nil {
			warnOnce(&dsl.Error{File: taken, Message: "warning: another program has changed this file, so the weights now go to " + t.File})
		}
	}
	if err == nil {
		t.saved = data
	}
	return err
}
