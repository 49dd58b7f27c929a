// Package web carries the questions and answers of package page over HTTP, and serves the page's files.
//
// Unless it has secrets, the author's page holds its game in its address and sends it with each question, which the server hands to a
// worker process for that script. Only workers run scripts, so one that runs away is stopped alone, and a script
// that has been edited gets a new worker. Guests have a port of their own, with nothing but the games of package shared.
package web

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"path"
	"time"

	"example.org/rules/cmd/internal/page"
	"example.org/rules/cmd/internal/shared"
	"example.org/rules/dsl"
)

// Assets has the page's files, in the folder "assets".
//
//go:embed assets
var Assets embed.FS

const maxRequestBytes = 1 << 20

// A Server offers some games to the browsers of this computer.
type Server struct {
	games *registry
	held  *holder
	warn  func(...*dsl.Error)

	store    *shared.Store // nil unless games are shared
	guestURL string
}

// NewServer offers the named games, or else the shipped games and the scripts in the current folder.
// Run with workerArgs and a game's name, this program must call [Work]. Each answer's warnings go to warn.
func NewServer(games, workerArgs []string, warn func(...*dsl.Error)) (*Server, error) {
	registry, err := newRegistry(games, workerArgs)
	if err != nil {
		return nil, err
	}
	return &Server{games: registry, held: newHolder(), warn: warn}, nil
}

// Serve answers the author's requests until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	return serve(ctx, listener, guard(s.routes()))
}

// Close stops the workers.
func (s *Server) Close() { s.games.close() }

func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler: withPolicy(handler), ReadTimeout: 10 * time.Second, WriteTimeout: 2 * time.Minute, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // pages lose nothing by a broken request
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, Assets, "assets/gallery.html")
	})
	mux.HandleFunc("GET /assets/{file}", serveAsset)
	mux.HandleFunc("GET /play/{game}", s.withGame(func(w http.ResponseWriter, r *http.Request, _ *script) {
		http.ServeFileFS(w, r, Assets, "assets/game.html")
	}))
	mux.HandleFunc("GET /api/games", func(w http.ResponseWriter, _ *http.Request) { send(w, page.AnswerOf(s.games.listing(), nil)) })
	mux.HandleFunc("GET /api/games/{game}/version", s.withGame(func(w http.ResponseWriter, _ *http.Request, game *script) {
		send(w, page.Answer{Version: game.refresh()})
	}))
	mux.HandleFunc("GET /api/games/{game}/card", s.withGame(func(w http.ResponseWriter, _ *http.Request, game *script) {
		s.pass(w, game.summarize())
	}))
	for _, question := range []page.Question{page.View, page.Think, page.Review, page.Save, page.Golden} {
		mux.HandleFunc("POST /api/games/{game}/"+string(question), s.withGame(s.relay(question)))
	}
	mux.HandleFunc("POST /api/open", s.open)
	mux.HandleFunc("GET /api/shared", s.listShared)
	mux.HandleFunc("POST /api/games/{game}/share", s.withGame(s.share))
	return mux
}

func (s *Server) open(w http.ResponseWriter, r *http.Request) {
	data, ok := readBody(w, r, maxRequestBytes)
	if !ok {
		return
	}
	opened, err := s.games.catalog().Open(page.UploadOf(r.URL.Query(), data), func(entry page.Entry, req page.Request) page.Answer {
		if game := s.games.find(entry.ID); game != nil && req.Question == page.Import {
			return game.askOnce(req)
		} else if game != nil {
			return game.ask(r.Context(), req)
		}
		return page.Answer{Problem: entry.ID + " has just gone"}
	})
	if missing, ok := errors.AsType[*page.NotOfferedError](err); ok {
		err = fmt.Errorf("%w; start the server with: rules serve %s", err, missing.Script)
	}
	send(w, page.AnswerOf(opened, err))
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	// The system's own table of types may be wrong about scripts, which the browser would then refuse.
	if path.Ext(r.URL.Path) == ".js" {
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	}
	http.ServeFileFS(w, r, Assets, "assets/"+r.PathValue("file"))
}

type gameHandler func(http.ResponseWriter, *http.Request, *script)

func (s *Server) withGame(handle gameHandler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		game := s.games.find(r.PathValue("game"))
		if game == nil {
			http.Error(w, fmt.Sprintf("This server does not offer a game called %q. Its games are at http://%s/", r.PathValue("game"), r.Host), http.StatusNotFound)
			return
		}
		handle(w, r, game)
	}
}

// relay hands a question to the game's worker.
func (s *Server) relay(question page.Question) gameHandler {
	return func(w http.ResponseWriter, r *http.Request, game *script) {
		req := page.Request{Question: question}
		if !readJSON(w, r, maxRequestBytes, &req) {
			return
		}
		req.Kept = s.held.find(req.Held)
		answer := game.ask(r.Context(), req)
		if answer.Kept != nil {
			if err := s.held.replace(req.Held, req.Kept, answer.Kept); err != nil {
				s.warn(&dsl.Error{Message: "warning: a game with hidden information will be lost when this server stops: " + err.Error()})
			}
		}
		s.pass(w, answer)
	}
}

// pass sends on a worker's answer.
func (s *Server) pass(w http.ResponseWriter, answer page.Answer) {
	s.warn(answer.Warnings...)
	send(w, answer)
}

func send(w http.ResponseWriter, answer page.Answer) { sendJSON(w, answer.JSON()) }

func sendJSON(w http.ResponseWriter, data []byte) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(data) // a failure means that the page has gone
}

func readJSON(w http.ResponseWriter, r *http.Request, limit int64, into any) bool {
	body, ok := readBody(w, r, limit)
	if !ok {
		return false
	}
	err := json.Unmarshal(body, into)
	if err != nil {
		http.Error(w, "The request is not understood: "+err.Error(), http.StatusBadRequest)
	}
	return err == nil
}

func readBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, bool) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		http.Error(w, fmt.Sprintf("This is too large for a game: the limit is %d KB.", limit>>10), http.StatusRequestEntityTooLarge)
	} else if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
	return body, err == nil
}
