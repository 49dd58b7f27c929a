package dsl

// The lines that say what a player sees.

func readSeen(l line, step *Step) *Error {
	step.Player, l.args = unquote(l.args[0].text), l.args[1:]
	return readExpected(l, step)
}

func readHidden(l line, step *Step) *Error {
	step.Player, step.Names = unquote(l.args[0].text), texts(l.args[1:])
	for _, arg := range l.args[1:] {
		if !varNamePattern.MatchString(arg.text) {
			return l.locate(arg.at, &Error{Message: quote(arg.text) + " is neither a point nor a variable", Hint: "write as in: hidden white c3 bid[black]"})
		}
	}
	return nil
}

func readHistory(l line, step *Step) *Error {
	step.Player, step.Turns = unquote(l.args[0].text), texts(joinCommas(l.args[1:]))
	return nil
}
