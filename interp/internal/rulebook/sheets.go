package rulebook

// The board and the pieces at playing size. Lengths are in millimetres.

import (
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"

	"example.org/rules/interp/picture"
)

// A sheet fits within the margins of both A4 and Letter, under a caption.
const sheetWidth, sheetHeight = 186.0, 236.0

// The distance between neighbouring points, unless one is asked for.
const leastStep, mostStep = 22.0, 45.0

const (
	mostSheets = 100
	mostCopies = 400 // of one piece
)

// An image is drawn once, and shown many times.
type image struct {
	URL           template.URL
	Width, Height float64
}

// imageOf scales a picture's SVG, in which a step is 100.
func imageOf(svg string, step float64) image {
	var left, top, width, height float64
	_, box, _ := strings.Cut(svg, `viewBox="`)
	_, _ = fmt.Sscanf(box, "%f %f %f %f", &left, &top, &width, &height) // package picture has written it
	return image{imageURL(svg), math.Round(width*step) / 100, math.Round(height*step) / 100}
}

// A tile is the part of the board that is on one sheet.
type tile struct {
	Row, Column         int
	X, Y, Width, Height float64
}

type pile struct {
	image
	Name  string
	Count int
}

type set struct {
	Wide          bool // the board needs larger diagrams
	Grows         bool // some piles are larger than at the start
	Board         image
	Rows, Columns int
	Tiles         []tile
	Piles         []pile
	Counters      string // what lies on the points in numbers, and how many
}

func sheetsFor(length, sheet float64) int { return int(math.Ceil(length/sheet - 0.001)) }

// setOf lays out the board of a picture on the fewest sheets, and as large as those allow, unless step is given.
func (s *sample) setOf(p *picture.Picture, step float64) (*set, error) {
	svg := p.EmptyBoardSVG()
	if unit := imageOf(svg, 1); step == 0 {
		across, down := sheetsFor(unit.Width*leastStep, sheetWidth), sheetsFor(unit.Height*leastStep, sheetHeight)
		step = math.Floor(min(mostStep, float64(across)*sheetWidth/unit.Width, float64(down)*sheetHeight/unit.Height))
	}
	t := &set{Board: imageOf(svg, step), Grows: !slices.Equal(s.pieces, s.atStart)}
	t.Wide = t.Board.Width > min(13*step, 1.5*t.Board.Height)
	t.Rows, t.Columns = sheetsFor(t.Board.Height, sheetHeight), sheetsFor(t.Board.Width, sheetWidth)
	if t.Rows*t.Columns > mostSheets {
		return nil, fmt.Errorf("with %g mm between its points the board takes %d sheets, and the most is %d; ask for smaller cells", step, t.Rows*t.Columns, mostSheets)
	}
	width, height := t.Board.Width/float64(t.Columns), t.Board.Height/float64(t.Rows)
	for i := range t.Rows * t.Columns {
		row, column := i/t.Columns, i%t.Columns
		t.Tiles = append(t.Tiles, tile{row + 1, column + 1, float64(column) * width, float64(row) * height, width, height})
	}
	const slack = 0.92 // so that pieces on neighbouring points do not touch
	for kind, count := range s.pieces {
		for other, piece := range s.kernel.Pieces { // those who start alike get alike
			if piece.Kind == s.kernel.Pieces[kind].Kind && s.atStart[other] == s.atStart[kind] {
				count = max(count, s.pieces[other])
			}
		}
		if count > 0 {
			t.Piles = append(t.Piles, pile{imageOf(p.KindSVG(kind), slack*step), pieceName(s.kernel, kind), min(count, mostCopies)})
		}
	}
	if total := s.counters(p.Counter); total > 0 {
		t.Counters = fmt.Sprintf("%d counters for the %s", total, spoken(p.Counter))
	}
	return t, nil
}

// counters returns the sum of a variable's numbers at the start.
func (s *sample) counters(name string) (total int64) {
	for _, v := range s.kernel.Board.Look.Shown {
		for _, word := range v.Words {
			if v.Name == name {
				total += int64(word)
			}
		}
	}
	return total
}

// boardPicture returns the start, or for a board without edges a late picture that is still of a handy size.
func (s *sample) boardPicture() *picture.Picture {
	const handy = 150 // points
	if s.kernel.Board.Look.Endless && s.longest != nil {
		for e := *s.longest; e.from > 0; e.from = e.from * 3 / 4 {
			if p := picture.Of(s.before(&e)); len(p.Points) <= handy {
				return p
			}
		}
	}
	return picture.Of(s.game.Start())
}
