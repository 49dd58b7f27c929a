package interp_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/interptest"
)

func play(t testing.TB, s *interp.State, turns string) *interp.State {
	t.Helper()
	for turn := range strings.FieldsSeq(turns) {
		if err := s.Play(turn); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func setUp(t testing.TB, game, position string) *interp.State {
	t.Helper()
	s, err := interptest.Load(t, game).SetUp(position)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func decide(t *testing.T, s *interp.State, text string) {
	t.Helper()
	all := s.Decisions()
	i := slices.IndexFunc(all, func(d interp.Decision) bool { return d.Text == text })
	if i < 0 || s.Decide(all[i]) != nil {
		t.Fatalf("cannot decide %s among %v", text, all)
	}
}

// twoJumps lets the fox take d6, and then d4 if it likes.
const twoJumps = "fox@d7 geese@d6,d4,c1,d1,e1,c2,e2 turn:fox"

func TestParse(t *testing.T) {
	fox := setUp(t, "fox_geese", twoJumps)
	twoRoutes := setUp(t, "fox_geese", "fox@c3 geese@d3,e4,c4,d5,c1,d1,e1,a3,g3 turn:fox")
	pawn := setUp(t, "chess", "white.king@a1 white.pawn@e7 black.king@h5 turn:white")
	for _, c := range []struct {
		state       *interp.State
		typed, want string
		refusal     error
	}{
		{fox, "d7xd5", "d7xd5", nil}, // a longer turn starts with it
		{fox, " D7:D5×D3 ", "d7xd5xd3", nil},
		{fox, "d7xd3", "d7xd5xd3", nil},
		{fox, "d7–с7", "d7-c7", nil},
		{fox, "d7e7", "d7-e7", nil},
		{fox, "d7", "could be", interp.ErrAmbiguous},
		{fox, "d7d6", "d7-d6", interp.ErrIllegal},
		{fox, "d7-z99", "z99", interp.ErrIllegal},
		{fox, "", "", interp.ErrMalformed},
		{fox, "d7-\x1b[2J", `\x1b`, interp.ErrMalformed},
		{twoRoutes, "c3xe5", "c3xc5xe5 or c3xe3xe5", interp.ErrAmbiguous},
		{pawn, "e7e8q", "e7-e8=queen", nil},
		{pawn, "e7-e8", "e7-e8=rook", interp.ErrAmbiguous},
		{interptest.Load(t, "fox_geese").Start(), "c1", "@c1", interp.ErrIllegal},
		{interptest.Load(t, "seega").Start(), "c3 a1", "@c3,@a1", interp.ErrIllegal},
	} {
		before := c.state.Position()
		got, err := c.state.Parse(c.typed)
		if !errors.Is(err, c.refusal) || err == nil && got != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q is read as %q, %v; want %q, %v", c.typed, got, err, c.want, c.refusal)
		}
		if c.state.Position() != before {
			t.Fatalf("%q changed the state", c.typed)
		}
	}
}

func TestPlayTakesNoShortForm(t *testing.T) {
	s := setUp(t, "fox_geese", twoJumps)
	refusal, ok := errors.AsType[*interp.TurnError](s.Play("d7xd3"))
	if !ok || refusal.Kind != interp.ErrIllegal || len(s.History()) != 0 {
		t.Errorf("the refusal is %v, and the history %v", refusal, s.History())
	}
}

func TestATurnInProgress(t *testing.T) {
	s := setUp(t, "fox_geese", twoJumps)
	start, stale := s.Position(), s.Decisions()[0]
	decide(t, s, "d7xd5")
	turns, _ := s.Turns()
	if text, begun := s.Begun(); !begun || text != "d7xd5" || !slices.Equal(turns, []string{"d7xd5", "d7xd5xd3"}) {
		t.Errorf("begun as %q, with the turns %v", text, turns)
	}
	for _, err := range []error{s.Play("d7-c7"), s.Decide(stale), s.Decide(interp.Decision{})} {
		if !errors.Is(err, interp.ErrIllegal) {
			t.Errorf("got %v, want an illegal turn", err)
		}
	}
	if rest, _ := setUp(t, "fox_geese", s.Position()).Turns(); !slices.Equal(rest, []string{"d5xd3", "pass"}) {
		t.Errorf("set up in mid-turn, the turns are %v", rest)
	}
	stopped := s.Clone()
	decide(t, stopped, "stop")
	play(t, s, "d7xd5xd3")
	if stopped.History()[0].Text != "d7xd5" || stopped.At("d4").Owner != "geese" || s.At("d4") != (interp.Piece{}) {
		t.Errorf("a clone and its original end as %s and %s", stopped.Position(), s.Position())
	}
	if !s.Undo() || s.Position() != start || s.Undo() {
		t.Errorf("one Undo leads to %s", s.Position())
	}
}

func TestRepetitionFollowsTheHistory(t *testing.T) {
	const round = "d7-c7 c1-d1 c7-d7 d1-c1 "
	s := play(t, setUp(t, "fox_geese", "fox@d7 geese@c1,c2,d2,e2,c3 turn:fox"), round+round)
	if s.Result().String() != "draw" {
		t.Fatalf("a position that was set up has stood three times, and the result is %v", s.Result())
	}
	if err := s.Play("d7-c7"); !errors.Is(err, interp.ErrIllegal) || !strings.Contains(err.Error(), "is over") {
		t.Errorf("a turn after the end gives %v", err)
	}
	if again := setUp(t, "fox_geese", s.Position()); again.Result().Reason != s.Result().Reason {
		t.Errorf("%s is read back as %v", s.Position(), again.Result())
	}
	if s.Undo(); play(t, s, "d1-e1").Result().Over {
		t.Error("the draw has survived Undo")
	}
}

func TestAnEmptySideIsReadBack(t *testing.T) {
	s := play(t, setUp(t, "english_draughts", "black.man@c3 white.man@d4 turn:black"), "c3xe5")
	if again := setUp(t, "english_draughts", s.Position()); again.Result().String() != "black wins" || strings.Contains(s.Position(), "over:") {
		t.Errorf("%s is read back as %v", s.Position(), again.Result())
	}
}

func TestFaultyPositions(t *testing.T) {
	for _, c := range [][3]string{
		{"fox_geese", "fox@a1", "no point a1"},
		{"fox_geese", "geeze@d4", `did you mean "geese"`},
		{"fox_geese", "fox.wolf@d4", `"wolf"`},
		{"fox_geese", "fox@d4 turn:chance", `no player "chance"`},
		{"fox_geese", "fox@d4 hand:geese=2", "never has"},
		{"fox_geese", "fox@d4 mood=2", `no variable "mood"`},
		{"fox_geese", "fox@d4 step:move99999/-/-/0/geese", "does not belong"},
		{"fox_geese", "fox@d4 step:remove1/-/-/0/geese", "does not belong"},
		{"fox_geese", "fox@d4 over:99", "does not belong"},
		{"fox_geese", "fox@d4 over:1 step:1", "finished game"},
		{"chess", "white@e1", "several kinds"},
	} {
		if s, err := interptest.Load(t, c[0]).SetUp(c[1]); s != nil || err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s gives %v, want %q", c[1], err, c[2])
		}
	}
}

func TestDiceAreFair(t *testing.T) {
	const rolls = 3200
	s, rng, rolled := interptest.Load(t, "ur").Start(), rand.New(rand.NewPCG(1, 1)), map[string]float64{}
	for range rolls {
		turn, _ := s.RandomTurn(rng)
		rolled[turn]++
	}
	for turn, sixteenths := range map[string]float64{"roll=0": 1, "roll=1": 4, "roll=2": 6, "roll=3": 4, "roll=4": 1} {
		if want := rolls * sixteenths / 16; math.Abs(rolled[turn]-want) > 4*math.Sqrt(want) {
			t.Errorf("%s came %v times in %d, want about %v", turn, rolled[turn], rolls, want)
		}
	}
}

func TestEachTurnStopsWhenAsked(t *testing.T) {
	s := interptest.Load(t, "seega").Start()
	for turn, err := range s.EachTurn() {
		if err != nil || s.Play(turn) != nil {
			t.Fatal(turn, err)
		}
		break
	}
	if len(s.History()) != 1 {
		t.Errorf("the history is %v", s.History())
	}
}

func TestLongWorkCanBeCancelled(t *testing.T) {
	s := interptest.Load(t, "chess").Start()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, manyErr := s.Perft(ctx, 20, 3)
	_, oneErr := s.Perft(ctx, 20, 1)
	_, benchErr := s.Bench(ctx, interp.BenchOptions{Duration: time.Hour})
	for _, err := range []error{manyErr, oneErr, benchErr} {
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v, want the context's error", err)
		}
	}
	if s.Position() != s.Game().Start().Position() {
		t.Errorf("the state is left as %s", s.Position())
	}
}

