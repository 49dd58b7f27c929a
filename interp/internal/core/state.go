package core

import (
	"slices"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/eval/reference"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/source"
	"example.org/rules/interp/internal/text/explain"
	"example.org/rules/interp/internal/text/notation"
)

// State is a game in progress: a machine, and the decisions that it has made.
type State struct {
	game    *Game
	machine *engine.Machine
	start   kernel.State
	played  []Played

	warnings []*dsl.Error // about the position that it was set up from
	views    []*View
}

// Played is a decision that has been made.
type Played struct {
	notation.Step
	Chooser  int
	EndsTurn bool
	Changes  []Change
	Veiled   string // in a View, how it is written if the viewer did not see all of it

	written *written // with the last decision of a turn; see Remember
}

type written struct {
	by   any
	text string
}

// Change is what a decision did to a point. Before and After are pieces, or kernel.NoPiece.
type Change struct{ Point, Before, After int }

// Game returns the game that is being played.
func (s *State) Game() *Game { return s.game }

// Machine returns the state's own machine. Whoever applies decisions to it must undo them again.
func (s *State) Machine() *engine.Machine { return s.machine }

// Words returns the present state of the machine, which must not be changed or kept. Their data lasts
// only while s is in use: see kernel.Game.Keep.
func (s *State) Words() kernel.State { return s.machine.State() }

// StartWords returns what the machine was set up from, which must not be changed.
func (s *State) StartWords() kernel.State { return s.start }

// Warnings returns why the position that the game was set up from cannot arise.
func (s *State) Warnings() []*dsl.Error { return slices.Clone(s.warnings) }

// Played returns the decisions since the start, which must not be changed or kept.
func (s *State) Played() []Played { return s.played }

// Reference returns a new reference machine that has made the same decisions.
func (s *State) Reference() *reference.Machine { return s.replay(len(s.played)) }

func (s *State) replay(decisions int) *reference.Machine {
	m := reference.From(s.game.kernel, s.start)
	for _, p := range s.played[:decisions] {
		m.Apply(p.Decision)
	}
	return m
}

// Clone returns a copy that goes its own way.
func (s *State) Clone() *State {
	return &State{game: s.game, machine: s.machine.Clone(), start: s.start, played: slices.Clone(s.played), warnings: s.warnings}
}

// Apply makes one of the machine's decisions, and keeps a record of it.
func (s *State) Apply(d kernel.Decision) Played {
	g, before := s.game.kernel, slices.Clone(s.Words())
	p := Played{Step: notation.StepOf(g, before, d), Chooser: g.Chooser(before)}
	p.EndsTurn = s.machine.Apply(d) || s.machine.Err() != nil
	p.Changes = changes(g, before, s.Words())
	s.played = append(s.played, p)
	s.game.CheckDice(s.machine)
	return p
}

func changes(g *kernel.Game, before, after kernel.State) (all []Change) {
	changed := g.Board.NewSet()
	for piece := range g.Pieces {
		was := g.PointsOf(before, piece)
		for i, word := range g.PointsOf(after, piece) {
			changed[i] |= was[i] ^ word
		}
	}
	for p := range changed.Points() {
		all = append(all, Change{p, g.At(before, p), g.At(after, p)})
	}
	return all
}

// UndoDecision takes back the latest decision, and reports whether there was one.
func (s *State) UndoDecision() bool {
	if len(s.played) == 0 {
		return false
	}
	s.machine.Undo()
	s.played = s.played[:len(s.played)-1]
	return true
}

// Undo takes back the turn in progress, or else the latest whole turn, and reports whether there was one.
func (s *State) Undo() bool {
	if !s.UndoDecision() {
		return false
	}
	for range s.Begun() {
		s.UndoDecision()
	}
	return true
}

// Begun returns the steps of the turn in progress.
func (s *State) Begun() []notation.Step {
	from := len(s.played)
	for from > 0 && !s.played[from-1].EndsTurn {
		from--
	}
	return StepsOf(s.played[from:])
}

// Turns returns the whole turns since the start, each as its decisions.
func (s *State) Turns() [][]Played { return turnsOf(s.played) }

func turnsOf(played []Played) (turns [][]Played) {
	from := 0
	for i, p := range played {
		if p.EndsTurn {
			turns, from = append(turns, played[from:i+1]), i+1
		}
	}
	return turns
}

// TurnTexts returns the whole turns since the start, as they are written.
func (s *State) TurnTexts() (texts []string) {
	for _, turn := range s.Turns() {
		texts = append(texts, notation.Text(StepsOf(turn)))
	}
	return texts
}

// Texts returns how each of the present decisions is written alone.
func (s *State) Texts(decisions []kernel.Decision) (texts []string) {
	for _, d := range decisions {
		texts = append(texts, notation.StepOf(s.game.kernel, s.Words(), d).String())
	}
	return texts
}

// StepsOf returns the steps of some decisions.
func StepsOf(played []Played) []notation.Step {
	steps := make([]notation.Step, len(played))
	for i, p := range played {
		steps[i] = p.Step
	}
	return steps
}

// Walk visits the legal turns, as notation.Walk does.
func (s *State) Walk(visit func([]notation.Step) bool) error {
	return notation.Walk(s.game.kernel, s.machine, s.Begun(), visit)
}

// Find returns the steps of a legal turn, those already begun included, or nil if it is not legal.
func (s *State) Find(turn dsl.Turn) ([]notation.Step, error) {
	return notation.Find(s.game.kernel, s.machine, s.Begun(), turn)
}

// Refusal says why a turn is not legal, and which rule refuses it.
func (s *State) Refusal(turn dsl.Turn) (string, *source.Place) {
	reason := explain.Refusal(s.replay(len(s.played)-len(s.Begun())), turn)
	return reason.Text, reason.Source
}

// Write returns the text of turns that follow each other from here, without playing them. The first goes on
// from the turn in progress.
func (s *State) Write(turns ...[]kernel.Decision) (texts []string) {
	m, steps := s.machine, s.Begun() // a clone would cost as much as the game is long
	for i, turn := range turns {
		for k, d := range turn {
			steps = append(steps, notation.StepOf(s.game.kernel, m.State(), d))
			if i+1 < len(turns) || k+1 < len(turn) { // the last may be slow to judge, and nothing follows
				m.Apply(d)
				defer m.Undo()
			}
		}
		texts, steps = append(texts, notation.Text(steps)), nil
	}
	return texts
}

// Remember returns a text for each whole turn. It asks write, with the state before the turn, only about those that it
// has not yet been asked about by the same writer.
func (s *State) Remember(writer any, write func(before *State, turn []Played) string) []string {
	turns := s.Turns()
	texts, earlier := make([]string, len(turns)), (*State)(nil)
	before := len(s.played) - len(s.Begun())
	for i, turn := range slices.Backward(turns) {
		before -= len(turn)
		last := &turn[len(turn)-1]
		if last.written == nil || last.written.by != writer {
			if earlier == nil {
				earlier = s.Clone()
			}
			for len(earlier.played) > before {
				earlier.UndoDecision()
			}
			last.written = &written{writer, write(earlier, turn)}
		}
		texts[i] = last.written.text
	}
	return texts
}
