package own

// What the tags of a record mean.

import (
	"errors"
	"fmt"
	"slices"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/script/call"
)

// Recorded is the script's recorded(...). Package interp describes the fields.
type Recorded struct {
	Params   map[string]string
	Position string
	Moves    []dsl.RecordedMove

	Winner           string
	Draw             bool
	Scores           map[string]float64
	Margin           *float64
	Resigned, Agreed bool
	Doubt            string
}

// ReadRecord returns the script's reading of a record's tags.
func (n *Notation) ReadRecord(record *dsl.Record) (Recorded, error) {
	r := Recorded{Moves: record.Moves}
	answer, err := n.call("read_record", 0, recordFacts(record))
	fields, _ := answer.(call.Struct)
	switch problem := problemIn(answer); {
	case err != nil || answer == nil:
		return r, err
	case problem != "":
		return r, errors.New(problem)
	case fields["is_recorded"] == nil:
		return r, n.wrongResult("read_record", "None, recorded(...) or unreadable(...)", answer)
	}
	r.Params = map[string]string{}
	for _, param := range dictOf(fields["params"]) {
		r.Params[param.Key] = fmt.Sprint(param.Value)
	}
	for _, score := range dictOf(fields["scores"]) {
		if number := numberOf(score.Value); number != nil {
			if r.Scores == nil {
				r.Scores = map[string]float64{}
			}
			r.Scores[score.Key] = *number
		}
	}
	r.Position, _ = fields["position"].(string)
	r.Winner, _ = fields["winner"].(string)
	r.Doubt, _ = fields["doubt"].(string)
	r.Margin, r.Draw, r.Resigned, r.Agreed = numberOf(fields["margin"]), fields["draw"] == true, fields["resigned"] == true, fields["agreed"] == true
	if r.Winner != "" && !slices.Contains(n.kernel.Players, r.Winner) {
		return r, n.wrongResult("read_record", "one of the players as the winner", r.Winner)
	}
	if moves, given := fields["moves"].([]any); given && len(moves) != len(record.Moves) {
		return r, n.wrongResult("read_record", fmt.Sprint("a text or None for each of the ", len(record.Moves), " moves"), len(moves))
	} else if given {
		r.Moves = nil
		for i, move := range record.Moves {
			if moves[i] != nil {
				move.Text = fmt.Sprint(moves[i])
				r.Moves = append(r.Moves, move)
			}
		}
	}
	return r, nil
}

func numberOf(v any) *float64 {
	if whole, ok := v.(int); ok {
		return new(float64(whole))
	}
	return optional[float64](v)
}

func recordFacts(record *dsl.Record) call.Struct {
	tags := func(value func(dsl.Tag) any) any {
		return func() any {
			dict := call.Dict{}
			for _, tag := range record.Tags {
				if len(tag.Values) > 0 {
					dict = append(dict, call.Entry{Key: tag.Name, Value: value(tag)})
				}
			}
			return dict
		}
	}
	moves := func(part func(dsl.RecordedMove) string) any {
		return func() any {
			var texts []string
			for _, move := range record.Moves {
				texts = append(texts, part(move))
			}
			return texts
		}
	}
	return call.Struct{
		"format": string(record.Format),
		"tags":   tags(func(t dsl.Tag) any { return t.Values[0] }), "lists": tags(func(t dsl.Tag) any { return t.Values }),
		"moves": moves(func(m dsl.RecordedMove) string { return m.Text }), "colours": moves(func(m dsl.RecordedMove) string { return m.Colour }),
	}
}

// WriteTags lets the script change the tags of a record of a game, given its start and how it stands.
func (n *Notation) WriteTags(record *dsl.Record, start *core.State, end Recorded) error {
	scores := call.Dict{}
	for _, player := range n.kernel.Players {
		if score, has := end.Scores[player]; has {
			scores = append(scores, call.Entry{Key: player, Value: score})
		}
	}
	answer, err := n.call("write_record", 0, call.Struct{
		"format": string(record.Format), "start": n.describe(start.Words(), 0), "set_up": end.Position != "",
		"winner": orNone(end.Winner), "draw": end.Draw, "resigned": end.Resigned, "scores": scores,
	})
	if _, isDict := answer.(call.Dict); err == nil && answer != nil && !isDict {
		return n.wrongResult("write_record", "a dict of tags", answer)
	}
	for _, tag := range dictOf(answer) {
		record.SetTag(tag.Key, textsOf(tag.Value)...)
	}
	return err
}
