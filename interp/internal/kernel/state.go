package kernel

import "strconv"

// State is everything that affects the future, except the positions that stood before. See layout.go.
type State []uint64

// NewState returns the start position, ready for Machine.SetUp.
func (g *Game) NewState() State {
	s := make(State, g.StateLen())
	for piece, points := range g.Setup {
		copy(g.PointsOf(s, piece), points)
	}
	for _, v := range g.Vars {
		g.restart(s, v)
	}
	g.BeginTurn(s, 0)
	return s
}

func (g *Game) restart(s State, v *Var) {
	words := s.Of(v)
	if v.Words != nil {
		copy(words, v.Words)
		return
	}
	//exhaustive:enforce
	switch v.Shape() {
	case OneNumber:
		words[0] = uint64(v.Start)
	case OneSet:
		clear(words)
	case NumberPerPoint, DepthsPerPoint:
		for _, p := range g.Board.Order {
			words[p] = uint64(v.Start)
		}
	default:
		panic(Unknown(v.Shape()))
	}
}

// BeginTurn makes it the player's turn, and clears everything that lasts for one turn.
func (g *Game) BeginTurn(s State, player int) {
	for _, v := range g.Vars {
		if v.Life == TurnOnly {
			g.restart(s, v)
		}
	}
	g.Set(s, RegOrigin, NoPoint)
	g.Set(s, RegTarget, NoPoint)
	g.Set(s, RegMover, player)
	g.Set(s, RegNext, (player+1)%len(g.Players))
	clear(s[g.Len(PartReadable):g.StateLen()])
}

// FormatValue writes one word of a variable that holds numbers or data.
func (g *Game) FormatValue(v *Var, word uint64) string {
	if v.Type == DataVar {
		return g.Script.FormatData(word)
	}
	return strconv.FormatInt(int64(word), 10)
}

// Put makes the piece, which may be NoPiece, stand on p. It leaves the variables alone.
func (g *Game) Put(s State, piece, p int) {
	if old := g.At(s, p); old != NoPiece {
		g.PointsOf(s, old).Remove(p)
	}
	if piece != NoPiece {
		g.PointsOf(s, piece).Add(p)
	}
}

// Clear empties p, and forgets the variables of the piece that stood there.
func (g *Game) Clear(s State, p int) {
	g.Put(s, NoPiece, p)
	for _, v := range g.Vars {
		switch {
		case v.Scope != PerPiece:
		case v.Shape() == OneSet:
			Set(s.Of(v)).Remove(p)
		case v.Shape() == NumberPerPoint, v.Shape() == DepthsPerPoint:
			s.Of(v)[p] = uint64(v.Start)
		default:
			panic(Unknown(v.Shape()))
		}
	}
}

// Move takes what stands on one point to another, with its variables.
func (g *Game) Move(s State, from, to int) {
	if from == to {
		return
	}
	g.Clear(s, to)
	g.Put(s, g.At(s, from), to)
	g.CopyPieceVars(s, s, to, from)
	g.Clear(s, from)
}

// CopyPieceVars gives a point that has been cleared the variables of the piece on a point of another state, or the same.
func (g *Game) CopyPieceVars(s, source State, to, from int) {
	for _, v := range g.Vars {
		switch {
		case v.Scope != PerPiece:
		case v.Shape() == NumberPerPoint, v.Shape() == DepthsPerPoint:
			s.Of(v)[to] = source.Of(v)[from]
		case v.Shape() != OneSet:
			panic(Unknown(v.Shape()))
		case Set(source.Of(v)).Has(from):
			Set(s.Of(v)).Add(to)
		}
	}
}

// Chooser returns who makes the next decision: a player, Chance, or Nobody if none awaits.
func (g *Game) Chooser(s State) int {
	if node := g.Awaiting(s); node != nil {
		return node.Chooser
	}
	return Nobody
}
