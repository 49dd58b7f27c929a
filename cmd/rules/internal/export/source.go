package export

// Finding the source that the running program was built from.

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"golang.org/x/mod/modfile"

	"example.org/rules/cmd/rules/internal/web"
	"example.org/rules/dsl"
	"example.org/rules/rules"
	"example.org/rules/stdlib"
)

const (
	modulePath = "example.org/rules"
	orArchive  = "; or use the program of a release archive, which has the engine in it"
)

type source struct {
	folder string
	doubt  *dsl.Error // a warning that it may have changed
}

// findSource may unpack the source into stage.
func findSource(ctx context.Context, given, stage string) (source, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return source{}, &dsl.Error{
			Message: "export builds the page's engine with Go, and there is no \"go\" on the PATH",
			Hint:    "install " + runtime.Version() + " or later from https://go.dev/dl/" + orArchive,
		}
	}
	info, _ := debug.ReadBuildInfo()
	info = cmp.Or(info, &debug.BuildInfo{})
	if given == "" && info.Main.Sum != "" { // it was installed by its version
		var module struct{ Dir, Error string }
		output, err := run(ctx, stage, []string{"GOWORK=off"}, "go", "mod", "download", "-json", info.Main.Path+"@"+info.Main.Version)
		if json.Unmarshal(output, &module) == nil && module.Error != "" {
			err = errors.New(module.Error)
		}
		if err != nil {
			return source{}, errNoSource(info, ": "+err.Error())
		}
		return source{folder: module.Dir}, nil
	}
	_, file, _, _ := runtime.Caller(0) // not a path if the program was built with -trimpath
	folder := moduleAround(given)
	if given == "" && filepath.IsAbs(file) {
		folder = cmp.Or(moduleAround(filepath.Dir(file)), folder)
	}
	if folder == "" && given != "" {
		return source{}, errNoSource(info, ": "+given+" holds no module "+modulePath)
	} else if folder == "" {
		return source{}, errNoSource(info, "")
	}
	if revision := setting(info, "vcs.revision"); revision != "" && setting(info, "vcs.modified") == "false" {
		if unpacked := filepath.Join(stage, "source"); unpack(ctx, folder, revision, unpacked) == nil {
			return source{folder: unpacked}, nil
		}
	}
	if changed := changedText(folder); changed != "" {
		return source{}, errNoSource(info, ": "+changed+" is not as it was")
	}
	found := source{folder: folder}
	if newer := newerCode(folder); newer != "" && !startedByGoRun(ctx, folder) {
		found.doubt = &dsl.Error{File: newer, Message: "warning: this is newer than the program, so the page's engine may differ from it", Hint: "build the program again"}
	}
	return found, nil
}

func setting(info *debug.BuildInfo, key string) string {
	for _, s := range info.Settings {
		if s.Key == key {
			return s.Value
		}
	}
	return ""
}

func errNoSource(info *debug.BuildInfo, why string) error {
	which := "the source"
	if revision := setting(info, "vcs.revision"); revision != "" {
		which = fmt.Sprintf("a clone that has the commit %.12s", revision)
	}
	return &dsl.Error{
		Message: "export builds the page's engine from the source of this program, and cannot find that" + why,
		Hint:    "add --source FOLDER, with " + which + "; or build the program again, with: go install ./cmd/rules" + orArchive,
	}
}

// moduleAround returns the top of this module, if a folder is in it.
func moduleAround(folder string) string {
	folder, err := filepath.Abs(folder)
	for ; err == nil; folder = filepath.Dir(folder) {
		if text, _ := os.ReadFile(filepath.Join(folder, "go.mod")); modfile.ModulePath(text) == modulePath {
			return folder
		} else if folder == filepath.Dir(folder) {
			break
		}
	}
	return ""
}

// unpack copies a commit out of a clone, whose files may have moved on since.
func unpack(ctx context.Context, clone, revision, into string) error {
	data, err := run(ctx, clone, nil, "git", "archive", "--format=zip", "-0", revision)
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	return os.CopyFS(into, archive)
}

// changedText returns a file of the source that differs from the program's copy of it.
func changedText(top string) (changed string) {
	for folder, embedded := range map[string]fs.FS{"stdlib": stdlib.Files, "rules": rules.Files, "cmd/rules/internal/web": web.Assets} {
		_ = fs.WalkDir(embedded, ".", func(name string, entry fs.DirEntry, _ error) error { // embedded files can be read
			own, _ := fs.ReadFile(embedded, name)
			file := filepath.Join(top, folder, name)
			if text, _ := os.ReadFile(file); !entry.IsDir() && !bytes.Equal(text, own) {
				changed = file
			}
			return nil
		})
	}
	return changed
}

// startedByGoRun reports whether the program lies in Go's cache. Go has then just compared it with its source,
// however old the file is.
func startedByGoRun(ctx context.Context, folder string) bool {
	program, _ := os.Executable()
	cache, err := run(ctx, folder, nil, "go", "env", "GOCACHE")
	inside, _ := filepath.Rel(string(bytes.TrimSpace(cache)), program)
	return err == nil && filepath.IsLocal(inside)
}

// newerCode returns a Go file that was written after the program.
func newerCode(top string) (newer string) {
	program, _ := os.Executable()
	built, err := os.Stat(program)
	if err != nil {
		return ""
	}
	for _, folder := range []string{"cmd", "dsl", "internal", "interp"} {
		_ = fs.WalkDir(os.DirFS(top), folder, func(name string, entry fs.DirEntry, err error) error { // the build reports what cannot be read
			if err == nil && path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") {
				if info, err := entry.Info(); err == nil && info.ModTime().After(built.ModTime()) {
					newer = filepath.Join(top, name)
				}
			}
			return nil
		})
	}
	return newer
}
