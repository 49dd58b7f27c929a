package main

// "rules test" for the files of other programs.

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.org/rules/cmd/internal/records"
	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/golden"
	"example.org/rules/interp/picture"
)

// files returns the golden files at the paths, or with --game the records there and the golden files that are named.
func (t *tester) files() (files []string, err error) {
	if *t.game == "" {
		return golden.Find(t.paths...)
	}
	for _, path := range t.paths {
		if !isFolder(path) {
			found, err := golden.Find(path)
			if files = append(files, found...); err != nil {
				return nil, err
			}
			continue
		}
		err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			switch hidden := name != "." && strings.HasPrefix(filepath.Base(name), "."); {
			case err != nil:
				return fmt.Errorf("cannot search %s: %w", path, err)
			case hidden && entry.IsDir():
				return fs.SkipDir
			case !hidden && !entry.IsDir() && dsl.RecordFormatOf(name) != "":
				files = append(files, filepath.Join(path, name))
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (t *tester) checkRecordFlags() error {
	i := slices.IndexFunc(t.paths, func(path string) bool { return dsl.RecordFormatOf(path) != "" })
	switch {
	case *t.game == "" && i >= 0:
		return usagef("%s does not say by which rules it is played: add --game GAME", t.paths[i])
	case *t.game == "" && t.params.settings != nil:
		return usagef("-p goes with --game; a golden file sets parameters on its game line")
	case *t.game != "" && *t.update:
		return usagef("--update rewrites only golden files, and does not go with --game")
	case *t.game != "" && i < 0 && !slices.ContainsFunc(t.paths, isFolder):
		return usagef("--game is for files that end in .pgn, .pdn, .sgf or .epd; a golden file names its own game")
	}
	return nil
}

// A checked record is ready to be reported.
type checked struct {
	*records.Game
	failure error
}

// runRecords checks a few records ahead of the one that it reports, so that its memory does not grow with the file.
func (t *tester) runRecords(ctx context.Context, runner *golden.Runner, file string, sum *testSummary) error {
	given, err := parseParams(t.params.settings)
	if err != nil {
		return err
	}
	script, err := records.NewScript(given, func(params map[string]string) (*interp.Game, error) {
		game, err := runner.Load(*t.game, params)
		t.noteScripts(game, err)
		return game, err
	})
	if err != nil {
		return err
	}
	if err := records.Reads(script.Game(), dsl.RecordFormatOf(file)); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	in, err := os.Open(file)
	if err != nil {
		return err
	}
	defer in.Close() //nolint:errcheck // only read
	threads := *t.threads
	const ahead = 16 // for each thread
	working, pending := make(chan struct{}, threads), []chan checked{}
	report := func(keep int) {
		for ; len(pending) > keep; pending = pending[1:] {
			t.reportRecord(file, <-pending[0], sum)
		}
	}
	defer report(0)
	for record, err := range records.Each(file, in) {
		if record == nil || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		} else if !t.only.MatchString(record.Title()) {
			continue
		}
		done := make(chan checked, 1)
		pending = append(pending, done)
		go func() {
			working <- struct{}{}
			defer func() { <-working }()
			done <- t.checkRecord(ctx, script, file, record, err)
		}()
		report(ahead * threads)
	}
	return nil
}

func (t *tester) checkRecord(ctx context.Context, script *records.Script, file string, record *dsl.Record, malformed error) checked {
	if malformed != nil {
		return checked{&records.Game{Record: record}, malformed}
	}
	game, failure := script.Replay(file, record)
	if failure == nil {
		failure = game.Check(ctx, *t.threads)
	}
	if t.coverage != nil && game.Session != nil {
		t.coverage.Visit(game.State())
	}
	if failure == nil {
		return checked{Game: game}
	}
	return checked{game, failure}
}

func (t *tester) reportRecord(file string, c checked, sum *testSummary) {
	for _, warning := range c.Warnings {
		fmt.Fprintln(t.cmd.ErrOrStderr(), warning)
	}
	statusLine.Set("%s, game %d", file, c.Record.Number)
	fault, failed := errors.AsType[*dsl.Error](c.failure)
	if !failed {
		sum.Passed++
		return
	}
	f := golden.Failure{Line: fault.Line, Message: (&dsl.Error{Message: fault.Message, Hint: fault.Hint}).Error()}
	if c.Session != nil {
		f.Board, f.Position = picture.Text(c.State(), false)+picture.Status(c.State())+"\n", c.State().Position()
	}
	if sum.Failed++; *t.json {
		sum.Failures = append(sum.Failures, testFailure{file, f.Line, c.Record.Title(), f.Message, f.Position})
	}
	t.show(fmt.Sprintf("%s:%d: %s", file, f.Line, c.Record.Title()), f, true)
}

// noteScripts remembers what --watch must follow.
func (t *tester) noteScripts(game *interp.Game, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if failed, ok := errors.AsType[*interp.LoadError](err); ok {
		t.scripts = append(t.scripts, failed.Files...)
	} else if err == nil {
		t.scripts = append(t.scripts, game.Files()...)
	}
	t.scripts = slices.Compact(slices.Sorted(slices.Values(t.scripts)))
}
