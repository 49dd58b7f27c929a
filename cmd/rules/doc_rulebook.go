package main

import (
	"github.com/spf13/cobra"

	"example.org/rules/cmd/internal/atomicfile"
	"example.org/rules/interp/library"
)

// rulebookFlags are --html of "rules doc", and those that go with it.
type rulebookFlags struct {
	html   bool
	output string
	cell   float64
}

func addRulebookFlags(cmd *cobra.Command) *rulebookFlags {
	r := &rulebookFlags{}
	cmd.Flags().BoolVar(&r.html, "html", false, "make a rulebook to print, with a board and pieces")
	cmd.Flags().StringVar(&r.output, "output", "", "write the rulebook to `FILE`")
	cmd.Flags().Float64Var(&r.cell, "cell", 0, "print the board with `MM` between its points (default 22 to 45, to fill its sheets)")
	completeFlag(cmd, "cell", cobra.NoFileCompletions)
	return r
}

func (r *rulebookFlags) check(cmd *cobra.Command, args []string) error {
	const leastCell, mostCell = 5, 150
	for _, flag := range []string{"output", "cell"} {
		if cmd.Flags().Changed(flag) && !r.html {
			return usagef("--%s is for a rulebook: add --html", flag)
		}
	}
	if cmd.Flags().Changed("cell") && !(leastCell <= r.cell && r.cell <= mostCell) {
		return usagef("--cell takes millimetres, from %d to %d", leastCell, mostCell)
	}
	if r.html {
		return wantArgs("GAME")(cmd, args)
	}
	return nil
}

func (r *rulebookFlags) write(cmd *cobra.Command, flags *gameFlags, name string) error {
	game, err := flags.load(name)
	if err == nil && r.output != "" {
		err = atomicfile.Check(r.output, game.Files()...)
	}
	if err != nil {
		return err
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	page, warnings, err := library.Rulebook(ctx, game, library.RulebookOptions{Cell: r.cell})
	if warnOnce(warnings...); err != nil {
		return err
	}
	if r.output != "" {
		return atomicfile.Update(r.output, func([]byte) ([]byte, error) { return page, nil })
	}
	_, err = cmd.OutOrStdout().Write(page)
	return err
}
