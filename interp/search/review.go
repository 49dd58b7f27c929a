package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/opponent"
)

// The marks of a [Review].
const (
	Mistake = "mistake" // the turn cost at least 0.15
	Blunder = "blunder" // it cost at least 0.3, and left its player no better off than the others
)

const (
	suspectCost = 0.1
	mistakeCost = 0.15
	blunderCost = 0.3

	reviewThink   = 200 * time.Millisecond
	learningTurns = 10 // how many turns' time a reviewer spends on a game before its first review
)

// A Review is an opinion of a position, and of the turn that led to it.
type Review struct {
	Chances []float64 `json:"chances"` // by player: 1 is a win, 0 a loss, and a draw is shared
	Proven  bool      `json:"proven"`

	// The rest is empty unless the turn is marked.
	Mark   string  `json:"mark,omitempty"`
	Better string  `json:"better,omitempty"` // a turn
	Cost   float64 `json:"cost,omitempty"`   // how much more of a chance that would have left the player
}

// Reviewer searches as hard does, for one goroutine at a time. Asked for a game's turns in order, it searches each once.
type Reviewer struct {
	limits opponent.Limits
	game   *core.Game
	bot    opponent.Bot
	judge  *opponent.Judge

	latest   []kernel.Decision // those that led to the latest position reviewed
	latestAt uint64            // its key
	assessed opponent.Assessment
}

// NewReviewer returns a reviewer. Unless Options.Think or Options.Nodes bounds it, it takes a fifth of a second for a
// position. Before its first review in a game, it learns for ten times its time.
func NewReviewer(options Options) *Reviewer {
	if options.Think <= 0 && options.Nodes == 0 {
		options.Think = reviewThink
	}
	return &Reviewer{limits: options.limits(), bot: opponent.Bot{Level: hard, Rand: engine.NewRand(options.Seed), Weights: options.Weights.unwrap()}}
}

// String says at which strength it reviews.
func (r *Reviewer) String() string {
	text := "level " + hard
	if r.bot.Weights != nil {
		text += ", trained"
	}
	if r.limits.Nodes != 0 {
		text += fmt.Sprintf(", %d nodes a turn", r.limits.Nodes)
	}
	if r.limits.Think > 0 {
		text += fmt.Sprintf(", %v a turn", r.limits.Think)
	}
	return text
}

// Review reviews the position after the state's last whole turn, and that turn. It leaves the state as it was.
func (r *Reviewer) Review(ctx context.Context, state *interp.State) (Review, error) {
	if err := cmp.Or(seesTooMuch(state.Game(), "a review"), state.Err()); err != nil {
		return Review{}, err
	}
	s := (*core.State)(state).Clone()
	if len(s.Begun()) > 0 {
		s.Undo()
	}
	err := r.learn(ctx, s.Game())
	if err != nil {
		return Review{}, err
	}
	before := s.Clone()
	var was opponent.Assessment
	if before.Undo() && before.Machine().Chooser() != kernel.Chance {
		if was, err = r.assess(ctx, before); err != nil {
			return Review{}, err
		}
	}
	now, err := r.assess(ctx, s)
	if err != nil {
		return Review{}, err
	}
	g := r.game.Kernel()
	review := Review{Proven: now.Proven}
	for player := range g.Players {
		review.Chances = append(review.Chances, now.Values[g.Team(player)])
	}
	if team := g.Team(before.Machine().Chooser()); was.Values != nil && was.Values[team]-now.Values[team] >= suspectCost {
		err = r.mark(ctx, &review, before, s.Machine().Key(), now)
	}
	return review, cmp.Or(err, ctx.Err())
}

func (r *Reviewer) learn(ctx context.Context, game *core.Game) error {
	if r.game == game {
		return nil
	}
	known, err := opponent.ForSeries(ctx, game, r.limits, r.bot.Weights)
	if err != nil {
		return err
	}
	if known.LearnOnce(ctx, game.Program().NewMachine(), r.limits, learningTurns); ctx.Err() != nil {
		return ctx.Err()
	}
	r.game, r.bot.Knowledge, r.assessed = game, known, opponent.Assessment{}
	r.judge = known.NewJudge(uint64(r.bot.Rand.Below(1<<31 - 1)))
	return nil
}

func (r *Reviewer) assess(ctx context.Context, s *core.State) (opponent.Assessment, error) {
	var made []kernel.Decision
	for _, played := range s.Played() {
		made = append(made, played.Decision)
	}
	if r.assessed.Values != nil && r.latestAt == s.Machine().Key() && slices.Equal(r.latest, made) {
		return r.assessed, nil
	}
	assessed, err := r.judge.Assess(ctx, s.Machine(), r.limits)
	if err = cmp.Or(ctx.Err(), err); err == nil {
		r.latest, r.latestAt, r.assessed = made, s.Machine().Key(), assessed
	}
	return assessed, err
}

// mark compares the position that was reached with that after the best turn. The fall from the position before will
// not do: a search from one turn later sees further, and may only have noticed what was so already.
func (r *Reviewer) mark(ctx context.Context, review *Review, before *core.State, reached uint64, now opponent.Assessment) error {
	m := before.Machine().Clone()
	team := r.game.Kernel().Team(m.Chooser())
	best, err := r.bot.Turn(ctx, r.game, m, r.limits, nil)
	if err != nil {
		return err
	}
	m.Watch(ctx)
	for _, d := range best {
		m.Apply(d)
	}
	if m.Key() == reached {
		return nil
	}
	other, err := r.judge.Assess(ctx, m, r.limits)
	if err != nil {
		return err
	}
	cost := other.Values[team] - now.Values[team]
	if cost < mistakeCost {
		return nil
	}
	review.Mark, review.Better, review.Cost = Mistake, before.Write(best)[0], cost
	if cost >= blunderCost && !r.isAhead(now.Values, team) {
		review.Mark = Blunder
	}
	return nil
}

func (r *Reviewer) isAhead(values []float64, team int) bool {
	if len(values) == 1 {
		values = []float64{values[0], 1 - values[0]}
	}
	first, margin := leaderOf(values)
	return first == team && margin >= ahead*r.judge.WinningMargin()
}
