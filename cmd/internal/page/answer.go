package page

import (
	"bytes"
	"encoding/json"
	"fmt"

	"example.org/rules/dsl"
)

// An Answer is what a page gets. A fault in a script or a saved game is a Problem, and not a failed request.
type Answer struct {
	Value   []byte   `json:"-"` // JSON
	Problem string   `json:"problem,omitempty"`
	Version string   `json:"version,omitempty"` // of the script; for whoever watches its files to fill in
	Files   []string `json:"-"`                 // that the answer depends on, which the page is not told

	Warnings []*dsl.Error `json:"-"` // of the script and the start position; a page has them in its view
	Standing *Standing    `json:"-"` // with a view of a game at a [Table]
	Kept     *Kept        `json:"-"` // for the host to hold in place of the request's
}

// Standing is how a game at a table stands after a request.
type Standing struct {
	Title   string
	Players []string
	Movers  []string // those who have played a turn
	Next    string   // who chooses after the last turn, or for whom the dice are rolled; "" in a view of an earlier one
	Rolling bool
	Secret  bool       // the game has secrets
	Steps   []string   // of the turn in progress
	Dropped string     // why the script, since it was edited, refuses one of the turns
	Saved   *dsl.Saved // nil if the request has changed nothing, and the game has its file already
}

// AnswerOf returns the answer that holds a value, or else an error.
func AnswerOf(value any, err error) Answer {
	var data bytes.Buffer
	if err == nil {
		encoder := json.NewEncoder(&data)
		encoder.SetEscapeHTML(false) // it is never taken for a page, and a drawing has many angle brackets
		err = encoder.Encode(value)
	}
	if err != nil {
		return Answer{Problem: err.Error()}
	}
	return Answer{Value: data.Bytes()}
}

// JSON returns the answer as the page reads it. The value goes in as it is, since encoding/json would parse
// it again.
func (a Answer) JSON() []byte {
	if len(a.Value) == 0 {
		data, _ := json.Marshal(a) // strings cannot fail
		return append(data, '\n')
	}
	return fmt.Appendf(nil, `{"version":%q,"value":%s}`, a.Version, a.Value)
}

// JSONForHost is JSON with what is to be kept, for a host in the browser itself.
func (a Answer) JSONForHost() []byte {
	if a.Kept == nil {
		return a.JSON()
	}
	kept, _ := json.Marshal(a.Kept) // strings cannot fail
	return fmt.Appendf(nil, `{"kept":%s,%s`, kept, a.JSON()[1:])
}
