package page

import (
	"slices"

	"example.org/rules/interp"
)

// mostLinks bounds the moves that are tried in looking for a chain.
const mostLinks = 5000

// A chain is moves of one piece, one after another in a turn.
type chain struct {
	moves   []interp.Decision
	outcome string
	stops   bool // the piece need not go on
}

// chainTo returns the moves that take a piece from an attempt's origin to its target, or nil if none do.
func chainTo(state *interp.State, a Attempt) ([]interp.Decision, error) {
	var found []chain
	player, tried := state.Player(), 0
	var follow func(from string, sofar []interp.Decision)
	follow = func(from string, sofar []interp.Decision) {
		for _, d := range state.Decisions() {
			if d.Action != interp.Move || d.Origin != from || d.Player != player || tried == mostLinks {
				continue
			}
			tried++
			_ = state.Decide(d) // a fault ends the turn, and is met again if this chain is played
			moves := append(slices.Clip(sofar), d)
			_, begun := state.Begun()
			if d.Target == a.Target {
				mayStop := slices.ContainsFunc(state.Decisions(), func(next interp.Decision) bool { return next.Origin != d.Target })
				found = append(found, chain{moves, state.Position(), !begun || mayStop})
			}
			if begun {
				follow(d.Target, moves)
			}
			state.UndoDecision()
		}
	}
	follow(a.Origin, nil)
	if slices.ContainsFunc(found, func(c chain) bool { return c.stops }) {
		found = slices.DeleteFunc(found, func(c chain) bool { return !c.stops })
	}
	if len(found) == 0 {
		return nil, nil
	}
	if tried == mostLinks || slices.ContainsFunc(found, func(c chain) bool { return c.outcome != found[0].outcome }) {
		return nil, refusal("more than one way leads from " + a.Origin + " to " + a.Target + ": go one step at a time")
	}
	return slices.MinFunc(found, func(a, b chain) int { return len(a.moves) - len(b.moves) }).moves, nil
}
