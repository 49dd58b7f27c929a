package golden

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/internal/script/files"
)

func (r *Runner) gameOf(path string, line *dsl.GameLine) (*interp.Game, error) {
	name, err := r.locate(filepath.Dir(path), line.Name)
	if err != nil {
		return nil, err
	}
	key := dsl.GameLine{Name: name, Params: line.Params}.String()
	r.mutex.Lock()
	if r.games == nil {
		r.games = map[string]func() (*interp.Game, error){}
	}
	load := r.games[key]
	if load == nil {
		load = sync.OnceValues(func() (*interp.Game, error) { return r.load(name, line.Params) })
		r.games[key] = load
	}
	r.mutex.Unlock()
	return load()
}

// locate finds a script beside the golden file, or else among the shipped games. It never looks in the
// current folder, so that a file means the same from anywhere.
func (r *Runner) locate(folder, name string) (string, error) {
	script, err := interp.Resolve(name, interp.Lookup{Folder: folder})
	switch {
	case err != nil:
		r.noteFailure(err)
		return "", notBeside(name, err)
	case script.Shipped:
		r.note(filepath.Join(folder, files.WithExtension(script.Name))) // which would take its place
	default:
		r.note(script.Path)
	}
	return script.Path, nil
}

// notBeside says where a golden file looks for its script, unless the fault is that of a file that it found.
func notBeside(name string, err error) error {
	fault, ok := errors.AsType[*dsl.Error](err)
	if !ok || fault.File != "" {
		return err
	}
	return &dsl.Error{Message: fmt.Sprintf("no script %q is beside this file, or among the shipped games", name), Hint: fault.Hint}
}

func (r *Runner) load(name string, given []dsl.Param) (*interp.Game, error) {
	params := map[string]string{}
	for _, p := range given {
		params[p.Name] = p.Value
	}
	game, err := r.Load(name, params)
	if err != nil {
		r.noteFailure(err)
		return nil, err
	}
	r.note(game.Files()...)
	return game, nil
}

func (r *Runner) noteFailure(err error) {
	if failed, ok := errors.AsType[*interp.LoadError](err); ok {
		r.note(failed.Files...)
	}
}

func (r *Runner) note(paths ...string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, path := range paths {
		if !slices.Contains(r.scripts, path) {
			r.scripts = append(r.scripts, path)
		}
	}
}

// Scripts returns the paths on which the runs so far have depended, besides the golden files. Some may not
// exist.
func (r *Runner) Scripts() []string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Sorted(slices.Values(r.scripts))
}

// Options returns how the golden file at a path is read. A script is loaded for that only if a line is not canonical.
func (r *Runner) Options(path string) dsl.GoldenOptions {
	return dsl.GoldenOptions{HasNotation: func(line *dsl.GameLine) bool {
		game, err := r.gameOf(path, line)
		if fault, ok := errors.AsType[*dsl.Error](err); ok {
			return fault.File != "" // a script with a mistake may have one, and the cases report that mistake
		}
		return err == nil && len(game.Notations()) > 0
	}}
}
