package picture

// Pits and seeds.
//
// A pit shows its seeds one by one while they fit, and always their number. A store is a pit of twice the
// height, where there is room for that.

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.org/rules/interp/internal/kernel"
)

const (
	pitColour = "#8a5a2b"
	pitCols   = 6 // of a pit in the terminal, with its rim
	pitRows   = 4
)

var seedColours = []string{"#f4ead2", "#d9c08c", "#b9c98a", "#e8b07a"}

// addPits counts the seeds, which are the first number per point that is shown, and finds the stores.
func (b *builder) addPits() {
	if b.style != pits {
		return
	}
	board := b.game.Board
	shown := slices.IndexFunc(board.Look.Shown, func(v *kernel.Var) bool { return v.Type == kernel.NumberVar && v.Scope == kernel.PerPoint })
	others := &Picture{}
	for _, number := range board.Order {
		point := b.point(number)
		if shown >= 0 {
			point.seeds = int64(b.words.Of(board.Look.Shown[shown])[number])
		}
		point.store = board.Regions["stores"].Has(number) && !slices.ContainsFunc(b.Points, func(other Point) bool {
			return other.Name != point.Name && math.Abs(other.X-point.X) < 0.95 && math.Abs(other.Y-point.Y) < 1.95
		})
		if !point.store {
			others.Points = append(others.Points, *point)
		}
	}
	if len(others.Points) == 0 {
		return
	}
	low, _ := bounds(b.spots())
	b.axes = others.findAxes()
	for i, c := range b.axes {
		if c.outward.Y == 0 {
			b.axes[i].X = low.X
		}
	}
}

// halfLength is how far a pit is drawn out, above and below its middle.
func (p Point) halfLength() float64 {
	if p.store {
		return 0.5
	}
	return 0
}

func (d *drawing) pits() {
	for _, point := range d.Points {
		const hollow = `<rect x="%v" y="%v" width="%v" height="%v" rx="%v" fill="%v"/>`
		long, floor := point.halfLength(), point.traced(cmp.Or(point.shade, pitColour))
		d.printf(hollow, point.X-0.46, point.Y-0.46-long, 0.92, 0.92+2*long, 0.46, blend(inkColour, floor, 0.4))
		d.printf(hollow, point.X-0.41, point.Y-0.38-long, 0.82, 0.82+2*long, 0.41, floor)
		if point.store && d.axes != nil {
			d.label(point.plus(spot{0, 1.18}), point.Name, d.captionSize(), lineColour)
		}
	}
	d.printf("\n")
}

// seeds lie in a spiral, as in a sunflower, so that one more leaves the others where they are.
func (d *drawing) seeds() {
	const goldenAngle = 2.399963
	for _, point := range d.Points {
		room, stretch := int64(24), 1.0
		if point.store {
			room, stretch = 54, 1.5
		}
		for i := range min(point.seeds, room) {
			sin, cos := math.Sincos(float64(i) * goldenAngle)
			at := point.plus(spot{cos / stretch, sin * stretch}.times(0.073 * math.Sqrt(float64(i)+0.6)))
			d.printf(`<ellipse rx="7.5" ry="5.8" transform="translate(%v) rotate(%v)" fill="%v" stroke="%v" stroke-width="1.2"/>`,
				at, int(i*67%180), seedColours[int(i)%len(seedColours)], lineColour)
		}
	}
}

// pitsText draws each pit as a box with its name in the rim. It returns nil for a board that boxes do not suit.
func (p *Picture) pitsText(colour bool) []string {
	low, high := bounds(p.spots())
	s := &sheet{Picture: p, colour: colour, corner: low, cols: pitCols, rows: pitRows, rank: 1}
	for _, point := range p.Points {
		s.cols = max(s.cols, len(point.Name)+3, widths.StringWidth(point.Label)+3)
	}
	s.margin = place{s.cols, pitRows}
	size := high.minus(low).plus(spot{3, 3})
	if p.triangular || len(p.strokes) > 0 || size.X*float64(s.cols)*size.Y*pitRows > maxChars {
		return nil
	}
	s.canvas = newCanvas(round(size.X*float64(s.cols)), round(size.Y*pitRows))
	for _, point := range p.Points {
		s.drawPit(point)
	}
	rows, width := s.print()
	return beside(rows, width, p.legend(colour))
}

func (s *sheet) drawPit(point Point) {
	inner, at := s.cols-2, s.place(point.spot)
	at.col -= s.cols / 2
	at.row -= round(point.halfLength() * pitRows)
	count := cmp.Or(point.Label, point.mark)
	if point.Kind != vacant {
		count = s.face(point, s.colour)
	}
	lines := append([]string{count}, seedDots(point.seeds, inner, 1+round(2*point.halfLength()*pitRows))...)
	open, shut := "│", "│"
	if point.trace == arrived {
		open, shut = "[", "]"
	}
	s.write(at, "╭"+strings.Repeat("─", inner)+"╮", lineColour, "")
	s.centre(place{at.col + (s.cols-1)/2, at.row}, point.Name, lineColour, "")
	for i, line := range lines {
		row := at.row + 1 + i
		s.write(place{at.col, row}, open, lineColour, "")
		s.write(place{at.col + 1, row}, strings.Repeat(" ", inner), lineColour, point.paper())
		s.centre(place{at.col + (s.cols-1)/2, row}, line, inkOn(cmp.Or(point.paper(), lightColour)), "")
		s.write(place{at.col + s.cols - 1, row}, shut, lineColour, "")
		open, shut = "│", "│"
	}
	s.write(place{at.col, at.row + 1 + len(lines)}, "╰"+strings.Repeat("─", inner)+"╯", lineColour, "")
}

// seedDots fills lines with a dot for each seed, six to a character, for as long as they fit.
func seedDots(seeds int64, width, height int) []string {
	dots := []rune("⠄⠤⠦⠶⠷⠿")
	lines := make([]string, height)
	for i := 0; i < width*height && seeds > 0; i, seeds = i+1, seeds-int64(len(dots)) {
		lines[i/width] += string(dots[min(seeds, int64(len(dots)))-1])
	}
	return lines
}
