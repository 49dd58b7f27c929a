package core

// Why a turn is refused, without giving a secret away.
//
// The rules are asked in two states that are made from the scene alone, and differ in all that it leaves open. A
// reason that holds in both rests on what the player sees.

import (
	"slices"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/eval/reference"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/sight"
	"example.org/rules/interp/internal/text/explain"
)

// Refusal explains a turn of the viewer that is not legal. The game must have secrets.
func (v *View) Refusal(turn dsl.Turn) string {
	events := v.Record().Events
	scene := events[len(events)-1-len(v.state.Begun())].Scene
	g := v.state.game.kernel
	reasons := [2]string{}
	for i, crowded := range []bool{false, true} {
		reasons[i] = explain.Refusal(reference.From(g, v.suppose(scene, crowded)), turn).Text
	}
	if reasons[0] != reasons[1] {
		return "it is not one of your turns, and the reason may be out of your sight"
	}
	return reasons[0]
}

// suppose fills in what a scene leaves open, with the first kinds and an empty fog, or else with the last kinds,
// a full fog and other numbers.
func (v *View) suppose(scene *sight.Scene, crowded bool) kernel.State {
	g := v.state.game.kernel
	s := g.Copy(scene.Words)
	pieces := make([]int, len(g.Pieces))
	for i := range pieces {
		pieces[i] = i
	}
	if crowded {
		slices.Reverse(pieces)
	}
	fill := func(points kernel.Set, fits func(owner int) bool) {
		if i := slices.IndexFunc(pieces, func(piece int) bool { return fits(g.Pieces[piece].Owner) }); i >= 0 {
			for p := range points.Points() {
				g.Put(s, pieces[i], p)
			}
		}
	}
	for owner := kernel.Nobody; owner < len(g.Players); owner++ {
		fill(scene.Backs(owner), func(other int) bool { return other == owner })
	}
	if !crowded {
		return s
	}
	fill(scene.Fog, func(owner int) bool { return owner != v.viewer })
	for _, variable := range g.Vars {
		for i, unknown := range scene.Unknown.Of(variable) {
			if variable.Type == kernel.SetVar {
				s.Of(variable)[i] |= unknown
			} else if variable.Type == kernel.NumberVar && unknown != 0 {
				s.Of(variable)[i]++
			}
		}
	}
	return s
}
