package dsl

// PGN, and PDN, which differs only in its results and in allowing spaces within a move.
//
// A game ends with its result. Many files leave that out, so the tags of the next game end it too.

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.org/rules/internal/grammar"
)

var (
	pgnResults = []string{"1-0", "0-1", "1/2-1/2", "*"}
	pdnResults = append([]string{"2-0", "0-2", "1-1", "0-0"}, pgnResults...)
)

// plainResult undoes the typography of a result.
var plainResult = strings.NewReplacer("½", "1/2", "–", "-", "—", "-", "−", "-", ":", "-")

func (r *RecordReader) readPGN() {
	if r.nextTag != nil {
		r.record.Tags, r.record.Line, r.nextTag = []Tag{*r.nextTag}, r.nextLine, nil
	}
	numbered := r.readGame()
	moves := r.record.Moves
	if n := len(moves); n > 0 && plainResult.Replace(moves[n-1].Text) == r.record.Tag("Result") { // such as a score
		moves = moves[:n-1]
	}
	// Numbers need no full stop, but then they cannot be moves.
	isNumber := func(m RecordedMove) bool { return strings.Trim(m.Text, "0123456789") == "" }
	if !numbered && slices.ContainsFunc(moves, func(m RecordedMove) bool { return !isNumber(m) }) {
		moves = slices.DeleteFunc(moves, isNumber)
	}
	r.record.Moves = moves
}

// readGame reports whether the moves have numbers with full stops.
func (r *RecordReader) readGame() (numbered bool) {
	depth, opened, inMoves := 0, place{}, false
	defer func() {
		if depth > 0 {
			r.failf(opened, "close it with )", "this side line is never closed")
		}
	}()
	for r.skipSpaces(); r.char != endOfFile; r.skipSpaces() {
		at := r.at
		switch r.char {
		case '[':
			if inMoves && !r.beginsTag() { // a clock or an arrow, outside any comment
				r.take(0, func(c rune) bool { return c != ']' && c != '\n' })
				r.advance()
			} else if inMoves || !r.readTag() {
				return numbered
			}
		case '{':
			if !r.skipComment() {
				return numbered
			}
		case '(':
			if depth = r.nest(at, depth); depth == 1 {
				opened = at
			}
			r.advance()
		case ')', '}', ']':
			if r.char != ')' || depth == 0 {
				r.failf(at, "", "this %c closes nothing", r.char)
			} else {
				depth--
			}
			r.advance()
		default:
			if r.char == ';' || r.char == '%' && at.col == 1 {
				r.skipTo('\n')
				continue
			}
			word := r.readWord()
			if depth > 0 {
				continue
			}
			if result, ends := r.resultIn(word); ends {
				if r.begin(at); strings.Trim(r.record.Tag("Result"), "*? ") == "" {
					r.record.SetTag("Result", result)
				}
				return numbered
			}
			move := grammar.WithoutNumber(word)
			inMoves, numbered = true, numbered || len(move) < len(word) && word[0] != '.'
			r.addWord(place{at.line, at.col + utf8.RuneCountInString(word[:len(word)-len(move)])}, move)
		}
	}
	return numbered
}

func (r *RecordReader) beginsTag() bool { return r.at.col == 1 && !r.before("%") || r.before("Event ") }

func (r *RecordReader) resultIn(word string) (result string, is bool) {
	if c := word[0]; c != '*' && (c < '0' || c > '2') && !strings.HasPrefix(word, "½") {
		return "", false
	}
	if result = plainResult.Replace(word); result == "1/2" {
		result = "1/2-1/2"
	}
	return result, slices.Contains(pgnResults, result) || r.format == PDN && slices.Contains(pdnResults, result)
}

func (r *RecordReader) readWord() string {
	at, first := r.at, true
	word := r.take(maxRecordWord, func(c rune) bool {
		fits := first || !r.onSpace() && !strings.ContainsRune("{}()[];$", c)
		first = false
		return fits
	})
	if len(word) > maxRecordWord {
		r.failf(at, "", "this word is longer than the limit of %d KB", maxRecordWord>>10)
	}
	return word
}

// addWord adds a move, unless the word only judges one.
func (r *RecordReader) addWord(at place, word string) {
	const joiners = "-x:"
	word = strings.TrimSuffix(strings.TrimRight(word, "!?"), "e.p.")
	if r.format == PDN {
		word = strings.TrimSuffix(word, "*") // the only move
		if n := len(r.record.Moves); n > 0 && word != "" {
			last := &r.record.Moves[n-1].Text
			if strings.IndexByte(joiners, word[0]) >= 0 && (len(word) == 1 || unicode.IsDigit(rune(word[1]))) || strings.IndexByte(joiners, (*last)[len(*last)-1]) >= 0 {
				*last = (*last + word)[:min(len(*last)+len(word), maxRecordWord)]
				return
			}
		}
	}
	hasName := strings.ContainsFunc(word, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) })
	if word == "--" || hasName && word[0] != '$' && word[0] != '<' && !slices.Contains([]string{"ep", "N", "TN", "D"}, word) {
		r.addMove(at, word, "")
	}
}

