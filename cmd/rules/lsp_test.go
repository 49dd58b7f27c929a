package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"example.org/rules/interp"
)

const editedGame = `"""Игра"""

load("@std/boards.star", "grid")
load("@std/endings.star", "stuck_loses")
load("@std/moves.star", "place")

# Фишка, <b>or</b> man.
MAN = piece("man")

game(players = ["white", "black"], board = grid(2), turn = place(MAN), endings = [stuck_loses()])
`

func editedWith(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(editedGame) }

func wantEqual(t testing.TB, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s is\n%s\nwant\n%s", what, got, want)
	}
}

func TestEditorShowsProblems(t *testing.T) {
	e := startEditor(t)
	for text, want := range map[string]string{
		editedWith(`piece("man")`, `["ёж 😀", 1][1] and peice("man")`):                        "8 error «peice» peice is not defined\nhint: did you mean piece?",
		editedWith("\n", "\r\n", `piece("man")`, "[\"\u200b😀\"] and peice(\"man\")"):         "8 error «peice»",
		editedWith(`MAN =`, `warn("odd", hint = "mend it")`+"\nMAN ="):                       "8 warning «warn(\"odd\", hint = \"mend it\")» odd\nhint: mend it",
		editedWith("stuck_loses()]", `draw(when = lambda s: s.cuont(EMPTY), reason = "x")]`): "10 error «cuont» state has no .cuont",
		editedWith("[stuck_loses()]", "[]"):                                                  "\nafter: @",
		editedWith("endings = [stuck_loses()])", "endings = ["):                              "10 error «[» this [ is never closed",
		`variant("@games/morris", TURN = 3)`:                                                 "1 error",
		"SIZE = 3\nwarn(\"in a library\")\n":                                                 "2 warning",
	} {
		wantText(t, "the problems", e.enter("a.star", text).problems("a.star"), want)
	}
	for _, text := range []string{editedGame, "\ufeff" + editedGame, "", "SIZE = 3\n"} {
		wantEqual(t, "the problems of "+text, e.enter("a.star", text).problems("a.star"), "")
	}
}

func TestEditorFollowsUnsavedFiles(t *testing.T) {
	e := startEditor(t)
	writeFile(t, filepath.Join(e.folder, "sizes.star"), "SIZE = 2\n")
	writeFile(t, filepath.Join(e.folder, "base.star"), editedWith("grid(2)", "grid(SIZE)", "\n# Ф", `load("sizes.star", "SIZE")`+"\n# Ф"))
	wantEqual(t, "the variant's problems", e.enter("v.star", "\n"+`variant("base.star")`).problems("v.star"), "")
	wantEqual(t, "the test's problems", e.enter("v.golden", "game base\ncase a\n  perft 1 4\n").problems("v.golden"), "")

	wantText(t, "the variant's problems", e.enter("sizes.star", "SIZE = tow\n").problems("v.star"), `2 error «"base.star"» sizes.star:1:8: tow is not defined`)
	wantText(t, "the test's problems", e.problems("v.golden"), "1 error «game base» sizes.star:1:8")
	wantText(t, "the test's problems", e.enter("sizes.star", "SIZE = 3\n").problems("v.golden"), "3 error «perft 1 4»")
	check(t, e.server.DidClose(t.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: e.id("sizes.star")}))
	wantEqual(t, "the test's problems with the saved file", e.problems("v.golden"), "")

	if link := filepath.Join(e.folder, "link"); os.Symlink(e.folder, link) == nil {
		wantText(t, "the problems through a link", e.enter("link/w.star", `variant("base.star", MNA = 1)`).problems("link/w.star"), "1 error «MNA")
	}
}

