package main

// The manual's examples are tests. Each page gets a scratch folder, and its
// fenced blocks are taken in order:
//
//	```python NAME.star    is written there, and in the end must load
//	```text NAME.golden    is written there, and in the end must pass
//	```text NAME faulty    is written there, and not checked
//	```console             each "$ " line is run by sh, and must print the lines below it
//	```console slow        the same, only with RULES_DEEP=1, which most pages need altogether
//
// In what is printed, "..." stands for anything: within a line, or alone for any
// number of lines. A command with no lines below it must just succeed.

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

type block struct {
	line int
	info []string
	body []string
}

func fencedBlocks(page string) []block {
	var blocks []block
	var open *block
	var indent string
	for i, line := range strings.Split(page, "\n") {
		before, info, isFence := strings.Cut(line, "```")
		isFence = isFence && strings.TrimSpace(before) == ""
		switch {
		case isFence && open == nil:
			open, indent = &block{line: i + 1, info: strings.Fields(info)}, before
		case isFence:
			blocks, open = append(blocks, *open), nil
		case open != nil:
			open.body = append(open.body, strings.TrimPrefix(line, indent))
		}
	}
	return blocks
}

// matchesShown ignores trailing spaces, and empty lines at the two ends.
func matchesShown(shown []string, output string) bool {
	pattern := `(?s)^\n*`
	for line := range strings.SplitSeq(strings.Trim(strings.Join(shown, "\n"), "\n"), "\n") {
		if strings.TrimSpace(line) == "..." {
			pattern += `(?:.*\n)?`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(strings.TrimRight(line, " ")), `\.\.\.`, `[^\n]*`) + ` *\n`
		}
	}
	return regexp.MustCompile(pattern + `\n*$`).MatchString(output + "\n")
}

func TestMatchesShown(t *testing.T) {
	for shown, want := range map[string]bool{
		"a 1\nb\nc": true, "a ...\n...\nc": true, "...\nb\n...": true, "a 1\n...\nb\nc": true,
		"a 1\nc": false, "a...\nc": false, "a 1\nb": false, "...\nb": false, "a .\nb\nc": false,
	} {
		if matchesShown(strings.Split(shown, "\n"), "a 1\nb \nc\n") != want {
			t.Errorf("%q should give %v", shown, want)
		}
	}
}

func tryShell(t *testing.T, folder, command string) (string, error) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", "-c", command)
	cmd.Dir, cmd.WaitDelay = folder, time.Second
	output, err := cmd.CombinedOutput()
	return string(output), err
}

// progressLine matches what a long command prints now and then, which depends on the machine's speed.
var progressLine = regexp.MustCompile(`(?m)^progress: .*\n`)

func (b block) runConsole(t *testing.T, folder string) {
	isCommand := func(line string) bool { return strings.HasPrefix(line, "$ ") }
	if len(b.body) == 0 || !isCommand(b.body[0]) {
		t.Fatalf("line %d: a console block starts with \"$ \"", b.line)
	}
	for i := 0; i < len(b.body); {
		line, command := b.line+1+i, b.body[i][2:]
		for i++; strings.HasSuffix(command, `\`) && i < len(b.body); i++ {
			command += "\n" + b.body[i]
		}
		first := i
		for i < len(b.body) && !isCommand(b.body[i]) {
			i++
		}
		shown := b.body[first:i]
		output, err := tryShell(t, folder, command)
		output = progressLine.ReplaceAllString(output, "")
		if silent := strings.TrimSpace(strings.Join(shown, "")) == ""; silent && err != nil || !silent && !matchesShown(shown, output) {
			t.Errorf("line %d: %s (%v) prints\n%s\nand the page shows\n%s", line, command, err, output, strings.Join(shown, "\n"))
		}
	}
}

func testPage(t *testing.T, path string) {
	if !deep() && !slices.Contains([]string{"README.md", "tutorial.md", "scripts.md", "formats.md"}, filepath.Base(path)) {
		t.Skip("slow: set RULES_DEEP=1")
	}
	page, err := os.ReadFile(path)
	check(t, err)
	folder := t.TempDir()
	checked := map[string]bool{}
	for _, b := range fencedBlocks(string(page)) {
		switch {
		case len(b.info) > 0 && b.info[0] == "console":
			if deep() || !slices.Contains(b.info, "slow") {
				b.runConsole(t, folder)
			}
		case len(b.info) > 1 && strings.Contains(b.info[1], "."):
			writeFile(t, filepath.Join(folder, b.info[1]), strings.Join(b.body, "\n")+"\n")
			checked[b.info[1]] = !slices.Contains(b.info, "faulty")
		}
	}
	for name, wanted := range checked {
		verb := map[string]string{".star": "moves", ".golden": "test"}[filepath.Ext(name)]
		if !wanted || verb == "" {
			continue
		}
		if output, err := tryShell(t, folder, "rules "+verb+" "+name); err != nil {
			t.Errorf("rules %s %s: %v\n%s", verb, name, err, output)
		}
	}
	for _, link := range regexp.MustCompile(`\]\(([\w./-]+\.\w+)[#)]`).FindAllSubmatch(page, -1) {
		if _, err := os.Stat(filepath.Join(filepath.Dir(path), string(link[1]))); err != nil {
			t.Errorf("broken link: %v", err)
		}
	}
}

func TestManual(t *testing.T) {
	if testing.Short() {
		t.Skip("the examples have the default bounds of time, which a build for the race detector would exceed")
	}
	needProgram(t, "sh")
	pages, err := filepath.Glob(projectPath(t, "docs/*.md"))
	check(t, err)
	below, err := filepath.Glob(projectPath(t, "docs/*/*.md"))
	check(t, err)
	for _, path := range slices.Concat(pages, below, []string{projectPath(t, "README.md")}) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			testPage(t, path)
		})
	}
}
