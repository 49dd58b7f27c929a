package picture

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// legend says what the symbols mean, and shows what is not on the board.
func (p *Picture) legend(colour bool) []string {
	var lines []string
	for i, k := range p.Kinds {
		if k.shape == card && k.Owner == "" || k.back && !slices.ContainsFunc(p.Points, func(point Point) bool { return point.Kind == i }) {
			continue
		}
		face := k.face(colour)
		if k.isTile() {
			face = k.tileFace()
		} else if k.wall > 0 {
			face = wallLines[k.wall].level
			if colour {
				face = escape(k.wallPaint()) + strings.Repeat(face, 3) + reset
			}
		} else if colour {
			face = escape(k.paint()) + " " + face + " " + reset
		}
		line := face + " " + p.title(k)
		if k.isTile() {
			line += " (" + k.symbol + ")" // as diagrams write it
		}
		if k.Hand > 0 {
			line += fmt.Sprintf(", %d in hand", k.Hand)
		}
		lines = append(lines, line)
	}
	lines = slices.Concat(lines, p.cardsInHand(), p.stackLegend(colour))
	if slices.ContainsFunc(p.Points, func(point Point) bool { return point.Fog }) {
		lines = append(lines, fogSign+" out of sight")
	}
	if len(p.Dice) > 0 {
		lines = append(lines, p.diceOwner+"dice: "+strings.Join(p.Dice, " "))
	}
	lines = slices.Concat(lines, p.Notes, p.Announcements)
	if p.endless {
		lines = append(lines, "… the board goes on")
	}
	for _, sign := range []struct {
		trace trace
		text  string
	}{{arrived, "[ ] last turn"}, {left, "( ) moved from"}, {taken, "(×) taken"}} {
		if slices.ContainsFunc(p.Points, func(point Point) bool { return point.trace == sign.trace }) {
			lines = append(lines, sign.text)
		}
	}
	return lines
}

func (k Kind) tileFace() string {
	s := sheet{canvas: newCanvas(2, 2), cols: 2, rows: 1, rank: 1, margin: place{1, 1}}
	s.drawTile(spot{}, k)
	face, _ := s.at(s.margin).look()
	return face
}

var escapes = regexp.MustCompile("\x1b[^m]*m")

func shownWidth(line string) int { return widths.StringWidth(escapes.ReplaceAllString(line, "")) }

// beside puts the legend to the right of the board's rows if it fits there, and below them otherwise.
func beside(rows []string, width int, legend []string) []string {
	const gap = "   "
	tooWide := func(line string) bool { return width+len(gap)+shownWidth(line) > screenWidth }
	if len(legend) > len(rows) || slices.ContainsFunc(legend, tooWide) {
		return append(rows, flow(legend, gap)...)
	}
	for i, line := range legend {
		rows[i] += gap + line
	}
	return rows
}

// flow fills lines with the items.
func flow(items []string, gap string) []string {
	var lines []string
	for _, item := range items {
		if last := len(lines) - 1; last >= 0 && shownWidth(lines[last]+gap+item) <= screenWidth {
			lines[last] += gap + item
		} else {
			lines = append(lines, " "+item)
		}
	}
	return lines
}

// nameKey draws the points' names in their places, for a board that has no files and ranks to label.
func (p *Picture) nameKey() []string {
	key := &Picture{triangular: p.triangular}
	for point := range p.cells() {
		key.Points = append(key.Points, Point{spot: point.spot, Kind: vacant, Label: point.Name})
	}
	s := key.newSheet(false)
	if s == nil {
		return nil
	}
	s.drawPoints()
	rows, _ := s.print()
	return append([]string{""}, slices.DeleteFunc(rows, func(row string) bool { return strings.TrimSpace(row) == "" })...)
}

// listing stands in for a board that cannot be drawn.
func (p *Picture) listing() []string {
	var items []string
	for _, point := range p.Points {
		if point.Kind != vacant || point.Label != "" {
			items = append(items, point.Name+":"+p.face(point, false))
		}
	}
	return append([]string{"The points are too far apart, or too close, to draw as text. On them:"}, flow(items, " ")...)
}
