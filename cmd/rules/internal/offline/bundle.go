// Package offline answers an exported page, which has no server. It is built for WebAssembly, by the command in its
// folder wasm, and runs in a worker of the browser.
package offline

import (
	"encoding/json"
	"io/fs"
	"testing/fstest"

	"example.org/rules/cmd/internal/page"
	"example.org/rules/interp"
)

// A Bundle is what an exported page carries beside the engine. The page's offline.js reads it too.
type Bundle struct {
	ID       string            `json:"id"`   // of the page's own game; "" in a gallery
	Home     string            `json:"home"` // the address of the gallery, if there is one
	Params   map[string]string `json:"params"`
	Games    []Game            `json:"games"`
	Limits   interp.Limits     `json:"limits"`
	Notation string            `json:"notation"`
	Files    Files             `json:"files"`   // the scripts that are not shipped, and what they load
	Proofs   Files             `json:"proofs"`  // as shipped/NAME.proof
	Weights  []json.RawMessage `json:"weights"` // the files of rules train
}

// A Game is one of those that were exported together.
type Game struct {
	page.Entry
	Script interp.Script   `json:"script"` // among the bundle's files
	Page   string          `json:"page"`
	Card   json.RawMessage `json:"card,omitempty"` // the answer to page.Summary
}

// Files are contents by their paths.
type Files map[string][]byte

// FS returns them as a file system.
func (f Files) FS() fs.FS {
	fsys := fstest.MapFS{}
	for name, data := range f {
		fsys[name] = &fstest.MapFile{Data: data}
	}
	return fsys
}

// Config returns how the bundle's games are loaded.
func (b *Bundle) Config() interp.Config {
	return interp.Config{FS: b.Files.FS(), Folders: []string{"."}, Limits: b.Limits, Notation: b.Notation}
}
