package sight

import (
	"strings"

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
)

// Eye looks at the machines of a game with secrets for one viewer, on one goroutine.
type Eye struct {
	game    *kernel.Game
	viewer  int
	blank   kernel.State  // what a hidden number is shown as
	scratch []*kernel.Var // those that the interpreter keeps for itself, which may hold anything
	pointed []*kernel.Var // those with a value for each point or piece
	carried []*kernel.Var // those of pieces
	covers  bool          // pieces can be hidden
	labels  map[string]uint64

	// These are of the latest state.
	fog, invisible, faceDown kernel.Set
	withheld, piles          []applied
	sets                     []uint64
	reveals                  uint64
	fault                    error

	unsorted *Scene
	slots    []int
}

// applied is a hiding with its points in one state.
type applied struct {
	*kernel.Hiding
	points kernel.Set
}

// NewEye takes a player, Onlooker or Referee.
func NewEye(g *kernel.Game, viewer int) *Eye {
	b := g.Board
	e := &Eye{
		game: g, viewer: viewer, blank: g.NewState(), labels: map[string]uint64{}, unsorted: NewScene(g),
		fog: b.NewSet(), invisible: b.NewSet(), faceDown: b.NewSet(),
		covers: g.Hides(kernel.Fog) || g.Hides(kernel.Invisible) || g.Hides(kernel.FaceDown),
	}
	for _, piece := range g.Pieces {
		if piece.Hand != nil {
			e.blank.SetNumber(piece.Hand, 0)
		}
	}
	for _, v := range g.Vars {
		if IsScratch(v) {
			e.scratch = append(e.scratch, v)
		} else if v.Shape() != kernel.OneNumber {
			if e.pointed = append(e.pointed, v); v.Scope == kernel.PerPiece {
				e.carried = append(e.carried, v)
			}
		}
	}
	for _, n := range g.Nodes[1:] {
		if n.Op == kernel.NodePick && e.labels[n.Pick.Label] == 0 {
			e.labels[n.Pick.Label] = uint64(len(e.labels) + 1)
		}
	}
	return e
}

// IsScratch reports whether a variable is one in which let or most keeps a value. Nobody sees those.
func IsScratch(v *kernel.Var) bool {
	return v.Life == kernel.TurnOnly && (strings.HasPrefix(v.Name, "_let_") || strings.HasPrefix(v.Name, "_most"))
}

// survey finds the points of every hiding. If the script fails at that, the whole board is in fog.
func (e *Eye) survey(m *engine.Machine) {
	g := e.game
	clear(e.fog)
	clear(e.invisible)
	clear(e.faceDown)
	e.withheld, e.piles, e.sets, e.reveals = e.withheld[:0], e.piles[:0], e.sets[:0], 0
	first, last := e.viewer, e.viewer
	if e.viewer < 0 {
		first, last = 0, len(g.Players)-1
	}
	open := e.viewer == Referee || g.OpenAtEnd && m.Over()
	for player := first; player <= last; player++ {
		values, err := m.Sights(player)
		if e.fault = err; err != nil && !open {
			copy(e.fog, g.Board.All)
			e.withheld = append(e.withheld, applied{&kernel.Hiding{Vars: g.Vars}, g.Board.All})
		}
		if err != nil {
			return
		}
		e.sets = append(e.sets, values...)
		values = e.sets[len(e.sets)-len(values):]
		if g.Hidings != nil {
			for _, h := range g.Hidings[player] {
				if points := kernel.Set(values[:g.Board.Words]); !open || h.Cover == kernel.Unordered {
					e.add(h, points)
				}
				values = values[g.Board.Words:]
			}
		}
		for i, holds := range values {
			if holds != 0 {
				e.reveals |= 1 << i
			}
		}
	}
	if open {
		e.reveals = allRevealed
	}
}

func (e *Eye) add(h *kernel.Hiding, points kernel.Set) {
	//exhaustive:enforce
	switch h.Cover {
	case kernel.Fog:
		if e.viewer == Onlooker && h.Points.Op != kernel.OpPoints {
			points = e.game.Board.All // its shape would tell one player what another sees
		}
		unite(e.fog, points)
	case kernel.Invisible:
		unite(e.invisible, points)
	case kernel.FaceDown:
		unite(e.faceDown, points)
	case kernel.Unordered:
		e.piles = append(e.piles, applied{h, points})
	case kernel.Withheld:
		e.withheld = append(e.withheld, applied{h, points})
	}
}