func TestEditorExplainsNames(t *testing.T) {
	e := startEditor(t)
	writeFile(t, filepath.Join(e.folder, "own.star"), "def удвой(что, раз = 2):\n    \"\"\"Doubles `it`.\"\"\"\n")
	for _, c := range []struct{ text, hover, definition string }{
		{editedWith("= place(", "= pla‸ce("), "```python\nplace(", "moves.star: place("},
		{editedWith("place(MAN)", "place(MAN‸)"), `Фишка, \<b>or\</b> man.`, `a.star: MAN = piece("man")`},
		{editedWith(`"grid"`, `"gr‸id"`), "`@std/boards.star`", "boards.star: grid("},
		{editedWith("@std/moves", "@std/mo‸ves"), "", `moves.star: """`},
		{editedWith("board =", "bo‸ard ="), "game(*, players", "prelude.star: board,"},
		{`X = ["😀", pa‸ram("n", 1`, "Declares a parameter", ""},
		{"def f(a, b):\n    c = ‸b + (\nb = 1", "b", "a.star: b):"},
		{"X = M‸E", "```python\nME\n```", "prelude.star: ME ="},
		{"x = 1\nY = [‸x for x in []]", "", "a.star: x in"},
		{`variant("@games/dark_chess", CLO‸CK = 1`, `CLOCK = var("clock"`, "chess.star: CLOCK ="},
		{`load("@games/morris", mill = "BOARD")` + "\nX = mi‸ll", "BOARD =", "morris.star: BOARD ="},
		{`load("own", "удвой")` + "\nX = (\"😀\", удв‸ой(", "удвой(что, раз = 2)\n```\n\nDoubles `it`.", "own.star: удвой("},
	} {
		wantText(t, "the hover in "+c.text, e.enter("a.star", c.text).hover(), c.hover)
		if got := e.definition(); !strings.HasPrefix(got, c.definition) || got != "" && c.definition == "" {
			t.Errorf("in %s the definition is %s", c.text, got)
		}
	}
	const functions = "def f(a, *, b = (1, \"😀\"), c = 2):\n    pass\ndef g(a, *more, **rest):\n    pass\n"
	for text, want := range map[string]string{
		"f(‸": "f(«a»", "f(1‸)": "f(«a»", "f([1, 2‸], ": "f(«a»", "f(1, c = ‸": "«c = 2»", "f(b = g(1, 2, ‸), c = 3)": "«*more»", "g(1, z = 1‸)": "«**rest»",
		"f(1, ‸": `f(a, *, b = (1, "😀"), c = 2)`, "g(‸1, 2)": "g(«a»", "g(1,‸ 2)": "«*more»", "piece(\"a\",\n    owner = ‸\nX = 1": "«owner",
	} {
		wantText(t, "the signature in "+text, e.enter("a.star", functions+text).signature(), want)
	}
	wantEqual(t, "the signature after a call", e.enter("a.star", functions+"f(1) ‸").signature(), "")
}

func TestEditorCompletes(t *testing.T) {
	e := startEditor(t)
	writeFile(t, filepath.Join(e.folder, "own.star"), "")
	e.enter("a.star", editedGame).problems("a.star")
	for _, c := range []struct{ text, want, not string }{
		{`X = points("a1 ‸`, "|a1|b1|a2|b2|", "|MINE|"}, // those of the latest version that loaded
		{"def f(local):\n    return lo‸\nX = 1", "|local|", "|lo|"},
		{"def f(local):\n    pass\nX = la‸", "|lambda|", "|local|"},
		{"X = piece(name = 1, ‸", "|owner =|", "|name =|"},
		{"X = piece(name = ‸", "|MINE|", "|owner =|"},
		{`variant("@games/fox_geese", ‸)`, "|ENDINGS =|", "|parts =|"},
		{`variant("@games/morris").replace(‸)`, "|evaluation =|", "|ENDINGS =|"},
		{`variant("@games/fox_geese", defaults = {"‸"})`, "|geese|", "|a1|"},
		{`load("‸")`, "|own.star|@std/art.star|", "|a.star|"},
		{`load("@std/moves.star", "step", "‸")`, "|jump|", "|step|"},
		{"N = var(\"n\")\nX = N.‸", "|add|at|name|set|", "|MINE|"},
		{"X = lambda s: s.se‸", "|set|set_stack|", "|add|"},
		{"def f(s):\n    return s.board.‸", "|neighbours|", "|set_stack|"},
		{"X = DICE.‸", "|roll|", "|MINE|"},
		{"X = 1  # a ‸", "|", "|MINE|"},
	} {
		if got := e.enter("a.star", c.text).offers(); !strings.Contains(got, c.want) || strings.Contains(got, c.not) {
			t.Errorf("%s offers %.300s", c.text, got)
		}
	}
	for _, c := range []struct{ text, label, want string }{
		{editedGame + `X = ("😀", ju‸)`, "jump", editedWith(`"place")`, `"jump", "place")`) + `X = ("😀", jump)`},
		{editedGame + "X = sow‸", "has_row", editedWith(`"place")`, `"place")`+"\n"+`load("@std/patterns.star", "has_row")`) + "X = has_row"},
		{"\"\"\"A\r\nB\"\"\"\r\nX = gr‸", "grid", "\"\"\"A\r\nB\"\"\"\r\n\r\nload(\"@std/boards.star\", \"grid\")\r\nX = grid"},
		{editedGame + "X = gr‸", "grid", editedGame + "X = grid"},
		{`load("@std/mo‸")`, "@std/moves.star", `load("@std/moves.star")`},
	} {
		wantEqual(t, "the text", e.enter("a.star", c.text).choose(c.label), c.want)
	}
}

