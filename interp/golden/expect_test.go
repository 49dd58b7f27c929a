package golden_test

import (
	"fmt"
	"strings"
	"testing"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/golden"
	"example.org/rules/interp/internal/interptest"
	"example.org/rules/interp/search"
)

const (
	besideExpect = testdata + "/language/t.golden"
	threeTurns   = "game expect\ncase c\n  play roll=2 man@a1 roll=1 man@c3 roll=1 king@c1\n"
)

func TestExpectFailsAndIsMended(t *testing.T) {
	r := newRunner()
	for _, c := range []struct{ entries, message, fix string }{
		{"white@a1", "expected white@a1, but the position has white@a1,c1", "white@a1,c1"},
		{"white.man@a1,c1", "but the position has white.man@a1", "white.man@a1"},
		{"white.king@-", "expected white.king@-, but the position has white.king@c1", "white.king@c1"},
		{"black.king@c3", "but the position has black.king@-", "black.king@-"},
		{".rock@a2", "but the position has .rock@b2", ".rock@b2"},
		{"turn:white", "expected turn:white, but the position has turn:black", "turn:black"},
		{"hand:white.king=1,black=2", "but the position has hand:white.king=0,black=2", "hand:white.king=0,black=2"},
		{"hand:white=0", "but the position has hand:white=1", "hand:white=1"},
		{"turns=0", "expected turns=0, but the position has turns=3", "turns=3"},
		{"score[black]=5", "but the position has score[black]=6", "score[black]=6"},
		{"seeds.b1=5", "but the position has seeds.b1=4", "seeds.b1=4"},
		{"seeds.A1=5 seeds=4", "expected seeds=4, but", "seeds.A1=5 seeds=4 seeds.c1=5 seeds.c3=5"},
		{"steps=1", "but the position has steps=0", "steps=0"},
		{"seen=-", "but the position has seen=a1,c1,c3", "seen=a1,c1,c3"},
		{"note=()", `but the position has note=("white", "is on #c1")`, `note=("white", "is on #c1")`},
		{"turns=1 white@c1,a1 die=1", "turns=3\nexpected die=1", "turns=3 white@c1,a1 die=0"},
		{"over:1", "expected over:1, but the game is not over", ""},
		{"whit@a1 turns=0", `did you mean "white"?`, ""},
		{"white.kng@-", `did you mean "king"?`, ""},
		{"white@a9", "the board has no point a9", ""},
		{"turn:blak", `did you mean "black"?`, ""},
		{"hand:white.mn=0", `did you mean "man"?`, ""},
		{"hand:.rock=1", "never has a rock in hand", ""},
		{"seds.a1=5", `did you mean "seeds"?`, ""},
		{"score=5", "score[white]", ""},
		{"turns.a1=3", "turns has one value", ""},
		{"turns=three", "it holds a whole number", ""},
	} {
		text := threeTurns + "  expect " + c.entries + " # why\r\n"
		report, err := r.Run(t.Context(), besideExpect, []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if f := report.Cases[0].Failures; len(f) != 1 || f[0].Line != 4 || !strings.Contains(f[0].Message, c.message) {
			t.Errorf("%s gives %+v, want %q", c.entries, f, c.message)
		}
		want := ""
		if c.fix != "" {
			want = threeTurns + "  expect " + c.fix + " # why\r\n"
		}
		if got := string(report.Updated()); got != want {
			t.Errorf("%s is updated to %q, want %q", c.entries, got, want)
		} else if want != "" && failuresOf(t, r, besideExpect, want) != nil {
			t.Errorf("%s is updated to a line that fails", c.entries)
		}
	}
}

func TestExpectNamesThePointsThatDifferInALongList(t *testing.T) {
	f := failuresOf(t, newRunner(), "t.golden", "game wolf_sheep\ncase c\nexpect sheep@a1,c1,e1,h2")
	if len(f) != 1 || !strings.HasSuffix(f[0].Message, "\n  missing: h2\n  extra: g1") {
		t.Errorf("got %+v", f)
	}
}

func TestMalformedExpect(t *testing.T) {
	for entries, want := range map[string]string{
		"":                 "t:3:7: the expect line ends too soon",
		"-":                "t:3:8: this entry names nothing",
		"white@a1, b2":     "t:3:8: malformed list of points",
		"white@- white@a1": "t:3:16: the line gives white@ twice",
		"n=1 n=2":          "t:3:12: the position gives the variable n twice",
		"n = 1":            `t:3:8: "n" is no part of a position`,
		"@-":               "t:3:8: the pieces have no owner or kind",
	} {
		if _, err := dsl.ParseGolden("t", []byte("game g\ncase c\nexpect "+entries)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", entries, err, want)
		}
	}
}

func TestLinesThatCheckNothingWarn(t *testing.T) {
	const played = "game morris\ncase c\nplay @a1\n"
	for text, want := range map[string]string{
		played + "position black@g7 turn:white":         "t:4:1: warning: this position line checks nothing.*expect black@g7 turn:white",
		played + "7 x . .\nmover white\ncase d\nmoves":  "t:4:1: warning: this diagram checks nothing.*expect white@",
		played + "board\n7 x . .":                       "t:4:1: warning: this diagram checks nothing.*expect white@",
		played + "hand white 8\n7 x . .":                "t:4:1: warning: this hand line checks nothing.*expect white@",
		played + "perft 0 1":                            "t:4:1: warning: this line checks nothing.*perft 1",
		played + "game morris flying=true":              "t:4:1: warning: this line checks nothing.*no case",
		"game hex\n" + played:                           "t:1:1: warning: this line checks nothing.*no case",
		played + "position black@g7\nplay @a1":          "",
		played + "position black@g7\nexpect black@g7\n": "",
	} {
		file, err := dsl.ParseGolden("t", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		start, hint, _ := strings.Cut(want, ".*")
		if got := fmt.Sprint(file.Warnings); len(file.Warnings) != min(len(want), 1) || !strings.HasPrefix(got[1:], start) || !strings.Contains(got, hint) {
			t.Errorf("%q gives %s, want %q", text, got, want)
		}
	}
	for _, line := range []string{"var n 3", "hand white 8", "mover black"} {
		if _, err := dsl.ParseGolden("t", []byte(played+line)); err == nil || !strings.Contains(err.Error(), "expect white@") {
			t.Errorf("%q alone gives %v", line, err)
		}
	}
}

// Whatever the program writes of a position, expect takes.
func TestExpectTakesWhatIsWritten(t *testing.T) {
	names := []string{"chess", "kalah", "lasca", "ludo", "leduc_poker"}
	if deep() {
		names = interp.Shipped()
	}
	for _, name := range append(names, testdata+"/language/expect.star") {
		game := interptest.Load(t, name)
		bot, _ := search.New("random", search.Options{Seed: 1})
		r := &golden.Runner{Load: func(string, map[string]string) (*interp.Game, error) { return game, nil }}
		text, s := "game hex\n", game.Start()
		for range 12 {
			if turn, err := bot.Turn(t.Context(), s); err != nil || s.Play(turn) != nil {
				break
			}
			written, err := golden.CaseOf(s)
			if err != nil {
				t.Fatal(name, err)
			}
			text += written + "expect " + s.Position() + "\n"
		}
		if f := failuresOf(t, r, "t.golden", text); f != nil {
			t.Errorf("%s: %+v", name, f[0])
		}
	}
}

func TestAWrittenCaseHasWhatIsRemembered(t *testing.T) {
	s := interptest.Load(t, testdata+"/language/expect.star").Start()
	for _, turn := range []string{"roll=2", "man@a1", "roll=1"} {
		if err := s.Play(turn); err != nil {
			t.Fatal(err)
		}
	}
	text, err := golden.CaseOf(s)
	for _, entry := range []string{"expect hand:white.man=1,", " turns=1", " score[black]=5", " seeds=4 seeds.a1=5", " seen=a1", ` note=("white", "is on #a1")`, " die=1"} {
		if !strings.Contains(text, entry) {
			t.Errorf("no %q in (%v)\n%s", entry, err, text)
		}
	}
}
