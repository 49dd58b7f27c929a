package compiler

import (
	"example.org/rules/interp/internal/eval/vm"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/source"
)

// Options choose among the programs for a game. All of them lay out their frames alike.
type Options struct {
	NoCallCache bool // ask the host at every call of a plain function
	NoRoutines  bool // leave every plain function to the host
	Profiled    bool // keep LineRegister
	Counting    bool // add DecisionPoint.CountTurns
}

// Exports is what it takes to run a compiled game. The first argument of every function is a frame.
type Exports struct {
	Faults     []error         // of invalid values
	Operations []any           // of all routines
	Lines      []*source.Place // that a Profiled program works for; the first is nil

	DecisionPoints []*DecisionPoint // by node ID; nil where play never stops
	Conclude       []vm.Func        // by the player who finished: judges a state, and begins the next turn
	Apply          vm.Func          // copies the state to a second frame, and makes a decision there
	Playout        vm.Func          // plays until the game ends or TurnsRegister is 0
	Check          vm.Func          // given the first free address and a candidate, tells whether that is a decision
	Record         vm.Func          // adds the position to the history
	Sights         []Questions      // by player, if the game has secrets
	Evaluation     Questions        // likewise

	FrameSize    int      // the most words that one frame takes
	Registers    int      // the size of the register bank
	Pace         int      // the trials, ticks or turns that may pass between two pauses
	Kept         [][2]int // ranges of registers that hold earlier results, to be cleared if a Pause ends a call
	KeepsHistory bool
	OthersChoose bool // someone other than the mover may choose
	Forks        bool // some DecisionPoint does
}

// A DecisionPoint is a node at which play awaits a decision.
type DecisionPoint struct {
	*Menu
	Generate   vm.Func     // fills in the menu
	Filter     vm.Func     // drops the candidates that lead nowhere, if the menu is Fallible
	CountTurns vm.Func     // counts the ways to finish the turn, if Counting and neither OthersChoose nor Forks
	Forks      bool        // options may begin alike here and then part, so the menu keeps its duplicates
	Rivals     [][2]*Entry // if not nil, it has none while each of these pairs has an empty entry
	MayMerge   []*Entry    // with CountTurns, if the game merges routes: the entries whose turns may share an outcome

	facts facts
}

// Allows reports whether the origin and the target of a state are such as the code here relies on.
func (p *DecisionPoint) Allows(g *kernel.Game, s kernel.State) bool {
	return p.facts.origin.allows(g, s, g.Origin(s)) && p.facts.target.allows(g, s, g.Target(s))
}
