// Package picture draws a position from the script alone. Of makes one model, which the terminal, SVG files and the
// browser all show.
package picture

// Picture is a position, ready to be drawn. Its exported fields are what a page needs to make the drawing
// playable. Neighbouring points are 1 apart, and y grows downward.
type Picture struct {
	Points  []Point  `json:"points"`
	Kinds   []Kind   `json:"kinds"`
	Colours []string `json:"colours"` // by player, as #rrggbb
	Mover   int      `json:"mover"`   // the player whose turn it is, also while the dice are rolled
	Dice    []string `json:"dice"`
	Roller  int      `json:"roller"` // the player for whom the Dice were rolled
	Notes   []string `json:"notes"`  // shown variables, and the script's own remarks

	Announcements []string `json:"announcements"`     // see [interp.State.Announcements]
	Route         []string `json:"route,omitempty"`   // the points of the Mover's track, in order
	Counter       string   `json:"counter,omitempty"` // the first variable that is shown as a number on each point

	style       string
	diceOwner   string           // "white's ", unless they are the Mover's
	endless     bool             // the points are those of the board that are in use
	renamedAxes bool             // they have the points' own names
	hasSides    bool             // some points are edges or corners
	triangular  bool             // the points are in rows that are offset by half a step
	stacks      map[string][]int // by the name of a point with more than one piece: its Kinds, from the bottom up
	filler      []spot
	lines       [][2]int // as indexes into Points
	strokes     []stroke
	images      []placedImage
	axes        []caption // the letters of files and the numbers of ranks; nil if the names follow no pattern
}

// Point is a place on the board, with what stands on it.
type Point struct {
	Name string `json:"name"`
	spot
	Kind  int    `json:"kind"`          // an index into Kinds, or -1 if it is empty
	Own   string `json:"own,omitempty"` // its other name; see [Picture.Rename]
	Label string `json:"label,omitempty"`
	Stack string `json:"stack,omitempty"` // in words, if there is more than one piece
	Side  *spot  `json:"side,omitempty"`  // nil for a cell; for an edge, the way to one of its ends; for a corner, zero
	Fog   bool   `json:"fog,omitempty"`   // the viewer cannot see what is there

	shade string // as #rrggbb, or empty
	mark  string
	lit   bool
	trace trace
	seeds int64 // in a pit
	store bool  // the pit is a long one
}

const (
	vacant = -1 // the Kind of an empty point
	noHand = -1
)

const (
	cells    = "cells"
	hexagons = "hexagons"
	pits     = "pits"
	table    = "table"
)

// trace is what the last turn did to a point.
type trace uint8

const (
	untouched trace = iota
	left
	taken
	arrived
)

type spot struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

func (a spot) plus(b spot) spot     { return spot{a.X + b.X, a.Y + b.Y} }
func (a spot) minus(b spot) spot    { return spot{a.X - b.X, a.Y - b.Y} }
func (a spot) times(k float64) spot { return spot{a.X * k, a.Y * k} }

// caption is a coordinate beside the board. It stands one step outward from the spot.
type caption struct {
	spot
	outward spot
	text    string
}

// spots returns the places of the points and the filler cells, but not of edges and corners.
func (p *Picture) spots() []spot {
	all := make([]spot, 0, len(p.Points)+len(p.filler))
	for _, point := range p.Points {
		if point.Side == nil {
			all = append(all, point.spot)
		}
	}
	return append(all, p.filler...)
}
