package dsl

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"example.org/rules/internal/grammar"
)

// rawLinePattern cuts text into the lines that [Decode] sees, each with its own ending.
var rawLinePattern = regexp.MustCompile(`([^\r\n]*)(\r\r\n|\r\n|\r|\n|$)`)

// Rewrite returns the file with new code on the lines numbered in edits. All
// else stays byte for byte: other lines, indentation, comments, line endings and
// encoding. New code may be several lines, or "" to drop the line.
func (g *Golden) Rewrite(edits map[int]string) []byte {
	text, _ := toUTF8(g.data) // it was decoded when it was parsed
	var b strings.Builder
	for i, raw := range rawLinePattern.FindAllStringSubmatch(text, -1) {
		if code, edited := edits[i+1]; edited {
			b.WriteString(rewriteLine(raw[1], code, raw[2], lineEnding(text)))
		} else {
			b.WriteString(raw[0])
		}
	}
	return encodeLike(g.data, b.String())
}

// AppendGolden returns the golden file data with the lines of text added at its
// end, in the file's own encoding and line endings.
func AppendGolden(name string, data []byte, text string) ([]byte, error) {
	old, fault := toUTF8(data)
	if fault != nil {
		fault.File = name
		return nil, fault
	}
	if old != "" && !strings.HasSuffix(old, "\n") && !strings.HasSuffix(old, "\r") {
		text = "\n" + text
	}
	return encodeLike(data, old+strings.ReplaceAll(text, "\n", lineEnding(old))), nil
}

func lineEnding(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

func rewriteLine(old, code, ending, usualEnding string) string {
	blank := func(r rune) bool { return r == '\t' || plainSpace(r) == ' ' || plainSpace(r) < 0 }
	indent := old[:len(old)-len(strings.TrimLeftFunc(old, blank))]
	comment := old[len(strings.TrimRightFunc(old[:commentStart(old)], blank)):]
	if code == "" {
		if comment = strings.TrimLeftFunc(comment, blank); comment == "" {
			return ""
		}
		return indent + comment + ending
	}
	lines := strings.Split(code, "\n")
	lines[0] += comment
	return indent + strings.Join(lines, usualEnding+indent) + ending
}

func encodeLike(original []byte, text string) []byte {
	var order binary.AppendByteOrder
	switch {
	case bytes.HasPrefix(original, []byte("\xff\xfe")):
		order = binary.LittleEndian
	case bytes.HasPrefix(original, []byte("\xfe\xff")):
		order = binary.BigEndian
	default:
		return []byte(text)
	}
	data := slices.Clone(original[:2])
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return data
}

// FormatGolden returns a golden file in its standard layout: UTF-8, a case's
// lines indented by two spaces, one empty line before each game and case, lower-case
// keywords, and turns as the product prints them. Comments and the shape of
// diagrams are kept.
func FormatGolden(name string, data []byte) ([]byte, error) {
	return GoldenOptions{}.Format(name, data)
}

// Format is [FormatGolden] with the options.
func (o GoldenOptions) Format(name string, data []byte) ([]byte, error) {
	if _, err := o.Parse(name, data); err != nil {
		return nil, err
	}
	var f formatter
	if err := eachLine(name, data, f.add); err != nil {
		return nil, err
	}
	f.flushDiagram()
	f.flushComments(!f.startsWithGap())
	return []byte(strings.TrimRight(strings.Join(f.out, "\n"), "\n") + "\n"), nil
}

const caseIndent = "  "

type formatter struct {
	out      []string
	comments []line // lines without code, waiting to be indented like the code below them
	diagram  []line // a diagram's lines, waiting to be shifted together
}

func (f *formatter) add(l line) *Error {
	switch {
	case l.keyword == "":
		f.flushDiagram()
		f.comments = append(f.comments, l)
	case !slices.Contains(goldenKeywords(), l.keyword):
		f.flushComments(true)
		f.diagram = append(f.diagram, l)
	case l.keyword == "game" || l.keyword == "case":
		f.flushDiagram()
		f.closeCase()
		f.flushComments(false)
		f.out = append(f.out, formatLine(l))
	default:
		f.flushDiagram()
		f.flushComments(true)
		f.out = append(f.out, caseIndent+formatLine(l))
	}
	return nil
}

// closeCase leaves to the case above the indented comments that directly
// follow it, and makes the gap before a heading.
func (f *formatter) closeCase() {
	for len(f.out) > 0 && len(f.comments) > 0 && f.comments[0].comment != "" && indentation(f.comments[0].source) > 0 {
		f.out, f.comments = append(f.out, caseIndent+f.comments[0].comment), f.comments[1:]
	}
	f.gap()
}

func (f *formatter) startsWithGap() bool { return len(f.comments) > 0 && f.comments[0].comment == "" }

func (f *formatter) gap() {
	if len(f.out) > 0 && f.out[len(f.out)-1] != "" {
		f.out = append(f.out, "")
	}
}

func (f *formatter) flushComments(inCase bool) {
	for _, l := range f.comments {
		switch {
		case l.comment == "":
			f.gap()
		case inCase:
			f.out = append(f.out, caseIndent+l.comment)
		default:
			f.out = append(f.out, l.comment)
		}
	}
	f.comments = nil
}

func (f *formatter) flushDiagram() {
	margin := anyNumber
	for _, l := range f.diagram {
		margin = min(margin, indentation(l.source))
	}
	for _, l := range f.diagram {
		f.out = append(f.out, caseIndent+caseIndent+l.source[margin:])
	}
	f.diagram = nil
}

func formatLine(l line) string {
	words := []string{l.keyword}
	switch l.keyword {
	case "play", "moves", "legal", "illegal":
		for _, word := range texts(joinCommas(l.args)) {
			// In a game's own notation, the case of a letter may matter.
			if turn, fault := parseTurn(word); fault == nil && len(turn[0].Name) != 1 && !strings.ContainsAny(turn[0].Name, "0123456789") {
				word = turn.String()
			}
			words = append(words, word)
		}
	case "game", "case", "reason", "error", "refused", "var":
		words = append(words, l.rest(0))
	default:
		words = append(words, texts(l.args)...)
	}
	// What was meant as a sign of mate keeps its warning.
	if l.touchesComment() && slices.Contains([]string{"play", "moves", "legal"}, l.keyword) && grammar.NotationOf(words[len(words)-1]) != "" {
		words[len(words)-1] += l.comment
	} else if l.comment != "" {
		words = append(words, " "+l.comment)
	}
	return strings.Join(words, " ")
}
