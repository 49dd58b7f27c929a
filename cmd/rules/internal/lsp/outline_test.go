package lsp

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"go.starlark.net/syntax"

	"example.org/rules/interp"
)

func allScripts() (paths []string) {
	for _, name := range interp.Shipped() {
		paths = append(paths, gamesPrefix+name+scriptExtension)
	}
	return append(paths, standard().modules...)
}

func TestOutlinesAgreeWithTheParser(t *testing.T) {
	for _, path := range allScripts() {
		s := embedded(path)
		file, err := (&syntax.FileOptions{While: true}).Parse(path, s.all, 0)
		if err != nil {
			t.Fatal(err)
		}
		var want, got []string
		var collect func(syntax.Node) bool
		collect = func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.DefStmt:
				want = append(want, n.Name.Name)
			case *syntax.AssignStmt:
				syntax.Walk(n.LHS, collect)
			case *syntax.ForStmt:
				syntax.Walk(n.Vars, collect)
				syntax.Walk(&syntax.File{Stmts: n.Body}, collect)
			case *syntax.IfStmt:
				syntax.Walk(&syntax.File{Stmts: slices.Concat(n.True, n.False)}, collect)
			case *syntax.Ident:
				want = append(want, n.Name)
			case *syntax.File, *syntax.TupleExpr, *syntax.ListExpr, *syntax.ParenExpr:
				return true
			}
			return false
		}
		syntax.Walk(file, collect)
		for _, d := range s.exports() {
			got = append(got, d.name)
		}
		want = slices.DeleteFunc(want, func(name string) bool { return name[0] == '_' })
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, slices.Compact(want)) {
			t.Errorf("%s defines %v, and its outline has %v", path, want, got)
		}
	}
}

// Whatever is cut out of a script or typed into it, every answer lies within the text.
func TestHalfTypedScripts(t *testing.T) {
	rng, paths, w := rand.New(rand.NewPCG(1, 2)), allScripts(), workspace{}
	typed := []string{"", "", "(", ")", "]", `"`, `"""`, "\\", "\r", "\n", "😀", "def f(", "load(", `load("`, "lambda ", "for ", ".", ",", "=", "*", "#", `variant("`}
	for range 400 {
		all := []rune(embedded(paths[rng.IntN(len(paths))]).all)
		at := rng.IntN(len(all))
		before := string(all[:at]) + typed[rng.IntN(len(typed))] + typed[rng.IntN(len(typed))]
		s := readScript("a.star", newText(before+string(all[min(at+rng.IntN(3)*rng.IntN(len(all)), len(all)):])))
		offset := s.offset(s.position(len(before)))
		if offset != len(before) && !strings.HasSuffix(before, "\r") || !utf8.ValidString(s.all[:offset]) {
			t.Fatalf("the offset %d comes back as %d", len(before), offset)
		}
		w.signature(s, offset)
		if hover := w.hover(s, offset); hover != nil && int(hover.Range.End.Line) >= len(s.lines) {
			t.Fatalf("a hover at %v", hover.Range)
		}
		if m := w.complete(s, offset, Facts{}); !(span{s.offset(m.replaced.Start), s.offset(m.replaced.End)}).touches(offset) {
			t.Fatalf("after %q a completion replaces %v", before, m.replaced)
		}
	}
}
