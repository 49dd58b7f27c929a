package lsp

// The words and signs of a script. Starlark's own scanner stops at the first mistake, and a script that is being typed
// nearly always has one.

import (
	"regexp"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind int

const (
	signToken tokenKind = iota
	nameToken           // or a keyword
	numberToken
	stringToken
)

const nowhere = -1 // in place of a token's index

type token struct {
	span
	kind   tokenKind
	text   string
	inner  span // of a string, what is between its quotes; of an opening bracket, what it holds
	within int  // the bracket that is open here
	begins bool // a statement
}

type tokens struct {
	list     []token
	comments []span
}

var (
	quotePattern = regexp.MustCompile(`^(?:rb|r|b)?("""|'''|"|')`)
	signPattern  = regexp.MustCompile(`^(?:\*\*|(?://|<<|>>|[-+*/%&|^<>=!])=?)`)
)

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func scan(source string) (ts tokens) {
	within, newLine := nowhere, true
	for at := 0; at < len(source); {
		rest := source[at:]
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case r == '#':
			size = strings.IndexAny(rest+"\n", "\r\n")
			ts.comments = append(ts.comments, span{at, at + size})
		case r == '\n' || r == '\r':
			newLine = true
		case r == '\\':
			size += len(rest[1:]) - len(strings.TrimLeft(rest[1:], "\r\n"))
		case !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r):
			t := readToken(source, at)
			// A name in the first column begins a statement, even if a bracket was left open.
			for ; within != nowhere && t.kind == nameToken && strings.ContainsAny(source[at-1:at], "\r\n"); within = ts.list[within].within {
				ts.list[within].inner.end = at - 1
			}
			if within != nowhere && (r == ')' || r == ']' || r == '}') {
				ts.list[within].inner.end, within = at, ts.list[within].within
			} else {
				t.begins = newLine && within == nowhere
			}
			if t.within = within; t.opens() {
				t.inner, within = span{t.end, len(source)}, len(ts.list)
			}
			ts.list, newLine, size = append(ts.list, t), false, t.end-at
		}
		at += size
	}
	return ts
}

func readToken(source string, at int) (t token) {
	rest := source[at:]
	head := rest[:min(len(rest), len(`rb"""`))]
	r, size := utf8.DecodeRuneInString(rest)
	if found := quotePattern.FindStringSubmatch(head); found != nil {
		t.kind = stringToken
		t.inner, size = readString(source, at+len(found[0]), found[1])
		size -= at
	} else if isWordRune(r) {
		if t.kind, size = nameToken, len(rest)-len(strings.TrimLeftFunc(rest, isWordRune)); unicode.IsDigit(r) {
			t.kind = numberToken
		}
	} else {
		size = max(size, len(signPattern.FindString(head)))
	}
	t.span, t.text = span{at, at + size}, rest[:size]
	return t
}

// readString ends one that is not closed with its line, or with the text if it has three quotes.
func readString(source string, start int, quote string) (inner span, end int) {
	for i := start; i < len(source); i++ {
		switch {
		case source[i] == '\\':
			i++
		case strings.HasPrefix(source[i:], quote):
			return span{start, i}, i + len(quote)
		case len(quote) == 1 && (source[i] == '\n' || source[i] == '\r'):
			return span{start, i}, i
		}
	}
	return span{start, len(source)}, len(source)
}

func (t token) opens() bool { return t.text == "(" || t.text == "[" || t.text == "{" }

// get returns an empty token beyond either end.
func (ts *tokens) get(i int) token {
	if i < 0 || i >= len(ts.list) {
		return token{within: nowhere}
	}
	return ts.list[i]
}

// before returns the last token that starts before an offset.
func (ts *tokens) before(offset int) int {
	return sort.Search(len(ts.list), func(i int) bool { return ts.list[i].start >= offset }) - 1
}

// wordAt returns the name or string that a cursor touches.
func (ts *tokens) wordAt(offset int) int {
	for _, i := range []int{ts.before(offset + 1), ts.before(offset)} {
		if t := ts.get(i); t.touches(offset) && (t.kind == nameToken || t.kind == stringToken) {
			return i
		}
	}
	return nowhere
}

func (ts *tokens) inComment(offset int) bool {
	i := sort.Search(len(ts.comments), func(i int) bool { return ts.comments[i].end >= offset })
	return i < len(ts.comments) && ts.comments[i].start < offset
}

// bracketAt returns the innermost bracket that holds an offset.
func (ts *tokens) bracketAt(offset int) int {
	i := ts.before(offset)
	for i != nowhere && (!ts.list[i].opens() || !ts.list[i].inner.touches(offset)) {
		i = ts.list[i].within
	}
	return i
}

// items returns the first token of each thing between a bracket's commas, up to an offset.
func (ts *tokens) items(bracket, until int) (firsts []int) {
	until = min(until, ts.list[bracket].inner.end)
	for i := bracket + 1; i < len(ts.list) && ts.list[i].start < until; i++ {
		if before := ts.list[i-1]; i-1 == bracket || before.text == "," && before.within == bracket {
			firsts = append(firsts, i)
		}
	}
	return firsts
}

// lastOfStatement returns the last token of the statement that a token is in.
func (ts *tokens) lastOfStatement(i int) int {
	for i+1 < len(ts.list) && !ts.list[i+1].begins {
		i++
	}
	return i
}

// lastOfItem returns the last token before the comma or bracket that ends an item.
func (ts *tokens) lastOfItem(first int) int {
	bracket, i := ts.list[first].within, first
	for next := ts.get(i + 1); next.text != "" && next.start < ts.get(bracket).inner.end && (next.text != "," || next.within != bracket); next = ts.get(i + 1) {
		i++
	}
	return i
}
