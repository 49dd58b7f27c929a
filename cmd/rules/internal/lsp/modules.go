package lsp

// The files that a script names: on the disk, open in the editor, or part of the program.

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.org/rules/cmd/internal/atomicfile"
	"example.org/rules/interp"
	"example.org/rules/interp/library"
)

const (
	scriptExtension = ".star"
	stdPrefix       = "@std/"
	gamesPrefix     = "@games/"
	largestScript   = 1 << 20 // that is read from the disk
)

func isEmbedded(path string) bool { return strings.HasPrefix(path, "@") }

// resolve returns the path of a module that a file names.
func resolve(from, name string) string {
	name = strings.TrimSuffix(name, scriptExtension) + scriptExtension
	switch {
	case isEmbedded(name), filepath.IsAbs(name):
		return name
	case isEmbedded(from):
		return path.Join(path.Dir(from), name)
	}
	return filepath.Join(filepath.Dir(from), filepath.FromSlash(name))
}

// module returns nil if there is no such script.
func (w workspace) module(from, name string) *script {
	path := resolve(from, name)
	if isEmbedded(path) {
		return embedded(path)
	} else if open := w[path]; open != nil {
		return open.script
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largestScript {
		return nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	return readScript(path, newText(strings.TrimPrefix(string(data), "\ufeff")))
}

var embeddedScripts sync.Map

func embedded(path string) *script {
	if known, ok := embeddedScripts.Load(path); ok {
		return known.(*script)
	}
	data, err := interp.Source(path)
	if err != nil {
		return nil
	}
	s := readScript(path, newText(string(data)))
	embeddedScripts.Store(path, s)
	return s
}

// standard is the library: the names that need no load, and the paths of its modules.
var standard = sync.OnceValue(func() (std struct {
	builtIn []*definition
	modules []string
}) {
	std.builtIn = embedded(stdPrefix + "prelude.star").exports()
	modules, _ := library.Modules() // its own tests read the same files
	for _, m := range modules {
		if m.Path != "" {
			std.modules = append(std.modules, m.Path)
			continue
		}
		for _, e := range m.Entries {
			if named(e.Names[0], std.builtIn) == nil { // it is written in Go
				d := readScript("", newText("def "+e.Signature+":\n")).definitions[0]
				d.doc = e.Summary + "\n\n" + e.Prose + "\n\n" + exampleHeading + e.Example
				std.builtIn = append(std.builtIn, d)
			}
		}
	}
	return std
})

// scriptsBeside lists the names of the other scripts in a file's folder.
func scriptsBeside(file string) (names []string) {
	entries, _ := os.ReadDir(filepath.Dir(file)) // a folder that cannot be read offers none
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == scriptExtension && entry.Name() != filepath.Base(file) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// copiesFolder holds copies of the program's own scripts, since every editor can open a file.
func copiesFolder() string {
	folder, err := os.UserCacheDir()
	if err != nil {
		folder = os.TempDir()
	}
	return filepath.Join(folder, "rules", "sources")
}

// onDisk returns the path of a script, or of a copy that is not to be edited.
func (s *script) onDisk() (string, error) {
	if !isEmbedded(s.path) {
		return s.path, nil
	}
	file := filepath.Join(copiesFolder(), fmt.Sprintf("%.4x", sha256.Sum256([]byte(s.all))), filepath.FromSlash(s.path))
	if data, err := os.ReadFile(file); err == nil && string(data) == s.all {
		return file, nil
	}
	_ = os.Remove(file) // one that has been edited after all
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return "", err
	}
	if err := atomicfile.Update(file, func([]byte) ([]byte, error) { return []byte(s.all), nil }); err != nil {
		return "", err
	}
	return file, os.Chmod(file, 0o444)
}

// originalOf returns the name of the script that a file is a copy of, or else the file.
func originalOf(file string) string {
	inside, err := filepath.Rel(copiesFolder(), file)
	if parts := strings.Split(filepath.ToSlash(inside), "/"); err == nil && len(parts) == 3 && slices.Contains([]string{stdPrefix, gamesPrefix}, parts[1]+"/") {
		return parts[1] + "/" + parts[2]
	}
	return file
}
