package picture

import (
	"cmp"
)

func (d *drawing) board() {
	switch d.style {
	case pits:
		d.pits()
		return
	case table:
		d.table()
		return
	default:
	}
	for _, at := range d.filler {
		d.cell(at, lightColour)
	}
	if d.style == cells || d.style == hexagons {
		plain := lightColour
		if d.endless { // a table, not a board
			plain = blend(lightColour, frameColour, 0.4)
		}
		for point := range d.cells() {
			d.cell(point.spot, point.traced(cmp.Or(point.shade, plain)))
		}
		d.sides()
		d.printf("\n")
		return
	}
	for _, point := range d.Points {
		if fill := point.traced(frameColour); fill != frameColour {
			d.printf(`<circle cx="%v" cy="%v" r="49" fill="%v"/>`, point.X, point.Y, fill)
		}
	}
	if len(d.lines) > 0 {
		d.printf(`<path fill="none" stroke="%v" stroke-width="3.5" d="`, lineColour)
		for _, line := range d.lines {
			d.printf("M%vL%v", d.Points[line[0]].spot, d.Points[line[1]].spot)
		}
		d.printf(`"/>` + "\n")
	}
	for _, point := range d.Points {
		radius := 0.08
		if point.shade != "" || point.mark != "" || point.Label != "" || len(d.lines) == 0 {
			radius = 0.27
		}
		fill := lineColour
		if radius > 0.1 {
			fill = point.traced(cmp.Or(point.shade, lightColour))
		}
		d.printf(`<circle cx="%v" cy="%v" r="%v" fill="%v" stroke="%v" stroke-width="2"/>`, point.X, point.Y, radius, fill, lineColour)
	}
	d.printf("\n")
}

// traced returns a colour of the point under the highlight that it has, if any.
func (p Point) traced(colour string) string {
	switch {
	case p.lit || p.trace == arrived:
		return blend(traceColour, colour, 0.75)
	case p.trace != untouched:
		return blend(traceColour, colour, 0.4)
	}
	return colour
}

var cellLine, faintCellLine = blend(lineColour, lightColour, 0.65), blend(lineColour, lightColour, 0.25)

// cell draws the area that belongs to a point.
func (d *drawing) cell(at spot, fill string) {
	const edge = `fill="%v" stroke="%v" stroke-width="2"/>`
	line := cellLine
	if d.endless || d.hasSides { // so that tiles and walls stand out
		line = faintCellLine
	}
	switch d.style {
	case cells:
		d.printf(`<path d="M%vh100v100h-100z" `+edge, at.minus(spot{0.5, 0.5}), fill, line)
	case hexagons:
		d.printf(`<path d="M%vl50 28.8v57.8l-50 28.8l-50-28.8v-57.8z" `+edge, at.minus(spot{0, 0.577}), fill, line)
	default:
		d.printf(`<circle cx="%v" cy="%v" r="49" `+edge, at.X, at.Y, fill, line)
	}
}

func (d *drawing) markings() {
	for _, point := range d.Points {
		if point.mark != "" && d.style != table {
			d.label(point.spot, point.mark, d.markSize(), lineColour)
		}
		if point.trace == taken && point.Kind == vacant {
			d.printf(`<path d="M%vl30 30M%vl-30 30" fill="none" stroke="%v" stroke-width="7"/>`,
				point.minus(spot{0.15, 0.15}), point.plus(spot{0.15, -0.15}), takenColour)
		}
	}
	d.printf("\n")
}

func (d *drawing) captions() {
	size := d.captionSize()
	for _, c := range d.axes {
		d.label(d.captionSpot(c, size), c.text, size, lineColour)
	}
	if d.axes == nil && d.style != table {
		for point := range d.cells() {
			d.label(point.plus(spot{-0.3, 0.4}), point.Name, 0.16, lineColour)
		}
	}
	for point := range d.cells() {
		if point.Own != "" && !d.renamedAxes {
			d.label(point.plus(spot{-0.37, -0.39}), point.Own, 0.19, inkOn(cmp.Or(point.shade, lightColour)))
		}
	}
}
