package lsp

import (
	"regexp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
)

const exampleHeading = "Example:\n"

func markdown(parts ...string) *protocol.MarkupContent {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: strings.Join(parts, "\n\n")}
}

func fenced(language, code string) string {
	if code == "" {
		return ""
	}
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return fence + language + "\n" + strings.TrimRight(code, "\n") + "\n" + fence
}

var markupPattern = regexp.MustCompile("`[^`\n]+`|[\\\\`*<\\[#]")

// prose keeps a docstring's code in backquotes, and lets nothing else act as markup.
func prose(doc string) string {
	return markupPattern.ReplaceAllStringFunc(strings.TrimSpace(doc), func(found string) string {
		if len(found) > 1 {
			return found
		}
		return `\` + found
	})
}

// explained returns a definition's docstring, with its example as code.
func (d *definition) explained() string {
	words, example, _ := strings.Cut("\n"+d.doc, "\n"+exampleHeading)
	if strings.HasPrefix(example, "    ") {
		example = strings.ReplaceAll("\n"+example, "\n    ", "\n")[1:]
	}
	return markdown(prose(words), fenced("python", example)).Value
}

func (d *definition) described() *protocol.MarkupContent {
	head, home := d.head, ""
	if _, value, _ := strings.Cut(head, " = "); !d.function && strings.HasPrefix(value, "_") && strings.HasPrefix(d.in.path, stdPrefix) {
		head = d.name // its value tells nothing
	}
	if slices.Contains(standard().modules, d.in.path) || strings.HasPrefix(d.in.path, gamesPrefix) {
		home = "`" + d.in.path + "`"
	}
	return markdown(fenced("python", head), d.explained(), home)
}

func (w workspace) hover(s *script, offset int) *protocol.Hover {
	d, at := w.lookUp(s, offset)
	if d == nil || d.head+d.doc == "" {
		return nil
	}
	return &protocol.Hover{Contents: d.described(), Range: new(s.rangeOf(at))}
}

func (w workspace) signature(s *script, offset int) *protocol.SignatureHelp {
	c := w.callAt(s, offset)
	if c.function == nil || !c.function.function || s.inComment(offset) {
		return nil
	}
	f := c.function
	signature := protocol.SignatureInformation{Label: f.head, Documentation: markdown(f.explained())}
	for _, a := range f.arguments {
		label := protocol.ParameterInformationLabelTuple{unitsIn(f.head[:a.label.start]), unitsIn(f.head[:a.label.end])}
		signature.Parameters = append(signature.Parameters, protocol.ParameterInformation{Label: label})
	}
	active := uint32(activeArgument(s, c, offset))
	return &protocol.SignatureHelp{Signatures: []protocol.SignatureInformation{signature}, ActiveParameter: protocol.NewNullable(active)}
}

// activeArgument returns the index of the function's argument that is being given, or one past the last.
func activeArgument(s *script, c call, offset int) int {
	arguments, given := c.function.arguments, s.items(c.bracket, offset+1)
	place := len(given) - 1
	if before := s.get(s.before(offset)); place < 0 || before.text == "," && before.within == c.bracket && given[place] <= s.before(offset) {
		place++
	}
	find := func(fits func(argument) bool) int {
		return slices.IndexFunc(append(slices.Clip(arguments), argument{}), func(a argument) bool { return a.name == "" || fits(a) })
	}
	if place < len(given) && s.get(given[place]+1).text == "=" {
		return find(func(a argument) bool { return a.name == s.list[given[place]].text || strings.HasPrefix(a.name, "**") })
	}
	starred := find(func(a argument) bool { return strings.HasPrefix(a.name, "*") })
	if place >= starred && starred < len(arguments) && arguments[starred].name == "*" {
		return len(arguments)
	}
	return min(place, starred)
}
