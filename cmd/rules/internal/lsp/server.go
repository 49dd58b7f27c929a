// Package lsp is a language server for scripts and golden files.
//
// Names, signatures and completions come from an outline of the text, so they work while a script is half typed and never
// run it. Whatever runs a script is a [Question] to a worker process, which is ended if it runs away: one for the
// diagnostics, and one for what the editor waits for.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"example.org/rules/cmd/internal/worker"
)

// answerTime bounds what the editor waits for.
const answerTime = 5 * time.Second

// errNoShutdown is what the protocol calls a failure: the editor has sent exit without shutdown.
var errNoShutdown = errors.New("the editor has ended the server without shutting it down")

type server struct {
	protocol.UnimplementedServer
	version         string
	client          protocol.Client
	checker, helper *runner
	exit            context.CancelCauseFunc
	wake            chan struct{}

	mu       sync.Mutex
	open     workspace
	found    map[string]findings
	due      []string
	giveWay  func() // hurries the check that is running
	shutDown bool
}

// Serve talks to an editor until it leaves. This program must call [Work] when it is run with workerArgs.
func Serve(ctx context.Context, connection io.ReadWriteCloser, version string, workerArgs []string) error {
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(connection), jsonrpc2.WithCodec(codec{}))
	ctx, exit := context.WithCancelCause(ctx)
	s := &server{
		version: version, client: protocol.ClientDispatcher(conn), checker: &runner{args: workerArgs}, helper: &runner{args: workerArgs},
		exit: exit, wake: make(chan struct{}, 1), found: map[string]findings{},
	}
	defer s.helper.stop()
	defer s.checker.stop()
	defer exit(nil)
	go s.keepChecking(ctx)
	conn.Go(ctx, inOrder(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	select {
	case <-conn.Done():
		exit(conn.Err())
	case <-ctx.Done():
	}
	if err := context.Cause(ctx); !errors.Is(err, context.Canceled) && !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// inOrder handles each message before the next is read, since a change must not be overtaken. Those that wait for
// a worker step aside by themselves. No failure of a handler can end the connection.
func inOrder(handler jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, req *jsonrpc2.Request) (result any, err error) {
		isCall := req.IsCall()
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("%w: %v", jsonrpc2.ErrInternal, cause)
			}
			if !isCall {
				err = nil
			}
		}()
		return handler(ctx, req)
	}
}

// codec knows the protocol's unions.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

func (s *server) Initialize(context.Context, *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	const yes = protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "rules", Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:      &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: yes},
			CompletionProvider:    &protocol.CompletionOptions{TriggerCharacters: []string{`"`, ".", "@", "/"}},
			SignatureHelpProvider: &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}},
			HoverProvider:         yes, DefinitionProvider: yes, CodeActionProvider: yes, DocumentFormattingProvider: yes,
		},
	}, nil
}

func (s *server) Shutdown(context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.shutDown = true
	return nil
}

func (s *server) Exit(context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.shutDown {
		s.exit(errNoShutdown)
	}
	s.exit(nil)
	return nil
}

// put replaces the document at a path, or removes it for nil.
func (s *server) put(path string, d *document) {
	s.mu.Lock()
	defer s.mu.Unlock()
	open := workspace{}
	maps.Copy(open, s.open)
	if open[path] = d; d == nil {
		delete(open, path)
		delete(s.found, path)
	}
	s.open = open
	s.changed(path)
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	d := openDocument(params.TextDocument)
	s.put(d.path, d)
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	_, d, _ := s.find(params.TextDocument.TextDocumentIdentifier)
	if d == nil {
		return nil
	}
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			d = d.edited(change.Text, params.TextDocument.Version)
		case *protocol.TextDocumentContentChangePartial:
			d = d.edited(d.all[:d.offset(change.Range.Start)]+change.Text+d.all[d.offset(change.Range.End):], params.TextDocument.Version)
		}
	}
	s.put(d.path, d)
	return nil
}

// DidSave checks every document again, as the files that are not open may have changed too.
func (s *server) DidSave(_ context.Context, params *protocol.DidSaveTextDocumentParams) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for path := range s.open {
		s.changed(path)
	}
	s.changed(pathOf(params.TextDocument.URI))
	return nil
}

func (s *server) DidClose(ctx context.Context, params *protocol.DidCloseTextDocumentParams) error {
	if w, d, _ := s.find(params.TextDocument); d != nil {
		s.put(d.path, nil)
		s.publish(ctx, w, d, nil)
	}
	return nil
}

// find returns a nil document if it is not open.
func (s *server) find(id protocol.TextDocumentIdentifier) (workspace, *document, findings) {
	s.mu.Lock()
	defer s.mu.Unlock()
	path := pathOf(id.URI)
	return s.open, s.open[path], s.found[path]
}

// ask returns an empty answer if there is none in time. The diagnostics say why.
func (s *server) ask(ctx context.Context, q Question) Answer {
	jsonrpc2.Async(ctx)
	// An editor cancels at every key, and that is no reason to end the worker.
	ctx, cancel := context.WithTimeout(context.Background(), answerTime)
	defer cancel()
	answer, _ := s.helper.ask(ctx, q)
	return answer
}

// A runner keeps a worker process, and starts another when that has ended.
type runner struct {
	args    []string
	mu      sync.Mutex
	worker  *worker.Client[Question, Answer]
	stopped bool
}

func (r *runner) ask(ctx context.Context, q Question) (answer Answer, err error) {
	r.mu.Lock()
	if r.stopped {
		err = context.Canceled
	} else if r.worker == nil || r.worker.Ended() {
		r.worker, err = worker.Dial[Question, Answer](r.args...)
	}
	running := r.worker
	r.mu.Unlock()
	if err != nil {
		return answer, err
	}
	return running.Ask(ctx, q)
}

func (r *runner) stop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopped = true; r.worker != nil {
		r.worker.Stop()
	}
}
