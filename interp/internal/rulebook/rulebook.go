// Package rulebook makes a page to print from a script alone: its rules and set-up, a diagram for each kind of move,
// and a board and pieces to cut out.
package rulebook

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/picture"
	"example.org/rules/interp/wording"
)

//go:embed rulebook.html
var source string

var page = template.Must(template.New("rulebook").Funcs(template.FuncMap{
	"spoken": spoken, "code": func(text string) []string { return strings.Split(text, "`") },
	"odd": func(n int) bool { return n%2 == 1 },
}).Parse(source))

type book struct {
	Title, Players string
	Rules          []paragraph
	Params         []interp.Param
	Start          template.URL
	First          string
	Rolls          []string
	Diagrams       []diagram
	Endings        []string
	Endless        bool
	*set
}

// Write returns the page, and a warning for each move that has no diagram. Neighbouring points are step millimetres
// apart, or with 0 as far as suits the paper.
func Write(ctx context.Context, game *interp.Game, step float64) ([]byte, []*dsl.Error, error) {
	s, err := takeSample(ctx, game)
	if err != nil {
		return nil, nil, err
	}
	start := game.Start()
	b := book{
		Title: game.Title(), Players: spoken(wording.List(game.Players(), "and")), Rules: paragraphsOf(game.Rules()), Params: game.Params(),
		Start: imageURL(picture.SVG(start)), First: s.kernel.Players[picture.Of(start).Mover], Endings: endingsOf(s.kernel), Endless: s.kernel.Board.Look.Endless,
	}
	for _, e := range s.examples() {
		b.Diagrams = append(b.Diagrams, s.diagramOf(e))
	}
	for _, menu := range s.rolls {
		b.Rolls = append(b.Rolls, oddsOf(menu))
	}
	if b.set, err = s.setOf(s.boardPicture(), step); err != nil {
		return nil, nil, err
	}
	var warnings []*dsl.Error
	for _, part := range s.missing() {
		warnings = append(warnings, &dsl.Error{
			File: part.File, Line: part.Line, Col: part.Col, Message: "warning: " + part.String() + " has no diagram, as no random game played it",
			Hint: "make sure that the script's docstring describes it",
		})
	}
	var text bytes.Buffer
	err = page.Execute(&text, b)
	return text.Bytes(), warnings, err
}

// imageURL keeps a drawing's ids to itself.
func imageURL(svg string) template.URL {
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(svg)))
}

// A paragraph of a docstring is an indented diagram, or a heading or a text that may end in a list.
type paragraph struct {
	Diagram, Heading, Text string
	Items                  []string
}

// These are the rules of the page's about.js.
var (
	blankLine = regexp.MustCompile(`\n\s*\n`)
	indented  = regexp.MustCompile(`^ {2,}[^ *-]`)
	bullet    = regexp.MustCompile(`(?m)^ *[-*] `)
	heading   = regexp.MustCompile(`^[^\n.]{1,50}:?\n?$`)
)

func paragraphsOf(rules string) (all []paragraph) {
	for _, text := range blankLine.Split(dsl.Printable(rules), -1) {
		switch parts := bullet.Split(text, -1); {
		case text == "":
		case indented.MatchString(text):
			all = append(all, paragraph{Diagram: text})
		case heading.MatchString(parts[0]):
			all = append(all, paragraph{Heading: parts[0], Items: parts[1:]})
		default:
			all = append(all, paragraph{Text: strings.TrimSpace(parts[0]), Items: parts[1:]})
		}
	}
	return all
}

func endingsOf(g *kernel.Game) (all []string) {
	for _, e := range g.Endings[1:] {
		var outcome string
		switch e.Winner {
		case kernel.Nobody:
			outcome = "a draw"
		case kernel.Highest:
			outcome = "the highest score wins"
		case kernel.Others:
			outcome = "a loss for " + spoken(wording.List(g.Members(g.Team(e.Loser)), "and"))
		default:
			outcome = "a win for " + spoken(wording.List(g.Members(g.Team(e.Winner)), "and"))
		}
		if line := strings.TrimSuffix(capital(outcome)+": "+e.Reason, ": "); !slices.Contains(all, line) {
			all = append(all, line)
		}
	}
	return all
}

// oddsOf tells what chance can give, so that any dice can stand in for it.
func oddsOf(menu []interp.Decision) string {
	total, alike := 0, true
	for _, d := range menu {
		total, alike = total+d.Weight, alike && d.Weight == menu[0].Weight
	}
	var outcomes []string
	for _, d := range menu {
		outcome := strings.TrimPrefix(d.Text, d.Label+"=")
		if !alike {
			outcome += fmt.Sprintf(" (%d in %d)", d.Weight, total)
		}
		outcomes = append(outcomes, outcome)
	}
	words := "a way to draw " + wording.List(outcomes, "or") + " by chance"
	if alike {
		words += ", all equally likely"
	}
	return words
}
