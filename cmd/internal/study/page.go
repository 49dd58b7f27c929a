package study

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"

	"example.org/rules/interp/search"
)

//go:embed page.html
var pageSource string

var pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{
	"percent": func(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) },
	"colour":  outcomeColour,
}).Parse(pageSource))

// WriteHTML writes one page that needs no other file, and runs no script.
func (r *Report) WriteHTML(out io.Writer) error {
	page := struct {
		*Report
		Comparisons [][]panel // each has one drawing for all the variants, to one scale
	}{Report: r}
	longest, widest, tallest := 0, 0.0, 0.0
	hottest := make([]float64, len(heatMaps))
	for _, v := range r.Variants {
		longest = max(longest, v.Turns.Most)
		for _, stage := range v.tally.Details.Stages {
			widest = max(widest, ratio(stage.Choices, stage.Positions))
		}
		for i, kind := range heatMaps {
			for _, p := range v.tally.Details.Points {
				hottest[i] = max(hottest[i], ratio(kind.count(p), v.tally.Games))
			}
		}
	}
	for _, v := range r.Variants {
		tallest = max(tallest, slices.Max(lengthShares(v.tally, longest)))
	}
	page.Comparisons = make([][]panel, 2+len(heatMaps))
	for _, v := range r.Variants {
		lengths := newChart("Length of the games", "turns", lengthShares(v.tally, longest), binWidth(longest), tallest, "%")
		branching := branchingChart(v.tally.Details.Stages, longest, widest)
		panels := []panel{{Title: lengths.Title, Chart: &lengths}, {Title: branching.Title, Chart: &branching}}
		for i, kind := range heatMaps {
			panels = append(panels, panel{Title: kind.title, Map: heatMapOf(v.tally, kind.count, hottest[i])})
		}
		for i, f := range panels {
			if f.Label = v.Label; f.Map == nil || f.Map.Most > 0 {
				page.Comparisons[i] = append(page.Comparisons[i], f)
			}
		}
	}
	return pageTemplate.Execute(out, page)
}

// panel is a chart or a map of one variant.
type panel struct {
	Title, Label string
	Chart        *chart
	Map          *heatMap
}

var heatMaps = []struct {
	title string
	count func(search.Point) int64
}{
	{"Where players move or place", func(p search.Point) int64 { return p.Chosen }},
	{"Where pieces are taken", func(p search.Point) int64 { return p.Taken }},
}

// outcomeColour names the class of the outcome at an index of so many.
func outcomeColour(index, outcomes int) string {
	switch outcomes - index {
	case 1:
		return "cut"
	case 2:
		return "draw"
	}
	return fmt.Sprint("p", index%6)
}
