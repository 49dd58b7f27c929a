// Package realpath gives each file one path, so that the interpreter and its front ends agree on which is meant.
package realpath

import "path/filepath"

// Of makes a path absolute, and resolves the links in as much of it as exists.
func Of(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	} else if folder := filepath.Dir(path); folder != path {
		return filepath.Join(Of(folder), filepath.Base(path))
	}
	return path
}
