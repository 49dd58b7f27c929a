package interp_test

import (
	"errors"
	"strings"
	"testing"

	"example.org/rules/dsl"
	"example.org/rules/interp"
)

// outcomeOf plays a list of turns, and returns the last one or the refusal.
func outcomeOf(game *interp.Game, position, turns string) string {
	state, err := game.Start(), error(nil)
	if position != "" {
		state, err = game.SetUp(position)
	}
	if err == nil {
		_, err = state.PlayTyped(turns)
	}
	if err != nil {
		return err.Error()
	} else if history := state.History(); len(history) > 0 {
		return history[len(history)-1].Text
	}
	return state.Position()
}

func TestTypingAGamesOwnNotation(t *testing.T) {
	const corners, promotion = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "7k/P7/8/8/8/8/8/K7 w - -"
	loaded := map[string]*interp.Game{}
	const mustPass = "d3 c3 b3 b2 f5 a3 a1 c1"
	for _, c := range []struct{ game, position, turns, want string }{
		{"chess", "", "1. e4 1... c5 2.Nf3", "g1-f3"},
		{"chess", "", "1. d2d4", "d2-d4"},
		{"chess", "", "f3", "f2-f3"},
		{"chess", "", "♘f3!?", "g1-f3"},
		{"chess", "", "e4 a6 e5 d5 exd6", "e5xd6"},
		{"chess", "", "b4 c5 Bb2 c4 e3 c3 Bxc3", "b2xc3"},
		{"chess", "", "d4 d5 Nf3 e6 Nd2", "it could be b1-d2 or f3-d2"},
		{"chess", "", "Nf4", "illegal turn Nf4: the knight on g1 cannot reach f4"},
		{"chess", "", "e4 e5 Qh5 Nc6 Qxe5 Nf6", "your king would be in check"},
		{"chess", "", "Zf3", "no piece of this game has the letter Z"},
		{"chess", "", "11-15", "it looks like a move between numbered squares, and this game has no such notation"},
		{"chess", corners, "0-0-0 O-O", "e8-g8"},
		{"chess", corners, "Nf3", "white has no knight"},
		{"chess", strings.Replace(corners, "KQkq", "Hkq", 1), "O-O-O", "castling needs an unmoved king and rook"},
		{"chess", promotion, "a8=N", "a7-a8=knight"},
		{"chess", promotion, "a8Q+", "a7-a8=queen"},
		{"chess", promotion, "a8", "ambiguous"},
		{"chess", "4k3/8/8/8/3pP3/8/8/4K3 b - e3 7 30", "", "clock=7 en_passant=e3"},
		{"chess", "4k3/8/8/8/8/8/8/4K4 w - - 0 1", "", "rank 1 of the position has 9 cells"},
		{"chess", "4k3/8/8/8/8/8/8/4K3 x - - 0 1", "", "the player to move is w or b"},
		{"chess960", corners, "e1h1", "castle=short"},
		{"crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3/Np w - - 0 1", "N@f3 @e5", "pawn@e5"},
		{"shogi", "", "7g7f 3c3d 8h2b+ 3a2b B*5e", "bishop@e5"},
		{"shogi", "sfen 4k4/9/9/9/9/9/9/9/+R3K4 w 2P10p 1", "", "hand:sente.pawn=2,gote.pawn=10"},
		{"english_draughts", "", "1. 11-15 22-18 2. 15x22", "d4xf6"},
		{"english_draughts", "", "11-15 22-18 12-16", "you must capture: d4xf6\n  hint: in PDN, d4 is 15 and f6 is 22"},
		{"english_draughts", "", "11-33", "there is no square 33"},
		{"english_draughts", "B:W14,15,22,23:BK10.", "10x10", "ambiguous"},
		{"english_draughts", "B:W14,15,22,23:BK10", "10x19x26x17x10", "e3xc5xe7xg5xe3"},
		{"international_draughts", "W:W32:B28,19,1-3", "32x14", "d4xf6xh8"},
		{"international_draughts", "W:W32:B28,19,1-3", "32x14x19x28", "d4xf6xh8"},
		{"russian_draughts", "", "c3-d4 f6-e5 d4:f6", "d4xf6"},
		{"go", "", "J5", "@i5"},
		{"go", "", "I5", "@i5"},
		{"go", "", "ee", "there is no ee"},
		{"go size=19", "", "j5", "@j5"},
		{"go size=19", "", "j5 j5", "j5 is taken"},
		{"go size=19 own", "", "j5", "@i5"},
		{"go size=19 own", "", "@j5", "@j5"},
		{"connect_four", "", "4453", "@c1"},
		{"connect_four", "", "1. 4 4 2. 4", "@d3"},
		{"reversi", "", "F5d6C3", "@c3"},
		{"reversi", "", mustPass + " e3", "@e3"},
		{"reversi", "", mustPass + " @e3", "there is no other turn, so black must pass"},
		{"morris", "", "exd5", "it looks like SAN, and this game has no such notation"},
		{"morris", corners, "", "it looks like FEN, and this game has no such notation"},
	} {
		words := strings.Fields(c.game)
		config := interp.Config{Params: map[string]string{}}
		for _, word := range words[1:] {
			if name, value, isParam := strings.Cut(word, "="); isParam {
				config.Params[name] = value
			} else {
				config.Notation = word
			}
		}
		if loaded[c.game] == nil {
			var err error
			if loaded[c.game], err = interp.Load(words[0], config); err != nil {
				t.Fatal(err)
			}
		}
		got := outcomeOf(loaded[c.game], c.position, c.turns)
		if _, notTurn := dsl.ParseTurn(c.want); got != c.want && (notTurn == nil && c.want != "ambiguous" || !strings.Contains(got, c.want)) {
			t.Errorf("%s, %s %s: got %q, want %q", c.game, c.position, c.turns, got, c.want)
		}
	}
}

