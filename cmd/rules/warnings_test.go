package main

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// doubtful warns as it loads, of a position with a stone on a1, and in play.
const doubtful = `load("@std/boards.star", "grid")
load("@std/moves.star", "place")

size = param("size", 2, choices = [2, 3])
warn("at <b>load</b>", hint = "mend it")

def allowed(s):
    warn("in play")
    return True

game(
    players = ["white", "black"],
    board = grid(size, 1),
    turn = place(piece("stone"), where = allowed),
    endings = [win("white", when = not EMPTY, reason = "full")],
    vet = require("a1" in EMPTY, "a1 is taken"),
)
`

const (
	atLoad = "w.star:5:1: warning: at <b>load</b>"
	inPlay = "w.star:8:5: warning: in play"
	atA1   = "warning: this position cannot arise: a1 is taken"
)

// TestEveryCommandWarnsOnce also compares each command's output with that for a script that has no warnings.
func TestEveryCommandWarnsOnce(t *testing.T) {
	const setUp = " --position white@a1"
	uses := map[string]struct{ args, input, place string }{
		"analyze": {args: "w --vary size --level random --games 2 --seed 1 --csv" + setUp},
		"bench":   {args: "w --games 2 --json" + setUp},
		"convert": {args: "w.game --to golden", place: "w.game: "},
		"diff":    {args: "w ./w.star size=2" + setUp},
		"doc":     {args: "w"},
		"match":   {args: "w --level random --games 2 --seed 1 --json" + setUp},
		"moves":   {args: "w --json" + setUp},
		"new":     {args: "v --from w"},
		"perft":   {args: "w 1" + setUp},
		"play":    {args: "--resume w.game", input: "@b1\n", place: "w.game: "},
		"record":  {args: "w"},
		"replay":  {args: "w.game", place: "w.game: "},
		"show":    {args: "w" + setUp},
		"solve":   {args: "w --json" + setUp},
		"test":    {args: "w.golden --json", place: "w.golden:3: "},
		"ugi":     {args: "w", input: "setoption name size value 3\nposition fen white@a1\nposition fen white@a1 moves @b1\nquery gameover\n", place: "\n"},
		"train":   {args: "w --time 300ms --json"},
		"verify":  {args: "w w.proof --json"},
		"why":     {args: "w @b1" + setUp},
	}
	timed := []string{"bench", "match", "solve", "train", "verify"}
	elsewhere := []string{"check", "serve", serveScript, "export", "lsp", lspWorker} // tested below, in export.txtar or in lsp_test.go
	noScript := []string{"fmt", "list", "merge", "source", "version"}
	root, _ := newRoot()
	for _, cmd := range root.Commands() {
		if _, tested := uses[cmd.Name()]; !tested && !slices.Contains(slices.Concat(elsewhere, noScript), cmd.Name()) {
			t.Errorf("add %s to this test", cmd.Name())
		}
	}
	if !deep() {
		t.Skip("slow: set RULES_DEEP=1")
	}
	for _, name := range slices.Sorted(maps.Keys(uses)) {
		t.Run(name, func(t *testing.T) {
			use := uses[name]
			run := func(script string) (stdout, stderr string) {
				return runBeside(t, script, use.input, append([]string{name}, strings.Fields(use.args)...)...)
			}
			stdout, stderr := run(doubtful)
			want := []string{atLoad, inPlay}
			if use.place != "" || strings.Contains(use.args, setUp) {
				want = append(want, use.place+atA1)
			}
			wantOnce(t, stderr, want...)
			quiet, _ := run(strings.NewReplacer("warn(", "dict(x = ", `"a1" in EMPTY`, "True").Replace(doubtful))
			if slices.Contains(timed, name) && !json.Valid([]byte(stdout)) || !slices.Contains(timed, name) && stdout != quiet {
				t.Errorf("the output is\n%s\nand without warnings\n%s", stdout, quiet)
			}
		})
	}
}

