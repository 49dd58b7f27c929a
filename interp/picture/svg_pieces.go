package picture

import (
	"cmp"

	"example.org/rules/interp/internal/kernel"
)

func (d *drawing) pieces() {
	for _, point := range d.Points {
		switch {
		case point.Kind == vacant:
		case point.Side != nil:
			d.sidePiece(point)
		case point.Stack != "":
			d.stack(point)
		case d.plain:
			d.printf(`<g data-at="%v" transform="translate(%v)">`, point.Name, point.spot)
			d.kind(d.Kinds[point.Kind])
			d.printf("</g>\n")
		default:
			d.printf(`<g data-at="%v"><use href="#kind-%v" x="%v" y="%v"/></g>`+"\n", point.Name, point.Kind, point.X, point.Y)
		}
	}
	d.overlay(kernel.OverPieces)
	for _, point := range d.Points {
		switch {
		case point.Label == "":
		case point.Kind == vacant && d.style == table:
			d.label(point.spot, point.Label, labelSize, paperColour)
		case point.Kind == vacant && d.style != pits:
			d.label(point.spot, point.Label, labelSize, inkOn(cmp.Or(point.shade, lightColour)))
		default:
			at := point.plus(spot{0.27, 0.27 + point.halfLength()})
			d.printf(`<circle cx="%v" cy="%v" r="19" fill="%v" stroke="%v" stroke-width="2"/>`, at.X, at.Y, paperColour, lineColour)
			d.label(at, point.Label, 0.25, inkColour)
		}
	}
}
