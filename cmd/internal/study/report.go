package study

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"example.org/rules/interp/search"
	"example.org/rules/interp/wording"
)

// Report is the result of a study. Its totals are over all variants.
type Report struct {
	Totals
	Finished bool      `json:"finished"`
	Plan     Plan      `json:"plan"`
	Variants []Variant `json:"variants"`
}

// Variant is the result for one setting of the parameters that vary, at one level.
type Variant struct {
	Params map[string]string `json:"params"`
	Totals
	Outcomes   []Outcome      `json:"outcomes"`
	Standings  []Standing     `json:"standings,omitempty"`
	Turns      Length         `json:"turns"`
	Branching  Branching      `json:"branching"`
	Endings    []Ending       `json:"endings"`
	NeverFired []search.Rule  `json:"never_fired"`
	Points     []search.Point `json:"points"`

	Level    string    `json:"level"`
	Verdict  string    `json:"verdict,omitempty"` // "favours PLAYER", "even" or "unclear"; none with one team, or with unequal levels
	Warnings []string  `json:"warnings,omitempty"`
	Skill    *Skill    `json:"skill,omitempty"`
	Lead     *Lead     `json:"lead,omitempty"`
	Openings []Opening `json:"openings,omitempty"`

	Label   string   `json:"-"` // Params in the order of the axes, and the level of a ladder
	heading []string // the parts of that
	balance balance
	tally   *search.Tally
}

// Lead sums up who was ahead in the games that were judged.
type Lead struct {
	Games   int64    `json:"games"`
	Changes float64  `json:"changes"`           // in a game
	Decided *float64 `json:"decided,omitempty"` // the part of a won game that passed before its winner was far ahead for good
}

func leadOf(l search.Lead) *Lead {
	if l.Games == 0 {
		return nil
	}
	lead := &Lead{Games: l.Games, Changes: ratio(l.Changes, l.Games)}
	if decided := ratio(l.Decided, 1000*l.Won); l.Won > 0 {
		lead.Decided = &decided
	}
	return lead
}

// Length sums up the numbers of turns.
type Length struct {
	Least  int `json:"least"`
	Median int `json:"median"`
	Most   int `json:"most"`
}

// Branching sums up the numbers of legal turns that players had.
type Branching struct {
	Mean float64 `json:"mean"`
	Most int64   `json:"most"`
}

// Ending is how often one ending decided.
type Ending struct {
	Reason string `json:"reason"`
	Line   int    `json:"line"`
	Share
}

// Report sums the study up.
func (s *Study) Report() *Report {
	r := &Report{Totals: totalsOf(s.Tallies...), Finished: s.finished(), Plan: s.Plan, Variants: []Variant{}}
	levels, settings := s.Plan.levels(), Variants(s.Plan.Vary)
	for i, tally := range s.Tallies {
		v := variantOf(tally)
		v.Params, v.Level, v.Skill = settings[i/len(levels)], levels[i%len(levels)], s.skillOf(i)
		for _, axis := range s.Plan.Vary {
			v.heading = append(v.heading, axis.Name+"="+v.Params[axis.Name])
		}
		if s.Plan.Ladder != nil {
			v.heading = append(v.heading, v.Level)
		}
		if len(s.Plan.Bots) == 0 {
			v.balance = balanceOf(tally)
		}
		v.Label, v.Verdict = strings.Join(v.heading, " "), v.balance.verdict
		r.Variants = append(r.Variants, v)
	}
	r.warn()
	return r
}

func variantOf(t *search.Tally) Variant {
	v := Variant{Totals: totalsOf(t), Outcomes: outcomesOf(t), Standings: standingsOf(t), Turns: lengthOf(t), NeverFired: []search.Rule{}, Points: t.Details.Points, tally: t}
	v.Lead, v.Openings = leadOf(t.Details.Lead), openingsOf(t)
	var positions, choices int64
	for _, stage := range t.Details.Stages {
		positions, choices, v.Branching.Most = positions+stage.Positions, choices+stage.Choices, max(v.Branching.Most, stage.Most)
	}
	v.Branching.Mean = ratio(choices, positions)
	for _, ending := range t.Details.Endings {
		v.Endings = append(v.Endings, Ending{ending.Reason, ending.Line, shareOf(ending.Games, t.Games)})
	}
	for _, rule := range t.Details.Rules {
		if !rule.Fired {
			v.NeverFired = append(v.NeverFired, rule)
		}
	}
	return v
}

func lengthOf(t *search.Tally) (l Length) {
	var seen int64
	for i, turns := range slices.Sorted(maps.Keys(t.Lengths)) {
		if i == 0 {
			l.Least = turns
		}
		if 2*seen < t.Games {
			l.Median = turns
		}
		l.Most, seen = turns, seen+t.Lengths[turns]
	}
	return l
}

// Method says in a line how the games were played.
func (r *Report) Method() string {
	p := &r.Plan
	words := []string{wording.Count(p.Games, "game"), "level " + p.Level}
	if len(p.Vary) > 0 {
		words[0] += " of each variant"
	}
	if p.Ladder != nil {
		words[0], words[1] = words[0]+" at each level", "levels "+strings.Join(p.Ladder, ", ")
	}
	words = slices.Concat(words, assignments(p.Bots), assignments(p.Params), bounds(p.Nodes, p.Think))
	for _, part := range []struct {
		given bool
		text  string
	}{
		{p.Weights != nil, "hard trained"},
		{p.Position != "", "from " + p.Position},
		{len(p.After) > 0, "after " + strings.Join(p.After, " ")},
		{p.RandomTurns != 0, fmt.Sprint(p.RandomTurns, " random turns first")},
		{true, fmt.Sprint("seed ", p.Seed)},
		{!r.Finished, r.interruption()},
	} {
		if part.given {
			words = append(words, part.text)
		}
	}
	return strings.Join(words, ", ")
}

func assignments(settings map[string]string) (words []string) {
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		words = append(words, name+"="+settings[name])
	}
	return words
}

// bounds words what bounded the search for a turn.
func bounds(nodes uint64, think time.Duration) (words []string) {
	if nodes != 0 {
		words = append(words, fmt.Sprint(nodes, " nodes a turn"))
	}
	if think != 0 {
		words = append(words, fmt.Sprint(think, " a turn"))
	}
	return words
}

// strength says how the players of a variant played.
func (r *Report) strength(v *Variant) string {
	words := slices.Concat([]string{v.Level}, assignments(r.Plan.Bots), bounds(r.Plan.Nodes, r.Plan.Think))
	if r.Plan.Weights != nil {
		words = append(words, "hard trained")
	}
	return strings.Join(words, ", ")
}

func (r *Report) interruption() string { return interruptedAfter(r.Games) }

func interruptedAfter(games int64) string { return "interrupted after " + wording.Count(games, "game") }
