package study

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type column struct {
	name string
	cell func(variant int) string
}

// WriteCSV writes a row for each variant and level. A partial report has a last column that says so.
func (r *Report) WriteCSV(out io.Writer) error {
	figures := r.figureColumns(resultSection, placeSection, lengthSection, endingSection)
	idle := column{"never_fired", func(i int) string {
		return strings.Join((&Report{Variants: r.Variants[i : i+1]}).Idle(), "; ")
	}}
	var columns []column
	for _, axis := range r.Plan.Vary {
		c := column{axis.Name, func(i int) string { return r.Variants[i].Params[axis.Name] }}
		if hasColumn(figures, c.name) || strings.EqualFold(c.name, idle.name) || strings.EqualFold(c.name, partialColumn) {
			c.name = "param: " + c.name
		}
		columns = append(columns, c)
	}
	// Where a parameter is named like one of the columns of strength, it keeps its name and the column is numbered.
	columns = slices.Concat(columns, figures, []column{{"strength", func(i int) string { return r.strength(&r.Variants[i]) }}},
		r.figureColumns(strengthSection, leadSection), []column{{"warnings", func(i int) string { return strings.Join(r.Variants[i].Warnings, "; ") }}, idle})
	if !r.Finished {
		columns = append(columns, column{partialColumn, func(int) string { return r.interruption() }})
	}
	rows := make([][]string, 1+len(r.Variants))
	for at, c := range columns {
		columns[at].name = distinct(c.name, func(name string) bool { return hasColumn(columns[:at], name) })
		rows[0] = append(rows[0], field(columns[at].name))
		for i := range r.Variants {
			rows[1+i] = append(rows[1+i], field(c.cell(i)))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(strings.Join(row, ",") + "\n")
	}
	_, err := io.WriteString(out, text.String())
	return err
}

const partialColumn = "partial"

// distinct numbers a name if it is taken.
func distinct(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%s (%d)", name, n)
	}
	return free
}

// hasColumn ignores case, as spreadsheets and databases do.
func hasColumn(columns []column, name string) bool {
	return slices.ContainsFunc(columns, func(c column) bool { return strings.EqualFold(oneLine(c.name), oneLine(name)) })
}

func (r *Report) figureColumns(sections ...string) (columns []column) {
	for _, l := range r.lines() {
		if !slices.Contains(sections, l.section) {
			continue
		}
		numbers := func(name string, of func(*figure) float64) {
			columns = append(columns, column{name, func(i int) string {
				if l.byVariant[i] == nil {
					return ""
				}
				return cmp.Or(l.byVariant[i].text, strconv.FormatFloat(of(l.byVariant[i]), 'f', -1, 64))
			}})
		}
		name := strings.ReplaceAll(l.label, " ", "_")
		if l.section == endingSection {
			name = "ending: " + l.label
		}
		numbers(name, func(f *figure) float64 { return f.value })
		if l.section != endingSection && l.share != nil {
			numbers(name+"_low", func(f *figure) float64 { return f.share.Low })
			numbers(name+"_high", func(f *figure) float64 { return f.share.High })
		}
	}
	return columns
}

var (
	number  = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	formula = regexp.MustCompile(`^[\s\p{Z}"]*[-=+@－＝＋＠]`)
	// ourFile starts an item of never_fired, and is no function of any spreadsheet.
	ourFile = regexp.MustCompile(`^ @(games|std)/[\w/]+\.star:\d+: `)
)

// field keeps a spreadsheet from taking a script's text for a formula. One that splits at semicolons heeds no
// quotes in the middle of what it takes for a cell, so each part gets the apostrophe that marks text.
// encoding/csv cannot be made to quote such a cell for the others.
func field(cell string) string {
	if number.MatchString(cell) {
		return cell
	}
	parts := strings.Split(oneLine(cell), ";")
	for i, part := range parts {
		if formula.MatchString(part) && (i == 0 || !ourFile.MatchString(part)) {
			parts[i] = "'" + part
		}
	}
	text := strings.Join(parts, ";")
	if strings.ContainsAny(cell, ",;\"\t\n") || strings.HasPrefix(text, " ") {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}
