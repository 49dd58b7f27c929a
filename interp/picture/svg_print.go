package picture

// What a rulebook needs: diagrams, and the parts of a game to cut out.

import "slices"

// ForgetLastTurn takes away the marks of the latest turn.
func (p *Picture) ForgetLastTurn() {
	for i := range p.Points {
		p.Points[i].trace = untouched
	}
}

// EmptyBoardSVG draws the board with nothing on it. A point at x, y is drawn at 100x, 100y.
func (p *Picture) EmptyBoardSVG() string {
	empty := *p
	empty.Points, empty.Route = slices.Clone(p.Points), nil
	for i := range empty.Points {
		point := &empty.Points[i]
		point.Kind, point.Stack, point.seeds, point.lit, point.trace = vacant, "", 0, false, untouched
		if p.Counter != "" {
			point.Label = ""
		}
	}
	return (&drawing{Picture: &empty, plain: true}).svg(nil)
}

// KindSVG draws one of the Kinds by itself, round the origin, at the scale of the board.
func (p *Picture) KindSVG(kind int) string {
	d, k := &drawing{Picture: p, plain: true}, p.Kinds[kind]
	corner := spot{k.reach(), k.reach()}
	d.begin(corner.times(-1), corner.times(2))
	d.kind(k)
	return d.end()
}
