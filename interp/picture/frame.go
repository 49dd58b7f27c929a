package picture

// How much room a drawing needs.

import "strings"

// captionSize is the height of the coordinates, which grows with the board so that they stay readable.
func (p *Picture) captionSize() float64 {
	low, high := bounds(p.spots())
	return min(max(0.032*(longerSide(high.minus(low))+1), 0.2), 0.5)
}

// captionSpot returns the middle of a coordinate.
func (p *Picture) captionSpot(c caption, size float64) spot {
	reach := 0.53 + 0.8*size
	if p.triangular && c.outward.Y != 0 {
		reach += 0.12
	}
	if p.hasSides {
		reach += wallWidth / 2
	}
	return c.plus(c.outward.times(reach))
}

// frame returns the box round all that is drawn. It has room for any piece on any point, so that it stays
// still as they move.
func (p *Picture) frame() (corner, size spot) {
	const strokeRoom = 0.25
	var spots []spot
	include := func(at spot, room float64) {
		spots = append(spots, at.minus(spot{room, room}), at.plus(spot{room, room}))
	}
	low, high := bounds(p.spots())
	text := p.captionSize()
	include(low, 0.58+1.6*text)
	include(high, 0.58+1.6*text)
	for _, c := range p.axes {
		include(p.captionSpot(c, text), 0.85*text)
	}
	for _, point := range p.Points {
		include(point.spot, max(labelReach(point.mark, p.markSize()), labelReach(point.Label, labelSize)))
	}
	for _, s := range p.strokes {
		for _, at := range s.corners {
			include(at, max(strokeRoom, s.width/2))
		}
	}
	for _, image := range p.images {
		spots = append(spots, image.centre.minus(image.reach()), image.centre.plus(image.reach()))
	}
	for _, k := range p.Kinds {
		for _, stroke := range k.strokes {
			for _, at := range stroke.corners {
				include(low.plus(at), strokeRoom)
				include(high.plus(at), strokeRoom)
			}
		}
	}
	low, high = bounds(spots)
	return low, high.minus(low)
}

// reach returns how far a piece is drawn from its centre.
func (k Kind) reach() float64 {
	reach := 0.5
	for _, stroke := range k.strokes {
		for _, at := range stroke.corners {
			reach = max(reach, longerSide(at))
		}
	}
	return reach
}

// labelSize is the height of the text on an empty point.
const labelSize = 0.42

func (p *Picture) markSize() float64 {
	if p.style == table {
		return tableMarkSize
	}
	if p.style == cells {
		return 0.7
	}
	return 0.36
}

// fitted makes a label smaller if it is long.
func fitted(text string, size float64) float64 {
	return size * min(1, 2.5/float64(widths.StringWidth(text)))
}

func labelReach(text string, size float64) float64 { return fitted(text, size) * textWidth(text) / 2 }

// textWidth is a generous guess in ems, since the font is the viewer's.
func textWidth(text string) (ems float64) {
	for _, r := range text {
		switch {
		case r > '~' || strings.ContainsRune("MWmw@%", r):
			ems += 1.05
		case 'A' <= r && r <= 'Z' || strings.ContainsRune("#&+<=>^~", r):
			ems += 0.85
		default:
			ems += 0.64
		}
	}
	return ems
}
