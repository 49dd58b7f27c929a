package study

import (
	"fmt"
	"math"

	"example.org/rules/dsl"
	"example.org/rules/interp/search"
)

// heatMap shades the points of the board. Neighbours are 10 apart.
type heatMap struct {
	Box, Style string
	Most       float64 // times a game, for the full colour; 0 if it never happened
	Lines      [][4]float64
	Spots      []spot
}

type spot struct {
	X, Y, Heat float64
	Name, Tip  string
	Side       bool // an edge or a corner, which is drawn small
}

func heatMapOf(t *search.Tally, count func(search.Point) int64, most float64) *heatMap {
	d := t.Details
	m := &heatMap{Style: d.Style, Most: most}
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, p := range d.Points {
		_, _, side := dsl.SplitPoint(p.Name)
		often := ratio(count(p), t.Games)
		s := spot{round(10 * p.X), round(-10 * p.Y), round(often / most), p.Name, fmt.Sprintf("%s: %.3g a game", p.Name, often), side != ""}
		left, top, right, bottom = min(left, s.X), min(top, s.Y), max(right, s.X), max(bottom, s.Y)
		m.Spots = append(m.Spots, s)
	}
	for _, line := range d.Lines {
		from, to := m.Spots[line[0]], m.Spots[line[1]]
		m.Lines = append(m.Lines, [4]float64{from.X, from.Y, to.X, to.Y})
	}
	m.Box = fmt.Sprintf("%.2f %.2f %.2f %.2f", left-6, top-6, right-left+12, bottom-top+12)
	return m
}
