package workbench

// Finding where two games differ.
//
// All positions are compared, level by level, for as long as half the budget lasts; a difference found
// so is the shortest, unless the rules care how a position was reached. Then random games are
// compared, some of them with moves reversed so that positions repeat. A difference found so is shrunk: turns
// are left out of it while it still shows, and further games, which may branch off from it, are cut off
// at its length.

import (
	"context"
	"errors"
	"slices"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/text/notation"
)

// Difference is the outcome of comparing two games.
type Difference struct {
	Differ   bool     `json:"differ"`
	Turns    []string `json:"turns"`    // after which they differ
	Shortest bool     `json:"shortest"` // no fewer turns would do
	Sides    []Side   `json:"sides,omitempty"`

	Depth     int  `json:"depth"`     // every position after fewer turns than this was compared
	Exhausted bool `json:"exhausted"` // no position is left beyond that depth
	Positions int  `json:"positions"` // compared level by level
	Games     int  `json:"games"`     // compared at random

	// State is the first game after the Turns.
	State *interp.State `json:"-"`
}

// Diff looks for the shortest sequence of turns after which the legal turns or the results of two games
// differ. The effort is a factor on how long it looks. If the context ends, it returns what it has.
func Diff(ctx context.Context, a, b *interp.State, seed uint64, effort float64) (*Difference, error) {
	budget := int(effort * 4_000_000)
	c, d := newComparison(ctx, a, b, seed), &Difference{Turns: []string{}}
	line, differ := c.breadthFirst(d, budget/2)
	proven := d.Depth
	if c.merged > 0 && (c.sides[0].Game().Kernel().UsesHistory() || c.sides[1].Game().Kernel().UsesHistory()) {
		proven = min(proven, c.merged)
	}
	line, differ = c.randomWalks(line, differ, proven, budget)
	d.Shortest = differ && len(line) <= proven
	if c.tooWide && !differ {
		return nil, interp.ErrTooManyTurns
	}
	if d.Differ, d.Games = differ, c.games; !differ {
		return d, nil
	}
	c.backTo(0)
	c.ctx = context.WithoutCancel(ctx) // what has been found is still worth telling
	for _, s := range c.sides {
		s.Machine().Unwatch()
	}
	c.goTo(line)
	d.Turns = textsOf(line)
	views, states := c.views(), [2]*interp.State{a.Clone(), b.Clone()}
	for _, s := range states {
		for _, turn := range d.Turns {
			if err := s.Play(turn); errors.Is(err, interp.ErrIllegal) {
				return nil, err
			}
		}
	}
	d.State, d.Sides = states[0], []Side{sideOf(views[0], views[1], states[0], states[1]), sideOf(views[1], views[0], states[1], states[0])}
	return d, nil
}

func sideOf(own, other view, s, otherState *interp.State) Side {
	side := Side{Standing: own.describe(s)}
	if len(other.turns) == 0 || own.chooser != other.chooser {
		return side
	}
	shared := map[string]bool{}
	for _, turn := range other.turns {
		shared[turn.text] = true
	}
	for _, turn := range own.turns {
		if !shared[turn.text] {
			side.Only = append(side.Only, turn.text)
		}
	}
	if side.Only != nil {
		if refusal, ok := errors.AsType[*interp.TurnError](otherState.Clone().Play(side.Only[0])); ok {
			side.Refusal = refusal.Reason
		}
	}
	return side
}

// branch is a line of turns, kept as a tree.
type branch struct {
	parent *branch
	turn   *sharedTurn
}

func (b *branch) line() (line []*sharedTurn) {
	for ; b != nil; b = b.parent {
		line = append(line, b.turn)
	}
	slices.Reverse(line)
	return line
}

