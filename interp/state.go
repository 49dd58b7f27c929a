package interp

import (
	"runtime"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/text/notation"
)

// Chance is the player who rolls the dice.
const Chance = "chance"

// State is a game in progress, with its history. It is not safe for concurrent use: give each goroutine
// a [State.Clone].
type State core.State

func (s *State) core() *core.State { return (*core.State)(s) }

func (s *State) kernel() *kernel.Game { return s.core().Game().Kernel() }

// Game returns the game that is being played.
func (s *State) Game() *Game { return (*Game)(s.core().Game()) }

// Clone returns a copy, with the history, that goes its own way.
func (s *State) Clone() *State { return (*State)(s.core().Clone()) }

// Err returns the fault in the game's rules that has stopped play, or nil. A stopped game is not over, but
// has no turns. [State.Undo] takes back the turn that led to the fault.
func (s *State) Err() error { return s.core().Machine().Err() }

// Warnings says, in the script's words, why the position given to [Game.SetUp] cannot arise in play.
func (s *State) Warnings() []*dsl.Error { return s.core().Warnings() }

// Announcements returns what the script wants said of the latest turn of a player, and of the position, such as that a
// player is in check.
func (s *State) Announcements() []string { return s.core().Announcements() }

// Player returns who decides next: a player, [Chance], or "" if the game is over.
func (s *State) Player() string {
	return s.core().Game().PlayerName(s.kernel().Chooser(s.core().Words()))
}

// Position returns the state on one line, for [Game.SetUp]. It holds all but the history.
func (s *State) Position() string {
	defer runtime.KeepAlive(s) // it holds the data of its words
	return s.core().Game().Positions().Write(s.core().Machine().Snapshot()).String()
}

// Piece is a sort of piece. The zero Piece stands for none.
type Piece struct {
	Owner string // "" if it belongs to nobody
	Kind  string
}

// At returns what stands on a point: the zero Piece if it is empty, or the board has no such point.
func (s *State) At(point string) Piece {
	p, ok := s.kernel().Board.Find(point)
	if !ok {
		return Piece{}
	}
	return s.Game().piece(s.kernel().At(s.core().Words(), p))
}

func (g *Game) piece(number int) Piece {
	if number == kernel.NoPiece {
		return Piece{}
	}
	p := g.core().Kernel().Pieces[number]
	return Piece{Owner: g.core().PlayerName(p.Owner), Kind: p.Kind}
}

func (g *Game) pointName(p int) string {
	if p == kernel.NoPoint {
		return ""
	}
	return g.core().Kernel().Board.Points[p].Name
}

// Turn is a whole turn that has been played.
type Turn struct{ Player, Text string }

// History returns the whole turns since [Game.Start] or [Game.SetUp].
func (s *State) History() []Turn {
	var history []Turn
	for _, played := range s.core().Turns() {
		history = append(history, Turn{s.core().Game().PlayerName(played[0].Chooser), notation.Text(core.StepsOf(played))})
	}
	return history
}

// Undo takes back the turn in progress, or else the latest whole turn. It reports whether there was one.
func (s *State) Undo() bool { return s.core().Undo() }
