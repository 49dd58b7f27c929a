package lsp

// Places in a text. Here they are byte offsets; an editor counts UTF-16 units, and a [dsl.Error] characters.

import (
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"example.org/rules/dsl"
)

// A span is the bytes from start up to end.
type span struct{ start, end int }

// touches counts both ends, as a cursor just after a word is at that word.
func (s span) touches(offset int) bool { return s.start <= offset && offset <= s.end }

type edit struct {
	span
	text string
}

// A text is the contents of a file, with its lines found.
type text struct {
	all   string
	lines []span // without their endings
}

func newText(all string) text {
	t, start := text{all: all}, 0
	for i := 0; i < len(all); i++ {
		if all[i] == '\n' || all[i] == '\r' {
			t.lines = append(t.lines, span{start, i})
			if strings.HasPrefix(all[i:], "\r\n") {
				i++
			}
			start = i + 1
		}
	}
	t.lines = append(t.lines, span{start, len(all)})
	return t
}

func (t text) of(s span) string { return t.all[s.start:s.end] }

// line counts from 0, and gives the nearest for one that is not there.
func (t text) line(number int) span { return t.lines[max(min(number, len(t.lines)-1), 0)] }

func (t text) lineAt(offset int) int {
	return sort.Search(len(t.lines), func(i int) bool { return t.lines[i].start > offset }) - 1
}

// trimmed leaves out the spaces around a span.
func (t text) trimmed(s span) span {
	words := strings.TrimSpace(t.of(s))
	start := s.start + strings.Index(t.of(s), words)
	return span{start, start + len(words)}
}

// withLineEnds gives new text the line endings of this one.
func (t text) withLineEnds(added string) string {
	if len(t.lines) == 1 {
		return added
	}
	return strings.ReplaceAll(added, "\n", t.all[t.lines[0].end:t.lines[1].start])
}

func (t text) offset(p protocol.Position) int {
	if int64(p.Line) >= int64(len(t.lines)) {
		return len(t.all)
	}
	line, units := t.lines[p.Line], uint32(0)
	for i, r := range t.of(line) {
		if units >= p.Character {
			return line.start + i
		}
		units += uint32(utf16.RuneLen(r))
	}
	return line.end
}

func (t text) position(offset int) protocol.Position {
	line := t.lineAt(offset)
	return protocol.Position{Line: uint32(line), Character: unitsIn(t.all[t.lines[line].start:offset])}
}

func unitsIn(s string) uint32 { return uint32(len(utf16.Encode([]rune(s)))) }

func (t text) rangeOf(s span) protocol.Range {
	return protocol.Range{Start: t.position(s.start), End: t.position(s.end)}
}

func (t text) textEdits(edits ...edit) (list []protocol.TextEdit) {
	for _, e := range edits {
		list = append(list, protocol.TextEdit{Range: t.rangeOf(e.span), NewText: t.withLineEnds(e.text)})
	}
	return list
}

// spanOf returns what an error marks: some characters, or else its line, or else the first.
func (t text) spanOf(e *dsl.Error) span {
	line := t.line(e.Line - 1)
	if e.Col == 0 {
		return t.trimmed(line)
	}
	s := span{t.atColumn(line, e.Col), t.atColumn(t.line(max(e.EndLine, e.Line)-1), e.EndCol)}
	if s.end = max(s.start, s.end); t.of(s) == "." { // a field is placed at its dot
		s = span{s.end, len(t.all) - len(strings.TrimLeftFunc(t.all[s.end:], isWordRune))}
	}
	return s
}

// atColumn counts as [dsl.Decode] does, which drops the characters that have no width.
func (t text) atColumn(line span, column int) int {
	for i, r := range t.of(line) {
		if r >= utf8.RuneSelf {
			if kept, _ := dsl.Decode("", []byte("a"+string(r)+"a")); kept == "aa\n" {
				continue
			}
		}
		if column--; column <= 0 {
			return line.start + i
		}
	}
	return line.end
}

// changeTo returns an edit of only the lines that differ, so that the cursor and marks stay where they can.
func (t text) changeTo(wanted string) []protocol.TextEdit {
	if wanted = t.withLineEnds(wanted); wanted == t.all {
		return nil
	}
	changed := span{0, len(t.all)}
	for _, line := range t.lines[1:] {
		if line.start > len(wanted) || wanted[changed.start:line.start] != t.all[changed.start:line.start] {
			break
		}
		changed.start = line.start
	}
	wanted = wanted[changed.start:]
	for i := len(t.lines) - 1; t.lines[i].start > changed.start; i-- {
		rest, same := strings.CutSuffix(wanted, t.all[t.lines[i].start:changed.end])
		if !same {
			break
		}
		wanted, changed.end = rest, t.lines[i].start
	}
	return []protocol.TextEdit{{Range: t.rangeOf(changed), NewText: wanted}}
}
