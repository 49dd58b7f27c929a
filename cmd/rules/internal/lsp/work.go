package lsp

// The questions that need a script to run, and how the worker process answers them.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"time"

	"example.org/rules/cmd/internal/worker"
	"example.org/rules/dsl"
	"example.org/rules/internal/realpath"
	"example.org/rules/interp"
	"example.org/rules/interp/golden"
	"example.org/rules/interp/picture"
	"example.org/rules/interp/style"
)

const (
	largestPerft = 100_000 // that is counted at each change
	mostTurns    = 1000    // that are offered at once

	// Random games find the mistakes that show only in play.
	trialGames     = 3
	trialDecisions = 100
	trialTime      = 50 * time.Millisecond
)

type task int

const (
	checkScript task = iota
	checkGolden
	reachState // at the end of a golden file of one case
	formatScript
	formatGolden
)

// A Question is about the text of a file, which need not be saved.
type Question struct {
	Task   task
	Path   string
	Text   string
	Open   map[string]string // the editor's scripts, by path
	Export string            // a name that the script defines, by which to load it if it is no game
	Prefix string            // of the turns to list
}

// An Answer has what the task finds.
type Answer struct {
	Problems []Problem
	Facts    Facts
	Files    []string // that it depends on, by their real paths
	Text     string   // the formatted file, or the board
	Turns    []string
	Entries  []string // of the position
}

// A Problem is an error or a warning, in any file.
type Problem struct {
	dsl.Error
	Warning bool
	Fix     string // the lines that would hold in place of a golden line
}

// Facts are what completion knows of a game.
type Facts struct {
	Points, Players []string
	Settings        []string // NAME= for each parameter, and NAME=VALUE where the values are listed
}

// Work answers a server's questions until it hangs up.
func Work(config interp.Config, in io.ReadCloser, out io.WriteCloser) error {
	config.Print, config.Warn = nil, nil
	return worker.Serve(in, out, func(q Question) Answer {
		j := job{Question: q, config: config, files: newOverlay(q.Path, q.Open)}
		j.config.FS, j.config.Folders = j.files, nil
		for _, folder := range config.Folders {
			j.config.Folders = append(j.config.Folders, j.files.name(realpath.Of(folder)))
		}
		j.do()
		return j.answer
	})
}

type job struct {
	Question
	config interp.Config
	files  overlay
	answer Answer
}

func (j *job) do() {
	runner := &golden.Runner{Load: j.load, Threads: 1, MaxPerft: largestPerft}
	var formatted []byte
	switch j.Task {
	case checkScript:
		j.checkScript()
	case checkGolden:
		j.checkGolden(runner)
	case reachState:
		j.reachState(runner)
	case formatScript:
		formatted, _ = style.Script(j.Path, []byte(j.Text)) // the mistake is marked already
		j.answer.Text = string(formatted)
	case formatGolden:
		formatted, _ = runner.Options(j.Path).Format(j.Path, []byte(j.Text))
		j.answer.Text = string(formatted)
	}
}

func (j *job) load(path string, params map[string]string) (*interp.Game, error) {
	config := j.config
	config.Params = params
	game, err := interp.Load(j.files.name(path), config)
	var read []string
	if failed, ok := errors.AsType[*interp.LoadError](err); ok {
		read = failed.Files
	} else if err == nil {
		read, j.answer.Facts = game.Files(), factsOf(game)
	}
	for _, name := range read {
		j.answer.Files = append(j.answer.Files, j.files.path(name))
	}
	return game, err
}

func factsOf(game *interp.Game) Facts {
	facts := Facts{Points: game.Points(), Players: game.Players()}
	for _, p := range game.Params() {
		values := p.Choices
		if p.Type == "bool" {
			values = []any{true, false}
		} else if values == nil {
			values = []any{""}
		}
		for _, value := range values {
			facts.Settings = append(facts.Settings, fmt.Sprint(p.Name, "=", value))
		}
	}
	return facts
}

