package main

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/internal/worker"
	"example.org/rules/dsl"
	"example.org/rules/interp"
)

// limitFlags are the values of --limit.
type limitFlags struct {
	given           []string
	seconds, memory int
	script          interp.Limits
}

func (l *limitFlags) byName() map[string]*int {
	return map[string]*int{
		"seconds": &l.seconds, "memory": &l.memory,
		"file-size": &l.script.FileSize, "nesting": &l.script.Nesting, "loads": &l.script.Loads, "depth": &l.script.Depth,
		"range": &l.script.Range, "load-steps": &l.script.LoadSteps, "call-steps": &l.script.CallSteps,
	}
}

func (l *limitFlags) names() []string { return slices.Sorted(maps.Keys(l.byName())) }
func (l *limitFlags) String() string  { return strings.Join(l.given, " ") }
func (l *limitFlags) Type() string    { return "limit" }

func (l *limitFlags) Set(text string) error {
	name, value, _ := strings.Cut(text, "=")
	limit := l.byName()[strings.ReplaceAll(strings.ToLower(name), "_", "-")]
	if limit == nil {
		return fmt.Errorf("the limits are %s", strings.Join(l.names(), ", "))
	}
	n, err := strconv.ParseInt(value, 10, 32)
	if err != nil || n < 1 {
		return fmt.Errorf("write %s=N, with a whole number from 1 to 2147483647", name)
	}
	*limit, l.given = int(n), append(l.given, text)
	return nil
}

// addScriptFlags gives every command the flags that say what a script may do.
func addScriptFlags(root *cobra.Command) {
	limits := &limitFlags{seconds: int(worker.DefaultLimits.Time / time.Second), memory: worker.DefaultLimits.MemoryMB}
	root.PersistentFlags().StringArray("allow", nil, "let scripts load files under `FOLDER` too")
	root.PersistentFlags().Var(limits, "limit", "change a limit on scripts: `NAME=N`, such as seconds=60 or memory=2048")
	root.PersistentFlags().String("notation", "", "show and read turns in the game's own notation, or the one called `NAME`; or in the canonical one")
	completeFlag(root, "notation", cobra.FixedCompletions([]string{"own", "canonical"}, cobra.ShellCompDirectiveNoFileComp))
	completeFlag(root, "allow", cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs))
	completeFlag(root, "limit", cobra.FixedCompletions(withEquals(limits.names()), completeStem))
	root.PersistentPreRun = func(*cobra.Command, []string) {
		if monitor != nil {
			monitor.SetLimits(worker.Limits{Time: time.Duration(limits.seconds) * time.Second, MemoryMB: limits.memory})
		}
	}
}

// completeStem is for completions that the user goes on typing.
const completeStem = cobra.ShellCompDirectiveNoSpace | cobra.ShellCompDirectiveNoFileComp

func withEquals(names []string) []string {
	stems := make([]string, len(names))
	for i, name := range names {
		stems[i] = name + "="
	}
	return stems
}

func scriptFlags(cmd *cobra.Command) (limits *limitFlags, folders []string) {
	flags := cmd.Root().PersistentFlags()
	folders, _ = flags.GetStringArray("allow") // addScriptFlags has declared it
	return flags.Lookup("limit").Value.(*limitFlags), folders
}

// gameConfig returns how the command loads scripts, without parameters.
func gameConfig(cmd *cobra.Command) interp.Config {
	limits, folders := scriptFlags(cmd)
	config := interp.Config{
		Folders:  folders,
		Notation: notationFlag(cmd),
		Limits:   limits.script,
		Print:    func(place, text string) { fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", place, text) },
		Warn:     func(warning *dsl.Error) { warnOnce(warning) },
	}
	if monitor != nil {
		config.Monitor = monitor
	}
	return config
}

func notationFlag(cmd *cobra.Command) string {
	return cmd.Root().PersistentFlags().Lookup("notation").Value.String()
}

// shownIn returns the notation to print a game in, or nil. What a program may read is canonical, unless a flag says otherwise.
func shownIn(cmd *cobra.Command, game *interp.Game, forPerson bool) *interp.Notation {
	if !forPerson && notationFlag(cmd) == "" {
		return nil
	}
	return game.Notation()
}

// limitArgs returns the arguments that give another worker this command's --limit, --allow and --notation.
func limitArgs(cmd *cobra.Command) []string {
	limits, folders := scriptFlags(cmd)
	var args []string
	if name := notationFlag(cmd); name != "" {
		args = append(args, "--notation="+name)
	}
	for _, limit := range limits.given {
		args = append(args, "--limit="+limit)
	}
	for _, folder := range folders {
		args = append(args, "--allow="+folder)
	}
	return args
}
