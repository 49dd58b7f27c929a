package opponent

// Features of a position.
//
// Dense features have a value in every position: for each piece, how many there are, how many empty points and
// friends they have beside them and how many are shut in; then the script's variables. They are centred
// and scaled by the playout statistics. Sparse ones are 1 or absent: a piece on a point, and the kind of decision
// that awaits. Mobility is the logarithm of the number of decisions, with a weight for each kind of decision.

import (
	"math"
	"math/bits"
	"slices"

	"example.org/rules/interp/internal/kernel"
)

// The dense features that each piece has.
const (
	material = iota
	liberties
	support
	blocked
	logLiberties
	crowding // for a small army: the other pieces near it, and the nearer the more often
	perPiece
)

const (
	smallArmy  = 3
	crowdSteps = 5
)

// features says where each feature of a game is in a vector of weights.
type features struct {
	game          *kernel.Game
	neighbours    [][]maskWord // by point
	vicinity      [][]maskWord // by point: those within two steps, within three, and so on
	inSmallArmy   []bool       // by piece
	piecesOf      [][]int      // by team: the addresses of its pieces
	allPieces     []int
	numbers, sets []*kernel.Var // a dense feature for each word of a number, and for the size of a set

	dense                              int // they come first
	squares, nodeBiases, mobility, all int
}

// maskWord is one word of a set of points.
type maskWord struct {
	word int
	mask uint64
}

func featuresOf(g *kernel.Game) *features {
	f := &features{game: g, piecesOf: make([][]int, g.NumTeams())}
	for i, piece := range g.Pieces {
		if f.allPieces = append(f.allPieces, g.PieceAddress(i)); piece.Owner >= 0 {
			f.piecesOf[g.Team(piece.Owner)] = append(f.piecesOf[g.Team(piece.Owner)], g.PieceAddress(i))
		}
	}
	f.findSurroundings()
	for _, v := range g.Vars {
		if v.Type == kernel.DataVar || v.Scope == kernel.PerPiece {
			continue
		}
		//exhaustive:enforce
		switch v.Shape() {
		case kernel.OneSet:
			f.sets = append(f.sets, v)
		case kernel.OneNumber, kernel.NumberPerPoint, kernel.DepthsPerPoint:
			f.numbers = append(f.numbers, v)
			f.dense += v.Len()
		default:
			panic(kernel.Unknown(v.Shape()))
		}
	}
	f.dense += perPiece*len(g.Pieces) + len(f.sets)
	f.squares = f.dense
	f.nodeBiases = f.squares + len(g.Pieces)*len(g.Board.Points)
	f.mobility = f.nodeBiases + len(g.Nodes)
	f.all = f.mobility + len(g.Nodes)
	return f
}

// findSurroundings lists the points within one step of each point, and within more for crowding.
func (f *features) findSurroundings() {
	g := f.game
	start := g.NewState()
	army := map[int]int{}
	for i, piece := range g.Pieces {
		if army[piece.Owner] += g.PointsOf(start, i).Count(); piece.Hand != nil {
			army[piece.Owner] += int(start.Number(piece.Hand))
		}
	}
	for _, piece := range g.Pieces {
		f.inSmallArmy = append(f.inSmallArmy, army[piece.Owner] <= smallArmy && piece.Owner != kernel.Nobody)
	}
	f.neighbours, f.vicinity = make([][]maskWord, len(g.Board.Points)), make([][]maskWord, len(g.Board.Points))
	for _, p := range g.Board.Order {
		around := widen(g.Board, g.Board.NewSet(p))
		around.Remove(p)
		f.neighbours[p] = appendMaskWords(nil, around)
		for steps := 2; steps <= crowdSteps && slices.Contains(f.inSmallArmy, true); steps++ {
			around = widen(g.Board, around)
			f.vicinity[p] = appendMaskWords(f.vicinity[p], around)
		}
	}
}

// widen returns the points with their neighbours.
func widen(board *kernel.Board, points kernel.Set) kernel.Set {
	wider := slices.Clone(points)
	for p := range points.Points() {
		for _, direction := range board.Directions {
			if next := direction.Next[p]; next != kernel.NoPoint {
				wider.Add(next)
			}
		}
	}
	return wider
}

