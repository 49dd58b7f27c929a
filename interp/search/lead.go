package search

// Who is ahead in the course of a game. One judge serves for all levels, so that their figures can be compared.

import (
	"context"
	"slices"

	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/opponent"
)

// The margins over the next team by which one is ahead, and far ahead, as parts of a winner's. Of two teams, that is
// 60% and 75%.
const (
	ahead    = 0.2
	farAhead = 0.5
)

const judgedPositions = 100 // of one game, evenly spread

var judgeLimits = opponent.Limits{Nodes: 100, Threads: 1}

// prepareJudge returns nil if this shard has no game to judge, or a judge would see more than the players.
func (s *Series) prepareJudge(ctx context.Context, start *core.State) (*opponent.Knowledge, error) {
	if !s.Details || s.Judged < max(s.Shard, 1) || start.Game().Kernel().NumTeams() < 2 || start.Game().Kernel().HasSecrets() {
		return nil, nil
	}
	known, err := opponent.ForSeries(ctx, start.Game(), judgeLimits, s.Weights.unwrap())
	if err == nil {
		known.Pretrain(ctx, start.Machine(), judgeLimits)
	}
	return known, err
}

// judge goes through the game that has just been played, which had so many turns.
func (t *table) judge(ctx context.Context, seed uint64, turns int) Lead {
	judge, m := t.judging.NewJudge(seed), t.start.Machine().Clone()
	m.Watch(ctx)
	var course [][]float64
	stride := 1 + (turns-1)/judgedPositions
	for _, d := range t.decisions {
		if !m.Apply(d) && !m.Over() {
			continue
		}
		if turns--; turns%stride == 0 {
			assessment, err := judge.Assess(ctx, m, judgeLimits)
			if err != nil {
				return Lead{Failed: 1} // the players may not need the evaluation, so their games still count
			}
			course = append(course, assessment.Values)
		}
	}
	winner := -1
	if m.Over() {
		winner = t.start.Game().Kernel().Winner(m.State())
	}
	return leadOf(course, winner, judge.WinningMargin())
}

// leadOf sums up the teams' values in the course of a game. The winner is negative if there is none.
func leadOf(course [][]float64, winner int, winningMargin float64) Lead {
	lead, leader, open := Lead{Games: 1}, -1, 0
	for turn, values := range course {
		first, margin := leaderOf(values)
		if margin /= winningMargin; margin >= ahead && first != leader {
			if leader >= 0 {
				lead.Changes++
			}
			leader = first
		}
		if first != winner || margin < farAhead {
			open = turn + 1
		}
	}
	if winner >= 0 && len(course) > 0 {
		lead.Won, lead.Decided = 1, int64(1000*min(open+1, len(course))/len(course))
	}
	return lead
}

func leaderOf(values []float64) (team int, margin float64) {
	sorted := slices.Sorted(slices.Values(values))
	best := sorted[len(sorted)-1]
	return slices.Index(values, best), best - sorted[len(sorted)-2]
}
