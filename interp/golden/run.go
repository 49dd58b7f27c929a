// Package golden runs golden files: cases that say what a game must do.
package golden

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"golang.org/x/sync/errgroup"
)

// Runner runs golden files, and loads each game once for all of them. Only Load must be set.
type Runner struct {
	// Load loads a script, by its path or as @games/NAME. It is called from several goroutines.
	Load func(name string, params map[string]string) (*interp.Game, error)
	// Only, if set, selects the cases whose titles it matches.
	Only *regexp.Regexp
	// Threads is how many cases run at once; 0 is one for each processor.
	Threads int
	// MaxPerft, if not 0, leaves out the perft lines that expect a greater count.
	MaxPerft uint64
	// Visit, if set, sees each state that a case reaches, and the state after each turn that it names as
	// legal. It is called from several goroutines, and must leave the state as it is.
	Visit func(*interp.State)

	mutex   sync.Mutex
	games   map[string]func() (*interp.Game, error)
	scripts []string
}

// Report is the outcome of one file.
type Report struct {
	Cases []Case
	// Warnings name the lines that check nothing, and the positions that cannot arise. They fail no case.
	Warnings []*dsl.Error

	file *dsl.Golden
}

// Case is the outcome of one case. It has passed if it has no failures.
type Case struct {
	Title    string
	Line     int
	Failures []Failure
}

// Failure is a line that does not hold.
type Failure struct {
	Line     int
	Message  string // what was expected and what was found, on one line or more
	Board    string // as the terminal shows it; "" if there is no game to show
	Position string // on one line
	Fix      string // the lines that would hold in its place; "" if only a person can mend it
}

// Run runs the golden file at path, whose contents are data. It fails only if the file cannot be read as a
// golden file, or the context ends.
func (r *Runner) Run(ctx context.Context, path string, data []byte) (*Report, error) {
	file, err := r.Options(path).Parse(path, data)
	if err != nil {
		return nil, err
	}
	cases := slices.DeleteFunc(slices.Clone(file.Cases), func(c dsl.Case) bool {
		return r.Only != nil && !r.Only.MatchString(c.Title)
	})
	report := &Report{Cases: make([]Case, len(cases)), Warnings: file.Warnings, file: file}
	runs := make([]caseRun, len(cases))
	var group errgroup.Group
	group.SetLimit(core.Threads(r.Threads))
	for i, c := range cases {
		group.Go(func() error {
			if ctx.Err() == nil {
				runs[i] = caseRun{Runner: r, ctx: ctx, path: path}
				report.Cases[i] = Case{c.Title, c.Line, runs[i].run(c)}
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, t := range runs {
		report.Warnings = append(report.Warnings, t.warnings...)
	}
	return report, nil
}

// Updated returns the file with each failed line replaced by its Fix, or nil if there is none.
func (r *Report) Updated() []byte {
	edits := map[int]string{}
	for _, c := range r.Cases {
		for _, failure := range c.Failures {
			if failure.Fix != "" {
				edits[failure.Line] = failure.Fix
			}
		}
	}
	if len(edits) == 0 {
		return nil
	}
	return r.file.Rewrite(edits)
}

// A caseRun is a case that is being run.
type caseRun struct {
	*Runner
	ctx   context.Context
	path  string
	game  *interp.Game
	state *interp.State
	fault error // met by the latest line, and for the next one to expect

	warnings []*dsl.Error
}

func (t *caseRun) run(c dsl.Case) (failures []Failure) {
	line := c.Game.Line
	if t.game, t.fault = t.gameOf(t.path, c.Game); t.fault == nil {
		t.state = t.game.Start()
		if c.Steps[0].Keyword != "position" {
			t.fault = t.state.Err()
		}
	}
	for _, step := range c.Steps {
		if t.fault != nil && step.Keyword != "error" {
			break
		}
		line = step.Line
		m := t.check(step)
		if m != nil {
			failures = append(failures, t.failure(line, m))
		}
		if m != nil && m.final {
			return failures
		}
	}
	if t.fault != nil {
		failures = append(failures, t.failure(line, &mismatch{message: t.fault.Error()}))
	}
	return failures
}

func (t *caseRun) failure(line int, m *mismatch) Failure {
	failure := Failure{Line: line, Message: dsl.Printable(m.message), Fix: m.fix}
	if t.state != nil {
		failure.Board, failure.Position = draw(t.state), dsl.Printable(t.state.Position())
	}
	return failure
}

func (t *caseRun) visit(s *interp.State) {
	if t.Visit != nil && s != nil {
		t.Visit(s)
	}
}

// mismatch is why a line does not hold.
type mismatch struct {
	message, fix string
	final        bool // the lines after it mean nothing
}

// differs is the mismatch of a line that has another value, which fix gives.
func differs(fix, format string, args ...any) *mismatch {
	return &mismatch{message: fmt.Sprintf(format, args...), fix: fix}
}

// misplaced is the mismatch of a line that no value would make right.
func misplaced(format string, args ...any) *mismatch { return differs("", format, args...) }
