package search

import (
	"slices"
	"strings"
)

// Tally counts what happened in some games. It holds only whole numbers, so that the order in which
// tallies are added makes no difference.
type Tally struct {
	Games   int64         `json:"games"`
	Draws   int64         `json:"draws"`
	CutOff  int64         `json:"cut_off"`
	Players []Player      `json:"players"`
	Lengths map[int]int64 `json:"lengths"` // games by their number of turns
	Details *Details      `json:"details,omitempty"`

	Losses int64     `json:"losses,omitempty"` // of a solitaire, or of a game with one team
	Places [][]int64 `json:"places,omitempty"` // by seat: its games in the first place, the second, and so on; nil without a ranking
	Scores []Score   `json:"scores,omitempty"` // by bot, as Player.BotWins; nil unless the game has secrets
}

// Score sums the scores of one bot, and their squares, in thousandths.
type Score struct {
	Sum     int64 `json:"sum"`
	Squares int64 `json:"squares"`
}

// Player counts for one seat.
type Player struct {
	Name    string `json:"name"`
	Wins    int64  `json:"wins"`     // shared ones included
	BotWins int64  `json:"bot_wins"` // of the bot that had this seat in the first game
}

// Details are what a study needs beyond the results.
type Details struct {
	Stages  []Stage  `json:"stages"` // by the number of the turn; the last also has all later ones
	Endings []Ending `json:"endings"`
	Rules   []Rule   `json:"rules"`
	Style   string   `json:"style"` // of the board: "points", "cells", "hexagons", "pits" or "table"
	Points  []Point  `json:"points"`
	Lines   [][2]int `json:"lines"` // the pairs of Points that are drawn joined

	Teams    []int     `json:"teams,omitempty"`    // by player; nil if each is alone
	Openings []Opening `json:"openings,omitempty"` // in the order of their turns, and the first MostOpenings of that
	Lead     Lead      `json:"lead,omitzero"`
}

// Opening counts the games that began with one turn.
type Opening struct {
	Turn   string  `json:"turn"`   // after the rolls that came before it
	Player int     `json:"player"` // who played it
	Games  int64   `json:"games"`
	CutOff int64   `json:"cut_off"`
	Wins   []int64 `json:"wins"` // by player
}

// Lead counts who was ahead in the course of the games that were judged.
type Lead struct {
	Games   int64 `json:"games"`
	Changes int64 `json:"changes"`
	Won     int64 `json:"won"`     // the games that one team won
	Decided int64 `json:"decided"` // over those: the thousandths of each that passed before its winner was far ahead for good
	Failed  int64 `json:"failed"`  // other games, in which the script's evaluation had a fault
}

// Stage counts the positions in which a player was to move, and their legal turns.
type Stage struct {
	Positions int64 `json:"positions"`
	Choices   int64 `json:"choices"`
	Most      int64 `json:"most"`
}

// Ending counts the games that one ending of the script decided.
type Ending struct {
	Reason string `json:"reason"`
	Line   int    `json:"line"`
	Games  int64  `json:"games"`
}

// Rule is a move or an effect of the script.
type Rule struct {
	Name  string `json:"name"`
	File  string `json:"file"` // without its folder
	Line  int    `json:"line"`
	Fired bool   `json:"fired"`
}

// Point counts what happened on a point of the board.
type Point struct {
	Name   string  `json:"name"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Chosen int64   `json:"chosen"` // as where to move, place or act
	Taken  int64   `json:"taken"`  // a piece on it left the board or changed sides
}

// Fits reports whether the two tallies count the same things, so that they can be added.
func (t *Tally) Fits(other *Tally) bool {
	if len(t.Scores) != len(other.Scores) || !slices.EqualFunc(t.Places, other.Places, func(a, b []int64) bool { return len(a) == len(b) }) {
		return false
	}
	a, b := t.Details, other.Details
	if len(t.Players) != len(other.Players) || a == nil || b == nil {
		return len(t.Players) == len(other.Players) && a == b
	}
	return len(a.Endings) == len(b.Endings) && len(a.Rules) == len(b.Rules) && len(a.Points) == len(b.Points)
}

// Add adds a tally that [Tally.Fits].
func (t *Tally) Add(other *Tally) {
	t.Games, t.Draws, t.CutOff = t.Games+other.Games, t.Draws+other.Draws, t.CutOff+other.CutOff
	t.Losses += other.Losses
	for seat, places := range other.Places {
		for place, games := range places {
			t.Places[seat][place] += games
		}
	}
	for i, player := range other.Players {
		t.Players[i].Wins += player.Wins
		t.Players[i].BotWins += player.BotWins
	}
	for i, score := range other.Scores {
		t.Scores[i].Sum += score.Sum
		t.Scores[i].Squares += score.Squares
	}
	for turns, games := range other.Lengths {
		t.Lengths[turns] += games
	}
	if t.Details != nil {
		t.Details.add(other.Details)
	}
}

func (d *Details) add(other *Details) {
	for i, stage := range other.Stages {
		d.addStage(i, stage)
	}
	for i, ending := range other.Endings {
		d.Endings[i].Games += ending.Games
	}
	for i, rule := range other.Rules {
		d.Rules[i].Fired = d.Rules[i].Fired || rule.Fired
	}
	for i, point := range other.Points {
		d.Points[i].Chosen += point.Chosen
		d.Points[i].Taken += point.Taken
	}
	for _, opening := range other.Openings {
		d.addOpening(opening)
	}
	d.Lead.add(other.Lead)
}

func (l *Lead) add(more Lead) {
	*l = Lead{l.Games + more.Games, l.Changes + more.Changes, l.Won + more.Won, l.Decided + more.Decided, l.Failed + more.Failed}
}

// addOpening drops the last in order if there are too many, so that those kept are whole however games are shared out.
func (d *Details) addOpening(more Opening) {
	at, found := slices.BinarySearchFunc(d.Openings, more, func(a, b Opening) int { return strings.Compare(a.Turn, b.Turn) })
	if !found {
		d.Openings = slices.Insert(d.Openings, at, Opening{Turn: more.Turn, Player: more.Player, Wins: make([]int64, len(more.Wins))})
	}
	opening := &d.Openings[at]
	opening.Games, opening.CutOff = opening.Games+more.Games, opening.CutOff+more.CutOff
	for player, wins := range more.Wins {
		opening.Wins[player] += wins
	}
	d.Openings = d.Openings[:min(len(d.Openings), MostOpenings)]
}

func (d *Details) addStage(i int, more Stage) {
	for len(d.Stages) <= i {
		d.Stages = append(d.Stages, Stage{})
	}
	stage := &d.Stages[i]
	*stage = Stage{stage.Positions + more.Positions, stage.Choices + more.Choices, max(stage.Most, more.Most)}
}
