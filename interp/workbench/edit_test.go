package workbench_test

import (
	"errors"
	"testing"

	"example.org/rules/interp"
	"example.org/rules/interp/workbench"
)

func TestDraft(t *testing.T) {
	piece := func(owner, kind string) interp.Piece { return interp.Piece{Owner: owner, Kind: kind} }
	for _, c := range []struct {
		game, from, want string
		edit             func(*workbench.Draft) error
	}{
		{"morris", "white@a1,a4 black@d1 hand:black=9", "white@a4 black@a1,d1 turn:black hand:white=3,black=9", func(d *workbench.Draft) error {
			d.SetMover("black")
			return errors.Join(d.Put("a1", piece("black", "man")), d.SetHand(piece("white", "man"), 3), d.Take("g7"))
		}},
		{"lasca", "white.soldier@a1 black.soldier@g7", "black.officer@a1 black.soldier@g7 stack.a1=white.soldier,black.officer", func(d *workbench.Draft) error {
			return errors.Join(d.Put("a1", piece("black", "officer")), d.Put("a1", piece("white", "officer")), d.Take("a1"))
		}},
		{"kalah", "seeds.a1=1 seeds.a2=1", "seeds.a1=0 seeds.b1=6 seeds.a2=1", func(d *workbench.Draft) error {
			return errors.Join(d.Count("seeds", "a1", -5), d.Count("seeds", "b1", 2))
		}},
	} {
		game, err := interp.Load(c.game, interp.Config{})
		if err != nil {
			t.Fatal(err)
		}
		draft, err := workbench.NewDraft(game, c.from)
		if err == nil {
			err = c.edit(draft)
		}
		got, gotErr := game.SetUp(draft.String())
		want, wantErr := game.SetUp(c.want)
		if err := errors.Join(err, gotErr, wantErr); err != nil {
			t.Fatal(err)
		}
		if got.Position() != want.Position() {
			t.Errorf("%s: got %s, want %s", c.game, got.Position(), want.Position())
		}
		if draft.Take("z99") == nil || draft.Put("a1", piece("nobody", "thing")) == nil {
			t.Errorf("%s: a point or a piece that it lacks is taken", c.game)
		}
	}
}
