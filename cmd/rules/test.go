package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/internal/atomicfile"
	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/golden"
	"example.org/rules/interp/workbench"
)

func init() { register(groupAuthor, newTestCommand) }

// tester runs "rules test".
type tester struct {
	cmd     *cobra.Command
	paths   []string
	only    *regexp.Regexp
	threads *int
	json    *bool
	update  *bool
	cover   *bool
	game    *string
	params  *gameFlags

	coverage *workbench.Coverage // of the latest runner; nil without --cover

	mu      sync.Mutex
	scripts []string // that records have been played by
}

func newTestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test [PATH ...]",
		Short: "Check games against their golden files",
		Long: `Test runs the cases of golden files, and shows each line that does not hold with its board.
Folders are searched with their subfolders; with no path, the current one is. A script stands
for the golden file of the same name. It fails if a case fails, or if there is no case.

With --game it plays the games of files that end in .pgn, .pdn or .sgf by those rules, and checks
the winner of each that ends on the board. A line of an .epd has its perft counts and moves checked.

A golden file looks like this:

  game my_game size=5

  case a piece may not step backward
    play b1-b2 d5-d4
    legal b2-b3
    illegal b2-b1
    expect turn:white
    result ongoing`,
		Example: `  rules test
  rules test my_game.golden --run capture
  rules test games.pgn --game my_variant.star
  rules test --watch
  rules test --update`,
	}
	t := &tester{cmd: cmd, threads: addThreads(cmd), json: addJSON(cmd), params: addGameFlags(cmd)}
	t.game = cmd.Flags().String("game", "", "check .pgn, .pdn, .sgf and .epd files by the rules of `GAME`")
	completeFlag(cmd, "game", completeGame)
	t.update = cmd.Flags().Bool("update", false, "rewrite the expectations that fail, and keep all else")
	t.cover = cmd.Flags().Bool("cover", false, "list the rules and lines of the scripts that no case reaches")
	pattern := cmd.Flags().String("run", "", "run only the cases whose titles match the regular expression `PATTERN`")
	watch := cmd.Flags().Bool("watch", false, "run again whenever a script or a golden file changes")
	completeFlag(cmd, "run", cobra.NoFileCompletions)
	cmd.ValidArgsFunction = cobra.FixedCompletions([]string{"golden", "pgn", "pdn", "sgf", "epd"}, cobra.ShellCompDirectiveFilterFileExt)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if _, err := regexp.Compile(*pattern); err != nil {
			return usagef("--run: %v", err)
		}
		if t.only, t.paths = regexp.MustCompile("(?i)"+*pattern), args; len(args) == 0 {
			t.paths = []string{"."}
		}
		if err := t.checkRecordFlags(); err != nil {
			return err
		}
		switch {
		case *watch && (*t.update || *t.json):
			return usagef("--watch goes with neither --update nor --json")
		case *watch:
			return t.watch()
		}
		return t.run(cmd.Context(), t.newRunner())
	}
	return cmd
}

func (t *tester) newRunner() *golden.Runner {
	load := func(name string, params map[string]string) (*interp.Game, error) {
		config := gameConfig(t.cmd)
		config.Params, config.Cover = params, *t.cover
		return interp.Load(name, config)
	}
	runner := &golden.Runner{Load: load, Only: t.only, Threads: *t.threads}
	if *t.cover {
		t.coverage = workbench.NewCoverage()
		runner.Visit = t.coverage.Visit
	}
	return runner
}

// testSummary counts cases. A file that cannot be read counts as one that failed.
type testSummary struct {
	Passed   int           `json:"passed"`
	Failed   int           `json:"failed"`
	Updated  int           `json:"updated"`
	Failures []testFailure `json:"failures"`

	Cover *workbench.Covered `json:"cover,omitempty"`

	fixable bool
}

type testFailure struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Case     string `json:"case"`
	Message  string `json:"message"`
	Position string `json:"position,omitempty"`
}

