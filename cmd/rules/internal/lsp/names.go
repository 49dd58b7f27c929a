package lsp

// What a word of a script stands for.

import (
	"slices"
	"strings"
)

// deepestChain bounds the files that are followed, which may go round in a circle.
const deepestChain = 16

// meaning returns the definition of a name at an offset, in whichever file, or nil.
func (w workspace) meaning(s *script, name string, offset int) *definition {
	d := named(name, s.visibleAt(offset))
	if d == nil {
		return named(name, standard().builtIn)
	} else if d.module == "" {
		return d
	} else if m := w.module(s.path, d.module); m != nil {
		return named(d.original, m.exports())
	}
	return nil
}

// bases returns the script that one is a variant of, and its base in turn.
func (w workspace) bases(s *script) (bases []*script) {
	for s.base != nowhere && len(bases) < deepestChain {
		if s = w.module(s.path, s.value(s.base)); s == nil {
			break
		}
		bases = append(bases, s)
	}
	return bases
}

// A call is the one whose brackets hold an offset.
type call struct {
	bracket  int
	name     string
	function *definition // nil if it is not known
}

// callAt returns the innermost call around an offset, whose bracket is nowhere if there is none.
func (w workspace) callAt(s *script, offset int) call {
	for i := s.bracketAt(offset); i != nowhere; i = s.list[i].within {
		callee := s.get(i - 1)
		if s.list[i].text != "(" || callee.kind != nameToken || slices.Contains(keywords, callee.text) && callee.text != "load" {
			continue
		}
		c := call{bracket: i, name: callee.text}
		switch before := s.get(i - 2).text; {
		case before == "." && c.name == "replace" && w.isGame(s, i-3):
			c.function = named("game", standard().builtIn)
		case before != "." && before != "def":
			c.function = w.meaning(s, c.name, callee.start)
		}
		return c
	}
	return call{bracket: nowhere}
}

// isGame reports whether the expression that ends at a token is a call of game or variant, or a name for one.
func (w workspace) isGame(s *script, last int) bool {
	t := s.get(last)
	if t.text == ")" {
		callee := s.get(s.bracketAt(t.start) - 1).text
		return callee == "variant" || callee == "game" || callee == "replace"
	}
	d := w.meaning(s, t.text, t.start)
	return d != nil && (strings.Contains(d.head, "= variant(") || strings.Contains(d.head, "= game("))
}

// keywordsOf returns what a call takes by keyword: its function's arguments, and for a variant the parts of its bases.
func (w workspace) keywordsOf(s *script, c call) (list []*definition) {
	if c.function == nil {
		return nil
	}
	f := c.function
	for _, a := range f.arguments {
		if !strings.HasPrefix(a.name, "*") {
			list = append(list, &definition{name: a.name, in: f.in, at: a.at, head: f.head, doc: f.doc})
		}
	}
	if c.bracket+1 == s.base {
		for _, base := range w.bases(s) {
			list = append(list, base.exports()...)
		}
	}
	return list
}

// lookUp returns what the word at an offset stands for, and its span. A whole module is a definition at its start.
func (w workspace) lookUp(s *script, offset int) (*definition, span) {
	i := s.wordAt(offset)
	t := s.get(i)
	switch {
	case i == nowhere, s.get(i-1).text == ".":
		return nil, span{}
	case t.kind == stringToken:
		return w.lookUpString(s, i), t.inner
	case s.get(i+1).text == "=" && t.within != nowhere:
		if c := w.callAt(s, t.start); c.bracket == t.within && c.name != "load" && s.get(c.bracket-2).text != "def" {
			return named(t.text, w.keywordsOf(s, c)), t.span
		}
	}
	return w.meaning(s, t.text, t.start), t.span
}

func (w workspace) lookUpString(s *script, i int) *definition {
	isModule := i == s.base
	for _, l := range s.loads {
		if isModule = isModule || i == l.module; slices.Contains(l.names, i) {
			if m := w.module(s.path, s.value(l.module)); m != nil {
				return named(s.value(i), m.exports())
			}
		}
	}
	if isModule {
		return w.module(s.path, s.value(i)).whole()
	}
	return nil
}

// whole returns a definition that stands for a file, which may be nil.
func (s *script) whole() *definition {
	if s == nil {
		return nil
	}
	return &definition{in: s, doc: s.doc}
}
