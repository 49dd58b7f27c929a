package network

// The views of the board.
//
// Few scripts can be proved symmetric, and a game that is only nearly so gains as much. So a view is taken if
// random games put the pieces, as seen in it, about where they put them anyway.

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/solver/symmetry"
)

const (
	mostViews     = 8
	mostUnlike    = 0.25 // the part of the pieces that a view may misplace
	largestViewed = 1024 // points
)

type view struct {
	places []int // the image of each point, both as places in Board.Order
	shift  int   // each player is seen as the one so many after
	inputs []uint16
}

func (v view) player(g *kernel.Game, player int) int {
	if player < 0 {
		return player
	}
	return (player + v.shift) % len(g.Players)
}

// newView reports false if some player's piece has no like that belongs to the player seen in their place.
func (l *layout) newView(places []int, shift int) (v view, ok bool) {
	v = view{places: places, shift: shift, inputs: []uint16{0}}
	for at, f := range l.features {
		like := slices.IndexFunc(l.features, func(other feature) bool {
			return other.name == f.name && other.coding == f.coding && other.owner == v.player(l.game, f.owner)
		})
		if like < 0 && f.piece >= 0 {
			return v, false
		} else if like < 0 || shift == 0 || f.owner < 0 {
			like = at
		}
		for i, each := 0, f.each(); i < f.size(l.game); i++ {
			image := i
			if f.coding != number {
				image = places[i/each]*each + i%each
			}
			v.inputs = append(v.inputs, uint16(l.features[like].first+image))
		}
	}
	return v, true
}

// chooseViews returns a power of two of them, the plain one first.
func (l *layout) chooseViews(sample []kernel.State) []view {
	type candidate struct {
		view
		unlike float64
	}
	held := make([]float64, l.inputs)
	var inputs []uint16
	for _, s := range sample {
		inputs = l.appendInputs(inputs[:0], s)
		for _, input := range inputs {
			held[input]++
		}
	}
	var likely []candidate
	for _, places := range l.movements() {
		for shift := range l.game.Players {
			v, ok := l.newView(places, shift)
			if !ok {
				continue
			}
			if unlike := l.unlikeness(v, held); unlike <= mostUnlike {
				likely = append(likely, candidate{v, unlike})
			}
		}
	}
	slices.SortStableFunc(likely, func(a, b candidate) int { return cmp.Compare(a.unlike, b.unlike) })
	views := make([]view, min(1<<(bits.Len(uint(len(likely)))-1), mostViews))
	for i := range views {
		views[i] = likely[i].view
	}
	return views
}

// movements returns the turns and reflections of the board, and first the one that moves nothing.
func (l *layout) movements() (all [][]int) {
	board := l.game.Board
	placeOf, still := make([]int, len(board.Points)), make([]int, len(board.Order))
	for place, p := range board.Order {
		placeOf[p], still[place] = place, place
	}
	if all = append(all, still); len(board.Order) > largestViewed {
		return all
	}
	for _, images := range symmetry.Isometries(board) {
		var places []int
		for _, p := range board.Order {
			places = append(places, placeOf[images[p]])
		}
		if !slices.ContainsFunc(all, func(other []int) bool { return slices.Equal(places, other) }) {
			all = append(all, places)
		}
	}
	return all
}

// unlikeness returns the part of what is on the board that would have to move for the view to look like the game.
func (l *layout) unlikeness(v view, held []float64) float64 {
	var moved, all float64
	for input := 1; input < l.inputs; input++ {
		if l.features[l.featureOf[input]].coding != number {
			moved, all = moved+math.Abs(held[input]-held[v.inputs[input]])/2, all+held[input]
		}
	}
	return moved / max(all, 1)
}
