// Package terminal shows a session in a terminal or through a pipe, and reads its turns and commands from there.
package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"example.org/rules/cmd/internal/session"
	"example.org/rules/dsl"
	"example.org/rules/internal/grammar"
	"example.org/rules/interp"
	"example.org/rules/interp/picture"
	"example.org/rules/interp/search"
)

// Options say how the computer plays, and where the game is shown and saved.
type Options struct {
	Search   search.Options          // its seed also rolls the dice
	MaxTurns int                     // after which a game without people is cut off
	SaveTo   string                  // or ""
	Force    bool                    // SaveTo may replace what is there
	Prepare  func(*search.Bot) error // if set, is given each bot before play
	Out      io.Writer
	Warn     func(error)
	Colour   bool
	Notation *interp.Notation // to show turns in; nil for the canonical one
}

// A console is one sitting at a game.
type console struct {
	Options
	*session.Session
	ctx  context.Context
	in   Input
	bots map[string]*search.Bot
	dice *rand.Rand
	file *session.Autosave // or nil

	holder    string // the person who has the screen, where several keep secrets
	diceGiven bool   // the input has supplied a roll
	drawn     bool   // the board has been drawn since it changed
	announced bool   // the result is the last thing printed
	moved     bool   // a turn has been played in this sitting
}

// Run plays until the game or the input ends. The last line it prints is "result ...".
func Run(ctx context.Context, game *session.Session, in Input, options Options) error {
	s := &console{
		Options: options, Session: game, ctx: ctx, in: in,
		bots: map[string]*search.Bot{}, dice: rand.New(rand.NewPCG(options.Search.Seed, 0)),
	}
	for i, player := range slices.Sorted(maps.Keys(s.Seats)) {
		settings := s.Search
		settings.Seed += uint64(i)
		bot, err := search.New(s.Seats[player], settings)
		if err == nil && s.Prepare != nil {
			err = s.Prepare(bot)
		}
		if err != nil {
			return err
		}
		s.bots[player] = bot
	}
	if err := s.startSaving(); err != nil {
		return err
	}
	s.greet()
	err := s.step()
	for err == nil {
		err = s.step()
	}
	if errors.Is(err, io.EOF) {
		s.announce()
		err = nil
	}
	return errors.Join(err, s.finishSaving())
}

func (s *console) printf(format string, args ...any) {
	fmt.Fprint(s.Out, dsl.Printable(fmt.Sprintf(format, args...)))
	s.announced = false
}

func (s *console) greet() {
	s.printf("%s\n", s.Game().Title())
	if s.in.interactive() && s.HasPeople() {
		s.printf("Type a turn (Tab completes it), or: moves, rules, hint, undo, help, quit.\n")
	}
	s.draw()
}

func (s *console) draw() {
	if !s.drawn {
		fmt.Fprint(s.Out, "\n", picture.OfView(s.view()).TextIn(s.Notation, s.Colour), "\n")
		s.drawn, s.announced = true, false
	}
}

func (s *console) announce() {
	if !s.announced {
		s.draw()
		s.printf("%s", describe(s.Result()))
		s.announced = true
	}
}

// describe returns the lines that close a game.
func describe(result interp.Result) string {
	var text string
	if result.Reason != "" {
		text = "reason " + result.Reason + "\n"
	}
	for _, player := range slices.Sorted(maps.Keys(result.Scores)) {
		text += fmt.Sprintf("score %s %g\n", player, result.Scores[player])
	}
	for _, player := range result.Ranking() {
		text += fmt.Sprintf("place %s %d\n", player, result.Places[player])
	}
	return text + "result " + result.String() + "\n"
}

