package study

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"strings"
	"testing"

	"example.org/rules/interp"
)

const hostile = `"""<script>alert(1)</script>"""
load("@std/boards.star", "grid")
load("@std/moves.star", "place")
note = param("note", "=1+1", choices = ["=1+1", "<img src=x>"])
game(players = ["one", "two"], board = grid(2), turn = place(piece("man")),
     endings = [draw(when = not EMPTY, reason = "</td><b>full\x1b[2J")])
`

func hostileStudy(t testing.TB) *Study {
	t.Helper()
	game, err := interp.LoadSource("hostile.star", []byte(hostile), interp.Config{})
	if err != nil {
		t.Fatal(err)
	}
	s := &Study{Plan: Plan{Title: game.Title(), Level: "random", Games: 4, MaxTurns: 9}, Shard: 1, Shards: 1}
	if s.Plan.Vary, err = ParseAxes([]string{"note"}, game.Params()); err != nil {
		t.Fatal(err)
	}
	if err := s.Run(t.Context(), []*interp.State{game.Start(), game.Start()}, nil, 1, func(int, int) {}); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAScriptsTextStaysText(t *testing.T) {
	report := hostileStudy(t).Report()
	var page, table, rows strings.Builder
	report.Print(&table)
	if err := report.WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	for _, markup := range []string{"<script", "<img", "<b>", "://", "href=", "ZgotmplZ", "NaN"} {
		if strings.Contains(page.String(), markup) {
			t.Errorf("the page has %q", markup)
		}
	}
	if !strings.Contains(page.String(), "&lt;script&gt;alert(1)") || !strings.Contains(table.String(), "</td><b>full") || strings.Contains(table.String(), "\x1b") {
		t.Errorf("text is lost, or obeyed:\n%s", &table)
	}
	if err := report.WriteCSV(&rows); err != nil {
		t.Fatal(err)
	}
	if cells, err := csv.NewReader(strings.NewReader(rows.String())).ReadAll(); err != nil || len(cells) != 3 || cells[1][0] != "'=1+1" {
		t.Errorf("got %q, %v", cells, err)
	}
}

// The bounds are the shares against which the count lies 1.96 standard errors away.
func TestIntervals(t *testing.T) {
	for _, c := range [][2]int64{{0, 20}, {1, 29}, {15, 148}, {81, 263}, {20, 20}} {
		share, n := shareOf(c[0], c[1]), float64(c[1])
		for _, bound := range []float64{share.Low, share.High} {
			if z := math.Abs(float64(c[0])/n-bound) / math.Sqrt(bound*(1-bound)/n); bound != share.Share && math.Abs(z-1.96) > 0.02 {
				t.Errorf("%v: %v is %.3f standard errors away", c, bound, z)
			}
		}
		if share.Low > share.Share || share.High < share.Share || share.Low == share.High {
			t.Errorf("%v: got %+v", c, share)
		}
	}
}

// A shard is refused or can be reported, even if its checksum was made to fit.
func FuzzShard(f *testing.F) {
	data, err := json.Marshal(hostileStudy(f).ShardFile())
	if err != nil {
		f.Fatal(err)
	}
	f.Add(data)
	f.Add(data[:len(data)/2])
	f.Add([]byte(`{"format":"rules-shard","version":1,"shard":1,"shards":1,"tallies":[{"lengths":{},"details":{"lines":[[0,5]]}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if s := new(Study); json.Unmarshal(data, s) == nil {
			data, _ = json.Marshal(s.ShardFile())
		}
		shard, err := ReadShard("part.json", data)
		if err != nil {
			return
		}
		whole, err := Merge([]Shard{shard})
		if err != nil {
			return
		}
		report := whole.Report()
		report.Print(io.Discard)
		if page, rows := report.WriteHTML(io.Discard), report.WriteCSV(io.Discard); page != nil || rows != nil {
			t.Error(page, rows)
		}
	})
}
