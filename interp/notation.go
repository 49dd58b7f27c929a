package interp

// A game's own notations. Whatever else this package reads and writes is canonical, unless it says otherwise.

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/own"
	"example.org/rules/interp/internal/text/notation"
)

// A Notation is a way to write a game that its script defines. It is safe for concurrent use.
type Notation own.Notation

func (n *Notation) own() *own.Notation { return (*own.Notation)(n) }

// notations are those of one game.
type notations struct {
	all    []*Notation // those for people, with the one that was asked for first
	others []*Notation
	chosen bool // its reading goes before a short form
	shown  func() *Notation
}

func (g *Game) notations() *notations {
	if ns, ok := g.core().Notations().Load().(*notations); ok {
		return ns
	}
	return &notations{shown: func() *Notation { return nil }}
}

// chooseNotation takes [Config.Notation].
func (g *Game) chooseNotation(name string) error {
	ns, names := &notations{chosen: name != "" && name != "canonical"}, []string{"canonical", "own"}
	for _, n := range own.New(g.core()) {
		if n.RecordsOnly || g.HasSecrets() { // it may write what a player cannot see, as a sign for check does
			ns.others = append(ns.others, (*Notation)(n))
		} else if names = append(names, n.Name); strings.EqualFold(n.Name, name) {
			ns.all, name = slices.Insert(ns.all, 0, (*Notation)(n)), "own"
		} else {
			ns.all = append(ns.all, (*Notation)(n))
		}
	}
	if ns.chosen && name != "own" {
		return &dsl.Error{Message: fmt.Sprintf("%s has no notation called %q", g.Name(), name), Hint: "there are " + strings.Join(names, ", ")}
	}
	ns.shown = sync.OnceValue(func() *Notation {
		if len(ns.all) == 0 || name == "canonical" || !ns.chosen && ns.all[0].own().Clashes() {
			return nil
		}
		return ns.all[0]
	})
	g.core().Notations().Store(ns)
	return nil
}

// Notations returns those that people may type. A game with secrets has none.
func (g *Game) Notations() []*Notation { return slices.Clone(g.notations().all) }

// Notation returns the one in which people are shown the game, or nil for the canonical form. See [Config.Notation].
func (g *Game) Notation() *Notation { return g.notations().shown() }

// NotationFor returns the one that a format has, such as "pgn" or "uci", or nil.
func (g *Game) NotationFor(format string) *Notation {
	for _, n := range slices.Concat(g.notations().all, g.notations().others) {
		if slices.Contains(n.own().Formats, format) {
			return n
		}
	}
	return nil
}

// String returns its name.
func (n *Notation) String() string { return n.own().Name }

// Points returns the names of those points that have another, by their canonical ones.
func (n *Notation) Points() map[string]string { return maps.Clone(n.own().Points()) }

// Players returns them in the order that other programs have them: the first is the one who wins by "1-0".
func (n *Notation) Players() []string { return slices.Clone(n.own().Sides) }

// Settings returns the options by which a board knows the game in a protocol, with their values.
func (n *Notation) Settings() map[string]string { return maps.Clone(n.own().Options) }

// Turn returns how a canonical turn is written. It returns that as it is if the turn is not legal, or the notation
// could not be read back as the same one. A nil notation is the canonical one.
func (n *Notation) Turn(s *State, turn string) string {
	parsed, err := dsl.ParseTurn(turn)
	if _, begun := s.Begun(); n == nil || err != nil || begun {
		return turn
	}
	if steps, _ := s.core().Find(parsed); steps != nil { // there are none after a fault
		return n.own().WriteTurn(s.core(), notation.DecisionsOf(steps))
	}
	return turn
}

// History is [State.History] in this notation, or for nil in the canonical one.
func (n *Notation) History(s *State) []Turn {
	history := s.History()
	if n == nil {
		return history
	}
	for i, text := range s.core().Remember(n, func(before *core.State, turn []core.Played) string {
		return n.own().WriteTurn(before, notation.DecisionsOf(core.StepsOf(turn)))
	}) {
		history[i].Text = text
	}
	return history
}

// LeavesOut reports whether a list of turns omits the one that is due: a pass that leaves no choice.
func (n *Notation) LeavesOut(s *State) bool { return n.own().SkipsPasses && s.mustPass() }

// Position returns how a state is written, or "" if the notation has no form for that. It may hold less than
// [State.Position] does.
func (n *Notation) Position(s *State) (string, error) { return n.own().WritePosition(s.core()) }

// Play plays a turn as a record has it: in this notation, or else canonical. A pass that the notation leaves out is
// played first. It refuses a turn as [State.Play] does.
func (n *Notation) Play(s *State, text string) error {
	passed := n.LeavesOut(s) && !strings.EqualFold(text, "pass") && s.Play("pass") == nil
	turns, known, err := n.own().Match(s.core(), text)
	switch {
	case err == nil && len(turns) == 1:
		for _, d := range turns[0] {
			s.core().Apply(d)
		}
		return s.Err()
	case err == nil:
		// The same text may be a canonical turn, as it is for a move that the notation cannot write.
		if turn, _ := s.parseInFull(text); turn != "" && len(turns) == 0 {
			return s.Play(turn)
		} else if err = n.refusal(s, text, turns); !known {
			err = s.unread(text, n)
		}
	}
	if passed {
		s.Undo()
	}
	return err
}

// Recorded is what a record says of its game, beside the moves.
type Recorded struct {
	Params   map[string]string  // that its tags and moves imply
	Position string             // the start, for [Game.SetUp]; "" for the usual one
	Moves    []dsl.RecordedMove // those to play

	Winner   string // "" for a draw, and if it does not say
	Draw     bool
	Scores   map[string]float64 // by player; may be nil
	Margin   *float64           // the winner's lead, if it gives that
	Resigned bool               // the loser gave up
	Agreed   bool               // the result may rest on what the players agreed, and not on the board alone
	Doubt    string             // why it seems to be of another game
}

// ReadRecord returns what the script makes of a record. Tags that mean the same in every game are left to the caller.
func (n *Notation) ReadRecord(record *dsl.Record) (Recorded, error) {
	r, err := n.own().ReadRecord(record)
	return Recorded(r), err
}

// WriteTags gives a record the tags that the script wants for a game with this start and this outcome.
func (n *Notation) WriteTags(record *dsl.Record, start *State, outcome Recorded) error {
	return n.own().WriteTags(record, start.core(), own.Recorded(outcome))
}
