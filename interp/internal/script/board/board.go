// Package board reads the boards that scripts build, finds their directions, and answers a script's questions about them.
package board

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/value"
	"go.starlark.net/starlark"
)

// A Board is what board() makes. Builders make many on the way to one, so its graph is made only when asked for.
type Board struct {
	given  starlark.StringDict // the arguments, frozen, for builders to start from
	points []kernel.Point
	index  map[string]int // into points, as are the numbers below
	lines  [][]int
	look   kernel.BoardLook
	areas  map[string][]int

	// Graph returns the board for the kernel.
	Graph func() *kernel.Board
	own   []*Way // the directions of its lines

	lock   sync.Mutex
	others map[string]*Way // leaps and tracks
}

// New is the builtin _kernel.board.
func New(_ *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var points, regions, shades, marks *starlark.Dict
	var lines, filler starlark.Iterable
	b := &Board{index: map[string]int{}, areas: map[string][]int{}, others: map[string]*Way{}}
	if err := starlark.UnpackArgs(builtin.Name(), args, kwargs, "points", &points, "lines", &lines, "style", &b.look.Style,
		"regions", &regions, "shades", &shades, "marks", &marks, "filler", &filler, "endless?", &b.look.Endless); err != nil {
		return nil, err
	}
	for _, read := range []func() error{
		func() error {
			_, err := value.OneOf("style", b.look.Style, "points", "cells", "hexagons", "pits", "table")
			return err
		},
		func() error { return b.readPoints(points) },
		b.checkSides,
		func() error { return b.readLines(lines) },
		func() error { return b.readRegions(regions) },
		func() error { return b.readLook(shades, marks, filler) },
	} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	b.keepGiven(filler)
	b.Graph = sync.OnceValue(b.build)
	return &View{Opaque: "board", Board: b}, nil
}

func (b *Board) readPoints(points *starlark.Dict) error {
	if n := points.Len(); n < 1 || n > kernel.MaxPoints {
		return &dsl.Error{Message: fmt.Sprintf("a board has 1 to %d points, not %d", kernel.MaxPoints, n), Hint: "change its size"}
	}
	places := map[[2]float64]string{}
	for key, place := range points.Entries() {
		name, _ := starlark.AsString(key)
		if !dsl.IsPoint(name) {
			return &dsl.Error{Message: fmt.Sprintf("a point cannot be called %.40s", key), Hint: `use one or two small letters and a number, as in "c3"`}
		}
		xy, err := Coordinates(place)
		if err != nil {
			return err
		}
		if places[xy] != "" {
			return &dsl.Error{Message: fmt.Sprintf("%s and %s are both at %s", places[xy], name, place), Hint: "give each point coordinates of its own"}
		}
		places[xy], b.index[name] = name, len(b.points)
		b.points = append(b.points, kernel.Point{Name: name, X: xy[0], Y: xy[1]})
	}
	return nil
}

func (b *Board) readLines(lines starlark.Iterable) error {
	for v := range starlark.Elements(lines) {
		line, err := b.indexes(v)
		if err != nil {
			return err
		}
		if len(line) > 1 {
			b.lines = append(b.lines, line)
		}
		if err := b.checkLine(line); err != nil {
			return err
		}
	}
	return nil
}

// checkLine refuses a line that comes to a point twice, unless that closes a ring.
func (b *Board) checkLine(line []int) error {
	if p := repeatedPoint(line); p >= 0 {
		return &dsl.Error{Message: "a line comes to " + b.points[p].Name + " twice", Hint: "split it in two; only a ring may end where it began"}
	}
	return nil
}

func (b *Board) readRegions(regions *starlark.Dict) (err error) {
	for name, points := range regions.Entries() {
		if b.areas[value.PlainText(name)], err = b.indexes(points); err != nil {
			return err
		}
	}
	return nil
}

func (b *Board) readLook(shades, marks *starlark.Dict, filler starlark.Iterable) (err error) {
	if b.look.Shades, err = b.textsByPoint(shades); err != nil {
		return err
	}
	if b.look.Marks, err = b.textsByPoint(marks); err != nil {
		return err
	}
	for _, shade := range slices.Compact(slices.Sorted(maps.Values(b.look.Shades))) {
		if shade != "dark" && shade != "light" {
			if err := CheckColour(shade); err != nil {
				return err
			}
		}
	}
	for v := range starlark.Elements(filler) {
		xy, err := Coordinates(v)
		if err != nil {
			return err
		}
		b.look.Filler = append(b.look.Filler, kernel.Point{X: xy[0], Y: xy[1]})
	}
	return nil
}

