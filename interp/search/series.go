package search

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/opponent"
)

// Series is a number of games between bots. Unless Options.Think or hard's default time bounds a search,
// each game depends only on Options.Seed and its own number, whichever thread or shard plays it.
type Series struct {
	Options
	Start       *interp.State
	Levels      []string // by player
	Rotate      bool     // each game, every bot moves on to the next seat
	Games       int
	MaxTurns    int
	RandomTurns int  // the first so many turns of each game are random
	Details     bool // fill in Tally.Details
	Judged      int  // with Details, the first so many games count for Details.Lead

	// Of every Shards games, only the one numbered Shard (from 1) is played. Zero is all of them.
	Shard, Shards int
	// Played, if not nil, is called after each game, from any goroutine.
	Played func()
}

// Size returns how many games the shard has.
func (s *Series) Size() int {
	shards := max(s.Shards, 1)
	return (s.Games - max(s.Shard, 1) + shards) / shards
}

// Run plays the games. If the context ends, it returns the tally of the finished ones and the context's error.
func (s *Series) Run(ctx context.Context) (*Tally, error) {
	for _, level := range s.Levels {
		if _, err := New(level, s.Options); err != nil {
			return nil, err
		}
	}
	start := (*core.State)(s.Start)
	shared, err := s.prepare(ctx, start)
	if err != nil {
		return nil, err
	}
	judging, err := s.prepareJudge(ctx, start)
	if err != nil {
		return nil, err
	}
	tables := make([]*table, max(min(core.Threads(s.Threads), s.Size()), 1))
	group, playing := errgroup.WithContext(ctx)
	var taken atomic.Int64
	for i := range tables {
		t := s.newTable(start, shared, core.Threads(s.Threads)/len(tables))
		tables[i], t.judging = t, judging
		group.Go(func() error {
			for n := int(taken.Add(1)); n <= s.Size() && playing.Err() == nil; n = int(taken.Add(1)) {
				if err := t.play(playing, (n-1)*max(s.Shards, 1)+max(s.Shard, 1)-1); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	total := tables[0].recorder.close()
	for _, t := range tables[1:] {
		total.Add(t.recorder.close())
	}
	if total.Games < int64(s.Size()) || slices.ContainsFunc(tables, func(t *table) bool { return t.recorder.machine.Interrupted() != nil }) {
		return total, ctx.Err()
	}
	return total, nil
}

// prepare returns what all the bots will know, so that no game learns from another.
func (s *Series) prepare(ctx context.Context, start *core.State) (*opponent.Knowledge, error) {
	if !slices.ContainsFunc(s.Levels, func(level string) bool { return level != random }) {
		return nil, nil
	}
	shared, err := opponent.ForSeries(ctx, start.Game(), s.limits(), s.Weights.unwrap())
	if err == nil && slices.Contains(s.Levels, hard) {
		shared.Pretrain(ctx, start.Machine(), s.limits())
	}
	return shared, err
}

// table is where one goroutine plays.
type table struct {
	*Series
	start     *core.State
	knowledge *opponent.Knowledge
	judging   *opponent.Knowledge // nil if no game is judged
	threads   int                 // of each bot
	machine   *engine.Machine
	decisions []kernel.Decision
	recorder  *recorder
}

func (s *Series) newTable(start *core.State, shared *opponent.Knowledge, threads int) *table {
	return &table{
		Series: s, start: start, knowledge: shared, threads: threads,
		machine: start.Machine().Clone(), recorder: newRecorder(start, s.Details),
	}
}

// play plays the game with the given number, from 0, and records it unless the context ends first.
func (t *table) play(ctx context.Context, number int) error {
	game, m := t.start.Game(), t.machine
	rng := engine.NewRand(t.Seed*0x9e3779b97f4a7c15 + uint64(number))
	bots, shift := t.seat(number, rng)
	limits := t.limits()
	limits.Threads = t.threads
	m.Unwatch()
	m.CopyFrom(t.start.Machine())
	t.decisions = t.decisions[:0]
	var past *core.State // which only secrets need
	if game.Kernel().HasSecrets() {
		past = t.start.Clone()
	}
	var opening [][]kernel.Decision
	turns, opener := 0, kernel.Chance
	for ; turns < t.MaxTurns && !m.Over(); turns++ {
		var turn []kernel.Decision
		var err error
		player := m.Chooser()
		if player < 0 || turns < t.RandomTurns {
			turn, err = opponent.RandomTurn(ctx, game.Kernel(), m, rng)
		} else if past != nil {
			turn, err = bots[player].TurnIn(ctx, past, limits, nil)
		} else {
			turn, err = bots[player].Turn(ctx, game, m, limits, nil)
		}
		m.Watch(ctx)
		for _, d := range turn {
			if m.Apply(d); past != nil {
				past.Apply(d)
			}
		}
		if m.Interrupted() != nil {
			return nil
		}
		if t.decisions = append(t.decisions, turn...); opener == kernel.Chance {
			opening, opener = append(opening, turn), player
		}
		if err == nil {
			err = m.Err()
		}
		if err != nil {
			return fmt.Errorf("%w\n  this happened in game %d, after: %s", err, number+1, t.history())
		}
		if ctx.Err() != nil {
			return nil
		}
	}
	if t.judging != nil && number < t.Judged {
		lead := t.judge(ctx, uint64(number), turns)
		if ctx.Err() != nil {
			return nil
		}
		t.recorder.Details.Lead.add(lead)
	}
	if t.Details && opener != kernel.Chance {
		t.recorder.countOpening(m.State(), opening, opener)
	}
	t.recorder.record(ctx, m.State(), t.decisions, turns, shift)
	if t.Played != nil {
		t.Played()
	}
	return nil
}

// seat returns the bots by player, and how many seats they have moved on.
func (t *table) seat(number int, rng *engine.Rand) (bots []*opponent.Bot, shift int) {
	if t.Rotate {
		shift = number % len(t.Levels)
	}
	bots = make([]*opponent.Bot, len(t.Levels))
	known := t.knowledge.ForGame(t.limits())
	for i, level := range t.Levels {
		bots[(i+shift)%len(bots)] = &opponent.Bot{Level: level, Rand: rng, Knowledge: known}
	}
	return bots, shift
}

// history writes the turns of the game in progress.
func (t *table) history() string {
	s := t.start.Clone()
	for _, d := range t.decisions {
		s.Apply(d)
	}
	return strings.Join(s.TurnTexts(), " ")
}
