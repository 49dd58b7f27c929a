package web

// The guests' port. A link's secret is all the authority there is: with no cookies, another site has nothing to borrow,
// and so any name of the host will do, such as a proxy's.

import (
	"context"
	"net"
	"net/http"
	"time"

	"example.org/rules/cmd/internal/page"
	"example.org/rules/cmd/internal/shared"
)

const (
	tablePath     = "/table/"
	maxGuestBytes = 128 << 10
	longestWait   = 25 * time.Second // proxies end a request that is silent for much longer
)

// ServeGuests answers the requests of those who have a link, until ctx ends.
func (s *Server) ServeGuests(ctx context.Context, listener net.Listener) error {
	defer collectSeldom()()
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "Games here are by invitation: open the link that you were sent.", http.StatusNotFound)
	})
	mux.HandleFunc("GET /assets/{file}", serveAsset)
	mux.HandleFunc("GET "+tablePath+"{secret}", s.withLink(func(w http.ResponseWriter, r *http.Request, _ *shared.Link) {
		http.ServeFileFS(w, r, Assets, "assets/game.html")
	}))
	mux.HandleFunc("POST /api"+tablePath+"{secret}/view", s.withLink(viewTable))
	mux.HandleFunc("GET /api"+tablePath+"{secret}/changes", s.withLink(awaitChange))
	mux.HandleFunc("GET /api"+tablePath+"{secret}/save", s.withLink(func(w http.ResponseWriter, r *http.Request, link *shared.Link) {
		send(w, link.Saved(r.Context()))
	}))
	return serve(ctx, listener, mux)
}

func (s *Server) withLink(handle func(http.ResponseWriter, *http.Request, *shared.Link)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if link := s.store.Find(r.PathValue("secret")); link != nil {
			handle(w, r, link)
		} else {
			http.Error(w, "This link leads to no game. Check that all of it was copied, or ask for a new one.", http.StatusNotFound)
		}
	}
}

func viewTable(w http.ResponseWriter, r *http.Request, link *shared.Link) {
	var req shared.Request
	if !readJSON(w, r, maxGuestBytes, &req) {
		return
	}
	if answer, err := link.View(r.Context(), req); err != nil {
		http.Error(w, err.Error(), http.StatusTooManyRequests)
	} else {
		sendJSON(w, answer)
	}
}

func awaitChange(w http.ResponseWriter, r *http.Request, link *shared.Link) {
	ctx, cancel := context.WithTimeout(r.Context(), longestWait)
	defer cancel()
	if stamp, err := link.Wait(ctx, r.URL.Query().Get("since")); err != nil {
		http.Error(w, err.Error(), http.StatusTooManyRequests)
	} else {
		send(w, page.Answer{Version: stamp})
	}
}
