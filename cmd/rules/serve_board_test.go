package main

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func startingFrom(position string) string { return "#start=" + url.QueryEscape(position) }

const eightTurns = "@a1 @b1 @d1 @c1 @a4 @b4 @d4 @c4"

// TestPageAtTheBoard has a site for each case, as many of them change its files.
func TestPageAtTheBoard(t *testing.T) {
	if !deep() {
		t.Skip("slow: set RULES_DEEP=1")
	}
	chromium := startBrowser(t)
	for _, c := range []struct {
		name, address string
		run           func(*tab, *site)
	}{
		{"a fault in a later turn", "rows.star#at=2&turns=" + url.QueryEscape(eightTurns), keepTurnsBeyondAFault},
		{"double clicks", "go", actOnceForADoubleClick},
		{"a drag is a move", "morris#turns=@a1+@b2", refuseADrag},
		{"opening", "rows.star", openSavedGames},
		{"a new game after opening", "rows.star#turns=@a1", followEditsAfterOpening},
		{"files come and go", "rows.star", followTheFolder},
		{"bearing off", "ur#start=white@b2,h1+black@a3+hand:white=2,black=3+turn:white&turns=roll=2", bearOff},
		{"huffing", "alquerque" + startingFrom("white@a1,e1 black@b2,d4,a5 turn:white"), warnOfAHuff},
		{"looking back", "go#seat.black=random&seat.white=random", lookBackWhileComputersPlay},
		{"redo", "morris#turns=@a1+@b2+@d1+@d2+@g1,xd2+@g7&at=4", redoAfterHalfATurn},
		{"phone", "hex", playOnAPhone},
		{"turning", "chess#seat.white=random", turnTheBoard},
		{"setting up", "chess", setUpWithTheMouse},
		{"announcements", "chess#turns=e2-e4+f7-f6", announceCheckAndPass},
		{"chain", "fox_geese" + startingFrom("fox@d5 geese@d4,d2,c1,e1,a3,g3,a4 turn:fox"), dragAlongAChain},
		{"own notation", "chess" + startingFrom("4k3/8/8/8/8/8/8/4K1NR w K - 0 1"), typeAndOpenRecords},
		{"column", "connect_four#turns=@d1", dropIntoAColumn},
		{"review", "connect_four#turns=@d1+@d2+@c1+@c2+@e1", reviewAGame},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := startSite(t, rowFiles())
			c.run(openTab(t, chromium, s.url+"/play/"+c.address), s)
		})
	}
}

func (p *tab) visit(address string) {
	p.Helper()
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
	p.settle()
}

// download presses the button, and returns the file that comes.
func (p *tab) download() (path, text string) {
	p.Helper()
	folder := p.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	check(p.T, err)
	evaluateIn[bool](p, `document.querySelector("#files-card").open = true`)
	p.press("Download")
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if files, _ := filepath.Glob(filepath.Join(folder, "*.game")); len(files) > 0 {
			if data, _ := os.ReadFile(files[0]); len(data) > 0 {
				return files[0], string(data)
			}
		}
	}
	p.Fatalf("nothing was downloaded; the page says:\n%s", p.text("#prompt"))
	return "", ""
}

func (p *tab) open(file string) {
	p.Helper()
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{file}))
}

func (p *tab) doubleClick(selector, text string) {
	p.Helper()
	x, y := p.middle(selector, text)
	for count := range 2 {
		p.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(count+1)))
		p.settle()
	}
}

func (p *tab) pieceOn(point string) string {
	p.Helper()
	return strings.Split(p.list(pointSelector(point), "e.ariaLabel"), ", ")[1]
}

func keepTurnsBeyondAFault(p *tab, s *site) {
	_, text := p.download()
	wantText(p, "the file", strings.Join(strings.Fields(text), " "), "@c4")
	s.write("rows.star", strings.Replace(rowScript, "endings = [", `endings = [draw(when = lambda s: s.at("c1") != None and 1 // 0, reason = "odd"), `, 1))
	p.shows("#problem", "division by zero")
	wantText(p, "the address", evaluateIn[string](p, "location.hash"), strings.ReplaceAll(eightTurns, " ", "+"))
	p.press("Take back a turn")
	s.write("rows.star", rowScript)
	p.until(`document.querySelector("#problem").hidden`)
	p.equal("the turns", p.turns(), strings.TrimSuffix(eightTurns, " @c4"))
}