func unite(into, more kernel.Set) {
	for w, word := range more {
		into[w] |= word
	}
}

// Look fills in the scene of a machine's state. Its data lasts as long as that state does.
func (e *Eye) Look(m *engine.Machine, s *Scene) {
	s.Chooser = m.Chooser()
	copy(s.Words, m.State())
	e.survey(m)
	s.Reveals, s.Fault = e.reveals, e.fault
	clear(s.Unknown)
	clear(s.backs)
	clear(s.Piles)
	copy(s.Fog, e.fog)
	for _, v := range e.scratch {
		clear(s.Words.Of(v))
	}
	for _, h := range e.withheld {
		if h.points.First() != kernel.NoPoint {
			for _, v := range h.Vars {
				e.withhold(s, v, h.points)
			}
		}
	}
	if e.covers {
		e.cover(s)
	}
	for _, pile := range e.piles {
		e.sort(s, pile)
		unite(s.Piles, pile.points)
	}
}

func (e *Eye) withhold(s *Scene, v *kernel.Var, points kernel.Set) {
	switch unknown := s.Unknown.Of(v); v.Shape() {
	case kernel.OneNumber:
		s.Words[v.Address()], unknown[0] = e.blank[v.Address()], ^uint64(0)
		return
	case kernel.OneSet:
		unite(unknown, points)
	case kernel.NumberPerPoint, kernel.DepthsPerPoint:
		for p := range points.Points() {
			unknown[p] = ^uint64(0)
		}
	}
	e.erase(s.Words, v, points, uint64(v.Start))
}

// erase gives a variable one value on some points, or takes those out of a set.
func (e *Eye) erase(s kernel.State, v *kernel.Var, points kernel.Set, value uint64) {
	if words := s.Of(v); v.Shape() == kernel.OneSet {
		for w, word := range points {
			words[w] &^= word
		}
	} else {
		for p := range points.Points() {
			words[p] = value
		}
	}
}

// cover takes the hidden pieces off the board, with all that they carry.
func (e *Eye) cover(s *Scene) {
	g, hidden := e.game, e.unsorted.Fog
	for w := range hidden {
		gone := e.fog[w] | e.invisible[w]
		hidden[w] = gone | e.faceDown[w]
		for i, piece := range g.Pieces {
			if word := &s.Words[g.PieceAddress(i)+w]; *word&hidden[w] != 0 {
				s.Backs(piece.Owner)[w] |= *word & e.faceDown[w] &^ gone
				*word &^= hidden[w]
			}
		}
	}
	for _, v := range e.pointed {
		points := e.fog
		if v.Scope == kernel.PerPiece {
			points = hidden
		}
		e.erase(s.Words, v, points, uint64(v.Start))
		e.erase(s.Unknown, v, points, 0)
	}
}

// sort lays out a pile: the pieces that show in their order, and then those that lie face down.
func (e *Eye) sort(s *Scene, pile applied) {
	g, was := e.game, e.unsorted
	e.slots = e.slots[:0]
	for _, p := range g.Board.Order {
		if pile.points.Has(p) && !s.Fog.Has(p) {
			e.slots = append(e.slots, p)
		}
	}
	if e.carried != nil {
		copy(was.Words, s.Words)
		copy(was.Unknown, s.Unknown)
		for _, v := range e.carried {
			e.erase(s.Words, v, pile.points, uint64(v.Start))
			e.erase(s.Unknown, v, pile.points, 0)
		}
	}
	slots := e.slots
	lay := func(points kernel.Set) {
		var taken uint64
		for w, word := range points {
			was.Fog[w] = word & pile.points[w]
			points[w], taken = word^was.Fog[w], taken|was.Fog[w]
		}
		if taken == 0 {
			return
		}
		for from := range was.Fog.Points() {
			points.Add(slots[0])
			if e.carried != nil {
				g.CopyPieceVars(s.Words, was.Words, slots[0], from)
				g.CopyPieceVars(s.Unknown, was.Unknown, slots[0], from)
			}
			slots = slots[1:]
		}
	}
	for _, piece := range pile.Order {
		lay(g.PointsOf(s.Words, piece))
	}
	for owner := kernel.Nobody; owner < len(g.Players); owner++ {
		lay(s.Backs(owner))
	}
}
