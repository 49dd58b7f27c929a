package atomicfile

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// page is the size of the aligned blocks that are written whole or not at all, even by a process that is killed.
const page = 4096

// A File is written again and again, as a game is saved. It remembers what it holds, and a write fails with
// [ErrChanged] if it holds something else.
type File struct {
	// InPlace lets a short file grow in place, as a long one does. Writes to many files then need not wait for each other.
	InPlace bool

	path    string
	data    []byte
	written fs.FileInfo // just after our latest write; nil before the first
}

// Open takes over a path with the contents that were read from it.
func Open(path string, contents []byte) *File {
	return &File{path: path, data: bytes.Clone(contents)}
}

// Behind returns the name of the file that a descriptor such as /dev/fd/3 is open on, and any other path as it is.
func Behind(path string) string {
	if t, err := locate(path); err == nil && t.stream && IsRegular(path) {
		if name, err := filepath.EvalSymlinks(path); err == nil && Same(name, path) {
			return name
		}
	}
	return path
}

// Path returns where the file is.
func (f *File) Path() string { return f.path }

// Data returns what the file held when it was last read or written. The caller must not change it.
func (f *File) Data() []byte { return f.data }

// Write keeps the file's first bytes, and replaces the rest by tail. That a long file grows by a little costs
// no more than it does for a short one.
func (f *File) Write(keep int, tail []byte) error {
	t, err := locate(f.path)
	if err != nil {
		return failure(f.path, err)
	}
	if done, err := f.extend(t, keep, tail); done {
		return failure(f.path, err)
	}
	data := slices.Concat(f.data[:keep], tail)
	if err := t.replace(f.data, data); err != nil {
		return failure(f.path, err)
	}
	f.data = data
	f.written, _ = os.Stat(t.path) // without it, the next write is a whole one
	return nil
}

// extend writes in place, if the file is long, nobody else has touched it, and the change lies within one page.
func (f *File) extend(t *target, keep int, tail []byte) (done bool, err error) {
	if f.InPlace && f.written == nil && !t.stream {
		if now, err := t.read(); err == nil && bytes.Equal(now, f.data) {
			f.written = t.info
		}
	}
	end := keep + len(tail)
	if t.stream || f.written == nil || keep < page && !f.InPlace || end < len(f.data) || keep/page != (end-1)/page {
		return false, nil
	}
	defer lock(t.path)()
	now, err := os.Stat(t.path)
	if err != nil || !os.SameFile(now, f.written) || now.Size() != int64(len(f.data)) || !now.ModTime().Equal(f.written.ModTime()) {
		return false, nil
	}
	if err = t.overwrite(len(f.data), keep, tail); err == nil {
		f.data = append(f.data[:keep], tail...)
		f.written, _ = os.Stat(t.path) // as in Write
	}
	return true, err
}
