package study

import "math"

// Score is how one side did against another in the finished games, with its 95% interval. A game that neither won, or
// both, counts a half.
type Score struct {
	Games int64   `json:"games"`
	Score float64 `json:"score"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// ScoreOf returns the score of so many games.
func ScoreOf(wins, losses, games int64) Score { return scoreAt(z95, wins, losses, games) }

// scoreAt has an interval of z standard deviations.
func scoreAt(z float64, wins, losses, games int64) Score {
	if games <= 0 {
		return Score{Score: 0.5, High: 1}
	}
	shared := max(wins+losses-games, 0)
	a, b, n := float64(wins-shared), float64(losses-shared), float64(games)
	return Score{games, round(0.5 + (a-b)/n/2), round(0.5 - mostLead(z, b, a, n)/2), round(0.5 + mostLead(z, a, b, n)/2)}
}

// mostLead returns the upper end of Tango's score interval (1998) for the share of wins less that of losses.
// Without draws it is Wilson's.
func mostLead(z, wins, losses, games float64) float64 {
	low, high := (wins-losses)/games, 1.0
	for range 40 {
		lead := (low + high) / 2
		b := (2*games-wins+losses)*lead - wins - losses
		lost := (math.Sqrt(max(b*b+8*games*losses*lead*(1-lead), 0)) - b) / (4 * games) // the likeliest share, given that lead
		if games*lead-(wins-losses) > z*math.Sqrt(max(games*(2*lost+lead*(1-lead)), 0)) {
			high = lead
		} else {
			low = lead
		}
	}
	return high
}

func (s Score) share() *Share { return &Share{s.Games, s.Score, s.Low, s.High} }

func (s Score) within(reach float64) bool { return 0.5-reach <= s.Low && s.High <= 0.5+reach }
