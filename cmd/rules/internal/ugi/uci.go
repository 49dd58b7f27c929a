package ugi

// UCI, from which UGI is derived. It has other names for a few things, and its own notation.

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"example.org/rules/interp"
)

// uciLimits are UGI's limits of "go" by their names in UCI, for the side that UCI has first.
var uciLimits = map[string]string{"wtime": "p1time", "btime": "p2time", "winc": "p1inc", "binc": "p2inc"}

// notation returns nil unless the other side has said "uci".
func (s *connection) notation() *interp.Notation {
	if !s.speaksUCI {
		return nil
	}
	return s.Game.NotationFor("uci")
}

func (s *connection) beginUCI() error {
	if s.speaksUCI = s.Game.NotationFor("uci") != nil; !s.speaksUCI {
		return errors.New(s.Game.Name() + ` has no notation for UCI: say "ugi", or give the script uci() of @std/san.star`)
	}
	s.introduce()
	settings := s.notation().Settings()
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if value := settings[name]; value == "true" || value == "false" {
			s.say("option name %s type check default %s", name, value)
		} else {
			s.say("option name %s type combo default %s var %[2]s", name, value)
		}
	}
	s.say("uciok")
	return nil
}

// setUCIOption reports whether it has dealt with an option. Boards set some without asking whether there are such.
func (s *connection) setUCIOption(name, value string) (bool, error) {
	for fixed, wanted := range s.notation().Settings() {
		if strings.EqualFold(name, fixed) && !strings.EqualFold(value, wanted) {
			return true, errors.New("this engine plays only with " + fixed + " " + wanted)
		} else if strings.EqualFold(name, fixed) {
			return true, nil
		}
	}
	return slices.Contains([]string{"hash", "ponder", "multipv", "ownbook", "uci_analysemode", "uci_opponent"}, strings.ToLower(name)), nil
}

// asUGI renames the limits of "go", and drops what it cannot heed.
func (s *connection) asUGI(text string) string {
	text, _, _ = strings.Cut(text, "searchmoves")
	words := strings.Fields(text)
	for i, word := range words {
		if name := uciLimits[word]; name != "" && s.notation().Players()[0] == s.Game.Players()[0] {
			words[i] = name
		} else if name != "" {
			words[i] = strings.NewReplacer("1", "2", "2", "1").Replace(name)
		} else if word == "ponder" {
			words[i] = "infinite"
		}
	}
	return strings.Join(words, " ")
}