// breadthFirst compares the positions level by level, and notes in d how far it came.
func (c *comparison) breadthFirst(d *Difference, budget int) (line []*sharedTurn, differ bool) {
	const mostKept = 400_000
	seen := map[[2]uint64]bool{c.keys(): true}
	for level := []*branch{nil}; len(level) > 0; d.Depth++ {
		var next []*branch
		for _, b := range level {
			if !c.within(budget) {
				return nil, false
			}
			c.goTo(b.line())
			turns, differ := c.turns()
			if !differ && (c.sampled || c.ctx.Err() != nil) {
				return nil, false
			}
			if d.Positions++; differ {
				return b.line(), true
			}
			for _, turn := range turns {
				if len(seen) >= mostKept {
					break
				}
				c.play(turn)
				if key := c.keys(); !seen[key] {
					seen[key], next = true, append(next, &branch{b, turn})
				} else if c.merged == 0 {
					c.merged = d.Depth + 1
				}
				c.backTo(len(c.line) - 1)
			}
		}
		if level = next; len(seen) >= mostKept {
			d.Depth++
			return nil, false
		}
	}
	d.Exhausted = true
	return nil, false
}

// randomWalks compares random games, and returns the shortest line to a difference that it has or can make of
// them. With one in hand, it gives up when a tenth of the budget brings no shorter one.
func (c *comparison) randomWalks(best []*sharedTurn, differ bool, shortestPossible, budget int) ([]*sharedTurn, bool) {
	for improved := c.listed; c.within(budget) && (!differ || len(best) > shortestPossible && c.listed < improved+budget/10); {
		limit := maxTurns
		if c.backTo(0); differ {
			limit = len(best) - 1
			if c.games%2 == 0 {
				c.goTo(best[:c.rng.IntN(len(best))])
			}
		}
		if c.playOn(limit, budget) {
			best, differ = c.shrink(slices.Clone(c.line)), true
			improved = c.listed
		}
	}
	return best, differ
}

const maxTurns = 1000

// differsInPlay reports whether random games show a difference.
func (c *comparison) differsInPlay(budget int) bool {
	for c.within(budget) {
		if c.backTo(0); c.playOn(maxTurns, budget) {
			return true
		}
	}
	return false
}

// playOn plays at random until the line has so many turns, and stops early where the games differ.
func (c *comparison) playOn(limit, budget int) (differ bool) {
	c.games++
	reverseFrom, lastMoves := limit, reverser{}
	if c.games%3 == 0 {
		reverseFrom = c.rng.IntN(1 << c.rng.IntN(8))
	}
	for c.within(budget) {
		turns, differ := c.turns()
		if len(turns) == 0 || len(c.line) >= limit {
			return differ
		}
		choice := c.rng.IntN(len(turns))
		if len(c.line) >= reverseFrom {
			openings := make([]kernel.Decision, len(turns))
			for i, turn := range turns {
				openings[i] = turn.decisions[0][0]
			}
			choice = lastMoves.choose(c.sides[0].Game().Kernel().Chooser(c.sides[0].Words()), openings, choice)
		}
		c.play(turns[choice])
	}
	return false
}

// shrink leaves out runs of turns, and pairs of turns that are near each other, while a difference remains.
func (c *comparison) shrink(line []*sharedTurn) []*sharedTurn {
	for shortened := true; shortened && c.ctx.Err() == nil; {
		shortened = false
		try := func(kept int, rest []*sharedTurn) {
			if c.goTo(line[:kept]); c.replays(rest) {
				if _, differ := c.turns(); differ {
					line, shortened = slices.Clone(c.line), true
				}
			}
		}
		for from := len(line) - 1; from >= 0 && c.ctx.Err() == nil; from-- {
			for gap := 1; gap <= 12 && from+gap <= len(line); gap++ {
				try(from, line[from+gap:])
				if from+gap < len(line) {
					try(from, slices.Concat(line[from+1:from+gap], line[from+gap+1:]))
				}
			}
		}
	}
	return line
}

// replays plays turns by their texts, and reports whether both games allow them all.
func (c *comparison) replays(turns []*sharedTurn) bool {
	for _, turn := range turns {
		written, err := dsl.ParseTurn(turn.text)
		again := &sharedTurn{text: turn.text}
		for side, s := range c.sides {
			steps, fault := notation.Find(s.Game().Kernel(), s.Machine(), nil, written)
			if c.listed++; steps == nil || err != nil || fault != nil {
				return false
			}
			for _, step := range steps {
				again.decisions[side] = append(again.decisions[side], step.Decision)
			}
		}
		c.play(again)
	}
	return true
}
