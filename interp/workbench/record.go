package workbench

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/coverage"
	"example.org/rules/interp/internal/eval/reference"
	"example.org/rules/interp/internal/record"
	"example.org/rules/interp/internal/text/notation"
)

// Record returns golden cases, without a game line, in which every rule and ending matters, and the gaps
// for which it found no case. It fails if the rules do.
func Record(ctx context.Context, loaded *interp.Game, seed uint64, effort float64) (cases string, gaps []Gap, err error) {
	game := (*core.Game)(loaded)
	x := newExplorer(game, seed)
	if x.explore(ctx, int(effort*playingEffort)); len(x.faults) > 0 {
		return "", nil, fmt.Errorf("%w\nafter: %s", x.faults[0].err, strings.Join(x.faults[0].replay(game).TurnTexts(), " "))
	}
	clear(x.stats.least) // a case may set up what play has not shown
	x.vetsStarts = true
	x.synthesise(ctx, int(effort*playingEffort), func(coverage.Part) bool { return true })
	if err := ctx.Err(); err != nil {
		return "", nil, err
	}
	var w caseWriter
	titles := map[string]int{}
	w.start(ctx, game.Start())
	for i, p := range x.inv.Parts {
		if x.witnesses[i] == nil {
			gaps = append(gaps, gapOf(p))
			continue
		}
		title := dsl.Printable(p.String())
		if titles[title]++; titles[title] > 1 {
			title += fmt.Sprintf(", number %d", titles[title])
		}
		if err := ctx.Err(); err != nil {
			return "", nil, err
		}
		w.Case(title)
		w.witness(x.witnesses[i].replay(game), p.Kind)
	}
	return w.String(), gaps, ctx.Err()
}

// caseWriter chooses what a case checks.
type caseWriter struct{ record.Writer }

func (w *caseWriter) start(ctx context.Context, s *core.State) {
	const mostDepth, mostCounted = 4, 5000
	w.Case("the start")
	w.Remembered(nil, s)
	w.standing(s, true)
	for depth, count := 1, uint64(1); depth <= mostDepth && count > 0 && count < mostCounted && !isWide(s, depth); depth++ {
		var err error
		if count, err = s.Perft(ctx, depth, 1); err != nil {
			return
		}
		w.Add(record.Perft(depth, count))
	}
}

// witness writes the case for a part that has mattered in the latest decision of s, or just after it.
func (w *caseWriter) witness(s *core.State, of coverage.Kind) {
	for len(s.Begun()) > 0 {
		decisions := notation.Decisions(s.Machine())
		if len(decisions) == 0 {
			break
		}
		s.Apply(decisions[len(decisions)-1])
	}
	turns := s.Turns()
	if len(turns) == 0 {
		w.leadUp(s, nil)
		w.standing(s, true)
		return
	}
	last, before := turns[len(turns)-1], s.Clone()
	before.Undo()
	w.leadUp(before, func(setUp *core.State) bool {
		for _, p := range last {
			if !slices.Contains(setUp.Machine().Decisions(nil), p.Decision) {
				return false
			}
			setUp.Apply(p.Decision)
		}
		return slices.Equal(setUp.Words(), s.Words())
	})
	w.turns(before)
	w.Play(notation.Text(core.StepsOf(last)))
	w.points(before, s)
	w.Remembered(before, s)
	w.standing(s, of == coverage.Condition)
}

// leadUp writes the way to a position. After many turns it sets the position up, if the case goes on the same
// without the history.
func (w *caseWriter) leadUp(s *core.State, goesOnTheSame func(*core.State) bool) {
	const mostPlayed, perLine = 8, 12
	game, turns, start := s.Game(), s.TurnTexts(), s.StartWords()
	if len(turns) > mostPlayed {
		setUp, err := game.SetUp(game.Positions().Write(s.Machine().Snapshot()), nil)
		if err == nil && setUp.Warnings() == nil && slices.Equal(legalTurns(setUp), legalTurns(s)) && goesOnTheSame(setUp) {
			start, turns = s.Machine().Snapshot(), nil
		}
	}
	if !slices.Equal(start, game.Kernel().NewState()) {
		w.Add(game.Positions().Lines(reference.From(game.Kernel(), start).Snapshot())...)
	}
	for some := range slices.Chunk(turns, perLine) {
		w.Play(some...)
	}
}

// mostWritten is how many turns a case lists.
const mostWritten = 40

// legalTurns returns the legal turns, but only one more than a case lists.
func legalTurns(s *core.State) (texts []string) {
	_ = s.Walk(func(steps []notation.Step) bool { // a fault shows when the case is run
		texts = append(texts, notation.Text(steps))
		return len(texts) <= mostWritten
	})
	slices.Sort(texts)
	return slices.Compact(texts)
}

func (w *caseWriter) turns(s *core.State) {
	if texts := legalTurns(s); len(texts) <= mostWritten {
		w.Moves(texts)
	} else if isWide(s, 1) {
		return
	} else if count, err := s.Perft(context.Background(), 1, 1); err == nil {
		w.Add(record.Perft(1, count))
	}
}

// points writes what stands on the points that a turn has changed.
func (w *caseWriter) points(before, after *core.State) {
	g := after.Game().Kernel()
	for _, p := range g.Board.Order {
		if name := g.Board.Points[p].Name; g.At(after.Words(), p) != g.At(before.Words(), p) {
			w.Add(record.At(name, (*interp.State)(after).At(name), true))
		}
	}
}

func (w *caseWriter) standing(s *core.State, withTurns bool) {
	state := (*interp.State)(s)
	if result := state.Result(); result.Over {
		w.Outcome(result)
	} else if w.Add(record.Turn(state.Player())); withTurns {
		w.turns(s)
	}
}
