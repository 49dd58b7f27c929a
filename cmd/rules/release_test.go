package main

// testdata/released has a folder for each release, named after its commit, with files that its users could
// have stored. They are frozen: each must open whole in every later version. Its golden files run with all
// the others, in package golden.

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func releases(t *testing.T) []string { return filesIn(t, projectPath(t, "testdata/released"), "*") }

// filesIn fails if nothing fits the pattern.
func filesIn(t *testing.T, folder, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(folder, pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("%s has no %s: %v", folder, pattern, err)
	}
	return paths
}

func textOf(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(data)
}

func eachRelease(t *testing.T, test func(t *testing.T, folder string)) {
	for _, folder := range releases(t) {
		t.Run(filepath.Base(folder), func(t *testing.T) { test(t, folder) })
	}
}

// rulesIn runs the command in a folder, and returns its standard output.
func rulesIn(t *testing.T, folder string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "rules", args...)
	cmd.Dir, cmd.Stderr = folder, &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("rules %s: %v\n%s%s", strings.Join(args, " "), err, output, &stderr)
	}
	return string(output)
}

// missing returns the first part of want that got lacks, or "". Objects may have gained keys.
func missing(path string, want, got any) string {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, part := range want {
			if lack := missing(path+"."+key, part, object[key]); lack != "" {
				return lack
			}
		}
		return ""
	case []any:
		if list, ok := got.([]any); ok && len(list) == len(want) {
			for i, part := range want {
				if lack := missing(fmt.Sprint(path, ".", i), part, list[i]); lack != "" {
					return lack
				}
			}
			return ""
		}
	default:
		if want == got {
			return ""
		}
	}
	return fmt.Sprintf("%s is %v, and was %v", path, got, want)
}

func TestReleasedFilesAreFrozen(t *testing.T) {
	eachRelease(t, func(t *testing.T, folder string) {
		var sums strings.Builder
		for _, path := range filesIn(t, folder, "*.*") {
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256([]byte(textOf(t, path))), filepath.Base(path))
		}
		if got, want := sums.String(), textOf(t, folder, "SHA256SUMS"); got != want {
			t.Errorf("users hold these files as they were, so restore them; their sums are\n%s\nand were\n%s", got, want)
		}
	})
}

// A name of _kernel that no script calls could change its arguments unnoticed.
func TestReleasedScriptsUseAllOfTheKernel(t *testing.T) {
	var scripts string
	data := projectPath(t, "testdata")
	for _, path := range append(filesIn(t, data, "released/*/kernel.star"), filesIn(t, data, "language/kernel*.star")...) {
		scripts += textOf(t, path)
	}
	names := regexp.MustCompile(`(?m)^script _kernel (\w+)`).FindAllStringSubmatch(textOf(t, projectPath(t, "testdata/surface/public.txt")), -1)
	if len(names) == 0 {
		t.Fatal("no name of _kernel is recorded")
	}
	for _, name := range names {
		if !regexp.MustCompile(`\b_kernel\.` + name[1] + `\b`).MatchString(scripts) {
			t.Errorf("no script uses _kernel.%s", name[1])
		}
	}
}

func TestReleasedSavesOpen(t *testing.T) {
	turnLine := regexp.MustCompile(`(?m)^\d+\. \S+: (.*)$`)
	playLine := regexp.MustCompile(`(?m)^play (.*)$`)
	turns := func(line *regexp.Regexp, text string) (all []string) {
		for _, match := range line.FindAllStringSubmatch(text, -1) {
			all = append(all, strings.Fields(match[1])...)
		}
		return all
	}
	eachRelease(t, func(t *testing.T, folder string) {
		for _, path := range filesIn(t, folder, "*.game") {
			saved, output := textOf(t, path), rulesIn(t, t.TempDir(), "replay", path)
			if got, want := turns(turnLine, output), turns(playLine, saved); len(want) == 0 || !slices.Equal(got, want) {
				t.Errorf("%s replays as %q, and holds %q", path, got, want)
			}
			if result := saved[strings.LastIndex(saved, "\nresult "):]; !strings.HasSuffix(output, result) {
				t.Errorf("%s does not end in %q:\n%s", path, result, output)
			}
		}
	})
}

func TestReleasedShardsMerge(t *testing.T) {
	eachRelease(t, func(t *testing.T, folder string) {
		var want, got any
		check(t, json.Unmarshal([]byte(textOf(t, folder, "merged.json")), &want))
		check(t, json.Unmarshal([]byte(rulesIn(t, folder, append([]string{"merge", "--json"}, filesIn(t, folder, "*.shard")...)...)), &got))
		if lack := missing("report", want, got); lack != "" {
			t.Error(lack)
		}
	})
}

