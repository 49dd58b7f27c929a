package picture

import (
	"testing"

	"example.org/rules/interp"
)

func TestTurningLeavesTheNextPictureAlone(t *testing.T) {
	for _, name := range []string{"chess", "black", "hex", "kalah", "dots_and_boxes", "backgammon", "andantino", "surakarta"} {
		game, err := interp.Load(name, interp.Config{})
		if err != nil {
			t.Fatal(err)
		}
		upright, turned := Of(game.Start()), Of(game.Start())
		before := upright.BoardSVG()
		turned.Turn(2)
		for i, point := range turned.Points {
			if want := upright.Points[i].times(-1); point.spot != want {
				t.Errorf("%s: %s is at %v, want %v", name, point.Name, point.spot, want)
			}
		}
		if turned.BoardSVG() == before || Of(game.Start()).BoardSVG() != before {
			t.Errorf("%s: the picture has not turned, or a later one has", name)
		}
	}
}
