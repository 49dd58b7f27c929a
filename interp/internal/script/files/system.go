package files

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"example.org/rules/internal/realpath"
)

// A system is a file system that takes paths as users write them, which those of an fs.FS are not: they may
// be absolute, or hold "..".
type system interface {
	fs.StatFS
	fs.ReadDirFS

	// real returns the one path of a file, with the links resolved in as much of it as exists.
	real(name string) string
}

// disk is the computer's own file system. Its real paths are absolute.
type disk struct{}

func (disk) Open(name string) (fs.File, error)          { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error)      { return os.Stat(name) }
func (disk) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }
func (disk) real(name string) string                    { return realpath.Of(name) }

// mounted is an fs.FS whose top is both the root and the current folder. Its real paths are the FS's own.
type mounted struct{ fsys fs.FS }

func (m mounted) Open(name string) (fs.File, error)          { return m.fsys.Open(m.real(name)) }
func (m mounted) Stat(name string) (fs.FileInfo, error)      { return fs.Stat(m.fsys, m.real(name)) }
func (m mounted) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(m.fsys, m.real(name)) }

// beyond is where a link leads that leaves the FS, or goes round in a circle. It is no valid path, and in no folder.
const beyond = ".."

func (m mounted) real(name string) string {
	const mostLinks = 40
	real, rest := ".", strings.Split(filepath.ToSlash(name), "/")
	for links := 0; len(rest) > 0; {
		next := path.Join(real, rest[0])
		rest = rest[1:]
		target, err := fs.ReadLink(m.fsys, next)
		if err != nil {
			real = next
		} else if links++; links > mostLinks || filepath.IsAbs(target) {
			return path.Join(beyond, next)
		} else {
			rest = append(strings.Split(filepath.ToSlash(target), "/"), rest...)
		}
	}
	return real
}
