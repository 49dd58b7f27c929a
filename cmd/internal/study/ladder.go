package study

// A ladder plays each variant at several levels, and each level against the one below it.

import (
	"fmt"
	"slices"
	"strings"

	"example.org/rules/interp"
	"example.org/rules/interp/search"
)

// UsualLadder is the value of --ladder that names no levels.
const UsualLadder = "easy,medium,hard"

// ParseLadder reads levels with commas between, and returns them from the weakest.
func ParseLadder(text string) ([]string, error) {
	named := strings.Split(strings.ReplaceAll(strings.ToLower(text), " ", ""), ",")
	ladder := slices.DeleteFunc(search.Levels(), func(level string) bool { return !slices.Contains(named, level) })
	if len(ladder) < 2 || slices.ContainsFunc(named, func(level string) bool { return !slices.Contains(ladder, level) }) {
		return nil, fmt.Errorf("--ladder %s: list two or more of %s, with commas", text, strings.Join(search.Levels(), ", "))
	}
	return ladder, nil
}

// levels returns those at which each variant is played.
func (p *Plan) levels() []string {
	if p.Ladder != nil {
		return p.Ladder
	}
	return []string{p.Level}
}

// Skill is how a level did against the one below it, which had all other teams' seats.
type Skill struct {
	Against string `json:"against"`
	Score
}

// skillSeats gives the stronger level to the first player's team. It returns nil if there is no other team.
func skillSeats(t *search.Tally, weaker, stronger string) (levels []string) {
	teams := teamsOf(t)
	for _, team := range teams {
		if team == teams[0] {
			levels = append(levels, stronger)
		} else {
			levels = append(levels, weaker)
		}
	}
	if !slices.Contains(levels, weaker) {
		return nil
	}
	return levels
}

// skillSeries returns the match for a place in Study.Skill, or nil if the game has one team.
func (s *Study) skillSeries(at int, starts []*interp.State) *search.Series {
	variant, step := at/(len(s.Plan.Ladder)-1), at%(len(s.Plan.Ladder)-1)
	series := s.series()
	series.Start, series.Rotate, series.Details = starts[variant], true, false
	if series.Levels = skillSeats(s.Tallies[variant*len(s.Plan.Ladder)], s.Plan.Ladder[step], s.Plan.Ladder[step+1]); series.Levels == nil {
		return nil
	}
	return series
}

// skillOf returns the skill for a place in Study.Tallies, or nil.
func (s *Study) skillOf(at int) *Skill {
	levels := s.Plan.levels()
	variant, step := at/len(levels), at%len(levels)-1
	match := variant*(len(levels)-1) + step
	if step < 0 || match >= len(s.Skill) || s.Skill[match] == nil || len(s.Skill[match].Players) != len(s.Tallies[at].Players) {
		return nil
	}
	var wins []int64
	for _, player := range s.Skill[match].Players {
		wins = append(wins, player.BotWins)
	}
	rival, _ := meanRival(wins, teamsOf(s.Tallies[at]), 0)
	return &Skill{levels[step], ScoreOf(wins[0], rival, s.Skill[match].Games-s.Skill[match].CutOff)}
}
