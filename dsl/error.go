package dsl

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.org/rules/internal/grammar"
)

// An Error is a mistake at a place in a text. Only Message is always set.
type Error struct {
	File      string
	Line, Col int    // from 1, or 0 if unknown; Col counts characters, not bytes
	Message   string // what is wrong
	Hint      string // the likely fix
	Source    string // the offending line

	// EndLine and EndCol are just after the offending text, for an editor to mark it. They are set if Col is.
	EndLine, EndCol int
}

// Error returns "file:line:col: message", then the source line with a caret
// under the column, then the hint. The text is safe to print in a terminal.
func (e *Error) Error() string {
	var b strings.Builder
	b.WriteString(e.place())
	b.WriteString(e.Message)
	if strings.TrimSpace(e.Source) != "" {
		line, caret := excerpt(e.Source, e.Col)
		b.WriteString("\n    " + line)
		if e.Col > 0 {
			b.WriteString("\n    " + strings.Repeat(" ", caret) + "^")
		}
	}
	if e.Hint != "" {
		b.WriteString("\n  hint: " + e.Hint)
	}
	return Printable(b.String())
}

// mark sets the source line, and the columns of the bytes in it from start up to end.
func (e *Error) mark(source string, start, end int) {
	e.Source, e.EndLine = source, e.Line
	e.Col, e.EndCol = utf8.RuneCountInString(source[:start])+1, utf8.RuneCountInString(source[:end])+1
}

func (e *Error) place() string {
	var parts []string
	if e.File != "" {
		parts = append(parts, e.File)
	}
	if e.Line > 0 {
		parts = append(parts, fmt.Sprint(e.Line))
		if e.Col > 0 {
			parts = append(parts, fmt.Sprint(e.Col))
		}
	}
	if parts == nil {
		return ""
	}
	return strings.Join(parts, ":") + ": "
}

// excerpt returns the part of line around col, and how many cells precede col in it.
func excerpt(line string, col int) (string, int) {
	const reach = 100
	runes := []rune(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", " "))
	at := min(max(col-1, 0), len(runes))
	before, after := string(runes[:at]), string(runes[at:])
	if at > reach {
		before = "..." + string(runes[at-reach:at])
	}
	if len(runes)-at > reach {
		after = string(runes[at:at+reach]) + "..."
	}
	before = Printable(strings.TrimLeft(before, " "))
	return before + after, utf8.RuneCountInString(before)
}

// Printable returns s with everything that could drive a terminal (control
// characters, changes of writing direction, bytes that are not UTF-8) written
// as an escape such as \x1b. Line feeds and tabs are kept.
func Printable(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, drivesTerminal) {
		return s
	}
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case size == 1 && (r == utf8.RuneError || drivesTerminal(r)):
			fmt.Fprintf(&b, `\x%02x`, s[0])
		case drivesTerminal(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
		s = s[size:]
	}
	return b.String()
}

func drivesTerminal(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' && r != '\n' && r != '\t' || r == 0x7f
	}
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// orForeign names the notation of a text as the cause of a fault, if that can be told.
func (e *Error) orForeign(text string) *Error {
	if name := grammar.NotationOf(text); name != "" {
		e.Message = quote(text) + " looks like " + name + ", and this game has no such notation"
	}
	return e
}
