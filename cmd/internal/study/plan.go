// Package study runs self-play over the settings of a game, splits it into shards and puts them together
// again, and reports the result as a table, JSON, CSV or a web page.
package study

import (
	"context"
	"sync/atomic"
	"time"

	"example.org/rules/cmd/internal/trained"
	"example.org/rules/interp"
	"example.org/rules/interp/search"
)

// Plan is everything that the games of a study depend on. Shards belong together if their plans are equal.
type Plan struct {
	Game        string            `json:"game"`
	Title       string            `json:"title"`
	Script      string            `json:"script"` // a fingerprint
	Program     string            `json:"program"`
	Params      map[string]string `json:"params"` // without those that vary
	Vary        []Axis            `json:"vary"`
	Position    string            `json:"position"`
	After       []string          `json:"after"`
	Level       string            `json:"level"`
	Bots        map[string]string `json:"bots"` // the players who have another level
	Nodes       uint64            `json:"nodes"`
	Think       time.Duration     `json:"think"`
	Seed        uint64            `json:"seed"`
	Games       int               `json:"games"` // of each variant
	MaxTurns    int               `json:"max_turns"`
	RandomTurns int               `json:"random_turns"`
	Ladder      []string          `json:"ladder,omitempty"`  // Level is the last of them
	Judged      int               `json:"judged,omitempty"`  // the games of each variant that the lead is followed in
	Weights     []string          `json:"weights,omitempty"` // by variant: the checksum of those that hard has
}

// Study is a plan with what has been played of it.
type Study struct {
	Plan    Plan            `json:"plan"`
	Shard   int             `json:"shard"` // from 1
	Shards  int             `json:"shards"`
	Tallies []*search.Tally `json:"tallies"` // as Variants(Plan.Vary), each at every level; fewer if the study was interrupted

	Skill []*search.Tally `json:"skill,omitempty"` // of each variant, each level against the one below; nil with one team
}

// series returns the games of one variant.
func (s *Study) series() *search.Series {
	p := &s.Plan
	return &search.Series{
		Options: search.Options{Nodes: p.Nodes, Think: p.Think, Seed: p.Seed},
		Games:   p.Games, MaxTurns: p.MaxTurns, RandomTurns: p.RandomTurns, Details: true, Judged: p.Judged,
		Shard: s.Shard, Shards: s.Shards,
	}
}

// size returns the lengths of Tallies and of Skill in a finished study.
func (p *Plan) size() (tallies, skill int) {
	return countVariants(p.Vary) * len(p.levels()), countVariants(p.Vary) * (len(p.levels()) - 1)
}

// Run plays from the start of each variant. If the context ends, it keeps the finished games and returns
// the context's error.
func (s *Study) Run(ctx context.Context, starts []*interp.State, weights trained.Set, threads int, progress func(done, all int)) error {
	var done atomic.Int64
	levels, variants := s.Plan.levels(), Variants(s.Plan.Vary)
	tallies, skill := s.Plan.size()
	run := func(series *search.Series, variant int, into *[]*search.Tally) error {
		series.Threads, series.Played = threads, func() { progress(int(done.Add(1)), series.Size()*(tallies+skill)) }
		series.Weights, _ = weights.For(series.Start.Game()) // the plan has found them
		tally, err := series.Run(ctx)
		if tally == nil {
			return InVariant(err, variants[variant])
		}
		*into = append(*into, tally)
		return err
	}
	for at := range tallies {
		series := s.series()
		series.Start = starts[at/len(levels)]
		series.Levels = Seats(series.Start.Game(), levels[at%len(levels)], s.Plan.Bots)
		if err := run(series, at/len(levels), &s.Tallies); err != nil {
			return err
		}
	}
	for at := range skill {
		if series := s.skillSeries(at, starts); series == nil {
			s.Skill = append(s.Skill, nil)
		} else if err := run(series, at/(len(levels)-1), &s.Skill); err != nil {
			return err
		}
	}
	return nil
}

// Seats returns the level of each player: their own, or else the usual one.
func Seats(game *interp.Game, usual string, own map[string]string) (levels []string) {
	for _, player := range game.Players() {
		level, ok := own[player]
		if !ok {
			level = usual
		}
		levels = append(levels, level)
	}
	return levels
}
