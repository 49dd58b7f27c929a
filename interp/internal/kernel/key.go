package kernel

// Keys.
//
// A key is the sum of one term for each two words of the state, so the terms can be computed side by side.
// A term is the two halves of a 128-bit product, folded.

import "math/bits"

// The term of the words a and b, of which a is the nth from 1, is hi ^ lo of (a ^ n×KeySalt) × (b ^ n×KeyFactor ^ KeyMix).
// If a is the last word, b is a rotated by 32.
const (
	KeySalt   = 0x9e3779b97f4a7c15
	KeyFactor = 0xd1b54a32d192ed03
	KeyMix    = 0xe7037ed1a0b428db
)

// KeyOf hashes any words.
func KeyOf(words []uint64) uint64 {
	var key uint64
	for offset := 0; offset < len(words); offset += 2 {
		a, n := words[offset], uint64(offset+1)
		b := bits.RotateLeft64(a, 32)
		if offset+1 < len(words) {
			b = words[offset+1]
		}
		hi, lo := bits.Mul64(a^n*KeySalt, b^n*KeyFactor^KeyMix)
		key += hi ^ lo
	}
	return key
}

// Key hashes all of a state that affects the future, for search and solving.
func (g *Game) Key(s State) uint64 { return KeyOf(g.Part(s, PartKey)) }

// PositionKey hashes the position that repeats, without the player to move.
func (g *Game) PositionKey(s State) uint64 { return KeyOf(g.Part(s, PartPosition)) }