// Each faulty script says in a comment what its hint is.
func TestEditorMendsWhatHintsSpellOut(t *testing.T) {
	e, spelt := startEditor(t), regexp.MustCompile(`hint: (did you mean|add load|add "|it is in another|end the line|put a comma|type a straight|(to compare, )?write ==|call it, as in \w+\(\))`)
	paths, _ := filepath.Glob(projectPath(t, "testdata/faulty/*.star"))
	mended := 0
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if check(t, err); !spelt.Match(data) {
			continue
		}
		before, fixed := e.enter("a.star", string(data)).problems("a.star"), e.fixed()
		if fixed == "" {
			t.Errorf("%s has no fix for %s", filepath.Base(path), before)
		} else if after := e.enter("a.star", fixed).problems("a.star"); spelt.MatchString(after) || strings.Contains(after, "is not defined") {
			t.Errorf("%s is mended from %s to %s:\n%s", filepath.Base(path), before, after, fixed)
		}
		mended++
	}
	if mended < 20 {
		t.Errorf("only %d scripts were tried", mended)
	}
	for _, text := range []string{editedWith("= place(", "= plcae(", `load("@std/moves.star", "place")`+"\n", ""), editedWith(`"grid"`, `"grid", "piece"`), editedWith(`"grid"`, `"grid", "place"`, `load("@std/moves.star", "place")`+"\n", "")} {
		e.enter("a.star", text).problems("a.star")
		wantEqual(t, "the mended text", e.fixed(), editedGame)
	}
}

func TestEditorFormats(t *testing.T) {
	e := startEditor(t)
	untidy := editedWith(`MAN = piece("man")`, "MAN=piece( 'man' )")
	wantEqual(t, "a script", e.enter("a.star", untidy).formatted(), editedGame)
	wantEqual(t, "a script from Windows", e.enter("a.star", strings.ReplaceAll(untidy, "\n", "\r\n")).formatted(), editedWith("\n", "\r\n"))
	wantEqual(t, "a script with no last line end", e.enter("a.star", "X = 1").formatted(), "X = 1\n")
	wantEqual(t, "a half-typed script", e.enter("a.star", "X=(").formatted(), "X=(")
	wantEqual(t, "a golden file", e.enter("a.golden", "game morris\ncase a\nplay   @a1\n").formatted(), "game morris\n\ncase a\n  play @a1\n")
}

func TestEditorOfGoldenFiles(t *testing.T) {
	e := startEditor(t)
	const head = "game tic_tac_toe\n\ncase other\n  play @c3\n\ncase ёж 😀\n  play @a1 @b1\n  moves @a1\n"
	wantText(t, "the problems", e.enter("a.golden", head+"  turn noughts  # who?\n").problems("a.golden"), "8 error «moves @a1» the legal turns differ")
	wantText(t, "the fix", e.fixed(), "@b1\n  moves @a2 @a3 @b2 @b3 @c1 @c2 @c3\n  turn")
	e.enter("a.golden", "game morris\ncase a\n  turn black  # who?\n").problems("a.golden")
	wantText(t, "the fix", e.fixed(), "\n  turn white  # who?\n")
	wantText(t, "the problems", e.enter("a.golden", "game morris\ncase ё\n  paly @a1\n").problems("a.golden"), "3 error «paly @a1»")
	wantText(t, "the fix", e.fixed(), "\n  play @a1\n")
	wantText(t, "the problems", e.enter("a.golden", "game moris\ncase a\n  play @a1\ncase b\n  play @a1\n").problems("a.golden"), "1 error «game moris» no script")
	wantText(t, "the fix", e.fixed(), "game morris\n")

	for text, want := range map[string]string{
		head + "  play @a2 @b2 ‸":          "|@a3|@b3|@c1|@c2|@c3|",
		head + "  legal @c1 @c‸\n  play @": "|@c2|@c3|",
		head + "  position crosses@a1,a2,b3,c1 noughts@a3,b1,b2,c2 turn:crosses\n  refused ‸": "|@c3|",
		head + "  play @a1 ‸": "|",
		head + "  turn ‸":     "|crosses|noughts|",
		head + "  result ‸":   "|ongoing|draw|crosses wins|noughts wins|",
		head + "  expect ‸":   "|crosses@a1|noughts@b1|turn:crosses|",
	} {
		wantEqual(t, "the offer after "+text, e.enter("a.golden", text).offers(), want)
	}
	wantText(t, "the keywords", e.enter("a.golden", head+"  ‸").offers(), "|perft|")
	wantText(t, "the games", e.enter("a.golden", "game ‸").offers(), "|morris|")
	wantText(t, "the parameters", e.enter("a.golden", "game morris ‸").offers(), "|flying=true|flying=false|")

	for text, want := range map[string]string{
		strings.Replace(head, "@a1 @b1", "@a‸1 @b1", 1):                "noughts to move",
		strings.Replace(head, "moves", "mo‸ves", 1):                    "crosses to move",
		head + "  position‸ crosses@a1\n  mover noughts\n  play @b1\n": "noughts to move",
		strings.Replace(head, "tic_tac", "tic‸_tac", 1):                "`@games/tic_tac_toe.star`",
	} {
		wantText(t, "the hover in "+text, e.enter("a.golden", text).hover(), want)
	}
	wantText(t, "the definition", e.enter("a.golden", "game mor‸ris").definition(), "morris.star: ")
}

