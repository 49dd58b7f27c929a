package picture

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/interptest"
	"example.org/rules/interp/internal/kernel"
)

// stateOf reads "GAME [NAME=VALUE ...] [: TURN ...]".
func stateOf(t *testing.T, line string) *interp.State {
	t.Helper()
	head, turns, _ := strings.Cut(line, " : ")
	words := strings.Fields(head)
	state := interptest.Load(t, words[0], words[1:]...).Start()
	for turn := range strings.FieldsSeq(turns) {
		if err := state.Play(turn); err != nil {
			t.Fatal(err)
		}
	}
	return state
}

// TestText compares with testdata/boards.txtar, which RULES_UPDATE=1 rewrites.
func TestText(t *testing.T) {
	const file = "testdata/boards.txtar"
	archive, err := txtar.ParseFile(file)
	if err != nil {
		t.Fatal(err)
	}
	update := os.Getenv("RULES_UPDATE") == "1"
	for i, board := range archive.Files {
		got := Text(stateOf(t, board.Name), false)
		if archive.Files[i].Data = []byte(got); got != string(board.Data) && !update {
			t.Errorf("%s:\n%s\nwant:\n%s", board.Name, got, board.Data)
		}
	}
	if update {
		if err := os.WriteFile(file, txtar.Format(archive), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// readSVG returns the points that have a piece, and all the text.
func readSVG(t *testing.T, svg string) (pieces []string, text string) {
	t.Helper()
	if strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
		t.Errorf("a number is not finite in\n%s", svg)
	}
	decoder := xml.NewDecoder(strings.NewReader(svg))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return pieces, text
		} else if err != nil {
			t.Fatalf("%v in\n%s", err, svg)
		}
		switch token := token.(type) {
		case xml.CharData:
			text += string(token)
		case xml.StartElement:
			if len(token.Attr) > 0 && token.Attr[0].Name.Local == "data-at" {
				pieces = append(pieces, token.Attr[0].Value)
			}
		}
	}
}

func TestEveryBoardInPlay(t *testing.T) {
	lines := append(interp.Shipped(), "black size=26", "go size=19", "hex size=26")
	for _, shape := range []string{"ring", "scaled", "triangle", "single", "far", "hexagons", "largest", "pits"} {
		lines = append(lines, "testdata/odd.star shape="+shape)
	}
	for _, line := range lines {
		t.Run(line, func(t *testing.T) {
			state, rng := stateOf(t, line), rand.New(rand.NewPCG(1, 2))
			for range 30 {
				if decisions := state.Decisions(); len(decisions) > 0 {
					if err := state.Decide(decisions[rng.IntN(len(decisions))]); err != nil {
						t.Fatal(err)
					}
				}
			}
			occupied := slices.DeleteFunc(state.Game().Points(), func(point string) bool { return state.At(point) == interp.Piece{} })
			if drawn, text := readSVG(t, SVG(state)); !slices.Equal(drawn, occupied) || strings.Contains(text, "failed") {
				t.Errorf("the SVG has pieces on %v, want %v; its text is %q", drawn, occupied, text)
			}
			if _, err := json.Marshal(Of(state)); err != nil {
				t.Error(err)
			}
			plain, coloured := Text(state, false), Text(state, true)
			if strings.Contains(plain, "\x1b") || strings.Count(coloured, "\x1b") < 2 && !strings.Contains(line, "far") {
				t.Errorf("the colour is wrong:\n%s\n%s", plain, coloured)
			}
			for row := range strings.Lines(plain + coloured) {
				if shownWidth(row) > screenWidth && !strings.Contains(line, "largest") && line != "hex size=26" {
					t.Fatalf("a row is too wide:\n%s", plain)
				}
			}
		})
	}
}

func TestScriptTextStaysText(t *testing.T) {
	const text = "</text>&\"\x1b[2J\a"
	script := fmt.Sprintf(`
load("@std/boards.star", "annotated", "grid")
load("@std/moves.star", "place")
STONE = piece("stone", glyph = %[1]q)
game(players = ["a", "b"], board = annotated(grid(2), marks = {"a1": %[1]q}), setup = {}, turn = place(STONE), endings = [],
     overlay = lambda s: drawing(labels = {"b1": %[1]q}, notes = [%[1]q + "\nmore"], strokes = [["a1", "a1", (1e6, -1e6)]]))
`, text)
	game, err := interp.LoadSource("text.star", []byte(script), interp.Config{})
	if err != nil {
		t.Fatal(err)
	}
	const shown = `</text>&"\x1b[2J\x07`
	if _, got := readSVG(t, SVG(game.Start())); !strings.Contains(got, shown+" more") {
		t.Errorf("the SVG's text is %q", got)
	}
	for _, colour := range []bool{false, true} {
		if got := Text(game.Start(), colour); strings.Contains(got, "\x1b[2J") || strings.Contains(got, "\a") || !strings.Contains(got, shown) {
			t.Errorf("the terminal gets %q", got)
		}
	}
}

func TestEveryShapeAndPlayerHasALook(t *testing.T) {
	for _, shape := range kernel.Shapes {
		if outlines[shape] == "" && shape != card {
			t.Errorf("%s has no outline", shape)
		}
	}
	colours := playerColours(&kernel.Game{Players: append([]string{"red", "black"}, make([]string, kernel.MaxPlayers-2)...)})
	if slices.Sort(colours); len(slices.Compact(colours)) != kernel.MaxPlayers {
		t.Errorf("players share a colour: %v", colours)
	}
}
