package picture

import (
	"slices"

	"example.org/rules/interp/internal/kernel"
)

// overlay draws one layer of what the script draws.
func (d *drawing) overlay(layer kernel.Layer) {
	covers := false
	for _, image := range d.images {
		if image.layer == layer {
			d.image(image)
			covers = true
		}
	}
	for _, s := range d.strokes {
		if s.layer == layer {
			d.stroke(s, s.ink(), 0.14)
			covers = covers || s.fill != ""
		}
	}
	if covers && layer == kernel.OverBoard {
		d.traceRings()
	}
}

// traceRings shows the last turn and the lit points again, where art may have covered their cells.
func (d *drawing) traceRings() {
	for _, point := range d.Points {
		if point.lit || point.trace != untouched {
			d.printf(`<circle cx="%v" cy="%v" r="45" fill="none" stroke="%v" stroke-width="7"/>`, point.X, point.Y, traceColour)
		}
	}
}

// route draws an arrowhead between each two points of the track, where no piece hides it.
func (d *drawing) route() {
	var spots []spot
	for _, name := range d.Route {
		if i := slices.IndexFunc(d.Points, func(p Point) bool { return p.Name == name }); i >= 0 {
			spots = append(spots, d.Points[i].spot)
		}
	}
	if spots = slices.Compact(spots); len(spots) < 2 {
		return
	}
	colour := d.Colours[d.Mover]
	d.printf(`<g data-route="" fill="%v" stroke="%v" stroke-width="2">`, colour, lineColour)
	for i, to := range spots[1:] {
		way := to.minus(spots[i])
		middle, ahead := spots[i].plus(way.times(0.5)), way.times(0.11/length(way))
		aside := spot{-ahead.Y, ahead.X}.times(1.2)
		d.printf(`<path d="M%vL%vL%vz"/>`, middle.plus(ahead), middle.minus(ahead).plus(aside), middle.minus(ahead).minus(aside))
	}
	d.printf("</g>\n")
}
