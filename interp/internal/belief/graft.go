package belief

// Filling in a scene with the hidden parts of another state, the donor. That is for a game that began from a position
// which somebody set up, and for a world that could not be mended.

import (
	"math"
	"slices"

	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/sight"
)

// newWorld returns one with no guesses yet, or nil. If the record begins as the game does, it takes that for the start.
func (s *Sampler) newWorld() *world {
	w := &world{base: s.game.NewState(), from: 1, plan: make([][]kernel.Spelling, len(s.events)), whole: true}
	scene := s.events[0].Scene
	if s.distanceOf(w.base, scene) == 0 {
		return w
	}
	// The donor is the likest state of some random games.
	const games, decisions = 20, 200
	donor, least := w.base, math.MaxInt
	for game := 0; game < games && least > 0; game++ {
		s.setUp(w.base)
		for len(s.made) < decisions && least > 0 {
			if s.list = s.machine.Decisions(s.list[:0]); len(s.list) == 0 {
				break
			}
			s.apply(s.game.Draw(s.list, s.rng.Below))
			s.eye.Look(s.machine, s.scene)
			if distance := s.scene.Distance(scene, nil); distance < least {
				donor, least = s.game.Copy(s.machine.State()), distance
			}
		}
	}
	if w.base, w.whole = donor, false; least > 0 {
		w.base = s.graft(scene, donor)
	}
	if w.base == nil {
		return nil
	}
	return w
}

// distanceOf returns math.MaxInt for a state from which play cannot go on.
func (s *Sampler) distanceOf(state kernel.State, scene *sight.Scene) int {
	if s.setUp(state); s.machine.Count() == 0 && !s.machine.Over() {
		return math.MaxInt
	}
	s.eye.Look(s.machine, s.scene)
	return s.scene.Distance(scene, nil)
}

// graftAfter returns a world that begins where the viewer next chose after the fault of another, or nil.
func (s *Sampler) graftAfter(w *world) *world {
	t := s.fault.event
	s.setUp(w.base)
	s.replay(w, w.from, t+1, math.MaxInt)
	donor := s.game.Copy(s.machine.State())
	for ; t < len(s.events); t++ {
		if scene := s.events[t].Scene; t == len(s.events)-1 || s.eye.Makes(scene.Chooser) {
			if base := s.graft(scene, donor); base != nil {
				return &world{base: base, from: t + 1, plan: w.plan}
			}
		}
	}
	return nil
}

// graft returns the best of some tries, or nil if play can go on from none.
func (s *Sampler) graft(scene *sight.Scene, donor kernel.State) (best kernel.State) {
	const tries = 24
	least := math.MaxInt
	for try := 0; try < tries && least > 0; try++ {
		state := s.fill(scene, donor, try < tries*3/4)
		if distance := s.distanceOf(state, scene); distance < least {
			best, least = state, distance
		}
	}
	return best
}

// fill keeps the donor's hidden pieces where it can, and no more of a kind than the donor has. If it is to keep all,
// those that are missing go into the fog.
func (s *Sampler) fill(scene *sight.Scene, donor kernel.State, keepAll bool) kernel.State {
	g, state := s.game, slices.Clone(scene.Words)
	defer g.Keep(state)
	s.fillVars(state, scene, donor)
	spare := make([]int, len(g.Pieces))
	for piece := range spare {
		spare[piece] = g.PointsOf(donor, piece).Count() - g.PointsOf(state, piece).Count()
	}
	put := func(piece, p int) {
		g.Put(state, piece, p)
		spare[piece]--
	}
	var backs, fog []int // that are still empty
	invisible, points := g.Hides(kernel.Invisible), slices.Clone(g.Board.Order)
	for i := range points {
		k := s.rng.Below(i + 1)
		points[i], points[k] = points[k], points[i]
	}
	for _, p := range points {
		owner, faceDown := scene.BackAt(p)
		piece := g.At(donor, p)
		fits := piece != kernel.NoPiece && spare[piece] > 0
		switch {
		case g.At(state, p) != kernel.NoPiece:
		case fits && (faceDown && g.Pieces[piece].Owner == owner || !faceDown && (scene.Fog.Has(p) || invisible) && !s.eye.Makes(g.Pieces[piece].Owner)):
			put(piece, p)
			g.CopyPieceVars(state, donor, p, p)
		case faceDown:
			backs = append(backs, p)
		case scene.Fog.Has(p):
			fog = append(fog, p)
		}
	}
	for _, p := range backs {
		owner, _ := scene.BackAt(p)
		put(s.likelyKind(state, spare, owner), p)
	}
	for piece := range spare {
		for ; keepAll && spare[piece] > 0 && len(fog) > 0 && !s.eye.Makes(g.Pieces[piece].Owner); fog = fog[1:] {
			put(piece, fog[0])
		}
	}
	return state
}

func (s *Sampler) fillVars(state kernel.State, scene *sight.Scene, donor kernel.State) {
	for _, v := range s.game.Vars {
		for i, unknown := range scene.Unknown.Of(v) {
			switch {
			case sight.IsScratch(v), v.Scope == kernel.PerPoint && scene.Fog.Has(i):
				unknown = math.MaxUint64
			case v.Scope == kernel.PerGame && v.Shape() == kernel.OneSet:
				unknown |= scene.Fog[i]
			case v.Type == kernel.StackVar:
				unknown = 0
			}
			state.Of(v)[i] = state.Of(v)[i]&^unknown | donor.Of(v)[i]&unknown
		}
	}
}

// likelyKind returns one of an owner's pieces: one that is spare if any is, or else one that is not on the board.
func (s *Sampler) likelyKind(state kernel.State, spare []int, owner int) (best int) {
	most := -1
	for piece, p := range s.game.Pieces {
		merit := s.rng.Below(1 << 10)
		if spare[piece] > 0 {
			merit += 1 << 11
		} else if s.game.PointsOf(state, piece).First() == kernel.NoPoint {
			merit += 1 << 10
		}
		if p.Owner == owner && merit > most {
			best, most = piece, merit
		}
	}
	return best
}
