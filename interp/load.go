package interp

import (
	"slices"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/script"
	"example.org/rules/interp/internal/script/loader"
	"example.org/rules/interp/internal/source"
)

// Load runs a script and compiles its game. It takes the name as [Resolve] does. Its error is a [*LoadError].
func Load(name string, config Config) (*Game, error) {
	return config.compile(script.Load(name, config.forScript()))
}

// LoadSource is [Load] for a script in memory, which messages call name. It reads no files but those under
// [Config.Folders].
func LoadSource(name string, source []byte, config Config) (*Game, error) {
	return config.compile(script.LoadSource(name, source, config.forScript()))
}

func (c Config) compile(loaded *script.Game, err error) (*Game, error) {
	var g *core.Game
	if err == nil {
		g, err = core.FromScript(loaded)
	}
	if err == nil {
		err = (*Game)(g).chooseNotation(c.Notation)
	}
	if err != nil {
		return nil, &LoadError{err, loaded.Files}
	}
	if c.Warn != nil {
		loaded.TellWarnings(c.Warn)
	}
	return (*Game)(g), nil
}

func (c Config) forScript() script.Config {
	config := loader.Config{Params: c.Params, Limits: loader.Limits(c.Limits), Monitor: c.Monitor, Cover: c.Cover}
	if c.Print != nil {
		config.Print = func(at source.Place, text string) { c.Print(at.String(), text) }
	}
	return script.Config{Config: config, FS: c.FS, Allow: c.Folders}
}

// Name returns the name of the script's file, without its folder and ".star".
func (g *Game) Name() string { return g.core().Script().Name }

// File returns the script's name in messages: its path as it was given, or "@games/NAME.star".
func (g *Game) File() string { return g.core().Script().File }

// Title returns the first line of the script's docstring.
func (g *Game) Title() string { return g.core().Script().Title }

// Rules returns the rest of the script's docstring: the rules, for a player.
func (g *Game) Rules() string { return g.core().Script().Rules }

// Files returns the files that were read: by their absolute paths, or by those in [Config.FS].
func (g *Game) Files() []string { return slices.Clone(g.core().Script().Files) }

// Warnings returns the script's warnings so far. Each has a place, a message that starts with "warning: ", and
// the likely fix.
func (g *Game) Warnings() []*dsl.Error { return g.core().Script().Warnings() }

// Fingerprint returns a text that changes when the script does, or a file other than the library that it loads.
func (g *Game) Fingerprint() string { return g.core().Script().Fingerprint }

// HadFingerprint reports whether a stored [Game.Fingerprint] is this script's, in this release or an earlier one.
// So an update of a shipped game, which plays as before, does not count as a change to it or to its variants.
func (g *Game) HadFingerprint(stored string) bool { return g.core().Script().HadFingerprint(stored) }

// Params returns the parameters in the order of the script, with the values that they have in this game.
func (g *Game) Params() []Param {
	var params []Param
	for _, p := range g.core().Script().Params {
		params = append(params, Param{
			Name: p.Name, Doc: p.Doc, Type: p.Kind(), Default: p.Default, Value: p.Value,
			Choices: slices.Clone(p.Choices), Min: p.Min, Max: p.Max, Allowed: p.Allowed(),
		})
	}
	return params
}
