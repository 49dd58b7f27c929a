// Package ugi lets a bot speak the Universal Game Interface, by which match runners drive engines.
//
// Lines are carried out in order. A search runs beside the reader, so that "isready", "stop" and "quit"
// are heard at once; any other command waits for the search, or ends it if nothing else would.
package ugi

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"example.org/rules/cmd/internal/session"
	"example.org/rules/cmd/internal/trained"
	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/search"
)

const longestLine = 16 << 20

// Engine is what a connection starts with.
type Engine struct {
	Name    string
	Game    *interp.Game
	Level   string
	Options search.Options // its bounds hold for a "go" that gives none
	Weights trained.Set    // if there are any, some must fit the game, whatever its parameters
	// Reload loads the game again with some parameters changed.
	Reload func(params map[string]string) (*interp.Game, error)
	// Warn, if set, is told why a position cannot arise.
	Warn func(...*dsl.Error)
}

type connection struct {
	Engine
	params  map[string]string
	state   *interp.State // nil after a position that was refused
	forfeit string        // the result then
	bot     *search.Bot
	running *job

	speaksUCI bool

	mu  sync.Mutex
	out io.Writer
}

// Serve answers the lines of in until "quit" or their end.
func (e Engine) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	var err error
	if e.Options.Weights, err = e.Weights.For(e.Game); err != nil {
		return err
	}
	bot, err := search.New(e.Level, e.Options)
	if err != nil {
		return err
	}
	s := &connection{Engine: e, params: map[string]string{}, state: e.Game.Start(), bot: bot, out: out}
	defer s.await()
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, longestLine)
	for lines.Scan() {
		line, err := dsl.Decode("", lines.Bytes())
		command, rest := firstWord(line)
		if err == nil {
			err = s.obey(ctx, command, rest)
		}
		if err != nil {
			s.complain(err)
		}
		if command == "quit" {
			return nil
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a line is longer than %d bytes", longestLine)
	}
	return lines.Err()
}

func firstWord(line string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.TrimSpace(strings.ReplaceAll(line, "\t", " ")), " ")
	return word, strings.TrimSpace(rest)
}

func (s *connection) obey(ctx context.Context, command, rest string) error {
	switch command {
	case "":
		return nil
	case "isready":
		if !s.searching() {
			s.bot.Prepare(ctx, s.Game)
		}
		s.say("readyok")
		return nil
	case "debug":
		return nil
	case "stop", "quit", "ponderhit":
		if s.running != nil {
			s.running.stop()
		}
	}
	s.await()
	switch command {
	case "stop", "quit", "ponderhit":
	case "ugi":
		s.speaksUCI = false
		s.introduce()
		s.say("ugiok")
	case "uci":
		return s.beginUCI()
	case "uginewgame", "ucinewgame":
		s.state = s.Game.Start()
	case "setoption":
		return s.setOption(rest)
	case "position":
		return s.setPosition(rest)
	case "query":
		return s.query(rest)
	case "go":
		if s.speaksUCI {
			rest = s.asUGI(rest)
		}
		s.begin(ctx, rest)
	default:
		return fmt.Errorf("unknown command %q", command)
	}
	return nil
}

// say writes one line, whatever the text of a script holds.
func (s *connection) say(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	fmt.Fprintln(s.out, strings.Join(strings.Fields(dsl.Printable(fmt.Sprintf(format, args...))), " "))
}

func (s *connection) complain(err error) { s.say("info string error: %v", err) }

var errNoPosition = errors.New("there is no position, as the last one was refused")

func (s *connection) setPosition(text string) error {
	s.state, s.forfeit = nil, "none"
	words := dsl.Fields(text)
	var turns string
	for i, word := range words {
		if word == "moves" {
			words, turns = words[:i], strings.Join(words[i+1:], " ")
			break
		}
	}
	var position string
	if len(words) > 1 && words[0] == "fen" && words[1] != "startpos" {
		position = strings.Join(words[1:], " ")
	} else if start := strings.Join(words, " "); start != "startpos" && start != "fen startpos" {
		return errors.New(`write "position startpos" or "position fen POSITION", and then "moves TURN ..." if there are any`)
	}
	game, err := session.Start(s.Game, position)
	if err != nil {
		return err
	}
	if s.Warn != nil {
		s.Warn(game.State().Warnings()...)
	}
	if i, err := s.playAll(game.State(), turns); err != nil {
		s.forfeit = forfeitOf(game.State(), err)
		return fmt.Errorf("move %d: %w", i+1, err)
	}
	s.state = game.State()
	return nil
}

// playAll returns how many turns came before one that fails.
func (s *connection) playAll(state *interp.State, turns string) (int, error) {
	if !s.speaksUCI {
		return state.PlayTyped(turns)
	}
	for i, turn := range strings.Fields(turns) {
		if err := s.notation().Play(state, turn); err != nil {
			return i, err
		}
	}
	return 0, nil
}

// forfeitOf returns the result of a game in which a move has failed. Whoever made an illegal one loses, unless the
// game was over. A fault of the script is nobody's, and nor is a roll of the dice.
func forfeitOf(state *interp.State, err error) string {
	switch mover := state.Player(); {
	case state.Result().Over:
		return verdict(state)
	case !errors.As(err, new(*interp.TurnError)) || state.Err() != nil || mover == interp.Chance:
		return "none"
	case mover == state.Game().Players()[0]:
		return "p2win"
	}
	return "p1win"
}

func (s *connection) query(question string) error {
	// After a refused position the runner still waits for a response, and a finished game stops it soonest.
	over, player, result := true, "", s.forfeit
	if s.state == nil {
		s.complain(errNoPosition)
	} else {
		over, player, result = s.state.Result().Over, s.state.Player(), verdict(s.state)
	}
	switch question {
	case "gameover":
		s.say("response %t", over)
	case "p1turn":
		s.say("response %t", player == s.Game.Players()[0])
	case "result":
		s.say("response %s", result)
	default:
		return fmt.Errorf("unknown query %q: there are gameover, p1turn and result", question)
	}
	return nil
}

func verdict(state *interp.State) string {
	switch result, first := state.Result(), state.Game().Players()[0]; {
	case !result.Over:
		return "none"
	case result.Winners == nil && result.Losers == nil:
		return "draw"
	case result.Winner == first:
		return "p1win"
	}
	return "p2win"
}
