package study

import (
	"fmt"
	"math"

	"example.org/rules/interp/search"
)

// MostTurns bounds --max-turns, as a game keeps all its positions.
const MostTurns = 1_000_000

// z95 is how many standard deviations a 95% interval reaches to each side.
const z95 = 1.959964

// Share is how many of some games, with the 95% interval of that proportion.
type Share struct {
	Count int64   `json:"count"`
	Share float64 `json:"share"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// shareOf gives Wilson's score interval, which stays sound for few games and for shares near 0 or 1.
func shareOf(count, games int64) Share {
	if games <= 0 {
		return Share{High: 1}
	}
	const z = z95
	n, p := float64(games), min(max(float64(count)/float64(games), 0), 1)
	centre, reach := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return Share{count, round(p), round(max(centre-reach, 0) / (1 + z*z/n)), round((centre + reach) / (1 + z*z/n))}
}

func round(x float64) float64 { return math.Round(x*1e6) / 1e6 }

func ratio(sum, n int64) float64 { return round(float64(sum) / float64(max(n, 1))) }

// Percent writes the share.
func (s Share) Percent() string { return fmt.Sprintf("%.1f%%", 100*s.Share) }

// Interval writes the interval.
func (s Share) Interval() string { return fmt.Sprintf("%.1f-%.1f%%", 100*s.Low, 100*s.High) }

// Totals are the keys that the JSON of every series of games has.
type Totals struct {
	Games     int64            `json:"games"`
	Wins      map[string]int64 `json:"wins"`
	Losses    int64            `json:"losses,omitempty"`
	Draws     int64            `json:"draws"`
	CutOff    int64            `json:"cut_off"`
	MeanTurns float64          `json:"mean_turns"`
}

func totalsOf(tallies ...*search.Tally) Totals {
	sum, turns := Totals{Wins: map[string]int64{}}, int64(0)
	for _, t := range tallies {
		sum.Games, sum.Draws, sum.CutOff = sum.Games+t.Games, sum.Draws+t.Draws, sum.CutOff+t.CutOff
		sum.Losses += t.Losses
		for _, player := range t.Players {
			sum.Wins[player.Name] += player.Wins
		}
		for length, games := range t.Lengths {
			turns += int64(length) * games
		}
	}
	sum.MeanTurns = ratio(turns, sum.Games)
	return sum
}

// Standing is how a player was placed, in a game with a ranking.
type Standing struct {
	Player string  `json:"player"`
	Mean   float64 `json:"mean_place"` // of the games that were finished
	Places []int64 `json:"places"`     // the games in the first place, the second, and so on
}

func standingsOf(t *search.Tally) (all []Standing) {
	for seat, places := range t.Places {
		var sum, games int64
		for i, count := range places {
			sum, games = sum+int64(i+1)*count, games+count
		}
		all = append(all, Standing{t.Players[seat].Name, ratio(sum, games), places})
	}
	return all
}

// Outcome is one way for a game to end.
type Outcome struct {
	Result string `json:"result"` // "PLAYER wins", "lost", "draw" or "cut off"
	Share
}

func outcomesOf(t *search.Tally) (all []Outcome) {
	for _, player := range t.Players {
		all = append(all, Outcome{player.Name + " wins", shareOf(player.Wins, t.Games)})
	}
	if t.Losses > 0 {
		all = append(all, Outcome{"lost", shareOf(t.Losses, t.Games)})
	}
	return append(all, Outcome{"draw", shareOf(t.Draws, t.Games)}, Outcome{"cut off", shareOf(t.CutOff, t.Games)})
}
