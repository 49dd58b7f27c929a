package lsp

// The hints that say exactly what to write, as edits.

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.org/rules/dsl"
)

// A mending turns the hints that match a pattern into edits, or into none if it cannot tell where they go.
type mending struct {
	hint  *regexp.Regexp
	title string // with the pattern's groups as $1 and $2
	edits func(d *document, p Problem, at span, found []string) []edit
}

var mendings = []mending{
	{regexp.MustCompile(`did you mean "?\.?([^"?\s]+)"?\?`), "Change to $1", respell},
	{regexp.MustCompile(`\badd load\("(.+)", "(.+)"\) at the top`), "Load $2 from $1", func(d *document, _ Problem, _ span, found []string) []edit {
		return []edit{d.script.addLoad(found[1], found[2])}
	}},
	{regexp.MustCompile(`\badd "(.+)" to the load of (\S+)`), "Load $1 from $2", func(d *document, _ Problem, _ span, found []string) []edit {
		return []edit{d.script.addLoad(found[2], found[1])}
	}},
	{regexp.MustCompile(`^it is in another file: load\("(.+)", "(.+)"\)`), "Load $2 from $1", moveLoad},
	{regexp.MustCompile(`^(\S+) is built in: remove it from the load`), "Remove $1 from the load", func(d *document, _ Problem, at span, _ []string) []edit {
		return d.script.removeLoad(at.start)
	}},
	{regexp.MustCompile(`^(?:to compare, )?write (==|!=)$`), "Change to $1", func(d *document, _ Problem, at span, found []string) []edit {
		if word := operatorPattern.FindString(d.all[at.start:]); word != "" {
			return []edit{{span{at.start, at.start + len(word)}, found[1]}}
		}
		return nil
	}},
	{regexp.MustCompile(`^end the line with (:)`), "Add a colon", insertAtError},
	{regexp.MustCompile(`^put a comma between`), "Add a comma", func(d *document, p Problem, at span, _ []string) []edit {
		return insertAtError(d, p, at, []string{1: ","})
	}},
	{regexp.MustCompile(`^call it, as in (\w+)\(\)`), "Call $1", func(d *document, _ Problem, at span, found []string) []edit {
		if d.of(at) != found[1] {
			return nil
		}
		return []edit{{span{at.end, at.end}, "()"}}
	}},
	{regexp.MustCompile(`^type a straight quote`), "Straighten the quotes", func(d *document, _ Problem, at span, _ []string) []edit {
		rest := span{at.start, d.line(d.lineAt(at.start)).end}
		return []edit{{rest, strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`, "‘", "'", "’", "'").Replace(d.of(rest))}}
	}},
}

var (
	operatorPattern = regexp.MustCompile(`^(?:is +not\b|is\b|=)`)
	wordPatterns    = []*regexp.Regexp{regexp.MustCompile(`[\pL\pN_@/.-]+`), regexp.MustCompile(`[\pL\pN_]+`)}
	goldenLine      = regexp.MustCompile(`^\s*((?:[^#"]|"[^"]*"?)*?)\s*(?:#.*)?$`)
)

// fix returns what mends a problem in this document, if its hint or its golden line says that.
func (d *document) fix(p Problem) (title string, edits []edit) {
	at := d.spanOf(&p.Error)
	if p.Fix != "" {
		line := d.line(p.Line - 1)
		code := goldenLine.FindStringSubmatchIndex(d.of(line))
		margin := d.all[line.start : line.start+code[2]]
		lines := strings.Split(strings.TrimSpace(p.Fix), "\n")
		return "Expect what the game does: " + shortened(lines[0]), []edit{{span{line.start + code[2], line.start + code[3]}, strings.Join(lines, "\n"+margin)}}
	}
	hint, possible := p.Hint, mendings
	if d.golden {
		hint, possible = hint+"\n"+p.Message, mendings[:1] // a failure has its hint in its text
	}
	for _, m := range possible { // a hint may have several steps
		if found := m.hint.FindStringSubmatch(hint); found != nil {
			more := m.edits(d, p, at, found)
			if more == nil {
				return "", nil
			}
			title = cmp.Or(title, strings.NewReplacer("$1", found[min(1, len(found)-1)], "$2", found[len(found)-1]).Replace(m.title))
			edits = append(edits, more...)
		}
	}
	return title, edits
}

func shortened(line string) string {
	const most = 60
	if runes := []rune(line); len(runes) > most {
		return string(runes[:most]) + "..."
	}
	return line
}

// respell replaces the word that the message names and that is like the suggestion: in the marked text, or else in its line.
func respell(d *document, p Problem, at span, found []string) []edit {
	for _, within := range []span{at, d.line(d.lineAt(at.start))} {
		for _, pattern := range wordPatterns {
			for _, place := range pattern.FindAllStringIndex(d.of(within), -1) {
				word := span{within.start + place[0], within.start + place[1]}
				if strings.Contains(p.Message, d.of(word)) && dsl.Suggest(d.of(word), found[1:2]) != "" {
					return d.rename(word, found[1])
				}
			}
		}
	}
	return nil
}

// rename changes a word, and if that is a name in a load statement, its uses too.
func (d *document) rename(word span, name string) []edit {
	edits := []edit{{word, name}}
	if s := d.script; s != nil && slices.ContainsFunc(s.definitions, func(loaded *definition) bool { return loaded.module != "" && loaded.at == word }) {
		for i, t := range s.list {
			if t.text == d.of(word) && s.get(i-1).text != "." && s.get(i+1).text != "=" {
				edits = append(edits, edit{t.span, name})
			}
		}
	}
	return edits
}

func insertAtError(d *document, _ Problem, at span, found []string) []edit {
	end := len(strings.TrimRight(d.all[:at.start], " \t"))
	return []edit{{span{end, end}, found[1]}}
}

func moveLoad(d *document, _ Problem, at span, found []string) []edit {
	removal, addition := d.script.removeLoad(at.start), d.script.addLoad(found[1], found[2])
	if removal == nil {
		return nil
	} else if removal[0].touches(addition.start) && removal[0].end != addition.start { // the statement is replaced
		return []edit{{removal[0].span, strings.TrimSpace(addition.text) + "\n"}}
	}
	return slices.SortedFunc(slices.Values(append(removal, addition)), func(a, b edit) int { return a.start - b.start })
}
