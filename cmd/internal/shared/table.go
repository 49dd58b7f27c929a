package shared

import (
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"sync"
	"sync/atomic"

	"example.org/rules/cmd/internal/atomicfile"
	"example.org/rules/cmd/internal/page"
	"example.org/rules/cmd/internal/session"
	"example.org/rules/dsl"
	"example.org/rules/interp"
)

const ongoing = "ongoing"

// A Table is one shared game.
type Table struct {
	store   *Store
	id      string
	script  atomic.Pointer[interp.Script] // nil until it has been found
	playing atomic.Bool                   // for the computer's seats
	open    atomic.Bool                   // the script is known to have no secrets

	acting sync.Mutex // held from reading the game to writing its successor

	mu      sync.Mutex
	file    *atomicfile.File
	saved   *dsl.Saved // replaced, never changed, as seating is
	seating *seating
	begun   begunTurn
	changed chan struct{} // closed and replaced with each change
}

// begunTurn is the steps that a guest has made at a revision of a game with secrets, and cannot take back.
type begunTurn struct {
	revision string
	steps    []string
}

// A snapshot is a table at one moment.
type snapshot struct {
	*seating
	saved   *dsl.Saved
	begun   begunTurn
	path    string
	changed <-chan struct{}
}

func (t *Table) now() snapshot {
	t.mu.Lock()
	defer t.mu.Unlock()
	return snapshot{t.seating, t.saved, t.begun, t.file.Path(), t.changed}
}

// revision names the position in a way that never comes back, so a turn that is sent again finds it gone.
func (s snapshot) revision() string { return fmt.Sprint(s.TakeBacks, ".", len(s.saved.Turns)) }

func (s snapshot) steps() []string {
	if s.begun.revision != s.revision() {
		return nil
	}
	return s.begun.steps
}

func (s snapshot) over() bool { return s.saved.Result != ongoing }

func (s snapshot) wish() *wish {
	if s.Wish == nil || s.Wish.Revision != s.revision() || s.over() {
		return nil
	}
	return s.Wish
}

// stamp changes with all that a guest is shown.
func (s snapshot) stamp() string {
	return fmt.Sprintf("%s.%x", s.revision(), crc32.ChecksumIEEE(fmt.Append(nil, s.over(), s.wish())))
}

// A Summary is what the author is told of a game.
type Summary struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Turns  int    `json:"turns"`
	Result string `json:"result"`
	Over   bool   `json:"over"`
	File   string `json:"file"`
	Seats  []Seat `json:"seats"`
}

// Summary returns how the game stands, with all its secrets.
func (t *Table) Summary() Summary {
	s := t.now()
	return Summary{t.id, s.Title, len(s.saved.Turns), s.saved.Result, s.over(), s.path, s.Seats}
}

// Script returns the script that the game's file names.
func (t *Table) Script() (interp.Script, error) {
	if script := t.script.Load(); script != nil {
		return *script, nil
	}
	s := t.now()
	script, err := session.Locate(s.path, s.saved.Game)
	if err == nil {
		t.script.Store(&script)
	}
	return script, err
}

// ask puts a question to the game's script. The author hears of any problem.
func (t *Table) ask(ctx context.Context, req page.Request) page.Answer {
	script, err := t.Script()
	answer := page.AnswerOf(nil, err)
	if err == nil {
		answer = t.store.host.Ask(ctx, script, req)
	}
	t.store.host.Warn(answer.Warnings...)
	if answer.Standing != nil && answer.Standing.Dropped != "" {
		t.store.warn(t.now().path, "the game is held up until its script is mended: "+answer.Standing.Dropped)
	} else if answer.Problem != "" && ctx.Err() == nil {
		t.store.warn(t.now().path, "the game is held up: "+answer.Problem)
	}
	return answer
}

// update makes a change, and wakes those who wait for one.
func (t *Table) update(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
	close(t.changed)
	t.changed = make(chan struct{})
}

// setSteps, setSeating and setSaved are for whoever holds t.acting. Steps wake nobody, as their number is a secret too.
func (t *Table) setSteps(revision string, steps []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.begun = begunTurn{revision, steps}
}

func (t *Table) setSeating(s *seating) error {
	if err := s.write(t.store.linksPath(t.id)); err != nil {
		return err
	}
	t.update(func() { t.seating = s })
	return nil
}

func (t *Table) setSaved(saved *dsl.Saved) error {
	old, data := t.file.Data(), []byte(saved.String())
	keep := 0
	for keep < min(len(old), len(data)) && old[keep] == data[keep] {
		keep++
	}
	if err := t.file.Write(keep, data[keep:]); err != nil {
		return err
	}
	t.update(func() { t.saved = saved })
	if err := t.fileIfOver(); err != nil {
		t.store.warn(t.file.Path(), "the game is over, but stays here: "+err.Error())
	}
	return nil
}

func (t *Table) fileIfOver() error {
	finished := t.store.gamePath(finishedFolder, t.id)
	if t.saved.Result == ongoing || t.file.Path() == finished {
		return nil
	}
	if err := os.Rename(t.file.Path(), finished); err != nil {
		return err
	}
	t.update(func() { t.file = atomicfile.Open(finished, t.file.Data()) })
	t.store.host.Finished(finished, t.saved.Result)
	return nil
}
