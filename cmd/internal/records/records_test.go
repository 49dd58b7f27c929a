package records

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.org/rules/cmd/internal/session"
	"example.org/rules/dsl"
	"example.org/rules/interp"
)

func deep() bool { return os.Getenv("RULES_DEEP") == "1" }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// scriptOf fails the test if a notation warns.
func scriptOf(t testing.TB, name string) *Script {
	return must(NewScript(nil, func(params map[string]string) (*interp.Game, error) {
		return interp.Load(name, interp.Config{Params: params, Warn: func(w *dsl.Error) { t.Error(w) }})
	}))
}

// randomGame prefers the rare sorts of turn, which notations get wrong.
func randomGame(state *interp.State, turns int, rng *rand.Rand) *interp.State {
	rare := regexp.MustCompile(`=|e[18]-[cg][18]|f[18]-[ci][18]|swap|x.*x`)
	for range turns {
		legal := must(state.Turns())
		if len(legal) == 0 {
			break
		}
		if i := slices.IndexFunc(legal, rare.MatchString); i >= 0 && rng.IntN(3) == 0 {
			legal = legal[i:min(i+4, len(legal))]
		}
		must(0, state.Play(legal[rng.IntN(len(legal))]))
	}
	return state
}

func TestGamesAndPositionsComeBackTheSame(t *testing.T) {
	settings := map[string][]map[string]string{
		"go": {{"size": "13", "komi": "-0.5"}}, "hex": {{"size": "3", "swap": "true"}}, "chess960": {{"number": "7"}}, "shogi": {{"handicap": "two"}},
		"international_draughts": {{"size": "12"}}, "connect_four": {{"width": "11"}}, "capablanca": {{"array": "bird"}},
	}
	games, length, tested := 2, 25, 0
	if deep() {
		games, length = 4, 200
	}
	for _, name := range interp.Shipped() {
		if source := string(must(interp.Source(name))); !strings.Contains(source, "NOTATION") || strings.Contains(source, "NOTATION = None") {
			continue
		}
		tested++
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			script, rng := scriptOf(t, name), rand.New(rand.NewPCG(1, 1))
			for _, params := range append(settings[name], map[string]string{}) {
				game := must(script.with(params))
				for i := range games {
					start := game.Start()
					if i%2 == 1 {
						if middle := randomGame(game.Start(), 1+rng.IntN(length), rng); !middle.Result().Over {
							start = must(game.SetUp(middle.Position()))
						}
					}
					state := randomGame(start, length, rng)
					checkRecords(t, script, state)
					checkNotations(t, state)
				}
			}
		})
	}
	if tested < 24 {
		t.Errorf("only %d games have a notation", tested)
	}
}

func checkRecords(t *testing.T, script *Script, state *interp.State) {
	formats := slices.DeleteFunc([]dsl.RecordFormat{dsl.PGN, dsl.PDN, dsl.SGF}, func(f dsl.RecordFormat) bool { return Writes(state.Game(), f) != nil })
	if len(formats) == 0 {
		t.Fatal("the game has no format")
	}
	for _, format := range formats {
		played, file := session.New(state.Clone()), "a."+string(format)
		_ = played.Resign() // unless it is over
		text := must(Of(played).Write(format))
		record, _, err := Pick(file, strings.NewReader(text), 0)
		if err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		back, failure := script.Replay(file, record)
		if failure == nil {
			failure = back.Check(t.Context(), 1)
		}
		if failure != nil || back.Warnings != nil {
			t.Fatalf("%v %v in\n%s", failure, back.Warnings, text)
		}
		back.Conclude()
		// Of the routes that a game merges, any may come back.
		got, want := back.Saved(session.NoFile), played.Saved(session.NoFile)
		if strings.Contains(state.Game().Name(), "draughts") || state.Game().Name() == "pool_checkers" {
			got.Turns, want.Turns = make([]dsl.SavedTurn, len(got.Turns)), make([]dsl.SavedTurn, len(want.Turns))
		}
		if got.String() != want.String() || back.State().Position() != state.Position() {
			t.Fatalf("%s\ncomes back as\n%s\nfrom\n%s", want, got, text)
		}
	}
}

