package session

// How a saved game or a golden file names its script, and how a saved game finds it again.

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"example.org/rules/cmd/internal/atomicfile"
	"example.org/rules/dsl"
	"example.org/rules/interp"
)

const extension = ".star"

// NoFile stands for the path of a text that is not on the disk. Such a text names its script as it was loaded.
const NoFile = ""

// gameLine names a shipped game by its name, and any other by a path from the file, so that the two can
// move together.
func gameLine(file string, game *interp.Game, wanted func(interp.Param) bool) dsl.GameLine {
	script := game.Script()
	line := dsl.GameLine{Name: script.Name}
	if !script.Shipped {
		line.Name = pathFrom(file, script.Path)
		if line.Name == script.Name {
			line.Name = "./" + line.Name // a bare name may be a shipped game's
		}
	}
	for _, p := range game.Params() {
		if wanted(p) {
			line.Params = append(line.Params, dsl.Param{Name: p.Name, Value: fmt.Sprint(p.Value)})
		}
	}
	return line
}

func pathFrom(file, script string) string {
	if file == NoFile {
		return filepath.ToSlash(script)
	}
	script = realPath(script)
	if relative, err := filepath.Rel(filepath.Dir(realPath(file)), script); err == nil {
		return filepath.ToSlash(relative)
	}
	return script
}

// realPath resolves the links among a file's folders, where ".." would go astray.
func realPath(file string) string {
	if absolute, err := filepath.Abs(file); err == nil {
		file = absolute
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(file)); err == nil {
		file = filepath.Join(folder, filepath.Base(file))
	}
	return file
}

// GameName returns the [interp.Script.Name] of a script that may be gone, or on a system of another kind.
func GameName(script string) string {
	return strings.TrimSuffix(path.Base(strings.ReplaceAll(script, `\`, "/")), extension)
}

// Locate finds the script that a saved game names.
func Locate(file string, line dsl.GameLine) (interp.Script, error) {
	name, folder := filepath.FromSlash(line.Name), filepath.Dir(realPath(file))
	script, err := interp.Resolve(name, interp.Lookup{Folder: folder, ShippedFirst: true})
	// A script that has gone is not the shipped game of the same name.
	if err != nil || script.Shipped && name != script.Name {
		if !filepath.IsAbs(name) {
			name = filepath.Join(folder, name)
		}
		return interp.Script{}, &dsl.Error{
			File: file, Line: line.Line, Message: "the game's script is not at " + name,
			Hint: "say where it is: rules play SCRIPT --resume FILE, or rules replay FILE --script SCRIPT",
		}
	}
	// The folder as it was given is better in messages, but wrong across a link.
	if short, err := interp.Resolve(name, interp.Lookup{Folder: filepath.Dir(file)}); err == nil && !script.Shipped && atomicfile.Same(short.Path, script.Path) {
		return short, nil
	}
	return script, nil
}
