package dsl

// EPD: a position on each line, and then operations, each ended by a semicolon. Lists of perft counts put all six
// fields of a FEN first, and the semicolon before each operation.

import (
	"cmp"
	"strings"
	"unicode"
)

func (r *RecordReader) readEPD() {
	for r.skipSpaces(); r.char == '#' || r.char == '%' || r.char == ';' || r.char == '/' && r.before("/"); r.skipSpaces() {
		r.skipTo('\n')
	}
	if r.char == endOfFile {
		return
	}
	at := r.at
	line := r.take(maxRecordTags, func(c rune) bool { return c != '\n' })
	if r.begin(at); !r.hasRoom(at, len(line)) {
		return
	}
	parts, closed := splitOperations(line)
	if !closed {
		r.failf(at, "", "a quote on this line is never closed")
	}
	const fields = 4 // before the counters, which may be left out
	words, length := parts[0], min(len(parts[0]), fields)
	for length < len(words) && !unicode.IsLetter([]rune(words[length] + " ")[0]) {
		length++
	}
	parts[0] = words[length:]
	r.record.Tags = []Tag{{Name: "FEN"}}
	for _, words := range parts {
		if len(words) > 0 {
			r.record.Tags = append(r.record.Tags, Tag{words[0], words[1:]})
		}
	}
	position := strings.Join(words[:length], " ")
	if clock, number := r.record.Tag("hmvc"), r.record.Tag("fmvn"); length == fields && clock+number != "" {
		position += " " + cmp.Or(clock, "0") + " " + cmp.Or(number, "1")
	}
	r.record.Tags[0].Values = []string{position}
}

// splitOperations cuts a line at its semicolons, and each part into words. What is in quotes is one word.
func splitOperations(line string) (parts [][]string, closed bool) {
	parts = [][]string{nil}
	for line = strings.TrimSpace(line); line != ""; line = strings.TrimSpace(line) {
		var word string
		switch end := strings.IndexAny(line, " \t;"); {
		case line[0] == ';':
			parts, line = append(parts, nil), line[1:]
			continue
		case line[0] == '"':
			if word, line, closed = strings.Cut(line[1:], `"`); !closed {
				return parts, false
			}
		case end < 0:
			word, line = line, ""
		default:
			word, line = line[:end], line[end:]
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], word)
	}
	return parts, true
}
