package main

import (
	"errors"
	"fmt"
	"time"

	"example.org/rules/cmd/internal/watch"
	"example.org/rules/dsl"
)

// watch runs the tests after every change, until it is interrupted.
func (t *tester) watch() error {
	ctx, stop := interruptible(t.cmd)
	defer stop()
	if _, err := t.files(); err != nil {
		return err
	}
	watcher := watch.Listing(func() []string {
		files, _ := t.files() // a path that has gone is a change, which the next run reports
		return files
	})
	for ctx.Err() == nil {
		warned.Clear() // each run tells what is still wrong
		began, runner := time.Now(), t.newRunner()
		if err := t.run(ctx, runner); err != nil && !errors.Is(err, errFailed) && ctx.Err() == nil {
			fmt.Fprintln(t.cmd.ErrOrStderr(), dsl.Printable(err.Error()))
		}
		watcher.Add(began, append(runner.Scripts(), t.scripts...)...)
		fmt.Fprintln(t.cmd.ErrOrStderr(), "Watching for changes; Ctrl-C stops.")
		if watcher.Wait(ctx) == nil {
			fmt.Fprintf(t.cmd.ErrOrStderr(), "\n--- %s\n", time.Now().Format(time.TimeOnly))
		}
	}
	return nil
}
