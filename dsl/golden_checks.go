package dsl

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.org/rules/internal/grammar"
)

// A checkForm is how one kind of line in a case is read.
type checkForm struct {
	least, most int // arguments
	read        func(l line, step *Step) *Error
}

const anyNumber = math.MaxInt

var checks = map[string]checkForm{
	"play":    {1, anyNumber, readTurns},
	"moves":   {0, anyNumber, readTurns},
	"legal":   {1, anyNumber, readTurns},
	"illegal": {1, anyNumber, readTurns},
	"refused": {2, anyNumber, readRefusal},
	"turn":    {1, 1, readPlayer},
	"at":      {2, 3, readOccupant},
	"expect":  {1, anyNumber, readExpected},
	"sees":    {2, anyNumber, readSeen},
	"hidden":  {2, anyNumber, readHidden},
	"history": {2, anyNumber, readHistory},
	"perft":   {2, 2, readPerft},
	"result":  {1, anyNumber, readResult},
	"place":   {2, 2, readPlace},
	"reason":  {1, anyNumber, readText},
	"error":   {1, anyNumber, readText},
	"score":   {2, 2, readScore},
}

func goldenKeywords() []string {
	return slices.Concat([]string{"game", "case"}, slices.Sorted(maps.Keys(checks)), setupKeywords)
}

func (f checkForm) step(l line) (Step, *Error) {
	step := Step{Keyword: l.keyword, Line: l.number}
	if fault := l.wantArgs(f.least, f.most, grammar.GoldenLines[l.keyword]); fault != nil {
		return step, fault
	}
	fault := f.read(l, &step)
	return step, fault
}

func (l line) wantArgs(least, most int, usage string) *Error {
	if len(l.args) < least {
		return l.locate(len(l.code), &Error{Message: "the " + l.keyword + " line ends too soon", Hint: "write: " + usage})
	}
	if len(l.args) > most {
		return l.locate(l.args[most].at, &Error{Message: "unexpected " + quote(l.rest(most)), Hint: "write: " + usage})
	}
	return nil
}

func readTurns(l line, step *Step) (fault *Error) {
	if step.Turns, step.Written, fault = l.turns(l.args); fault == nil && step.Turns == nil && l.keyword == "play" {
		return l.errorf("write: play TURN ...", "the play line has only numbers")
	}
	return fault
}

func readRefusal(l line, step *Step) (fault *Error) {
	words := joinCommas(l.args)
	if len(words) < 2 {
		return l.errorf("write: refused TURN TEXT", "the text of the refusal is missing")
	}
	if step.Turns, step.Written, fault = l.turns(words[:1]); fault != nil {
		return fault
	}
	return step.expectText(l, l.code[words[1].at:])
}

func readText(l line, step *Step) *Error { return step.expectText(l, l.rest(0)) }

func (s *Step) expectText(l line, written string) *Error {
	if s.Text = unquote(written); s.Text == "" {
		return l.errorf("give some words that the message must contain", "an empty text checks nothing")
	}
	return nil
}

func readPlayer(l line, step *Step) *Error {
	step.Player = unquote(l.args[0].text)
	return nil
}

func readOccupant(l line, step *Step) *Error {
	if step.Point = plainPath(l.args[0].text); !IsPoint(step.Point) {
		return l.locate(l.args[0].at, notAPoint(l.args[0].text))
	}
	if strings.EqualFold(l.args[1].text, "empty") {
		return l.wantArgs(2, 2, "at POINT empty")
	}
	step.Player = unquote(l.args[1].text)
	step.Kind = unquote(l.rest(2))
	return nil
}

func readPerft(l line, step *Step) *Error {
	depth, fault := l.wholeNumber(0, 16)
	if fault != nil {
		return fault
	}
	step.Depth = int(depth)
	step.Count, fault = l.wholeNumber(1, 64)
	return fault
}

var scorePattern = regexp.MustCompile(`^([-+]?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?)(?:/([1-9][0-9]*))?$`)

func readScore(l line, step *Step) *Error {
	step.Player = unquote(l.args[0].text)
	if match := scorePattern.FindStringSubmatch(dashes.Replace(l.args[1].text)); match != nil {
		score, err := strconv.ParseFloat(match[1], 64)
		if divisor, _ := strconv.ParseFloat(match[2], 64); divisor > 0 {
			score /= divisor
		}
		if step.Score = score; err == nil {
			return nil
		}
	}
	return l.locate(l.args[1].at, &Error{Message: quote(l.args[1].text) + " is not a score", Hint: "write a number such as 3, -1, 6.5 or 1/2"})
}
