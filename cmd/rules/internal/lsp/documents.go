package lsp

import (
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"example.org/rules/internal/realpath"
)

// A document is one version of a file that is open in the editor.
type document struct {
	text
	uri     uri.URI
	path    string
	version int32
	golden  bool
	script  *script // nil for a golden file
}

// A workspace has the open documents by their paths. Each change makes a new one.
type workspace map[string]*document

// pathOf puts a text that has no file yet in the current folder.
func pathOf(u uri.URI) string {
	if u.IsFile() {
		return originalOf(u.FsPath())
	}
	return realpath.Of(filepath.Base(u.Path()))
}

func openDocument(item protocol.TextDocumentItem) *document {
	d := document{uri: item.URI, path: pathOf(item.URI)}
	d.golden = strings.EqualFold(filepath.Ext(d.path), ".golden") || strings.Contains(string(item.LanguageID), "golden")
	return d.edited(item.Text, item.Version)
}

func (d document) edited(all string, version int32) *document {
	if d.text, d.version = newText(all), version; !d.golden {
		d.script = readScript(d.path, d.text)
	}
	return &d
}

func (w workspace) question(t task, d *document, text string) Question {
	q := Question{Task: t, Path: d.path, Text: text, Open: map[string]string{}}
	for path, open := range w {
		if !open.golden && !isEmbedded(path) {
			q.Open[path] = open.all
		}
	}
	return q
}
