package interp_test

// The test that every game must pass: each shipped script with each value of each parameter, and the
// scripts of the manual. RULES_DEEP=1 plays longer, and adds combinations of values.

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/gametest"
	"example.org/rules/interp/internal/interptest"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/text/notation"
)

func deep() bool { return os.Getenv("RULES_DEEP") == "1" }

// effort returns how much to do, in a quick run or a deep one.
func effort(quick, thorough int) int {
	if deep() {
		return thorough
	}
	return quick
}

// effortFor is effort for a shipped game, which may never get the thorough test.
func effortFor(game *interp.Game, quick, thorough int) int {
	if interptest.Depth(game.Name()) == 2 {
		return thorough
	}
	return quick
}

// valuesOf returns a parameter's choices, or else the ends of its range.
func valuesOf(p interp.Param) (values []any) {
	if p.Type == "bool" {
		return []any{false, true}
	}
	if p.Choices != nil {
		return p.Choices
	}
	return slices.DeleteFunc([]any{p.Min, p.Default, p.Max}, func(value any) bool { return value == nil })
}

func settingsOf(game *interp.Game, depth int) (all [][]string) {
	rng := rand.New(rand.NewPCG(1, 2))
	combined := make([][]string, min([...]int{1: 1, 2: 3}[depth], max(len(game.Params())-1, 0)*2))
	for _, p := range game.Params() {
		values := valuesOf(p)
		for _, value := range values {
			if value != p.Default {
				all = append(all, []string{fmt.Sprint(p.Name, "=", value)})
			}
		}
		for i := range combined {
			combined[i] = append(combined[i], fmt.Sprint(p.Name, "=", values[rng.IntN(len(values))]))
		}
	}
	return append(all, combined...)
}

func TestShippedGames(t *testing.T) {
	for _, name := range interptest.Swept() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			game, depth := interptest.Load(t, name), interptest.Depth(name)
			checkGame(t, game, [...]int{1: 80, 2: 400}[depth])
			checkSymmetry(t, game, [...]int{1: 60, 2: 200}[depth])
			checkMeanLength(t, game)
			checkPlayoutIsFair(t, game)
			if !deep() {
				return
			}
			for _, settings := range settingsOf(game, depth) {
				t.Run(strings.Join(settings, ","), func(t *testing.T) {
					game := interptest.Load(t, name, settings...)
					checkGame(t, game, [...]int{1: 30, 2: 100}[depth])
					checkSymmetry(t, game, [...]int{1: 20, 2: 60}[depth])
				})
			}
		})
	}
}

func TestScriptsOfTheManual(t *testing.T) {
	block := regexp.MustCompile("(?ms)^```\\w+ (\\S+\\.s(?:tar|vg))\n(.*?)^```$")
	pages, _ := filepath.Glob("../docs/*.md")
	front, _ := filepath.Glob("../*.md")
	ideas, _ := filepath.Glob("../docs/ideas/*.md")
	games := 0
	for _, page := range slices.Concat(pages, front, ideas) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		folder := t.TempDir()
		for _, script := range block.FindAllStringSubmatch(string(text), -1) {
			path := filepath.Join(folder, filepath.Base(script[1]))
			if err := os.WriteFile(path, []byte(script[2]), 0o666); err != nil {
				t.Fatal(err)
			}
			// The test of the manual itself makes sure that they load; some need files that its commands write.
			if game, err := interp.Load(path, interp.Config{}); err == nil {
				games++
				t.Run(filepath.Base(page)+"/"+script[1], func(t *testing.T) { checkGame(t, game, effort(40, 200)) })
			}
		}
	}
	if games < 7 {
		t.Errorf("found %d scripts in the manual, which has at least seven", games)
	}
}

func kernelOf(game *interp.Game) *kernel.Game { return (*core.Game)(game).Kernel() }

func wordsOf(s *interp.State) kernel.State { return slices.Clone((*core.State)(s).Words()) }

// scaled shortens a test on a large board, where the reference takes long over each position.
func scaled(game *interp.Game, decisions int) int {
	return max(decisions*100/max(len(game.Points()), 100), 5)
}

