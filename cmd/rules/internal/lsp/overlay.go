package lsp

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"example.org/rules/internal/realpath"
)

// An overlay is one volume of the disk, with the editor's unsaved texts in place of their files.
type overlay struct {
	root    string
	unsaved fstest.MapFS
}

func newOverlay(path string, open map[string]string) overlay {
	o := overlay{filepath.VolumeName(path) + string(filepath.Separator), fstest.MapFS{}}
	for path, text := range open {
		o.add(path, text)
	}
	return o
}

func (o overlay) add(path, text string) {
	o.unsaved[strings.TrimPrefix(o.name(realpath.Of(path)), "/")] = &fstest.MapFile{Data: []byte(text)}
}

// name returns what a script is loaded as.
func (o overlay) name(path string) string {
	return filepath.ToSlash(strings.TrimPrefix(path, filepath.VolumeName(path)))
}

// path undoes name, and also takes the names of an [fs.FS].
func (o overlay) path(name string) string { return filepath.Join(o.root, o.name(name)) }

func (o overlay) Open(name string) (fs.File, error) {
	if o.unsaved[name] != nil {
		return o.unsaved.Open(name)
	}
	return os.Open(o.path(name))
}

func (o overlay) Stat(name string) (fs.FileInfo, error) {
	if o.unsaved[name] != nil {
		return o.unsaved.Stat(name)
	}
	return os.Stat(o.path(name))
}

func (o overlay) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(o.path(name)) }

// ReadLink makes every target relative, as an absolute one would count as leading out.
func (o overlay) ReadLink(name string) (string, error) {
	target, err := os.Readlink(o.path(name))
	if err != nil || !filepath.IsAbs(target) {
		return target, err
	}
	return filepath.Rel(filepath.Dir(o.path(name)), target)
}
