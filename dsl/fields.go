package dsl

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.org/rules/internal/grammar"
)

// A field is a run of text between spaces, at a byte offset in its line.
type field struct {
	text string
	at   int
}

// Fields splits a line at the spaces that are outside double quotes and
// brackets, so that each entry of a one-line position stays whole.
func Fields(line string) []string { return texts(fields(line)) }

func fields(line string) []field {
	var all []field
	for at := 0; at < len(line); {
		if isSpace(line[at]) {
			at++
			continue
		}
		length, _ := fieldLength(line[at:])
		all = append(all, field{line[at : at+length], at})
		at += length
	}
	return all
}

// fieldLength measures the field that text starts with. One with an unclosed
// quote or bracket runs to the end.
func fieldLength(text string) (length int, closed bool) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			n := stringLength(text[i:])
			if n == 0 {
				return len(text), false
			}
			i += n - 1
		case c == '(' || c == '[' || c == '{':
			depth++
		case (c == ')' || c == ']' || c == '}') && depth > 0:
			depth--
		case isSpace(c) && depth == 0:
			return i, true
		}
	}
	return len(text), depth == 0
}

// stringLength measures the quoted string that text starts with: 0 if it is never closed.
func stringLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return 0
}

func isSpace(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }

func texts(fields []field) []string {
	all := make([]string, len(fields))
	for i, f := range fields {
		all[i] = f.text
	}
	return all
}

// joinCommas makes one field of those that have a comma between them.
func joinCommas(fields []field) []field {
	var joined []field
	for start, end := 0, 1; start < len(fields); start, end = end, end+1 {
		for end < len(fields) && (strings.HasSuffix(fields[end-1].text, ",") || fields[end].text[0] == ',') {
			end++
		}
		joined = append(joined, field{strings.Join(texts(fields[start:end]), ""), fields[start].at})
	}
	return joined
}

// Quote returns text in a form that a line of a golden file or saved game reads
// back as one word: as it is if that is safe, else in double quotes.
func Quote(text string) string {
	if text == "" || strings.ContainsAny(text, ` #"=,([{`) || !survivesDecoding(text) {
		return strconv.Quote(text)
	}
	return text
}

func survivesDecoding(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) })
}

// unquote undoes [Quote]. Quotes around what is no Go string, such as a
// Windows path, are just dropped.
func unquote(text string) string {
	if len(text) < 2 || text[0] != '"' || stringLength(text) != len(text) {
		return text
	}
	if plain, err := strconv.Unquote(text); err == nil {
		return plain
	}
	return text[1 : len(text)-1]
}

// A line is one line of a golden file or a saved game.
type line struct {
	file    string
	number  int
	source  string
	code    string // source without its comment and trailing spaces
	comment string // from "#" on
	keyword string // the first word in lower case; "" on a line without code
	args    []field

	hasNotation func() bool // see GoldenOptions; nil outside a golden file
}

func (l line) touchesComment() bool {
	return l.comment != "" && strings.HasPrefix(l.source[len(l.code):], "#")
}

func splitLine(file string, number int, source string) line {
	l := line{file: file, number: number, source: source}
	at := commentStart(source)
	l.code, l.comment = strings.TrimRight(source[:at], " \t"), source[at:]
	if words := fields(l.code); words != nil {
		l.keyword, l.args = strings.ToLower(words[0].text), words[1:]
	}
	return l
}

// eachLine decodes a file and visits its lines until one is at fault.
func eachLine(file string, data []byte, visit func(line) *Error) error {
	text, err := Decode(file, data)
	if err != nil {
		return err
	}
	number := 0
	for source := range strings.Lines(text) {
		number++
		if fault := visit(splitLine(file, number, strings.TrimSuffix(source, "\n"))); fault != nil {
			return fault
		}
	}
	return nil
}

// commentStart returns the offset of the first "#" outside quotes, or the line's length.
func commentStart(source string) int {
	quotesClose := true
	for i := 0; i < len(source); i++ {
		switch {
		case source[i] == '#':
			return i
		case source[i] == '"' && quotesClose:
			n := stringLength(source[i:])
			quotesClose = n > 0
			i += max(n-1, 0)
		}
	}
	return len(source)
}

// rest returns the line's code from argument i on, as it was written.
func (l line) rest(i int) string {
	if i >= len(l.args) {
		return ""
	}
	return l.code[l.args[i].at:]
}

// locate places fault at the field that starts at a byte offset in the line.
func (l line) locate(at int, fault *Error) *Error {
	length, _ := fieldLength(l.code[min(at, len(l.code)):])
	return l.span(at, at+length, fault)
}

func (l line) span(start, end int, fault *Error) *Error {
	fault.File, fault.Line = l.file, l.number
	fault.mark(l.source, start, max(start, end))
	return fault
}

// errorf reports a mistake in the line as a whole.
func (l line) errorf(hint, format string, args ...any) *Error {
	return l.span(indentation(l.source), len(l.code), &Error{Message: fmt.Sprintf(format, args...), Hint: hint})
}

func indentation(source string) int {
	return len(source) - len(strings.TrimLeft(source, " \t"))
}

// wholeNumber reads argument i as a whole number that fits in the given bits.
func (l line) wholeNumber(i, bits int) (uint64, *Error) {
	n, err := strconv.ParseUint(l.args[i].text, 10, bits)
	if err != nil {
		return 0, l.locate(l.args[i].at, &Error{
			Message: fmt.Sprintf("%s is not a whole number from 0 to %d", quote(l.args[i].text), ^uint64(0)>>(64-bits)),
			Hint:    "write digits only, with no sign or separator",
		})
	}
	return n, nil
}

// turns reads the arguments as turns. It returns them as the product prints them, and as they are written.
func (l line) turns(args []field) (turns, written []string, fault *Error) {
	for _, f := range joinCommas(args) {
		if l.keyword == "play" && l.hasNotation != nil {
			if f.text = grammar.WithoutNumber(f.text); f.text == "" {
				continue
			}
		}
		turn, fault := parseTurn(f.text)
		switch canonicalOnly := l.keyword == "illegal" || l.keyword == "refused"; {
		case fault == nil:
			turns = append(turns, turn.String())
		case l.hasNotation == nil:
			return nil, nil, l.locate(f.at, fault)
		case !l.hasNotation():
			return nil, nil, l.locate(f.at, fault.orForeign(f.text))
		case canonicalOnly:
			fault.Hint = l.keyword + " takes only canonical turns, such as a1-a2, so that a slip of the pen cannot pass"
			return nil, nil, l.locate(f.at, fault)
		default:
			turns = append(turns, f.text)
		}
		written = append(written, f.text)
	}
	return turns, written, nil
}

// unknown reports a line that starts with none of the keywords.
func (l line) unknown(keywords []string) *Error {
	hint := "a line starts with one of: " + strings.Join(keywords, ", ")
	if near := Suggest(l.keyword, keywords); near != "" {
		hint = "did you mean " + quote(near) + "?"
	}
	return l.errorf(hint, "unknown line %s", quote(l.keyword))
}
