package dsl

import (
	"slices"
	"strings"

	"example.org/rules/internal/grammar"
)

// Verdict words the result of a finished game: that some players win, or else that they lose and nobody wins.
// Without players it is "draw".
func Verdict(players []string, win bool) string {
	verb := "lose"
	if win {
		verb = "win"
	}
	switch len(players) {
	case 0:
		return "draw"
	case 1:
		verb += "s"
	}
	return strings.Join(players, " and ") + " " + verb
}

// ResultLine returns the line of a golden file or a saved game for "ongoing" or a [Verdict].
func ResultLine(result string) string {
	if winner, alone := strings.CutSuffix(result, " wins"); alone {
		return "result " + Quote(winner) + " wins"
	}
	words := strings.Split(result, " ") // no player has a space in their name
	for i := 0; i < len(words)-1; i += 2 {
		words[i] = Quote(words[i])
	}
	return "result " + strings.Join(words, " ")
}

func readResult(l line, step *Step) *Error {
	names, last := l.args[:len(l.args)-1], strings.ToLower(l.args[len(l.args)-1].text)
	if len(names) == 0 && (last == "ongoing" || last == "draw") {
		step.Text = last
		return nil
	}
	verbs := []string{"win", "lose"}
	if len(names) == 1 {
		verbs = []string{"wins", "loses"}
	}
	sound := len(names)%2 == 1 && slices.Contains(verbs, last)
	for i, name := range names {
		if i%2 == 0 {
			step.Players = append(step.Players, unquote(name.text))
		} else if !strings.EqualFold(name.text, "and") {
			sound = false
		}
	}
	if !sound {
		return l.locate(l.args[0].at, &Error{Message: quote(l.rest(0)) + " is not a result", Hint: "write: " + grammar.GoldenLines["result"]})
	}
	step.Player, step.Text = step.Players[0], Verdict(step.Players, last == verbs[0])
	return nil
}

func readPlace(l line, step *Step) (fault *Error) {
	step.Player = unquote(l.args[0].text)
	step.Count, fault = l.wholeNumber(1, 16)
	return fault
}
