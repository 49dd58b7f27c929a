package interp_test

import (
	"strings"
	"testing"

	"example.org/rules/interp"
)

const announcing = `load("@std/boards.star", "grid")
load("@std/moves.star", "place")

MAN = piece("man")

def crowded(s):
    return s.count(MAN) > 1

game(
    players = ["white", "black"],
    board = grid(3),
    turn = sequence(place(MAN), announced(clear(TARGET & points("b2")), "{player} loses the man on {target}")),
    endings = [draw(when = "c3" not in EMPTY, reason = "done")],
    announcements = {"{opponent} holds a1, {player}": "a1" in ENEMY, "it is crowded": crowded},
)
`

func TestAnnouncements(t *testing.T) {
	for _, c := range []struct{ game, turns, want string }{
		{"", "", ""},
		{"", "@a1", "white holds a1, black"},
		{"", "@a1 @b1", "it is crowded"},
		{"", "@a1 @b1 @b2", "white loses the man on b2; white holds a1, black; it is crowded"},
		{"", "@b2 @c1", ""},
		{"", "@a1 @b1 @c3", ""},
		{"chess", "e2-e4 f7-f6 d1-h5", "black is in check"},
		{"chess", "e2-e4 f7-f6 d1-h5 g7-g6", ""},
	} {
		game, err := interp.LoadSource("a.star", []byte(announcing), interp.Config{})
		if c.game != "" {
			game, err = interp.Load(c.game, interp.Config{})
		}
		if err != nil {
			t.Fatal(err)
		}
		state := game.Start()
		for turn := range strings.FieldsSeq(c.turns) {
			if err := state.Play(turn); err != nil {
				t.Fatal(err)
			}
		}
		if got := strings.Join(state.Announcements(), "; "); got != c.want {
			t.Errorf("after %s: %q, want %q", c.turns, got, c.want)
		}
	}
}

func TestFaultyAnnouncements(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"it is crowded": crowded`, `3: crowded`, "an announcement must be text"},
		{`"it is crowded": crowded`, `"words": place(MAN)`, "a rule"},
		{`"{player} loses the man on {target}"`, `7`, "an announcement must be text"},
	} {
		_, err := interp.LoadSource("a.star", []byte(strings.Replace(announcing, c.old, c.new, 1)), interp.Config{})
		if err == nil || !strings.HasPrefix(err.Error(), "a.star:") || !strings.Contains(strings.SplitN(err.Error(), "\n", 2)[0], c.want) {
			t.Errorf("with %s: %v, want %q", c.new, err, c.want)
		}
	}
}
