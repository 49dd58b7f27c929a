package picture

// Cards, and the table that they lie on. A table has no cells and no coordinates, and a card is known by its face.

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	card     = "card"
	cardBack = "▒▒"

	feltColour = "#2f6b4a"
	backColour = "#2b4f9e"
)

// table marks the places that the script has shaded, and those of the latest cards.
func (d *drawing) table() {
	for _, point := range d.Points {
		if point.shade != "" || point.lit || point.trace != untouched {
			fill := blend(paperColour, feltColour, 0.14)
			if point.Fog {
				fill = fogColour
			}
			d.printf(`<rect x="%v" y="%v" width="88" height="100" rx="12" fill="%v"/>`, point.X-0.44, point.Y-0.5, point.traced(fill))
		}
		if point.mark != "" {
			d.text(point.plus(spot{0, 0.1}), point.mark, tableMarkSize, `font-weight="600" fill="%v"`, paperColour)
		}
	}
	d.printf("\n")
}

const tableMarkSize = 0.28

// card sets a sign at the end of its glyph, such as a suit's, on a line of its own.
func (d *drawing) card(k Kind) {
	d.printf(`<rect x="-38" y="-46" width="76" height="92" rx="9" fill="%v" stroke="%v" stroke-width="2"/>`, paperColour, blend(inkColour, paperColour, 0.6))
	sign, size := utf8.DecodeLastRuneInString(k.glyph)
	switch {
	case k.back:
		d.printf(`<rect x="-31" y="-39" width="62" height="78" rx="5" fill="%v"/>`, k.colour)
		d.printf(`<path d="M0-26l18 26l-18 26l-18-26z" fill="none" stroke="%v" stroke-width="3"/>`, blend(paperColour, k.colour, 0.55))
	case k.image != nil:
		art := artworkOf(k.image, k.colour)
		d.image(placedImage{artwork: art, size: art.fitted(0.68), angle: k.angle})
	case unicode.IsSymbol(sign) && size < len(k.glyph):
		d.label(spot{0, -0.2}, k.glyph[:len(k.glyph)-size], 0.42, k.colour)
		d.text(spot{0, 0.37}, string(sign)+"\ufe0e", 0.46, `fill="%v"`, k.colour)
	default:
		d.label(spot{}, k.face(false), 0.4, k.colour)
	}
	for _, s := range k.strokes {
		d.stroke(s, k.colour, 0.07)
	}
}

// cardsInHand returns a line of the legend for the cards that are off the table, or none.
func (p *Picture) cardsInHand() []string {
	var faces []string
	for _, k := range p.Kinds {
		if k.shape == card && k.Hand > 0 && k.Owner == "" {
			faces = append(faces, strings.TrimPrefix(fmt.Sprint(k.Hand, "×", k.face(false)), "1×"))
		}
	}
	if faces == nil {
		return nil
	}
	return flow(append([]string{"not dealt:"}, faces...), " ")
}
