package page

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.org/rules/interp"
	"example.org/rules/rules"
)

// A Catalog lists the games that pages may ask about.
type Catalog []Entry

// An Entry is one game of a catalog.
type Entry struct {
	ID     string        `json:"id"` // in addresses: a shipped game's name, or the name of a script's file
	Own    bool          `json:"own"`
	Script interp.Script `json:"-"`

	// These let the gallery be shown and searched before any script has run.
	Title    string `json:"title"`
	Group    string `json:"group"`
	Keywords string `json:"keywords"`
	Edited   string `json:"edited,omitempty"` // changes when the script does; for whoever watches its files to fill in
}

// NewCatalog lists each script once, the user's own first. Of those that would share an ID, the later ones get a number.
func NewCatalog(scripts []interp.Script) Catalog {
	var c Catalog
	for _, script := range scripts {
		id := script.Name
		if !script.Shipped {
			id, script.Path = filepath.Base(script.Path), filepath.Clean(script.Path)
		}
		if slices.ContainsFunc(c, func(e Entry) bool { return e.Script == script }) {
			continue
		}
		entry := Entry{ID: id, Own: !script.Shipped, Script: script, Title: id, Group: "Your games", Keywords: strings.ToLower(id)}
		if i := place(script); i >= 0 {
			entry.Title, entry.Group, entry.Keywords = shipped()[i].Title, shipped()[i].Group(), shipped()[i].Keywords()
		}
		for n := 2; c.Find(entry.ID) != nil; n++ {
			entry.ID = fmt.Sprint(n, "-", id)
		}
		c = append(c, entry)
	}
	slices.SortStableFunc(c, func(a, b Entry) int { return place(a.Script) - place(b.Script) })
	return c
}

var shipped = sync.OnceValue(rules.Catalog)

// place returns where a script stands among the shipped games, or -1.
func place(script interp.Script) int {
	return slices.IndexFunc(shipped(), func(e rules.Entry) bool { return script.Shipped && e.Name == script.Name })
}

// Find returns the entry that has an ID, or nil.
func (c Catalog) Find(id string) *Entry {
	if i := slices.IndexFunc(c, func(e Entry) bool { return e.ID == id }); i >= 0 {
		return &c[i]
	}
	return nil
}
