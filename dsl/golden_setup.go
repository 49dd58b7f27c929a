package dsl

import (
	"maps"
	"slices"
	"strings"

	"example.org/rules/internal/grammar"
)

var setupKeywords = slices.Sorted(maps.Keys(grammar.SetUpLines))

// isSetup reports whether l may be part of setting up a position. A diagram's
// frame may come before its first row.
func isSetup(l line) bool {
	return slices.Contains(setupKeywords, l.keyword) || isRow(l) || isDecoration(l.code)
}

func isRow(l line) bool { return rowPattern.MatchString(l.code) }

// A setupReader gathers neighbouring set-up lines into one step.
type setupReader struct {
	positionReader
	first   line
	diagram *Diagram
	oneLine bool
	own     string // a position in the game's own notation
	drawing bool   // the last line was part of the diagram
}

func (r *setupReader) read(l line) *Error {
	if r.drawing = false; r.own != "" {
		return l.errorf("check it before setting up another", "a position in the game's own notation is whole, and takes no more lines")
	}
	switch l.keyword {
	case "position":
		return r.readOneLine(l)
	case "mover":
		if fault := l.wantArgs(1, 1, "mover PLAYER"); fault != nil {
			return fault
		}
		return l.blame(r.keyed("turn", l.rest(0)))
	case "hand":
		return r.readHand(l)
	case "var":
		if fault := l.wantArgs(2, anyNumber, "var NAME VALUE"); fault != nil {
			return fault
		}
		return l.blame(r.variable(l.args[0].text, l.rest(1)))
	case "board":
		if fault := l.wantArgs(0, 0, "board, and the rows on the lines below"); fault != nil {
			return fault
		}
	}
	r.drawing = true
	if r.diagram == nil {
		r.diagram = &Diagram{}
	}
	r.diagram.add(l)
	return nil
}

// blame places a fault, if there is one, at the line's first argument.
func (l line) blame(fault *Error) *Error {
	if fault == nil {
		return nil
	}
	return l.locate(l.args[0].at, fault)
}

func (r *setupReader) readOneLine(l line) *Error {
	if fault := l.wantArgs(1, anyNumber, "position white@a1,b2 black@c3 turn:white"); fault != nil {
		return fault
	}
	if r.oneLine {
		return l.errorf("check the first position before setting up another", "two position lines in a row")
	}
	r.oneLine = true
	for _, entry := range l.args {
		switch fault := r.entry(entry.text); {
		case fault == nil:
		case entry != l.args[0] || l.hasNotation == nil || r.first.number != l.number:
			return l.locate(entry.at, fault)
		case !l.hasNotation():
			return l.locate(entry.at, fault.orForeign(l.rest(0)))
		default:
			r.own = unquote(l.rest(0))
			return nil
		}
	}
	return nil
}

func (r *setupReader) readHand(l line) *Error {
	if fault := l.wantArgs(2, 3, "hand PLAYER [KIND] COUNT"); fault != nil {
		return fault
	}
	count, fault := l.wholeNumber(len(l.args)-1, 29)
	if fault != nil {
		return fault
	}
	hand := Hand{Owner: unquote(l.args[0].text), Count: int(count)}
	if len(l.args) == 3 {
		hand.Kind = unquote(l.args[1].text)
	}
	return l.blame(r.hand(hand))
}

func (r *setupReader) step() (Step, *Error) {
	step := Step{Keyword: "position", Line: r.first.number, Position: r.Position, Diagram: r.diagram, Text: r.own}
	switch {
	case r.diagram != nil && r.oneLine:
		return step, r.first.errorf("keep one of them", "this position has both a diagram and a position line")
	case !r.oneLine && (r.diagram == nil || r.diagram.rows == nil):
		hint := `draw the board in rows that start with their rank's number, as in "3 . o x"; or, ` + expectHint
		if !slices.Contains(setupKeywords, r.first.keyword) {
			return step, r.first.unknown(goldenKeywords())
		}
		return step, r.first.errorf(hint, "%s sets up a position, but no board is given", quote(strings.TrimSpace(r.first.code)))
	}
	return step, nil
}
