// Package builds builds the rules command, as it is and as it was released, for the programs that measure it. They
// run in the root of the repository.
package builds

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Release is the commit that figures are compared with.
const Release = "7b0f75a"

// Current builds the command into a folder, and returns its path.
func Current(folder string) (string, error) { return build(".", folder) }

// Released does that for the release, from the repository's history.
func Released(folder string) (string, error) {
	folder = filepath.Join(folder, Release)
	data, err := exec.Command("git", "archive", "--format=zip", Release).Output()
	if err != nil {
		return "", fmt.Errorf("cannot read the commit %s; is this a whole clone? (%w)", Release, err)
	}
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err == nil {
		err = os.CopyFS(folder, files)
	}
	if err != nil {
		return "", err
	}
	return build(folder, folder)
}

func build(source, folder string) (string, error) {
	program := filepath.Join(folder, "rules.exe")
	cmd := exec.Command("go", "build", "-o", program, "./cmd/rules")
	cmd.Dir = source
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot build ./cmd/rules; is this the root of the repository?\n%s", out)
	}
	return program, nil
}
