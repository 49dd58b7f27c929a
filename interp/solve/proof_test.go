package solve_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.org/rules/interp"
	"example.org/rules/interp/search"
	"example.org/rules/interp/solve"
)

func verified(t *testing.T, game *interp.Game, proof []byte) *solve.Verdict {
	t.Helper()
	v, err := solve.Verify(t.Context(), game, "test.proof", proof, solve.VerifyOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// checkProof wants one that holds for each win from the start of a turn, unless it is too large.
func checkProof(t *testing.T, name string, state *interp.State, r *solve.Report) (holds bool) {
	t.Helper()
	if r.Winner == "" || r.Proof == nil && slices.ContainsFunc([]string{"middle of a turn", "memory", "time"}, func(why string) bool { return strings.Contains(r.NoProof, why) }) {
		return false
	}
	if r.Proof == nil {
		t.Fatalf("%s: %s gives no proof: %s", name, r.Method, r.NoProof)
	}
	if v := verified(t, state.Game(), r.Proof); !v.Holds || !slices.Equal(v.Winners, r.Winners) || v.OtherRules {
		t.Fatalf("%s: the proof by %s gets %+v", name, r.Method, *v)
	}
	followProof(t, name, state.Clone(), r)
	return true
}

// followProof wants the win from a bot that would otherwise play at random, as its opponent does.
func followProof(t *testing.T, name string, state *interp.State, r *solve.Report) {
	t.Helper()
	bot, err := search.New("random", search.Options{Seed: 1})
	if err == nil {
		err = bot.Follow(state.Game(), "test.proof", r.Proof)
	}
	for err == nil && !state.Result().Over && len(state.History()) < 10_000 {
		var turn string
		if turn, err = bot.Turn(t.Context(), state); err == nil {
			err = state.Play(turn)
		}
	}
	if err != nil || !slices.Equal(state.Result().Winners, r.Winners) {
		t.Fatalf("%s: following the proof gives %v after %v (%v)", name, state.Result(), state.History(), err)
	}
}

func TestEveryWinHasAProof(t *testing.T) {
	seeds, proofs, trees := 80, map[solve.Method]int{}, 0
	if deep {
		seeds = 600
	}
	for seed := range seeds {
		rng := rand.New(rand.NewPCG(uint64(seed), 5))
		toy := randomToy(rng)
		state := start(t, toy)
		if !wander(state, rng) {
			continue
		}
		for _, method := range methods[1:] {
			options := briefly(method, seed)
			options.WinnerOnly, options.Proof, options.Time = true, true, min(options.Time, 100*time.Millisecond)
			if r := solved(t, state, options); checkProof(t, fmt.Sprintf("%s after %v", toy, state.History()), state, r) {
				proofs[method]++
				trees += strings.Count(unpack(t, r.Proof), "\nshape tree\n")
			}
		}
	}
	if t.Log(proofs, trees); len(proofs) < len(methods)-1 || proofs[solve.Retrograde] < seeds/8 || trees == 0 {
		t.Errorf("too few proofs for %d games: %v, of which %d are trees", seeds, proofs, trees)
	}
}

func unpack(t *testing.T, proof []byte) string {
	t.Helper()
	in, err := gzip.NewReader(bytes.NewReader(proof))
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(in)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// The name of a shipped proof is its game, and any parameters after commas.
func TestShippedProofsHold(t *testing.T) {
	files, err := filepath.Glob("../internal/strategy/shipped/*.proof")
	if err != nil || len(files) < 2 {
		t.Fatal(files, err)
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".proof")
		t.Run(name, func(t *testing.T) {
			game := start(t, strings.ReplaceAll(name, ",", " ")).Game()
			found, proof := solve.ShippedProof(game)
			if found != filepath.Base(file) || !strings.Contains(unpack(t, proof), "\nwinner ") {
				t.Fatalf("the proof for these rules is %q", found)
			}
			if !deep && len(proof) > 10_000 {
				t.Skip("slow: set RULES_DEEP=1")
			}
			if v := verified(t, game, proof); !v.Holds || v.OtherRules || v.Position != "" || len(v.After) > 0 {
				t.Errorf("got %+v", *v)
			}
		})
	}
}

func TestAProofFailsIfATurnIsMissingOrDoesNotWin(t *testing.T) {
	if !deep {
		t.Skip("slow: set RULES_DEEP=1")
	}
	game := start(t, "wolf_sheep").Game()
	_, proof := solve.ShippedProof(game)
	lines := strings.Split(strings.TrimSpace(unpack(t, proof)), "\n")
	first := slices.Index(lines, "turns") + 1
	verdict := func(lines []string) *solve.Verdict { return verified(t, game, []byte(strings.Join(lines, "\r\n"))) }
	if v := verdict(lines); !v.Holds {
		t.Fatalf("as plain text: %+v", *v)
	}
	for i := first; i < len(lines); i += 7 {
		if v := verdict(slices.Delete(slices.Clone(lines), i, i+1)); v.Holds || v.Flaw == "" {
			t.Errorf("it holds without line %d", i+1)
		}
	}
	if v := verdict(lines[:len(lines)-1]); v.Holds || !strings.Contains(v.Flaw, "no turn for sheep") {
		t.Errorf("without its last turn: %+v", *v)
	}
	state, losing := after(t, "wolf_sheep", "d8-c7"), 0
	for _, turn := range []string{"a1-b2", "c1-b2", "c1-d2", "e1-d2", "e1-f2", "g1-f2", "g1-h2"} {
		if next := state.Clone(); next.Play(turn) == nil && solved(t, next, solve.Options{WinnerOnly: true}).Winner != "sheep" {
			losing++
			if v := verdict(slices.Replace(slices.Clone(lines), first, first+1, turn)); v.Holds {
				t.Errorf("it holds with %s", turn)
			}
		}
	}
	if v := verdict(slices.Replace(slices.Clone(lines), first, first+1, "a1-a8")); losing == 0 || v.FlawLine != first+1 || !slices.Equal(v.FlawAfter, []string{"d8-c7"}) {
		t.Errorf("%d turns lose; an illegal one gets %+v", losing, *v)
	}
}

func TestAProofFailsIfALineIsNotWon(t *testing.T) {
	const toy = "testdata/toy.star files=2 ranks=2 men=1 capture=step times=3 "
	const shuttle = "rules proof 1\nwinner white\nposition white@a1 black@b2 turn:black\nshape %s\nturns\n%s"
	for _, c := range []struct{ game, shape, turns, flaw string }{
		{toy + "history=none", "graph", "a1xa2\na1xb1", ""},
		{toy + "history=none", "graph", "a1xa2", "no turn for white"},
		{toy + "history=none", "graph", "a1xa2\na1-a2\na2xa1\na2-a1", "for ever"},
		{toy + "history=draw", "graph", "a1xa2\na1-a2\na2xa1\na2-a1", "for ever"},
		{toy + "history=banned", "graph", "a1xa2\na1xb1", "need a tree"},
		{toy + "history=banned", "tree", "a1xa2\na1xb1", ""},
	} {
		v := verified(t, start(t, c.game).Game(), fmt.Appendf(nil, shuttle, c.shape, c.turns))
		if v.Holds != (c.flaw == "") || !strings.Contains(v.Flaw, c.flaw) {
			t.Errorf("%s with %q: got %+v, want %q", c.game, c.turns, *v, c.flaw)
		}
	}
	draw := "rules proof 1\nwinner crosses\nafter @a1 @b2 @b1 @c1 @a3 @a2 @c2 @b3\nturns\n@c3\n"
	game := start(t, "tic_tac_toe").Game()
	if v := verified(t, game, []byte(draw)); v.Holds || !strings.Contains(v.Flaw, "has not won") {
		t.Errorf("a draw: got %+v", *v)
	}
}

// The same win is spoilt once a position on the way may not stand again.
func TestAProofTakesEarlierOccurrencesIntoAccount(t *testing.T) {
	const game, turns = "testdata/toy.star capture=step times=3 files=3 ranks=2 men=1", "a1-a2 c2-c1 a2-b2 c1-b1 b2-a2 b1-c1 a2-b2 c1-b1 b2-a2"
	fresh := setUp(t, game, after(t, game, turns).Position())
	r := solved(t, fresh, solve.Options{Proof: true})
	checkProof(t, game, fresh, r)
	text := strings.Replace(unpack(t, r.Proof), "position "+fresh.Position(), "after "+turns, 1)
	if v := verified(t, fresh.Game(), []byte(text)); v.Holds || len(v.After) == 0 {
		t.Errorf("got %+v for\n%s", *v, text)
	}
}

func TestADamagedProofIsRefused(t *testing.T) {
	game := start(t, "wolf_sheep").Game()
	_, proof := solve.ShippedProof(game)
	flipped := slices.Clone(proof)
	flipped[len(flipped)-6] ^= 1
	for want, files := range map[string][][]byte{
		"damaged":                {proof[:len(proof)/2], proof[:5], flipped},
		"not a proof":            {nil, []byte("d8-c7\n")},
		"version 2":              {[]byte("rules proof 2\n")},
		"must name the winner":   {[]byte("rules proof 1\nturns\n")},
		"no line of a proof's h": {[]byte("rules proof 1\nloser wolf\n")},
	} {
		for _, file := range files {
			if _, err := solve.Verify(t.Context(), game, "x.proof", file, solve.VerifyOptions{}); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%.30q: got %v, want %q", file, err, want)
			}
		}
	}
}

// A proof is matched with a game by the identity of its rules, as a store is.
func TestIdentityIgnoresLooksAndNames(t *testing.T) {
	script, err := os.ReadFile("../../rules/wolf_sheep.star")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		old, edited string
		same        bool
	}{
		{`colour = "dimgray"`, `colour = "red", symbol = "Z"`, true},
		{`the wolf has broken through"`, `gone"`, true},
		{`piece("sheep"`, `piece("hound"`, true},
		{"WOLF_MOVE = ", "\n\n# A comment.\nWOLF_MOVE = ", true},
		{"SHEEP: ranks(1)", `SHEEP: ranks(1) - "a1"`, false},
		{"step(SHEEP, DIAGONALLY_FORWARD)", "step(SHEEP)", false},
		{">= lowest_rank", "> lowest_rank", false},
		{`win("wolf"`, `win("sheep"`, false},
	} {
		path := filepath.Join(t.TempDir(), "mine.star")
		if err := os.WriteFile(path, bytes.Replace(script, []byte(c.old), []byte(c.edited), 1), 0o600); err != nil || !bytes.Contains(script, []byte(c.old)) {
			t.Fatal(c.old, err)
		}
		game, err := interp.Load(path, interp.Config{})
		if err != nil {
			t.Fatal(err)
		}
		if _, proof := solve.ShippedProof(game); (proof != nil) != c.same {
			t.Errorf("with %s: the rules are the same is %v, want %v", c.edited, proof != nil, c.same)
		}
	}
}
