package dsl

// SGF, versions 1 to 4: https://www.red-bean.com/sgf/sgf4.html
//
// The main line takes the first branch at every fork. So it is all that comes before the game's first closing bracket.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	sgfSetUp = []string{"AB", "AW", "AE"}
	// These may be long, and say nothing of the game.
	sgfRemarks = []string{"C", "GC", "N", "LB", "TR", "SQ", "CR", "MA", "TB", "TW"}
	// Programs put these in any node.
	sgfInformation = []string{"RE", "KM", "PB", "PW"}
)

func (r *RecordReader) readSGF() {
	r.paired = false
	for { // anything may come before a game, such as the head of a mail
		r.skipTo('(')
		at := r.at
		r.advance()
		if r.skipSpaces(); r.char == endOfFile {
			return
		} else if r.char == ';' || r.char == 'G' && r.before("M[") || r.char == 'F' && r.before("F[") {
			r.begin(at)
			r.readTree(at)
			return
		}
	}
}

func (r *RecordReader) readTree(opened place) {
	inMainLine := true
	for depth := 1; depth > 0; {
		r.skipSpaces()
		switch at := r.at; {
		case r.char == endOfFile:
			r.failf(opened, "the file may have been cut short; a game ends with )", "this game is never closed")
			return
		case r.char == '(' && at.col == 1 && (r.before(";GM[") || r.before(";FF[")):
			r.failf(opened, "a game ends with )", "this game is never closed")
			return
		case r.char == '(':
			depth = r.nest(at, depth)
		case r.char == ')':
			depth, inMainLine = depth-1, false
		case r.char == '[' || r.char < utf8.RuneSelf && unicode.IsLetter(r.char):
			r.readProperty(inMainLine)
			continue
		case r.char != ';':
			r.failf(at, `a property looks like B[cd], and a ] in its value is written \]`, "unexpected %s", quote(string(r.char)))
		}
		r.advance()
	}
}

func (r *RecordReader) readProperty(inMainLine bool) {
	at := r.at
	written := r.take(maxRecordWord, func(c rune) bool { return c < utf8.RuneSelf && unicode.IsLetter(c) })
	name := strings.Map(func(c rune) rune { // old files spell names out: AddBlack
		if unicode.IsLower(c) {
			return -1
		}
		return c
	}, written)
	if r.skipSpaces(); r.char != '[' || name == "" {
		r.failf(at, `a property looks like B[cd], and a ] in its value is written \]`, "%s is not a property", quote(written+string(max(r.char, ' '))))
	}
	isMove, begun := name == "B" || name == "W", len(r.record.Moves) > 0
	isTag := inMainLine && !isMove && !slices.Contains(sgfRemarks, name) && (!begun || slices.Contains(sgfInformation, name))
	if inMainLine && begun && slices.Contains(sgfSetUp, name) {
		r.failf(at, "begin another game at this node", "the position is changed by %s in the middle of the game, which no turn can do", name)
	}
	var values []string
	for ; r.char == '['; r.skipSpaces() {
		switch {
		case isTag:
			if value := r.readValue(maxRecordTags); r.hasRoom(at, len(name)+len(value)) {
				values = append(values, value)
			}
		case isMove && inMainLine:
			r.addMove(at, strings.TrimSpace(r.readValue(maxRecordWord)), name)
		default:
			r.readValue(0)
		}
	}
	if values == nil {
		return
	}
	if i := r.record.find(name); i >= 0 && slices.Contains(sgfSetUp, name) {
		values = append(r.record.Tags[i].Values, values...)
	}
	r.record.SetTag(name, values...)
	if name == "CA" {
		encoding := strings.ToLower(values[0])
		r.paired = slices.ContainsFunc([]string{"jis", "gb", "big5", "932", "936", "950"}, func(part string) bool { return strings.Contains(encoding, part) })
	}
}

// readValue returns a value, but no more than one character beyond a number of bytes.
func (r *RecordReader) readValue(most int) string {
	at := r.at
	var text []byte
	for r.advance(); r.char != ']'; r.advance() {
		if r.char == '\\' {
			if r.advance(); r.char == '\n' {
				continue
			}
		}
		if r.char == endOfFile {
			r.failf(at, "close it with ]", "this value is never closed")
			return ""
		}
		if len(text) <= most {
			text = utf8.AppendRune(text, r.char)
		}
	}
	r.advance()
	return string(text)
}

var sgfEscaper = strings.NewReplacer(`]`, `\]`, `\`, `\\`)

func (r *Record) sgf() string {
	root := &Record{Tags: []Tag{{"FF", nil}, {"CA", nil}}}
	for _, tag := range r.Tags {
		root.SetTag(tag.Name, tag.Values...)
	}
	root.SetTag("FF", "4")
	root.SetTag("CA", "UTF-8")
	words := []string{"(;"}
	for _, tag := range root.Tags {
		name := tag.Name
		for _, value := range tag.Values {
			words, name = append(words, name+"["+sgfEscaper.Replace(value)+"]"), ""
		}
	}
	var moves []string
	for _, move := range r.Moves {
		moves = append(moves, ";"+move.Colour+"["+sgfEscaper.Replace(move.Text)+"]")
	}
	return wrap(words, "") + "\n" + wrap(append(moves, ")"), "") + "\n"
}