func (j *job) report(err error, warning bool) *Problem {
	p := problemOf(err, warning)
	if p.File != "" && !isEmbedded(p.File) && j.Task == checkScript {
		p.File = j.files.path(p.File)
	}
	j.answer.Problems = append(j.answer.Problems, p)
	return &j.answer.Problems[len(j.answer.Problems)-1]
}

func problemOf(err error, warning bool) Problem {
	p := Problem{Error: dsl.Error{Message: err.Error()}, Warning: warning}
	if located, ok := errors.AsType[*dsl.Error](err); ok {
		p.Error = *located
	}
	p.Message = strings.TrimPrefix(p.Message, "warning: ")
	return p
}

// loader is a game that only loads a name, so that a file of definitions is checked as its users will meet it.
const loader = `load(%q, _used = %q)
load("@std/boards.star", "grid")
load("@std/moves.star", "action")
game(players = ["one"], board = grid(1), turn = action("go"), endings = [])
`

func (j *job) checkScript() {
	game, err := j.load(j.Path, nil)
	if fault, ok := errors.AsType[*dsl.Error](err); ok && strings.HasSuffix(fault.Message, "declares no game") {
		if j.Export == "" {
			return
		}
		path := j.Path + ".loader" + scriptExtension
		j.files.add(path, fmt.Sprintf(loader, filepath.Base(j.Path), j.Export))
		game, err = j.load(path, nil)
		j.answer.Facts = Facts{}
	} else if err == nil {
		j.try(game)
	}
	if err != nil {
		j.report(err, false)
		return
	}
	for _, warning := range game.Warnings() {
		j.report(warning, true)
	}
}

// try reports the first fault that a few random games meet.
func (j *job) try(game *interp.Game) {
	rng, began := rand.New(rand.NewPCG(1, 1)), time.Now()
	for range trialGames {
		state := game.Start()
		for n := 0; n < trialDecisions && time.Since(began) < trialTime; n++ {
			offered := state.Decisions()
			if len(offered) == 0 || state.Decide(offered[rng.IntN(len(offered))]) != nil {
				break
			}
		}
		if err := state.Err(); err != nil {
			p, turns := j.report(err, false), ""
			for _, turn := range state.History() {
				turns += " " + turn.Text
			}
			if turns != "" {
				p.Message += "\nafter:" + turns
			}
			return
		}
	}
}

func (j *job) checkGolden(runner *golden.Runner) {
	report, err := runner.Run(context.Background(), j.Path, []byte(j.Text))
	for _, path := range runner.Scripts() {
		j.answer.Files = append(j.answer.Files, realpath.Of(j.files.path(path)))
	}
	if err != nil {
		j.report(err, false)
		return
	}
	failed := map[int]bool{} // a game line fails in each of its cases
	for _, c := range report.Cases {
		for _, f := range c.Failures {
			if !failed[f.Line] {
				j.report(&dsl.Error{Line: f.Line, Message: f.Message}, false).Fix, failed[f.Line] = f.Fix, true
			}
		}
	}
	for _, warning := range report.Warnings {
		j.report(warning, true)
	}
}

func (j *job) reachState(runner *golden.Runner) {
	var state *interp.State
	runner.Visit = func(s *interp.State) { state = s }
	report, err := runner.Run(context.Background(), j.Path, []byte(j.Text))
	if err != nil || len(report.Cases[0].Failures) > 0 || state == nil {
		return
	}
	j.answer.Text, j.answer.Entries = picture.Text(state, false)+picture.Status(state), strings.Fields(state.Position())
	tried := 0
	for turn, err := range state.EachTurn() {
		if tried++; err != nil || len(j.answer.Turns) == mostTurns || tried > 100*mostTurns {
			break
		} else if strings.HasPrefix(turn, j.Prefix) {
			j.answer.Turns = append(j.answer.Turns, turn)
		}
	}
}