func (b *Board) textsByPoint(dict *starlark.Dict) (map[int]string, error) {
	texts := map[int]string{}
	for key, text := range dict.Entries() {
		points, err := b.indexes(key)
		if err != nil {
			return nil, err
		}
		for _, i := range points {
			texts[i] = value.PlainText(text)
		}
	}
	return texts, nil
}

// indexes reads the names of points, from a list or from a text with spaces between them.
func (b *Board) indexes(v starlark.Value) (indexes []int, err error) {
	list, ok := value.Items(v)
	if !ok {
		list = []starlark.Value{v}
	}
	for _, item := range list {
		names, ok := starlark.AsString(item)
		if !ok {
			return nil, &dsl.Error{Message: "the name of a point is expected here, not " + value.Describe(item), Hint: `write it as in "a1"`}
		}
		for name := range strings.FieldsSeq(names) {
			i, ok := b.index[name]
			if !ok {
				return nil, b.noPoint(name)
			}
			indexes = append(indexes, i)
		}
	}
	return indexes, nil
}

func (b *Board) noPoint(name string) error {
	names := make([]string, len(b.points))
	for i, p := range b.points {
		names[i] = p.Name
	}
	err := value.Unknown("point", name, names)
	err.Message = fmt.Sprintf("the board has no point called %q", name)
	if dsl.IsPoint(name) { // it is spelt well, and every other name is as near
		err.Hint = fmt.Sprintf("name one that it has: the first is %s and the last %s", names[0], names[len(names)-1])
	}
	return err
}

// Find returns the number of a point.
func (b *Board) Find(name string) (int, error) {
	if p, ok := b.Graph().Find(name); ok {
		return p, nil
	}
	if other := b.Graph().OtherName(name); other != "" {
		return 0, &dsl.Error{Message: fmt.Sprintf("the board has no point called %q", name), Hint: "that edge is written " + other}
	}
	return 0, b.noPoint(name)
}

func (b *Board) names(indexes []int) *starlark.List {
	names := make([]starlark.Value, len(indexes))
	for n, i := range indexes {
		names[n] = starlark.String(b.points[i].Name)
	}
	return starlark.NewList(names)
}

// keepGiven offers the arguments to builders in one spelling.
func (b *Board) keepGiven(filler starlark.Iterable) {
	all := make([]int, len(b.points))
	for i := range all {
		all[i] = i
	}
	var lines []starlark.Value
	for _, line := range b.lines {
		lines = append(lines, b.names(line))
	}
	// Setting a string in a new dict cannot fail.
	regions := new(starlark.Dict)
	for _, name := range slices.Sorted(maps.Keys(b.areas)) {
		_ = regions.SetKey(starlark.String(name), b.names(b.areas[name]))
	}
	byPoint := func(texts map[int]string) *starlark.Dict {
		dict := starlark.NewDict(len(texts))
		for _, i := range slices.Sorted(maps.Keys(texts)) {
			_ = dict.SetKey(starlark.String(b.points[i].Name), starlark.String(texts[i]))
		}
		return dict
	}
	b.given = starlark.StringDict{
		"points": b.names(all), "lines": starlark.NewList(lines), "style": starlark.String(b.look.Style), "regions": regions,
		"endless": starlark.Bool(b.look.Endless), "shades": byPoint(b.look.Shades), "marks": byPoint(b.look.Marks), "filler": starlark.NewList(slices.Collect(starlark.Elements(filler))),
	}
	b.given.Freeze()
}

func (b *Board) build() *kernel.Board {
	var links [][2]int
	linked := map[[2]int]bool{}
	for _, line := range b.lines {
		for i := 1; i < len(line); i++ {
			if link := [2]int{min(line[i-1], line[i]), max(line[i-1], line[i])}; !linked[link] {
				linked[link], links = true, append(links, link)
			}
		}
	}
	g := kernel.NewBoard(b.points, append(b.sideLinks(), links...))
	renumber := func(texts map[int]string) map[int]string {
		numbered := map[int]string{}
		for i, text := range texts {
			numbered[g.Order[i]] = text
		}
		return numbered
	}
	g.Look = kernel.BoardLook{Style: b.look.Style, Filler: b.look.Filler, Shades: renumber(b.look.Shades), Marks: renumber(b.look.Marks), Endless: b.look.Endless}
	if g.Look.Style == "points" {
		for _, link := range links {
			g.Look.Lines = append(g.Look.Lines, [2]int{g.Order[link[0]], g.Order[link[1]]})
		}
	}
	for name, area := range b.areas {
		g.Regions[name] = g.NewSet(numbersOf(g, area)...)
	}
	b.findDirections(g)
	return g
}

func numbersOf(g *kernel.Board, indexes []int) []int {
	numbers := make([]int, len(indexes))
	for n, i := range indexes {
		numbers[n] = g.Order[i]
	}
	return numbers
}
