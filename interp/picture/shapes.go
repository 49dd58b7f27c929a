package picture

import (
	"cmp"
	"strconv"
)

// The circles are curves, since some renderers draw a small arc as a polygon.
const (
	discPath  = "M-40 0C-40 22.1-22.1 40 0 40C22.1 40 40 22.1 40 0C40-22.1 22.1-40 0-40C-22.1-40-40-22.1-40 0z"
	holePath  = "M-22 0C-22-12.2-12.2-22 0-22C12.2-22 22-12.2 22 0C22 12.2 12.2 22 0 22C-12.2 22-22 12.2-22 0z"
	crownPath = "M-20 15l-4-27l14 11l10-19l10 19l14-11l-4 27z"
)

// outlines has a path for each of kernel.Shapes but a card.
var outlines = map[string]string{
	"disc":     discPath,
	"crown":    discPath,
	"ring":     discPath + holePath,
	"square":   "M-27-35h54c5 0 8 3 8 8v54c0 5-3 8-8 8h-54c-5 0-8-3-8-8v-54c0-5 3-8 8-8z",
	"diamond":  "M0-44l44 44l-44 44l-44-44z",
	"triangle": "M0-42l42 74h-84z",
	"star":     "M0-44l14 27l30 5l-22 22l5 30l-27-14l-27 14l5-30l-22-22l30-5z",
	"hexagon":  "M0-50l43.3 25v50l-43.3 25l-43.3-25v-50z",
	"wall":     "M-42-8h84v16h-84z",
}

func (d *drawing) definitions() {
	d.printf(`<defs><linearGradient id="sheen" x2="1" y2="1"><stop stop-color="#fff" stop-opacity=".22"/>` +
		`<stop offset="1" stop-color="#7a4a12" stop-opacity=".14"/></linearGradient>` + "\n" +
		`<radialGradient id="gloss" cx=".35" cy=".28" r=".85"><stop stop-color="#fff" stop-opacity=".34"/>` +
		`<stop offset=".55" stop-color="#fff" stop-opacity="0"/><stop offset="1" stop-opacity=".22"/></radialGradient>` + "\n")
	for i, k := range d.Kinds {
		d.printf("\n"+`<g id="kind-%v" text-anchor="middle" stroke-linejoin="round">`, i)
		d.kind(k)
		d.printf("</g>")
	}
	for i, value := range d.Dice {
		d.printf("\n"+`<g id="die-%v" text-anchor="middle">`, i)
		d.die(value)
		d.printf("</g>")
	}
	d.printf("</defs>\n")
}

func (d *drawing) kind(k Kind) {
	ink := inkOn(k.colour)
	switch {
	case k.shape == card:
		d.card(k)
		return
	case k.shape == "" && len(k.strokes) > 0 && k.strokes[0].fill != "": // that is its outline
		ink = inkOn(k.strokes[0].fill)
	case k.shape == "" && k.image != nil:
	case k.shape == "" && len(k.strokes) > 0:
		d.printf(`<rect x="-46" y="-46" width="92" height="92" rx="9" fill="%v" stroke="%v" stroke-width="1.5"/>`, k.colour, lineColour)
	case k.shape == "" && widths.StringWidth(k.glyph) == 1:
		// U+FE0E asks for the plain form of a character that is also an emoji, as that one takes our colour.
		glyph, at := k.glyph+"\ufe0e", spot{0, 0.3}
		d.text(at, glyph, 0.92, `fill="%v" stroke="%v" stroke-width="%v"`, k.colour, ink, edgeWidth(ink))
		d.text(at, glyph, 0.92, `fill="%v"`, k.colour) // hides the inner half of the edge
		return
	default:
		outline, edge := cmp.Or(outlines[k.shape], discPath), blend("#000000", k.colour, 0.7)
		if !d.plain {
			d.printf(`<path d="%v" transform="translate(1.5 4)" opacity=".3"/>`, outline)
		}
		d.printf(`<path d="%v" fill="%v" stroke="%v" stroke-width="2.5"/>`, outline, k.colour, edge)
		if !d.plain {
			d.printf(`<path d="%v" fill="url(#gloss)"/>`, outline)
		}
	}
	switch {
	case k.image != nil:
		art, side := artworkOf(k.image, k.colour), 0.92
		if k.shape != "" {
			art, side = artworkOf(k.image, ink), 0.56
		}
		d.image(placedImage{artwork: art, size: art.fitted(side), angle: k.angle})
	case k.glyph != "":
	case k.shape == "crown":
		d.printf(`<path d="%v" fill="#f2b724" stroke="#6b4a00" stroke-width="2.5"/>`, crownPath)
	case k.shape == "disc" || k.shape == "" && len(k.strokes) == 0:
		d.printf(`<circle cx="0" cy="0" r="26" fill="none" stroke="%v" stroke-width="2.5"/>`, blend(ink, k.colour, 0.2))
	}
	for _, s := range k.strokes {
		d.stroke(s, ink, 0.07)
	}
	if k.glyph != "" {
		d.label(spot{}, k.glyph, 0.48, ink)
	}
}

// edgeWidth is less for a light edge, which would otherwise fill in a dark glyph's details.
func edgeWidth(ink string) float64 {
	if ink == paperColour {
		return 0.025
	}
	return 0.06
}

// pips has a bit for each of the nine places on a die's face, by its value.
var pips = []int{0, 0o020, 0o104, 0o124, 0o505, 0o525, 0o555}

func (d *drawing) die(value string) {
	d.printf(`<rect x="-44" y="-44" width="88" height="88" rx="18" fill="%v" stroke="%v" stroke-width="4"/>`, paperColour, inkColour)
	n, err := strconv.Atoi(value)
	if err != nil || n < 1 || n >= len(pips) {
		d.label(spot{}, value, 0.56, inkColour)
		return
	}
	for i := range 9 {
		if pips[n]>>i&1 != 0 {
			d.printf(`<circle cx="%v" cy="%v" r="8.5" fill="%v"/>`, 23*(i%3-1), 23*(i/3-1), inkColour)
		}
	}
}
