package web

// The games with secrets that the author's pages play. Each is a file in the user's cache, so that it outlasts the server.

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"

	"example.org/rules/cmd/internal/atomicfile"
	"example.org/rules/cmd/internal/page"
)

const (
	heldVersion = 1
	heldFor     = 30 * 24 * time.Hour // after its last turn
)

var heldName = regexp.MustCompile(`^[0-9a-f]{32}$`)

type heldFile struct {
	Version int `json:"version"`
	page.Kept
}

// holder does without its folder if it cannot be written.
type holder struct {
	folder string
	mu     sync.Mutex
	games  map[string]*page.Kept
}

func newHolder() *holder {
	h := &holder{games: map[string]*page.Kept{}}
	if cache, err := os.UserCacheDir(); err == nil {
		h.folder = filepath.Join(cache, "rules", "held")
		entries, _ := os.ReadDir(h.folder) // it may not be there yet
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && heldName.MatchString(entry.Name()) && time.Since(info.ModTime()) > heldFor {
				_ = os.Remove(filepath.Join(h.folder, entry.Name())) // the next server tries again
			}
		}
	}
	return h
}

// find returns nil for a game that is not held.
func (h *holder) find(name string) *page.Kept {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.games[name] == nil && h.folder != "" && heldName.MatchString(name) {
		var file heldFile
		if data, err := os.ReadFile(filepath.Join(h.folder, name)); err == nil && json.Unmarshal(data, &file) == nil && file.Version == heldVersion {
			h.games[name] = &file.Kept
		}
	}
	return h.games[name]
}

// replace does nothing if the game has moved on meanwhile, as it may while the computer thinks.
func (h *holder) replace(name string, old, next *page.Kept) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.games[name] != old || !heldName.MatchString(name) {
		return nil
	}
	if h.games[name] = next; h.folder == "" {
		return nil
	}
	if err := os.MkdirAll(h.folder, 0o700); err != nil {
		return err
	}
	return atomicfile.Update(filepath.Join(h.folder, name), func([]byte) ([]byte, error) { return json.Marshal(heldFile{heldVersion, *next}) })
}
