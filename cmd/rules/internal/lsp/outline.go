package lsp

// What a script defines and loads, read from its tokens. Nothing is run.

import (
	"slices"
	"strings"
)

// A script is a file with its outline. It does not change once it is read.
type script struct {
	text
	tokens
	path        string // on the disk, or "@std/NAME.star" or "@games/NAME.star"; "" for what is built in
	doc         string
	definitions []*definition
	loads       []load
	base        int      // the string that names the base of a variant
	parameters  []string // those of the game
}

type load struct {
	span
	module int   // its string
	names  []int // their strings
}

type definition struct {
	name  string
	in    *script
	at    span
	scope span   // where the name means this; empty at the top level
	head  string // the signature of a function, or the start of an assignment
	doc   string

	function  bool
	arguments []argument

	module, original string // where it is loaded from, and its name there
}

type argument struct {
	name  string // with any stars
	at    span
	label span // in the head
}

func readScript(path string, source text) *script {
	s := &script{text: source, tokens: scan(source.all), path: path, base: nowhere}
	s.doc = s.docstring(0)
	var bodies []span // of the functions around the token
	for i, t := range s.list {
		bodies = slices.DeleteFunc(bodies, func(body span) bool { return body.end < t.start })
		var scope span
		if len(bodies) > 0 {
			scope = bodies[len(bodies)-1]
		}
		called := s.get(i+1).text == "(" && s.get(i+2).kind == stringToken
		switch {
		case t.text == "load" && called:
			s.readLoad(i)
		case t.text == "variant" && called:
			s.base = i + 2
		case t.text == "param" && called:
			s.parameters = append(s.parameters, s.value(i+2))
		case t.text == "def" && s.get(i+1).kind == nameToken && s.get(i+2).text == "(":
			bodies = append(bodies, s.readFunction(i, scope))
		case t.text == "for":
			s.readVariables(i, "in", scope)
		case t.text == "lambda":
			s.readVariables(i, ":", span{t.start, s.list[s.lastOfStatement(i)].end})
		case t.begins:
			s.readAssignment(i, scope)
		}
	}
	return s
}

// value returns what a string holds.
func (s *script) value(i int) string { return s.of(s.list[i].inner) }

func (s *script) define(i int, scope span, head string) *definition {
	d := &definition{name: s.list[i].text, in: s, at: s.list[i].span, scope: scope, head: head}
	s.definitions = append(s.definitions, d)
	return d
}

func (s *script) readLoad(at int) {
	l := load{span: span{s.list[at].start, s.list[s.lastOfStatement(at)].end}, module: at + 2}
	for _, first := range s.items(at+1, l.end)[1:] {
		if last := s.lastOfItem(first); s.list[last].kind == stringToken {
			d := s.define(first, span{}, "")
			if d.module, d.original = s.value(l.module), s.value(last); first == last {
				d.name, d.at = d.original, s.list[last].inner
			}
			l.names = append(l.names, last)
		}
	}
	s.loads = append(s.loads, l)
}

func (s *script) column(i int) int { return s.list[i].start - s.line(s.lineAt(s.list[i].start)).start }

// readFunction returns the span of the whole definition, with the empty lines after it.
func (s *script) readFunction(at int, scope span) span {
	body, next := span{s.list[at].start, len(s.all)}, s.lastOfStatement(at)+1
	for i := next; i < len(s.list) && body.end == len(s.all); i++ {
		if s.list[i].begins && s.column(i) <= s.column(at) {
			body.end = s.list[i].start - s.column(i) - 1
		}
	}
	d := s.define(at+1, scope, s.list[at+1].text+"(")
	d.function, d.doc = true, s.docstring(next)
	for n, first := range s.items(at+2, body.end) {
		written := strings.Join(strings.Fields(s.all[s.list[first].start:s.list[s.lastOfItem(first)].end]), " ")
		if n > 0 {
			d.head += ", "
		}
		a := argument{name: s.list[first].text, at: s.list[first].span, label: span{len(d.head), len(d.head) + len(written)}}
		if s.list[first].kind == nameToken {
			s.define(first, body, written)
		} else if s.get(first+1).kind == nameToken {
			a.name += s.define(first+1, body, written).name
		}
		d.head, d.arguments = d.head+written, append(d.arguments, a)
	}
	d.head += ")"
	return body
}