func TestBenchCountsEveryGameOnce(t *testing.T) {
	s := interptest.Load(t, "connect_four").Start()
	short, _ := s.Bench(t.Context(), interp.BenchOptions{Playouts: 700, MaxTurns: 6})
	if short.CutOff != 700 || short.Draws != 0 || short.Turns != 700*6 {
		t.Errorf("no game can end in six turns, and yet: %+v", short)
	}
	whole, _ := s.Bench(t.Context(), interp.BenchOptions{Playouts: 700})
	if first, second := whole.Wins[s.Game().Players()[0]], whole.Wins[s.Game().Players()[1]]; first+second+whole.Draws != 700 || min(first, second) < 200 {
		t.Errorf("whole games give %+v", whole)
	}
}

func TestSource(t *testing.T) {
	for _, name := range []string{"chess", "classics/chess.star", "@games/chess", "@std/moves", "@std/moves.star"} {
		if text, err := interp.Source(name); err != nil || !strings.HasPrefix(string(text), `"""`) {
			t.Errorf("%s: %v", name, err)
		}
	}
	for name, want := range map[string]string{"chss": "mean chess", "moves": "mean @std/moves", "../go.mod": "there are"} {
		if _, err := interp.Source(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", name, err, want)
		}
	}
}

func TestRulesThatCompileToTooMuchAreRefused(t *testing.T) {
	if !deep() {
		t.Skip("slow: set RULES_DEEP=1")
	}
	_, err := interp.LoadSource("wide.star", []byte(`
load("@std/boards.star", "grid")
load("@std/moves.star", "slide")
MAN = piece("man")
TURN = any_of(*[only_if(count(MINE) > n, slide(MAN)) for n in range(200)])
game(players = ["a", "b"], board = grid(64), turn = TURN, endings = [])
`), interp.Config{})
	if err == nil || !strings.Contains(err.Error(), "wide.star:6:") || !strings.Contains(err.Error(), "limit of 4000000 operations") {
		t.Errorf("got %v", err)
	}
}
