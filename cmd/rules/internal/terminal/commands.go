package terminal

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.org/rules/cmd/internal/session"
	"example.org/rules/dsl"
	"example.org/rules/interp/search"
	"example.org/rules/interp/wording"
)

// A command is a line of input that is not a turn.
type command struct {
	name, argument, help string
	run                  func(s *console, argument string) error
}

func commands() []command {
	return []command{
		{"moves", "[POINT]", "list the legal turns, or those with that point", (*console).listTurns},
		{"hint", "", "suggest a turn", (*console).hint},
		{"undo", "", "take back your last turn", (*console).undo},
		{"rules", "", "print the rules of the game", (*console).printRules},
		{"board", "", "draw the board again", (*console).redraw},
		{"history", "", "list the turns so far", (*console).printHistory},
		{"position", "", "print the position on one line, for --position", (*console).printPosition},
		{"save", "FILE", "save the game, now and after every turn", (*console).saveAs},
		{"record", "[FILE]", "add this position as a case to a golden file", (*console).record},
		{"resign", "", "give up the game", (*console).resign},
		{"help", "", "print this list", (*console).printHelp},
		{"quit", "", "leave (also Ctrl-D or Ctrl-C)", func(*console, string) error { return io.EOF }},
	}
}

func commandNames() []string {
	var names []string
	for _, c := range commands() {
		names = append(names, c.name)
	}
	return names
}

var synonyms = map[string]string{"?": "help", "exit": "quit"}

// findCommand returns nil for a turn. A legal turn wins over a command of the same name.
func (s *console) findCommand(line string) (*command, string) {
	word, argument, _ := strings.Cut(line, " ")
	word = strings.ToLower(word)
	for _, c := range commands() {
		if c.name != cmp.Or(synonyms[word], word) || argument != "" && c.argument == "" {
			continue
		}
		if turn, err := s.view().Parse(line); err == nil && turn == word {
			break
		}
		return &c, strings.Trim(argument, ` "`)
	}
	return nil, ""
}

func (s *console) completions(typed string) []string {
	const most = 20_000
	const mostOwn = 500 // each takes a call of the script
	asTyped := strings.TrimSpace(typed)
	typed = strings.ToLower(asTyped)
	var fitting []string
	seen := 0
	for turn, err := range s.State().EachRoute() {
		if seen++; err != nil || seen > most {
			break
		}
		own := turn
		if seen <= mostOwn {
			own = s.Notation.Turn(s.State(), turn)
		}
		if own != turn && strings.HasPrefix(own, asTyped) {
			fitting = append(fitting, own)
		} else if strings.HasPrefix(turn, typed) {
			fitting = append(fitting, turn)
		}
	}
	fitting = slices.Compact(slices.Sorted(slices.Values(fitting)))
	for _, name := range commandNames() {
		if typed != "" && strings.HasPrefix(name, typed) {
			fitting = append(fitting, name)
		}
	}
	return fitting
}

func (s *console) printHelp(string) error {
	s.printf(`Type a turn: a1-a2 moves, a1xa3xc3 captures, @c3 places, xd2 removes, and
commas join the actions of one turn. Any shorter form that fits one legal
turn will do: a1a2, c3.

`)
	for _, n := range s.Game().Notations() {
		s.printf("This game also reads %s.\n", n)
	}
	for _, c := range commands() {
		s.printf("  %-14s %s\n", c.name+" "+c.argument, c.help)
	}
	return nil
}

func (s *console) printRules(string) error {
	game := s.Game()
	text := game.Title() + "\n\n" + cmp.Or(game.Rules(), "The script does not describe its rules.")
	for i, p := range game.Params() {
		if i == 0 {
			text += "\n\nIn this game:"
		}
		text += fmt.Sprintf("\n- %s=%v. %s", p.Name, p.Value, p.Doc)
	}
	if s.in.interactive() {
		text = reflow(text)
	}
	s.printf("%s\n", text)
	return nil
}

func (s *console) redraw(string) error {
	s.drawn = false
	s.draw()
	return nil
}

func (s *console) printPosition(string) error {
	s.printf("%s\n", s.view().Position())
	if s.Notation == nil {
		return nil
	}
	own, err := s.Notation.Position(s.State())
	if err != nil {
		return mistake{err}
	} else if own != "" {
		s.printf("%s\n", own)
	}
	return nil
}

func (s *console) printHistory(string) error {
	var turns []string
	for _, turn := range s.History(s.view().Viewer(), s.Notation) {
		turns = append(turns, turn.Text)
	}
	s.printWrapped(turns, "No turn has been played.")
	return nil
}

func (s *console) listTurns(filter string) error {
	turns, err := s.view().Turns()
	if err != nil {
		return mistake{err}
	}
	if filter != "" {
		if s.Notation != nil {
			for point, name := range s.Notation.Points() {
				if strings.EqualFold(name, filter) {
					filter = point
					break
				}
			}
		}
		turns = slices.DeleteFunc(turns, func(turn string) bool { return dsl.MatchTurn(filter, []string{turn}) == nil })
	}
	const most = 300
	if s.in.interactive() && len(turns) > most {
		turns = append(turns[:most], fmt.Sprintf("... and %d more; \"moves POINT\" lists fewer", len(turns)-most))
	}
	for i, turn := range turns {
		turns[i] = s.Notation.Turn(s.State(), turn)
	}
	s.printWrapped(turns, "There is no such turn.")
	return nil
}

func (s *console) printWrapped(words []string, ifNone string) {
	s.printf("%s\n", cmp.Or(strings.Join(wording.Wrap(words, screenWidth), "\n"), ifNone))
}

func (s *console) hint(string) error {
	if s.Result().Over {
		return mistake{session.ErrOver}
	} else if !s.view().Chooses() {
		return mistake{errors.New("it is the turn of " + s.State().Player())}
	}
	adviser, err := search.New("hard", s.Search)
	if err != nil {
		return err
	}
	turn, err := adviser.Turn(s.ctx, s.State())
	if err == nil {
		s.printf("hint: %s\n", s.Notation.Turn(s.State(), turn))
	}
	return err
}

func (s *console) undo(string) error {
	if player := s.Resigned(); player != "" {
		s.Unresign()
		s.printf("%s plays on.\n", player)
		return s.changed()
	}
	seen := s.view().History()
	turn, ok := s.TakeBack()
	if !ok {
		s.printf("There is no turn to take back.\n")
		return nil
	}
	turn.Text = seen[s.At()].Text
	s.printf("%s takes back %s.\n", turn.Player, s.Notation.Turn(s.State(), turn.Text))
	return s.changed()
}

func (s *console) resign(string) error {
	err := s.Resign()
	if errors.Is(err, session.ErrNotTwo) {
		err = fmt.Errorf("%w; type quit to leave", err)
	}
	if err != nil {
		return mistake{err}
	}
	s.moved = true
	return s.changed()
}
