package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/coverage"
	"example.org/rules/interp/internal/text/notation"
	"example.org/rules/interp/wording"
)

// Problem is a mistake in a script, or the suspicion of one.
type Problem struct {
	Severity string `json:"severity"` // Fault or Warning
	Place
	Message string   `json:"message"`
	Hint    string   `json:"hint,omitempty"`
	Params  []string `json:"params,omitempty"` // as name=value: the setting that shows it
	Turns   []string `json:"turns,omitempty"`  // the turns that lead to it
}

// The severities of a Problem.
const (
	Fault   = "fault"
	Warning = "warning"
)

// Checker looks for the mistakes in a script.
type Checker struct {
	// Load loads the script with some parameters set. It is called from several goroutines.
	Load func(params map[string]string) (*interp.Game, error)
	// Fixed names the parameters that are not to be varied.
	Fixed   []string
	Seed    uint64
	Effort  float64 // a factor on how much is played
	Threads int
}

// Report is what a Checker found, and how much it tried.
type Report struct {
	Problems []Problem `json:"problems"`
	Settings int       `json:"settings"`
	Games    int       `json:"games"`
}

// playingEffort goes to the first setting, and as much again to all the others together.
const playingEffort = 24_000_000

// trial is one setting of the parameters.
type trial struct {
	setting setting
	loaded  *interp.Game
	err     error // from loading
	*explorer
}

// Check reads and plays the script. A script that does not load has that as its one problem.
func (c Checker) Check(ctx context.Context) (*Report, error) {
	game, err := c.Load(nil)
	if err != nil {
		return &Report{Problems: []Problem{problemOf(err)}}, nil
	}
	params := slices.DeleteFunc(game.Params(), func(p interp.Param) bool { return slices.Contains(c.Fixed, p.Name) })
	trials := c.play(ctx, game, settingsOf(params))
	report := &Report{Problems: []Problem{}, Settings: len(trials)}
	for _, t := range trials {
		if ctx.Err() != nil {
			return report, ctx.Err()
		}
		report.add(t.setting, t.problems()...)
		if t.explorer != nil {
			report.add(t.setting, c.vetProblems(ctx, t, len(trials))...)
			report.add(t.setting, c.leaks(ctx, t, len(trials))...)
			report.Games += t.played
		}
	}
	report.add(nil, unusedNames(game)...)
	report.add(nil, c.notationProblems(ctx, game)...)
	// In games that are cut short, much looks unused that is not.
	switch {
	case report.HasFault():
	case trials[0].games == 0:
		report.add(nil, Problem{Severity: Warning, Place: placeOf(trials[0].g.Source),
			Message: "the game is too large to be played to its end, so little was checked", Hint: "raise --effort, or check a smaller board with -p"})
	default:
		report.add(nil, c.unusedParts(ctx, trials)...)
		report.add(nil, c.unusedParams(ctx, params, trials)...)
		report.add(nil, trials[0].unusedPoints()...)
	}
	for _, t := range trials {
		report.addWarnings(t)
	}
	slices.SortStableFunc(report.Problems, func(a, b Problem) int { return cmp.Or(cmp.Compare(a.Severity, b.Severity), a.compare(b.Place)) })
	return report, ctx.Err()
}

// HasFault reports whether any problem is certain.
func (r *Report) HasFault() bool {
	return slices.ContainsFunc(r.Problems, func(p Problem) bool { return p.Severity == Fault })
}

// add keeps the problems that no earlier setting has shown. Their messages may differ, their hints do not.
func (r *Report) add(s setting, problems ...Problem) {
	earlier := r.Problems
	for _, p := range problems {
		if !slices.ContainsFunc(earlier, func(q Problem) bool { return q.Place == p.Place && q.Hint == p.Hint }) {
			p.Params = s.words()
			r.Problems = append(r.Problems, p)
		}
	}
}

func (c Checker) play(ctx context.Context, game *interp.Game, settings []setting) []*trial {
	trials := make([]*trial, len(settings))
	var group errgroup.Group
	group.SetLimit(core.Threads(c.Threads))
	for i, s := range settings {
		t, effort := &trial{setting: s, loaded: game}, int(c.Effort*playingEffort)
		trials[i] = t
		group.Go(func() error {
			if t.err = ctx.Err(); i > 0 && t.err == nil {
				t.loaded, t.err = c.Load(maps.Clone(s))
				effort /= len(settings) - 1
			}
			if t.err == nil {
				t.explorer = newExplorer((*core.Game)(t.loaded), c.Seed+uint64(i))
				t.explore(ctx, effort)
			}
			return nil
		})
	}
	_ = group.Wait() // each trial keeps its own error
	return trials
}

