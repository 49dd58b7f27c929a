package interp_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/gametest"
	"example.org/rules/interp/internal/interptest"
)

// The rule stands on line 5, and the ending on line 6.
const valuesScript = `load("@std/boards.star", "EAST", "ORTHOGONAL", "grid")
load("@std/moves.star", "PASS", "action", "place", "step")
MAN, GO, R, BIG, LEAST, N = piece("man"), action("go"), var("r"), var("big", 1 << 62), var("least", -1 << 63), var("n")
PITS, KIND, LAST = var("pits", 1 << 62, per = "point"), var("kind", "sea", per = "point"), var("last", "none")
TURN = %s
ENDING = %s
game(players = ["white", "black"], board = grid(4, 1), setup = {MAN: {"white": "a1 b1", "black": "d1"}}, turn = TURN, endings = [ENDING])
`

func loadValues(rule, ending string) (*interp.Game, error) {
	text := fmt.Sprintf(valuesScript, cmp.Or(rule, "GO"), cmp.Or(ending, `draw(when = not EMPTY, reason = "full")`))
	return interp.LoadSource("values.star", []byte(text), interp.Config{})
}

func TestAnInvalidValueIsAFaultWhenPlayComesToIt(t *testing.T) {
	const origin, target, product = "carry takes one point as its origin", "carry takes one point as its target", "the product overflows"
	for _, c := range []struct{ rule, ending, want string }{
		{rule: `sequence(GO, carry(MINE, shift(MINE, EAST)))`, want: origin},
		{rule: `sequence(GO, carry(ENEMY, MINE))`, want: target},
		{rule: `any_of(GO, sequence(action("other"), carry("a1", "b1 c1")))`, want: target}, // in loading
		{rule: `sequence(GO, when(R == 0, carry(MINE, EMPTY)))`, want: origin},
		{rule: `sequence(GO, first_of(sequence(carry(MINE, EMPTY), require(R == 0)), R.set(1)))`, want: origin},
		{rule: `sequence(GO, R.set(BIG * 2))`, want: product},
		{rule: `sequence(GO, R.set(BIG + BIG))`, want: "the sum overflows"},
		{rule: `sequence(GO, R.set(LEAST - 1))`, want: "the difference overflows"},
		{rule: `sequence(GO, R.set(LEAST // -1))`, want: "the quotient overflows"},
		{rule: `sequence(GO, R.set(-LEAST))`, want: "the negation overflows"},
		{rule: `sequence(GO, R.set(abs(LEAST)))`, want: "the negation overflows"},
		{rule: `sequence(GO, R.set(count("a1") + ((1 << 63) - 1)))`, want: "the sum overflows"},
		{rule: `sequence(GO, BIG.add(BIG))`, want: "adding to big overflows"},
		{rule: `sequence(GO, LEAST.add(-1))`, want: "adding to least overflows"},
		{rule: `sequence(GO, PITS.at(MINE).add(BIG))`, want: "adding to pits overflows"},
		{rule: `sequence(GO, R.set(PITS.at(MINE)))`, want: "the total of pits overflows"},
		{rule: `sequence(GO, lambda s: s.set(R, s.get(PITS.at(MINE))))`, want: "the total of pits overflows"},
		{rule: `sequence(GO, lambda s: s.set(R, s.get(BIG * 2)))`, want: product},
		{rule: `sequence(GO, require(BIG * 2 > 0))`, want: product},
		{rule: `any_of(PASS, only_if(BIG * 2 > 0, GO))`, want: product},
		{rule: `first_of(only_if(BIG * 2 > 0, GO), PASS)`, want: product},
		{rule: `any_of(GO, step(MAN, to = when(PITS.at(ORIGIN) * 2 > 0, EMPTY, NOWHERE)))`, want: product},
		{ending: `draw(when = BIG * 2 > 0, reason = "big")`, want: product},
		{ending: `win(when = MINE, reason = "big", score = BIG * 2)`, want: product},
		{rule: `sequence(GO, when(KIND.at(MINE) == "sea", R.set(1)))`, want: ".at takes one point, and has several"},
		{rule: `any_of(GO, sequence(PASS, LAST.set(KIND.at("a1 b1"))))`, want: ".at takes one point, and has several"}, // in loading
		{rule: `sequence(GO, LAST.set(KIND.at(TARGET)))`, want: ".at takes one point, and has none"},
		{rule: `sequence(GO, lambda s: s.set(LAST, KIND.at(TARGET)))`, want: ".at takes one point, and has none"},
		{rule: `sequence(GO, lambda s: s.set(LAST, KIND.at(MINE)))`, want: ".at takes one point, and has several"},
		{rule: `sequence(GO, R.set(explained(LAST, "no")))`, want: "holds data, and not a number"},

		{rule: `sequence(GO, carry(MINE, EMPTY & ENEMY | TARGET))`},
		{rule: `sequence(GO, when(R == 1, carry(MINE, EMPTY)))`},
		{rule: `any_of(GO, sequence(PASS, carry(MINE, EMPTY), require(R == 1)))`},
		{rule: `sequence(GO, first_of(sequence(R.set(BIG * 2), require(N == 1)), N.set(0)))`},
		{rule: `only_if(can(sequence(PASS, carry(MINE, EMPTY), require(EMPTY))), GO)`},
		{rule: `sequence(GO, R.set(when(BIG < 9, BIG * 2, 0) + (BIG < 9 and BIG * 2 > 0)))`},
		{rule: `sequence(GO, R.set(BIG * -2), N.set(LEAST % -1))`},
		{rule: `sequence(GO, when(KIND.at(TARGET) == "sea", R.set(1)))`},
	} {
		game, err := loadValues(c.rule, c.ending)
		if err == nil {
			if err := gametest.Agree((*core.Game)(game).Kernel(), gametest.Match{Decisions: 12, Probe: 4}); err != nil {
				t.Errorf("%s%s: %v", c.rule, c.ending, err)
			}
			state := game.Start()
			if err = state.Err(); err == nil {
				err = state.Play("go")
			}
		}
		line := 5
		if c.ending != "" {
			line = 6
		}
		fault, _ := errors.AsType[*dsl.Error](err)
		if c.want == "" && err != nil || c.want != "" && (fault == nil || fault.Line != line || fault.Hint == "" || !strings.Contains(fault.Message, c.want)) {
			t.Errorf("%s%s gives %v, want %q on line %d", c.rule, c.ending, err, c.want, line)
		}
	}
}

