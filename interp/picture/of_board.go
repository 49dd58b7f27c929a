package picture

import (
	"slices"
	"sync/atomic"
)

// addBoard copies the bare board, which it lays out the first time.
func (b *builder) addBoard(kept *atomic.Value) {
	bare, known := kept.Load().(builder)
	if !known {
		bare = builder{Picture: &Picture{}, game: b.game}
		bare.layOut()
		kept.Store(bare)
	}
	b.index, b.unit, b.style, b.hasSides, b.triangular, b.lines = bare.index, bare.unit, bare.style, bare.hasSides, bare.triangular, bare.lines
	b.Points, b.filler, b.axes = slices.Clone(bare.Points), slices.Clone(bare.filler), slices.Clone(bare.axes)
}

func (b *builder) layOut() {
	board := b.game.Board
	b.style = board.Look.Style
	b.index = make([]int, len(board.Points))
	for i, number := range board.Order {
		b.index[number] = i
		p := board.Points[number]
		b.Points = append(b.Points, Point{
			Name: p.Name, spot: spotOf(p.X, p.Y, 1), Kind: vacant, Side: sideOf(p.Name, b.style),
			shade: hexColour(board.Look.Shades[number]), mark: oneLine(board.Look.Marks[number]),
		})
	}
	for _, cell := range board.Look.Filler {
		b.filler = append(b.filler, spotOf(cell.X, cell.Y, 1))
	}
	b.hasSides = slices.ContainsFunc(b.Points, func(point Point) bool { return point.Side != nil })
	b.unit, b.triangular = spacing(b.spots())
	for i := range b.Points {
		b.Points[i].spot = b.Points[i].times(1 / b.unit)
	}
	for i := range b.filler {
		b.filler[i] = b.filler[i].times(1 / b.unit)
	}
	for _, line := range board.Look.Lines {
		b.lines = append(b.lines, [2]int{b.index[line[0]], b.index[line[1]]})
	}
	if b.style != table {
		b.axes = b.findAxes()
	}
}
