package picture

// Turning the board round. Text and the players' images stay upright, but strokes and the images of nobody's pieces
// turn with the board, since on a tile or an arrow the direction is the meaning.

import "slices"

// TurnStep returns the least number of quarter turns that the picture can be turned by: 1 or 2.
func (p *Picture) TurnStep() int {
	if p.style == hexagons || p.style == pits {
		return 2
	}
	return 1
}

// Turn turns the picture clockwise, for [Picture.BoardSVG], by as many of some quarter turns as [Picture.TurnStep] allows.
func (p *Picture) Turn(quarters int) {
	quarters &= 3
	for range quarters - quarters%p.TurnStep() {
		p.turnOnce()
	}
	p.moveAxes(spot{0, -1})
	p.moveAxes(spot{1, 0})
}

func (a spot) turned() spot { return spot{0 - a.Y, a.X} } // 0 - 0 is not -0

func (p *Picture) turnOnce() {
	for i := range p.Points {
		point := &p.Points[i]
		if point.spot = point.turned(); point.Side != nil {
			point.Side = new(point.Side.turned())
		}
	}
	for i := range p.filler {
		p.filler[i] = p.filler[i].turned()
	}
	for i, c := range p.axes {
		p.axes[i].spot, p.axes[i].outward = c.turned(), c.outward.turned()
	}
	for i, image := range p.images {
		p.images[i].centre, p.images[i].angle = image.centre.turned(), image.angle-90
	}
	turnStrokes(p.strokes)
	for i, k := range p.Kinds {
		if turnStrokes(k.strokes); k.Owner == "" {
			p.Kinds[i].angle -= 90
		}
	}
}

func turnStrokes(strokes []stroke) {
	for _, s := range strokes {
		for i := range s.corners {
			s.corners[i] = s.corners[i].turned()
		}
		if a := s.arc; a != nil {
			a.centre, a.start, a.end = a.centre.turned(), a.start-90, a.end-90
		}
	}
}

// moveAxes takes the coordinates on one side to the other, if they stand in a line.
func (p *Picture) moveAxes(side spot) {
	along := func(at spot) float64 { return at.X*side.X + at.Y*side.Y }
	first := slices.IndexFunc(p.axes, func(c caption) bool { return c.outward == side })
	if first < 0 || p.triangular ||
		slices.ContainsFunc(p.axes, func(c caption) bool { return c.outward == side && !near(along(c.spot), along(p.axes[first].spot)) }) {
		return
	}
	low, high := bounds(p.spots())
	for i, c := range p.axes {
		if c.outward == side {
			p.axes[i].spot, p.axes[i].outward = c.plus(side.times(along(low.plus(high))-2*along(c.spot))), side.times(-1)
		}
	}
}
