package picture

import "example.org/rules/interp/internal/kernel"

// Kind is one owner's pieces of one kind.
type Kind struct {
	Name  string `json:"name"`
	Owner string `json:"owner"` // empty for a neutral piece
	Hand  int64  `json:"hand"`  // how many are in hand, or -1 if there never are any, or that is hidden

	symbol, glyph, shape string
	colour               string
	strokes              []stroke // relative to the centre of its cell
	image                *kernel.Image
	angle                float64 // of the image
	wall                 int     // an index into wallLines, or 0 if it is written as its symbol
	back                 bool    // it stands for any of the owner's that lies face down
}

// title names the kind for a player: "white king", but "fox" and not "fox fox".
func (p *Picture) title(k Kind) string {
	switch {
	case k.Owner == "" || k.Owner == k.Name:
		return k.Name
	case p.kindsOf(k.Owner) == 1 && !k.back:
		return k.Owner
	}
	return k.Owner + " " + k.Name
}

func (p *Picture) kindsOf(owner string) int {
	n := 0
	for _, k := range p.Kinds {
		if k.Owner == owner && !k.back {
			n++
		}
	}
	return n
}
