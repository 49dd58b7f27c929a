package lsp

// Golden files: the state at a line, and what may be written there.

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.lsp.dev/protocol"

	"example.org/rules/internal/grammar"
	"example.org/rules/interp"
)

var (
	checkLines, setUpLines = grammar.GoldenLines, grammar.SetUpLines
	fieldPattern           = regexp.MustCompile(`"[^"]*"?|[^\s"]+`)
)

// idleLine holds in any state, and keeps two set-ups apart as the check that it stands for did.
const idleLine = "perft 0 1"

// fields returns the words of a line, without its comment.
func (d *document) fields(line int) (words []span) {
	whole := d.line(line)
	code := goldenLine.FindStringSubmatchIndex(d.of(whole))
	start := whole.start + code[2]
	for _, place := range fieldPattern.FindAllStringIndex(d.all[start:whole.start+code[3]], -1) {
		words = append(words, span{start + place[0], start + place[1]})
	}
	return words
}

func (d *document) keyword(line int) string {
	if words := d.fields(line); words != nil {
		return strings.ToLower(strings.TrimPrefix(d.of(words[0]), "\ufeff"))
	}
	return ""
}

// caseUpTo returns a file of one case, which reaches the state that the lines before one do. Checks are left out.
func (d *document) caseUpTo(line int, last string) string {
	steps, inCase := []string{idleLine, last}, true
	for line--; line >= 0; line-- {
		switch keyword := d.keyword(line); {
		case keyword == "game":
			slices.Reverse(steps)
			return d.of(d.line(line)) + "\ncase here\n" + strings.Join(steps, "\n")
		case keyword == "case" || !inCase:
			inCase = false
		case keyword == "play" || checkLines[keyword] == "":
			steps = append(steps, d.of(d.line(line)))
		default:
			steps = append(steps, idleLine)
		}
	}
	return ""
}

// gameAt returns the script that the word at an offset names, if that is the name in a game line.
func (w workspace) gameAt(d *document, offset int) (*definition, span) {
	line := d.lineAt(offset)
	words := d.fields(line)
	if d.keyword(line) != "game" || len(words) < 2 || !words[1].touches(offset) {
		return nil, span{}
	}
	name := strings.Trim(d.of(words[1]), `"`)
	return cmp.Or(w.module(d.path, name), w.module(d.path, gamesPrefix+name)).whole(), words[1]
}

// hoverGolden shows the board after a line, or in a play line after the turn under the cursor.
func (s *server) hoverGolden(ctx context.Context, w workspace, d *document, offset int) *protocol.Hover {
	if game, at := w.gameAt(d, offset); game != nil {
		return &protocol.Hover{Contents: game.described(), Range: new(d.rangeOf(at))}
	}
	line, last := d.lineAt(offset), ""
	words := d.fields(line)
	if words == nil {
		return nil
	}
	keyword := d.keyword(line)
	if keyword == "play" {
		turn := slices.IndexFunc(words, func(word span) bool { return word.end >= offset })
		if turn < 1 {
			turn = len(words) - 1
		}
		last = d.all[words[0].start:words[turn].end]
	} else {
		setsUp := keyword == "case" || checkLines[keyword] == ""
		for line++; setsUp && line < len(d.lines) && checkLines[d.keyword(line)] == ""; {
			line++ // to the end of the set-up
		}
	}
	board := s.ask(ctx, w.question(reachState, d, d.caseUpTo(line, last))).Text
	if board == "" {
		return nil
	}
	return &protocol.Hover{Contents: markdown(fenced("text", board))}
}

func (s *server) completeGolden(ctx context.Context, w workspace, d *document, offset int) *menu {
	m, line := newMenu(d.text, offset, func(r rune) bool { return !unicode.IsSpace(r) }), d.lineAt(offset)
	start := d.offset(m.replaced.Start)
	before := slices.DeleteFunc(d.fields(line), func(word span) bool { return word.start >= start })
	keyword := d.keyword(line)
	switch {
	case strings.Contains(d.all[d.line(line).start:offset], "#"):
		return m
	case len(before) == 0:
		for _, lines := range []map[string]string{checkLines, setUpLines} {
			for _, keyword := range slices.Sorted(maps.Keys(lines)) {
				m.add(keyword, protocol.CompletionItemKindKeyword, lines[keyword])
			}
		}
		return m
	case keyword == "game" && len(before) == 1:
		m.addAll(scriptsBeside(d.path), protocol.CompletionItemKindFile, "")
		m.addAll(interp.Shipped(), protocol.CompletionItemKindModule, "")
		return m
	}
	typed, wanted := d.all[before[0].start:start], wantedAfter(keyword, len(before))
	text := d.caseUpTo(line, "")
	if keyword == "game" {
		text = typed + "\ncase here\n" + idleLine
	} else if keyword == "play" && len(before) > 1 {
		text = d.caseUpTo(line, typed)
	}
	question := w.question(reachState, d, text)
	question.Prefix = d.all[start:offset]
	for _, word := range before[1:] {
		m.seen[d.of(word)] = keyword != "play"
	}
	m.addWanted(wanted, func() Answer { return s.ask(ctx, question) })
	return m
}

// wantedAfter returns what stands in a line's usage after so many words, such as TURN.
func wantedAfter(keyword string, words int) string {
	usage, _, _ := strings.Cut(checkLines[keyword]+setUpLines[keyword], ",")
	parts := strings.Fields(strings.NewReplacer("[", "", "]", "", " or VARIABLE", "").Replace(usage))
	if last := len(parts) - 1; last > 0 && parts[last] == "..." {
		return parts[min(words, last-1)]
	} else if words <= last {
		return parts[words]
	}
	return ""
}

func (m *menu) addWanted(wanted string, ask func() Answer) {
	const value = protocol.CompletionItemKindValue
	switch wanted {
	case "TURN":
		m.addAll(slices.Sorted(slices.Values(ask().Turns)), value, "legal turn")
		m.IsIncomplete = true // the list is only of those that begin as typed
	case "PLAYER":
		m.addAll(ask().Facts.Players, value, "player")
	case "POINT":
		m.addAll(ask().Facts.Points, value, "point")
	case "ENTRY":
		m.addAll(ask().Entries, value, "as it stands")
	case "PARAMETER=VALUE":
		m.addAll(ask().Facts.Settings, protocol.CompletionItemKindProperty, "parameter")
	case "ongoing":
		m.addAll([]string{"ongoing", "draw"}, protocol.CompletionItemKindKeyword, "")
		for _, player := range ask().Facts.Players {
			m.add(player+" wins", value, "")
		}
	}
}
