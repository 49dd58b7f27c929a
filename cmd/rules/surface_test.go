package main

// What is public is promised for ever. testdata/surface/public.txt has a line for each promise: the Go packages,
// what scripts can reach, the shipped games, the commands, the routes, and the keys of their JSON.
// RULES_UPDATE=1 adds new lines, and never takes one out.

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// surface collects the promises, one a line.
type surface []string

func (s *surface) add(words ...any) { *s = append(*s, strings.TrimSpace(fmt.Sprintln(words...))) }

func TestPublicSurface(t *testing.T) {
	var now surface
	now.goPackages(t)
	now.embeddedFiles(t)
	now.library(t)
	now.scriptValues(t)
	now.games(t)
	root, _ := newRoot()
	now.commands(t, root)
	now.routes(t)

	path := projectPath(t, "testdata/surface/public.txt")
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, promise := range recorded {
		if !slices.Contains(now, promise) {
			t.Errorf("removed or changed: %s", promise)
		}
	}
	added := slices.DeleteFunc(now, func(promise string) bool { return slices.Contains(recorded, promise) })
	if len(added) > 0 && os.Getenv("RULES_UPDATE") != "1" {
		t.Errorf("newly public; if that is meant, record it with RULES_UPDATE=1:\n%s", strings.Join(added, "\n"))
	} else if len(added) > 0 {
		all := slices.Compact(slices.Sorted(slices.Values(append(recorded, added...))))
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func (s *surface) commands(t *testing.T, cmd *cobra.Command) {
	if cmd.Hidden {
		return
	}
	s.add("command", cmd.CommandPath())
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		if f.Hidden {
			return
		}
		if s.add("command", cmd.CommandPath(), "--"+f.Name); f.Shorthand != "" {
			s.add("command", cmd.CommandPath(), "-"+f.Shorthand)
		}
	})
	if cmd.Flags().Lookup("json") != nil {
		s.jsonOf(t, cmd.Name())
	}
	for _, sub := range cmd.Commands() {
		s.commands(t, sub)
	}
}

// jsonRuns are, by command, arguments that bring out the keys of its JSON. They run in testdata/surface.
var jsonRuns = map[string][]string{
	"list":    {""},
	"version": {""},
	"moves":   {"wolf_sheep", "reversi --position black@a1"},
	"perft":   {"wolf_sheep 1 --divide"},
	"bench":   {"faulty.star --games 1 --profile -p size=2"},
	"test":    {"wrong.cases --cover"},
	"why":     {"wolf_sheep d8-c7", "wolf_sheep d8-d7"},
	"check":   {"faulty.star"},
	"diff":    {"wolf_sheep wolf=b8", "faulty.star faulty.star -p size=2"},
	"solve":   {"faulty.star -p size=2"},
	"verify":  {"wolf_sheep", "wolf_sheep late.proof"},
	"analyze": {"wolf_sheep --games 4 --seed 1"},
	"merge":   {"../saved/version1.shard"},
	"train":   {"tac_tickle --time 300ms --output SCRATCH"},
	"match":   {"wolf_sheep --bot wolf=random --bot sheep=random --games 2 --seed 1"},
}

func (s *surface) jsonOf(t *testing.T, command string) {
	if jsonRuns[command] == nil {
		t.Errorf("rules %s has --json, and needs an entry in jsonRuns", command)
	}
	for _, args := range jsonRuns[command] {
		args = strings.ReplaceAll(args, "SCRATCH", filepath.Join(t.TempDir(), "output"))
		run := exec.CommandContext(t.Context(), "rules", strings.Fields(command+" --json "+args)...)
		var stderr bytes.Buffer
		run.Dir, run.Stderr = projectPath(t, "testdata/surface"), &stderr
		output, _ := run.Output() // some report a failure
		var object map[string]any
		if err := json.Unmarshal(output, &object); err != nil {
			t.Errorf("rules %s %s: %v\n%s", command, args, err, &stderr)
		}
		s.jsonKeys("json "+command+" ", object)
	}
}

// dataKey matches the keys that come from a game: its players, parameters and turns.
var dataKey = regexp.MustCompile(`^(wolf|sheep|white|black|size|.*[0-9]-.*|@.*)$`)

func (s *surface) jsonKeys(path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, part := range value {
			key = dataKey.ReplaceAllString(key, "*")
			s.add(path + key)
			s.jsonKeys(path+key+".", part)
		}
	case []any:
		for _, part := range value {
			s.jsonKeys(path, part)
		}
	}
}

// routes asks a server what the pages of the releases asked.
func (s *surface) routes(t *testing.T) {
	for _, release := range releases(t) {
		site := startSite(t, nil)
		for _, e := range exchangesOf(t, release) {
			kind, answer := e.send(site)
			route := e.Method + " " + routeOf.ReplaceAllString(e.Path, "$1*$2")
			s.add("route", route, kind)
			s.jsonKeys("route "+route+" json ", answer)
		}
	}
}

// routeOf matches the part of a path that names a game or a file.
var routeOf = regexp.MustCompile(`(/games/|/play/|\?name=)[^/]+(/|$)`)
