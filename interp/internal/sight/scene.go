// Package sight works out what one viewer sees: of a state, a [Scene]; of a decision, a [Glimpse]; and of a game so
// far, a [Record]. Everything that reaches a player, and all that a bot knows, is made from those three.
package sight

import (
	"math/bits"
	"slices"

	"example.org/rules/interp/internal/kernel"
)

// The viewers who are no player.
const (
	Onlooker = -1 // sees only what all players know that they all see
	Referee  = -5 // sees everything
)

// Scene is a state as a viewer sees it.
type Scene struct {
	// Words have no piece that is hidden in any way. A number that is hidden is as at the start, and a set or a hand empty.
	// Of the registers, only the mover, the ending and the scores count as seen.
	Words   kernel.State
	Unknown kernel.State // the bits of variables that are withheld
	Fog     kernel.Set
	Piles   kernel.Set // the points that are shown sorted
	Chooser int
	Reveals uint64 // those of the game's that hold
	Fault   error  // in working out what is hidden; everything is then

	backs []uint64 // by owner, from nobody on
	game  *kernel.Game
}

// NewScene returns one for [Eye.Look] to fill in.
func NewScene(g *kernel.Game) *Scene {
	return &Scene{
		Words: make(kernel.State, g.StateLen()), Unknown: make(kernel.State, g.Len(kernel.PartContents)), Fog: g.Board.NewSet(), Piles: g.Board.NewSet(),
		backs: make([]uint64, (len(g.Players)+1)*g.Board.Words), game: g,
	}
}

// Backs returns where an owner's pieces lie face down.
func (s *Scene) Backs(owner int) kernel.Set {
	return s.backs[(owner+1)*len(s.Fog) : (owner+2)*len(s.Fog)]
}

// BackAt returns the owner of the piece that lies face down on a point, if one does.
func (s *Scene) BackAt(p int) (owner int, ok bool) {
	for owner := kernel.Nobody; owner < len(s.game.Players); owner++ {
		if s.Backs(owner).Has(p) {
			return owner, true
		}
	}
	return kernel.Nobody, false
}

// Withholds reports whether any of a variable is withheld.
func (s *Scene) Withholds(v *kernel.Var) bool {
	return slices.ContainsFunc(s.Unknown.Of(v), func(word uint64) bool { return word != 0 })
}

func (s *Scene) standing() uint64 {
	g := s.game
	return uint64(s.Chooser+8) | uint64(g.Mover(s.Words))<<8 | uint64(g.Get(s.Words, kernel.RegEnding))<<16
}

// Key is the same for scenes that look the same.
func (s *Scene) Key() uint64 {
	g, key := s.game, s.standing()
	for _, words := range [...][]uint64{g.Part(s.Words, kernel.PartContents), s.Unknown[g.Len(kernel.PartPieces):], s.Fog, s.backs, g.Scores(s.Words)} {
		key = Mix(key, kernel.KeyOf(words))
	}
	return key
}

// Mix adds a word to a key, in a way that depends on the order.
func Mix(key, word uint64) uint64 {
	hi, lo := bits.Mul64(key^kernel.KeySalt, word^kernel.KeyFactor)
	return hi ^ lo + key
}

// Distance counts roughly the things in which two scenes differ, and is 0 only if they look the same. It adds to a set,
// unless that is nil, the points on which they do.
func (s *Scene) Distance(t *Scene, points kernel.Set) (n int) {
	g, width := s.game, len(s.Fog)
	pieces := g.Len(kernel.PartPieces)
	for _, pair := range [...][2][]uint64{{s.Words[:pieces], t.Words}, {s.Fog, t.Fog}, {s.backs, t.backs}} {
		for i, word := range pair[0] {
			if word ^= pair[1][i]; word != 0 {
				if n += bits.OnesCount64(word); points != nil {
					points[i%width] |= word
				}
			}
		}
	}
	for i := pieces; i < len(s.Unknown); i++ {
		if s.Words[i] != t.Words[i] || s.Unknown[i] != t.Unknown[i] {
			n++
		}
	}
	if s.standing() != t.standing() || !slices.Equal(g.Scores(s.Words), g.Scores(t.Words)) {
		n++
	}
	return n
}
