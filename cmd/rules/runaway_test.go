//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// runaways are bodies of a function, which Starlark's own step counting cannot all stop.
var runaways = map[string]string{
	"huge list":        "x = [0] * (1 << 29)",
	"huge range":       "x = list(range(1000000000))",
	"impossible range": "x = list(range(1 << 60))",
	"endless builtin":  "x = max(range(1 << 40))",
	"doubled string":   "x = 'a'\nfor i in range(60):\n    x += x",
	"squared number":   "x = 3\nfor i in range(60):\n    x = x * x",
	"hashed tuples":    "x = (1,)\nfor i in range(60):\n    x = (x, x)\ny = {x: 1}",
	"kept tuples":      "x = (1,)\nfor i in range(60):\n    x = (x, x)\nreturn x",
	"printed cycle":    "x = []\nx.append(struct(a = x))\ny = str(x)",
	"recursion":        "return run_away()",
	"endless loop":     "while True:\n    pass",
	"many big lists":   "x = [[0] * (1 << 20) for i in range(100000)]",
}

const runawayGame = `load("@std/boards.star", "grid")
load("@std/endings.star", "stuck_loses")
load("@std/moves.star", "place")

def run_away():
    %s

%s

game(players = ["white", "black"], board = grid(3), turn = place(piece("stone")), endings = [ENDING, stuck_loses()])
`

// runawayUses start the function at load, and when the first turn is judged.
var runawayUses = map[string]string{
	"at load": "X = run_away()\nENDING = draw(when = not EMPTY, reason = 'full')",
	"in play": "ENDING = draw(when = lambda s: {run_away(): 1}, reason = 'never')",
}

func runawayScript(body, use string) string {
	return fmt.Sprintf(runawayGame, strings.ReplaceAll(body, "\n", "\n    "), use)
}

var goTrace = regexp.MustCompile(`goroutine |fatal error|panic|runtime\.|internal error`)

// wantRefusal runs a command on the script g.star. It lowers the limits, to be quick, unless the command sets one.
func wantRefusal(t *testing.T, script, command string) {
	t.Helper()
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "g.star"), script)
	writeFile(t, filepath.Join(folder, "g.golden"), "game g.star\ncase one\nplay @a1\n")
	writeFile(t, filepath.Join(folder, "g.game"), "rules saved game 1\ngame g.star\nplay @a1\nresult ongoing\n")
	writeFile(t, filepath.Join(folder, "g.proof"), "rules proof 1\nwinner white\nturns\n@a1\n")
	args := strings.Fields(command)
	if !strings.Contains(command, "--limit") {
		args = append(args, "--limit=seconds=1", "--limit=memory=64")
	}
	cmd := exec.Command("rules", args...)
	cmd.Dir, cmd.Stdin = folder, strings.NewReader(map[string]string{"play": "@a1\n", "ugi": "isready\nposition startpos moves @a1\nquery result\n"}[args[0]])
	began := time.Now()
	output, _ := cmd.CombinedOutput()
	peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	t.Logf("%.1f s, %d MB: %s", time.Since(began).Seconds(), peak>>20, regexp.MustCompile(`.*limit.*`).Find(output))
	if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(output), "limit") || goTrace.Match(output) || peak > 1<<30 {
		t.Errorf("%v, with %d MB:\n%.2000s", cmd.ProcessState, peak>>20, output)
	}
}

func TestRunawayScriptsAreRefused(t *testing.T) {
	for name, body := range runaways {
		for when, use := range runawayUses {
			if !deep() && name != "huge list" && name != "hashed tuples" {
				continue
			}
			t.Run(name+" "+when, func(t *testing.T) { wantRefusal(t, runawayScript(body, use), "moves g.star --after @a1") })
		}
	}
	for _, name := range []string{"many big lists", "hashed tuples"} {
		if deep() {
			t.Run(name+" under the usual limits", func(t *testing.T) {
				wantRefusal(t, runawayScript(runaways[name], runawayUses["at load"]), "moves g.star --limit loads=200")
			})
		}
	}
	t.Run("long chain of attributes", func(t *testing.T) {
		wantRefusal(t, "x = a"+strings.Repeat(".a", 2<<20), "moves g.star --limit file-size=9000000")
	})
}

func TestEveryCommandRefusesARunaway(t *testing.T) {
	if !deep() {
		t.Skip("slow: set RULES_DEEP=1")
	}
	for _, command := range []string{
		"play g.star", "replay g.game", "test g.golden", "perft g.star 2", "bench g.star", "check g.star", "solve g.star",
		"analyze g.star", "match g.star --bot white=easy --bot black=easy", "why g.star @a2 --after @a1", "record g.star",
		"diff g.star g.star", "show g.star --after @a1", "ugi g.star", "verify g.star g.proof", "doc g.star --html", "convert g.game --to golden",
		"train g.star",
	} {
		t.Run(strings.Fields(command)[0], func(t *testing.T) {
			wantRefusal(t, runawayScript(runaways["many big lists"], runawayUses["in play"]), command)
		})
	}
}

func TestLimitsCanBeRaised(t *testing.T) {
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "g.star"), runawayScript("x = ['a' * (1 << 20) for i in range(150)]\nfor i in range(3000000):\n    pass", runawayUses["at load"]))
	if output, _ := tryShell(t, folder, "rules moves g.star --limit memory=32"); !strings.HasPrefix(output, "g.star: the script went past the memory limit of 32 MB") {
		t.Errorf("with a low limit: %s", output)
	}
	if output, err := tryShell(t, folder, "rules moves g.star --limit memory=1000 --limit seconds=100"); err != nil {
		t.Errorf("with a high limit: %v\n%s", err, output)
	}
}
