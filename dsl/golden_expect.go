package dsl

import (
	"slices"
)

// noPoints stands for a list of points that is empty: "white.queen@-", "marked=-".
const noPoints = "-"

func readExpected(l line, step *Step) *Error {
	var r positionReader
	for _, arg := range l.args {
		r.Position = Position{}
		fault := r.expectedEntry(arg.text)
		if fault == nil {
			fault = step.addEntry(r.Position)
		}
		if fault != nil {
			return l.locate(arg.at, fault)
		}
	}
	return nil
}

// expectedEntry differs from entry in the pieces. A list may be empty, and lists may overlap, as an owner's
// pieces do with those of one kind.
func (r *positionReader) expectedEntry(text string) *Error {
	match := piecesPattern.FindStringSubmatch(text)
	switch {
	case text == emptyPosition:
		return &Error{Message: "this entry names nothing, so it checks nothing", Hint: "for an owner without pieces, write as in white@-"}
	case match == nil:
		return r.entry(text)
	}
	owner, kind, list := unquote(match[1]), unquote(match[2]), text[len(match[0]):]
	if owner+kind != "" && (list == "" || dashes.Replace(list) == noPoints) {
		r.Pieces = []Piece{{noPoints, owner, kind}}
		return nil
	}
	var alone positionReader
	fault := alone.pieces(owner, kind, list)
	r.Pieces = alone.Pieces
	return fault
}

// addEntry joins the lists of like pieces, as a position does.
func (s *Step) addEntry(entry Position) *Error {
	i := slices.IndexFunc(s.Entries, func(old Position) bool {
		return old.Pieces != nil && entry.Pieces != nil && old.Pieces[0].Owner == entry.Pieces[0].Owner && old.Pieces[0].Kind == entry.Pieces[0].Kind
	})
	if i < 0 {
		s.Entries = append(s.Entries, entry)
		return nil
	}
	for _, piece := range entry.Pieces {
		if old := s.Entries[i].Pieces; slices.Contains(old, piece) || piece.Point == noPoints || old[0].Point == noPoints {
			return &Error{Message: "the line gives " + label(piece.Owner, piece.Kind) + "@ twice", Hint: "list all their points in one entry"}
		}
		s.Entries[i].Pieces = append(s.Entries[i].Pieces, piece)
	}
	return nil
}

const expectHint = "to check what a position has, write as in: expect white@a1,b2 turn:black hand:white=2 counter=0"

// warn notes a line that is allowed, but checks nothing.
func (r *goldenReader) warn(l line, message, hint string) {
	r.warnings = append(r.warnings, l.errorf(hint, "warning: %s", message))
}

// warnOfIdleSetup is for set-up lines at the end of a case, which were likely meant as a check.
func (r *goldenReader) warnOfIdleSetup() {
	hint := expectHint
	if p := r.setup.Position; r.setup.oneLine && p.String() != emptyPosition {
		hint = "to check it, write: expect " + p.String()
	}
	what := "this diagram"
	if first := r.setup.first.keyword; first != "board" && slices.Contains(setupKeywords, first) {
		what = "this " + first + " line"
	}
	r.warn(r.setup.first, what+" checks nothing: it sets up a position that no later line uses; expect checks one", hint)
}
