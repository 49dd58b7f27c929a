package export

// The engine, as a script for a page: carried by the program, kept from an earlier export, or built now.

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.org/rules/cmd/internal/atomicfile"
	"example.org/rules/dsl"
)

// carried is the engine of a release archive's program; see carried.go.
var carried []byte

// enginesKept is how many programs' engines the cache holds.
const enginesKept = 4

// EngineOptions say how to come by the engine.
type EngineOptions struct {
	Source   string // the folder to build from; "" finds the one that the program was built from
	Building func() // is called if it has to be built
	Warn     func(...*dsl.Error)
}

// Engine returns the text of the script that holds the engine.
func Engine(ctx context.Context, options EngineOptions) ([]byte, error) {
	if carried != nil && options.Source == "" {
		return carried, nil
	}
	cached := cachePath()
	if text, err := os.ReadFile(cached); err == nil && options.Source == "" && isWhole(text) {
		return text, nil
	}
	options.Building()
	stage, err := os.MkdirTemp("", "rules-export-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(stage) //nolint:errcheck // it is the system's to clear otherwise
	source, err := findSource(ctx, options.Source, stage)
	if err != nil {
		return nil, err
	}
	text, err := build(ctx, source.folder, stage)
	if source.doubt != nil {
		options.Warn(source.doubt)
	} else if err == nil && cached != "" {
		keep(cached, text)
	}
	return text, err
}

// cachePath names the engine after the running program, or is "" if there is no cache.
func cachePath() string {
	folder, err := os.UserCacheDir()
	program, programErr := os.Executable()
	data, readErr := os.ReadFile(program)
	if cmp.Or(err, programErr, readErr) != nil {
		return ""
	}
	return filepath.Join(folder, "rules", fmt.Sprintf("engine-%.12x.js", sha256.Sum256(data)))
}

// keep ignores failures, which only mean building again.
func keep(path string, text []byte) {
	folder := filepath.Dir(path)
	_ = os.MkdirAll(folder, 0o777)
	_ = atomicfile.Update(path, func([]byte) ([]byte, error) { return text, nil })
	names, _ := fs.Glob(os.DirFS(folder), "engine-*.js")
	var engines []fs.FileInfo
	for _, name := range names {
		if info, err := os.Stat(filepath.Join(folder, name)); err == nil {
			engines = append(engines, info)
		}
	}
	slices.SortFunc(engines, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range engines[min(enginesKept, len(engines)):] {
		_ = os.Remove(filepath.Join(folder, old.Name()))
	}
}
