package ugi

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.org/rules/interp"
	"example.org/rules/interp/search"
)

const mostThreads = 512

func (s *connection) introduce() {
	s.say("id name %s", s.Name)
	s.say("id author the rules project")
	s.say("option name Level type combo default %s var %s", s.Level, strings.Join(search.Levels(), " var "))
	s.say("option name Threads type spin default %d min 1 max %d", s.Options.Threads, mostThreads)
	for _, p := range s.Game.Params() {
		s.say("option name %s type %s", p.Name, optionType(p))
	}
}

func optionType(p interp.Param) string {
	switch {
	case p.Type == "bool":
		return fmt.Sprint("check default ", p.Value)
	case p.Choices != nil:
		text := fmt.Sprint("combo default ", p.Value)
		for _, choice := range p.Choices {
			text += fmt.Sprint(" var ", choice)
		}
		return text
	case p.Type == "int" && p.Min != nil && p.Max != nil:
		return fmt.Sprintf("spin default %v min %v max %v", p.Value, p.Min, p.Max)
	}
	return fmt.Sprint("string default ", p.Value)
}

func (s *connection) setOption(text string) error {
	keyword, rest := firstWord(text)
	name, rest := firstWord(rest)
	separator, value := firstWord(rest)
	if keyword != "name" || separator != "value" {
		return errors.New(`write "setoption name NAME value VALUE"`)
	}
	switch {
	case slices.ContainsFunc(s.Game.Params(), func(p interp.Param) bool { return p.Name == name }):
		return s.setParam(name, value)
	case strings.EqualFold(name, "Level"):
		bot, err := search.New(strings.ToLower(value), s.Options)
		if err == nil {
			s.Level, s.bot = strings.ToLower(value), bot
		}
		return err
	case strings.EqualFold(name, "Threads"):
		threads, err := strconv.Atoi(value)
		if err != nil || threads < 1 || threads > mostThreads {
			return fmt.Errorf("the number of threads must be from 1 to %d", mostThreads)
		}
		s.Options.Threads = threads
		return nil
	}
	if s.speaksUCI {
		if known, err := s.setUCIOption(name, value); known {
			return err
		}
	}
	return fmt.Errorf("unknown option %q", name)
}

// setParam starts a new game with a parameter changed.
func (s *connection) setParam(name, value string) error {
	params := maps.Clone(s.params)
	params[name] = value
	game, err := s.Reload(params)
	if err != nil {
		return err
	}
	weights, err := s.Weights.For(game)
	if err == nil {
		s.params, s.Game, s.state = params, game, game.Start()
		s.Options.Weights, s.bot.Weights = weights, weights
	}
	return err
}