func actOnceForADoubleClick(p *tab, s *site) {
	p.doubleClick("#choices button", "Pass")
	p.equal("the turns", p.turns(), "pass")
	p.doubleClick("#choices button", "Pass")
	p.equal("the turns of the finished game", p.turns(), "pass pass")
	p.visit(s.url + "/play/black#turns=cross@a8")
	p.touch("b8")
	p.doubleClick("#choices button", "Cross")
	p.equal("the tiles", p.turns(), "cross@a8 cross@b8")
}

func refuseADrag(p *tab, _ *site) {
	p.drag("a1", "a4")
	p.equal("the turns", p.turns(), "@a1 @b2")
	p.shows("#notice", "You must place a piece")
}

func openSavedGames(p *tab, s *site) {
	p.touch("a1", "b1")
	p.press("Resign")
	resigned, _ := p.download()
	p.press("New game")
	p.open(resigned)
	p.shows("#status", "Black won!")
	p.shows("#advice", "resign")

	s.write("rows.star", strings.Replace(rowScript, "Rows", "Other rows", 1))
	p.shows("#title", "Other rows")
	p.open(resigned)
	p.shows("#warnings", "has changed since")

	s.write("elsewhere.game", "rules saved game 1\ngame ../gone/hex.star\nplay @a1\nresult ongoing\n")
	p.open(filepath.Join(s.folder, "elsewhere.game"))
	p.shows("#warnings", "saved with ../gone/hex.star, which is not here, and is opened with the shipped game hex")
}

func followEditsAfterOpening(p *tab, s *site) {
	file, _ := p.download()
	p.press("New game")
	p.open(file)
	p.shows("#turns", "@a1")
	s.write("rows.star", strings.NewReplacer("Rows", "Wide rows", `"size", 4`, `"size", 5`, `turn = place(piece("stone"))`, `setup = {STONE: {"black": "c3"}}, turn = place(STONE)`, "game(", "STONE = piece(\"stone\")\n\ngame(").Replace(rowScript))
	p.shows("#title", "Wide rows")
	p.press("New game")
	p.equal("a point of the larger board", p.pieceOn("e5"), "empty")
	p.equal("the set-up", p.pieceOn("c3"), "black stone")
}

func followTheFolder(p *tab, s *site) {
	s.write("rows.star", strings.Replace(rowScript, "parts/length", "new/folder/length", 1))
	p.shows("#problem", "no such file")
	s.write("new/folder/length.star", rowLength)
	p.until(`document.querySelector("#problem").hidden`)

	p.visit(s.url)
	s.write("hex.star", strings.Replace(rowScript, "Rows", "My hex", 1))
	p.shows(".card", "My hex")
	s.must(os.Remove(filepath.Join(s.folder, "rows.star")))
	p.until(`!document.querySelector("[data-id='rows.star']")`)

	p.visit(s.url + "/play/hex.star")
	s.must(os.Rename(filepath.Join(s.folder, "hex.star"), filepath.Join(s.folder, "mine.star")))
	p.shows("#problem", "the script is no longer there")
	p.equal("the title", p.text("#title"), "My hex")
}

func bearOff(p *tab, _ *site) {
	p.shows("#dice", "White has rolled")
	p.until(`document.querySelectorAll("[data-route] path").length === 13`)
	p.touch("b2", "h1")
	p.shows("#advice", "again to take it off the board")
	p.touch("h1")
	p.equal("the turns", p.turns(), "roll=2 xh1")
	p.shows("#status", "Black to roll")
	p.shows("#dice", "White had rolled")
}

