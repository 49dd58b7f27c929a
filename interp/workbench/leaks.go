package workbench

// Leaks in a game with secrets.
//
// At positions of random games, the sampler of the bots is given the true game, and changes its secrets for as long as
// the player to move would notice nothing. If that twin offers them other turns, the list of turns gives a secret away.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.org/rules/interp/internal/belief"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/text/notation"
)

const (
	leakEffort    = 1_500_000 // decisions made, for all settings together
	twinChanges   = 12
	comparedTurns = 500
)

// leaks also finds a fault in what the script hides.
func (c Checker) leaks(ctx context.Context, t *trial, settings int) []Problem {
	if !t.g.HasSecrets() || len(t.faults) > 0 {
		return nil
	}
	var samplers [kernel.MaxPlayers]*belief.Sampler
	for player := range t.g.Players {
		samplers[player] = belief.New(t.game, player, t.rng.Uint64())
	}
	for effort := int(c.Effort * leakEffort / float64(settings)); effort > 0 && ctx.Err() == nil; {
		s := t.game.Start()
		s.Machine().Watch(ctx)
		for effort--; len(s.Played()) < t.maxDecisions() && effort > 0; effort-- {
			decisions := notation.Decisions(s.Machine())
			if len(decisions) == 0 {
				break
			}
			// Later positions cost more, so fewer of them are looked at.
			if player := s.Machine().Chooser(); player >= 0 && t.rng.IntN(1+len(s.Played())/16) == 0 {
				effort -= (twinChanges + costApply) * (1 + len(s.Played()))
				if problems := t.leakAt(ctx, s, samplers[player]); problems != nil && ctx.Err() == nil {
					return problems
				}
			}
			s.Apply(t.g.Draw(decisions, t.rng.IntN))
		}
	}
	return nil
}

func (t *trial) leakAt(ctx context.Context, s *core.State, sampler *belief.Sampler) []Problem {
	view := s.View(s.Machine().Chooser())
	if fault := view.Scene().Fault; fault != nil {
		p := problemOf(fault)
		p.Turns = s.TurnTexts()
		return []Problem{p}
	}
	sampler.Know(view)
	twin := sampler.Game(ctx, view.Record(), twinChanges, belief.Effort{Decisions: leakEffort})
	if twin == nil {
		return nil
	}
	for _, pair := range [][2]*core.State{{s, twin}, {twin, s}} {
		if steps := offeredOnlyIn(pair[0], pair[1]); steps != nil {
			return []Problem{t.leakProblem(pair[0], pair[1], steps)}
		}
	}
	return nil
}

// offeredOnlyIn returns a turn of one game that the other does not allow, or nil.
func offeredOnlyIn(s, other *core.State) (found []notation.Step) {
	var theirs []string
	_ = other.WalkRoutes(func(steps []notation.Step) bool { // exploring meets any fault
		theirs = append(theirs, notation.Text(steps))
		return len(theirs) < comparedTurns
	})
	tried := 0
	_ = s.WalkRoutes(func(steps []notation.Step) bool {
		if tried++; !slices.Contains(theirs, notation.Text(steps)) {
			if same, _ := other.Find(notation.Join(steps)); same == nil && (len(theirs) < comparedTurns || len(notation.Join(steps)) > 0) {
				found = slices.Clone(steps)
			}
		}
		return found == nil && tried < comparedTurns
	})
	return found
}

func (t *trial) leakProblem(s, other *core.State, steps []notation.Step) Problem {
	player := t.g.Players[s.Machine().Chooser()]
	elsewhere := strings.Join(other.TurnTexts(), " ")
	return Problem{
		Severity: Fault, Place: placeOf(t.g.Nodes[steps[len(steps)-1].Decision.Node()].Source), Turns: s.TurnTexts(),
		Message: fmt.Sprintf("a secret leaks: %s may play %s, but not in a game that looks the same to them: %s", player, notation.Text(steps), elsewhere),
		Hint: "offer the turn either way and let its effect differ, or show the player what it depends on; if the turn itself " +
			"shows that, end it there, and go on with give_turn(ME)",
	}
}
