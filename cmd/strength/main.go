// Strength prints the table of docs/opponent.md. Run it from the root of the repository, on an idle machine:
//
//	go run ./cmd/strength
//
// It builds the rules command, trains it as a user would, and lets it play other programs through their protocols.
// Two games run side by side, and every program thinks on one thread.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.org/rules/cmd/internal/builds"
	"example.org/rules/cmd/internal/study"
	"example.org/rules/interp/search"
)

const cores = 2

var unsolved = []string{"alquerque", "bolotudu", "hasami_shogi", "leopards_cows", "morris", "seega", "senegal", "turkish"}

// A row is one match of the table.
type row struct {
	name, label string
	games       []string
	rounds      int // for each game: an opening, played from both seats
	training    time.Duration
	think       time.Duration
	against     string
	rival       func(game string, think time.Duration) (player, error)
	target      float64
}

func rows(released string) []row {
	const quick, theRelease = 100 * time.Millisecond, "the release's `hard`"
	release := func(game string, think time.Duration) (player, error) { return startRules(released, game, think) }
	return []row{
		{"chess", "`chess`", []string{"chess"}, 50, 4 * time.Minute, quick, "Fairy-Stockfish at depth 6", fairyStockfish(6), 0.5},
		{"breakthrough", "`breakthrough`", []string{"breakthrough"}, 50, time.Minute, quick, "Fairy-Stockfish at depth 10", fairyStockfish(10), 0.5},
		{"go", "`go`", []string{"go"}, 20, time.Minute, time.Second, "GNU Go at level 1", startGNUGo, 0.5},
		{"booklet", "the booklet's unsolved games", unsolved, 7, 45 * time.Second, quick, theRelease, release, 0.7},
		{"untrained", "the booklet's unsolved games", unsolved, 7, 0, quick, theRelease, release, 0.5},
	}
}

type options struct {
	only, games, keep string
	rounds            int
	think, training   time.Duration
}

func main() {
	var o options
	flag.StringVar(&o.only, "rows", "chess,breakthrough,go,booklet,untrained", "play only these")
	flag.StringVar(&o.games, "games", "", "play these against the release, in place of the booklet's")
	flag.StringVar(&o.keep, "weights", "", "keep the weights in this `folder`, and use those that are there")
	flag.IntVar(&o.rounds, "rounds", 0, "play so many pairs of each game, and not the table's")
	flag.DurationVar(&o.think, "think", 0, "think so long a turn, and not as in the table")
	flag.DurationVar(&o.training, "train", 0, "train so long for each game, and not as in the table")
	flag.Parse()
	if flag.NArg() > 0 || o.rounds < 0 || o.think < 0 || o.training < 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := o.run(); err != nil {
		fmt.Fprintln(os.Stderr, "strength:", err)
		os.Exit(1)
	}
}

func (o *options) run() error {
	folder, err := os.MkdirTemp("", "strength")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	if o.keep == "" {
		o.keep = folder
	}
	names, released := strings.Split(o.only, ","), ""
	rules, err := builds.Current(folder)
	if err == nil && (slices.Contains(names, "booklet") || slices.Contains(names, "untrained")) {
		released, err = builds.Released(folder)
	}
	if err != nil {
		return err
	}
	fmt.Println("| game | training | a turn | against | won | drawn | lost | score | 95% interval | target |\n|---|---|---|---|---|---|---|---|---|---|")
	for _, name := range names {
		at := slices.IndexFunc(rows(released), func(r row) bool { return r.name == name })
		if at < 0 {
			return fmt.Errorf("there is no row %q", name)
		}
		if err := o.measure(rules, o.adjust(rows(released)[at])); err != nil {
			return err
		}
	}
	return nil
}

func (o *options) adjust(r row) row {
	if o.games != "" && len(r.games) > 1 {
		r.label, r.games = o.games, strings.Split(o.games, ",")
	}
	if o.rounds > 0 {
		r.rounds = o.rounds
	}
	if o.think > 0 {
		r.think = o.think
	}
	if o.training > 0 && r.training > 0 {
		r.training = o.training
	}
	return r
}

// measure prints a row, and each game's part in it to standard error.
func (o *options) measure(rules string, r row) error {
	var total tally
	var longest time.Duration // of the trainings
	for _, game := range r.games {
		var args []string
		if r.training > 0 {
			file, took, err := o.train(rules, game, r.training)
			if err != nil {
				return err
			}
			args, longest = []string{"--weights", file}, max(longest, took)
		}
		played, err := playMatch(game, r.rounds, [2]func() (player, error){
			func() (player, error) { return startRules(rules, game, r.think, args...) },
			func() (player, error) { return r.rival(game, r.think) },
		})
		if err != nil {
			return fmt.Errorf("%s: %w", game, err)
		}
		fmt.Fprintf(os.Stderr, "%s: won %d, drawn %d, lost %d\n", game, played[won], played[drawn], played[lost])
		total.add(played)
	}
	score, training := study.ScoreOf(total[won], total[lost], total[won]+total[drawn]+total[lost]), "none"
	shown := fmt.Sprintf("%.0f%%", 100*score.Score)
	if score.Score < r.target {
		shown = "**" + shown + " (missed)**"
	}
	if r.training > 0 {
		training = longest.Round(time.Second).String()
	}
	fmt.Printf("| %s | %s | %v | %s | %d | %d | %d | %s | %.0f-%.0f%% | %.0f%% |\n",
		r.label, training, r.think, r.against, total[won], total[drawn], total[lost], shown, 100*score.Low, 100*score.High, 100*r.target)
	return nil
}

// train returns a file of weights, and how long they have been trained.
func (o *options) train(rules, game string, allowed time.Duration) (file string, took time.Duration, err error) {
	file = filepath.Join(o.keep, game+".weights")
	if _, err := os.Stat(file); err != nil {
		cmd := exec.Command(rules, "train", game, "--time", allowed.String(), "--threads", fmt.Sprint(cores), "--seed", "1", "--output", file)
		cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
		if err := cmd.Run(); err != nil {
			return "", 0, fmt.Errorf("training %s: %w", game, err)
		}
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return "", 0, err
	}
	weights, err := search.ReadWeights(file, data)
	if err != nil {
		return "", 0, err
	}
	return file, time.Duration(weights.Info().Seconds * float64(time.Second)), nil
}
