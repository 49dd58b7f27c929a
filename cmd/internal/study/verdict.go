package study

// What the games allow one to say of a game's balance, and when not to believe it.

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/rules/interp/search"
	"example.org/rules/interp/wording"
)

// A game is even if the score is known to lie so near a half. A lead that is sure counts unless it is known to be slight.
const (
	evenWithin   = 0.1
	slightWithin = 0.05
)

const (
	even    = "even"
	unclear = "unclear"
	favours = "favours "
)

// teamsOf returns the team of each player.
func teamsOf(t *search.Tally) []int {
	if t.Details != nil && t.Details.Teams != nil {
		return t.Details.Teams
	}
	teams := make([]int, len(t.Players))
	for player := range teams {
		teams[player] = player
	}
	return teams
}

// meanRival returns the mean wins of the other teams' players, and whether there are any.
func meanRival(wins []int64, teams []int, player int) (mean int64, ok bool) {
	var sum, rivals int64
	for other, team := range teams {
		if team != teams[player] {
			sum, rivals = sum+wins[other], rivals+1
		}
	}
	return (sum + rivals/2) / max(rivals, 1), rivals > 0
}

// balance compares the team that won most with the one that won least.
type balance struct {
	verdict string
	leader  int // a player
	score   Score
	z       float64 // the score's interval in standard deviations, wider for being that of the widest gap among many
	scale   float64 // the part of the games that two teams win if all are equal
}

// balanceOf has no verdict unless there are two teams.
func balanceOf(t *search.Tally) (b balance) {
	teams, last := teamsOf(t), -1
	for player, p := range t.Players {
		if p.Wins > t.Players[b.leader].Wins {
			b.leader = player
		}
	}
	var names []string
	for player, p := range t.Players {
		if teams[player] == teams[b.leader] {
			names = append(names, p.Name)
		} else if last < 0 || p.Wins < t.Players[last].Wins {
			last = player
		}
	}
	if last < 0 {
		return balance{}
	}
	n := float64(len(slices.Compact(slices.Sorted(slices.Values(teams)))))
	b.z, b.scale = math.Sqrt2*math.Erfinv(1-0.05/(n*(n-1)/2)), 2/n
	switch b.score = scoreAt(b.z, t.Players[b.leader].Wins, t.Players[last].Wins, t.Games-t.CutOff); {
	case b.score.Low > 0.5 && !b.score.within(b.scale*slightWithin):
		b.verdict = favours + strings.Join(names, " and ")
	case b.score.within(b.scale * evenWithin):
		b.verdict = even
	default:
		b.verdict = unclear
	}
	return b
}

// gamesToTell returns about how many finished games would give a verdict if the results stayed as they are.
func (b balance) gamesToTell() int {
	margin := max(b.score.Score-0.5, 0.5+b.scale*evenWithin-b.score.Score)
	games := b.scale * b.z * b.z / (4 * margin * margin)
	return int(niceStep(max(games, 1.5*float64(b.score.Games)), 1))
}

// warn gives each variant its warnings.
func (r *Report) warn() {
	levels := len(r.Plan.levels())
	for i := range r.Variants {
		v := &r.Variants[i]
		for _, weaker := range slices.Backward(r.Variants[i-i%levels : i]) {
			if turns(&weaker, v) {
				v.Warnings = append(v.Warnings, fmt.Sprintf("the verdict turns with the level: %s at %s, but %s at %s", weaker.says(), weaker.Level, v.says(), v.Level))
				break
			}
		}
		if v.Verdict == unclear {
			v.Warnings = append(v.Warnings, fmt.Sprintf("the sample is too small for a verdict: %s finished, and about %d are needed",
				wording.Count(v.balance.score.Games, "game"), v.balance.gamesToTell()))
		}
		if v.Verdict != "" && 10*v.CutOff > v.Games {
			v.Warnings = append(v.Warnings, fmt.Sprintf("the verdict leaves out %s that --max-turns cut off", wording.Count(v.CutOff, "game")))
		}
		if failed := v.tally.Details.Lead.Failed; failed > 0 {
			v.Warnings = append(v.Warnings, fmt.Sprintf("the lead leaves out %s in which the script's evaluation has a fault; --level hard shows it", wording.Count(failed, "game")))
		}
	}
}

// turns reports whether two verdicts contradict each other. One that is unclear may still rule out the other's figure.
func turns(a, b *Variant) bool {
	if a.Verdict == unclear {
		a, b = b, a
	}
	if a.Verdict == b.Verdict || b.Verdict != unclear {
		return a.Verdict != b.Verdict
	}
	side := a.balance.leader
	return a.Verdict != even && side < len(b.tally.Players) && b.Outcomes[side].High < a.Outcomes[side].Low
}

// says gives the verdict with its figure.
func (v *Variant) says() string {
	lead := v.Outcomes[v.balance.leader]
	return fmt.Sprintf("%s (%s %s)", v.Verdict, lead.Result, lead.Percent())
}

// Warnings lists those of all variants.
func (r *Report) Warnings() (all []string) {
	for _, v := range r.Variants {
		for _, warning := range v.Warnings {
			all = append(all, strings.TrimPrefix(v.Label+": "+warning, ": "))
		}
	}
	return all
}

// Caveat says what a report at one strength cannot show, or is empty.
func (r *Report) Caveat() string {
	if r.Plan.Ladder != nil || !slices.ContainsFunc(r.Variants, func(v Variant) bool { return v.Verdict != "" }) {
		return ""
	}
	return "This holds at level " + r.Plan.Level + ". Other players may turn the verdict: --ladder compares levels."
}
