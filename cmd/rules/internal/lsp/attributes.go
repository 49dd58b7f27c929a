package lsp

// What may follow a dot.

import (
	"strings"
	"sync"

	"go.lsp.dev/protocol"

	"example.org/rules/interp"
)

const attributesScript = `
load("@std/boards.star", "grid")
load("@std/moves.star", "place")

def tell(value, result = False):
    print(type(value), *dir(value))
    return result

MAN = piece("man")
tell(MAN)
tell(var("counter"))
tell(game(players = ["one"], board = grid(2), turn = on_board(lambda b: tell(b, place(MAN, where = lambda s: tell(s, True)))), endings = []))
`

// attributesOf returns those of the built-in types, by asking the interpreter.
var attributesOf = sync.OnceValue(func() map[string][]string {
	byType := map[string][]string{}
	game, err := interp.LoadSource("attributes.star", []byte(attributesScript), interp.Config{Print: func(_, text string) {
		words := strings.Fields(text)
		byType[words[0]] = words[1:]
	}})
	if err == nil {
		game.Start().Decisions()
	}
	return byType
})

// typeBefore guesses the type of what ends at a token from its definition or its usual name, or returns "".
func (w workspace) typeBefore(s *script, last int) string {
	t := s.get(last)
	d := w.meaning(s, t.text, t.start)
	switch {
	case w.isGame(s, last):
		return "game"
	case strings.EqualFold(t.text, "board"):
		return "board"
	case d == nil:
		return ""
	case strings.HasPrefix(d.head, d.name+" = var("):
		return "variable"
	case strings.HasPrefix(d.head, d.name+" = piece("):
		return "piece"
	case d.scope != span{} && (d.name == "s" || d.name == "state"):
		return "state"
	}
	return ""
}

// addAttributes falls back on whatever follows a dot in the script and in the shipped games.
func (w workspace) addAttributes(m *menu, s *script, dot, offset int) {
	const kind = protocol.CompletionItemKindField
	if known := w.typeBefore(s, dot-1); known != "" {
		m.addAll(attributesOf()[known], kind, "of a "+known)
		return
	}
	collect := func(from *script, except int) {
		for i, t := range from.list {
			if t.kind == nameToken && from.get(i-1).text == "." && !t.touches(except) {
				m.add(t.text, kind, "")
			}
		}
	}
	collect(s, offset)
	for _, name := range interp.Shipped() {
		collect(embedded(gamesPrefix+name+scriptExtension), nowhere)
	}
}