func appendMaskWords(words []maskWord, points kernel.Set) []maskWord {
	for word, mask := range points {
		if mask != 0 {
			words = append(words, maskWord{word, mask})
		}
	}
	return words
}

// featureVector holds the features of one position.
type featureVector struct {
	dense    []float32
	sparse   []int32
	node     int // the node that awaits a decision
	mobility float32
}

// extractor finds features, for one goroutine.
type extractor struct {
	*features
	featureVector
	empty kernel.Set
	owned []kernel.Set // by team + 1
}

func (f *features) newExtractor() *extractor {
	x := &extractor{features: f, empty: f.game.Board.NewSet()}
	x.featureVector.dense = make([]float32, f.dense)
	for range f.game.NumTeams() + 1 {
		x.owned = append(x.owned, f.game.Board.NewSet())
	}
	return x
}

// extract returns the features of a state with so many decisions. They are valid until the next call.
func (x *extractor) extract(s kernel.State, decisions int) *featureVector {
	g, out := x.game, &x.featureVector
	for word, empty := range g.Board.All {
		for _, set := range x.owned {
			set[word] = 0
		}
		for i, piece := range g.Pieces {
			points := s[g.PieceAddress(i)+word]
			x.owned[g.Team(piece.Owner)+1][word] |= points
			empty &^= points
		}
		x.empty[word] = empty
	}
	out.node, out.mobility = g.Get(s, kernel.RegNode), logarithm(decisions)
	out.sparse = append(out.sparse[:0], int32(x.nodeBiases+out.node))
	for piece := range g.Pieces {
		x.extractPiece(s, piece)
	}
	rest := out.dense[perPiece*len(g.Pieces):]
	for _, v := range x.numbers {
		for i, word := range s.Of(v) {
			rest[i] = float32(int64(word))
		}
		rest = rest[v.Len():]
	}
	for i, v := range x.sets {
		rest[i] = float32(kernel.Set(s.Of(v)).Count())
	}
	return out
}

func (x *extractor) extractPiece(s kernel.State, piece int) {
	g := x.game
	var count, free, friends, stuck, others int
	own, empty, sparse := x.owned[g.Team(g.Pieces[piece].Owner)+1], x.empty, x.sparse
	first, inSmallArmy := x.squares+piece*len(g.Board.Points), x.inSmallArmy[piece]
	for word, points := range g.PointsOf(s, piece) {
		for ; points != 0; points &= points - 1 {
			p, before := word*64+bits.TrailingZeros64(points), free
			for _, near := range x.neighbours[p] {
				free += bits.OnesCount64(near.mask & empty[near.word])
				friends += bits.OnesCount64(near.mask & own[near.word])
			}
			if inSmallArmy {
				for _, near := range x.vicinity[p] {
					others += bits.OnesCount64(near.mask &^ (empty[near.word] | own[near.word]))
				}
			}
			if free == before {
				stuck++
			}
			count++
			sparse = append(sparse, int32(first+p))
		}
	}
	if hand := g.Pieces[piece].Hand; hand != nil {
		count += int(s.Number(hand))
	}
	if buried := g.Pieces[piece].Buried; buried != nil { // those under a rival's piece are as good as taken
		for p := range own.Points() {
			count += bits.OnesCount64(s.Of(buried)[p])
		}
	}
	x.sparse = sparse
	m := x.featureVector.dense[perPiece*piece:]
	m[material], m[liberties], m[support], m[blocked] = float32(count), float32(free), float32(friends), float32(stuck)
	m[logLiberties], m[crowding] = logarithm(free), float32(others)
}

var logarithms = func() (table [256]float32) {
	for n := range table {
		table[n] = float32(math.Log1p(float64(n)))
	}
	return table
}()

func logarithm(n int) float32 {
	if n < len(logarithms) {
		return logarithms[n]
	}
	return float32(math.Log1p(float64(n)))
}

// pointsOf returns where a team's pieces stand, until the next call.
func (x *extractor) pointsOf(s kernel.State, team int) kernel.Set {
	own := x.owned[team+1]
	for word := range own {
		own[word] = wordOf(s, x.piecesOf[team], word)
	}
	return own
}

// wordOf returns one word of the set of points on which some pieces stand, given their addresses.
func wordOf(s kernel.State, pieces []int, word int) (points uint64) {
	for _, address := range pieces {
		points |= s[address+word]
	}
	return points
}