// checkNotations wants every turn written in the notation itself, and every position read back with the same turns.
func checkNotations(t *testing.T, state *interp.State) {
	for _, n := range state.Game().Notations() {
		for i, turn := range n.History(state) {
			if turn == state.History()[i] && turn.Text != "pass" && turn.Text != "declare" && (n.String() != "PDN" || len(n.Points()) > 0) {
				t.Errorf("%s cannot write %s", n, turn.Text)
			}
		}
		for s := state.Clone(); s.Undo(); {
			text := must(n.Position(s))
			if text == "" || len(s.History())%10 != 0 {
				continue
			}
			back := must(s.Game().SetUp(text))
			// These remember more than their FEN holds.
			forgotten := regexp.MustCompile(` (perpetual\S+|count|turns_left|passes|king_moves|same_forces|diagonal_held|\w+_endgame|hunt)=\d+`)
			if got, want := forgotten.ReplaceAllString(back.Position(), ""), forgotten.ReplaceAllString(s.Position(), ""); got != want {
				t.Fatalf("%s is written %s, and comes back as %s", want, text, got)
			}
		}
	}
}

func otherProgram(t *testing.T, name, input string, args ...string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		path = filepath.Join("/usr/games", name)
	}
	cmd := exec.CommandContext(t.Context(), path, args...)
	cmd.Stdin = strings.NewReader(input)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, output)
	}
	return string(output)
}

func TestOtherProgramsAcceptOurFiles(t *testing.T) {
	if !deep() {
		t.Skip("needs pgn-extract, gnugo and fairy-stockfish; set RULES_DEEP=1")
	}
	rng := rand.New(rand.NewPCG(3, 3))
	t.Run("pgn-extract", func(t *testing.T) {
		moves := func(text string) string {
			return strings.Join(strings.Fields(regexp.MustCompile(`(?m)^\[.*$|\d+\.+`).ReplaceAllString(text, "")), " ")
		}
		for _, name := range []string{"chess", "chess960"} {
			game, text := must(scriptOf(t, name).with(map[string]string{})), ""
			for i := range 30 {
				start := game.Start()
				if middle := randomGame(game.Start(), 15, rng); i%2 == 1 && !middle.Result().Over {
					start = must(game.SetUp(middle.Position()))
				}
				text += must(Of(session.New(randomGame(start, 200, rng))).Write(dsl.PGN))
			}
			if got := otherProgram(t, "pgn-extract", text, "--quiet", "-s"); moves(got) != moves(text) {
				t.Errorf("it writes\n%s\nfor\n%s", got, text)
			}
		}
	})
	t.Run("gnugo", func(t *testing.T) {
		game := must(scriptOf(t, "go").with(map[string]string{"size": "13", "komi": "5.5"}))
		state := randomGame(must(game.SetUp("black@d4,k10 white@m1 turn:white")), 250, rng)
		file := filepath.Join(t.TempDir(), "a.sgf")
		must(0, os.WriteFile(file, []byte(must(Of(session.New(state)).Write(dsl.SGF))), 0o666))
		names, want := game.Notations()[0].Points(), []string{"=", "5.5"}
		for _, point := range game.Points() {
			if name, has := names[point]; state.At(point).Owner == "black" {
				want = append(want, map[bool]string{true: name, false: strings.ToUpper(point)}[has])
			}
		}
		got := strings.Fields(otherProgram(t, "gnugo", "list_stones black\nget_komi\n", "--mode", "gtp", "--infile", file))
		if got = slices.Compact(slices.Sorted(slices.Values(got))); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("it has %v, want %v", got, want)
		}
	})
	for _, name := range interp.Shipped() {
		if !strings.Contains(string(must(interp.Source(name))), "uci(") {
			continue
		}
		t.Run("fairy-stockfish "+name, func(t *testing.T) {
			game := scriptOf(t, name).Game()
			n, input, want := game.NotationFor("uci"), "uci\n", []string(nil)
			for option, value := range n.Settings() {
				input += fmt.Sprintf("setoption name %s value %s\n", option, value)
			}
			for i := range 25 {
				state := randomGame(game.Start(), 4*i, rng)
				if state.Result().Over {
					continue
				}
				input += "position fen " + must(n.Position(state)) + "\ngo perft 1\n"
				for _, turn := range must(state.Turns()) {
					want = append(want, n.Turn(state, turn))
				}
			}
			got := regexp.MustCompile(`(?m)^\S+: 1$`).FindAllString(otherProgram(t, "fairy-stockfish", input+"quit\n"), -1)
			count := map[string]int{}
			for _, line := range got {
				count[strings.TrimSuffix(line, ": 1")]++
			}
			for _, turn := range want {
				count[turn]--
			}
			for turn, surplus := range count {
				if surplus != 0 {
					t.Errorf("it has %s %d times more than we have", turn, surplus)
				}
			}
		})
	}
}
