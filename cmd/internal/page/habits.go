package page

// What a script does not declare, but a few random games show: where each player sits, and whether pieces fall.

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/picture"
)

type habits struct {
	quarters map[string]int // by player: how far to turn the board to bring their side nearest
	drops    bool           // a new piece always goes to the lowest empty point of its file
}

func habitsOf(game *interp.Game) habits {
	return habits{quarters: sidesOf(game), drops: piecesFall(game)}
}

// sample shows the decisions of a random game, for as long as visit wants more.
func sample(game *interp.Game, seed uint64, decisions int, visit func(*interp.State, []interp.Decision) bool) {
	state, rng := game.Start(), rand.New(rand.NewPCG(seed, 0))
	for range decisions {
		offered := state.Decisions()
		if len(offered) == 0 || !visit(state, offered) || state.Decide(offered[rng.IntN(len(offered))]) != nil {
			return
		}
	}
}

// homesOf returns, by player, the points of their pieces at the start, or else those of their first choice.
func homesOf(game *interp.Game) map[string][]string {
	homes, start := map[string][]string{}, game.Start()
	for _, point := range game.Points() {
		if owner := start.At(point).Owner; owner != "" {
			homes[owner] = append(homes[owner], point)
		}
	}
	const decisions = 300 // a player may wait long for a roll
	sample(game, 0, decisions, func(state *interp.State, offered []interp.Decision) bool {
		if player := offered[0].Player; player != interp.Chance && homes[player] == nil {
			if points := pointsInPlay(state, player, offered); len(points) > 0 {
				homes[player] = points
			}
		}
		return len(homes) < len(game.Players())
	})
	return homes
}

// pointsInPlay returns those that a player's decisions name, or else those on which only they know the pieces.
func pointsInPlay(state *interp.State, player string, offered []interp.Decision) (points []string) {
	own, _ := state.View(player)
	for _, d := range offered {
		if point := pointOf(d, own); point != "" {
			points = append(points, point)
		}
	}
	if points != nil || !state.Game().HasSecrets() {
		return points
	}
	others, _ := state.View(interp.Onlooker)
	return slices.DeleteFunc(slices.Clone(state.Game().Points()), func(point string) bool { return own.At(point) == others.At(point) })
}

// sidesOf leaves out the players whose home is not clearly apart from the others'.
func sidesOf(game *interp.Game) map[string]int {
	const apart = 0.12 // of the board's width or height
	p := picture.Of(game.Start())
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, point := range p.Points {
		left, top, right, bottom = min(left, point.X), min(top, point.Y), max(right, point.X), max(bottom, point.Y)
	}
	homes, centres, middle := homesOf(game), map[string]complex128{}, 0i
	for player, home := range homes {
		for _, name := range home {
			if i := slices.IndexFunc(p.Points, func(point picture.Point) bool { return point.Name == name }); i >= 0 {
				centres[player] += complex((p.Points[i].X-left)/(right-left+1), (p.Points[i].Y-top)/(bottom-top+1)) / complex(float64(len(home)), 0)
			}
		}
		middle += centres[player] / complex(float64(len(homes)), 0)
	}
	sides := map[string]int{}
	for player, centre := range centres {
		way, step, best := centre-middle, p.TurnStep(), apart
		if len(homes) == 2 && math.Abs(imag(way)) > apart {
			step = 2
		}
		for quarters := range 4 {
			// Of two corners that are as near, the left one is the usual seat.
			if nearness := imag(way) - real(way)/50; quarters%step == 0 && nearness > best {
				sides[player], best = quarters, nearness
			}
			way *= 1i // clockwise, as y grows downward
		}
	}
	return sides
}

func piecesFall(game *interp.Game) bool {
	const games, decisions = 3, 40
	files := map[string][]string{} // each from its lowest point
	points := picture.Of(game.Start()).Points
	slices.SortStableFunc(points, func(a, b picture.Point) int { return cmp.Compare(b.Y, a.Y) })
	for _, point := range points {
		files[fileOf(point.Name)] = append(files[fileOf(point.Name)], point.Name)
	}
	falls, piled := true, false
	for seed := range uint64(games) {
		sample(game, seed, decisions, func(state *interp.State, offered []interp.Decision) bool {
			if len(state.History()) == 0 && offered[0].Player != interp.Chance { // most games are told apart at once
				falls = falls && slices.ContainsFunc(offered, func(d interp.Decision) bool { return d.Action == interp.Place })
			}
			for _, d := range offered {
				if d.Action == interp.Place && falls {
					file := files[fileOf(d.Target)]
					lowest := slices.IndexFunc(file, func(point string) bool { return state.At(point) == interp.Piece{} })
					falls, piled = lowest >= 0 && file[lowest] == d.Target, piled || lowest > 0
				}
			}
			return falls
		})
	}
	return falls && piled
}

func fileOf(point string) string {
	file, _, _ := dsl.SplitPoint(point)
	return file
}

// landings returns, in a game of dropping, the point on which a piece would land for each point of its file.
func (h habits) landings(p *picture.Picture, offered []interp.Decision) map[string]string {
	if !h.drops {
		return nil
	}
	landings := map[string]string{}
	for _, point := range p.Points {
		for _, d := range offered {
			if d.Action == interp.Place && fileOf(d.Target) == fileOf(point.Name) {
				landings[point.Name] = d.Target
			}
		}
	}
	return landings
}
