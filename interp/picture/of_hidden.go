package picture

// What a view leaves out: pieces that lie face down, and fog.

import (
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/kernel"
)

const (
	fogColour = "#77808c"
	fogSign   = "░"
)

// addHidden gives every owner a kind for their backs, whether or not any shows, so that the kinds stay the same.
func (b *builder) addHidden() {
	if b.scene == nil {
		return
	}
	for number := range b.scene.Fog.Points() {
		point := b.point(number)
		point.Fog, point.shade = true, fogColour
	}
	if b.scene.Fault != nil {
		cause, _, _ := strings.Cut(b.scene.Fault.Error(), "\n")
		b.Notes = append(b.Notes, oneLine("everything is hidden, since the script fails to say what shows: "+cause))
	}
	var shown []int
	for owner := kernel.Nobody; owner < len(b.game.Players) && b.game.Hides(kernel.FaceDown); owner++ {
		first := slices.IndexFunc(b.game.Pieces, func(p *kernel.Piece) bool { return p.Owner == owner })
		if first < 0 {
			continue
		}
		for number := range b.scene.Backs(owner).Points() {
			b.point(number).Kind = len(b.Kinds)
		}
		if b.scene.Backs(owner).Count() > 0 {
			shown = append(shown, len(b.Kinds))
		}
		b.Kinds = append(b.Kinds, b.backOf(b.Kinds[first], owner))
	}
	for _, kind := range shown {
		if k := &b.Kinds[kind]; len(shown) > 1 && k.Owner != "" {
			k.symbol += string([]rune(k.Owner)[:1])
		}
	}
}

// backOf takes its outline from an owner's first kind.
func (b *builder) backOf(first Kind, owner int) Kind {
	k := Kind{Name: "hidden piece", Owner: first.Owner, Hand: noHand, symbol: dsl.Unseen, glyph: dsl.Unseen, shape: first.shape, colour: neutralColour, back: true}
	switch k.shape {
	case card:
		k.Name, k.glyph, k.colour = "card, face down", cardBack, backColour
	case "", "crown", "ring", "wall":
		k.shape = "disc"
	}
	if owner != kernel.Nobody && k.shape != card {
		k.colour = b.Colours[owner]
	}
	return k
}
