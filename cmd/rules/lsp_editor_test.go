package main

// An editor for the tests of the language server. In its texts, ‸ is the cursor.

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

type editor struct {
	protocol.UnimplementedClient
	t         testing.TB
	folder    string
	server    protocol.Server
	conn      jsonrpc2.Conn
	texts     map[string]string
	versions  map[string]int32
	published sync.Map                            // a channel of diagnostics for each file
	at        protocol.TextDocumentPositionParams // the cursor
	name      string                              // of the file that it is in
}

func (e *editor) PublishDiagnostics(_ context.Context, params *protocol.PublishDiagnosticsParams) error {
	e.diagnosticsOf(params.URI) <- params
	return nil
}

func (e *editor) diagnosticsOf(file uri.URI) chan *protocol.PublishDiagnosticsParams {
	queue, _ := e.published.LoadOrStore(file.FsPath(), make(chan *protocol.PublishDiagnosticsParams, 1000))
	return queue.(chan *protocol.PublishDiagnosticsParams)
}

func startEditor(t testing.TB, args ...string) *editor {
	e := &editor{t: t, folder: filepath.Join(t.TempDir(), "мои игры"), texts: map[string]string{}, versions: map[string]int32{}}
	check(t, os.Mkdir(e.folder, 0o777))
	cmd := exec.Command("rules", append([]string{"lsp"}, args...)...)
	cmd.Stderr, cmd.Env = os.Stderr, append(os.Environ(), "XDG_CACHE_HOME="+t.TempDir())
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	check(t, cmd.Start())
	_, e.conn, e.server = protocol.NewClient(context.Background(), e, jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{out, in}))
	_, err := e.server.Initialize(t.Context(), &protocol.InitializeParams{})
	check(t, err)
	t.Cleanup(func() {
		check(t, e.server.Shutdown(context.Background()))
		check(t, e.server.Exit(context.Background()))
		check(t, cmd.Wait())
	})
	return e
}

func (e *editor) id(name string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(filepath.Join(e.folder, name))}
}

// enter gives a file a new text, and does not save it.
func (e *editor) enter(name, text string) *editor {
	before, after, _ := strings.Cut(text, "‸")
	line := before[strings.LastIndex(before, "\n")+1:]
	e.name, e.at.TextDocument = name, e.id(name)
	e.at.Position = protocol.Position{Line: uint32(strings.Count(before, "\n")), Character: uint32(len(utf16.Encode([]rune(line))))}
	e.texts[name] = before + after
	if e.versions[name]++; e.versions[name] == 1 {
		item := protocol.TextDocumentItem{URI: e.id(name).URI, Version: 1, Text: e.texts[name]}
		check(e.t, e.server.DidOpen(e.t.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: item}))
		return e
	}
	check(e.t, e.server.DidChange(e.t.Context(), &protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.id(name), Version: e.versions[name]},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangeWholeDocument{Text: e.texts[name]}},
	}))
	return e
}

func offsetIn(text string, p protocol.Position) int {
	lines := strings.SplitAfter(text, "\n")
	return len(strings.Join(lines[:p.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[p.Line]))[:p.Character])))
}

func marked(text string, r protocol.Range) string {
	return text[offsetIn(text, r.Start):offsetIn(text, r.End)]
}

// problems waits for the next diagnostics of a file's latest text, and writes each as "LINE SEVERITY «marked text» message".
func (e *editor) problems(name string) string {
	e.t.Helper()
	for timeout := time.After(time.Minute); ; {
		select {
		case <-timeout:
			e.t.Fatalf("no diagnostics came for %s", name)
		case <-e.conn.Done():
			e.t.Fatal("the server has ended")
		case params := <-e.diagnosticsOf(e.id(name).URI):
			if version, _ := params.Version.Get(); version != e.versions[name] {
				continue
			}
			var lines []string
			for _, d := range params.Diagnostics {
				severity := map[protocol.DiagnosticSeverity]string{1: "error", 2: "warning"}[d.Severity]
				lines = append(lines, fmt.Sprintf("%d %s «%s» %s", d.Range.Start.Line+1, severity, marked(e.texts[name], d.Range), d.Message))
			}
			return strings.Join(lines, "\n")
		}
	}
}

func (e *editor) hover() string {
	hover, err := e.server.Hover(e.t.Context(), &protocol.HoverParams{TextDocumentPositionParams: e.at})
	if check(e.t, err); hover == nil {
		return ""
	}
	return hover.Contents.(*protocol.MarkupContent).Value
}

// signature has the active argument in «».
func (e *editor) signature() string {
	help, err := e.server.SignatureHelp(e.t.Context(), &protocol.SignatureHelpParams{TextDocumentPositionParams: e.at})
	if check(e.t, err); help == nil {
		return ""
	}
	s := help.Signatures[0]
	if active, _ := help.ActiveParameter.Get(); int(active) < len(s.Parameters) {
		at, units := s.Parameters[active].Label.(protocol.ParameterInformationLabelTuple), utf16.Encode([]rune(s.Label))
		return string(utf16.Decode(slices.Concat(units[:at[0]], []uint16{'«'}, units[at[0]:at[1]], []uint16{'»'}, units[at[1]:])))
	}
	return s.Label
}

func (e *editor) items() []protocol.CompletionItem {
	result, err := e.server.Completion(e.t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: e.at})
	check(e.t, err)
	return result.(*protocol.CompletionList).Items
}

// offers returns the labels, each between bars.
func (e *editor) offers() string {
	labels := "|"
	for _, item := range e.items() {
		labels += item.Label + "|"
	}
	return labels
}

func (e *editor) applied(edits ...protocol.TextEdit) string {
	old := e.texts[e.name]
	slices.SortStableFunc(edits, func(a, b protocol.TextEdit) int { return offsetIn(old, a.Range.Start) - offsetIn(old, b.Range.Start) })
	text := old
	for _, edit := range slices.Backward(edits) {
		text = text[:offsetIn(old, edit.Range.Start)] + edit.NewText + text[offsetIn(old, edit.Range.End):]
	}
	return text
}

func (e *editor) choose(label string) string {
	for _, item := range e.items() {
		if item.Label == label {
			return e.applied(append(item.AdditionalTextEdits, *item.TextEdit.(*protocol.TextEdit))...)
		}
	}
	return label + " is not offered"
}

// fixed returns the text after the first quick fix, or "". The diagnostics must have come.
func (e *editor) fixed() string {
	all := protocol.Range{End: protocol.Position{Line: 1 << 20}}
	actions, err := e.server.CodeAction(e.t.Context(), &protocol.CodeActionParams{TextDocument: e.at.TextDocument, Range: all})
	if check(e.t, err); len(actions) == 0 {
		return ""
	}
	return e.applied(actions[0].(*protocol.CodeAction).Edit.Changes[e.at.TextDocument.URI]...)
}

func (e *editor) formatted() string {
	edits, err := e.server.Formatting(e.t.Context(), &protocol.DocumentFormattingParams{TextDocument: e.at.TextDocument})
	check(e.t, err)
	return e.applied(edits...)
}

// definition returns the file's name, and its line from the marked text on.
func (e *editor) definition() string {
	result, err := e.server.Definition(e.t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: e.at})
	if check(e.t, err); result == nil {
		return ""
	}
	place := result.(*protocol.Location)
	name := filepath.Base(place.URI.FsPath())
	text, open := e.texts[name]
	if !open {
		data, err := os.ReadFile(place.URI.FsPath())
		check(e.t, err)
		text = string(data)
	}
	line, _, _ := strings.Cut(text[offsetIn(text, place.Range.Start):], "\n")
	return name + ": " + line
}
