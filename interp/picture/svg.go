package picture

// The SVG has no styles and no scripts, only shapes and their attributes, so that a page with a strict
// content security policy can take it as it is. Each piece carries the name of its point as data-at.
//
// For a page, each kind of piece and each die is defined once, as #kind-N or #die-N, and has a shine. A file
// keeps to what the simplest renderers draw: opaque colours, and no references, gradients or quadratic curves,
// unless the script has images.

import (
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.org/rules/interp/internal/kernel"
)

// svgStep is the distance between neighbours in the SVG's units.
const svgStep = 100

type drawing struct {
	*Picture
	markup   []byte
	plain    bool      // for a file
	artworks []artwork // those drawn so far
}

// printf writes markup, with a value for each %v. Numbers are steps, spots become "x y", and text is escaped.
// A server draws every turn of every game, for which package fmt is too slow.
func (d *drawing) printf(format string, args ...any) {
	for _, arg := range args {
		var before string
		before, format, _ = strings.Cut(format, "%v")
		d.markup = append(d.markup, before...)
		switch v := arg.(type) {
		case float64:
			d.markup = appendUnits(d.markup, v)
		case spot:
			d.markup = appendUnits(append(appendUnits(d.markup, v.X), ' '), v.Y)
		case string:
			d.markup = append(d.markup, html.EscapeString(strings.Map(inXML, v))...)
		case int:
			d.markup = strconv.AppendInt(d.markup, int64(v), 10)
		default:
			panic("picture: a value of another type")
		}
	}
	d.markup = append(d.markup, format...)
}

func appendUnits(text []byte, steps float64) []byte {
	tenths := round(steps * svgStep * 10)
	if tenths < 0 {
		text, tenths = append(text, '-'), -tenths
	}
	if text = strconv.AppendInt(text, int64(tenths/10), 10); tenths%10 != 0 {
		text = append(text, '.', byte('0'+tenths%10))
	}
	return text
}

// inXML drops the two characters that are printable but not allowed in XML.
func inXML(r rune) rune {
	if r == 0xfffe || r == 0xffff {
		return -1
	}
	return r
}

// BoardSVG draws the board without the hands, dice and notes, which a page shows in its own way. A point
// at x, y is drawn at 100x, 100y.
func (p *Picture) BoardSVG() string { return (&drawing{Picture: p}).svg(nil) }

func (d *drawing) svg(tray []trayItem) string {
	const bytesPerPoint = 200
	d.markup = make([]byte, 0, 4096+bytesPerPoint*len(d.Points))
	corner, size := d.frame()
	const trayRow, trayText = 0.62, 0.28
	below := corner.plus(spot{0.5, size.Y + 0.2})
	if len(tray) > 0 {
		size.Y += float64(len(tray))*trayRow + 0.1
	}
	for _, item := range tray {
		size.X = max(size.X, 1.2+trayText*textWidth(item.text))
	}
	d.begin(corner, size)
	fills := []string{frameColour}
	ink := inkColour
	if d.style == table {
		fills, ink = []string{feltColour}, paperColour
	}
	if !d.plain {
		d.definitions()
		fills = append(fills, "url(#sheen)")
	}
	for _, fill := range fills {
		d.printf(`<rect x="%v" y="%v" width="%v" height="%v" rx="26" fill="%v"/>`+"\n", corner.X, corner.Y, size.X, size.Y, fill)
	}
	d.overlay(kernel.UnderBoard)
	d.board()
	d.overlay(kernel.OverBoard)
	d.route()
	d.markings()
	d.seeds()
	d.pieces()
	d.captions()
	for i, item := range tray {
		at := below.plus(spot{0, float64(i) * trayRow})
		if item.icon != nil {
			d.printf(`<g transform="translate(%v) scale(%v)">`, at, strconv.FormatFloat(0.275/item.reach, 'g', 3, 64))
			item.icon(d)
			d.printf("</g>")
			at.X += 0.6
		}
		d.text(at.plus(spot{-0.2, 0.35 * trayText}), item.text, trayText, `text-anchor="start" fill="%v"`, ink)
		d.printf("\n")
	}
	return d.end()
}

func (d *drawing) begin(corner, size spot) {
	shown := size.times(min(0.64, 9/longerSide(size)))
	d.printf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="%v %v" width="%v" height="%v" font-family="system-ui, sans-serif" `+
		`text-anchor="middle" stroke="none" stroke-linecap="round" stroke-linejoin="round">`+"\n", corner, size, shown.X, shown.Y)
}

func (d *drawing) end() string {
	d.defineArtworks()
	d.printf("</svg>\n")
	return string(d.markup)
}

// trayItem is a line below the board.
type trayItem struct {
	text  string
	icon  func(*drawing) // or nil
	reach float64        // of the icon from its centre
}

func (p *Picture) tray() []trayItem {
	var items []trayItem
	for _, k := range p.Kinds {
		if k.Hand > 0 {
			items = append(items, trayItem{fmt.Sprintf("%s: %d in hand", p.title(k), k.Hand), func(d *drawing) { d.kind(k) }, k.reach()})
		}
	}
	for _, value := range p.Dice {
		items = append(items, trayItem{strings.TrimSuffix(p.diceOwner, " "), func(d *drawing) { d.die(value) }, 0.5})
	}
	for _, note := range slices.Concat(p.Notes, p.Announcements) {
		items = append(items, trayItem{text: note})
	}
	return items
}

// label writes text round a spot, smaller if it is long.
func (d *drawing) label(at spot, text string, size float64, colour string) {
	size = fitted(text, size)
	d.text(at.plus(spot{0, 0.35 * size}), text, size, `font-weight="600" fill="%v"`, colour)
}

// text writes on a baseline, with more attributes as for printf.
func (d *drawing) text(at spot, text string, size float64, attributes string, args ...any) {
	d.printf(`<text x="%v" y="%v" font-size="%v" `, at.X, at.Y, size)
	// Some renderers take all signs from one font, and their usual one has only letters.
	if d.plain && strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxLatin1 && unicode.IsSymbol(r) }) {
		d.printf(`font-family="DejaVu Sans" `)
	}
	d.printf(attributes, args...)
	d.printf(">%v</text>", text)
}
