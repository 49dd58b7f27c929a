package export

// Which of the author's files a page must carry.

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.org/rules/cmd/rules/internal/offline"
	"example.org/rules/dsl"
	"example.org/rules/interp"
)

// A recorder notes the files that are opened. It hides links, so each file is known by the name that its script uses.
type recorder struct {
	disk   fs.FS
	opened offline.Files
}

func (r recorder) Open(name string) (fs.File, error) {
	if info, err := r.Stat(name); err == nil && info.Mode().IsRegular() && r.opened[name] == nil {
		r.opened[name], _ = fs.ReadFile(r.disk, name) // Open fails likewise
	}
	return r.disk.Open(name)
}

func (r recorder) Stat(name string) (fs.FileInfo, error) { return fs.Stat(r.disk, name) }

// filesOf returns the files that games load, and each game's script among them. The paths tell nothing of the folders above.
func filesOf(games []*interp.Game, config interp.Config) (offline.Files, []interp.Script, error) {
	opened, scripts := offline.Files{}, make([]interp.Script, len(games))
	for i, game := range games {
		if scripts[i] = game.Script(); scripts[i].Shipped {
			continue
		}
		real, err := filepath.Abs(scripts[i].Path)
		if err == nil {
			real, err = filepath.EvalSymlinks(real)
		}
		if err != nil {
			return nil, nil, err
		}
		top := filepath.VolumeName(real) + string(filepath.Separator)
		scripts[i].Path = filepath.ToSlash(strings.TrimPrefix(real, top))
		for _, params := range settingsOf(game, config.Params) {
			plain := interp.Config{Params: params, Folders: config.Folders, Limits: config.Limits, Monitor: config.Monitor}
			// Only the disk knows where links lead, and so what the script may read.
			if _, err := interp.Load(real, plain); err == nil {
				plain.FS, plain.Folders = recorder{os.DirFS(top), opened}, []string{"."}
				_, _ = interp.Load(scripts[i].Path, plain) // checkCopy tells
			}
		}
	}
	above, files := commonFolder(slices.Collect(maps.Keys(opened))), offline.Files{}
	for name, data := range opened {
		files[strings.TrimPrefix(name, above)] = data
	}
	for i := range scripts {
		if !scripts[i].Shipped {
			scripts[i].Path = filepath.FromSlash(strings.TrimPrefix(scripts[i].Path, above))
		}
	}
	return files, scripts, nil
}

// settingsOf returns the given setting, the defaults, and those that differ from the given one in one parameter. A
// parameter may choose a base game or an image.
func settingsOf(game *interp.Game, given map[string]string) []map[string]string {
	const fewNumbers = 16
	settings := []map[string]string{given}
	if len(given) > 0 {
		settings = append(settings, nil)
	}
	for _, p := range game.Params() {
		values := p.Choices
		least, hasLeast := p.Min.(int)
		if most, hasMost := p.Max.(int); values == nil && hasLeast && hasMost {
			for n := range min(most-least+1, fewNumbers) {
				values = append(values, least+n)
			}
		} else if p.Type == "bool" {
			values = []any{true, false}
		}
		for _, value := range values {
			if value != p.Value {
				params := map[string]string{}
				maps.Copy(params, given)
				params[p.Name] = fmt.Sprint(value)
				settings = append(settings, params)
			}
		}
	}
	return settings
}

// commonFolder returns the deepest folder that holds all the paths, with its final slash, or "".
func commonFolder(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	for folder := path.Dir(paths[0]); folder != "."; folder = path.Dir(folder) {
		if !slices.ContainsFunc(paths, func(p string) bool { return !strings.HasPrefix(p, folder+"/") }) {
			return folder + "/"
		}
	}
	return ""
}

func errNotPortable(game *interp.Game, cause error) error {
	message := "the game would not be the same away from this disk"
	if cause != nil {
		first, _, _ := strings.Cut(cause.Error(), "\n")
		message += ": " + first
	}
	return &dsl.Error{File: game.File(), Message: message, Hint: "load each file by its shortest path from the script, and not by an absolute one"}
}
