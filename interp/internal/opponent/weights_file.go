package opponent

// The file of weights, which docs/formats.md describes.

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/network"
)

const (
	weightsFormat  = "rules-weights"
	weightsVersion = 1

	trainAgain = `use another copy, or make them again with "rules train"`
)

// Effort is the training that some weights have had in all.
type Effort struct {
	Seconds   float64 `json:"seconds"`
	Games     int64   `json:"games"`
	Positions int64   `json:"positions"`
}

// Weights are a trained network with the method that suits it. They never change.
type Weights struct {
	weightsHead
	Game     string            `json:"game"`
	Params   map[string]string `json:"params"`
	Identity string            `json:"identity"`
	Effort   Effort            `json:"trained"`
	Method   string            `json:"search"`
	network.Saved
	Checksum string `json:"checksum"` // of the other values, so the file may be reformatted

	file string // for messages
}

type weightsHead struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

func newWeights(game *core.Game, method Method, effort Effort, saved network.Saved) *Weights {
	w := &Weights{weightsHead: weightsHead{weightsFormat, weightsVersion}, Identity: game.Identity(), Effort: effort, Method: method.Name, Saved: saved}
	w.Game, w.Params = describe(game)
	w.Checksum = w.checksum()
	return w
}

func describe(game *core.Game) (name string, params map[string]string) {
	params = map[string]string{}
	for _, p := range game.Script().Params {
		params[p.Name] = fmt.Sprint(p.Value)
	}
	return game.Script().Name, params
}

func (w *Weights) checksum() string {
	values := *w
	values.Checksum = ""
	data, _ := json.Marshal(values) // it holds nothing that JSON cannot
	return fmt.Sprintf("%.8x", sha256.Sum256(data))
}

// Encode returns the file: a JSON object, with a line for each key.
func (w *Weights) Encode() []byte {
	data, _ := json.Marshal(w)
	in, out := json.NewDecoder(bytes.NewReader(data)), []string(nil)
	for _, _ = in.Token(); in.More(); { // what has just been written can be read
		var value json.RawMessage
		key, _ := in.Token()
		_ = in.Decode(&value)
		out = append(out, fmt.Sprintf("  %q: %s", key, value))
	}
	return []byte("{\n" + strings.Join(out, ",\n") + "\n}\n")
}

// DecodeWeights reads a file. Its name is for messages.
func DecodeWeights(name string, data []byte) (*Weights, error) {
	refuse := func(hint, format string, args ...any) (*Weights, error) {
		return nil, &dsl.Error{File: name, Message: fmt.Sprintf(format, args...), Hint: hint}
	}
	// Decode tidies spaces, also those within a script's own words, so it is used only where it must be.
	if data = bytes.TrimPrefix(data, []byte("\ufeff")); !json.Valid(data) {
		if text, err := dsl.Decode(name, data); err == nil {
			data = []byte(text)
		}
	}
	var head weightsHead
	var syntax *json.SyntaxError
	w, err := &Weights{file: name}, json.Unmarshal(data, &head)
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return refuse(trainAgain, "the file is empty")
	case errors.As(err, &syntax) && bytes.Contains(data, []byte(weightsFormat)):
		return nil, &dsl.Error{
			File: name, Line: 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n")),
			Message: "the weights are cut short, or have other text in them: " + err.Error(), Hint: trainAgain,
		}
	case head.Format != weightsFormat:
		return refuse(`they are written by "rules train GAME --output FILE"`, "this is not a file of weights")
	case err == nil && (head.Version < 1 || head.Version > weightsVersion):
		return refuse("use the program that wrote them", "these weights have format version %d, and this program reads up to version %d", head.Version, weightsVersion)
	case json.Unmarshal(data, w) != nil || w.Checksum != w.checksum() || w.Effort.Seconds < 0:
		return refuse(trainAgain, "the weights have been changed or damaged")
	}
	return w, nil
}

// Check says why the weights cannot be used in a game, if they cannot.
func (w *Weights) Check(game *core.Game) error {
	_, err := w.restore(game)
	return err
}

func (w *Weights) restore(game *core.Game) (*network.Network, error) {
	if err := game.Kernel().CheckOpen("trained weights"); err != nil {
		return nil, &dsl.Error{File: w.file, Message: err.Error()}
	}
	if w.Identity != game.Identity() {
		return nil, w.otherRules(game)
	}
	net, err := network.Restore(game.Kernel(), w.Saved)
	if err != nil {
		return nil, &dsl.Error{File: w.file, Message: "the weights are damaged: " + err.Error(), Hint: trainAgain}
	}
	return net, nil
}

func (w *Weights) otherRules(game *core.Game) error {
	name, params := describe(game)
	refusal := &dsl.Error{File: w.file, Hint: `train weights for these rules with "rules train"`}
	var theirs, ours []string
	for _, param := range slices.Sorted(maps.Keys(w.Params)) {
		if value, ok := params[param]; ok && value != w.Params[param] {
			theirs, ours = append(theirs, param+"="+w.Params[param]), append(ours, param+"="+value)
		}
	}
	switch {
	case name != w.Game:
		refusal.Message = fmt.Sprintf("these weights are for %s, and not for %s", w.Game, name)
	case theirs != nil:
		refusal.Message = fmt.Sprintf("these weights are for %s with %s, and not %s", name, strings.Join(theirs, " "), strings.Join(ours, " "))
		refusal.Hint = "play with -p " + strings.Join(theirs, " -p ") + ", or " + refusal.Hint
	default:
		refusal.Message = fmt.Sprintf("the rules of %s have changed since these weights were trained", name)
	}
	return refusal
}

func (w *Weights) methodIn(pr *Profile) (Method, error) {
	for _, method := range pr.allMethods() {
		if method.Name == w.Method {
			return method, nil
		}
	}
	return Method{}, &dsl.Error{File: w.file, Message: fmt.Sprintf("the weights are damaged: this game has no search %q", w.Method), Hint: trainAgain}
}
