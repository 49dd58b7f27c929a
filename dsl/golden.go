package dsl

import (
	"slices"
	"strings"
)

// A Golden is a golden file: cases that say what games must do.
type Golden struct {
	Cases []Case
	// Warnings name the lines that are allowed, but check nothing.
	Warnings []*Error

	data []byte
}

// A Case starts from a game's start position and runs its steps in order.
type Case struct {
	Title string
	Line  int
	Game  *GameLine // shared by the cases that follow one game line
	Steps []Step
}

// A GameLine names a script and sets its parameters.
type GameLine struct {
	Line   int
	Name   string
	Params []Param
}

// A Param is a parameter's value as it was written.
type Param struct{ Name, Value string }

// A Step is one line of a case, or all the lines that set up one position.
// Its keyword says which other fields are set:
//
//	play, moves, legal, illegal   Turns
//	refused                       Turns (one), Text
//	turn                          Player
//	at                            Point, Player, Kind; for an empty point, Point alone
//	expect                        Entries
//	sees                          Player, Entries
//	hidden                        Player, Names
//	history                       Player, Turns as that player saw them
//	perft                         Depth, Count
//	result                        Text: "ongoing", "draw" or "PLAYER wins"; Player if one wins
//	reason, error                 Text
//	score                         Player, Score
//	position                      Position, and Diagram if the pieces were drawn
type Step struct {
	Keyword string
	Line    int

	Turns               []string // as the product prints them
	Point, Player, Kind string
	Text                string
	Depth               int
	Count               uint64
	Score               float64
	Position            Position
	Diagram             *Diagram

	// Entries are in the order of the line, each a Position with that entry alone. Where a list of pieces is
	// empty, it has one whose Point is "-".
	Entries []Position

	// Players are all whom a result names. Player is the first of them.
	Players []string

	// Written are the Turns as the file has them, if it was read with [GoldenOptions.HasNotation].
	Written []string

	// Names are those of points and of variables.
	Names []string
}

// GoldenOptions say what else a golden file may hold.
type GoldenOptions struct {
	// HasNotation is asked about a turn or a position that is not canonical. If the game has a notation of its own, the turn is
	// kept as it is written, and so is the position, as the Text of its step.
	HasNotation func(*GameLine) bool
}

// ParseGolden reads the golden file called name. A file with no case and a case
// that checks nothing are errors.
func ParseGolden(name string, data []byte) (*Golden, error) { return GoldenOptions{}.Parse(name, data) }

// Parse is [ParseGolden] with the options.
func (o GoldenOptions) Parse(name string, data []byte) (*Golden, error) {
	r := goldenReader{GoldenOptions: o}
	if err := eachLine(name, data, r.read); err != nil {
		return nil, err
	}
	if fault := r.endCase(); fault != nil {
		return nil, fault
	}
	if r.cases == nil {
		return nil, &Error{File: name, Message: "the file has no case", Hint: `write "game NAME", then "case TITLE" and the lines that check it`}
	}
	r.endGame()
	return &Golden{Cases: r.cases, Warnings: r.warnings, data: slices.Clone(data)}, nil
}

type goldenReader struct {
	GoldenOptions
	cases    []Case
	game     *GameLine
	gameLine line
	open     *Case // the case being read
	caseLine line
	setup    *setupReader // the position being set up
	warnings []*Error
}

