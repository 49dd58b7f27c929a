package cfr

// Discounted regret minimisation (Brown and Sandholm, 2019), with the players updated by turns. It is the mean of the
// strategies of all iterations that approaches an equilibrium.

import (
	"math"
	"slices"
)

// Strategy has a probability for every action of every information set.
type Strategy []float64

// Of returns those of one set.
func (s Strategy) Of(set *InfoSet) []float64 { return s[set.at : set.at+len(set.Actions)] }

// Solver improves both players' strategies.
type Solver struct {
	// Careless, by player, is the share of games in which the other takes them to play at random. Such a player's
	// opponent learns a restricted Nash response (Johanson, Zinkevich and Bowling, 2007).
	Careless   [2]float64
	Iterations int

	tree                    *Tree
	regrets, current, total Strategy
	values                  []float64 // a stack
}

// NewSolver has made no iteration yet.
func (t *Tree) NewSolver() *Solver {
	actions := 0
	for _, set := range t.Sets {
		actions += len(set.Actions)
	}
	return &Solver{tree: t, regrets: make(Strategy, actions), current: make(Strategy, actions), total: make(Strategy, actions)}
}

// Iterate updates each player once.
func (s *Solver) Iterate() {
	s.Iterations++
	n := float64(s.Iterations)
	for player := range 2 {
		s.tree.normalise(s.current, s.regrets)
		careless := s.Careless[1-player]
		s.walk(&s.tree.nodes[0], player, 1, 1-careless, careless)
	}
	kept, weight := math.Pow(n, 1.5)/(math.Pow(n, 1.5)+1), n*n/((n+1)*(n+1))
	for i, regret := range s.regrets {
		if s.total[i] *= weight; regret > 0 {
			s.regrets[i] *= kept
		} else {
			s.regrets[i] /= 2
		}
	}
}

// normalise shares each set's probability by the weights that are above 0, or evenly if none is.
func (t *Tree) normalise(into, weights Strategy) {
	for _, set := range t.Sets {
		sum := 0.0
		for _, weight := range weights.Of(set) {
			sum += max(weight, 0)
		}
		for i, weight := range weights.Of(set) {
			if into[set.at+i] = 1 / float64(len(set.Actions)); sum > 0 {
				into[set.at+i] = max(weight, 0) / sum
			}
		}
	}
}

// walk returns a node's counterfactual value for a player. It is given how likely the player is to come there, and how
// likely chance and the other are, if that plays well and if at random.
func (s *Solver) walk(n *node, player int, own, well, atRandom float64) (value float64) {
	children := s.tree.nodes[n.first : n.first+n.count]
	switch {
	case n.count == 0:
		return float64(1-2*player) * n.gain * (well + atRandom)
	case own+well+atRandom == 0:
	case n.set == nil:
		for i := range children {
			value += s.walk(&children[i], player, own, well*children[i].odds, atRandom*children[i].odds)
		}
	case n.set.Player != player:
		for i, odds := range s.current.Of(n.set) {
			value += s.walk(&children[i], player, own, well*odds, atRandom/float64(n.count))
		}
	default:
		base := len(s.values)
		for i, odds := range s.current.Of(n.set) {
			after := s.walk(&children[i], player, own*odds, well, atRandom)
			s.values, value = append(s.values, after), value+odds*after
			s.total[n.set.at+i] += own * odds
		}
		for i, after := range s.values[base:] {
			s.regrets[n.set.at+i] += after - value
		}
		s.values = s.values[:base]
	}
	return value
}

// Strategy returns the mean of those so far.
func (s *Solver) Strategy() Strategy {
	mean := make(Strategy, len(s.total))
	s.tree.normalise(mean, s.total)
	return mean
}

// reach returns by node how likely chance and the players but one are to come there.
func (t *Tree) reach(strategy Strategy, besides int) []float64 {
	reach := make([]float64, len(t.nodes))
	reach[0] = 1
	var spread func(at int32)
	spread = func(at int32) {
		n := &t.nodes[at]
		for i := range n.count {
			odds := t.nodes[n.first+i].odds
			if n.set != nil {
				if odds = 1; n.set.Player != besides {
					odds = strategy.Of(n.set)[i]
				}
			}
			reach[n.first+i] = reach[at] * odds
			spread(n.first + i)
		}
	}
	spread(0)
	return reach
}

// Value returns the first player's mean score when both follow a strategy.
func (t *Tree) Value(strategy Strategy) (mean float64) {
	for at, odds := range t.reach(strategy, -1) {
		mean += odds * t.nodes[at].score
	}
	return mean
}

// Exploitability returns what a best response to a strategy gains beyond the game's value, as the mean of both seats.
func (t *Tree) Exploitability(strategy Strategy) float64 {
	return max((t.bestResponse(strategy, 0)+t.bestResponse(strategy, 1))/2, 0)
}

// bestResponse returns the most that a player can gain against a strategy.
func (t *Tree) bestResponse(strategy Strategy, player int) float64 {
	reach, values := t.reach(strategy, player), slices.Repeat([]float64{math.NaN()}, len(t.nodes))
	var value func(at int32) float64
	value = func(at int32) float64 {
		switch n := &t.nodes[at]; {
		case !math.IsNaN(values[at]):
		case n.count == 0:
			values[at] = float64(1-2*player) * n.gain * reach[at]
		case n.set == nil || n.set.Player != player:
			sum := 0.0
			for i := range n.count {
				sum += value(n.first + i)
			}
			values[at] = sum
		default:
			best, most := int32(0), math.Inf(-1)
			for i := range n.count {
				sum := 0.0
				for _, member := range n.set.members {
					sum += value(t.nodes[member].first + i)
				}
				if sum > most {
					best, most = i, sum
				}
			}
			for _, member := range n.set.members {
				values[member] = values[t.nodes[member].first+best]
			}
		}
		return values[at]
	}
	return value(0)
}
