package study

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"example.org/rules/dsl"
	"example.org/rules/interp/search"
)

// figure is one number of a variant's report.
type figure struct {
	section, label string
	value          float64
	share          *Share // for a number of games, or a score
	text           string // in place of a value
}

const (
	resultSection = "result"
	placeSection  = "place"
	lengthSection = "length"
	endingSection = "ending"

	strengthSection = "strength"
	leadSection     = "lead"
)

// printedOpenings is how many opening turns a terminal gets.
const printedOpenings = 10

var sections = []struct{ name, heading string }{
	{resultSection, "Results (95% interval)"},
	{strengthSection, "Balance and skill"},
	{placeSection, "Places"},
	{lengthSection, "Length and branching"},
	{leadSection, "The lead"},
	{endingSection, "Decided by"},
}

func (v *Variant) figures() (all []figure) {
	add := func(section, label string, value float64, share *Share) {
		all = append(all, figure{section: section, label: label, value: value, share: share})
	}
	add(resultSection, "games", float64(v.Games), nil)
	for _, outcome := range v.Outcomes {
		add(resultSection, outcome.Result, float64(outcome.Count), &outcome.Share)
	}
	if v.Verdict != "" {
		all = append(all, figure{section: strengthSection, label: "verdict", text: v.Verdict})
	}
	if v.Skill != nil {
		add(strengthSection, "score against the level below", v.Skill.Score.Score, v.Skill.share())
	}
	for _, s := range v.Standings {
		add(placeSection, "mean place of "+s.Player, s.Mean, nil)
	}
	add(lengthSection, "mean turns", v.MeanTurns, nil)
	add(lengthSection, "median turns", float64(v.Turns.Median), nil)
	add(lengthSection, "fewest turns", float64(v.Turns.Least), nil)
	add(lengthSection, "most turns", float64(v.Turns.Most), nil)
	add(lengthSection, "mean branching", v.Branching.Mean, nil)
	add(lengthSection, "most branching", float64(v.Branching.Most), nil)
	if v.Lead != nil {
		add(leadSection, "games judged", float64(v.Lead.Games), nil)
		add(leadSection, "lead changes a game", v.Lead.Changes, nil)
		if v.Lead.Decided != nil {
			add(leadSection, "percent played when decided", round(100**v.Lead.Decided), nil)
		}
	}
	for i, ending := range v.Endings {
		label := ending.Reason
		if slices.ContainsFunc(v.Endings[:i], func(e Ending) bool { return e.Reason == label }) {
			label += fmt.Sprintf(" (line %d)", ending.Line)
		}
		add(endingSection, label, float64(ending.Count), &ending.Share)
	}
	return all
}

// line is one figure of all variants. A variant that lacks it has nil.
type line struct {
	figure
	byVariant []*figure
}

func (r *Report) lines() (lines []line) {
	for _, s := range sections {
		section := s.name
		for i := range r.Variants {
			for _, f := range r.Variants[i].figures() {
				if f.section != section {
					continue
				}
				at := slices.IndexFunc(lines, func(l line) bool { return l.section == section && l.label == f.label })
				if at < 0 {
					at, lines = len(lines), append(lines, line{f, make([]*figure, len(r.Variants))})
				}
				lines[at].byVariant[i] = &f
			}
		}
	}
	return lines
}

func (f *figure) String() string {
	switch {
	case f == nil:
		return "-"
	case f.text != "":
		return f.text
	case f.section == placeSection:
		return fmt.Sprintf("%.2f", f.value)
	case f.share == nil:
		return strings.TrimSuffix(fmt.Sprintf("%.1f", f.value), ".0")
	case f.section == endingSection:
		return f.share.Percent()
	}
	return fmt.Sprintf("%s (%s)", f.share.Percent(), f.share.Interval())
}

// Rows returns the figures with the variants side by side. A row with only a label is a heading.
func (r *Report) Rows() [][]string { return r.rows(search.MostOpenings) }

func (r *Report) rows(openings int) (rows [][]string) {
	lines := r.lines()
	for _, section := range sections {
		heading := [][]string{{section.heading}}
		for _, l := range lines {
			if l.section != section.name {
				continue
			}
			row := []string{l.label}
			for _, f := range l.byVariant {
				row = append(row, f.String())
			}
			rows, heading = append(append(rows, heading...), row), nil
		}
	}
	return append(rows, r.openingRows(openings)...)
}

// Idle lists the moves and effects that never fired, and in which variants if not in all.
func (r *Report) Idle() (notes []string) {
	where := map[string][]string{}
	for _, v := range r.Variants {
		for _, rule := range v.NeverFired {
			note := fmt.Sprintf("%s:%d: %s", rule.File, rule.Line, rule.Name)
			if where[note] == nil {
				notes = append(notes, note)
			}
			if !slices.Contains(where[note], v.Label) {
				where[note] = append(where[note], v.Label)
			}
		}
	}
	for i, note := range notes {
		if len(where[note]) < len(r.Variants) {
			notes[i] += ", with " + strings.Join(where[note], "; ")
		}
	}
	return notes
}

// Print writes the report as a table, in as many parts as keep it narrow.
func (r *Report) Print(out io.Writer) {
	abreast := 4 - 4%len(r.Plan.levels())
	fmt.Fprintln(out, oneLine(r.Plan.Title+": "+r.Method()))
	figures := r.rows(printedOpenings)
	for from := 0; from < len(r.Variants); from += abreast {
		to := min(from+abreast, len(r.Variants))
		rows := [][]string{{""}}
		for i := range r.Variants[0].heading {
			row := []string{""}
			for _, v := range r.Variants[from:to] {
				row = append(row, v.heading[i])
			}
			rows = append(rows, row)
		}
		for _, row := range figures {
			if len(row) > 1 {
				row = append([]string{"  " + row[0]}, row[1+from:1+to]...)
			}
			rows = append(rows, row)
		}
		printColumns(out, rows)
	}
	if idle := r.Idle(); idle == nil {
		fmt.Fprintln(out, "\nEvery move and effect fired.")
	} else {
		printList(out, "Never fired", idle)
	}
	if warnings := r.Warnings(); warnings != nil {
		printList(out, "Warnings", warnings)
	}
	if caveat := r.Caveat(); caveat != "" {
		fmt.Fprintln(out, "\n"+oneLine(caveat))
	}
}

func printList(out io.Writer, heading string, items []string) {
	fmt.Fprintln(out, "\n"+heading)
	for _, item := range items {
		fmt.Fprintln(out, " ", oneLine(item))
	}
}

func oneLine(text string) string {
	return dsl.Printable(strings.NewReplacer("\n", " ", "\t", " ").Replace(text))
}

// printColumns aligns the first column to the left, and the others to the right.
func printColumns(out io.Writer, rows [][]string) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], runewidth.StringWidth(oneLine(cell)))
		}
	}
	for _, row := range rows {
		text := runewidth.FillRight(oneLine(row[0]), widths[0])
		for i := 1; i < len(row); i++ {
			text += "  " + runewidth.FillLeft(oneLine(row[i]), widths[i])
		}
		fmt.Fprintln(out, strings.TrimRight(text, " "))
	}
}
