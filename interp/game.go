package interp

import (
	"cmp"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/internal/grammar"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/kernel"
)

// Game is a script that is loaded, with its parameters set. It is safe for concurrent use.
type Game core.Game

func (g *Game) core() *core.Game { return (*core.Game)(g) }

// Players returns the names of the players, in the order of play. [Chance] is not among them.
func (g *Game) Players() []string { return slices.Clone(g.core().Kernel().Players) }

// Teams returns the players who win and lose together, in the order of play. One with no partner is a team alone.
func (g *Game) Teams() (teams [][]string) {
	for team := range g.core().Kernel().NumTeams() {
		teams = append(teams, g.core().Kernel().Members(team))
	}
	return teams
}

// Points returns the names of the board's points.
func (g *Game) Points() []string {
	var names []string
	for _, p := range g.core().Kernel().Board.Order {
		names = append(names, g.pointName(p))
	}
	return names
}

// IsCard reports whether a kind of piece is drawn as a card. A decision whose value names one stands for pointing at it.
func (g *Game) IsCard(kind string) bool {
	return slices.ContainsFunc(g.core().Kernel().Pieces, func(p *kernel.Piece) bool { return p.Kind == kind && p.Look.Shape == "card" })
}

// Start returns a new game at the start position.
func (g *Game) Start() *State { return (*State)(g.core().Start()) }

// SetUp returns a new game that starts from a position on one line, as [State.Position] writes it:
//
//	white@a1,b2 black.king@c3 turn:white hand:white=2 counter=4
//
// Hands that it leaves out are empty, and variables are as at the start. The position is judged as if the
// player before had just moved, so the game may be over. It counts as having stood once. A script may
// tidy the position first, and object to it: see [State.Warnings]. The text may also be in one of the game's own notations.
func (g *Game) SetUp(position string) (*State, error) {
	p, err := dsl.ParsePosition(position)
	if err != nil {
		if p, err = g.readOwnPosition(position, err); err != nil {
			return nil, err
		}
	}
	s, err := g.core().SetUp(p, nil)
	if err == nil {
		err = s.Machine().Err()
	}
	if err != nil {
		return nil, err
	}
	return (*State)(s), nil
}

// readOwnPosition takes the reason why a text is not a canonical position.
func (g *Game) readOwnPosition(text string, notCanonical error) (dsl.Position, error) {
	text = strings.Join(strings.Fields(text), " ")
	var first error
	for _, n := range g.Notations() {
		canonical, err := n.own().ReadPosition(text)
		if canonical != "" {
			return dsl.ParsePosition(canonical)
		}
		first = cmp.Or(first, err)
	}
	if first == nil && grammar.NotationOf(text) != "" {
		foreign := g.foreign(text)
		foreign.Source, first = text, foreign
	}
	return dsl.Position{}, cmp.Or(first, notCanonical)
}
