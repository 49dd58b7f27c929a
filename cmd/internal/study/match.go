package study

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"example.org/rules/dsl"
	"example.org/rules/interp/search"
	"example.org/rules/interp/wording"
)

// Match is the report of games between given bots.
type Match struct {
	Totals
	Outcomes  []Outcome  `json:"outcomes"`
	Standings []Standing `json:"standings,omitempty"`
	Bots      []Entrant  `json:"bots"`
	Seed      uint64     `json:"seed"`
	Finished  bool       `json:"finished"`

	Nodes   uint64              `json:"nodes,omitempty"`
	Think   time.Duration       `json:"think,omitempty"`
	Weights *search.WeightsInfo `json:"weights,omitempty"`

	rotated bool
}

// Entrant is a bot's wins, whichever seats it had.
type Entrant struct {
	Level string     `json:"level"`
	Seat  string     `json:"first_seat"`
	Wins  Share      `json:"wins"`
	Score *MeanScore `json:"score,omitempty"` // in a game with secrets and scores
}

// MeanScore is that of the games that were not cut off, with its 95% interval.
type MeanScore struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

func meanScoreOf(total search.Score, games int64) *MeanScore {
	n := float64(games)
	mean := float64(total.Sum) / 1000 / n
	margin := 1.96 * math.Sqrt(max(float64(total.Squares)/1000/n-mean*mean, 0)/max(n-1, 1))
	return &MeanScore{round(mean), round(mean - margin), round(mean + margin)}
}

// MatchOf reports on a series.
func MatchOf(series *search.Series, tally *search.Tally) *Match {
	m := &Match{Totals: totalsOf(tally), Outcomes: outcomesOf(tally), Standings: standingsOf(tally), Seed: series.Seed, rotated: series.Rotate}
	m.Finished, m.Nodes, m.Think = m.Games == int64(series.Size()), series.Nodes, series.Think
	if m.Nodes == 0 && m.Think == 0 && slices.Contains(series.Levels, "hard") {
		m.Think = search.DefaultThink
	}
	if series.Weights != nil && slices.Contains(series.Levels, "hard") {
		m.Weights = new(series.Weights.Info())
	}
	for i, player := range tally.Players {
		m.Bots = append(m.Bots, Entrant{series.Levels[i], player.Name, shareOf(player.BotWins, tally.Games), nil})
		if slices.ContainsFunc(tally.Scores, func(s search.Score) bool { return s.Squares != 0 }) {
			m.Bots[i].Score = meanScoreOf(tally.Scores[i], tally.Games-tally.CutOff)
		}
	}
	return m
}

// Print writes the report as a table.
func (m *Match) Print(out io.Writer) {
	rows := [][]string{{"", "games", "share", "95% interval"}}
	add := func(label string, s Share) {
		rows = append(rows, []string{label, fmt.Sprint(s.Count), s.Percent(), s.Interval()})
	}
	for _, bot := range m.Bots {
		if m.rotated {
			add(fmt.Sprintf("%s wins (%s at first)", bot.Level, bot.Seat), bot.Wins)
		}
	}
	for i, outcome := range m.Outcomes {
		if i < len(m.Bots) && !m.rotated {
			outcome.Result += " (" + m.Bots[i].Level + ")"
		}
		add(outcome.Result, outcome.Share)
	}
	printColumns(out, rows)
	if m.Bots[0].Score != nil {
		var means []string
		for _, bot := range m.Bots {
			means = append(means, fmt.Sprintf("%s %.2f (%.2f to %.2f)", bot.Level, bot.Score.Mean, bot.Score.Low, bot.Score.High))
		}
		fmt.Fprintf(out, "\nmean score: %s\n", strings.Join(means, ", "))
	}
	if m.Standings != nil {
		var means []string
		for _, s := range m.Standings {
			means = append(means, fmt.Sprintf("%s %.2f", dsl.Printable(s.Player), s.Mean))
		}
		fmt.Fprintf(out, "\nmean place: %s\n", strings.Join(means, ", "))
	}
	fmt.Fprintf(out, "\n%s, %.1f turns on average, seed %d\n", wording.Count(m.Games, "game"), m.MeanTurns, m.Seed)
	if words := bounds(m.Nodes, m.Think); words != nil {
		fmt.Fprintf(out, "The levels had at most %s.\n", strings.Join(words, " and "))
	}
	if m.Weights != nil {
		fmt.Fprintf(out, "The level hard was trained on %s.\n", wording.Count(m.Weights.Games, "game"))
	}
	if !m.Finished {
		fmt.Fprintln(out, "The match was", interruptedAfter(m.Games)+".")
	}
}
