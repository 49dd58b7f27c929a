package kernel

// BoardLook says how to draw a board. The rules never read it.
type BoardLook struct {
	Style  string         // "points" (pieces stand where lines meet), "cells", "hexagons", "pits" or "table"
	Lines  [][2]int       // the pairs of points joined by a drawn line
	Filler []Point        // cells that are drawn but not played on
	Shades map[int]string // a colour for a point's cell, or "dark" or "light"
	Marks  map[int]string // a glyph on a point

	Endless bool // only the part that is in use is drawn

	Shown   []*Var                       // drawn beside the board, or on it if they have points
	Overlay func(State) (Overlay, error) // nil if there is none; called from any goroutine
}

// Walls returns the first two pieces that have the shape of a wall. Text tells them apart by their lines.
func (g *Game) Walls() (pieces []int) {
	for i, piece := range g.Pieces {
		if piece.Look.Shape == "wall" && len(pieces) < 2 {
			pieces = append(pieces, i)
		}
	}
	return pieces
}
