package workbench_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/interptest"
	"example.org/rules/interp/workbench"
)

const race = `load("@std/boards.star", "BACKWARD", "FAR_RANK", "FORWARD", "SIDEWAYS", "from_lines", "grid", "my_ranks", "union")
load("@std/endings.star", "repetition", "stuck_loses")
load("@std/moves.star", "action", "remove", "step")
MAN = piece("man")
BOARD = grid(4)
TURN = step(MAN, FORWARD + SIDEWAYS)
ENDINGS = [win(when = MINE & FAR_RANK, reason = "got through"), stuck_loses(), repetition(3)]
%s
game(players = ["white", "black"], board = BOARD, setup = {MAN: my_ranks(1)}, turn = TURN, endings = ENDINGS)
`

// raceWith writes a small game to a file. The given lines go on line 8, and replace the names that they set.
func raceWith(t *testing.T, lines string) string {
	t.Helper()
	script := fmt.Sprintf(race, lines)
	for _, name := range []string{"BOARD", "TURN", "ENDINGS"} {
		if strings.Contains(lines, name+" = ") {
			script = strings.Replace(script, "\n"+name+" = ", "\n# ", 1)
		}
	}
	path := filepath.Join(t.TempDir(), "race.star")
	if err := os.WriteFile(path, []byte(script), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func check(t *testing.T, name string, effort float64, threads int) *workbench.Report {
	t.Helper()
	checker := workbench.Checker{Seed: 1, Effort: effort, Threads: threads, Load: func(params map[string]string) (*interp.Game, error) {
		return interp.Load(name, interp.Config{Params: params})
	}}
	report, err := checker.Check(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// brief is enough effort for a small game.
const brief = 0.1

func deep() bool { return os.Getenv("RULES_DEEP") == "1" }

// sampleOfGames returns the foremost games in the full run, and else a few with rare rules.
func sampleOfGames() []string {
	if deep() {
		return interptest.Foremost()
	}
	return []string{"hasami_shogi", "ur"}
}

func TestShippedGamesComeOutClean(t *testing.T) {
	if !deep() {
		t.Skip("slow: set RULES_DEEP=1")
	}
	for _, name := range append(sampleOfGames(), "fanorona") {
		if report := check(t, name, 1, 0); len(report.Problems) > 0 {
			t.Errorf("%s: %+v", name, report.Problems)
		}
	}
}

// A short check cannot tell that a rule is idle, but it finds most faults.
func TestTheOtherShippedGamesHaveNoFaults(t *testing.T) {
	if !deep() {
		t.Skip("checks forty games; set RULES_DEEP=1")
	}
	for _, name := range slices.DeleteFunc(interp.Shipped(), func(name string) bool { return slices.Contains(interptest.Foremost(), name) }) {
		for _, problem := range check(t, name, 0.01, 0).Problems {
			if problem.Severity == workbench.Fault {
				t.Errorf("%s: %+v", name, problem)
			}
		}
	}
}

func TestCheckFindsEachMistakeAndNothingElse(t *testing.T) {
	const fault, warning = workbench.Fault, workbench.Warning
	for _, c := range []struct {
		name, lines, severity string
		line                  int
		message               string
	}{
		{"a function that fails", "def ok(s):\n    return 6 // (3 - s.count(MINE & my_ranks(2)))\nTURN = step(MAN, FORWARD + SIDEWAYS, where = ok)", fault, 9, "division by zero"},
		{"an overflow", "N = var('n', 1)\nTURN = sequence(step(MAN, FORWARD + SIDEWAYS), N.set(N * 1000000))", fault, 9, "overflows 64 bits"},
		{"an overflow in looking ahead", "N = var('n', 1 << 62)\nTURN = sequence(step(MAN, FORWARD + SIDEWAYS), require(TARGET in my_ranks(2, 4) or can(only_if(N * 2 > 0, step(MAN)))))", warning, 9, "in looking ahead"},
		{"a division by 0", "N = var('n', keep = 'memory')\nTURN = sequence(step(MAN, FORWARD + SIDEWAYS), N.set(6 // (3 - count(MINE & my_ranks(2)))))", warning, 9, "divides by 0 in play"},
		{"no turn and no ending", "TURN = step(MAN, FORWARD)\nENDINGS = []", fault, 10, "has no turn, and no ending"},
		{"one text for two outcomes", "TURN = any_of(step(MAN, FORWARD + SIDEWAYS), sequence(step(MAN, SIDEWAYS), clear(TARGET)))", fault, 8, "two different outcomes are both written"},
		{"one text by way of a stop", `TURN = sequence(step(MAN, FORWARD + SIDEWAYS), optional(sequence(action("drop"), clear(TARGET))), optional(action("drop")))`, fault, 8, "two different outcomes are both written"},
		{"one text after a shared start", "TURN = any_of(sequence(step(MAN, FORWARD + SIDEWAYS), action('go')), sequence(step(MAN, FORWARD), clear(TARGET), action('go')))", fault, 8, "two different outcomes are both written"},
		{"an endless turn", "TURN = sequence(step(MAN, FORWARD + SIDEWAYS), repeat_while(TARGET in my_ranks(3), put(MAN, TARGET)))", fault, 8, "this turn never ends"},
		{"over at the start", `ENDINGS = [win(when = count(MINE) == 4, reason = "four")]`, fault, 8, "over at the start"},
		{"no game ends", "TURN = first_of(step(MAN), action('rest'))\nENDINGS = [draw(when = not EMPTY, reason = 'full')]", fault, 10, "no game ever ends"},
		{"a value that does not load", `BOARD = grid(4 // param("part", 1, choices = [0, 1]))`, fault, 8, "division by zero"},
		{"for ever", `ENDINGS = [win(when = MINE & FAR_RANK, reason = "got through"), stuck_loses()]`, warning, 9, "can go on for ever"},
		{"an idle move", "TURN = any_of(step(MAN, FORWARD + SIDEWAYS), step(MAN, BACKWARD, to = NOWHERE))", warning, 8, "step(...) in TURN is never played"},
		{"an idle effect", "TURN = sequence(step(MAN, FORWARD + SIDEWAYS), clear(ORIGIN))", warning, 8, "clear(...) in TURN never changes anything"},
		{"an idle condition", "TURN = sequence(step(MAN, FORWARD + SIDEWAYS), require(count(MINE) > 1))", warning, 8, "never rules anything out"},
		{"an idle ending", `ENDINGS = [win(when = MINE & FAR_RANK, reason = "a"), lose(when = not MINE, reason = "b"), stuck_loses(), repetition(3)]`, warning, 8, "lose(...) in ENDINGS never ends a game"},
		{"a flag that is no counter", "N = var('n', keep = 'memory')\nTURN = sequence(step(MAN, FORWARD + SIDEWAYS), N.set(1))\nENDINGS = [win(when = MINE & FAR_RANK, reason = 'a'), draw(when = N == 2, reason = 'b'), stuck_loses(), repetition(3)]", warning, 10, "draw(...) in ENDINGS never ends a game"},
		{"a masked ending", `ENDINGS = [win(when = MINE & FAR_RANK, reason = "a"), draw(when = count(MINE & FAR_RANK) == 2, reason = "b"), stuck_loses(), repetition(3)]`, warning, 8, "draw(...) in ENDINGS never ends a game"},
		{"an idle parameter", `fast = param("fast", False)`, warning, 8, "the parameter fast never changes"},
		{"a rule left out", "RETREAT = step(MAN, BACKWARD)", warning, 8, "RETREAT is defined but never used"},
		{"an island", `BOARD = union(grid(4), from_lines("g2 g3"))`, warning, 9, "no piece ever reaches g2 g3"},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := raceWith(t, c.lines)
			problems := check(t, path, brief, 0).Problems
			if len(problems) != 1 {
				t.Fatalf("want one problem, found %+v", problems)
			}
			p := problems[0]
			if p.Severity != c.severity || p.Line != c.line || !strings.Contains(p.Message, c.message) {
				t.Errorf("found %+v, want a %s on line %d: %s", p, c.severity, c.line, c.message)
			}
		})
	}
}

func TestAClockThatRandomPlayNeverRunsDownIsNotIdle(t *testing.T) {
	path := raceWith(t, `N = var("n", keep = "memory")
TURN = sequence(step(MAN, FORWARD + SIDEWAYS), N.add(1))
ENDINGS = [win(when = MINE & FAR_RANK, reason = "a"), draw(when = N >= 500, reason = "b"), stuck_loses(), repetition(3)]`)
	if problems := check(t, path, brief, 0).Problems; len(problems) > 0 {
		t.Errorf("found %+v", problems)
	}
}

func TestAGameTooLargeToPlayIsNotCalledClean(t *testing.T) {
	path := raceWith(t, "load('@std/moves.star', 'fly')\nBOARD = grid(64)\nTURN = fly(MAN, to = EMPTY - FAR_RANK)")
	if problems := check(t, path, brief, 0).Problems; len(problems) != 1 || !strings.Contains(problems[0].Message, "too large") {
		t.Errorf("found %+v", problems)
	}
}

func TestTheTurnsOfAFaultLeadToIt(t *testing.T) {
	path := raceWith(t, "TURN = step(MAN, FORWARD)\nENDINGS = []\nsize = param('size', 4, min = 3, max = 5)\nBOARD = grid(size)")
	report := check(t, path, brief, 1)
	s := interptest.Load(t, path).Start()
	for _, turn := range report.Problems[0].Turns {
		if s.Err() != nil {
			t.Fatalf("the fault comes before %s", turn)
		}
		_ = s.Play(turn)
	}
	if s.Err() == nil {
		t.Errorf("no fault after %v", report.Problems[0].Turns)
	}
	if again := check(t, path, brief, 4); !reflect.DeepEqual(report, again) {
		t.Errorf("one thread found %+v, and four %+v", report, again)
	}
}