func problemOf(err error) Problem {
	if at, ok := errors.AsType[*dsl.Error](err); ok {
		return Problem{Severity: Fault, Place: Place{at.File, at.Line, at.Col, at.Source}, Message: at.Message, Hint: at.Hint}
	}
	return Problem{Severity: Fault, Message: err.Error()}
}

func (t *trial) problems() (all []Problem) {
	if t.err != nil {
		p := problemOf(t.err)
		if len(t.setting) > 1 {
			p.Severity = Warning // a script may mean to refuse values that do not go together
		}
		return []Problem{p}
	}
	if ending := t.g.EndingOf(t.game.Start().Words()); ending != nil {
		return []Problem{{Severity: Fault, Place: placeOf(ending.Source), Message: "the game is over at the start: " + ending.Reason,
			Hint: "make this ending wait for play to begin, for instance by counting the pieces in hand too"}}
	}
	for _, f := range t.faults {
		all = append(all, t.after(f.trace, problemOf(f.err)))
	}
	all = append(all, t.valueProblems()...)
	if t.ambiguity != nil {
		all = append(all, t.ambiguityProblem())
	}
	if len(t.faults) == 0 {
		all = append(all, t.nontermination()...)
	}
	return all
}

// after adds the turns of a trace to a problem. A turn that is only begun is named in the message.
func (t *trial) after(c trace, p Problem) Problem {
	s := c.replay(t.game)
	p.Turns = s.TurnTexts()
	if begun := s.Begun(); len(begun) > 0 {
		p.Message += fmt.Sprintf(" (in a turn that begins %s)", notation.Text(begun))
	}
	return p
}

func (t *trial) ambiguityProblem() Problem {
	c := t.ambiguity
	rivals := fmt.Sprintf("%s and %s", coverage.NameOf(c.second.Source), coverage.NameOf(c.first.Source))
	if at := placeOf(c.first.Source); at.Line != 0 {
		rivals += fmt.Sprintf(" on line %d", at.Line)
	}
	message := fmt.Sprintf("two different outcomes are both written %s: those of %s", c.text, rivals)
	return t.after(c.trace, Problem{Severity: Fault, Place: placeOf(c.second.Source), Message: message,
		Hint: "let only one of them apply here, or tell them apart with an action(\"name\") after one of them"})
}

func (t *trial) nontermination() []Problem {
	p := Problem{Severity: Warning, Place: placeOf(t.g.Source), Hint: "add an ending that must come, such as repetition(3)"}
	switch {
	case !t.finished && t.games >= 3:
		p.Severity, p.Message = Fault, fmt.Sprintf("no game ever ends: not one of %d did, in up to %d decisions", t.played, t.maxDecisions())
	case t.cycle != nil:
		p.Message = "a game can go on for ever: this position has stood before, and no rule stops it from coming back"
		p = t.after(*t.cycle, p)
	case t.cutOff >= 3 && 2*t.cutOff > t.games && !t.endsByRepetition:
		p.Message = fmt.Sprintf("games may never end: %d of %d random ones were still going after %d decisions", t.cutOff, t.games, t.maxDecisions())
	default:
		return nil
	}
	return []Problem{p}
}

func (t *trial) unusedPoints() []Problem {
	// A game may have no use for pieces on any cell, or on any corner. Those differ in the length of their side.
	sortOf := func(p int) int {
		_, _, side := dsl.SplitPoint(t.g.Board.Points[p].Name)
		return len(side)
	}
	used := map[int]bool{}
	for p := range t.stats.touched.Points() {
		used[sortOf(p)] = true
	}
	var names []string
	for _, p := range t.g.Board.Order {
		if isLabel := t.g.Board.Look.Style == "table" && t.g.Board.Look.Marks[p] != ""; !t.stats.touched.Has(p) && used[sortOf(p)] && !isLabel {
			names = append(names, t.g.Board.Points[p].Name)
		}
	}
	const most = 12
	if len(names) == 0 || t.g.Board.Look.Endless {
		return nil
	}
	return []Problem{{Severity: Warning, Place: placeOf(t.g.Source), Message: "no piece ever reaches " + wording.Some(names, most),
		Hint: "see that the board's lines and the pieces' directions lead there, or leave such points off the board"}}
}