// skipComment reports false if it has run into the next game.
func (r *RecordReader) skipComment() bool {
	at := r.at
	for ; r.char != '}'; r.advance() {
		if r.char == endOfFile || r.char == '[' && r.at.col == 1 && r.before(`Event "`) {
			r.failf(at, "close it with }", "this comment is never closed")
			return false
		}
	}
	r.advance()
	return true
}

// readTag reports false if the tag begins another game, after one without moves.
func (r *RecordReader) readTag() bool {
	const hint = `a tag looks like [Event "Club match"], on one line`
	at := r.at
	r.advance()
	onBlank := func(c rune) bool { return c == ' ' || c == '\t' }
	r.take(0, onBlank)
	name := r.take(maxRecordWord, func(c rune) bool { return !r.onSpace() && c != '"' && c != ']' })
	r.take(0, onBlank)
	value, closed := r.readTagValue()
	if name == "" || !closed {
		r.failf(at, hint, "malformed tag")
		return true
	}
	if name == "Event" && r.record.find(name) >= 0 {
		r.nextTag, r.nextLine = &Tag{name, []string{value}}, at.line
		return false
	}
	if r.begin(at); r.hasRoom(at, len(name)+len(value)) {
		r.record.Tags = append(r.record.Tags, Tag{name, []string{value}})
	}
	return true
}

// readTagValue reads up to the closing bracket. Programs often fail to escape a quote or a backslash, so a value ends
// only at a quote that the bracket follows.
func (r *RecordReader) readTagValue() (value string, closed bool) {
	var text []byte
	for ; r.char != '\n' && r.char != endOfFile; r.advance() {
		if r.char == ']' {
			written := strings.TrimRight(string(text[max(len(text)-maxRecordWord, 0):]), " \t")
			endsLine := r.before("\n") || r.before("\r")
			if strings.HasSuffix(written, `"`) && (endsLine || !strings.HasSuffix(written, `\"`) || strings.HasSuffix(written, `\\"`)) {
				if value = strings.TrimRight(string(text), " \t"); len(value) > 1 {
					r.advance()
					return pgnUnescaper.Replace(value[1 : len(value)-1]), value[0] == '"'
				}
			}
		}
		if len(text) <= maxRecordTags {
			text = utf8.AppendRune(text, r.char)
		}
	}
	r.hasRoom(r.at, len(text))
	return "", false
}

var (
	pgnUnescaper = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
	pgnEscaper   = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", " ", "\r", " ")
)

// pgn writes the export format: the seven usual tags first, and lines of under 80 characters.
func (r *Record) pgn() string {
	roster := &Record{}
	for _, name := range []string{"Event", "Site", "Date", "Round", "White", "Black"} {
		roster.SetTag(name, "?")
	}
	roster.SetTag("Date", "????.??.??")
	roster.SetTag("Result", "*")
	for _, tag := range r.Tags {
		roster.SetTag(tag.Name, strings.Join(tag.Values, " "))
	}
	var b strings.Builder
	for _, tag := range roster.Tags {
		fmt.Fprintf(&b, "[%s \"%s\"]\n", tag.Name, pgnEscaper.Replace(tag.Values[0]))
	}
	var words []string
	for i, move := range r.Moves {
		if r.SecondFirst {
			i++
		}
		if i%2 == 0 {
			move.Text = fmt.Sprint(i/2+1, ". ", move.Text)
		} else if words == nil {
			move.Text = "1... " + move.Text
		}
		words = append(words, move.Text)
	}
	result := roster.Tag("Result")
	if !slices.Contains(pgnResults, result) && (r.Format != PDN || !slices.Contains(pdnResults, result)) {
		result = "*"
	}
	return b.String() + "\n" + wrap(append(words, result), " ") + "\n\n"
}

func wrap(words []string, gap string) string {
	const width = 79
	var b strings.Builder
	length := 0
	for i, word := range words {
		if i > 0 && length+len(gap)+len(word) > width {
			b.WriteByte('\n')
			length = 0
		} else if i > 0 {
			word = gap + word
		}
		b.WriteString(word)
		length += len(word)
	}
	return b.String()
}
