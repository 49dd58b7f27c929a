package page

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"example.org/rules/interp"
	"example.org/rules/interp/search"
)

const script = `"""Rows

Make a row.

That is all.
"""

load("@std/boards.star", "grid")
load("@std/moves.star", "place")
load("@std/patterns.star", "has_row")
load("parts/length.star", "LENGTH")

game(
    players = ["white", "black"],
    board = grid(param("size", 4, min = 3, max = 9)),
    turn = place(piece("stone")),
    endings = [win(when = has_row(LENGTH), reason = "a row"), draw(when = not EMPTY, reason = "full")],
)
`

// inMemory returns a service that has no disk.
func inMemory(length string) *Service {
	files := fstest.MapFS{"games/rows.star": {Data: []byte(script)}, "games/parts/length.star": {Data: []byte(length)}}
	return NewService("games/rows", interp.Config{FS: files})
}

func about(question Question, turns string) Request {
	return Request{Question: question, Game: Game{Turns: strings.Fields(turns), At: len(strings.Fields(turns))}}
}

// ask reads an answer as a page does.
func ask[T any](t *testing.T, s *Service, req Request) T {
	t.Helper()
	var answer struct {
		Value   T
		Problem string
	}
	if err := json.Unmarshal(s.Answer(t.Context(), req).JSON(), &answer); err != nil || answer.Problem != "" {
		t.Errorf("%+v: %v %s", req, err, answer.Problem)
	}
	return answer.Value
}

// outline is the part of a view that tells where a game stands.
type outline struct {
	Turns            []struct{ Text string }
	At               int
	Steps            []string
	Player           string
	Refusal, Dropped string
	Result           struct{ Winner string }
}

func TestViews(t *testing.T) {
	services := map[string]*Service{"rows": inMemory("LENGTH = 3"), "morris": NewService("morris", interp.Config{})}
	for _, c := range []struct{ game, request, want string }{
		{"rows", `"turns": ["@a1"], "at": 1, "decide": "@b2"`, "{[{@a1} {@b2}] 2 [] white   {}}"},
		{"rows", `"turns": ["@a1", "@b2"], "at": 1`, "{[{@a1} {@b2}] 1 [] black   {}}"},
		{"rows", `"turns": ["@a1", "@b2"], "at": 1, "play": "c3"`, "{[{@a1} {@c3}] 2 [] white   {}}"},
		{"rows", `"turns": ["@a1", "@b2"], "at": 1, "decide": "@a1"`, "{[{@a1} {@b2}] 1 [] black @a1 cannot be chosen now  {}}"},
		{"rows", `"turns": ["@a1"], "at": 1, "attempt": {"target": "a1"}`, "a1 is taken"},
		{"rows", `"turns": ["@a1", "@e5"], "at": 2`, "{[{@a1}] 1 [] black  the game is shown before turn 2, @e5"},
		{"rows", `"turns": ["@a1", "@e5"], "at": 2, "params": {"size": "5"}`, "{[{@a1} {@e5}] 2 [] white   {}}"},
		{"rows", `"turns": ["@a1", "@d4", "@b1", "@d3"], "at": 4, "play": "c1"`, "5 []    {white}}"},
		{"morris", `"turns": ["@a1", "@b2", "@d1", "@d2"], "at": 4, "decide": "@g1"`, "4 [@g1] white   {}}"},
		{"morris", `"turns": ["@a1", "@b2", "@d1", "@d2"], "at": 4`, "4 [] white   {}}"},
		{"morris", `"turns": ["@a1", "@b2", "@d1", "@d2"], "at": 4, "steps": ["@g1"], "decide": "xb2"`, "{@g1,xb2}] 5 [] black   {}}"},
	} {
		req := Request{Question: View}
		if err := json.Unmarshal([]byte("{"+c.request+"}"), &req); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(ask[outline](t, services[c.game], req)); !strings.Contains(got, c.want) {
			t.Errorf("%s gives\n%s, want\n%s", c.request, got, c.want)
		}
	}
}

