package interp

// Reading what a person types.

import (
	"errors"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/internal/grammar"
	"example.org/rules/interp/internal/text/notation"
)

// Parse returns the legal turn that a person means by what they typed, written in full. A turn written in full always
// means itself. Next comes any shorter form that fits exactly one legal turn, such as "a1a2" or "c3", and then the
// game's own notations; [Config.Notation] can put those before the short forms. Routes that the game merges are one turn
// here too. Anything else is refused with a [*TurnError].
func (s *State) Parse(typed string) (string, error) {
	if turn, err := s.parseInFull(typed); turn != "" || err != nil {
		return turn, err
	}
	ns := s.Game().notations()
	if ns.chosen {
		if turn, known, err := s.parseOwn(typed, ns.all); known {
			return turn, err
		}
	}
	turn, err := s.parseShort(typed)
	if err == nil && typed != strings.ToLower(typed) {
		for _, n := range ns.all {
			n.own().WarnOfClash(strings.TrimSpace(typed))
		}
	}
	if !errors.As(err, new(*TurnError)) {
		return turn, err
	}
	// A point of the board stays that point, even where a notation gives its name to another.
	_, isPoint := s.kernel().Board.Find(strings.ToLower(strings.TrimSpace(typed)))
	usable := slices.DeleteFunc(slices.Clone(ns.all), func(n *Notation) bool { return isPoint && n.own().Clashes() })
	turn, known, ownErr := s.parseOwn(typed, usable)
	switch {
	case known && (ownErr == nil || !s.isCanonical(typed) && !errors.Is(err, ErrAmbiguous)):
		return turn, ownErr
	case errors.Is(err, ErrAmbiguous):
		return "", err
	}
	return "", s.orForeign(typed, err)
}

// parseInFull returns "" unless the text is a legal turn in the canonical form.
func (s *State) parseInFull(text string) (string, error) {
	parsed, err := dsl.ParseTurn(text)
	if err != nil {
		return "", nil //nolint:nilerr // it may be in another form
	}
	steps, err := s.core().Find(parsed)
	if steps == nil {
		return "", err
	}
	return notation.Text(steps), err
}

// isCanonical reports whether a text is a turn on this board, legal or not, and no mere word.
func (s *State) isCanonical(text string) bool {
	turn, err := dsl.ParseTurn(text)
	offBoard := func(name string) bool {
		_, found := s.kernel().Board.Find(name)
		return !found
	}
	return err == nil && turn[0].Kind != dsl.Named && len(turn[0].Name) != 1 && !slices.ContainsFunc(turn[0].Points, offBoard)
}

// parseOwn reports whether any of the notations knows the text.
func (s *State) parseOwn(text string, among []*Notation) (turn string, known bool, err error) {
	text = strings.TrimSpace(text)
	for _, n := range among {
		turns, knows, fault := n.own().Match(s.core(), text)
		switch {
		case fault != nil:
			return "", true, fault
		case len(turns) == 1:
			return s.core().Write(turns[0])[0], true, nil
		case knows && !known:
			known, err = true, n.refusal(s, text, turns)
		}
	}
	return "", known, err
}

func (s *State) parseShort(typed string) (string, error) {
	legal, err := s.Routes()
	if err != nil && !errors.Is(err, ErrTooManyTurns) {
		return "", err
	}
	parsed, syntaxErr := dsl.ParseTurn(typed)
	switch fits := s.core().Distinct(dsl.MatchTurn(typed, legal)); {
	case len(fits) == 1:
		return fits[0], nil
	case len(fits) > 1:
		return "", ambiguous(typed, fits)
	case syntaxErr == nil:
		return "", s.illegal(parsed)
	}
	if meant := s.guess(typed, legal); meant != nil {
		return "", s.illegal(meant)
	}
	return "", s.malformed(typed, syntaxErr)
}

// guess returns the turn that a short form which fits no legal turn most likely stands for, so that it can be
// refused with a reason: two points are a move, unless a turn places two pieces, and one point a placement if
// pieces are being placed.
func (s *State) guess(typed string, legal []string) dsl.Turn {
	typed = strings.ToLower(strings.Join(strings.Fields(typed), ""))
	if dsl.IsPoint(typed) {
		decisions := s.Decisions()
		if i := slices.IndexFunc(decisions, func(d Decision) bool { return d.Action == Place }); i >= 0 {
			return dsl.Turn{{Kind: dsl.Place, Name: decisions[i].Label, Points: []string{typed}}}
		}
	}
	const longestPoint = len("zz4096ne")
	for cut := range min(len(typed), longestPoint+1) {
		if from, to := typed[:cut], typed[cut:]; dsl.IsPoint(from) && dsl.IsPoint(to) {
			if len(legal) > 0 && legal[0][0] == '@' && strings.Contains(legal[0], ",@") {
				return dsl.Turn{{Kind: dsl.Place, Points: []string{from}}, {Kind: dsl.Place, Points: []string{to}}}
			}
			return dsl.Turn{{Kind: dsl.Move, Points: []string{from, to}}}
		}
	}
	return nil
}

// PlayTyped plays a list of turns as a person types it: each in any form that [State.Parse] takes, with or without
// numbers such as "1.". A pass that the game's notation leaves out is played when it is due. It stops at a turn that
// fails, and returns how many of the list came before that one.
func (s *State) PlayTyped(list string) (int, error) {
	words := grammar.WithoutMoveNumbers(dsl.SplitTurns(list))
	for i := 0; i < len(words); i++ {
		err := s.playTyped(words[i])
		if !errors.As(err, new(*TurnError)) {
			if err != nil {
				return i, err
			}
			continue
		}
		parts := s.split(words[i])
		if parts == nil {
			return i, err
		}
		words = slices.Replace(words, i, i+1, parts...)
		i--
	}
	return len(words), nil
}

func (s *State) playTyped(word string) error {
	if _, err := dsl.ParseTurn(word); err != nil {
		for _, n := range s.Game().notations().all {
			if n.LeavesOut(s) {
				return n.Play(s, word)
			}
		}
	}
	turn, err := s.Parse(word)
	if err != nil {
		return err
	}
	return s.Play(turn)
}

// split returns the turns of a word in which a notation runs several together, or nil.
func (s *State) split(word string) []string {
	for _, n := range s.Game().notations().all {
		parts, err := n.own().Split(word)
		if err != nil {
			n.own().Warn("split_turns", err)
		} else if parts != nil && !slices.ContainsFunc(parts, func(part string) bool { return len(part) >= len(word) }) && len(parts) <= len(word) {
			return parts
		}
	}
	return nil
}