func TestEditorOutlastsARunaway(t *testing.T) {
	e := startEditor(t, "--limit", "memory=100", "--limit", "seconds=600")
	const slow = "X = int(\"9\" * 40000000)\n"
	wantText(t, "a loop", e.enter("a.star", "while True:\n    pass\n").problems("a.star"), "1 error «while")
	wantText(t, "a hog", e.enter("a.star", "X = [0] * (1 << 27)\n").problems("a.star"), "100 MB")
	wantText(t, "a hover meanwhile", e.enter("a.star", slow+"Y = pie‸ce").hover(), "piece(")
	wantEqual(t, "another file meanwhile", e.enter("b.star", editedGame).problems("b.star"), "")
	wantEqual(t, "the mended file", e.enter("a.star", editedGame).problems("a.star"), "")

	check(t, e.conn.Notify(t.Context(), "textDocument/didChange", jsonrpc2.RawMessage(`{"textDocument": 3}`)))
	check(t, e.conn.Notify(t.Context(), "no/such", nil))
	if _, err := e.conn.Call(t.Context(), "textDocument/hover", []int{1}, nil); err == nil {
		t.Error("a malformed request is answered")
	}
	e.at.Position = protocol.Position{Line: 1 << 31, Character: 1 << 31}
	wantEqual(t, "a hover beyond the end", e.hover(), "")
}

// The set-up is the manual's own.
func TestNeovim(t *testing.T) {
	if !deep() || exec.Command("nvim", "--headless", "--clean", "-c", `exe has("nvim-0.11") ? "quit" : "cquit"`).Run() != nil {
		t.Skip("needs Neovim 0.11 or later, and RULES_DEEP=1")
	}
	manual, err := os.ReadFile(projectPath(t, "docs/editors.md"))
	check(t, err)
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "init.lua"), string(regexp.MustCompile("(?s)```lua\n(.*?)```").FindSubmatch(manual)[1]))
	writeFile(t, filepath.Join(folder, "a.star"), editedGame)
	writeFile(t, filepath.Join(folder, "a.golden"), "game a\ncase first\n  play @a1\n  turn white\n")
	env := []string{"XDG_CACHE_HOME=" + t.TempDir(), "XDG_STATE_HOME=" + t.TempDir(), "XDG_DATA_HOME=" + t.TempDir()}
	shown := mustRun(t, folder, append(env, "nvim", "--headless", "-n", "-u", "init.lua", "-S", projectPath(t, "testdata/editors/neovim.lua"))...)
	for _, want := range []string{
		"error: «stpe» stpe is not defined", "hover: place(", `completion: X = ["ёж😀", jump`, `load: load("@std/moves.star", "jump", "place")`,
		"definition: moves.star: def place(", "golden: «turn white»", "board: black to move",
	} {
		if !strings.Contains(shown, want) {
			t.Fatalf("Neovim does not show %s, but\n%s", want, shown)
		}
	}
}

// BenchmarkDiagnostics times a change of the chess script, from sending it to getting its diagnostics.
func BenchmarkDiagnostics(b *testing.B) {
	source, err := interp.Source("chess")
	check(b, err)
	e, text := startEditor(b), string(source)
	e.enter("mine.star", text).problems("mine.star")
	for b.Loop() {
		text += "# more\n"
		wantEqual(b, "the problems", e.enter("mine.star", text).problems("mine.star"), "")
	}
}
