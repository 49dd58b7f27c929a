package main

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.org/rules/interp"
)

const markupScript = `"""<img src=x onerror=alert(1)>

<script>alert(2)</script>
"""

load("@std/boards.star", "annotated", "grid")
load("@std/moves.star", "place")

side = param("side", "<i>", choices = ["<i>", "<u>"], doc = "<i>doc</i>")

game(
    players = ["white", "black"],
    board = annotated(grid(3), marks = {"a1": "</text><i>"}),
    turn = place(piece("<i>stone</i>", hand = 2, glyph = "<i>")),
    endings = [draw(when = "b2" not in EMPTY, reason = "<i>over</i>")],
    overlay = lambda s: drawing(labels = {"c3": "<i>"}, notes = ["<i>note</i>"]),
)
`

// TestPage plays in a real browser, with the mouse and the keyboard.
func TestPage(t *testing.T) {
	if !deep() {
		t.Skip("slow: set RULES_DEEP=1")
	}
	chromium := startBrowser(t)
	files := rowFiles()
	files["markup.star"] = markupScript
	s := startSite(t, files)
	for _, c := range []struct {
		name, address string
		run           func(*tab, *site)
	}{
		{"whole game", "fox_geese", playWholeGame},
		{"removal", "morris#turns=@a1+@b2+@d1+@d2", removeAfterMill},
		{"early stop", "fox_geese" + startingFrom("fox@d5 geese@d4,d2,c1,e1,a3,g3,a4 turn:fox"), stopAChain},
		{"tile", "black#turns=cross@a8", layATile},
		{"edges", "colosseum_survival", buildWalls},
		{"endless board", "andantino#turns=@aa27+@ab27+@aa28", growTheBoard},
		{"promotion", "chess" + startingFrom("white.king@e1 white.pawn@a7 black.king@h7 black.pawn@h6 turn:white"), promote},
		{"dice", "ur", rollAndEnter},
		{"partners", "pachisi" + startingFrom("yellow.homing@j9 black.homing@j13 turn:black") + "&p.men=1&turns=roll=2", winAsPartners},
		{"places", "ludo" + startingFrom("place[green]=1 place[red]=2 place[blue]=3"), showPlaces},
		{"lost", "peg_solitaire" + startingFrom("player@d2,d3"), loseASolitaire},
		{"keyboard", "tac_tickle", playByKeyboard},
		{"computer", "rows.star", playTheComputer},
		{"files", "morris#p.flying=true&turns=@a1+@b2", saveAndOpen},
		{"markup", "markup.star#turns=%3Ci%3Eturn", showMarkupAsText},
		{"edit", "rows.star#turns=@a1+@b2+@d4+@c1", editWhileOpen},
		{"restart", "morris#turns=@a1", restartTheServer},
	} {
		t.Run(c.name, func(t *testing.T) {
			s.t = t
			c.run(openTab(t, chromium, s.url+"/play/"+c.address), s)
		})
	}
}

func TestGalleryPage(t *testing.T) {
	files := rowFiles()
	files["faulty.star"] = "game(\n"
	chromium := startBrowser(t)
	p := openTab(t, chromium, startSite(t, files, "rows.star", "faulty.star", "hex").url)
	p.until(`[...document.querySelectorAll(".card img")].filter((e) => e.naturalWidth > 0).length === 2`)
	p.shows(".faulty", "faulty.star:")
	p.do(chromedp.MouseClickXY(p.middle(".card", "Hex")))
	p.shows("#status", "Black to play")
	p.do(chromedp.EmulateViewport(360, 700, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.until("innerWidth === 360 && document.documentElement.scrollWidth === 360")
	p.shows("#zoom", "Whole board")
	p.do(chromedp.TapXY(p.middle(pointSelector("f6"), "")))
	p.shows("#turns", "@f6")
}

func TestSearchingTheGallery(t *testing.T) {
	p := openTab(t, startBrowser(t), startSite(t, rowFiles()).url)
	p.shows("h2", "The booklet")
	wantText(t, "the headings", p.list("h2", "e.textContent"), "Your games The booklet ")
	visible := func() string { return p.list("section:not([hidden]) li:not([hidden]) a", "e.dataset.id") }
	p.do(chromedp.SendKeys("#search", "Othel"))
	p.equal("the games", visible(), "reversi")
	p.until(`document.querySelector("[data-id=reversi] img")?.naturalWidth > 0`)
	p.do(chromedp.SendKeys("#search", " <b>"))
	p.shows("#none", "No game fits “Othel <b>”.")
	p.equal("the games", visible(), "")
}

// shortWin returns the decisions of a short game that somebody wins by capturing whenever they can.
func shortWin(t testing.TB, name string) (best []interp.Decision, end *interp.State) {
	game, err := interp.Load(name, interp.Config{})
	if err != nil {
		t.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		state, made := game.Start(), []interp.Decision(nil)
		for !state.Result().Over && (best == nil || len(made) < len(best)) {
			decisions := state.Decisions()
			choice := slices.IndexFunc(decisions, func(d interp.Decision) bool { return strings.Contains(d.Text, "x") })
			if choice < 0 {
				choice = rng.IntN(len(decisions))
			}
			made = append(made, decisions[choice])
			if err := state.Decide(made[len(made)-1]); err != nil {
				t.Fatal(err)
			}
		}
		if state.Result().Winner != "" {
			best, end = made, state
		}
	}
	return best, end
}

func playWholeGame(p *tab, s *site) {
	still := []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: still})
	s.must(err)
	decisions, end := shortWin(p, "fox_geese")
	for _, d := range decisions {
		if d.Action == interp.Stop {
			p.press("Stop here")
		} else {
			p.touch(strings.Fields(d.Origin + " " + d.Target)...)
		}
	}
	p.equal("the result", strings.ToLower(p.text("#status")), end.Result().Winner+" won!")
	p.shows("#advice", end.Result().Reason[1:])
	p.equal("the turns", p.turns(), strings.Join(turnTexts(end), " "))
	p.press("Play again")
	p.equal("the turns of a new game", p.turns(), "")
}