// An exchange is a request to the server, with the parts of the answer that are not wording or drawing.
type exchange struct {
	Method, Path string
	Body         any // a text is sent as it is
	Answer       any
}

func exchangesOf(t *testing.T, release string) (all []exchange) {
	check(t, json.Unmarshal([]byte(textOf(t, release, "exchanges.json")), &all))
	return all
}

// send returns the answer's type, and its value if that is JSON.
func (e exchange) send(s *site) (kind string, answer any) {
	s.t.Helper()
	body, isText := e.Body.(string)
	if !isText && e.Body != nil {
		data, err := json.Marshal(e.Body)
		s.must(err)
		body = string(data)
	}
	request, err := http.NewRequestWithContext(s.t.Context(), e.Method, s.url+e.Path, strings.NewReader(body))
	s.must(err)
	response, err := s.client.Do(request)
	s.must(err)
	defer response.Body.Close() //nolint:errcheck // only read
	data, err := io.ReadAll(response.Body)
	if s.must(err); response.StatusCode != http.StatusOK {
		s.t.Fatalf("%s %s: %s %s", e.Method, e.Path, response.Status, data)
	}
	if kind, _, _ = strings.Cut(response.Header.Get("Content-Type"), ";"); kind == "application/json" {
		s.must(json.Unmarshal(data, &answer))
	}
	return kind, answer
}

func TestReleasedRequestsAreAnswered(t *testing.T) {
	eachRelease(t, func(t *testing.T, folder string) {
		site := startSite(t, nil)
		for _, e := range exchangesOf(t, folder) {
			if _, answer := e.send(site); e.Answer != nil {
				if lack := missing("answer", e.Answer, answer); lack != "" {
					t.Errorf("%s %s %v: %s", e.Method, e.Path, e.Body, lack)
				}
			}
		}
	})
}

func TestReleasedAddressesOpen(t *testing.T) {
	chromium := startBrowser(t)
	eachRelease(t, func(t *testing.T, folder string) {
		var addresses []struct{ Address, Turns, Occupied, Seats string }
		check(t, json.Unmarshal([]byte(textOf(t, folder, "addresses.json")), &addresses))
		site := startSite(t, map[string]string{"lasca.star": textOf(t, folder, "lasca.star")})
		for _, want := range addresses {
			p := openTab(t, chromium, site.url+want.Address)
			p.equal(want.Address+": the turns", p.list("#turns li + li button", "e.title"), want.Turns)
			p.equal(want.Address+": the pieces", p.marked("occupied"), want.Occupied)
			p.equal(want.Address+": the seats", p.list("#seats select", "e.value"), want.Seats)
		}
	})
}

// The release's own command uses nearly all that its packages offer, so it stands for its users' programs.
func TestReleasedCommandBuilds(t *testing.T) {
	if !deep() {
		t.Skip("builds another module; set RULES_DEEP=1")
	}
	eachRelease(t, func(t *testing.T, release string) {
		root, commit, folder := projectPath(t, "."), filepath.Base(release), t.TempDir()
		if exec.Command("git", "-C", root, "cat-file", "-e", commit).Run() != nil {
			t.Skipf("this copy of the project lacks the commit %s", commit)
		}
		mustRun(t, root, "git", "archive", "--output", filepath.Join(folder, "release.tar"), commit, "cmd")
		mustRun(t, folder, "sh", "-ec", `tar -xf release.tar; find cmd -name '*_test.go' -delete
			find cmd -name '*.go' -exec sed -i.old 's|example.org/rules/cmd/|example.org/mine/cmd/|' {} +`)
		writeFile(t, filepath.Join(folder, "go.sum"), textOf(t, root, "go.sum"))
		goMod := fencedBlocks(textOf(t, root, "docs/compatibility.md"))[0].body
		writeFile(t, filepath.Join(folder, "go.mod"), strings.Replace(strings.Join(goMod, "\n"), "../rules", root, 1))
		mustRun(t, folder, "go", "build", "-mod=mod", "-o", "old", "./cmd/rules")
		old := filepath.Join(folder, "old")
		for command, want := range map[string]string{
			"play fox_geese.star --bot fox=easy --bot geese=random --seed 1": "\nresult ",
			"test kernel.golden lasca.golden":                                "passed",
			"solve tac_tickle":                                               "draw",
			"analyze senegal --level random --games 4 --seed 1":              "senegal",
			"check wolf_sheep":                                               "No problems",
			"doc step":                                                       "step(",
		} {
			wantText(t, command, mustRun(t, release, append([]string{old}, strings.Fields(command)...)...), want)
		}
	})
}