func checkGame(t *testing.T, game *interp.Game, decisions int) {
	t.Helper()
	decisions = scaled(game, decisions)
	if err := gametest.Agree(kernelOf(game), gametest.Match{Seed: 1, Decisions: decisions, Probe: 40}); err != nil {
		t.Fatal(err)
	}
	// The engine alone is quick, so it plays on to the ends of games, and checks one position in a few.
	rng := rand.New(rand.NewPCG(3, 4))
	for left := decisions * 4; left > 0; {
		s, trail := game.Start(), []kernel.State{}
		for ; left > 0 && !s.Result().Over; left-- {
			if rng.IntN(12) == 0 {
				checkPosition(t, s)
				checkTurns(t, s, rng)
			}
			trail = append(trail, wordsOf(s))
			all := s.Decisions()
			if err := s.Decide(all[rng.IntN(len(all))]); err != nil {
				t.Fatalf("after %v: %v", s.History(), err)
			}
		}
		checkPosition(t, s)
		for _, words := range slices.Backward(trail) {
			if !s.UndoDecision() || !slices.Equal(wordsOf(s), words) {
				t.Fatalf("undoing to %v does not restore the state", s.History())
			}
		}
	}
}

// checkPosition sets the position up again, from its one line and from its lines in a golden file.
func checkPosition(t *testing.T, s *interp.State) {
	t.Helper()
	game := (*core.Game)(s.Game())
	fromLine, err := s.Game().SetUp(s.Position())
	if err != nil {
		t.Fatalf("%s: %v", s.Position(), err)
	}
	lines := strings.Join(game.Positions().Lines(wordsOf(s)), "\n")
	file, err := dsl.ParseGolden("lines", []byte("game g\ncase c\n"+lines+"\nresult draw"))
	if err != nil {
		t.Fatal(err)
	}
	fromLines, err := game.SetUp(file.Cases[0].Steps[0].Position, file.Cases[0].Steps[0].Diagram)
	if err != nil {
		t.Fatalf("%s\n%v", lines, err)
	}
	for _, again := range []*core.State{(*core.State)(fromLine), fromLines} {
		if !slices.Equal(again.Words(), wordsOf(s)) || again.Machine().Key() != (*core.State)(s).Machine().Key() {
			t.Fatalf("%s\n%s\nis read back as %s", s.Position(), lines, (*interp.State)(again).Position())
		}
	}
}

// checkTurns makes sure that no two turns are written alike, and that a turn's text leads back to it.
func checkTurns(t *testing.T, s *interp.State, rng *rand.Rand) {
	t.Helper()
	const most = 2000
	outcomes, texts := map[string]uint64{}, []string{}
	err := (*core.State)(s).Walk(func(steps []notation.Step) bool {
		text := notation.Text(steps)
		if _, twice := outcomes[text]; twice {
			t.Errorf("%s: two turns are written %s", s.Position(), text)
		}
		outcomes[text], texts = (*core.State)(s).Machine().Key(), append(texts, text)
		return len(texts) < most
	})
	count, perftErr := uint64(most), error(nil)
	if len(texts) < most || s.Player() != interp.Chance { // a deal has too many outcomes to count
		count, perftErr = s.Perft(t.Context(), 1, 1)
	}
	if err != nil || perftErr != nil || min(int(count), most) != len(texts) {
		t.Fatalf("%s: %d turns, but perft 1 is %d (%v)", s.Position(), len(texts), count, errors.Join(err, perftErr))
	}
	rng.Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
	for _, text := range texts[:min(len(texts), 6)] {
		after := s.Clone()
		parsed, err := after.Parse(strings.ToUpper(text))
		if err = errors.Join(err, after.Play(text)); err != nil || parsed != text || (*core.State)(after).Machine().Key() != outcomes[text] {
			t.Fatalf("%s: %s is read as %q, or leads elsewhere (%v)", s.Position(), text, parsed, err)
		}
		if history := after.History(); history[len(history)-1] != (interp.Turn{Player: s.Player(), Text: text}) {
			t.Fatalf("%s: %s is recorded as %v", s.Position(), text, history[len(history)-1])
		}
	}
}