func removeAfterMill(p *tab, _ *site) {
	p.touch("b2")
	p.equal("the refusal", p.text("#notice"), "b2 is taken")
	p.touch("g1")
	p.equal("the pieces to take", p.marked("target"), "b2 d2")
	p.do(chromedp.Reload())
	p.settle()
	p.touch("d2")
	p.equal("the turns", p.turns(), "@a1 @b2 @d1 @d2 @g1,xd2")
	p.press("Undo")
	p.equal("the point after undo", p.list(pointSelector("d2"), "e.ariaLabel"), "d2, black man")
	p.press("Redo")
	p.equal("the point after redo", p.list(pointSelector("d2"), "e.ariaLabel"), "d2, empty, can be chosen")
	p.press("@b2")
	p.touch("g7")
	p.equal("the turns after going back", p.turns(), "@a1 @b2 @g7")
}

func stopAChain(p *tab, _ *site) {
	evaluateIn[any](p, `window.animated = []; Element.prototype.animate = new Proxy(Element.prototype.animate, {
		apply: (animate, piece, args) => (animated.push(piece.dataset.at || "taken"), animate.apply(piece, args)),
	}), true`)
	p.touch("d3")
	p.equal("the animations", evaluateIn[string](p, `animated.join(" ")`), "taken d3")
	p.equal("the next jump", p.marked("target"), "d1")
	p.press("Stop here")
	p.drag("a4", "a5")
	p.drag("d3", "d6")
	p.shows("#notice", "d6")
	p.drag("d3", "d1")
	p.equal("the turns", p.turns(), "d5xd3 a4-a5 d3xd1")
}

func layATile(p *tab, _ *site) {
	p.equal("the cells", p.marked("target"), "a7 b8")
	p.touch("b8")
	p.equal("the tiles", p.list("#choices button:has(use)", "e.textContent"), "Cross Nw Ne")
	p.do(chromedp.MouseClickXY(p.middle("#choices button", "Ne")))
	p.settle()
	p.equal("the cell that the path leads into", p.marked("target"), "b7")
	p.press("Cross")
	p.equal("the turns", p.turns(), "cross@a8 ne@b8 cross@b7")
}

func buildWalls(p *tab, _ *site) {
	p.touch("d1", "d2")
	p.equal("the sides", p.marked("target"), "c2e d1n d2e d2n")
	p.touch("d2n")
	// A click near the end of an edge is still on it.
	x, y := p.middle(pointSelector("d6n"), "")
	next, _ := p.middle(pointSelector("e6n"), "")
	p.do(chromedp.MouseClickXY(x+0.4*(next-x), y))
	p.settle()
	p.equal("the turns", p.turns(), "d1-d2,@d2n @d6n")
}

func growTheBoard(p *tab, _ *site) {
	p.touch("ab28", "ac27")
	p.equal("the turns", p.turns(), "@aa27 @ab27 @aa28 @ab28 @ac27")
	p.equal("the last file", p.list(pointSelector("ad27")+","+pointSelector("ae27"), "e.dataset.point"), "ad27")
}

func promote(p *tab, _ *site) {
	p.drag("a7", "a8")
	p.press("Knight")
	p.equal("the turns", p.turns(), "a8=N")
	p.equal("the point", p.list(pointSelector("a8"), "e.ariaLabel"), "a8, white knight")
}

func winAsPartners(p *tab, _ *site) {
	p.shows("#notes", "partners: red and green")
	p.drag("j13", "j11")
	p.shows("#status", "Yellow and Black won!")
}

func showPlaces(p *tab, _ *site) {
	p.shows("#status", "Green won!")
	p.shows("#advice", "Places: 1. green, 2. red, 3. blue, 4. yellow.")
}

func loseASolitaire(p *tab, _ *site) {
	p.drag("d3", "d1")
	p.shows("#status", "The game is lost")
}

