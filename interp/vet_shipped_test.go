package interp_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/interptest"
)

func TestShippedGamesHaveNoWarningsAndVetsLeavePlayAlone(t *testing.T) {
	if !deep() {
		t.Skip("slow: set RULES_DEEP=1")
	}
	for _, name := range interptest.Swept() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, settings := range append(settingsOf(interptest.Load(t, name), interptest.Depth(name)), nil) {
				game, decisions := interptest.Load(t, name, settings...), 2000
				if settings == nil {
					decisions = effortFor(game, decisions, 30_000)
				}
				if failure := (*core.Game)(game).TryVet(t.Context(), 1, decisions); failure != nil {
					t.Errorf("%v: %v", settings, failure)
				}
				if warnings := game.Warnings(); len(warnings) > 0 {
					t.Errorf("%v: %v", settings, warnings)
				}
			}
		})
	}
}

func objections(t *testing.T, game *interp.Game, position string) (*interp.State, string) {
	t.Helper()
	s, err := game.SetUp(position)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, warning := range s.Warnings() {
		all = append(all, strings.TrimPrefix(warning.Message, "warning: this position cannot arise: "))
	}
	return s, strings.Join(all, "; ")
}

func TestShippedVetsObject(t *testing.T) {
	const kings = "white.king@e1 black.king@e8 "
	for name, positions := range map[string]map[string]string{
		"chess": {
			kings + "white.rook@e2":                                         "black is in check, but white is to move",
			kings + "black.knight@f3 turn:black":                            "white is in check, but black is to move",
			kings + "white.rook@e2 turn:black":                              "",
			"white.king@e1":                                                 "black has no king",
			kings + "white.king@a1":                                         "white has more than one king",
			kings + "white.pawn@a1,b1":                                      "white has a pawn on a1 and b1, behind its starting rank",
			kings + "black.pawn@a1":                                         "black's pawn on a1 would have been promoted",
			kings + "white.pawn@a2,b2,c2,d2,e2,f2,g2,h2,h3":                 "white has too many pawns and promoted pieces",
			kings + "white.pawn@a2,b2,c2,d2,e2,f2,g2,h2 white.bishop@c1,g1": "white has too many pawns and promoted pieces",
			kings + "white.pawn@a2,b2,c2,d2,e2,f2,g2 white.queen@c1,g1":     "",
			kings + "black.rook@e5 black.knight@f3 black.bishop@b4":         "white is in check from more than two pieces",
			kings + "white.pawn@e5 black.pawn@d5,f5 en_passant=d6,f6":       "only one pawn can have just made a double step",
		},
		"english_draughts": {
			"black.man@b8 white.man@e5":  "black's man on b8 would have been crowned",
			"black.king@b8 white.man@a1": "white's man on a1 would have been crowned",
			"black.man@a1,c1,e1,g1,b2,d2,f2,h2,a3,c3,e3,g3 black.king@b4 white.man@h8": "black has too many pieces, more than at the start",
		},
		"turkish": {
			"white.man@a8 black.king@c1": "white's man on a8 would have been crowned",
			"white.man@a2 black.man@a7,b7,c7,d7,e7,f7,g7,h7,a6,b6,c6,d6,e6,f6,g6,h6,h5": "black has too many pieces, more than at the start",
		},
	} {
		game := interptest.Load(t, name)
		for position, want := range positions {
			if _, got := objections(t, game, position); got != want {
				t.Errorf("%s %s: got %q, want %q", name, position, got, want)
			}
		}
	}
}

// These were all written before chess had a vet.
func TestVariantsKeepTheirRights(t *testing.T) {
	const head = `load("@games/chess", "KING", "ROOK", "PAWN", "CAPTURE", "piece_moves")
load("@std/boards.star", "EAST", "grid")
load("@std/moves.star", "fly", "step")
RIGHTS = var("castling", points("a1 h1 a8 h8"))
ANYWHERE = lambda way: sequence(fly(KING, to = shift(ORIGIN, way, steps = 2) & EMPTY), require(ray(TARGET, way) & RIGHTS))
`
	for _, c := range []struct{ variant, position, legal, kept string }{
		{`variant("@games/chess", ENDINGS = change(lambda all: all[:2]))`, "white.king@e1 white.rook@h1 black.king@e8", "e1-g1", "castling=h1"},
		{`variant("@games/chess", BOARD = grid(10, 8), CASTLING = var("castling", points("a1 j1")), BACK_RANK = {ROOK: [1, 10], KING: [5]})`,
			"white.king@e1 white.rook@j1 black.king@e8", "e1-g1", "castling=j1"},
		{`variant("@games/chess", BACK_RANK = {ROOK: [1, 8], KING: [4]}, castle = ANYWHERE)`, "white.king@d1 white.rook@h1 black.king@d8", "d1-f1", ""},
		{`variant("@games/chess", castle = ANYWHERE).replace(setup = {KING: {"white": "c1", "black": "c8"}, ROOK: {"white": "h1", "black": "h8"}})`,
			"white.king@c1 white.rook@h1 black.king@c8", "c1-e1", ""},
		{`variant("@games/chess", TURN = any_of(piece_moves(EMPTY), CAPTURE, step(PAWN, "forward"), ANYWHERE(EAST)))`,
			"white.king@b1 white.rook@h1 black.king@d8", "b1-d1", ""},
		{`variant("@games/chess", SAFE = sequence())`, "white.king@e1 white.rook@e2 black.king@e8", "e2xe8", ""},
		{`variant("@games/chess", SETUP = {PAWN: {"white": "a1 b1"}, KING: {"black": "e8"}})`, "white.pawn@a1 black.king@e8", "a1-a2", ""},
		{`variant("@games/chess", BOARD = grid(4), SETUP = {KING: {"white": "a1", "black": "d4"}}, CASTLING = None, castle = lambda way: any_of(), TURN = step(KING))`,
			"white.king@b1 black.king@d4", "b1-a1", ""},
	} {
		game, err := interp.LoadSource("v.star", []byte(head+c.variant), interp.Config{})
		if err != nil {
			t.Errorf("%s: %v", c.variant, err)
			continue
		}
		s, warnings := objections(t, game, c.position)
		turns, _ := s.Turns()
		if position := s.Position(); warnings != "" || !slices.Contains(turns, c.legal) || !strings.HasSuffix(position, strings.TrimSpace("turn:white "+c.kept)) {
			t.Errorf("%s\ngives %s, with the turns %v and the warnings %q", c.variant, position, turns, warnings)
		}
	}
}

// An edit of a shipped game fails this test until its released text is in internal/script/former.
func TestReleasedFingerprintsAreKnown(t *testing.T) {
	data, err := os.ReadFile("../testdata/saved/fingerprints.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var name, own, ofVariant string
		if _, err := fmt.Sscan(line, &name, &own, &ofVariant); err != nil {
			t.Fatal(err)
		}
		if game := interptest.Load(t, name); !game.HadFingerprint(own) || !game.HadFingerprint(game.Fingerprint()) || game.HadFingerprint(ofVariant) {
			t.Errorf("%s is not known by its fingerprint %s alone", name, own)
		}
		for edit, known := range map[string]bool{"": true, "# edited\n": false} {
			variant, err := interp.LoadSource("v.star", fmt.Appendf(nil, "variant(\"@games/%s\")\n%s", name, edit), interp.Config{})
			if err != nil || variant.HadFingerprint(ofVariant) != known {
				t.Errorf("a variant of %s with the edit %q is misjudged (%v)", name, edit, err)
			}
		}
	}
}