// step plays one turn or obeys one line. It returns io.EOF when the sitting is over.
func (s *console) step() error {
	if err := s.State().Err(); err != nil {
		return err
	}
	player := s.State().Player()
	switch {
	case s.Result().Over:
		// Piped lines and a resumed game may still go on, with undo.
		s.announce()
		if !s.HasPeople() || s.in.interactive() && s.moved {
			return io.EOF
		}
	case !s.HasPeople() && s.MaxTurns <= 0:
		s.draw()
		s.printf("The game is cut off; --max-turns allows a longer one.\n")
		return io.EOF
	case player == interp.Chance:
		if !s.inputHasDice() {
			return s.playFor(player, func() (string, error) { return s.State().RandomTurn(s.dice) })
		}
	case s.bots[player] != nil:
		if s.in.interactive() {
			s.draw()
		}
		return s.playFor(player, func() (string, error) { return s.bots[player].Turn(s.ctx, s.State()) })
	}
	return s.ask()
}

func (s *console) playFor(player string, choose func() (string, error)) error {
	turn, err := choose()
	if err != nil {
		return err
	}
	shown := s.Notation.Turn(s.State(), turn)
	if err := s.Play(turn); err != nil {
		return err
	}
	if s.Game().HasSecrets() {
		shown = s.latestTurn()
	}
	s.MaxTurns--
	s.moved = true
	s.printf("%s: %s\n", player, shown)
	return s.save(func(file *session.Autosave) error { return file.SaveTurn(turn) })
}

// inputHasDice reports whether the next piped line is to be read before the
// dice roll by themselves: it is a roll, or the input has given the rolls so
// far and now ends or has a command.
func (s *console) inputHasDice() bool {
	pipe, piped := s.in.(*pipe)
	if !piped || !s.HasPeople() || s.bots[interp.Chance] != nil {
		return false
	}
	line, err := pipe.peek()
	if command, _ := s.findCommand(line); err != nil || command != nil {
		return s.diceGiven
	}
	turn, err := dsl.ParseTurn(line)
	if err != nil {
		return false
	}
	for text := range s.State().EachTurn() {
		// A roll with a wrong value is still a roll, and is refused as one.
		if roll, err := dsl.ParseTurn(text); err == nil && (text == turn.String() || roll[0].Name != "" && roll[0].Name == turn[0].Name) {
			s.diceGiven = true
			return true
		}
	}
	return false
}

// A mistake is a line that could not be obeyed, and has changed nothing.
type mistake struct{ error }

func (m mistake) Unwrap() error { return m.error }

func (s *console) ask() error {
	if err := s.handOver(); err != nil {
		return err
	}
	prompt := s.State().Player()
	if s.Result().Over {
		prompt = "game over"
	}
	if s.in.interactive() {
		s.draw()
	}
	line, err := s.in.read(prompt, s.completions)
	if err != nil || line == "" {
		return err
	}
	if command, argument := s.findCommand(line); command != nil {
		err = command.run(s, argument)
	} else {
		err = s.playTyped(line)
	}
	if !errors.As(err, new(mistake)) {
		return err
	}
	if !s.in.interactive() {
		return fmt.Errorf("line %d: %w", s.in.lineNumber(), err)
	}
	s.Warn(err)
	return nil
}

func (s *console) playTyped(line string) error {
	if turns := grammar.WithoutMoveNumbers(strings.Fields(line)); len(turns) == 1 {
		line = turns[0]
	}
	viewer := s.view().Viewer()
	if s.State().Player() == interp.Chance { // whoever gives the roll knows it
		viewer = interp.Referee
	}
	turn, err := s.Parse(viewer, line)
	if errors.Is(err, session.ErrOver) {
		return mistake{err}
	}
	if refusal := new(interp.TurnError); errors.As(err, &refusal) {
		if near := dsl.Suggest(line, commandNames()); near != "" && !errors.Is(err, interp.ErrAmbiguous) {
			refusal.Hint = fmt.Sprintf("did you mean the command %q?", near)
		}
		return mistake{err}
	}
	return s.playFor(s.State().Player(), func() (string, error) { return turn, err })
}
