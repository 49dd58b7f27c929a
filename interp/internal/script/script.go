// Package script turns a Starlark script into a kernel.Game. Its packages are the stages:
//
//	files    finds the script, and what it loads
//	loader   parses, rewrites and runs them
//	form     the values that they build, with board, art, svg and value
//	bind     resolves those for each player into the kernel's forms, which fold simplifies
//	call     runs plain functions during play, with memo and data, unless specialise has compiled them
package script

import (
	"cmp"
	"io/fs"
	"slices"
	"time"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/bind"
	"example.org/rules/interp/internal/script/call"
	"example.org/rules/interp/internal/script/files"
	"example.org/rules/interp/internal/script/form"
	"example.org/rules/interp/internal/script/loader"
	"example.org/rules/interp/internal/source"
	"example.org/rules/rules"
	"example.org/rules/stdlib"
	"go.starlark.net/starlark"
)

// Game is a script and the game that it declares. It is immutable.
type Game struct {
	*loader.Script
	Kernel *kernel.Game // linked
	Files  []string     // the real paths of the files that were read, other than embedded ones

	Notations []*call.Notation
}

// Config says how to load a game.
type Config struct {
	loader.Config
	FS    fs.FS    // where paths lead; nil for the disk
	Allow []string // folders to load from, besides the script's own
}

// NewFinder returns a finder that knows the library and the shipped games.
func NewFinder(fsys fs.FS, allow []string) *files.Finder {
	return files.NewFinder(files.Config{Std: stdlib.Files, Games: rules.Files, FS: fsys, Allow: allow})
}

// Load loads the script called name: a path, else a shipped game. With an error it still returns a Game, in
// which only Files is of use.
func Load(name string, config Config) (*Game, error) {
	finder := NewFinder(config.FS, config.Allow)
	main, err := finder.Game(name, files.Lookup{})
	if err != nil {
		return &Game{Files: finder.Consulted()}, err
	}
	return load(finder, main, config.Config)
}

// LoadSource is like Load for a script that need not be in a file.
func LoadSource(name string, data []byte, config Config) (*Game, error) {
	finder := NewFinder(config.FS, config.Allow)
	return load(finder, finder.InMemory(name, data), config.Config)
}

func load(finder *files.Finder, main files.File, config loader.Config) (*Game, error) {
	config.Prelude, config.Predeclared, config.Lift = "@std/prelude.star", starlark.StringDict{"_kernel": form.Builtins()}, form.AsCondition
	script, err := loader.Load(finder, main, config)
	g := &Game{Script: script, Files: finder.Consulted()}
	if err != nil {
		return g, err
	}
	world, err := bind.Game(script)
	if err != nil {
		return g, err
	}
	g.Kernel = world.Game
	if err := call.Attach(world); err != nil {
		return g, err
	}
	g.Notations, err = call.Notations(world)
	return g, err
}

// Usage tells how much a plain function has run in Starlark. Calls that a memo answered do not count.
type Usage struct {
	Name    string
	Source  *source.Place
	Runs    int64
	Time    time.Duration
	Refusal *dsl.Error // why it is not compiled; nil if it is
}

// Profile lists the game's plain functions with their use so far, on all goroutines, the costliest first.
func (g *Game) Profile() []Usage {
	var list []Usage
	for _, f := range g.Kernel.Funcs {
		i := slices.IndexFunc(list, func(u Usage) bool { return *u.Source == *f.Source })
		if i < 0 {
			i, list = len(list), append(list, Usage{Name: f.Name, Source: f.Source})
		}
		body := f.Body.(*bind.Function)
		if _, why := body.Compiled(); why != nil {
			list[i].Refusal = why
		}
		list[i].Runs += body.Runs.Load()
		list[i].Time += time.Duration(body.Time.Load())
	}
	slices.SortStableFunc(list, func(a, b Usage) int { return cmp.Compare(b.Time, a.Time) })
	return list
}
