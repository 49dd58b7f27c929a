package terminal

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"example.org/rules/cmd/internal/session"
	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/picture"
)

// A viewer walks back and forth through a game.
type viewer struct {
	out      io.Writer
	colour   bool
	game     *session.Session
	as       string // whose view is shown
	notation *interp.Notation
	turns    []interp.Turn // in that
	review   *Review       // may be nil
}

// Replay shows the game's positions as a viewer saw them: all in order if in is nil, else as the
// person asks for them. It ends with the game's result, and leaves the session
// at the last position shown. A review, if there is one, comes first.
func Replay(game *session.Session, as string, notation *interp.Notation, review *Review, in Input, out io.Writer, colour bool) error {
	v, result := &viewer{out, colour, game, as, notation, game.History(as, notation), review}, game.Result()
	fmt.Fprintln(out, dsl.Printable(game.Game().Title()))
	if review != nil {
		review.print(out, v.heading)
	}
	if in != nil {
		fmt.Fprintln(out, replayHelp)
	}
	for target := 0; target <= len(game.Turns()); {
		err := v.show(target)
		if target++; err == nil && in != nil {
			target, err = v.ask(in)
		}
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
	}
	fmt.Fprint(out, dsl.Printable(describe(result)))
	return nil
}

const replayHelp = "Press Enter for the next turn, or type: back, a turn's number, end, quit."

func (v *viewer) ask(in Input) (target int, err error) {
	at, last := v.game.At(), len(v.game.Turns())
	for {
		line, err := in.read(fmt.Sprintf("%d/%d", at, last), nil)
		if err != nil {
			return 0, err
		}
		switch strings.ToLower(line) {
		case "", "n", "next":
			return at + 1, nil
		case "b", "back":
			return max(at-1, 0), nil
		case "e", "end":
			return last, nil
		case "q", "quit":
			return 0, io.EOF
		}
		if n, err := strconv.Atoi(line); err == nil && n >= 0 && n <= last {
			return n, nil
		}
		fmt.Fprintln(v.out, replayHelp)
	}
}

func (v *viewer) show(target int) error {
	if err := v.game.Seek(target); err != nil {
		return err
	}
	view := v.game.View(v.as)
	if target > 0 && v.game.Game().HasSecrets() { // it may have come out only later
		v.turns[target-1] = view.History()[target-1]
	}
	fmt.Fprintf(v.out, "\n%s\n%s", v.heading(target), picture.OfView(view).TextIn(v.notation, v.colour))
	if v.review != nil {
		fmt.Fprintln(v.out, v.review.line(target))
	}
	return nil
}

func (v *viewer) heading(at int) string {
	if at == 0 {
		return "start"
	}
	return dsl.Printable(fmt.Sprintf("%d. %s: %s", at, v.turns[at-1].Player, v.turns[at-1].Text))
}
