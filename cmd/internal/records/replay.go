// Package records plays the games of other programs' files by a script's rules, and writes games as such files.
//
// The tags that mean the same in every game are dealt with here, and the rest by the script's notation.
package records

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.org/rules/cmd/internal/session"
	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/wording"
)

// These tags of ours hold what a format's own cannot. Their names are valid in every format.
const (
	paramsTag   = "RULESPARAMS"
	positionTag = "RULESPOSITION"
)

const mostSettings = 16 // of the parameters, that stay loaded

// A Script replays records. It is safe for concurrent use.
type Script struct {
	base  *interp.Game
	given map[string]string
	load  func(params map[string]string) (*interp.Game, error)

	mu    sync.Mutex
	games map[string]func() (*interp.Game, error)
}

// NewScript loads a game with the given parameters, which hold whatever a record says.
func NewScript(given map[string]string, load func(params map[string]string) (*interp.Game, error)) (*Script, error) {
	base, err := load(given)
	return &Script{base: base, given: given, load: load}, err
}

// Game returns the game as it is before any record has set a parameter.
func (s *Script) Game() *interp.Game { return s.base }

func (s *Script) with(params map[string]string) (*interp.Game, error) {
	for _, p := range s.base.Params() {
		if _, given := s.given[p.Name]; given || params[p.Name] == fmt.Sprint(p.Value) {
			delete(params, p.Name)
		}
	}
	if len(params) == 0 {
		return s.base, nil
	}
	maps.Copy(params, s.given)
	key := fmt.Sprintf("%q", params)
	s.mu.Lock()
	if s.games[key] == nil {
		if len(s.games)%mostSettings == 0 {
			s.games = map[string]func() (*interp.Game, error){}
		}
		s.games[key] = sync.OnceValues(func() (*interp.Game, error) { return s.load(params) })
	}
	load := s.games[key]
	s.mu.Unlock()
	return load()
}

// notationFor lets PGN and PDN stand in for each other, since files are not always named for what they hold.
func notationFor(game *interp.Game, format dsl.RecordFormat) *interp.Notation {
	other := map[dsl.RecordFormat]dsl.RecordFormat{dsl.PGN: dsl.PDN, dsl.PDN: dsl.PGN}[format]
	return cmp.Or(game.NotationFor(string(format)), game.NotationFor(string(other)))
}

// Reads says why a game cannot have records of a format. With no notation, those of PGN may hold canonical turns.
func Reads(game *interp.Game, format dsl.RecordFormat) error {
	if format == dsl.PGN || format == dsl.PDN || notationFor(game, format) != nil {
		return nil
	}
	return errNoNotation(game, format)
}

func errNoNotation(game *interp.Game, format dsl.RecordFormat) error {
	fault := &dsl.Error{Message: fmt.Sprintf("%s has no notation for %s", game.Name(), format), Hint: `"rules doc notation" tells how a script adds one`}
	var others []string
	for _, other := range []dsl.RecordFormat{dsl.PGN, dsl.PDN, dsl.SGF} {
		if game.NotationFor(string(other)) != nil {
			others = append(others, other.String())
		}
	}
	if others != nil {
		fault.Hint = "it has one for " + wording.List(others, "and")
	}
	return fault
}

// A Game is a record that has been played, as far as the rules allow.
type Game struct {
	*session.Session // nil if it could not be begun
	Record           *dsl.Record
	Says             interp.Recorded
	Warnings         []*dsl.Error

	file     string
	notation *interp.Notation // may be nil
}

func (g *Game) errorf(format string, args ...any) *dsl.Error {
	return &dsl.Error{File: g.file, Line: g.Record.Line, Message: fmt.Sprintf(format, args...)}
}

func (g *Game) warnf(format string, args ...any) {
	g.Warnings = append(g.Warnings, g.errorf("warning: %s: %s", g.Record.Title(), fmt.Sprintf(format, args...)))
}

