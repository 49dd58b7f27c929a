package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

var mostPerft = flag.Uint64("perft", 50_000, "the largest count that the exported engine checks; 0 is all, and takes five minutes")

// greedyScript never answers, or takes all the memory, once a1 is taken.
const greedyScript = `load("@std/boards.star", "grid")
load("@std/moves.star", "place")

greedy = param("greedy", False)

def run_away(s):
    if s.at("a1") != None:
        if greedy:
            return len(["x" * 100000000 + str(i) for i in range(100)]) == 0
        return len(str(int("9" * 60000000))) == 0
    return False

game(players = ["white", "black"], board = grid(3), turn = place(piece("stone")), endings = [draw(when = run_away, reason = "odd"), draw(when = not EMPTY, reason = "full")])
`

func TestExportedPage(t *testing.T) {
	if !deep() {
		t.Skip("builds the engine for WebAssembly; set RULES_DEEP=1")
	}
	folder, chromium := t.TempDir(), startBrowser(t)
	files := rowFiles()
	files["markup.star"], files["runaway.star"], files["library.star"] = markupScript, greedyScript, rowLength
	for name, text := range files {
		writeFile(t, filepath.Join(folder, "my games", name), text)
	}
	env := []string{"GOCACHE=" + mustRun(t, folder, "go", "env", "GOCACHE"), "XDG_CACHE_HOME=" + t.TempDir()}
	export := func(t *testing.T, args ...string) {
		mustRun(t, folder, append(append(env, "rules", "export"), args...)...)
	}
	open := func(t *testing.T, address string) *tab {
		p := openTab(t, chromium, "about:blank")
		_, err := chromedp.Call(p.ctx, network.SetBlockedURLs, network.SetBlockedURLsParams{URLPatterns: []*network.BlockPattern{{URLPattern: "http{s}?://*:*/*", Block: true}}})
		check(t, err)
		p.visit("file://" + filepath.Join(folder, address))
		return p
	}

	t.Run("to the end against the computer", func(t *testing.T) {
		export(t, "my games/rows", "-p", "size=3", "--output", "game.html")
		data, err := os.ReadFile(filepath.Join(folder, "game.html"))
		if check(t, err); len(data) >= 6e6 || strings.Contains(string(data), "my games") {
			t.Errorf("the page has %d bytes, or names the author's folder", len(data))
		}
		p := open(t, "game.html")
		p.equal("the points", p.marked("target"), "a1 a2 a3 b1 b2 b3 c1 c2 c3")
		p.choose("#seats li:nth-child(2) select", "hard")
		p.touch("a1")
		p.shows("#status", "White to play")
		p.touch("a1")
		p.equal("the refusal", p.text("#notice"), "a1 is taken")
		for !evaluateIn[bool](p, `document.querySelector("main").matches(".over")`) {
			p.touch(p.marked("target")[:2])
			p.until(`document.querySelector("main.over, .point.target")`)
		}
		p.equal("the result", p.text("#status"), "Black won!")
		turns := p.turns()
		file, _ := p.download()
		wantText(t, "the replay", mustRun(t, folder, "rules", "replay", file, "--script", "my games/rows.star"), "black wins")
		p.press("Change the rules")
		p.press("New game")
		p.choose("[name=size]", "4")
		p.equal("a point of the larger board", p.pieceOn("d4"), "empty")
		p.open(file)
		p.shows("#status", "Black won!")
		p.equal("the turns that were opened", p.turns(), turns)
	})

	t.Run("the engine is kept", func(t *testing.T) {
		program, err := exec.LookPath("rules")
		check(t, err)
		mustRun(t, folder, append(env, "PATH=", program, "export", "morris")...)
	})

	t.Run("a game with secrets", func(t *testing.T) {
		export(t, "whist")
		playATrick(open(t, "whist.html#seat.east=easy&seat.south=easy&seat.west=easy"))
	})

	t.Run("with weights", func(t *testing.T) {
		mustRun(t, folder, "rules", "train", "morris", "--time", "1s")
		export(t, "morris", "--weights", "morris.weights", "--output", "trained.html")
		p := open(t, "trained.html#seat.black=hard")
		p.touch("a1")
		p.until(`document.querySelectorAll("#turns li").length >= 3`)
		p.equal("the notice", p.text("#notice"), "")
	})

	t.Run("conformance", func(t *testing.T) {
		p := open(t, "morris.html")
		goldens, _ := filepath.Glob(projectPath(t, "testdata/conformance/*.golden"))
		evaluateIn[bool](p, `import("host.js").then((host) => (window.engine = new host.Engine(600))), true`)
		p.until("window.engine")
		for _, file := range goldens {
			text, err := os.ReadFile(file)
			check(t, err)
			if failed, all := runGolden(p, string(text)); all == 0 || failed != "" {
				t.Errorf("%s has %d cases, and these fail: %s", file, all, failed)
			}
		}
		if failed, _ := runGolden(p, "game morris\ncase wrong\n  perft 1 23\n"); failed == "" || len(goldens) == 0 {
			t.Error("nothing can fail")
		}
	})

	t.Run("a site", func(t *testing.T) {
		export(t, "my games", "morris", "--output", "site")
		p := open(t, "site/index.html")
		p.until(`[...document.querySelectorAll(".card img")].filter((e) => e.naturalWidth > 0).length === 4`)
		p.do(chromedp.MouseClickXY(p.middle(".card", "<img src=x")))
		p.shows("#notes", "<i>note</i>")
		p.equal("the elements made from text", p.list("i, u, img[src=x]", "e.tagName"), "")
		writeFile(t, filepath.Join(folder, "morris.game"), "rules saved game 1\ngame morris\nplay @a1\nresult ongoing\n")
		p.open(filepath.Join(folder, "morris.game"))
		p.shows("#turns", "@a1")
		p.do(chromedp.MouseClickXY(p.middle("#home", "")))
		p.shows("h1", "Pick a game")

		writeFile(t, filepath.Join(folder, "site/index.html"), "mine")
		cmd := exec.Command("rules", "export", "my games", "--output", "site")
		cmd.Dir, cmd.Env = folder, append(os.Environ(), env...)
		output, _ := cmd.CombinedOutput()
		wantText(t, "the output", string(output), "index.html: this is not an earlier export, and is left alone")
	})

	t.Run("a script that runs away", func(t *testing.T) {
		for address, problem := range map[string]string{"#p.greedy=true": "more memory than a page may have", "": "no answer within 30 seconds"} {
			p := open(t, "site/runaway.html"+address)
			p.do(chromedp.MouseClickXY(p.middle(pointSelector("a1"), "")))
			p.shows("#problem", problem)
			p.press("Try again")
			p.touch("b2")
			p.equal("the turns", p.turns(), "@b2")
		}
	})
}

// runGolden returns the failures of a golden file in the page's engine, and the number of its cases.
func runGolden(p *tab, text string) (failed string, all int) {
	p.Helper()
	quoted, _ := json.Marshal(text)
	type report struct {
		Problem string
		Value   []struct{ Failures []struct{ Message string } }
	}
	await := func(params *runtime.EvaluateParams) { params.AwaitPromise = new(true) }
	answer, err := chromedp.Run(p.ctx, chromedp.Evaluate[report](fmt.Sprintf(`engine.ask("test?name=a.golden&perft=%d", %s)`, *mostPerft, quoted), await))
	check(p.T, err)
	for _, c := range answer.Value {
		for _, failure := range c.Failures {
			failed += "\n" + failure.Message
		}
	}
	return answer.Problem + failed, len(answer.Value)
}
