package interp

import (
	"errors"
	"fmt"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/text/notation"
)

// The reasons to refuse a turn, for [errors.Is].
var (
	ErrMalformed = errors.New("malformed turn") // it is not written as a turn is
	ErrAmbiguous = errors.New("ambiguous turn") // it is a short form of several legal turns
	ErrIllegal   = errors.New("illegal turn")   // the rules do not allow it now
)

// ErrTooManyTurns is returned by [State.Turns] where there are more than it lists.
var ErrTooManyTurns = fmt.Errorf("this position has more than %d turns, too many to list", notation.MaxListed)

// LoadError is the failure to find, run or compile a script.
type LoadError struct {
	// Err is the cause: a [*dsl.Error], with the place and the likely fix.
	Err error
	// Files are those that were read, or looked for in vain, with paths as in [Game.Files]. Until one of
	// them changes, loading fails in the same way.
	Files []string
}

// Error returns the text of Err.
func (e *LoadError) Error() string { return e.Err.Error() }

// Unwrap returns Err.
func (e *LoadError) Unwrap() error { return e.Err }

// TurnError is the refusal of a turn.
type TurnError struct {
	Kind   error    // ErrMalformed, ErrAmbiguous or ErrIllegal
	Turn   string   // the text that was refused
	Reason string   // why, in a player's words
	Hint   string   // what to write instead, or ""
	Meant  string   // the canonical turn that was judged, if Turn is in a game's own notation
	Fits   []string // the legal turns that an ambiguous one could be

	// File and Line are the place in the script of the rule that refused, if one did.
	File string
	Line int
}

// Error returns the kind, the turn, the reason and the hint. It is safe to print in a terminal.
func (e *TurnError) Error() string {
	const longest = 200
	turn := []rune(e.Turn)
	if len(turn) > longest {
		turn = append(turn[:longest], '…')
	}
	format := "%v %q: %s"
	if e.Kind == ErrIllegal {
		format = "%v %s: %s"
	}
	return (&dsl.Error{Message: fmt.Sprintf(format, e.Kind, string(turn), e.Reason), Hint: e.Hint}).Error()
}

// Unwrap returns the Kind.
func (e *TurnError) Unwrap() error { return e.Kind }
