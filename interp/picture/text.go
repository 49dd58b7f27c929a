package picture

import (
	"cmp"
	"strings"
)

func (p *Picture) text(colour bool) string {
	if p.style == pits {
		if lines := p.pitsText(colour); lines != nil {
			return joined(lines)
		}
	}
	s := p.newSheet(colour)
	if s == nil {
		return strings.Join(append(p.listing(), p.legend(false)...), "\n") + "\n"
	}
	s.drawBoard()
	s.drawPoints()
	s.drawSides()
	s.drawAxes()
	rows, width := s.print()
	lines := beside(rows, width, p.legend(colour))
	if p.axes == nil && p.style != table {
		lines = append(lines, p.nameKey()...)
	}
	return joined(lines)
}

func joined(lines []string) string {
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n") + "\n"
}

func (s *sheet) drawBoard() {
	for point := range s.cells() {
		at := s.place(point.spot)
		if s.style == table && !point.lit {
			continue
		}
		for col := -(s.cols - 1) / 2; col <= s.cols/2-(s.rows-1); col++ {
			s.at(place{at.col + col, at.row}).paper = point.paper()
		}
	}
	switch {
	case s.rows == 1 || s.tiled() || s.hasSides:
	case s.style == cells:
		s.drawBoxes()
	case s.style == hexagons:
		s.drawHexagons()
	default:
		for _, line := range s.lines {
			s.drawStroke(false, s.Points[line[0]].spot, s.Points[line[1]].spot)
		}
	}
	for _, stroke := range s.strokes {
		if stroke.inText() {
			s.heavyInk = stroke.ink()
			s.drawStroke(true, stroke.corners...)
		}
	}
}

func (p Point) paper() string {
	if p.lit {
		return traceColour
	}
	return p.shade
}

func (s *sheet) drawBoxes() {
	for _, centre := range s.spots() {
		corners := []spot{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}
		for i, corner := range corners {
			s.drawStroke(false, centre.plus(corner), centre.plus(corners[(i+1)%len(corners)]))
		}
	}
}

func (s *sheet) drawHexagons() {
	for _, centre := range s.spots() {
		at := s.place(centre)
		for side, slopes := range map[int][2]arms{-1: {rising, falling}, 1: {falling, rising}} {
			s.at(place{at.col + side*s.cols/2, at.row}).light.arms |= north | south
			s.at(place{at.col + side*(s.cols/4), at.row - 1}).light.arms |= slopes[0]
			s.at(place{at.col + side*(s.cols/4), at.row + 1}).light.arms |= slopes[1]
		}
	}
}

// drawStroke works in two rows a step, so that a stroke can end on the side of a cell. Where the sheet has
// one, what falls between its rows is lost.
func (s *sheet) drawStroke(heavy bool, stroke ...spot) {
	const rows = 2
	fine := *s
	fine.rows, fine.margin.row = rows, s.margin.row*rows/s.rows
	places := make([]place, len(stroke))
	for i, at := range stroke {
		places[i] = fine.place(at)
	}
	drawLine(places, func(p place) *pen {
		if p.row*s.rows%rows != 0 {
			return &pen{}
		}
		ch := s.at(place{p.col, p.row * s.rows / rows})
		if heavy {
			ch.heavyInk = s.heavyInk
		}
		return ch.pen(heavy)
	})
}

func (s *sheet) drawPoints() {
	for point := range s.cells() {
		at := s.place(point.spot)
		switch {
		case point.Kind != vacant && s.Kinds[point.Kind].isTile():
			s.drawTile(point.spot, s.Kinds[point.Kind])
		case point.Kind != vacant:
			face := s.face(point, s.colour)
			if s.cols > 2 && s.colour && s.style != table {
				face = " " + face + " "
			}
			ink, paper := s.Kinds[point.Kind].paint()
			s.centre(at, face, ink, paper)
		default:
			s.centre(at, s.face(point, s.colour), lineColour, "")
		}
	}
	for point := range s.cells() {
		s.drawTrace(point)
	}
}

// drawTile draws each stroke from one side through the centre to another.
func (s *sheet) drawTile(centre spot, k Kind) {
	for _, stroke := range k.strokes {
		s.drawStroke(false, centre.plus(stroke.corners[0]), centre, centre.plus(stroke.corners[len(stroke.corners)-1]))
	}
}

// face returns what is written on a point.
func (p *Picture) face(point Point, colour bool) string {
	switch {
	case point.Kind != vacant:
		return p.Kinds[point.Kind].face(colour) + p.stackLabel(point)
	case point.Label != "":
		return point.Label
	case point.trace == taken:
		return "×"
	case point.Fog:
		return fogSign
	case p.style == table && point.shade == "" && !point.lit:
		return point.mark
	case point.lit && !colour:
		return "?"
	case point.shade == darkColour && len(p.filler) == 0 && !colour:
		return cmp.Or(point.mark, ":")
	}
	return cmp.Or(point.mark, "·")
}

// face returns the kind's glyph only in colour, without which the owners' glyphs may look alike.
func (k Kind) face(colour bool) string {
	if k.shape == card && k.glyph != "" || colour && widths.StringWidth(k.glyph) == 1 && !k.back {
		return k.glyph
	}
	return k.symbol
}

// paint colours a glyph itself, as it is a picture of the piece, but puts a symbol on the piece's colour.
func (k Kind) paint() (ink, paper string) {
	if k.shape == card {
		return k.colour, paperColour
	}
	if k.face(true) != k.symbol && k.shape == "" {
		return k.colour, darkColour
	}
	return inkOn(k.colour), k.colour
}

func (s *sheet) drawTrace(point Point) {
	if point.trace == untouched {
		return
	}
	open, shut := "(", ")"
	if point.trace == arrived {
		open, shut = "[", "]"
	}
	at, width := s.place(point.spot), widths.StringWidth(s.face(point, s.colour))
	first := at.col - (width-1)/2
	ink, paper := inkColour, traceColour
	if point.Kind != vacant && !s.Kinds[point.Kind].isTile() {
		ink, paper = s.Kinds[point.Kind].paint()
	}
	s.write(place{first - 1, at.row}, open, ink, paper)
	s.write(place{first + width, at.row}, shut, ink, paper)
}

func (s *sheet) drawAxes() {
	for _, c := range s.axes {
		at := s.place(c.plus(c.outward))
		if c.outward.Y == 0 {
			reach := 3
			if s.rows == 2 {
				reach = s.cols/2 + 2
			}
			s.write(place{s.place(c.spot).col - reach - len(c.text) + 1, at.row}, c.text, lineColour, "")
			continue
		}
		if s.rows == 2 && s.style != cells && s.style != hexagons && c.outward.X == 0 && s.at(place{at.col, at.row - 1}).blank() {
			at.row--
		}
		if s.rows == 1 && c.outward.X < -0.1 {
			c.text += "╱" // with no lines, nothing else shows which way the file runs
		}
		s.centre(at, c.text, lineColour, "")
	}
}
