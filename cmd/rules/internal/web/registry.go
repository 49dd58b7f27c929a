package web

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.org/rules/cmd/internal/page"
	"example.org/rules/interp"
)

// A registry has the games that are served, and the scripts that pages have asked about. No name but one
// from its catalog, or from the file of a shared game, reaches a worker.
type registry struct {
	named      page.Catalog // nil serves the shipped games and the current folder
	workerArgs []string

	mu      sync.Mutex
	scripts map[string]*script
	shared  map[interp.Script]*script
}

func newRegistry(games, workerArgs []string) (*registry, error) {
	var named []interp.Script
	for _, name := range games {
		script, err := interp.Resolve(name, interp.Lookup{})
		if err != nil {
			return nil, err
		}
		named = append(named, script)
	}
	return &registry{named: page.NewCatalog(named), workerArgs: workerArgs, scripts: map[string]*script{}, shared: map[interp.Script]*script{}}, nil
}

// listing returns the catalog, with the version of each script that has been asked about.
func (r *registry) listing() page.Catalog {
	catalog := slices.Clone(r.catalog())
	r.mu.Lock()
	defer r.mu.Unlock()
	for i, entry := range catalog {
		if script := r.scripts[entry.ID]; script != nil && entry.Own {
			catalog[i].Edited = script.check()
		}
	}
	return catalog
}

func (r *registry) catalog() page.Catalog {
	if r.named != nil {
		return r.named
	}
	var scripts []interp.Script
	for _, name := range append(ScriptsIn("."), interp.Shipped()...) {
		// A file may have gone since it was listed.
		if script, err := interp.Resolve(name, interp.Lookup{ShippedFirst: true}); err == nil {
			scripts = append(scripts, script)
		}
	}
	return page.NewCatalog(scripts)
}

// ScriptsIn returns the paths of the scripts in a folder, and none if it cannot be read.
func ScriptsIn(folder string) (files []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if isHidden(entry) || filepath.Ext(entry.Name()) != ".star" {
			continue
		}
		file := filepath.Join(folder, entry.Name())
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			files = append(files, file)
		}
	}
	return files
}

func isHidden(entry os.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") }

// find returns nil if no such game is served. A script stays while an editor replaces its file.
func (r *registry) find(id string) *script {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.scripts[id] == nil {
		if entry := r.catalog().Find(id); entry != nil {
			r.scripts[id] = newScript(entry.Script, r.workerArgs)
		}
	}
	return r.scripts[id]
}

// forGuests returns a script with a worker of its own, which nothing that the author tries can stop.
func (r *registry) forGuests(resolved interp.Script) *script {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.shared[resolved] == nil {
		r.shared[resolved] = newScript(resolved, r.workerArgs)
	}
	return r.shared[resolved]
}

func (r *registry) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, script := range r.scripts {
		script.release()
	}
	for _, script := range r.shared {
		script.release()
	}
}