func rollAndEnter(p *tab, _ *site) {
	for p.press("Roll the dice"); strings.HasSuffix(p.waitForRoll(), "0"); p.press("Roll the dice") {
		p.press("Pass")
	}
	roll, entry := p.waitForRoll(), p.marked("target")
	p.equal("the file to enter on", entry[:1], string(rune('e'-(roll[len(roll)-1]-'0'))))
	p.touch(entry)
	p.shows("#turns", "roll="+roll[len(roll)-1:]+"@"+entry)
}

func (p *tab) waitForRoll() string {
	p.shows("#status", "to play")
	return p.list("#dice [role=img]", "e.ariaLabel")
}

func playByKeyboard(p *tab, _ *site) {
	press := func(keys ...string) {
		for _, key := range keys {
			p.do(chromedp.KeyEvent(key))
			p.settle()
		}
	}
	press(kb.Tab, kb.Tab, kb.Tab)
	p.equal("the focus", evaluateIn[string](p, "document.activeElement.ariaLabel"), "a1, white man, can move")
	press(kb.Enter, kb.ArrowUp, kb.Enter, kb.ArrowRight, kb.ArrowDown, " ", kb.Escape)
	p.equal("the selection after Escape", p.marked("selected"), "")
	press(" ", kb.ArrowLeft, " ")
	p.do(chromedp.SendKeys(chromedp.CSS("#typed"), "c1c2"+kb.Enter))
	p.shows("#turns", "c1-c2")
	p.equal("the turns", p.turns(), "a1-a2 b1-a1 c1-c2")
}

func playTheComputer(p *tab, _ *site) {
	p.press("Change the rules")
	p.choose("[name=size]", "5")
	p.choose("#seats li:nth-child(2) select", "easy")
	p.touch("e5")
	p.until(`document.querySelectorAll("#turns li").length === 3`)
	p.until(`location.hash.startsWith("#p.size=5&seat.black=easy&turns=@e5+@")`)
	p.press("Hint")
	p.shows("#notice", "Try @")
	p.equal("the hint", p.text("#notice"), "Try @"+p.marked("hinted")+".")
	p.press("Undo")
	p.equal("the turn after undo", p.text("[aria-current=step]"), "Start")
}

func saveAndOpen(p *tab, s *site) {
	p.press("Save and open")
	p.press("Copy as a golden case")
	p.until(`document.querySelector("#case").value.startsWith("game morris flying=true")`)
	file, _ := p.download()
	p.visit(s.url + "/play/rows.star")
	p.open(file)
	p.shows("#title", "Morris")
	p.equal("the turns", p.turns(), "@a1 @b2")
	p.equal("the parameter", p.list("[name=flying]", "e.checked"), "true")
}

func showMarkupAsText(p *tab, s *site) {
	p.equal("the title", p.text("#title"), "<img src=x onerror=alert(1)>")
	p.shows("#notice", "<i>turn")
	p.press("How to play")
	p.press("Change the rules")
	p.touch("b2")
	p.equal("the point", p.list(pointSelector("b2"), "e.ariaLabel"), "b2, white <i>stone</i>")
	for selector, text := range map[string]string{
		"#rules": "<script>alert(2)</script>", "#params": "<i>doc</i>", "#advice": "<i>over</i>", "#notes": "<i>note</i>", "#drawing": "</text><i>",
	} {
		p.shows(selector, text)
	}
	s.write("markup.star", strings.Replace(markupScript, "hand = 2", "hnad = 2", 1))
	p.shows("#problem", `piece("<i>stone</i>"`)
	p.equal("the elements made from text", p.list("i, u, body script, img[src=x]", "e.tagName"), "")
}

func editWhileOpen(p *tab, s *site) {
	s.write("rows.star", strings.NewReplacer("Rows", "Small rows", `"size", 4`, `"size", 3`).Replace(rowScript))
	p.shows("#title", "Small rows")
	p.equal("the turns that are still legal", p.turns(), "@a1 @b2")
	p.shows("#notice", "turn 3, @d4")

	s.write("parts/length.star", "LENGTH = thre\n")
	p.shows("#problem", "LENGTH = thre")
	p.do(chromedp.Reload())
	p.shows("#problem", "length.star:1:10")
	p.equal("the last good board", p.list("#drawing [data-at]", "e.dataset.at"), "a1 b2")

	s.write("parts/length.star", rowLength)
	s.write("rows.star", rowScript)
	p.shows("#turns", "@c1")
	p.touch("d1")
	p.equal("the turns", p.turns(), "@a1 @b2 @d4 @c1 @d1")
}

func restartTheServer(p *tab, s *site) {
	p.offline = true
	s.stop()
	p.touch("b2")
	p.shows("#problem", "The server does not answer")
	s.start("--port", s.port())
	p.until(`document.querySelector("#problem").hidden`)
	p.touch("b2")
	p.equal("the turns", p.turns(), "@a1 @b2")
}
