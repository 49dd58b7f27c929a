package workbench

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/record"
	"example.org/rules/interp/internal/text/notation"
	"example.org/rules/interp/wording"
)

// comparison plays two games side by side, turn by written turn.
type comparison struct {
	ctx     context.Context
	sides   [2]*core.State // their machines are moved, and put back
	rng     *rand.Rand
	line    []*sharedTurn // what both have played
	listed  int           // turns so far, which is the measure of effort
	games   int
	tooWide bool // a position had too many turns to compare
	sampled bool // one had so many more that only some were compared
	merged  int  // the fewest turns that led to a position which had been compared already
}

// sharedTurn is a turn that both games allow.
type sharedTurn struct {
	text      string
	decisions [2][]kernel.Decision
}

// view is what a player can tell of a position without looking at the board.
type view struct {
	chooser   int
	standings []standing
	over      bool
	scores    string
	fault     error
	turns     []listedTurn // by text, with every route
	merged    int          // how many of those count as an earlier one
}

type listedTurn struct {
	text      string
	decisions []kernel.Decision
	weight    int
}

func newComparison(ctx context.Context, a, b *interp.State, seed uint64) *comparison {
	c := &comparison{ctx: ctx, sides: [2]*core.State{(*core.State)(a.Clone()), (*core.State)(b.Clone())}, rng: rand.New(rand.NewPCG(seed, 0))}
	for _, s := range c.sides {
		s.Machine().Watch(ctx)
	}
	return c
}

func (c *comparison) within(budget int) bool {
	return c.listed < budget && !c.tooWide && c.ctx.Err() == nil
}

// standing is how a finished game has gone for one player.
type standing struct {
	place       int
	wins, draws bool
}

// views returns the position in both games.
func (c *comparison) views() [2]view {
	wide := isWide(c.sides[0], 1) || isWide(c.sides[1], 1)
	return [2]view{c.view(0, wide), c.view(1, wide)}
}

func (c *comparison) view(side int, wide bool) (v view) {
	g, m := c.sides[side].Game().Kernel(), c.sides[side].Machine()
	v.chooser = g.Chooser(m.State())
	if ending := g.EndingOf(m.State()); ending != nil {
		v.over = true
		for player := range g.Players {
			v.standings = append(v.standings, standing{g.Place(m.State(), player), g.Wins(m.State(), player), g.IsDraw(m.State())})
		}
		for player := 0; ending.Scored && player < len(g.Players); player++ {
			v.scores += fmt.Sprintf(" %v", g.Score(m.State(), player))
		}
	}
	merges, outcomes := g.Merges(m.State()), kernel.Reached{}
	visit := func(steps []notation.Step) bool {
		turn := listedTurn{notation.Text(steps), notation.DecisionsOf(steps), 1}
		for _, d := range turn.decisions {
			turn.weight *= g.Weight(d)
		}
		if merges && !outcomes.Add(g, m, true) {
			v.merged++
		}
		v.turns = append(v.turns, turn)
		return len(v.turns) < notation.MaxListed && c.ctx.Err() == nil
	}
	if wide {
		const cost = 200 // of a turn that is drawn and found, against one that is listed
		merges, c.sampled, c.listed = false, true, c.listed+2*cost*sampledTurns
		v.fault = c.walkSample(side, visit)
	} else {
		v.fault = notation.WalkRoutes(g, m, nil, visit)
	}
	if c.listed += 2 + len(v.turns); len(v.turns) == notation.MaxListed {
		v.turns, c.tooWide = nil, true
	}
	slices.SortStableFunc(v.turns, func(a, b listedTurn) int { return cmp.Compare(a.text, b.text) })
	v.turns = slices.CompactFunc(v.turns, func(a, b listedTurn) bool { return a.text == b.text })
	return v
}

func (v view) totalWeight() (total int) {
	for _, turn := range v.turns {
		total += turn.weight
	}
	return total
}

// agrees compares players by their seats, so that renaming one makes no difference.
func (v view) agrees(w view) bool {
	vTotal, wTotal := v.totalWeight(), w.totalWeight()
	return v.chooser == w.chooser && v.over == w.over && slices.Equal(v.standings, w.standings) &&
		v.scores == w.scores && (v.fault == nil) == (w.fault == nil) && v.merged == w.merged &&
		slices.EqualFunc(v.turns, w.turns, func(a, b listedTurn) bool { return a.text == b.text && a.weight*wTotal == b.weight*vTotal })
}

// turns returns the legal turns, unless the games differ here.
func (c *comparison) turns() (shared []*sharedTurn, differ bool) {
	views := c.views()
	a, b := views[0], views[1]
	if c.ctx.Err() != nil {
		return nil, false
	}
	if c.tooWide || !a.agrees(b) {
		return nil, !c.tooWide
	}
	for i, turn := range a.turns {
		shared = append(shared, &sharedTurn{turn.text, [2][]kernel.Decision{turn.decisions, b.turns[i].decisions}})
	}
	return shared, false
}

func (c *comparison) play(turn *sharedTurn) {
	for side, decisions := range turn.decisions {
		for _, d := range decisions {
			c.sides[side].Machine().Apply(d)
		}
	}
	c.line = append(c.line, turn)
}

// backTo takes back all but so many turns.
func (c *comparison) backTo(turns int) {
	for _, turn := range c.line[turns:] {
		for side, decisions := range turn.decisions {
			for range decisions {
				c.sides[side].Machine().Undo()
			}
		}
	}
	c.line = c.line[:turns]
}

// goTo plays the line, from where it parts from the present one.
func (c *comparison) goTo(line []*sharedTurn) {
	common := 0
	for common < min(len(line), len(c.line)) && line[common] == c.line[common] {
		common++
	}
	c.backTo(common)
	for _, turn := range line[common:] {
		c.play(turn)
	}
}

func (c *comparison) keys() (keys [2]uint64) {
	for side, s := range c.sides {
		keys[side] = s.Game().Kernel().Key(s.Words())
	}
	return keys
}

func textsOf(line []*sharedTurn) []string {
	texts := make([]string, len(line))
	for i, turn := range line {
		texts[i] = turn.text
	}
	return texts
}

// Side is how one of two games stands where they differ.
type Side struct {
	Standing string   `json:"standing"`          // who is to move, or the result, or the fault
	Only     []string `json:"only,omitempty"`    // the turns that the other game does not allow
	Refusal  string   `json:"refusal,omitempty"` // why the other game refuses the first of them
}

// describe words how a game stands, with the odds if chance is to move.
func (v view) describe(s *interp.State) string {
	result := s.Result()
	switch {
	case v.fault != nil:
		return "the rules fail: " + problemOf(v.fault).Message
	case v.over && v.scores != "":
		return fmt.Sprintf("%v: %s (scores%s)", result, result.Reason, v.scores)
	case result.Places != nil:
		return fmt.Sprintf("%v: %s (%s)", result, result.Reason, strings.Join(record.Places(result), ", "))
	case v.over:
		return fmt.Sprintf("%v: %s", result, result.Reason)
	case v.merged > 0:
		return fmt.Sprintf("%s to move, with %d routes that count as %s", s.Player(), len(v.turns), wording.Count(len(v.turns)-v.merged, "turn"))
	case v.chooser != kernel.Chance:
		return s.Player() + " to move"
	}
	var odds []string
	for _, turn := range v.turns {
		odds = append(odds, fmt.Sprintf("%s %d/%d", turn.text, turn.weight, v.totalWeight()))
	}
	return "chance to move: " + strings.Join(odds, ", ")
}
