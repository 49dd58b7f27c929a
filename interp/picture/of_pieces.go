package picture

import (
	"slices"

	"example.org/rules/interp/internal/kernel"
)

func (b *builder) addPieces() {
	b.Colours = playerColours(b.game)
	plain := map[int]bool{} // the owners who have a kind with no look of its own
	for i, piece := range b.game.Pieces {
		look := piece.Look
		k := Kind{
			Name: oneLine(piece.Kind), Hand: noHand, symbol: oneLine(look.Symbol), glyph: oneLine(look.Glyph), shape: look.Shape,
			colour: hexColour(look.Colour, piece.Kind, neutralColour), strokes: strokesOf(look.Strokes, 1), image: look.Image,
		}
		if piece.Owner != kernel.Nobody {
			k.Owner, k.colour = oneLine(b.game.Players[piece.Owner]), hexColour(look.Colour, b.Colours[piece.Owner])
		} else if k.shape == card {
			k.colour = hexColour(look.Colour, inkColour)
		} else if k.strokes != nil {
			k.colour = hexColour(look.Colour, paperColour)
		}
		k.wall = slices.Index(b.game.Walls(), i) + 1
		if piece.Hand != nil && (b.scene == nil || !b.scene.Withholds(piece.Hand)) {
			k.Hand = int64(b.words.Of(piece.Hand)[0])
		}
		if look.Glyph+look.Shape+look.Colour == "" && k.strokes == nil && k.image == nil {
			if plain[piece.Owner] {
				k.glyph, k.shape = k.symbol, "disc"
			}
			plain[piece.Owner] = true
		}
		b.Kinds = append(b.Kinds, k)
		for number := range b.game.PointsOf(b.words, i).Points() {
			b.point(number).Kind = i
		}
	}
}

// playerColours takes each player's colour from their pieces or their name, or else an unused one.
func playerColours(g *kernel.Game) []string {
	colours := make([]string, len(g.Players))
	for player, name := range g.Players {
		given := ""
		if first := slices.IndexFunc(g.Pieces, func(p *kernel.Piece) bool { return p.Owner == player }); first >= 0 {
			given = g.Pieces[first].Look.Colour
		}
		colours[player] = hexColour(given, name)
	}
	for player := range colours {
		if unused := slices.IndexFunc(palette, func(c string) bool { return !slices.Contains(colours, c) }); colours[player] == "" {
			colours[player] = palette[unused]
		}
	}
	return colours
}
