package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.org/rules/dsl"
)

// The headings of "rules help".
const (
	groupPlay   = "Play"
	groupAuthor = "Write a game"
	groupStudy  = "Study a game"
	groupOther  = ""
)

type subcommand struct {
	group string
	build func() *cobra.Command
}

var subcommands []subcommand

// register adds a subcommand. Each has a file of its own, which calls this from init.
func register(group string, build func() *cobra.Command) {
	subcommands = append(subcommands, subcommand{group, build})
}

// newRoot returns the command, and whether a subcommand has begun its work: any
// error before that is one of usage.
func newRoot() (root *cobra.Command, started *bool) {
	root = &cobra.Command{
		Use:           "rules",
		Short:         "Play, write and study board games whose rules are scripts",
		Example:       "  rules play fox_geese -p geese=17 --bot fox",
		Version:       buildInfo().Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	addScriptFlags(root)
	commandHelp := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		if cmd == root {
			printOverview(cmd)
		} else {
			commandHelp(cmd, args)
		}
	})
	root.SetFlagErrorFunc(suggestFlag)
	for _, group := range []string{groupPlay, groupAuthor, groupStudy} {
		root.AddGroup(&cobra.Group{ID: group, Title: group + ":"})
	}
	started = new(bool)
	for _, sub := range subcommands {
		cmd := sub.build()
		cmd.GroupID = sub.group
		if work := cmd.RunE; work != nil {
			cmd.RunE = func(cmd *cobra.Command, args []string) error {
				*started = true
				defer showProgress(cmd)()
				return work(cmd, args)
			}
		}
		root.AddCommand(cmd)
	}
	return root, started
}

// printOverview lists the commands on one screen. The flags are left to each command's own help.
func printOverview(root *cobra.Command) {
	var page strings.Builder
	page.WriteString(root.Short + ":\n" + root.Example + "\n")
	for _, group := range root.Groups() {
		page.WriteString("\n" + group.Title + "\n")
		for _, cmd := range root.Commands() {
			if cmd.GroupID == group.ID {
				fmt.Fprintf(&page, "  %-8s %s\n", cmd.Name(), cmd.Short)
			}
		}
	}
	page.WriteString(`
GAME is a script's path, or a shipped game. "rules help COMMAND" has the flags.
"rules completion SHELL" sets up the Tab key; "rules version" tells the build.
`)
	_, _ = io.WriteString(root.OutOrStdout(), page.String()) // run reports a failure
}

func suggestFlag(cmd *cobra.Command, err error) error {
	typed, unknown := strings.CutPrefix(err.Error(), "unknown flag: --")
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	if near := dsl.Suggest(typed, names); unknown && near != "" {
		return fmt.Errorf("%w; did you mean --%s?", err, near)
	}
	return err
}

// wantArgs accepts exactly the named arguments, and says which one is missing.
func wantArgs(names ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < len(names) {
			return usagef("%s is missing", names[len(args)])
		}
		if len(args) == len(names) {
			return nil
		}
		extra := args[len(names)]
		if strings.Contains(extra, "=") {
			return usagef("unexpected argument %q; to set a parameter, write -p %s", extra, extra)
		}
		return usagef("unexpected argument %q", extra)
	}
}
