package workbench

import (
	"context"
	"fmt"
	"math/rand/v2"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/own"
	"example.org/rules/interp/internal/text/notation"
)

// notationProblems writes a random game in each of the game's own notations, and reads it back.
func (c Checker) notationProblems(ctx context.Context, game *interp.Game) (problems []Problem) {
	const turns = 120
	for _, n := range game.Notations() {
		state, rng := game.Start(), rand.New(rand.NewPCG(c.Seed, 0))
		for range int(c.Effort * turns) {
			turn, err := state.RandomTurn(rng)
			if err != nil || ctx.Err() != nil { // the game is over, or has a fault that is reported already
				break
			}
			if function, flaw := flawIn(n, state, turn); flaw != "" {
				problems = append(problems, Problem{
					Severity: Warning, Place: placeOf((*own.Notation)(n).Place(function)), Message: "the notation " + n.String() + " " + flaw,
					Hint: "people are shown the canonical form there; give the game a notation that suits it, or notation = None", Turns: (*core.State)(state).TurnTexts(),
				})
				break
			}
		}
	}
	return problems
}

// flawIn tries the position and a turn, which it then plays.
func flawIn(n *interp.Notation, state *interp.State, turn string) (function, flaw string) {
	s := (*core.State)(state)
	text, err := n.Position(state)
	if text != "" {
		_, err = state.Game().SetUp(text)
	}
	if err != nil {
		return "write_position", "cannot write the position and read it back: " + problemOf(err).Message
	}
	before := s.Clone()
	if state.Play(turn) != nil {
		return "", ""
	}
	played := s.Played()[len(before.Played()):]
	written, sound, err := (*own.Notation)(n).TryTurn(before, notation.DecisionsOf(core.StepsOf(played)))
	if err == nil && (written == nil || sound) {
		return "", ""
	}
	if state.Undo(); err != nil {
		return "write_turn", fmt.Sprintf("fails on %s: %s", turn, problemOf(err).Message)
	}
	return "write_turn", fmt.Sprintf("writes %s as %q, which is not read back as that turn alone", turn, *written)
}
