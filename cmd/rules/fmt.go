package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.org/rules/cmd/internal/atomicfile"
	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/golden"
	"example.org/rules/interp/style"
)

func init() { register(groupAuthor, newFmtCommand) }

// formatters are by extension.
var formatters = map[string]func(name string, data []byte) ([]byte, error){
	".star":   style.Script,
	".golden": formatGolden,
}

// formatGolden runs a script only to see if a turn that is not canonical may be in its own notation.
func formatGolden(name string, data []byte) ([]byte, error) {
	runner := &golden.Runner{Load: func(script string, params map[string]string) (*interp.Game, error) {
		config := interp.Config{Params: params}
		if monitor != nil {
			config.Monitor = monitor
		}
		return interp.Load(script, config)
	}}
	return runner.Options(name).Format(name, data)
}

func formatterOf(path string) func(string, []byte) ([]byte, error) {
	return formatters[strings.ToLower(filepath.Ext(path))]
}

func newFmtCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fmt [PATH ...]",
		Short: "Lay out scripts and golden files in the standard way",
		Long: `Fmt rewrites scripts and golden files in the standard layout, and lists those that it changed.
Folders are searched with their subfolders; with no path, the current one is.

It keeps comments, the order of everything, and items that share a line. A file with a
mistake is reported and left alone.`,
		Example: `  rules fmt
  rules fmt my_game.star my_game.golden
  rules fmt --check games`,
	}
	check := cmd.Flags().Bool("check", false, "change nothing, and fail if a file is not formatted")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			args = []string{"."}
		}
		files, err := filesToFormat(args)
		if err != nil {
			return err
		}
		return formatFiles(files, *check, cmd.OutOrStdout(), cmd.ErrOrStderr())
	}
	return cmd
}

func formatFiles(files []string, check bool, stdout, stderr io.Writer) (result error) {
	for _, file := range files {
		changed, err := formatFile(file, check)
		if err != nil {
			fmt.Fprintln(stderr, dsl.Printable(err.Error()))
		} else if changed {
			fmt.Fprintln(stdout, dsl.Printable(file))
		}
		if err != nil {
			result = errFailed
		} else if changed && check && result == nil {
			result = errors.New(`the files listed are not formatted; "rules fmt" formats them`)
		}
	}
	return result
}

func formatFile(path string, check bool) (changed bool, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return false, err
	}
	formatted, err := formatterOf(path)(path, data)
	if err != nil || bytes.Equal(formatted, data) {
		return false, err
	}
	if check {
		return true, nil
	}
	return true, atomicfile.Replace(path, data, formatted)
}

func filesToFormat(paths []string) (files []string, err error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil, fmt.Errorf("there is no file or folder %s", path)
		case err != nil:
			return nil, err
		case info.IsDir():
			found, err := formattableIn(path)
			if err != nil {
				return nil, err
			}
			files = append(files, found...)
		case formatterOf(path) == nil:
			return nil, fmt.Errorf("%s is neither a .star nor a .golden file", path)
		default:
			files = append(files, path)
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("there is no .star or .golden file in %s", strings.Join(paths, ", "))
	}
	return files, nil
}

// formattableIn passes over hidden files, and over links, which may lead out of the folder.
func formattableIn(folder string) (files []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(filepath.Base(name), ".")
		switch {
		case err != nil:
			return fmt.Errorf("cannot search %s: %w", folder, err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && entry.Type().IsRegular() && formatterOf(name) != nil:
			files = append(files, filepath.Join(folder, name))
		}
		return nil
	})
	return files, err
}