func (r *goldenReader) read(l line) *Error {
	if l.keyword == "" {
		return nil
	}
	if r.setup != nil && r.setup.drawing && isDecoration(l.code) {
		r.setup.diagram.add(l)
		return nil
	}
	if l.keyword == "game" || l.keyword == "case" {
		return r.heading(l)
	}
	form, isCheck := checks[l.keyword]
	l.hasNotation = func() bool { return r.HasNotation != nil && r.HasNotation(r.game) }
	switch {
	case !isCheck && !isSetup(l):
		return l.unknown(goldenKeywords())
	case r.open == nil:
		return l.errorf(`put "case TITLE" before it`, "this line is outside a case")
	case !isCheck:
		if r.setup == nil {
			r.setup = &setupReader{first: l}
		}
		return r.setup.read(l)
	}
	if fault := r.endSetup(); fault != nil {
		return fault
	}
	step, fault := form.step(l)
	if step.Keyword == "perft" && step.Depth == 0 && step.Count == 1 {
		r.warn(l, "this line checks nothing: perft 0 is 1 in every position", "perft 1 counts the legal turns")
	}
	if step.Turns != nil && step.Keyword != "refused" && l.touchesComment() {
		r.warn(l, "this # begins a comment, so the rest of the line is not read", "leave out the sign for mate, or put a space before a comment")
	}
	if r.HasNotation == nil {
		step.Written = nil
	}
	r.open.Steps = append(r.open.Steps, step)
	return fault
}

func (r *goldenReader) heading(l line) (fault *Error) {
	if fault = r.endCase(); fault != nil {
		return fault
	}
	switch {
	case l.keyword == "game":
		r.endGame()
		r.game, fault = readGameLine(l)
		r.gameLine = l
		return fault
	case r.game == nil:
		return l.errorf(`put "game NAME" before the first case`, "this case has no game")
	case len(l.args) == 0:
		return l.errorf("write: case TITLE", "this case has no title")
	}
	r.open, r.caseLine = &Case{Title: l.rest(0), Line: l.number, Game: r.game}, l
	return nil
}

func (r *goldenReader) endGame() {
	if r.game != nil && (r.cases == nil || r.cases[len(r.cases)-1].Game != r.game) {
		r.warn(r.gameLine, "this line checks nothing: it has no case", "a game line holds for the cases below it, up to the next game line")
	}
}

func (r *goldenReader) endSetup() *Error {
	if r.setup == nil {
		return nil
	}
	step, fault := r.setup.step()
	r.open.Steps, r.setup = append(r.open.Steps, step), nil
	return fault
}

func (r *goldenReader) endCase() *Error {
	if r.open == nil {
		return nil
	}
	if r.setup != nil {
		r.warnOfIdleSetup()
	}
	if fault := r.endSetup(); fault != nil {
		return fault
	}
	if !slices.ContainsFunc(r.open.Steps, func(s Step) bool { return s.Keyword != "position" }) {
		return r.caseLine.errorf("add a line such as moves, legal, at, expect or result", "this case checks nothing")
	}
	r.cases, r.open = append(r.cases, *r.open), nil
	return nil
}

// readGameLine takes all up to the first NAME=VALUE for the script, so that a
// path with spaces needs no quotes.
func readGameLine(l line) (*GameLine, *Error) {
	const usage = "write: game NAME [PARAMETER=VALUE ...], with no spaces around ="
	if len(l.args) == 0 {
		return nil, l.errorf(usage, "the game's name is missing")
	}
	n := 1
	for n < len(l.args) && !strings.Contains(l.args[n].text, "=") {
		n++
	}
	last := l.args[n-1]
	game := &GameLine{Line: l.number, Name: unquote(l.code[l.args[0].at : last.at+len(last.text)])}
	seen := map[string]bool{}
	for _, arg := range l.args[n:] {
		name, value, ok := strings.Cut(arg.text, "=")
		if !ok || value == "" || !namePattern.MatchString(name) {
			return nil, l.locate(arg.at, &Error{Message: quote(arg.text) + " does not set a parameter", Hint: usage})
		}
		if seen[name] {
			return nil, l.locate(arg.at, &Error{Message: "the parameter " + name + " is set twice"})
		}
		seen[name] = true
		game.Params = append(game.Params, Param{name, unquote(value)})
	}
	return game, nil
}

// String returns the line as a golden file or a saved game has it.
func (g GameLine) String() string {
	words := []string{"game", Quote(g.Name)}
	for _, p := range g.Params {
		words = append(words, p.Name+"="+Quote(p.Value))
	}
	return strings.Join(words, " ")
}
