package picture

// The names that a game's own notation gives the points.

import (
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp"
)

// TextIn is [Text] for any picture, which it renames as a notation has it. That may be nil.
func (p *Picture) TextIn(n *interp.Notation, colour bool) string {
	p.Rename(n)
	for i, point := range p.Points {
		if !p.renamedAxes && point.Kind == vacant && point.Label == "" && point.trace == untouched {
			p.Points[i].Label = point.Own
		}
	}
	return p.text(colour)
}

// Rename shows the names of a notation, which may be nil: beside the board if each is a file's and a rank's, and
// otherwise on the points.
func (p *Picture) Rename(n *interp.Notation) {
	if n == nil {
		return
	}
	names := n.Points()
	if len(names) == 0 {
		return
	}
	parts, regular := map[string]string{}, p.axes != nil
	for i, point := range p.Points {
		p.Points[i].Own = oneLine(names[point.Name])
		file, rank, _ := dsl.SplitPoint(point.Name)
		ownFile, ownRank := file, rank
		if own := p.Points[i].Own; own != "" {
			ownFile, ownRank = splitName(own)
		}
		for canonical, own := range map[string]string{file: strings.ToLower(ownFile), rank: ownRank} {
			regular = regular && own != "" && (parts[canonical] == "" || parts[canonical] == own)
			parts[canonical] = own
		}
	}
	if p.renamedAxes = regular; regular {
		for i, c := range p.axes {
			p.axes[i].text = parts[c.text]
		}
	}
}

// splitName cuts a name where letters turn into digits, or digits into letters.
func splitName(name string) (first, second string) {
	isDigit := func(r rune) bool { return '0' <= r && r <= '9' }
	cut := strings.IndexFunc(name, func(r rune) bool { return isDigit(r) != isDigit(rune(name[0])) })
	if cut < 0 {
		return name, ""
	}
	return name[:cut], name[cut:]
}
