package study

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp/search"
)

const (
	shardFormat  = "rules-shard"
	shardVersion = 2 // version 1 lacks the ladder, the lead and the openings

	// MostShards bounds the N of --shard I/N.
	MostShards = 100_000
)

// shardFile is one JSON object. Its checksum is of the values, so the file may be reformatted.
type shardFile struct {
	shardHead
	Study
	Partial  bool   `json:"partial,omitempty"` // for other readers: the tallies tell it too
	Checksum string `json:"checksum"`
}

type shardHead struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// ShardFile returns what [ReadShard] reads, as a value for encoding/json.
func (s *Study) ShardFile() any {
	return shardFile{shardHead{shardFormat, shardVersion}, *s, !s.finished(), s.checksum()}
}

func (s *Study) checksum() string {
	data, _ := json.Marshal(s) // it holds nothing that JSON cannot
	return fmt.Sprintf("%x", sha256.Sum256(data))[:16]
}

// Shard is a part of a study, with the file that it came from.
type Shard struct {
	File string
	*Study
	version int
}

// ReadShard reads the contents of a shard file.
func ReadShard(name string, data []byte) (Shard, error) {
	refuse := func(hint, format string, args ...any) (Shard, error) {
		return Shard{}, &dsl.Error{File: name, Message: fmt.Sprintf(format, args...), Hint: hint}
	}
	const again = "run that shard again"
	text, err := dsl.Decode(name, data)
	if err != nil {
		return Shard{}, err
	}
	if strings.TrimSpace(text) == "" {
		return refuse(again, "the file is empty")
	}
	// Decode tidies spaces, also those within a script's own words, so it is used only where it must be.
	if data = bytes.TrimPrefix(data, []byte("\ufeff")); !json.Valid(data) {
		data = []byte(text)
	}
	var head shardHead
	var file shardFile
	var syntax *json.SyntaxError
	err = json.Unmarshal(data, &head)
	switch {
	case errors.As(err, &syntax) && strings.Contains(text, shardFormat):
		return Shard{}, &dsl.Error{
			File: name, Line: 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n")),
			Message: "the shard is cut short, or has other text in it: " + err.Error(), Hint: again + ", with --output FILE",
		}
	case head.Format != shardFormat:
		return refuse(`shards are written by "rules analyze --shard I/N"`, "this is not a shard")
	case err == nil && (head.Version < 1 || head.Version > shardVersion):
		return refuse("merge it with the program that wrote it", "this shard has format version %d, and this program reads up to version %d", head.Version, shardVersion)
	case json.Unmarshal(data, &file) != nil || file.Checksum != file.checksum() || !file.sound():
		return refuse(again, "the shard has been changed or damaged")
	}
	return Shard{name, &file.Study, head.Version}, nil
}

// sound reports whether the study can be merged and reported.
func (s *Study) sound() bool {
	variants := countVariants(s.Plan.Vary)
	tallies, skill := s.Plan.size()
	if ladder, _ := ParseLadder(strings.Join(s.Plan.Ladder, ",")); !slices.Equal(ladder, s.Plan.Ladder) || s.Plan.Ladder != nil && ladder == nil {
		return false
	}
	return 1 <= s.Shard && s.Shard <= s.Shards && s.Shards <= MostShards && 1 <= variants && variants <= mostVariants &&
		len(s.Tallies) <= tallies && !slices.ContainsFunc(s.Tallies, func(t *search.Tally) bool { return !soundTally(t) }) &&
		len(s.Skill) <= skill && !slices.ContainsFunc(s.Skill, func(t *search.Tally) bool { return t != nil && (t.Lengths == nil || t.Details != nil) })
}

func soundTally(t *search.Tally) bool {
	if t == nil || t.Details == nil || t.Lengths == nil || t.Places != nil && len(t.Places) != len(t.Players) ||
		t.Scores != nil && len(t.Scores) != len(t.Players) {
		return false
	}
	players := len(t.Players)
	if players == 0 || len(teamsOf(t)) != players || slices.ContainsFunc(t.Details.Openings, func(o search.Opening) bool {
		return len(o.Wins) != players || o.Player < 0 || o.Player >= players
	}) {
		return false
	}
	for turns := range t.Lengths {
		if turns < 0 || turns > MostTurns {
			return false
		}
	}
	return !slices.ContainsFunc(t.Details.Lines, func(line [2]int) bool {
		return min(line[0], line[1]) < 0 || max(line[0], line[1]) >= len(t.Details.Points)
	})
}
