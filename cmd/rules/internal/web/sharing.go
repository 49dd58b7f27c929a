package web

// The author's side of shared games.

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"example.org/rules/cmd/internal/atomicfile"
	"example.org/rules/cmd/internal/page"
	"example.org/rules/cmd/internal/shared"
	"example.org/rules/interp"
)

// An Invitation is a shared game with its links.
type Invitation struct {
	shared.Summary
	Prefix string `json:"prefix"` // of a link, before the secret
}

// Share makes the server hold games in a folder, for guests who reach [Server.ServeGuests] at an address. Each game that
// was named is begun, unless one of it is going on already.
func (s *Server) Share(ctx context.Context, folder, guestURL string, finished func(file, result string)) (err error) {
	ask := func(ctx context.Context, script interp.Script, req page.Request) page.Answer {
		return s.games.forGuests(script).ask(ctx, req)
	}
	s.guestURL = guestURL
	if s.store, err = shared.Open(ctx, folder, shared.Host{Ask: ask, Warn: s.warn, Finished: finished}); err != nil {
		return err
	}
	for _, entry := range s.games.named {
		begun := slices.ContainsFunc(s.store.Tables(), func(t *shared.Table) bool {
			script, err := t.Script()
			return err == nil && !t.Summary().Over && (script == entry.Script || atomicfile.Same(script.Path, entry.Script.Path))
		})
		if !begun {
			if _, err := s.store.Share(ctx, entry.Script, page.Game{}); err != nil {
				return err
			}
		}
	}
	return nil
}

// Invitations returns the shared games.
func (s *Server) Invitations() []Invitation {
	all := []Invitation{}
	for _, table := range s.store.Tables() {
		all = append(all, s.invitation(table))
	}
	return all
}

func (s *Server) invitation(table *shared.Table) Invitation {
	return Invitation{table.Summary(), s.guestURL + tablePath}
}

var errNotSharing = errors.New("this server shares no games; start it with: rules serve --share")

func (s *Server) listShared(w http.ResponseWriter, _ *http.Request) {
	if s.store == nil {
		send(w, page.AnswerOf(nil, errNotSharing))
	} else {
		send(w, page.AnswerOf(s.Invitations(), nil))
	}
}

func (s *Server) share(w http.ResponseWriter, r *http.Request, script *script) {
	var req page.Request
	if !readJSON(w, r, maxRequestBytes, &req) {
		return
	}
	req.Kept = s.held.find(req.Held)
	if game, err := req.Whole(); err != nil {
		send(w, page.AnswerOf(nil, err))
	} else if s.store == nil {
		send(w, page.AnswerOf(nil, errNotSharing))
	} else if table, err := s.store.Share(r.Context(), script.Script, game); err != nil {
		send(w, page.AnswerOf(nil, err))
	} else {
		send(w, page.AnswerOf(s.invitation(table), nil))
	}
}
