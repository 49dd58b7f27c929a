package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.org/rules/interp/search"
	"example.org/rules/interp/wording"
)

// Opening is how the player of a first turn did against the mean of their rivals.
type Opening struct {
	Turn   string `json:"turn"`
	Player string `json:"player"`
	Score
}

func openingsOf(t *search.Tally) (all []Opening) {
	for _, o := range t.Details.Openings {
		finished := o.Games - o.CutOff
		rival, ok := meanRival(o.Wins, teamsOf(t), o.Player)
		if !ok { // the rival is the puzzle
			rival = finished - o.Wins[o.Player]
		}
		if finished > 0 {
			all = append(all, Opening{o.Turn, t.Players[o.Player].Name, ScoreOf(o.Wins[o.Player], rival, finished)})
		}
	}
	return all
}

// openingRows returns so many of the opening turns, from the most played, under a heading.
func (r *Report) openingRows(most int) [][]string {
	games, cells := map[string]int64{}, map[string][]string{}
	for i, v := range r.Variants {
		for _, o := range v.Openings {
			if cells[o.Turn] == nil {
				cells[o.Turn] = slices.Repeat([]string{"-"}, len(r.Variants))
			}
			games[o.Turn] += o.Games
			cells[o.Turn][i] = fmt.Sprintf("%.0f%% (%.0f-%.0f%%) in %d", 100*o.Score.Score, 100*o.Low, 100*o.High, o.Games)
		}
	}
	turns := slices.SortedFunc(maps.Keys(games), func(a, b string) int { return cmp.Or(cmp.Compare(games[b], games[a]), cmp.Compare(a, b)) })
	if turns == nil {
		return nil
	}
	rows := [][]string{{"Score by opening turn"}}
	for _, turn := range turns[:min(most, len(turns))] {
		rows = append(rows, append([]string{turn}, cells[turn]...))
	}
	if len(turns) > most {
		rows = append(rows, []string{"  " + wording.Count(len(turns)-most, "other") + " in --html, --json"})
	}
	return rows
}