const notated = `load("@std/boards.star", "grid")
load("@std/moves.star", "place")
load("@std/notations.star", "notation")

def write(game, turn):
    return BODY

game(players = ["a", "b"], board = grid(2), turn = place(piece("man")), endings = [], notation = notation("mine", write_turn = write))
`

func TestAnAuthorsNotation(t *testing.T) {
	for _, c := range []struct{ body, typed, read, written, warning string }{
		{`"<" + turn.target[::-1] + ">"`, "<2b>", "@b2", "<2b>", ""},
		{`turn.target[0] + "!"`, "b!", "ambiguous", "@b2", ""},
		{`str(1 // 0)`, "@b2", "@b2", "@b2", "a.star:5:1: warning: the notation mine cannot be used here: a.star:6:18: floored division by zero"},
		{`7`, "?", "write_turn must return text or None, and not 7", "@b2", "must return text"},
	} {
		var warnings string
		game, err := interp.LoadSource("a.star", []byte(strings.Replace(notated, "BODY", c.body, 1)), interp.Config{Warn: func(w *dsl.Error) { warnings += w.Error() }})
		if err != nil {
			t.Fatal(err)
		}
		read, written := outcomeOf(game, "", c.typed), game.Notation().Turn(game.Start(), "@b2")
		if !strings.Contains(read, c.read) || written != c.written || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("with %s: read %q, written %q, warned %q", c.body, read, written, warnings)
		}
	}
	_, err := interp.LoadSource("a.star", []byte(strings.NewReplacer("BODY", "None", `notation("mine", write_turn = write)`, "write").Replace(notated)), interp.Config{})
	if err == nil || !strings.Contains(err.Error(), "a notation is expected here") {
		t.Errorf("a function as the notation: %v", err)
	}
}

func TestAVariantKeepsItsBasesNotation(t *testing.T) {
	const small = `load("@std/boards.star", "grid")
variant("@games/chess", BOARD = grid(8, 6, chequered = True), CASTLING = var("rights", NOWHERE), CHECK = False)
`
	game, err := interp.LoadSource("small.star", []byte(small), interp.Config{})
	if err != nil {
		t.Fatal(err)
	}
	state := game.Start()
	if _, err := state.PlayTyped("Nf3 e4"); err != nil {
		t.Fatal(err)
	}
	const want = "rnbqkbnr/pppp1ppp/4p3/5N2/PPPPPPPP/RNBQKB1R w - - 0 2"
	if got, err := game.Notation().Position(state); got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

// FuzzOwnNotations wants any text refused as a text, and never by a fault in the library.
func FuzzOwnNotations(f *testing.F) {
	var games []*interp.Game
	for i, c := range [][]string{
		{"crazyhouse", "Nbxd7=Q+", "O-O", "N@f3", "e7e8q", "r3k2r/8/8/8/8/8/8/Q~3K2R[Pp] w Kk e3 0 1"}, {"shogi", "8h2b+", "P*5e", "4k4/9/9/9/9/9/9/9/+R3K4 w 2P 1"},
		{"international_draughts", "32x14x19", "W:W31-35,K40:B1,2"}, {"go", "J5", "(;SZ[9]KM[6.5]HA[2]AB[aa:bb]RE[B+1.5];W[cc];B[])"},
		{"hex", "(;SZ[5];B[a1];W[swap];W[resign])"}, {"reversi", "f5d6", strings.Repeat("-", 62) + "XO X"}, {"connect_four", "4453"},
	} {
		game, err := interp.Load(c[0], interp.Config{Warn: func(w *dsl.Error) { panic(w) }})
		if games = append(games, game); err != nil {
			f.Fatal(err)
		}
		for _, text := range c[1:] {
			f.Add(uint8(i), text)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		game := games[int(which)%len(games)]
		_, turnErr := game.Start().PlayTyped(text)
		_, positionErr := game.SetUp(text)
		errs := []error{turnErr, positionErr}
		if record, err := dsl.NewRecordReader("", dsl.SGF, strings.NewReader(text)).Next(); err == nil && game.NotationFor("sgf") != nil {
			_, err := game.NotationFor("sgf").ReadRecord(record)
			errs = append(errs, err)
			for _, move := range record.Moves {
				errs = append(errs, game.NotationFor("sgf").Play(game.Start(), move.Text))
			}
		}
		for _, err := range errs {
			if fault, ok := errors.AsType[*dsl.Error](err); ok && fault.File != "" {
				t.Fatal(err)
			}
		}
	})
}
