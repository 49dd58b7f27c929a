package picture

// A board is drawn in the terminal by giving each step between neighbours a few columns and two rows, the
// second of which holds the lines or the borders of cells. A tall board whose lines are a plain grid does
// without them, and takes one row a step.

import (
	"math"
	"slices"
)

const (
	screenWidth = 80
	roomyRanks  = 12 // more than these are drawn one to a row
	longestSide = 1 << 14
	maxChars    = 1 << 18 // a board that needs more is listed, not drawn
)

func round(x float64) int { return int(math.Round(x)) }

// sheet is a canvas with a picture's place on it.
type sheet struct {
	*Picture
	*canvas
	colour     bool
	cols, rows int     // for each step between neighbours
	rank       float64 // the height of a step in the picture
	corner     spot    // of the board
	margin     place
	heavyInk   string // of the heavy line that is being drawn
}

// newSheet returns nil if the points are too far apart, or too close, to be drawn in characters.
func (p *Picture) newSheet(colour bool) *sheet {
	low, high := p.extent()
	s, size := &sheet{Picture: p, colour: colour, corner: low}, high.minus(low)
	s.chooseScale(size)
	s.margin = place{3*s.cols + 4, s.rows + 1}
	width := size.X*float64(s.cols) + float64(2*s.margin.col+1)
	height := size.Y/s.rank*float64(s.rows) + float64(2*s.margin.row+1)
	if width*height > maxChars || max(width, height) > longestSide {
		return nil
	}
	s.canvas = newCanvas(round(width), round(height))
	used := map[place]bool{}
	for _, point := range p.Points {
		used[s.place(point.spot)] = true
	}
	if len(used) < len(p.Points) {
		return nil
	}
	return s
}

func (s *sheet) chooseScale(size spot) {
	s.cols, s.rows, s.rank = 4, 2, 1
	if s.triangular {
		s.rank = rowHeight
	}
	fits := func(cols int) bool { return (size.X+2)*float64(cols) <= screenWidth }
	betweenRows := func(point Point) bool {
		return point.Side == nil && !near(math.Remainder(point.Y-s.corner.Y, s.rank), 0)
	}
	switch {
	case s.style == table:
		s.rows = 1
		for _, k := range s.Kinds {
			s.cols = max(s.cols, widths.StringWidth(k.face(false))+2)
		}
		return
	case slices.ContainsFunc(s.Points, betweenRows):
		if s.style != cells && s.style != hexagons && fits(8) {
			s.cols, s.rank = 8, 0.5
		}
	case s.hasSides: // which need the rows between the ranks
	case (round(size.Y/s.rank) >= roomyRanks || !fits(4)) && s.plainLines():
		if s.rows, s.cols = 1, 3; !fits(3) || s.tiled() {
			s.cols = 2
		}
	}
	for _, point := range s.Points {
		s.cols = max(s.cols, len(fileOf(point.Name))+1)
		if width := widths.StringWidth(s.face(point, false)); width > 1 {
			s.cols = max(s.cols, (width+4)/2*2)
		}
	}
	if s.triangular {
		s.cols = (s.cols + 3) / 4 * 4 // the lines run between rows that are offset by half a step
	}
}

// plainLines reports whether the board's lines join exactly the points that are one step apart, so that
// nothing is lost by leaving them out.
func (p *Picture) plainLines() bool {
	if p.style == cells || p.style == hexagons || len(p.lines) == 0 {
		return true
	}
	oneStep := func(i, j int) bool { return near(length(p.Points[i].minus(p.Points[j].spot)), 1) }
	pairs := 0
	for i := range p.Points {
		for j := range i {
			if oneStep(i, j) {
				pairs++
			}
		}
	}
	return pairs == len(p.lines) && !slices.ContainsFunc(p.lines, func(l [2]int) bool { return !oneStep(l[0], l[1]) })
}

func (p *Picture) tiled() bool {
	return slices.ContainsFunc(p.Kinds, func(k Kind) bool { return k.isTile() })
}

// isTile reports whether the kind's strokes all run between the sides of its cell, as lines in a terminal can.
func (k Kind) isTile() bool {
	onSide := func(s spot) bool { return near(longerSide(s), 0.5) && near(length(s), 0.5) }
	return len(k.strokes) > 0 && !slices.ContainsFunc(k.strokes, func(s stroke) bool {
		from, to := s.corners[0], s.corners[len(s.corners)-1]
		circle := s.arc != nil && near(length(to.minus(from)), 0)
		return circle || s.fill != "" || !onSide(from) || !onSide(to)
	})
}

func (s *sheet) place(at spot) place {
	d := at.minus(s.corner)
	within := func(x float64) int { return round(min(max(x, -1), longestSide)) }
	return place{within(float64(s.margin.col) + d.X*float64(s.cols)), within(float64(s.margin.row) + d.Y/s.rank*float64(s.rows))}
}

// print returns the rows of the canvas without its empty margins, and their width.
func (s *sheet) print() ([]string, int) {
	first, last := place{s.width, s.height}, place{}
	for i, ch := range s.chars {
		if col, row := i%s.width, i/s.width; !ch.blank() {
			first = place{min(first.col, col), min(first.row, row)}
			last = place{max(last.col, col), max(last.row, row)}
		}
	}
	// The margins are the same whether or not the last turn is marked at the edge.
	low, high := bounds(s.spots())
	first.row = min(first.row, last.row) // a bare table has nothing to draw
	first.col = min(first.col-1, s.place(low).col-2)
	last.col = max(last.col+1, s.place(high).col+2)
	trimmed := newCanvas(last.col-first.col+1, last.row-first.row+1)
	for i := range trimmed.chars {
		trimmed.chars[i] = *s.at(place{first.col + i%trimmed.width, first.row + i/trimmed.width})
	}
	return trimmed.rows(s.colour), trimmed.width
}
