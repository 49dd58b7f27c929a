package kernel

import (
	"example.org/rules/dsl"
	"example.org/rules/interp/internal/source"
)

// Values that stand where a player's number does.
const (
	Nobody  = -1 // the owner of a neutral piece; the winner of a draw
	Chance  = -2 // the chooser of a roll
	Highest = -3 // the winner of an Ending that compares scores
	Others  = -4 // the winner of an Ending that names a loser
)

// NoPiece is what stands on an empty point.
const NoPiece = MaxPieces

// Game is a whole game. Fill in the first group of fields and call Link; it is immutable from then on.
type Game struct {
	Players    []string
	Teams      []int  // by player, numbered in the order of their first players; nil if nobody has a partner
	Places     []*Var // by player, if any can leave the game: one whose number is not 0 has left, and is passed over
	Board      *Board
	Pieces     []*Piece
	Vars       []*Var       // all of them, hands included
	Setup      []Set        // by piece: where it stands at the start
	Turns      []*Rule      // by player
	Judges     [][]*Ending  // by the player whose rule has just finished: the endings to try, in order
	Evaluation []*Expr      // by player, if the script gives one: how good a position is for them
	Forward    [][2]float64 // by player, if given: the x and y of a step ahead, to word a refusal
	Script     Script       // nil if there is no Func and no variable of data
	Source     *source.Place

	// MergesRoutes makes the routes that lead to the same state one turn, in lists and counts: see routes.go.
	MergesRoutes bool

	// These say who sees what: see secrets.go.
	Hidings   [][]*Hiding // by player; nil if there are none
	Reveals   []*Expr     // conditions
	OpenAtEnd bool        // nothing is hidden in a finished game

	// Vet, if not nil, tidies a position that somebody has set up, and warns if it cannot arise. Any goroutine may call it.
	Vet       func(State) (warnings []*dsl.Error, err error)
	VetSource *source.Place

	// Announce, if not nil, returns what the script says of a state. Any goroutine may call it.
	Announce func(State) ([]string, error)

	Starts  []*Node   // by player: Turns, lowered
	Nodes   []*Node   // by ID; Nodes[0] is nil
	Endings []*Ending // by ID; Endings[0] is nil
	Funcs   []*Func   // by ID
	layout  layout

	hasSecrets bool
	values     []string // by the words of a Spelling

	// CapturesApart keeps a move that Captures apart from a move onto a piece, though both are written with x.
	// It is set if such a move lands where a variable says. Nothing can prove those points empty, and to look
	// for a rival there at every move would cost the game its compiled playouts.
	CapturesApart bool
}

// Piece is one owner's pieces of one kind.
type Piece struct {
	Kind  string
	Owner int  // a player, or Nobody
	Hand  *Var // how many are in hand; nil if there never are any
	Look  PieceLook

	Buried *Var // where it lies under other pieces; nil if the game has no stacks
}

// Ending finishes the game when its condition holds. It sees the position alone: the origin, the target
// and TurnOnly variables are cleared before it is judged.
type Ending struct {
	When   *Expr
	Winner int       // a player, with their team; Nobody for a draw; Others; or Highest, which draws if that score is shared
	Loser  int       // with Others: the player whose team loses
	Ranked bool      // with Highest: the scores give every team its place, and a tie is a draw only if all are in it
	Scores []*Expr   // by player; nil scores 0 for all
	Bonus  []float64 // by player, added to the score; may be nil
	Scored bool      // the scores are part of the result, and not just a way to find the winner
	Reason string
	Source *source.Place // shared by all the endings that come from one in the script

	ID int // set by Link
}

// Func is a plain function of the script, bound to a player's point of view.
type Func struct {
	Name, Doc string
	Source    *source.Place
	Body      any // for the Script

	ID int // set by Link
}

// Script runs the parts of a game that are not forms.
type Script interface {
	// NewCaller returns a caller for one goroutine.
	NewCaller(memoise bool, owner Owner) Caller
	// Routine returns a plain function as code, or nil if only a Caller can run it.
	Routine(f *Func) *Routine
	// NewHolder returns a holder that holds nothing yet.
	NewHolder() Holder
	// FormatData and ParseData convert the value of a DataVar to and from text. The holder gets what is parsed.
	FormatData(value uint64) string
	ParseData(text string, into Holder) (uint64, error)
}

// Owner is whom a Caller works for.
type Owner interface {
	// Poll returns an error if a call is to be given up.
	Poll() error
	// HoldData is due before the caller lets go of the values that its calls have stored.
	HoldData()
}

// Caller calls plain functions.
type Caller interface {
	// Call runs f on the state, with a point or NoPoint as its argument. A number is returned, a set is
	// added to the empty set out, and an effect changes the state.
	Call(f *Func, state State, point int, out Set) (int64, error)
	// Operate carries out one of the Operations of a Routine.
	Operate(operation any, words []uint64) uint64
	// Reads sets, in a mask with the layout of a state, the bits on which the answer of the same Call rests.
	// It reports false if those are not known, or if the call does more than answer.
	Reads(f *Func, state State, point int, mask State) bool
}
