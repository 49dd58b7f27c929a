package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	modzip "golang.org/x/mod/zip"
)

var release = module.Version{Path: "example.org/rules", Version: "v1.2.3"}

// mustRun runs a program in folder. Leading words with "=" set its environment.
func mustRun(t *testing.T, folder string, words ...string) string {
	t.Helper()
	env := os.Environ()
	for ; strings.Contains(words[0], "="); words = words[1:] {
		env = append(env, words[0])
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Env = folder, env
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(words, " "), err, output)
	}
	return strings.TrimSpace(string(output))
}

// playsAnywhere checks that the program needs no file beside it.
func playsAnywhere(t *testing.T, program string) {
	t.Helper()
	output := mustRun(t, t.TempDir(), program, "play", "fox_geese.star", "-p", "geese=17", "--bot", "fox=random", "--bot", "geese=random", "--seed", "1")
	if !strings.HasSuffix(output, " wins") && !strings.HasSuffix(output, "result draw") {
		t.Errorf("the game did not end:\n%s", output)
	}
	if version := mustRun(t, t.TempDir(), program, "version"); !strings.HasPrefix(version, "rules "+release.Version+" ") {
		t.Errorf("the version is %q", version)
	}
}

// exports checks that the program comes by the engine of a page, in a folder and with some settings.
func exports(t *testing.T, folder string, env []string, program string) {
	t.Helper()
	page := filepath.Join(t.TempDir(), "page.html")
	env = append([]string{"GOCACHE=" + mustRun(t, folder, "go", "env", "GOCACHE"), "XDG_CACHE_HOME=" + t.TempDir()}, env...)
	if output := mustRun(t, folder, append(env, program, "export", "morris", "--output", page)...); strings.Contains(output, "warning") {
		t.Error(output)
	}
	if info, err := os.Stat(page); err != nil || info.Size() < 1<<20 {
		t.Errorf("the page has no engine: %v", err)
	}
}

// publish puts the project as it is now behind a module proxy and in a tagged
// repository, both in local folders. It returns the settings that use the proxy.
func publish(t *testing.T) (repository string, proxyEnv []string) {
	root, proxy, repository := projectPath(t, "."), t.TempDir(), t.TempDir()
	var archive bytes.Buffer
	files := strings.Split(strings.Trim(mustRun(t, root, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"), "\x00"), "\x00")
	for _, name := range files {
		if text, err := os.ReadFile(filepath.Join(root, name)); err == nil {
			writeFile(t, filepath.Join(repository, name), string(text))
		}
	}
	check(t, modzip.CreateFromDir(&archive, release, repository))
	goMod, err := os.ReadFile(filepath.Join(root, "go.mod"))
	check(t, err)
	for name, text := range map[string]string{
		"list": release.Version + "\n", release.Version + ".info": `{"Version":"` + release.Version + `"}`,
		release.Version + ".mod": string(goMod), release.Version + ".zip": archive.String(),
	} {
		writeFile(t, filepath.Join(proxy, release.Path, "@v", name), text)
	}
	mustRun(t, repository, "sh", "-ec", "git init -q; git add .; git -c user.name=test -c user.email=test@example.org commit -qm test; git tag "+release.Version)
	downloaded := filepath.Join(mustRun(t, root, "go", "env", "GOMODCACHE"), "cache", "download")
	return repository, []string{
		"GOPROXY=file://" + proxy + ",file://" + downloaded + "," + mustRun(t, root, "go", "env", "GOPROXY"),
		"GOSUMDB=off", "GOFLAGS=-modcacherw -trimpath", "GOMODCACHE=" + t.TempDir(),
	}
}

const embeddingProgram = `package main

import (
	"fmt"

	"example.org/rules/interp"
)

func main() {
	game, err := interp.Load("wolf_sheep", interp.Config{})
	if err != nil {
		panic(err)
	}
	state := game.Start()
	for !state.Result().Over {
		if err := state.Decide(state.Decisions()[0]); err != nil {
			panic(err)
		}
	}
	fmt.Println("result", state.Result())
}
`

func TestInstallation(t *testing.T) {
	if !deep() {
		t.Skip("builds the program many times; set RULES_DEEP=1")
	}
	repository, proxyEnv := publish(t)
	clone := t.TempDir()
	mustRun(t, clone, "git", "clone", "-q", "file://"+repository, ".")

	t.Run("from a clone", func(t *testing.T) {
		bin := t.TempDir()
		// These settings are those of .ci/release, so that the two share what they compile.
		mustRun(t, clone, "GOBIN="+bin, "CGO_ENABLED=0", "go", "install", "-trimpath", "-buildvcs=auto", "./cmd/rules")
		playsAnywhere(t, filepath.Join(bin, "rules"))
		writeFile(t, filepath.Join(clone, "dsl", "later.go"), "not Go") // the engine is built from the commit
		exports(t, clone, nil, filepath.Join(bin, "rules"))
		check(t, os.Remove(filepath.Join(clone, "dsl", "later.go")))
	})
	t.Run("by version", func(t *testing.T) {
		bin := t.TempDir()
		mustRun(t, bin, append(proxyEnv, "GOBIN="+bin, "go", "install", release.Path+"/cmd/rules@"+release.Version)...)
		playsAnywhere(t, filepath.Join(bin, "rules"))
		exports(t, bin, proxyEnv, filepath.Join(bin, "rules"))
	})
	t.Run("as a library", func(t *testing.T) {
		folder := t.TempDir()
		writeFile(t, filepath.Join(folder, "main.go"), embeddingProgram)
		output := mustRun(t, folder, append(proxyEnv, "sh", "-ec", "go mod init example.org/user; go get "+release.Path+"/interp@"+release.Version+"; go run .")...)
		if !strings.HasSuffix(output, " wins") {
			t.Errorf("the game did not end:\n%s", output)
		}
	})
	t.Run("from an archive", func(t *testing.T) {
		native := runtime.GOOS + "/" + runtime.GOARCH
		mustRun(t, clone, "bash", ".ci/release", "windows/amd64")
		mustRun(t, clone, "touch", "dsl/doc.go") // now it is newer than the program that go run has kept
		archive := mustRun(t, clone, "bash", ".ci/release", native)
		if strings.Contains(archive, "warning") {
			t.Fatal(archive)
		}
		folder := t.TempDir()
		mustRun(t, folder, "tar", "-xzf", filepath.Join(clone, archive), "--strip-components=1")
		playsAnywhere(t, filepath.Join(folder, "rules"))
		exports(t, folder, []string{"PATH="}, filepath.Join(folder, "rules"))
	})
}
