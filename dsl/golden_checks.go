package dsl

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A checkForm is how one kind of line in a case is written and read.
type checkForm struct {
	usage       string
	least, most int // arguments
	read        func(l line, step *Step) *Error
}

const anyNumber = math.MaxInt

var checks = map[string]checkForm{
	"play":    {"play TURN ...", 1, anyNumber, readTurns},
	"moves":   {"moves [TURN ...]", 0, anyNumber, readTurns},
	"legal":   {"legal TURN ...", 1, anyNumber, readTurns},
	"illegal": {"illegal TURN ...", 1, anyNumber, readTurns},
	"refused": {"refused TURN TEXT", 2, anyNumber, readRefusal},
	"turn":    {"turn PLAYER", 1, 1, readPlayer},
	"at":      {"at POINT PLAYER [KIND], or at POINT empty", 2, 3, readOccupant},
	"expect":  {expectUsage, 1, anyNumber, readExpected},
	"sees":    {"sees PLAYER ENTRY ...", 2, anyNumber, readSeen},
	"hidden":  {"hidden PLAYER POINT or VARIABLE ...", 2, anyNumber, readHidden},
	"history": {"history PLAYER TURN ...", 2, anyNumber, readHistory},
	"perft":   {"perft DEPTH COUNT", 2, 2, readPerft},
	"result":  {resultUsage, 1, anyNumber, readResult},
	"place":   {"place PLAYER NUMBER", 2, 2, readPlace},
	"reason":  {"reason TEXT", 1, anyNumber, readText},
	"error":   {"error TEXT", 1, anyNumber, readText},
	"score":   {"score PLAYER NUMBER", 2, 2, readScore},
}

// GoldenLines returns how each kind of line in a golden file is written, by its keyword: "perft DEPTH COUNT".
// With setUp it has the lines that set up a position, and else all the others.
func GoldenLines(setUp bool) map[string]string {
	if setUp {
		return map[string]string{
			"position": "position ENTRY ...", "board": "board", "mover": "mover PLAYER", "hand": "hand PLAYER [KIND] NUMBER", "var": "var NAME VALUE",
		}
	}
	lines := map[string]string{"game": "game NAME [PARAMETER=VALUE ...]", "case": "case TITLE"}
	for keyword, form := range checks {
		lines[keyword] = form.usage
	}
	return lines
}

func goldenKeywords() []string {
	return slices.Concat([]string{"game", "case"}, slices.Sorted(maps.Keys(checks)), setupKeywords)
}

func (f checkForm) step(l line) (Step, *Error) {
	step := Step{Keyword: l.keyword, Line: l.number}
	if fault := l.wantArgs(f.least, f.most, f.usage); fault != nil {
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
