package records

// Comparing a game with what its record claims.

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp"
)

// Check returns what does not hold: the winner of a game that has ended on the board, or an operation of an EPD.
// What may have another explanation is added to the warnings.
func (g *Game) Check(ctx context.Context, threads int) *dsl.Error {
	if g.Record.Format == dsl.EPD {
		return g.checkOperations(ctx, threads)
	}
	says, result := g.Says, g.State().Result()
	if !result.Over || says.Winner == "" && !says.Draw {
		return nil
	}
	claimed := "draw"
	if !says.Draw {
		claimed = says.Winner + " wins"
	}
	if says.Winner != result.Winner || says.Draw && result.Losers != nil {
		words := fmt.Sprintf("the record has the result %q, but on the board it is %q: %s", claimed, result, result.Reason)
		if !says.Agreed {
			return g.errorf("%s", words)
		}
		g.warnf("%s%s; the players may have agreed on what was dead", words, scoresIn(g.Game().Players(), result.Scores))
	} else if result.Scores != nil && !sameScores(says, result) {
		given := strings.TrimPrefix(scoresIn(g.Game().Players(), says.Scores), ", with ")
		if says.Margin != nil {
			given = fmt.Sprintf("a lead of %g", *says.Margin)
		}
		g.warnf("the record has %s, but on the board it is %q%s", given, result, scoresIn(g.Game().Players(), result.Scores))
	}
	return nil
}

func scoresIn(players []string, scores map[string]float64) string {
	var parts []string
	for _, player := range players {
		if score, has := scores[player]; has {
			parts = append(parts, fmt.Sprintf("%s %g", player, score))
		}
	}
	if parts == nil {
		return ""
	}
	return ", with " + strings.Join(parts, " and ")
}

func sameScores(says interp.Recorded, result interp.Result) bool {
	const rounding = 1e-6
	lead := math.Inf(1)
	for player, score := range result.Scores {
		if given, has := says.Scores[player]; has && math.Abs(given-score) > rounding {
			return false
		} else if player != result.Winner {
			lead = min(lead, result.Scores[result.Winner]-score)
		}
	}
	return says.Margin == nil || says.Draw || math.Abs(*says.Margin-lead) <= rounding
}

// A perftCount is a number of sequences of turns that an EPD claims.
type perftCount struct {
	Depth int
	Nodes uint64
}

// countIn reads "D3 8902" and "perft 3 8902".
func countIn(tag dsl.Tag) (count perftCount, is bool, err error) {
	words := tag.Values
	if depth, ok := strings.CutPrefix(tag.Name, "D"); ok && depth != "" && strings.Trim(depth, "0123456789") == "" {
		words = append([]string{depth}, words...)
	} else if tag.Name != "perft" {
		return count, false, nil
	}
	if len(words) == 2 {
		depth, depthErr := strconv.ParseUint(words[0], 10, 8)
		if count.Nodes, err = strconv.ParseUint(words[1], 10, 64); err == nil && depthErr == nil {
			count.Depth = int(depth)
			return count, true, nil
		}
	}
	return count, true, fmt.Errorf("%s is not a depth and a count, as in D2 400", strings.Join(append([]string{tag.Name}, tag.Values...), " "))
}

// checkOperations takes the counts, the moves that are named as best, to be avoided, supplied or predicted, and the variation.
func (g *Game) checkOperations(ctx context.Context, threads int) *dsl.Error {
	for _, tag := range g.Record.Tags {
		count, isCount, err := countIn(tag)
		if isCount && err == nil {
			var found uint64
			if found, err = g.State().Perft(ctx, count.Depth, threads); err == nil && found != count.Nodes {
				err = fmt.Errorf("expected perft %d to be %d, but it is %d", count.Depth, count.Nodes, found)
			}
		} else if !isCount {
			_, err = g.turnsIn(tag)
		}
		if err != nil {
			return g.errorf("%v", err) // deeper counts would be wrong too, and take long
		}
	}
	return nil
}

// turnsIn returns the canonical turns of an operation that names some.
func (g *Game) turnsIn(tag dsl.Tag) (turns []string, err error) {
	if !strings.Contains(" bm am sm pm pv ", " "+tag.Name+" ") {
		return nil, nil
	}
	state := g.State().Clone()
	for _, text := range tag.Values {
		move := dsl.RecordedMove{Text: strings.TrimSuffix(text, ",")}
		if err := g.play(state, move); err != nil {
			return nil, fmt.Errorf("%s %s", tag.Name, describe(move, err))
		}
		if history := state.History(); tag.Name != "pv" {
			turns = append(turns, history[len(history)-1].Text)
			state.Undo()
		}
	}
	return turns, nil
}