func (t *tester) run(ctx context.Context, runner *golden.Runner) error {
	files, err := t.files()
	if err != nil {
		return err
	}
	sum := testSummary{Failures: []testFailure{}}
	for _, file := range files {
		if err := t.runFile(ctx, runner, file, &sum); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			fmt.Fprintln(t.cmd.ErrOrStderr(), dsl.Printable(err.Error()))
			sum.Failed++
			sum.Failures = append(sum.Failures, testFailure{File: file, Message: err.Error()})
		}
	}
	if t.coverage != nil {
		sum.Cover = t.coverage.Summary()
		printCoverage(t.text(), sum.Cover)
	}
	if *t.json {
		if err := printJSON(t.cmd, sum); err != nil {
			return err
		}
	}
	switch {
	case len(files) == 0 && *t.game != "":
		return fmt.Errorf("there is no .pgn, .pdn, .sgf or .epd file in %s", strings.Join(t.paths, ", "))
	case len(files) == 0:
		return &dsl.Error{Message: "there is no golden file in " + strings.Join(t.paths, ", "), Hint: `"rules new NAME" writes a script with one`}
	case sum.Passed+sum.Failed+sum.Updated == 0:
		return fmt.Errorf("no case has a title that matches %q", t.cmd.Flag("run").Value)
	}
	fmt.Fprintln(t.text(), sum)
	if sum.Failed > 0 {
		return errFailed
	}
	return nil
}

// text returns where the report for people goes.
func (t *tester) text() io.Writer {
	if *t.json {
		return io.Discard
	}
	return t.cmd.OutOrStdout()
}

func (t *tester) runFile(ctx context.Context, runner *golden.Runner, file string, sum *testSummary) error {
	if dsl.RecordFormatOf(file) != "" {
		return t.runRecords(ctx, runner, file, sum)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	report, err := runner.Run(ctx, file, data)
	if err != nil {
		return err
	}
	warnOnce(report.Warnings...)
	if updated := report.Updated(); updated != nil && *t.update {
		if err := atomicfile.Replace(file, data, updated); err != nil {
			return err
		}
	}
	shown := map[int]bool{} // a script that does not load fails all its cases at the same line
	for _, c := range report.Cases {
		failures := t.unmended(file, c.Failures)
		switch {
		case len(failures) > 0:
			sum.Failed++
		case len(c.Failures) > 0:
			sum.Updated++
		default:
			sum.Passed++
		}
		for i, f := range failures {
			sum.Failures = append(sum.Failures, testFailure{file, f.Line, c.Title, f.Message, f.Position})
			sum.fixable = sum.fixable || f.Fix != ""
			if !shown[f.Line] {
				t.show(fmt.Sprintf("%s:%d: case %s", file, f.Line, c.Title), f, i == len(failures)-1 || failures[i+1].Position != f.Position)
			}
			shown[f.Line] = true
		}
	}
	return nil
}

// unmended reports the lines that --update has rewritten, and returns the other failures.
func (t *tester) unmended(file string, failures []golden.Failure) (left []golden.Failure) {
	for _, f := range failures {
		if f.Fix == "" || !*t.update {
			left = append(left, f)
		} else {
			fmt.Fprint(t.text(), dsl.Printable(fmt.Sprintf("%s:%d: updated\n%s", file, f.Line, indented(f.Message, "  "))))
		}
	}
	return left
}

func (t *tester) show(heading string, f golden.Failure, withBoard bool) {
	text := heading + "\n" + indented(f.Message, "  ")
	if withBoard && f.Board != "" {
		text += "\n" + indented(f.Board+"position "+f.Position, "    ")
	}
	fmt.Fprintln(t.text(), dsl.Printable(text))
}

func printCoverage(w io.Writer, covered *workbench.Covered) {
	for _, gap := range covered.Gaps {
		fmt.Fprintln(w, dsl.Printable(fmt.Sprintf("%s:%d: %s\n    %s", gap.File, gap.Line, gap.Message, strings.TrimSpace(gap.Source))))
	}
	fmt.Fprintf(w, "Covered %d of %d rules and %d of %d lines.\n", covered.RulesReached, covered.Rules, covered.LinesReached, covered.Lines)
}

// indented returns the lines of text, each after the margin and ended by a line feed.
func indented(text, margin string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString(strings.TrimRight(margin+line, " \n") + "\n")
	}
	return b.String()
}

func (s testSummary) String() string {
	text := fmt.Sprintf("%d passed, %d failed", s.Passed, s.Failed)
	if s.Updated > 0 {
		text += fmt.Sprintf(", %d updated", s.Updated)
	}
	if s.fixable {
		text += "\nIf the game is right and the golden file is not, --update rewrites those lines."
	}
	return text
}
