package session

// Saved games on the disk.

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp"
)

// LargestFile bounds a file of turns, in bytes.
const LargestFile = 64 << 20

// Read reads a saved game without loading its script.
func Read(name string) (*dsl.Saved, error) {
	data, err := readFile(name)
	if err != nil {
		return nil, err
	}
	return dsl.ParseSaved(name, data)
}

func readFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	var data []byte
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(file, LargestFile+1))
		_ = file.Close() // it was only read
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot read the saved game %s: %w", name, cmp.Or(errors.Unwrap(err), err))
	case len(data) > LargestFile:
		return nil, &dsl.Error{File: name, Message: fmt.Sprintf("the file is larger than the limit of %d MB", LargestFile>>20)}
	}
	return data, nil
}

// Resume is [Restore] for a file, and loads the script that it names. If script is not "", it is where that
// script is now. config.Params may only repeat the saved ones.
func Resume(file, script string, config interp.Config, warn func(error)) (*Session, error) {
	data, err := readFile(file)
	if err != nil {
		return nil, err
	}
	saved, err := dsl.ParseSaved(file, data)
	if err != nil {
		return nil, err
	}
	game, err := loadGame(file, saved, script, config)
	if err != nil {
		return nil, err
	}
	s, err := Restore(file, saved, game, warn)
	if s != nil {
		s.sourceData = data
	}
	if err == nil {
		s.source = file
	}
	return s, err
}

func loadGame(file string, saved *dsl.Saved, script string, config interp.Config) (*interp.Game, error) {
	given := config.Params
	config.Params = ParamsOf(saved)
	for name, value := range given {
		if !strings.EqualFold(config.Params[name], value) {
			return nil, &dsl.Error{File: file, Line: saved.Game.Line, Message: fmt.Sprintf("the game was not saved with %s=%s", name, value), Hint: "leave out -p"}
		}
	}
	if script == "" {
		found, err := Locate(file, saved.Game)
		if err != nil {
			return nil, err
		}
		return interp.Load(found.Path, config)
	}
	game, err := interp.Load(script, config)
	if name := GameName(saved.Game.Name); GameName(script) != name && (err != nil || !game.HadFingerprint(saved.Fingerprint)) {
		return nil, &dsl.Error{
			File: file, Line: saved.Game.Line, Message: fmt.Sprintf("this is a game of %s, not of %s", name, script),
			Hint: "leave out the game's name, or change this line of the file",
		}
	}
	return game, err
}
