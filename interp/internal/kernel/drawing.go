package kernel

// Overlay is what a script draws on the board in one state.
type Overlay struct {
	Strokes []Stroke       // in the coordinates of the points
	Images  []PlacedImage  // likewise
	Route   []int          // points to join with arrows, in order
	Lit     []int          // points to highlight
	Labels  map[int]string // a short text on a point
	Notes   []string       // lines of text beside the board
}

// PieceLook says how to draw a piece. Any part but Symbol may be empty.
type PieceLook struct {
	Symbol  string   // the one character that stands for it in diagrams, unique in the game
	Glyph   string   // drawn on the shape, or alone if there is no Shape
	Colour  string   // a colour name of CSS, #rgb or #rrggbb
	Shape   string   // one of Shapes
	Image   *Image   // drawn on the shape, or alone if there is no Shape
	Strokes []Stroke // relative to the centre of its cell, whose sides are at ±0.5
}

// Shapes are the outlines that a piece may have.
var Shapes = []string{"disc", "ring", "square", "diamond", "triangle", "star", "crown", "hexagon", "wall", "card"}

// A Layer says what a part of an overlay covers.
type Layer uint8

// The layers, from the top down.
const (
	OverPieces Layer = iota
	OverBoard
	UnderBoard
)

// Stroke is a line through corners, or an arc. A colour or a width that is not set is the picture's choice.
type Stroke struct {
	Corners      [][2]float64 // or the centre of an arc
	Sharp        bool         // the corners are not rounded
	Radius       float64      // more than 0 for an arc
	Start, End   float64      // of an arc, in degrees anticlockwise from east
	Colour, Fill string
	Width        float64
	Layer        Layer
}

// Image is an author's SVG document, without anything that runs, moves or refers to another file.
type Image struct {
	Content string     // the root element, from just after its name; it has no size or namespace
	Size    [2]float64 // its width and height, whose ratio alone matters
	Tinted  bool       // it uses currentColor, and its root sets no color
}

// PlacedImage is an image on the board.
type PlacedImage struct {
	*Image
	Centre *[2]float64 // nil for the middle of the board
	Size   [2]float64  // zero to cover the board
	Angle  float64     // in degrees anticlockwise
	Colour string
	Layer  Layer
}
