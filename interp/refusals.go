package interp

// The errors for turns that are not played.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/internal/grammar"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/text/notation"
	"example.org/rules/interp/wording"
)

func (s *State) malformed(typed string, cause error) error {
	refusal := &TurnError{Kind: ErrMalformed, Turn: strings.TrimSpace(typed), Reason: cause.Error()}
	if syntax, ok := errors.AsType[*dsl.Error](cause); ok {
		// The message of package dsl starts with the kind and the quoted turn, which a TurnError adds itself.
		refusal.Reason, refusal.Hint = syntax.Message, syntax.Hint
		if _, reason, cut := strings.Cut(syntax.Message, `": `); cut {
			refusal.Reason = reason
		}
	}
	refusal.Reason = s.withPass(refusal.Reason)
	return refusal
}

func ambiguous(typed string, fits []string) error {
	reason := "it could be " + wording.Either(fits)
	return &TurnError{Kind: ErrAmbiguous, Turn: strings.TrimSpace(typed), Reason: reason, Fits: fits}
}

func (s *State) illegal(turn dsl.Turn) *TurnError {
	refusal := &TurnError{Kind: ErrIllegal, Turn: turn.String()}
	begun := notation.Join(s.core().Begun())
	switch {
	case s.Result().Over:
		refusal.Reason = s.whyOver()
	case !notation.Begins(begun, turn):
		refusal.Reason = "this turn has begun with " + begun.String()
	default:
		reason, source := s.core().Refusal(turn)
		if refusal.Reason = s.withPass(reason); source != nil {
			refusal.File, refusal.Line = source.File, source.Line
		}
	}
	return refusal
}

func (s *State) whyOver() string {
	r := s.Result()
	return fmt.Sprintf("the game is over (%v: %s)", r, r.Reason)
}

// mustPass reports whether the only legal turn is a pass.
func (s *State) mustPass() bool {
	decisions := s.core().Machine().Decisions(nil)
	if len(decisions) != 1 || len(s.core().Begun()) > 0 || decisions[0].Target() != kernel.NoPoint {
		return false
	}
	turns, _ := s.Turns() // a fault leaves none
	return slices.Equal(turns, []string{"pass"})
}

func (s *State) withPass(reason string) string {
	if s.mustPass() && !strings.Contains(reason, "must pass") {
		reason += "; there is no other turn, so " + s.Player() + " must pass"
	}
	return reason
}

// refusal is for a text of this notation that fits no legal turn, or several.
func (n *Notation) refusal(s *State, text string, fitting [][]kernel.Decision) error {
	if len(fitting) > 0 {
		var fits []string
		for _, turn := range fitting {
			fits = append(fits, s.core().Write(turn)[0])
		}
		return ambiguous(text, fits)
	}
	if s.Result().Over {
		return &TurnError{Kind: ErrIllegal, Turn: text, Reason: s.whyOver()}
	}
	meant, problem := n.own().Meant(s.core(), text)
	if meant == nil {
		return &TurnError{Kind: ErrIllegal, Turn: text, Reason: s.withPass(problem)}
	}
	refusal := s.illegal(meant)
	refusal.Turn, refusal.Meant, refusal.Hint = text, refusal.Turn, n.translate(refusal.Reason)
	return refusal
}

var pointInWords = regexp.MustCompile(`[a-wyz][a-z]?[0-9]+`)

// translate says what the notation calls the points of a reason.
func (n *Notation) translate(reason string) string {
	var pairs []string
	for _, point := range pointInWords.FindAllString(reason, wording.MostAlternatives) {
		if name := n.own().Points()[point]; name != "" && !slices.Contains(pairs, point+" is "+name) {
			pairs = append(pairs, point+" is "+name)
		}
	}
	if pairs == nil {
		return ""
	}
	return "in " + n.String() + ", " + wording.List(pairs, "and")
}

// unread is for a text of a record that its notation does not know.
func (s *State) unread(text string, n *Notation) error {
	if parsed, _ := dsl.ParseTurn(text); s.isCanonical(text) {
		return s.illegal(parsed)
	}
	return s.orForeign(text, &TurnError{Kind: ErrMalformed, Turn: text, Reason: "it is no turn in " + n.String()})
}

// orForeign names the notation that a text seems to be in, which tells more than any other refusal.
func (s *State) orForeign(text string, refusal error) error {
	if s.isCanonical(text) || grammar.NotationOf(text) == "" {
		return refusal
	}
	if _, isPoint := s.kernel().Board.Find(strings.ToLower(text)); isPoint {
		return refusal
	}
	foreign := s.Game().foreign(text)
	return &TurnError{Kind: ErrMalformed, Turn: strings.TrimSpace(text), Reason: foreign.Message, Hint: foreign.Hint}
}

func (g *Game) foreign(text string) *dsl.Error {
	fault := &dsl.Error{
		Message: "it looks like " + grammar.NotationOf(text) + ", and this game has no such notation",
		Hint:    `"rules moves --json" shows how turns and positions are written, and "rules doc notation" how a script adds a notation`,
	}
	var names []string
	for _, n := range g.Notations() {
		names = append(names, n.String())
	}
	if slices.Contains(names, grammar.NotationOf(text)) {
		fault.Message = "it looks like " + grammar.NotationOf(text) + ", but is none of this game's turns or positions"
	} else if names != nil {
		fault.Hint = "beside the canonical form, it has " + wording.List(names, "and")
	}
	return fault
}
