package rulebook

// Random games give an example of each kind of move, and tell how many pieces a set needs.

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/coverage"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/text/notation"
)

// The sample is seeded, so only a very slow script can get another rulebook the next time.
const (
	leastDecisions = 20_000
	mostDecisions  = 300_000 // while some move has no example
	longestGame    = 1000    // in decisions
	mostGames      = 5000
	mostTime       = 20 * time.Second
)

// A trait is something that a turn can show. Each that occurs gets into a diagram.
type trait struct {
	sort traitSort
	name string
	part int
}

type traitSort int

const (
	movesPiece traitSort = iota // of the kind name
	playsPart                   // of the script; name is the label of a named action
	hasEffect                   // one of the effects
)

// An example is one turn of a sampled game.
type example struct {
	game     []kernel.Decision // up to the end of the turn
	from     int
	traits   []trait
	siblings []kernel.Decision // what the same piece, or the same rule, offered in the place of the first decision
	merit    float64
}

type sample struct {
	game      *interp.Game
	kernel    *kernel.Game
	inventory *coverage.Inventory
	best      map[trait]*example
	longest   *example
	atStart   []int               // how many there are of each piece
	pieces    []int               // the most of each that were in a game at once
	rolls     [][]interp.Decision // the different menus of chance
}

func takeSample(ctx context.Context, game *interp.Game) (*sample, error) {
	g := (*core.Game)(game).Kernel()
	s := &sample{game: game, kernel: g, inventory: coverage.NewInventory(g), best: map[trait]*example{}, pieces: make([]int, len(g.Pieces))}
	s.countPieces((*core.State)(game.Start()).Machine().Snapshot())
	s.atStart = slices.Clone(s.pieces)
	rng, began := rand.New(rand.NewPCG(1, 1)), time.Now()
	for games, made := 0, 0; games < mostGames && time.Since(began) < mostTime; games++ {
		if made > mostDecisions || made > leastDecisions && len(s.missing()) == 0 {
			break
		}
		state := game.Start()
		(*core.State)(state).Machine().Watch(ctx)
		made += s.play(state, rng, began.Add(mostTime))
		if err := state.Err(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// missing returns the moves of the script that no example has.
func (s *sample) missing() (parts []coverage.Part) {
	seen := map[int]bool{}
	for t := range s.best {
		seen[t.part] = seen[t.part] || t.sort == playsPart
	}
	for _, n := range s.kernel.Nodes[1:] {
		if i := s.inventory.OfNode[n.ID]; n.Op == kernel.NodePick && i != coverage.NoPart && !seen[i] && isShown(n) && !s.inventory.Optional[s.inventory.Parts[i]] {
			seen[i], parts = true, append(parts, s.inventory.Parts[i])
		}
	}
	return parts
}

func isShown(pick *kernel.Node) bool {
	return pick.Chooser != kernel.Chance && pick.Pick.Act != kernel.ActStop
}

func (s *sample) partOf(d kernel.Decision) trait {
	t := trait{sort: playsPart, part: s.inventory.OfNode[d.Node()]}
	if pick := s.kernel.PickOf(d); pick.Act == kernel.ActNamed || pick.Act == kernel.ActPoint {
		t.name = pick.Label
	}
	return t
}

// play plays one game, and returns its length.
func (s *sample) play(state *interp.State, rng *rand.Rand, deadline time.Time) int {
	inner := (*core.State)(state)
	var game []kernel.Decision
	var turn *example
	for len(game) < longestGame && time.Now().Before(deadline) {
		s.countPieces(inner.Words())
		offered := notation.Decisions(inner.Machine())
		if len(offered) == 0 {
			break
		}
		d := s.choose(offered, rng)
		if inner.Machine().Chooser() == kernel.Chance {
			s.noteRoll(state, offered)
		} else if turn == nil {
			turn = &example{from: len(game), siblings: s.siblingsOf(d, offered)}
		}
		mover := moverOf(s.kernel, inner.Words(), d)
		played := inner.Apply(d)
		if game = append(game, d); turn == nil {
			continue
		}
		turn.traits = append(turn.traits, s.traitsOf(played, mover, inner.Played()[turn.from:])...)
		if played.EndsTurn {
			turn.game = game
			s.consider(turn, played.Chooser)
			turn = nil
		}
	}
	return len(game) + 1
}

// choose takes a move that has no example yet, and otherwise any.
func (s *sample) choose(offered []kernel.Decision, rng *rand.Rand) kernel.Decision {
	for _, d := range offered {
		if isShown(s.kernel.Nodes[d.Node()]) && s.best[s.partOf(d)] == nil && rng.IntN(2) == 0 {
			return d
		}
	}
	return s.kernel.Draw(offered, rng.IntN)
}

func (s *sample) siblingsOf(d kernel.Decision, offered []kernel.Decision) []kernel.Decision {
	return slices.DeleteFunc(slices.Clone(offered), func(other kernel.Decision) bool {
		return other.Target() == kernel.NoPoint || other.Origin() != d.Origin() || d.Origin() == kernel.NoPoint && other.Node() != d.Node()
	})
}

// traitsOf describes the latest of a turn's decisions.
func (s *sample) traitsOf(played core.Played, mover int, turn []core.Played) (traits []trait) {
	if !isShown(s.kernel.Nodes[played.Decision.Node()]) {
		return nil
	}
	if mover != kernel.NoPiece {
		traits = append(traits, trait{sort: movesPiece, name: s.kernel.Pieces[mover].Kind})
	}
	traits = append(traits, s.partOf(played.Decision))
	for _, e := range effectsOf(s.kernel, played, mover) {
		traits = append(traits, trait{sort: hasEffect, name: e.sort})
	}
	if movesOn(turn) {
		traits = append(traits, trait{sort: hasEffect, name: goesOn})
	}
	return traits
}

// consider prefers a turn that does one thing, shows much of what its piece can do, and comes early, for the first player.
func (s *sample) consider(e *example, player int) {
	const enough = 14 // targets
	var distinct, parts []trait
	for _, t := range e.traits {
		if !slices.Contains(distinct, t) {
			distinct = append(distinct, t)
		}
	}
	for _, d := range e.siblings {
		if !slices.Contains(parts, s.partOf(d)) {
			parts = append(parts, s.partOf(d))
		}
	}
	if e.traits = distinct; s.longest == nil || e.from > s.longest.from {
		s.longest = e
	}
	e.merit = float64(min(len(e.siblings), enough)+3*len(parts)-8*len(distinct)-2*(len(e.game)-e.from)-4*min(player, 1)) - float64(e.from)/20
	for _, t := range distinct {
		if old := s.best[t]; old == nil || e.merit > old.merit {
			s.best[t] = e
		}
	}
}

func (s *sample) countPieces(words kernel.State) {
	g, counts := s.kernel, make([]int, len(s.pieces))
	for i, piece := range g.Pieces {
		if piece.Hand != nil {
			counts[i] += int(min(words.Of(piece.Hand)[0], uint64(len(g.Board.Points)*kernel.MaxHeight)))
		}
		for point := range g.PointsOf(words, i).Points() {
			if !g.HasStacks() {
				counts[i]++
				continue
			}
			for _, stacked := range g.Stack(words, point) {
				counts[stacked]++
			}
		}
	}
	for i, n := range counts {
		s.pieces[i] = max(s.pieces[i], n)
	}
}

func (s *sample) noteRoll(state *interp.State, offered []kernel.Decision) {
	const mostMenus = 4
	label := s.kernel.PickOf(offered[0]).Label
	known := func(menu []interp.Decision) bool { return menu[0].Label == label && len(menu) >= len(offered) }
	if len(s.rolls) < mostMenus && !slices.ContainsFunc(s.rolls, known) {
		s.rolls = append(slices.DeleteFunc(s.rolls, func(menu []interp.Decision) bool { return menu[0].Label == label }), state.Decisions())
	}
}
