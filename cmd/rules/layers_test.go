package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.org/rules/interp"
)

// eachGoFile visits the project's Go files for all systems, with their paths from its root.
func eachGoFile(t *testing.T, visit func(name string, file *ast.File)) {
	t.Helper()
	root := os.DirFS(projectPath(t, "."))
	for _, folder := range []string{"cmd", "dsl", "internal", "interp", "rules", "stdlib"} {
		err := fs.WalkDir(root, folder, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".go" {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), projectPath(t, name), nil, parser.ParseComments|parser.SkipObjectResolution)
			if err == nil {
				visit(name, file)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestImportsRunOneWay(t *testing.T) {
	mayImport := map[string][]string{
		"dsl":    {"internal"},
		"interp": {"interp", "dsl", "internal", "rules", "stdlib"},
		"cmd":    {"cmd", "interp", "dsl", "internal", "rules", "stdlib"},
	}
	eachGoFile(t, func(name string, file *ast.File) {
		layer, _, _ := strings.Cut(name, "/")
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "example.org/rules/")
			if top, _, _ := strings.Cut(imported, "/"); ours && top != layer && !slices.Contains(mayImport[layer], top) {
				t.Errorf("%s imports %s", name, imported)
			}
		}
	})
}

// TestLayers follows imports all the way. A name stands for a package and those in its subfolders.
func TestLayers(t *testing.T) {
	const front, inner = "cmd/rules/internal/", "interp/internal/"
	imports := allImports(t)
	for _, rule := range []struct{ these, never []string }{
		{[]string{"cmd/internal/page", "cmd/internal/records", "cmd/internal/session", "cmd/internal/shared"}, []string{"net", "os/exec", "cmd/rules", "cmd/internal/worker", "cmd/internal/watch"}},
		{[]string{"cmd/internal/session"}, []string{"cmd/internal/page"}},
		{[]string{front + "offline"}, []string{"net/http", "os/exec", front + "web", front + "export"}},
		{[]string{front + "terminal"}, []string{front + "web", front + "ugi"}},
		{[]string{front + "web"}, []string{front + "terminal", front + "ugi"}},
		{[]string{front + "lsp"}, []string{front + "terminal", front + "web", front + "ugi"}},
		{[]string{front + "ugi"}, []string{front + "terminal", front + "web"}},
		{[]string{"interp/search", "interp/solve", inner + "opponent", inner + "solver"}, []string{"interp/workbench", "interp/golden"}},
		{[]string{inner + "kernel"}, []string{inner + "script", inner + "eval", inner + "text"}},
		{[]string{inner + "eval"}, []string{inner + "script", inner + "text"}},
	} {
		for _, name := range slices.Concat(rule.these, rule.never) {
			if !slices.ContainsFunc(slices.Collect(maps.Keys(imports)), func(p string) bool { return within(p, name) }) {
				t.Errorf("a rule names %s, and there is no such package", name)
			}
		}
		for importer, all := range imports {
			for _, imported := range all {
				if within(importer, rule.these...) && within(imported, rule.never...) {
					t.Errorf("%s depends on %s", importer, imported)
				}
			}
		}
	}
}

func within(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
}

// allImports returns what each package of the project, or that it uses, depends on. Tests do not count.
func allImports(t *testing.T) map[string][]string {
	listed := goTool(t, nil, "list", "-deps", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...")
	imports := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(listed, "example.org/rules/", "")) {
		names := strings.Fields(line)
		imports[names[0]] = names[1:]
	}
	return imports
}

func goTool(t *testing.T, env []string, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = projectPath(t, "."), append(os.Environ(), env...), &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", args[0], err, &complaints)
	}
	return string(output)
}

// Tests, help texts and the tables of speed and strength may name games. Nothing else may, not even in a comment.
func TestGoCodeKnowsNoGame(t *testing.T) {
	everyday := []string{"black", "clobber", "go", "hex", "y"}
	names := slices.DeleteFunc(interp.Shipped(), func(name string) bool { return slices.Contains(everyday, name) })
	anyGame := regexp.MustCompile(`(?i)\b(` + strings.ReplaceAll(strings.Join(names, "|"), "_", "[_ -]?(and )?") + `)\b`)
	eachGoFile(t, func(name string, file *ast.File) {
		if strings.HasSuffix(name, "_test.go") || within(name, "cmd/speed", "cmd/strength") || strings.Contains(name, "/interptest/") {
			return
		}
		var text strings.Builder
		for _, comment := range file.Comments {
			text.WriteString(comment.Text())
		}
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.KeyValueExpr:
				key, ok := n.Key.(*ast.Ident)
				return !ok || key.Name != "Example"
			case *ast.Ident:
				text.WriteString(n.Name + "\n")
			case *ast.BasicLit:
				text.WriteString(n.Value + "\n")
			}
			return true
		})
		if game := anyGame.FindString(text.String()); game != "" {
			t.Errorf("%s names the game %s", name, game)
		}
	})
}
