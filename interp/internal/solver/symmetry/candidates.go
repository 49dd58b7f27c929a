package symmetry

// The permutations worth trying: the turns and reflections of the board as it is drawn, and then the
// automorphisms of its graph, which add such things as turning a board of rings inside out.

import (
	"math"
	"math/cmplx"
	"slices"

	"example.org/rules/interp/internal/kernel"
)

// A board with few links has a vast number of automorphisms, of which the first few must do.
const (
	maxAutomorphisms = 64
	maxBacktracking  = 200_000
)

func candidates(b *kernel.Board) [][]int {
	all := append([][]int{upTo(len(b.Points))}, Isometries(b)...)
	all = append(all, automorphisms(b)...)
	var distinct [][]int
	for _, points := range all {
		if !slices.ContainsFunc(distinct, func(other []int) bool { return slices.Equal(points, other) }) {
			distinct = append(distinct, points)
		}
	}
	return distinct
}

const tolerance = 1e-2

// Isometries returns the turns and reflections of the board as it is drawn, each as the image of every point.
func Isometries(b *kernel.Board) (found [][]int) {
	places := make([]complex128, len(b.Points))
	var centre, farthest complex128
	for _, p := range b.Order {
		places[p] = complex(b.Points[p].X, b.Points[p].Y)
		centre += places[p] / complex(float64(len(b.Order)), 0)
	}
	for _, p := range b.Order {
		if places[p] -= centre; cmplx.Abs(places[p]) > cmplx.Abs(farthest) {
			farthest = places[p]
		}
	}
	for _, p := range b.Order {
		if farthest == 0 || math.Abs(cmplx.Abs(places[p])-cmplx.Abs(farthest)) > tolerance {
			continue
		}
		turn := func(z complex128) complex128 { return z / farthest * places[p] }
		reflect := func(z complex128) complex128 { return cmplx.Conj(z/farthest) * places[p] }
		for _, move := range []func(complex128) complex128{turn, reflect} {
			if points := permutation(b, places, move); points != nil {
				found = append(found, points)
			}
		}
	}
	return found
}

// permutation returns where the movement takes each point, or nil unless that is a point of its own for each.
func permutation(b *kernel.Board, places []complex128, move func(complex128) complex128) []int {
	points, free := upTo(len(b.Points)), slices.Clone(b.Order)
	for _, p := range b.Order {
		image := move(places[p])
		i := slices.IndexFunc(free, func(q int) bool { return cmplx.Abs(places[q]-image) < tolerance })
		if i < 0 {
			return nil
		}
		points[p] = free[i]
		free = slices.Delete(free, i, i+1)
	}
	return points
}

// automorphisms places the points one by one, each at the right distance from those already placed.
func automorphisms(b *kernel.Board) (found [][]int) {
	distance := distances(b)
	points, taken, steps := upTo(len(b.Points)), b.NewSet(), 0
	var place func(i int)
	place = func(i int) {
		if i == len(b.Order) {
			found = append(found, slices.Clone(points))
			return
		}
		p := b.Order[i]
		for _, q := range b.Order {
			if taken.Has(q) {
				continue
			}
			if steps++; steps > maxBacktracking || len(found) == maxAutomorphisms {
				return
			}
			if !slices.ContainsFunc(b.Order[:i], func(r int) bool { return distance[p][r] != distance[q][points[r]] }) {
				points[p] = q
				taken.Add(q)
				place(i + 1)
				taken.Remove(q)
			}
		}
	}
	place(0)
	return found
}

// distances counts the points on a shortest path between each two, or 0 if there is no path.
func distances(b *kernel.Board) [][]int {
	all := make([][]int, len(b.Points))
	for _, from := range b.Order {
		distance := make([]int, len(b.Points))
		distance[from] = 1
		for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
			for _, dir := range b.Directions {
				if next := dir.Next[queue[0]]; next != kernel.NoPoint && distance[next] == 0 {
					distance[next] = distance[queue[0]] + 1
					queue = append(queue, next)
				}
			}
		}
		all[from] = distance
	}
	return all
}