func TestArithmeticFailsExactlyWhereItDoesNotFit(t *testing.T) {
	values := []int64{0, 1, -1, 2, -2, 3, 1 << 31, 1 << 32, -1 << 31, -1 << 32, 3037000499, 3037000500, 1 << 62, -1 << 62, math.MaxInt64, math.MinInt64, math.MinInt64 + 1}
	for sign, operation := range map[string]func(z, x, y *big.Int) *big.Int{"+": (*big.Int).Add, "-": (*big.Int).Sub, "*": (*big.Int).Mul} {
		game, err := loadValues("sequence(GO, N.set(R "+sign+" BIG))", "")
		if err != nil {
			t.Fatal(err)
		}
		for _, x := range values {
			for _, y := range values {
				state, err := game.SetUp(fmt.Sprintf("white@a1 r=%d big=%d", x, y))
				if err != nil {
					t.Fatal(err)
				}
				fits, err := operation(new(big.Int), big.NewInt(x), big.NewInt(y)).IsInt64(), state.Play("go")
				if fits != (err == nil) {
					t.Errorf("%d %s %d gives the fault %v", x, sign, y, err)
				}
			}
		}
	}
}

func TestACounterThatIsSetUpNearItsEndWarns(t *testing.T) {
	game, err := loadValues("sequence(GO, N.add(1))", "")
	if err != nil {
		t.Fatal(err)
	}
	for n, want := range map[int64]int{1 << 60: 0, math.MaxInt64: 1} {
		state, err := game.SetUp(fmt.Sprint("white@a1 n=", n))
		if err != nil || len(state.Warnings()) != want {
			t.Errorf("n=%d gives %v and %v, want %d warnings", n, err, state.Warnings(), want)
		}
	}
}

func TestShippedGamesNeedNoChecksButForOneRareMove(t *testing.T) {
	// One carries a rook in castling, and the other adds up its hands for a declaration.
	// The mancalas add up seeds, of which a position that is set up may have any number.
	// The games of stacks reckon with dice or heights, or carry what they have jumped.
	// An endless board watches its limit, and the ending of Ludo reckons with the places.
	// Some games with secrets add up stakes, points, dice or ranks.
	rare := strings.Fields("andantino ludo  chess dark_chess shogi  oware kalah sungka toguz_kumalak  backgammon plakoto bashni lasca death_stacks " +
		"goofspiel hidden_army leduc_poker liars_dice")
	for _, name := range interp.Shipped() {
		if len((*core.Game)(interptest.Load(t, name)).Program().Faults) > 0 && !slices.Contains(rare, name) {
			t.Errorf("%s pays for checks", name)
		}
	}
}
