// Package core holds a loaded game and a game in progress. Package interp is its public face: the types
// of the two convert to each other, which is how the packages beside interp reach the kernel and the engine.
package core

import (
	"fmt"
	"slices"
	"sync/atomic"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script"
	"example.org/rules/interp/internal/text/position"
)

// Game is a game that is ready to play. It is immutable.
type Game struct {
	script    *script.Game
	kernel    *kernel.Game
	program   *engine.Program
	positions *position.Codec
	vetTrial  *vetTrial
	dice      *diceWatch // nil if they cannot be loaded

	announcesEffects bool

	layout    atomic.Value
	notations atomic.Value
}

// FromScript compiles a game that has been loaded.
func FromScript(loaded *script.Game) (*Game, error) {
	g, err := NewGame(loaded.Kernel)
	if err == nil {
		g.script = loaded
		g.watchDice()
	}
	return g, err
}

// NewGame compiles a linked game that has no script.
func NewGame(k *kernel.Game) (*Game, error) {
	program, err := engine.Compile(k, engine.Options{})
	if err != nil {
		return nil, err
	}
	announces := slices.ContainsFunc(k.Nodes[1:], func(n *kernel.Node) bool { return wordsOf(n) != "" })
	return &Game{kernel: k, program: program, positions: position.NewCodec(k), vetTrial: new(vetTrial), announcesEffects: announces}, nil
}

// Script returns the script that the game was loaded from.
func (g *Game) Script() *script.Game { return g.script }

// Layout is where package picture keeps the drawing of the bare board, which is the same for every state.
func (g *Game) Layout() *atomic.Value { return &g.layout }

// Notations is where package interp keeps the game's own.
func (g *Game) Notations() *atomic.Value { return &g.notations }

// Kernel returns the game's forms.
func (g *Game) Kernel() *kernel.Game { return g.kernel }

// Identity returns that of the rules: see kernel.Game.Identity.
func (g *Game) Identity() string {
	if g.script == nil {
		return g.kernel.Identity("")
	}
	text := g.script.Fingerprint
	for _, p := range g.script.Params {
		text += fmt.Sprintf(" %s=%#v", p.Name, p.Value)
	}
	return g.kernel.Identity(text)
}

// Program returns the compiled game.
func (g *Game) Program() *engine.Program { return g.program }

// Positions returns what reads and writes the game's positions.
func (g *Game) Positions() *position.Codec { return g.positions }

// Start returns the game at its start.
func (g *Game) Start() *State {
	s := &State{game: g, machine: g.program.NewMachine(), start: g.kernel.NewState()}
	g.CheckDice(s.machine)
	return s
}

// From returns a game that starts from the words, as kernel.Machine.SetUp takes them.
func (g *Game) From(words kernel.State) *State {
	s := g.Start()
	s.start = g.kernel.Copy(words)
	s.machine.SetUp(words)
	g.CheckDice(s.machine)
	return s
}

// SetUp returns a game that starts from a position, with the pieces of the diagram if that is not nil.
func (g *Game) SetUp(p dsl.Position, diagram *dsl.Diagram) (*State, error) {
	words, err := g.positions.Read(p, diagram)
	if err != nil {
		return nil, err
	}
	var warnings []*dsl.Error
	if isVetted(p) {
		if warnings, err = g.Vet(words); err != nil {
			return nil, err
		}
	}
	s := g.From(words)
	s.warnings = append(warnings, g.kernel.CounterWarnings(words)...)
	return s, nil
}

// PlayerName names a player or kernel.Chance, and gives "" for kernel.Nobody.
func (g *Game) PlayerName(player int) string {
	switch player {
	case kernel.Chance:
		return "chance"
	case kernel.Nobody:
		return ""
	}
	return g.kernel.Players[player]
}