// runBeside runs a command, which must succeed, in a new folder with w.star and the files that name it.
func runBeside(t *testing.T, script, input string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "rules", args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = t.TempDir(), strings.NewReader(input), &out, &errs
	writeFile(t, filepath.Join(cmd.Dir, "w.star"), script)
	writeFile(t, filepath.Join(cmd.Dir, "w.game"), "rules saved game 1\ngame w.star\nposition white@a1\nresult ongoing\n")
	writeFile(t, filepath.Join(cmd.Dir, "w.golden"), "game w\ncase one\nposition white@a1\nmoves @b1\ngame w size=3\ncase two\nperft 1 3\n")
	writeFile(t, filepath.Join(cmd.Dir, "w.proof"), "rules proof 1\nwinner white\nturns\n@a1\n")
	if err := cmd.Run(); err != nil {
		t.Fatalf("%v\n%s%s", err, &out, &errs)
	}
	return out.String(), errs.String()
}

func wantOnce(t *testing.T, text string, warnings ...string) {
	t.Helper()
	for _, warning := range warnings {
		if n := strings.Count(text, warning); n != 1 {
			t.Errorf("%q is %d times in:\n%s", warning, n, text)
		}
	}
	if n := strings.Count(text, "warning: "); n != len(warnings) {
		t.Errorf("there are %d warnings, want %d, in:\n%s", n, len(warnings), text)
	}
}

func TestCheckListsTheWarningsOfEverySetting(t *testing.T) {
	script := strings.Replace(doubtful, "    vet =", "    # vet =", 1) + "warn(\"size is %d\" % size)\n"
	stdout, stderr := runBeside(t, script, "", "check", "w")
	wantText(t, "the report", stdout, "it shows with: -p size=3\n\n0 faults and 4 warnings")
	wantOnce(t, stdout+stderr, atLoad, inPlay, "size is 2", "size is 3")

	var report struct {
		Problems []struct{ Severity, Message, Hint string }
	}
	stdout, stderr = runBeside(t, script, "", "check", "w", "--json")
	check(t, json.Unmarshal([]byte(stdout), &report))
	if p := report.Problems[0]; stderr != "" || p.Severity != "warning" || p.Message != "at <b>load</b>" || p.Hint != "mend it" {
		t.Errorf("check --json prints\n%s\nand on standard error\n%s", stdout, stderr)
	}
}

func TestAVariantDoesNotRepeatItsBasesWarnings(t *testing.T) {
	s := startSite(t, map[string]string{"w.star": doubtful, "v.star": "load(\"w\", \"allowed\")\nvariant(\"w\")\n"})
	wantOnce(t, strings.Join(askSite[struct{ Warnings []string }](s, "games/v.star/view", fields{}).Value.Warnings, "\n"), atLoad, inPlay)
}

func TestServeWarnsOnce(t *testing.T) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	check(t, err)
	s := &site{t: t, folder: t.TempDir(), cache: t.TempDir(), stderr: log}
	s.write("w.star", doubtful)
	s.start("--port=0")
	exchange{Method: "GET", Path: "/api/games/w.star/card"}.send(s)
	for _, size := range []string{"2", "3", "3"} {
		view := askSite[struct{ Warnings []string }](s, "games/w.star/view", fields{"params": fields{"size": size}, "start": "white@a1"})
		wantOnce(t, strings.Join(view.Value.Warnings, "\n"), atLoad, inPlay, atA1)
	}
	s.stop()
	check(t, log.Close())
	wantOnce(t, textOf(t, log.Name()), atLoad, inPlay, atA1)
}

func TestPageShowsWarnings(t *testing.T) {
	chromium, s := startBrowser(t), startSite(t, map[string]string{"w.star": doubtful})
	p := openTab(t, chromium, s.url+"/play/w.star#p.size=3&start=white@a1")
	p.shows("#warnings-count", "3 warnings")
	p.touch("b1")
	wantOnce(t, p.text("#warnings"), atLoad, inPlay, atA1)
	p.equal("the markup", p.list("#warnings b", "e.tagName"), "")

	mended := strings.ReplaceAll(doubtful, "warn(", "dict(x = ")
	s.write("w.star", mended)
	p.shows("#warnings-count", "1 warning")
	wantOnce(t, p.text("#warnings"), atA1)
	s.write("w.star", strings.Replace(mended, `"a1" in EMPTY`, "True", 1))
	p.until(`document.querySelector("#warnings-card").hidden`)
}
