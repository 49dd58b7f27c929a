package study

// What a report or a shard may replace.

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"example.org/rules/cmd/internal/atomicfile"
	"example.org/rules/dsl"
)

// Progress is how much of a study has been played.
type Progress struct {
	Games    int64
	Finished bool
}

// Progress returns how much of the study, or of this shard of it, has been played.
func (s *Study) Progress() Progress { return Progress{totalsOf(s.Tallies...).Games, s.finished()} }

// Progress returns how much of its study the report covers.
func (r *Report) Progress() Progress { return Progress{r.Games, r.Finished} }

// CheckOutput finds, before any work, why a report could not be written to a path.
func CheckOutput(path string, inputs ...string) error {
	if err := atomicfile.Check(path, inputs...); err != nil {
		return err
	}
	old, err := atomicfile.Contents(path)
	if err != nil {
		return err
	}
	return replaceable(path, old)
}

var errOccupied = errors.New("the file holds something")

// WriteOutput writes a report or a shard. A partial one replaces nothing: it goes beside the file, under a name
// that a pattern such as *.json does not match. The note then tells of that.
func WriteOutput(path string, data []byte, progress Progress) (note string, err error) {
	err = atomicfile.Update(path, func(old []byte) ([]byte, error) {
		if !progress.Finished && len(old) > 0 {
			return nil, errOccupied
		}
		return data, replaceable(path, old)
	})
	switch {
	case !errors.Is(err, errOccupied):
		return "", err
	case progress.Games == 0:
		return path + " is left as it was, since no game was finished", nil
	}
	beside, err := atomicfile.CreateFree(func(n int) string {
		if n == 1 {
			return path + ".partial"
		}
		return fmt.Sprint(path, ".partial-", n)
	}, data)
	return path + " is left as it was, and the partial result is in " + beside, err
}

var weightsFormat = regexp.MustCompile(`"format":\s*"rules-weights"`)

// authored lists what people write, play or train, and no command can make again.
var authored = []struct {
	name, extension string
	content         *regexp.Regexp
}{
	{"a saved game", ".game", regexp.MustCompile(`(?im)^\s*rules\s+saved\s+game\s+\d`)},
	{"a file of weights", ".weights", weightsFormat},
	{"a script", ".star", regexp.MustCompile(`(?m)^(\w+ *= *)?(load|game|variant|piece) *\(|^def \w+\(.*:`)},
	{"a golden file", ".golden", regexp.MustCompile(`(?ims)\A(\s*#[^\n]*\n)*\s*game\s+\S.*^\s*case\b`)},
}

// replaceable knows a file by its contents under any name, and by its name however faulty the contents are.
func replaceable(path string, old []byte) error {
	text, err := dsl.Decode(path, old)
	if err != nil {
		text = string(old)
	}
	if strings.TrimSpace(text) == "" || isReport(text) && !weightsFormat.MatchString(text) {
		return nil
	}
	target, _ := filepath.EvalSymlinks(path) // "" has no extension
	for _, kind := range authored {
		if strings.EqualFold(filepath.Ext(path), kind.extension) || strings.EqualFold(filepath.Ext(target), kind.extension) || kind.content.MatchString(text) {
			return &dsl.Error{Message: fmt.Sprintf("cannot write %s: it is %s, which a report never replaces", path, kind.name), Hint: "give --output another name"}
		}
	}
	return nil
}

var reportStart = regexp.MustCompile(`\A(?i:<!doctype html>|.*,never_fired[,\n]|.*: \d+ games?\b.*, levels? \w+.*, seed \d+.*\n\n)`)

func isReport(text string) bool {
	return reportStart.MatchString(text) || strings.HasPrefix(text, "{") && json.Valid([]byte(text))
}