// Replay plays a record of the file. With a failure the game stands before the turn that it names.
func (s *Script) Replay(file string, record *dsl.Record) (*Game, *dsl.Error) {
	g := &Game{Record: record, file: file}
	state, err := s.begin(g)
	if err != nil {
		return g, g.errorf("%v", err)
	}
	defer func() { g.Session = session.New(state) }()
	for _, warning := range state.Warnings() {
		g.warnf("%s", strings.TrimPrefix(warning.Message, "warning: "))
	}
	for i, move := range g.Says.Moves {
		if err := g.play(state, move); err != nil {
			failure := g.errorf("turn %d, %s", i+1, describe(move, err))
			failure.Line, failure.Col = move.Line, move.Col
			if refusal, ok := errors.AsType[*interp.TurnError](err); ok {
				failure.Hint = refusal.Hint
			}
			return g, failure
		}
	}
	return g, nil
}

func describe(move dsl.RecordedMove, err error) string {
	if move.Colour != "" {
		move.Text = move.Colour + "[" + move.Text + "]"
	}
	refusal, refused := errors.AsType[*interp.TurnError](err)
	switch {
	case !refused:
		return fmt.Sprintf("%s: %v", move.Text, err)
	case refusal.File != "":
		return fmt.Sprintf("%s: %s (%s:%d)", move.Text, refusal.Reason, refusal.File, refusal.Line)
	}
	return move.Text + ": " + refusal.Reason
}

func (s *Script) begin(g *Game) (state *interp.State, err error) {
	record := g.Record
	if g.Says, err = read(s.base, record); err != nil {
		return nil, err
	}
	if g.Says.Doubt != "" {
		g.warnf("this may be another game than %s: %s", s.base.Name(), g.Says.Doubt)
	}
	for _, setting := range dsl.Fields(record.Tag(paramsTag)) {
		name, value, _ := strings.Cut(setting, "=")
		g.Says.Params[name] = unquoted(value)
	}
	game, err := s.with(g.Says.Params)
	if err != nil {
		return nil, err
	}
	if g.notation = notationFor(game, record.Format); g.Says.Position == "" {
		state = game.Start()
		return state, state.Err()
	}
	begun, err := session.Start(game, g.Says.Position)
	if err != nil {
		return nil, fmt.Errorf("its position cannot be set up: %w", err)
	}
	return begun.State(), nil
}

// read adds the common tags to what the script makes of a record.
func read(game *interp.Game, record *dsl.Record) (says interp.Recorded, err error) {
	says.Moves = record.Moves
	players := game.Players()
	if n := notationFor(game, record.Format); n != nil {
		if says, err = n.ReadRecord(record); err != nil {
			return says, err
		}
		players = n.Players()
	}
	if says.Params == nil {
		says.Params = map[string]string{}
	}
	says.Position = cmp.Or(record.Tag(positionTag), says.Position, record.Tag("FEN"))
	if says.Winner == "" && !says.Draw {
		switch strings.NewReplacer("½", "1/2", "–", "-", ":", "-", " ", "").Replace(record.Tag("Result")) {
		case "1-0", "2-0":
			says.Winner = players[0]
		case "0-1", "0-2":
			says.Winner = players[len(players)-1]
		case "1/2-1/2", "1/2", "1-1":
			says.Draw = true
		}
	}
	says.Resigned = says.Resigned || strings.Contains(strings.ToLower(record.Tag("Termination")), "resign")
	return says, nil
}

func (g *Game) play(state *interp.State, move dsl.RecordedMove) error {
	if g.notation == nil {
		turn, err := state.Parse(move.Text)
		if err != nil {
			return err
		}
		return state.Play(turn)
	}
	if move.Colour != "" && !state.Result().Over && !g.notation.LeavesOut(state) {
		if player := state.Player(); colourOf(g.notation, player) != move.Colour {
			return &interp.TurnError{Reason: "it is the turn of " + player}
		}
	}
	return g.notation.Play(state, move.Text)
}

func colourOf(n *interp.Notation, player string) string {
	if slices.Index(n.Players(), player) == 0 {
		return "B"
	}
	return "W"
}

// Conclude ends by resignation a game that is still going on the board, if its record says so.
func (g *Game) Conclude() {
	for _, player := range g.Game().Players() {
		if g.Says.Resigned && g.Says.Winner != "" && player != g.Says.Winner {
			_ = g.ResignFor(player) // it cannot be done in a game that is over, or has more sides
		}
	}
}
