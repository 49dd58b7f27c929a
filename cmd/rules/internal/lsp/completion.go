package lsp

import (
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.starlark.net/starlark"

	"example.org/rules/interp"
)

var keywords = strings.Fields("and break continue def elif else for if in lambda load not or pass return while")

// A menu collects completions, the likeliest first.
type menu struct {
	protocol.CompletionList
	text     text
	replaced protocol.Range
	seen     map[string]bool
}

// newMenu returns one whose items replace what has been typed of a word, up to an offset.
func newMenu(t text, offset int, inWord func(rune) bool) *menu {
	start := len(strings.TrimRightFunc(t.all[:offset], inWord))
	return &menu{protocol.CompletionList{Items: []protocol.CompletionItem{}}, t, t.rangeOf(span{start, offset}), map[string]bool{}}
}

// add returns the item, or nil if the menu has one like it.
func (m *menu) add(word string, kind protocol.CompletionItemKind, detail string) *protocol.CompletionItem {
	if m.seen[word] {
		return nil
	}
	m.seen[word] = true
	m.Items = append(m.Items, protocol.CompletionItem{
		Label: strings.TrimSpace(word), Kind: kind, TextEdit: &protocol.TextEdit{Range: m.replaced, NewText: word},
		SortText: protocol.NewOptional(fmt.Sprintf("%05d", len(m.Items))),
	})
	item := &m.Items[len(m.Items)-1]
	if detail != "" {
		item.Detail.Set(detail)
	}
	return item
}

func (m *menu) addAll(words []string, kind protocol.CompletionItemKind, detail string) {
	for _, word := range words {
		m.add(word, kind, detail)
	}
}

// addName offers a word that stands for a definition, which may be nil.
func (m *menu) addName(word string, d *definition, detail string) *protocol.CompletionItem {
	kind := protocol.CompletionItemKindVariable
	if d != nil && d.function {
		kind = protocol.CompletionItemKindFunction
	}
	item := m.add(word, kind, detail)
	if item != nil && d != nil && d.head+d.doc != "" {
		item.Documentation = d.described()
	}
	return item
}

func (w workspace) complete(s *script, offset int, known Facts) *menu {
	i := s.before(offset)
	t := s.get(i)
	if t.kind == stringToken && t.inner.touches(offset) {
		return w.completeString(s, i, offset, known)
	}
	m := newMenu(s.text, offset, isWordRune)
	if t.kind == nameToken && t.touches(offset) {
		i--
	}
	switch before := s.get(i); {
	case s.inComment(offset), t.kind == numberToken && t.touches(offset), before.text == "def":
	case before.text == ".":
		w.addAttributes(m, s, i, offset)
	default:
		if c := w.callAt(s, offset); c.bracket != nowhere && (i == c.bracket || before.text == "," && before.within == c.bracket) {
			given := s.items(c.bracket, len(s.all))
			for _, d := range w.keywordsOf(s, c) {
				if !slices.ContainsFunc(given, func(at int) bool { return s.list[at].text == d.name && s.get(at+1).text == "=" }) {
					m.addName(d.name+" = ", d, "argument of "+c.name)
				}
			}
		}
		w.addNames(m, s, offset)
	}
	return m
}

func (w workspace) addNames(m *menu, s *script, offset int) {
	modules := map[string][]*definition{}
	for _, l := range s.loads {
		if module := w.module(s.path, s.value(l.module)); module != nil {
			modules[s.value(l.module)] = module.exports()
		}
	}
	for _, d := range s.visibleAt(offset) {
		if d.module != "" {
			m.addName(d.name, named(d.original, modules[d.module]), d.module)
		} else if !d.at.touches(offset) {
			m.addName(d.name, d, "")
		}
	}
	for _, d := range standard().builtIn {
		m.addName(d.name, d, "")
	}
	m.addAll(keywords, protocol.CompletionItemKindKeyword, "")
	for _, name := range starlark.Universe.Keys() {
		if _, function := starlark.Universe[name].(starlark.Callable); function {
			m.add(name, protocol.CompletionItemKindFunction, "")
		} else {
			m.add(name, protocol.CompletionItemKindConstant, "")
		}
	}
	for _, module := range standard().modules {
		for _, d := range embedded(module).exports() {
			if item := m.addName(d.name, d, "load from "+module); item != nil {
				item.AdditionalTextEdits = s.textEdits(s.addLoad(module, d.name))
				delete(m.seen, d.name) // another module may have the name too
			}
		}
	}
}

func (w workspace) completeString(s *script, i, offset int, known Facts) *menu {
	m, t := newMenu(s.text, offset, isWordRune), s.list[i]
	c := w.callAt(s, t.start)
	switch {
	case t.begins: // a docstring
	case i == c.bracket+1 && (c.name == "load" || c.name == "variant"):
		m.replaced = s.rangeOf(t.inner)
		m.addAll(scriptsBeside(s.path), protocol.CompletionItemKindFile, "")
		if c.name == "load" {
			m.addAll(standard().modules, protocol.CompletionItemKindModule, "")
		}
		for _, name := range interp.Shipped() {
			m.add(gamesPrefix+name, protocol.CompletionItemKindModule, "")
		}
	case c.name == "load":
		if module := w.module(s.path, s.value(c.bracket+1)); module != nil {
			for _, d := range module.exports() {
				if own := named(d.name, s.definitions); own == nil || own.at.touches(offset) {
					m.addName(d.name, d, "")
				}
			}
		}
	case c.name == "variant" && s.get(t.within-2).text == "defaults":
		for _, base := range w.bases(s) {
			m.addAll(base.parameters, protocol.CompletionItemKindProperty, "parameter")
		}
	case !slices.Contains([]string{"doc", "reason", "because", "hint"}, s.get(i-2).text) || s.get(i-1).text != "=":
		m.addAll(known.Points, protocol.CompletionItemKindValue, "point")
		m.addAll(known.Players, protocol.CompletionItemKindValue, "player")
	}
	return m
}
