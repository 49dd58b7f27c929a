package page

// Opening a saved game.

import (
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.org/rules/cmd/internal/session"
	"example.org/rules/dsl"
	"example.org/rules/interp"
)

// Opened is a saved game as a page holds it, with the ID of its script.
type Opened struct {
	ID string `json:"id"`
	Game
	restored

	Titles []string `json:"titles,omitempty"` // of the games in another program's file
	Number int      `json:"number,omitempty"` // of this one among them
}

// restored is how a saved game fits a script.
type restored struct {
	Same     bool     `json:"same"`             // it was saved with this very script
	Chosen   []string `json:"chosen"`           // the parameters that are known not to have been the defaults
	Warnings []string `json:"warnings"`         // as the terminal gives them
	Secret   bool     `json:"secret,omitempty"` // the game has secrets, so it must not go into an address
}

// Open reads a saved game, or one of another program. It has the scripts that it may be of tried through ask.
func (c Catalog) Open(upload Upload, ask func(Entry, Request) Answer) (*Opened, error) {
	file := upload.File
	if dsl.RecordFormatOf(file) != "" {
		return c.openRecord(upload, ask)
	}
	saved, err := dsl.ParseSaved(file, upload.Data)
	if err != nil {
		return nil, err
	}
	game := GameOf(saved)
	var best *Opened
	for _, entry := range c.candidates(saved.Game.Name) {
		opened := &Opened{ID: entry.ID, Game: game}
		answer := ask(entry, Request{Question: Restore, Game: Game{Params: game.Params}, Upload: upload})
		if json.Unmarshal(answer.Value, &opened.restored) != nil {
			opened.Chosen, opened.Warnings = []string{}, []string{answer.Problem}
		}
		if !opened.Same && !entry.isCalled(saved.Game.Name) {
			words := fmt.Sprintf("%s: warning: the game was saved with %s, which is not here, and is opened with %s", file, saved.Game.Name, entry.describe())
			opened.Warnings = slices.Insert(opened.Warnings, 0, words)
		}
		if best == nil || opened.Same && !best.Same {
			best = opened
		}
	}
	if best == nil {
		return nil, &NotOfferedError{saved.Game.Name}
	}
	return best, nil
}

// A NotOfferedError says that a saved game is of a script that the catalog lacks.
type NotOfferedError struct{ Script string }

func (e *NotOfferedError) Error() string {
	return "this is a game of " + e.Script + ", which is not on offer here"
}

// GameOf returns a saved game as a page holds it.
func GameOf(saved *dsl.Saved) Game {
	return Game{
		Params: session.ParamsOf(saved), Seats: session.SeatsOf(saved), Resigned: saved.Resigned,
		Start: saved.Position, Turns: session.TurnsOf(saved), At: len(saved.Turns), Steps: []string{},
	}
}

// candidates returns the entries that are named like the script of a saved game, the likeliest first. A browser does
// not tell from which folder a file came, so the path in it cannot be resolved.
func (c Catalog) candidates(name string) []Entry {
	var exact, alike []Entry
	for _, e := range c {
		if e.isCalled(name) {
			exact = append(exact, e)
		} else if e.Script.Name == session.GameName(name) {
			alike = append(alike, e)
		}
	}
	return append(exact, alike...)
}

// isCalled reports whether a saved game in the current folder would name the script so.
func (e Entry) isCalled(name string) bool {
	if e.Script.Shipped {
		return name == e.Script.Name || name == e.Script.Path
	}
	return name != e.Script.Name && path.Clean(strings.ReplaceAll(name, `\`, "/")) == filepath.ToSlash(e.Script.Path)
}

func (e Entry) describe() string {
	if e.Script.Shipped {
		return "the shipped game " + e.Script.Name
	}
	return e.Script.Path
}

func restore(game *interp.Game, file string, data []byte) (*restored, error) {
	saved, err := dsl.ParseSaved(file, data)
	if err != nil {
		return nil, err
	}
	r := &restored{Same: game.HadFingerprint(saved.Fingerprint), Chosen: []string{}, Warnings: []string{}, Secret: game.HasSecrets()}
	for _, p := range game.Params() {
		if p.Value != p.Default && (r.Same || saved.Fingerprint == "") {
			r.Chosen = append(r.Chosen, p.Name)
		}
	}
	warn := func(err error) { r.Warnings = append(r.Warnings, err.Error()) }
	if _, err := session.Restore(file, saved, game, warn); err != nil {
		warn(err) // the page keeps all the turns, in case the script is mended
	}
	return r, nil
}