// readVariables reads those of a loop or a lambda, up to a word.
func (s *script) readVariables(at int, until string, scope span) {
	if bracket := s.list[at].within; bracket != nowhere {
		scope = s.list[bracket].inner
	}
	for i := at + 1; i < len(s.list) && s.list[i].text != until && !s.list[i].begins; i++ {
		if before := s.list[i-1].text; s.list[i].kind == nameToken && (i == at+1 || strings.Contains(", ( [ **", before)) {
			s.define(i, scope, "")
		}
	}
}

func (s *script) readAssignment(at int, scope span) {
	var names []int
	for i := at; s.get(i).text != "="; i++ {
		switch t := s.get(i); {
		case t.text == "" || t.begins && i > at:
			return
		case t.kind == nameToken && !s.get(i+1).opens() && s.get(i+1).kind != nameToken:
			names = append(names, i)
		case !strings.Contains(", ( ) [ ]", t.text):
			return
		}
	}
	const mostLines = 8
	whole := span{s.list[at].start, s.list[s.lastOfStatement(at)].end}
	first, last := s.lineAt(whole.start), s.lineAt(whole.end)
	head := s.all[whole.start:s.line(min(last, first+mostLines-1)).end]
	if last >= first+mostLines {
		head += "\n..."
	}
	for _, i := range names {
		s.define(i, scope, head).doc = s.commentAbove(first)
	}
}

// commentAbove looks past the assignments just above, since a run of constants shares one comment.
func (s *script) commentAbove(line int) string {
	const longestRun = 12
	for least := max(line-longestRun, 0); line > least && strings.Contains(s.of(s.line(line-1)), " = ") && s.all[s.line(line-1).start] != '#'; {
		line--
	}
	var comment []string
	for ; line > 0 && strings.HasPrefix(s.of(s.line(line-1)), "#"); line-- {
		comment = append(comment, strings.TrimSpace(s.of(s.line(line - 1))[1:]))
	}
	slices.Reverse(comment)
	return strings.Join(comment, "\n")
}

// docstring returns the string at a token without its indentation, if that is a statement.
func (s *script) docstring(i int) string {
	if t := s.get(i); t.kind != stringToken || !t.begins {
		return ""
	}
	margin := strings.Repeat(" ", s.column(i))
	return strings.TrimSpace(strings.NewReplacer("\r\n"+margin, "\n", "\n"+margin, "\n", "\r\n", "\n").Replace(s.value(i)))
}

// visibleAt returns the definitions that hold at an offset, the one that a name means first.
func (s *script) visibleAt(offset int) []*definition {
	visible := slices.DeleteFunc(slices.Clone(s.definitions), func(d *definition) bool { return d.scope != span{} && !d.scope.touches(offset) })
	distance := func(d *definition) int {
		if d.at.start <= offset {
			return offset - d.at.start
		}
		return d.at.start // which is more than that of any before
	}
	slices.SortStableFunc(visible, func(a, b *definition) int {
		if a.scope != b.scope {
			return b.scope.start + min(b.scope.end, 1) - a.scope.start - min(a.scope.end, 1)
		}
		return distance(a) - distance(b)
	})
	return visible
}

// exports returns what another file can load, each name once.
func (s *script) exports() (exported []*definition) {
	seen := map[string]bool{}
	for _, d := range slices.Backward(s.definitions) {
		if d.scope == (span{}) && d.module == "" && !strings.HasPrefix(d.name, "_") && !seen[d.name] {
			exported, seen[d.name] = append(exported, d), true
		}
	}
	slices.Reverse(exported)
	return exported
}

func named(name string, among []*definition) *definition {
	if i := slices.IndexFunc(among, func(d *definition) bool { return d.name == name }); i >= 0 {
		return among[i]
	}
	return nil
}
