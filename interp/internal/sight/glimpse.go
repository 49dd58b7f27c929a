package sight

// What a viewer sees of another's decision.
//
// One that the script keeps secret is concealed. So is one that names a point which the viewer cannot see, since a
// script that hides a piece would otherwise give it away in the list of turns.

import (
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
)

// Veil says how much of a decision is concealed.
type Veil uint8

// The veils, with how a decision is then written.
const (
	Open      Veil = iota // in full
	NoKind                // ?@c3
	NoValue               // bid=?
	Concealed             // ?
)

// allRevealed stands for the Reveals where nothing at all is concealed any more.
const allRevealed = ^uint64(0)

// Glimpse is what a viewer sees of a decision. Equal ones look the same.
type Glimpse struct {
	Veil     Veil
	Spelling kernel.Spelling // of an Open one; with NoKind its point alone, and with NoValue a number for its word
}

// Step is a decision that has been made, before any secret is thought of.
type Step struct {
	Pick     *kernel.Pick
	Spelling kernel.Spelling
	veil     Veil // by its points
	point    int  // whose piece shows whether it is veiled, or NoPoint
}

// Begin is due just before a decision is made, and End just after.
func (e *Eye) Begin(m *engine.Machine, d kernel.Decision) Step {
	g := e.game
	step := Step{Pick: g.PickOf(d), Spelling: g.Spell(m.State(), d), point: d.Target()}
	if step.Pick.Act == kernel.ActBecome {
		step.point = g.Target(m.State())
	}
	if !e.covers || e.Makes(step.Pick.Chooser) {
		step.point = kernel.NoPoint
	}
	if step.point == kernel.NoPoint {
		return step
	}
	switch step.Pick.Act {
	case kernel.ActMove:
		if e.survey(m); e.unseen(d.Origin()) {
			step.veil, step.point = Concealed, kernel.NoPoint
		}
	case kernel.ActRemove:
		if e.survey(m); e.unseen(step.point) {
			step.veil = Concealed
		}
		step.point = kernel.NoPoint
	case kernel.ActPoint:
		if e.survey(m); !e.fog.Has(step.point) {
			step.point = kernel.NoPoint
		}
	default:
	}
	return step
}

// End completes a step.
func (e *Eye) End(m *engine.Machine, step *Step) {
	if step.point == kernel.NoPoint {
		return
	}
	e.survey(m)
	switch act, p := step.Pick.Act, step.point; {
	case act == kernel.ActPoint:
		if e.fog.Has(p) {
			step.veil = NoValue
		}
	case e.unseen(p), act == kernel.ActBecome && e.faceDown.Has(p):
		step.veil = Concealed
	case act == kernel.ActPlace && e.faceDown.Has(p) && step.Pick.Label != "":
		step.veil = NoKind
	}
}

// Covers reports whether a point of a machine's state is in fog or invisible, or has a piece that lies face down.
func (e *Eye) Covers(m *engine.Machine, p int) bool {
	e.survey(m)
	return e.unseen(p) || e.faceDown.Has(p) && e.game.At(m.State(), p) != kernel.NoPiece
}

func (e *Eye) unseen(p int) bool { return e.fog.Has(p) || e.invisible.Has(p) }

// Makes reports whether the viewer follows a chooser's decisions one by one, and not turn by turn.
func (e *Eye) Makes(chooser int) bool { return chooser == e.viewer || e.viewer == Referee }

// Glimpse returns what the viewer sees of a step, once some of the game's Reveals have held.
func (e *Eye) Glimpse(step Step, revealed uint64) Glimpse {
	veil := e.secrecy(step.Pick, revealed)
	if veil == Open && revealed != allRevealed {
		veil = step.veil
	}
	//exhaustive:enforce
	switch veil {
	case Open:
		return Glimpse{Open, step.Spelling}
	case NoKind:
		return Glimpse{NoKind, step.Spelling.Points()}
	case NoValue:
		return Glimpse{NoValue, kernel.Spelling(e.labels[step.Pick.Label])}
	case Concealed:
	}
	return Glimpse{Veil: Concealed}
}

func (e *Eye) secrecy(pick *kernel.Pick, revealed uint64) (veil Veil) {
	if e.Makes(pick.Chooser) || revealed == allRevealed {
		return Open
	}
	for s := pick.Secret; s != nil; s = s.Outer {
		switch {
		case e.viewer >= 0 && s.SeenBy>>e.viewer&1 != 0, s.Until&revealed != 0:
		case s.Label == "":
			return Concealed
		default:
			veil = NoValue
		}
	}
	return veil
}

// MayMiss reports whether the viewer may fail to see a decision of a pick, judging by the pick alone.
func (e *Eye) MayMiss(pick *kernel.Pick) bool {
	byPoints := e.covers && (pick.HasTarget() || pick.Act == kernel.ActBecome) && !e.Makes(pick.Chooser)
	return byPoints || e.secrecy(pick, 0) != Open
}

// Adds reports whether a glimpse is written after those of the turn so far. A decision to stop is not, and a row of
// concealed ones is one, so that their number stays unknown.
func (g Glimpse) Adds(earlier []Glimpse) bool {
	if g.Veil == Open {
		return g.Spelling != kernel.Unwritten
	}
	return len(earlier) == 0 || earlier[len(earlier)-1] != g
}
