// Package shared holds the games that people play from different devices. It knows no transport, and runs no script.
//
// A folder has each game as a saved game, under playing/ and then under finished/. Its secret links are under links/.
// A turn is in the file before anyone is told of it.
package shared

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"example.org/rules/cmd/internal/atomicfile"
	"example.org/rules/cmd/internal/page"
	"example.org/rules/cmd/internal/session"
	"example.org/rules/dsl"
	"example.org/rules/interp"
)

// The subfolders. The first two are equally deep, so a saved game finds its script from either.
const (
	playingFolder  = "playing"
	finishedFolder = "finished"
	linksFolder    = "links"
)

// A Host does for a store what takes a script or a person.
type Host struct {
	Ask      func(context.Context, interp.Script, page.Request) page.Answer
	Warn     func(...*dsl.Error)
	Finished func(file, result string)
}

// A Store is the shared games of one folder. It is safe for concurrent use.
type Store struct {
	folder string
	host   Host
	ctx    context.Context // the computer's seats play on between requests

	mu     sync.Mutex
	tables []*Table
	links  map[[sha256.Size]byte]*Link // by the hash of the secret, so that the time of a lookup tells nothing
}

// Open reads the games of a folder, which it creates if need be. One that cannot be read is left alone, with a warning.
// The computer plays its seats until ctx ends.
func Open(ctx context.Context, folder string, host Host) (*Store, error) {
	for sub, mode := range map[string]fs.FileMode{playingFolder: 0o777, finishedFolder: 0o777, linksFolder: 0o700} {
		if err := cmp.Or(os.MkdirAll(folder, 0o777), os.MkdirAll(filepath.Join(folder, sub), mode)); err != nil {
			return nil, fmt.Errorf("cannot keep shared games in %s: %w; choose another folder with --store", folder, cmp.Or(errors.Unwrap(err), err))
		}
	}
	s := &Store{folder: folder, host: host, ctx: ctx, links: map[[sha256.Size]byte]*Link{}}
	entries, err := os.ReadDir(filepath.Join(folder, linksFolder))
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), linksExtension); ok && !strings.HasPrefix(id, ".") {
			if err := s.load(id); err != nil {
				s.warn(s.linksPath(id), "this game is not served: "+err.Error())
			}
		}
	}
	return s, err
}

func (s *Store) warn(file, message string) {
	s.host.Warn(&dsl.Error{File: file, Message: "warning: " + message})
}

func (s *Store) gamePath(sub, id string) string { return filepath.Join(s.folder, sub, id+".game") }
func (s *Store) linksPath(id string) string {
	return filepath.Join(s.folder, linksFolder, id+linksExtension)
}

func (s *Store) load(id string) error {
	path := s.gamePath(playingFolder, id)
	if !atomicfile.IsRegular(path) {
		if path = s.gamePath(finishedFolder, id); !atomicfile.IsRegular(path) {
			return nil // the author has taken it away
		}
	}
	seating, err := readSeating(s.linksPath(id))
	if err != nil {
		return err
	}
	data, err := atomicfile.Contents(path)
	if err != nil {
		return err
	}
	saved, err := dsl.ParseSaved(path, data)
	if err != nil {
		return err
	}
	t := s.add(id, seating, path, data, saved)
	return t.fileIfOver() // the last server may have been stopped just before that
}

func (s *Store) add(id string, seating *seating, path string, data []byte, saved *dsl.Saved) *Table {
	t := &Table{store: s, id: id, seating: seating, saved: saved, file: atomicfile.Open(path, data), changed: make(chan struct{})}
	t.file.InPlace = true
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tables = append(s.tables, t)
	for _, seat := range seating.Seats {
		s.links[sha256.Sum256([]byte(seat.Secret))] = newLink(t, seat.Player)
	}
	return t
}

// Share begins to hold a game, from its last turn. Each player whom the computer does not play gets a link.
func (s *Store) Share(ctx context.Context, script interp.Script, game page.Game) (*Table, error) {
	id := fmt.Sprintf("%s-%s-%.6s", script.Name, time.Now().Format(time.DateOnly), strings.ToLower(rand.Text()))
	path := s.gamePath(playingFolder, id)
	game.At, game.Steps = len(game.Turns), nil
	answer := s.host.Ask(ctx, script, page.Request{Question: page.View, Game: game, Table: &page.Table{File: path, New: true}})
	s.host.Warn(answer.Warnings...)
	standing := answer.Standing
	switch {
	case standing == nil:
		return nil, errors.New(answer.Problem)
	case standing.Dropped != "":
		return nil, errors.New("not all of the turns are legal: play another, or start a new game")
	case standing.Saved.Result != ongoing:
		return nil, errors.New("this game is over: start a new one, or go back and play another turn")
	case len(standing.Saved.Bots) == len(standing.Players):
		return nil, errors.New("the computer has every seat: give one to a person")
	}
	seating := &seating{Version: linksVersion, Title: standing.Title}
	for _, player := range append(standing.Players, spectators) {
		if session.SeatsOf(standing.Saved)[player] == "" {
			seating.Seats = append(seating.Seats, Seat{player, rand.Text()})
		}
	}
	data := []byte(standing.Saved.String())
	if err := atomicfile.Create(path, data); err != nil {
		return nil, err
	}
	if err := seating.write(s.linksPath(id)); err != nil {
		return nil, err
	}
	return s.add(id, seating, path, data, standing.Saved), nil
}

// Find returns the link that has a secret, or nil.
func (s *Store) Find(secret string) *Link {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.links[sha256.Sum256([]byte(secret))]
}

// Tables returns all the games.
func (s *Store) Tables() []*Table {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.tables)
}