func TestGamesAtTheSameTimeAreNotCrossed(t *testing.T) {
	s := inMemory("LENGTH = 9")
	var games sync.WaitGroup
	for range 8 {
		games.Go(func() {
			var turns string
			for range 16 {
				think, move := about(Think, turns), about(View, turns)
				think.Level = rollLevel
				move.Play = ask[struct{ Turn string }](t, s, think).Turn
				turns += " " + move.Play
				if got, want := fmt.Sprint(ask[outline](t, s, move).Turns), "[{"+strings.Join(strings.Fields(turns), "} {")+"}]"; got != want {
					t.Errorf("the turns are %s, want %s", got, want)
				}
			}
		})
	}
	games.Wait()
}

func TestTextsWithNoDisk(t *testing.T) {
	s := inMemory("LENGTH = 3")
	if summary := ask[map[string]string](t, s, about(Summary, "")); summary["title"] != "Rows" || summary["about"] != "Make a row." || !strings.Contains(summary["svg"], "<svg") {
		t.Errorf("the summary is %v", summary)
	}
	if text := ask[string](t, s, about(Golden, "@a1")); !strings.HasPrefix(text, "game games/rows.star\n\ncase after turn 1, @a1\n  play @a1\n  turn black\n  moves @a2 ") {
		t.Errorf("the golden file is\n%s", text)
	}
	save := about(Save, "@a1 @b2")
	save.Seats = map[string]string{"black": "easy", "white": "best", "nobody": "easy"}
	catalog := NewCatalog([]interp.Script{{Path: "games/rows.star", Name: "rows"}})
	opened, err := catalog.Open(Upload{File: "a.game", Data: []byte(ask[string](t, s, save))}, func(_ Entry, req Request) Answer { return s.Answer(t.Context(), req) })
	if err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprint(opened.ID, opened.Params, opened.Seats, opened.Turns, opened.At), "rows.starmap[size:4] map[black:easy] [@a1 @b2] 2"; got != want {
		t.Errorf("opened %s, want %s", got, want)
	}
}

func TestAProblemNamesTheFilesThatMayMendIt(t *testing.T) {
	for _, c := range []struct {
		length        string
		question      Question
		problem, file string
	}{
		{`load("later.star", "LENGTH")`, View, "no such file", "games/parts/later.star"},
		{"oops", View, "length.star:1:1", "games/parts/length.star"},
		{"LENGTH = 3", "riddle", `no question called "riddle"`, "games/parts/length.star"},
	} {
		answer := inMemory(c.length).Answer(t.Context(), about(c.question, ""))
		if !strings.Contains(answer.Problem, c.problem) || answer.Value != nil || !slices.Contains(answer.Files, c.file) {
			t.Errorf("with %s: %+v, want %q and %s", c.length, answer, c.problem, c.file)
		}
	}
}

func TestASavedGameFindsItsEntry(t *testing.T) {
	catalog := NewCatalog([]interp.Script{
		{Path: "a/hex.star", Name: "hex"},
		{Path: "./a/hex.star", Name: "hex"},
		{Path: "b/hex.star", Name: "hex"},
		{Path: "@games/hex", Name: "hex", Shipped: true},
		{Path: "@games/ur", Name: "ur", Shipped: true},
	})
	for name, want := range map[string]string{"hex": "hex", "b/hex.star": "2-hex.star", "../gone/hex.star": "hex.star", "ur.star": "ur", "chess": ""} {
		opened, err := catalog.Open(Upload{File: "a.game", Data: []byte("rules saved game 1\ngame " + name + "\nresult ongoing\n")}, func(Entry, Request) Answer { return Answer{Value: []byte("{}")} })
		if (err != nil) != (want == "") || err == nil && opened.ID != want {
			t.Errorf("a game of %s opens as %v, %v; want %q", name, opened, err, want)
		}
	}
}

func TestWeightsThatNoLongerFitAreToldOf(t *testing.T) {
	file, err := os.ReadFile("../../../testdata/saved/version1.weights")
	if err != nil {
		t.Fatal(err)
	}
	weights, err := search.ReadWeights("w", file)
	if err != nil {
		t.Fatal(err)
	}
	s, req := NewService("morris", interp.Config{}, weights), about(View, "")
	if l, err := s.load(nil); err != nil || l.weights != weights || len(s.Answer(t.Context(), req).Warnings) > 0 {
		t.Errorf("they are not used for their own rules: %v", err)
	}
	req.Params = map[string]string{"flying": "true"}
	if told := s.Answer(t.Context(), req).Warnings; len(told) != 1 || !strings.Contains(told[0].Message, "plays untrained") {
		t.Errorf("with other rules it says %v", told)
	}
}
