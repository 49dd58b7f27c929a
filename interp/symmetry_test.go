package interp_test

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/kernel"
)

// A symmetry moves a point, given from the centre of the board.
type symmetry func(x, y float64) (float64, float64)

func mirror(x, y float64) (float64, float64)      { return -x, y }
func quarterTurn(x, y float64) (float64, float64) { return y, -x }
func halfTurn(x, y float64) (float64, float64)    { return -x, -y }

// symmetries are those of the games' rules, whatever the start position. A game that is not listed has
// the mirror alone.
var symmetries = map[string][]symmetry{
	"goofspiel": {}, "kuhn_poker": {}, "leduc_poker": {}, "liars_dice": {}, "whist": {}, // a card table has none

	"amazons": {mirror, quarterTurn}, "ataxx": {mirror, quarterTurn},
	"chess960": {}, "crazyhouse": {}, "capablanca": {}, "dark_chess": {}, // castling differs between the two wings
	"tac_tickle": {mirror, quarterTurn}, "quartet": {mirror, quarterTurn}, "leopards_cows": {mirror, quarterTurn},
	"morris": {mirror, quarterTurn}, "seega": {mirror, quarterTurn}, "hasami_shogi": {mirror},
	"reversi": {mirror, quarterTurn}, "go": {mirror, quarterTurn}, "bolotudu": {mirror, halfTurn}, "hex": {halfTurn}, "konane": {halfTurn},
	"bashni": {}, "backgammon": {}, "plakoto": {}, "hanoi": {}, // each has a direction of play
	"international_draughts": {}, "russian_draughts": {}, "brazilian_draughts": {}, "pool_checkers": {}, // a mirror swaps dark and light
	"lines_of_action": {mirror, quarterTurn}, "tablut": {mirror, quarterTurn}, "brandubh": {mirror, quarterTurn},
	"hnefatafl": {mirror, quarterTurn}, "surakarta": {mirror, quarterTurn},
	// These have no symmetry that leaves each player their own side.
	"wolf_sheep": {}, "black": {}, "english_draughts": {}, "chess": {}, "ur": {}, "chinese_checkers": {},
	"ludo": {}, "pachisi": {},
	"oware": {}, "kalah": {}, "sungka": {}, "toguz_kumalak": {},
}

// checkSymmetry plays a game beside its image, and expects the images of its decisions all the way.
func checkSymmetry(t *testing.T, game *interp.Game, decisions int) {
	t.Helper()
	all, listed := symmetries[game.Name()]
	if !listed {
		all = []symmetry{mirror}
	}
	g, point := kernelOf(game), regexp.MustCompile(`[a-wyz][a-z]?[0-9]+`)
	for i, symmetry := range all {
		image := imageOf(t, g.Board, symmetry)
		imageName := func(name string) string {
			if p, ok := g.Board.Find(name); ok {
				return g.Board.Points[image[p]].Name
			}
			return name
		}
		s, twin := game.Start(), (*interp.State)((*core.Game)(game).From(imageState(g, image)))
		rng := rand.New(rand.NewPCG(uint64(i), 8))
		for range scaled(game, decisions) * 3 {
			own, twins := s.Decisions(), map[string]interp.Decision{}
			for _, d := range twin.Decisions() {
				twins[d.Origin+" "+d.Target+" "+string(d.Action)+d.Label+d.Value] = d
			}
			twinOf := func(d interp.Decision) interp.Decision {
				return twins[imageName(d.Origin)+" "+imageName(d.Target)+" "+string(d.Action)+d.Label+point.ReplaceAllStringFunc(d.Value, imageName)]
			}
			if len(own) != len(twins) || s.Result().String() != twin.Result().String() ||
				slices.ContainsFunc(own, func(d interp.Decision) bool { return twinOf(d).Text == "" }) {
				t.Fatalf("symmetry %d: after %v the game differs from its image\n%s\n%s", i, s.History(), s.Position(), twin.Position())
			}
			if len(own) == 0 {
				break
			}
			if d := own[rng.IntN(len(own))]; s.Decide(d) != nil || twin.Decide(twinOf(d)) != nil {
				t.Fatalf("after %v: %v, %v", s.History(), s.Err(), twin.Err())
			}
		}
	}
}

func imageOf(t *testing.T, board *kernel.Board, symmetry symmetry) map[int]int {
	t.Helper()
	var cx, cy float64
	for _, p := range board.Order {
		cx, cy = cx+board.Points[p].X/float64(len(board.Order)), cy+board.Points[p].Y/float64(len(board.Order))
	}
	image := map[int]int{}
	for _, p := range board.Order {
		x, y := symmetry(board.Points[p].X-cx, board.Points[p].Y-cy)
		i := slices.IndexFunc(board.Order, func(q int) bool { return math.Hypot(board.Points[q].X-cx-x, board.Points[q].Y-cy-y) < 0.01 })
		if i < 0 {
			t.Fatalf("%s has no image", board.Points[p].Name)
		}
		image[p] = board.Order[i]
	}
	return image
}

// imageState returns the start position with its pieces and variables moved.
func imageState(g *kernel.Game, image map[int]int) kernel.State {
	start, moved := g.NewState(), g.NewState()
	for p, q := range image {
		g.Put(moved, g.At(start, p), q)
		for _, v := range g.Vars {
			switch from, to := start.Of(v), moved.Of(v); {
			case v.HasPoints(), v.Type == kernel.StackVar:
				to[q] = from[p]
			case v.Type == kernel.SetVar && kernel.Set(from).Has(p):
				kernel.Set(to).Add(q)
			case v.Type == kernel.SetVar:
				kernel.Set(to).Remove(q)
			}
		}
	}
	return moved
}
