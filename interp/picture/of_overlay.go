package picture

import (
	"strings"

	"example.org/rules/interp/internal/kernel"
)

func (b *builder) addOverlay() {
	draw := b.game.Board.Look.Overlay
	if draw == nil {
		return
	}
	overlay, err := draw(b.words)
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		b.Notes = append(b.Notes, oneLine("the overlay failed: "+cause))
		return
	}
	b.strokes = strokesOf(overlay.Strokes, b.unit)
	for _, image := range overlay.Images {
		b.images = append(b.images, b.placed(image))
	}
	b.clearAxes()
	for _, number := range overlay.Route {
		b.Route = append(b.Route, b.point(number).Name)
	}
	for _, number := range overlay.Lit {
		b.point(number).lit = true
	}
	for number, text := range overlay.Labels {
		b.point(number).Label = oneLine(text)
	}
	for _, note := range overlay.Notes {
		b.Notes = append(b.Notes, oneLine(note))
	}
}

func (b *builder) placed(given kernel.PlacedImage) placedImage {
	low, high := bounds(b.spots())
	image := placedImage{
		artwork: artworkOf(given.Image, hexColour(given.Colour, lineColour)), angle: given.Angle, layer: given.Layer,
		centre: low.plus(high).times(0.5), size: high.minus(low).plus(spot{1, 1}),
	}
	if given.Centre != nil {
		image.centre = spotOf(given.Centre[0], given.Centre[1], b.unit)
	}
	if given.Size != [2]float64{} {
		image.size = spot{given.Size[0], given.Size[1]}.times(1 / b.unit)
	}
	return image
}