func warnOfAHuff(p *tab, _ *site) {
	p.touch("a1", "c3")
	p.shows("#choices small", "huffed")
	p.press("Stop here")
	p.equal("the piece that stopped", p.pieceOn("c3"), "empty")
	p.shows("#announcements", "huffed")
}

func lookBackWhileComputersPlay(p *tab, s *site) {
	p.until(`document.querySelectorAll("#turns li").length > 3`)
	x, y := p.middle("#turns button", "Start")
	p.do(chromedp.MouseEvent("mousePressed", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	p.until(`document.querySelectorAll("#turns li").length > 5`)
	p.do(chromedp.MouseEvent("mouseReleased", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	p.shows("[aria-current=step]", "Start")

	var opening []string
	for _, file := range "abcde" {
		for rank := 1; rank <= 11; rank++ {
			opening = append(opening, fmt.Sprintf("@%c%d", file, rank))
		}
	}
	p.visit(s.url + "/play/hex#seat.black=random&seat.white=random&turns=" + strings.Join(opening, "+"))
	p.until(`document.querySelector("#turns").scrollTop > 0`)
	evaluateIn[int](p, `document.querySelector("#turns").scrollTop = 0`)
	p.until(`document.querySelectorAll("#turns li").length > %d`, len(strings.Fields(p.turns()))+2)
	p.equal("how far the turns are scrolled", p.list("#turns", "e.scrollTop"), "0")
}

func redoAfterHalfATurn(p *tab, _ *site) {
	p.touch("g1")
	p.press("Redo")
	p.equal("the turn", p.text("[aria-current=step]"), "@g1,xd2")
	p.equal("the turns", p.turns(), "@a1 @b2 @d1 @d2 @g1,xd2 @g7")
}

func playOnAPhone(p *tab, s *site) {
	dark := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: dark})
	s.must(err)
	p.do(chromedp.EmulateViewport(390, 600, chromedp.EmulateMobile, chromedp.EmulateTouch), chromedp.Reload())
	p.settle()
	x, y := p.middle(pointSelector("f6"), "")
	if next, _ := p.middle(pointSelector("g6"), ""); next-x < 36 {
		p.Errorf("the points are %.0f pixels apart", next-x)
	}
	for i, event := range slices.Concat([]string{"touchStart"}, slices.Repeat([]string{"touchMove"}, 15), []string{"touchEnd"}) {
		finger := []*input.TouchPoint{{X: x, Y: y - 12*float64(i)}}
		_, err = chromedp.Call(p.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventType(event), TouchPoints: finger})
		s.must(err)
	}
	p.until(`scrollY > 100 && document.querySelector("#status").getBoundingClientRect().top >= 0`)
	p.equal("the turns after a swipe", p.turns(), "")
	p.do(chromedp.Reload())
	p.settle()
	p.do(chromedp.TapXY(p.middle(pointSelector("f6"), "")))
	p.shows("#turns", "@f6")
	p.equal("the rim of a token", p.list("#seats li:first-child .token", "getComputedStyle(e).borderColor"), p.list("body", "getComputedStyle(e).color"))
}

func turnTheBoard(p *tab, _ *site) {
	nearest := func() string {
		_, first := p.middle(pointSelector("e1"), "")
		_, last := p.middle(pointSelector("e8"), "")
		return map[bool]string{true: "white", false: "black"}[first > last]
	}
	p.shows("#status", "Black to play")
	p.equal("the side that is nearest", nearest(), "black")
	p.drag("g8", "f6")
	p.shows("#turns", "Nf6")
	p.press("Turn round")
	p.equal("the side that is nearest after turning", nearest(), "white")
}

func setUpWithTheMouse(p *tab, _ *site) {
	p.press("Set up")
	p.press("Clear")
	for _, put := range [][2]string{{"White king", "e1"}, {"Black king", "e8"}, {"Black rook", "a8"}, {"White pawn", "h2"}, {"Take away", "h2"}} {
		p.press(put[0])
		p.touch(put[1])
	}
	p.drag("a8", "a7")
	p.choose("#edit-mover", "black")
	p.press("Play from here")
	p.equal("the pieces", p.marked("occupied"), "a7 e1 e8")
	p.drag("a7", "a1")
	p.equal("the turns", p.turns(), "Ra1+")
}

func announceCheckAndPass(p *tab, s *site) {
	p.drag("d1", "h5")
	p.shows("#announcements", "Black is in check")
	p.touch("g7", "g6")
	p.equal("the announcements", p.text("#announcements"), "")
	p.visit(s.url + "/play/go#turns=@e5+pass")
	p.shows("#announcements", "White has passed")
}

func dragAlongAChain(p *tab, _ *site) {
	p.drag("d5", "d1")
	p.shows("#turns", "d5xd3xd1")
}

func dropIntoAColumn(p *tab, _ *site) {
	p.touch("d6", "a4")
	p.equal("the turns", p.turns(), "4 4 1")
}

func reviewAGame(p *tab, _ *site) {
	evaluateIn[bool](p, `document.querySelector("#review-card").open = true`)
	p.press("Review this game")
	p.shows("#review", "Reviewed")
	p.shows("#review-text", "Red 100%, Yellow 0%: proven")
	p.shows("#marks", "4. Yellow: 3 threw the game away")
	p.press("4. Yellow: 3")
	p.until(`location.hash.includes("at=4")`)

	p.press("Undo")
	p.touch("e1")
	p.shows("#review", "Review the rest")
	p.until(`!document.querySelector("#marks").textContent.includes("4. Yellow")`)
}

func typeAndOpenRecords(p *tab, s *site) {
	p.do(chromedp.SendKeys(chromedp.CSS("#typed"), "Nf3"+kb.Enter))
	p.shows("#turns", "Nf3")
	p.touch("e8", "e7")
	p.press("Undo")
	p.equal("the turns", p.turns(), "Nf3 Ke7")
	p.until(`location.hash.includes("white.king@e1") && location.hash.includes("turns=g1-f3+e8-e7")`)

	s.write("two.pgn", "[White \"Ann\"]\n1. e4 e5 *\n\n[White \"<i>Bo\"]\n1. d4 Ke7 *\n")
	p.visit(s.url)
	p.open(filepath.Join(s.folder, "two.pgn"))
	p.shows("#turns", "e5")
	p.equal("the game", p.text("#title"), "Chess")
	p.choose("#collection", "two.pgn: game 2, <i>Bo")
	p.shows("#warnings", "two.pgn:5:7: turn 2, Ke7")
	p.equal("the turns that are legal", p.turns(), "d4")

	s.write("one.sgf", "(;GM[1]SZ[13];B[ii])")
	p.open(filepath.Join(s.folder, "one.sgf"))
	p.shows("#turns", "@i5")
	p.equal("the game and its size", p.text("#title")+" "+p.pieceOn("m13"), "Go empty")
}

func TestPageOfAStudyOnAPhone(t *testing.T) {
	if !deep() {
		t.Skip("slow: set RULES_DEEP=1")
	}
	folder := t.TempDir()
	mustRun(t, folder, "rules", "analyze", "fox_geese", "--vary", "geese=13,17", "--games", "50", "--bot", "fox=random", "--bot", "geese=random", "--html", "study.html")
	p := openTab(t, startBrowser(t), "file://"+filepath.Join(folder, "study.html"))
	for _, width := range []int64{390, 800, 1200} {
		p.do(chromedp.EmulateViewport(width, 700))
		p.until("innerWidth === %d", width)
		p.equal("what is out of sight", p.list("td, figure", `e.getBoundingClientRect().right > innerWidth ? e.textContent : ""`), p.list("td, figure", `""`))
	}
	for _, section := range []string{"1", "2", "3"} {
		scale := func(variant string) string {
			return p.list("div > section:nth-child("+section+") figure:nth-child("+variant+") :is(.chart text, small)", "e.textContent")
		}
		if scale("1") == "" || scale("1") != scale("2") {
			t.Errorf("the scales are %q and %q", scale("1"), scale("2"))
		}
	}
}
