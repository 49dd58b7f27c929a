// Package network is a small neural network that values the positions of one game.
//
// Its inputs are yes or no: a piece on a point, a number at least so large (inputs.go). One hidden layer sums the
// rows of those that hold, so a move changes it by a few rows (evaluator.go). Each kind of decision has a head, which
// weighs the squares of the hidden units, clipped to 0..1. A linear term beside that starts as the first
// guess of what a piece is worth on each point, and learns what more each piece or variable is worth.
//
// The hidden layer has a part for each view of the board: mirrored, turned, or with the players' places changed
// (views.go). The parts share their weights, so what is learnt of one side holds for the other. The heads are not
// shared, so a view that the rules do not bear out costs strength but no truth.
package network

import (
	"math"

	"example.org/rules/interp/internal/kernel"
)

// width is the number of hidden units, over all views.
const width = 128

// Network holds the weights as they are learnt and saved.
type Network struct {
	*layout
	views []view

	hidden   []float32 // by input, then by unit of one view
	heads    []float32 // by head, output and unit
	linear   []float32 // by input and output
	biases   []float32 // by head and output
	mobility []float32 // likewise
}

// New returns a network that knows only what a piece on a point, or in hand at NoPoint, is worth to a team, as a
// logarithm of odds. The states are a sample of the game's, from which its views are chosen.
func New(g *kernel.Game, sample []kernel.State, worth func(piece, point, team int) float32, below func(int) int) (*Network, error) {
	l, err := newLayout(g, featuresOf(g))
	if err != nil {
		return nil, err
	}
	n := l.blank(l.chooseViews(sample))
	random := func(most float64) float32 { return float32(most * (float64(below(2001))/1000 - 1)) }
	active := 1 + len(l.appendInputs(nil, sample[len(sample)/2]))
	for i := range n.hidden {
		if n.hidden[i] = random(0.5 / math.Sqrt(float64(active))); i < n.units() {
			n.hidden[i] = 0.3 // the input that always holds puts every unit where it can learn
		}
	}
	for _, f := range l.features {
		if f.piece >= 0 {
			n.startLinear(f, sample, worth)
		}
	}
	n.startHeads(random)
	return n, nil
}

func (l *layout) blank(views []view) *Network {
	scalars := len(l.nodes) * l.outputs
	return &Network{
		layout: l, views: views,
		hidden: make([]float32, l.inputs*width/len(views)), heads: make([]float32, scalars*width),
		linear: make([]float32, l.inputs*l.outputs), biases: make([]float32, scalars), mobility: make([]float32, scalars),
	}
}

// units returns how many hidden units each view has.
func (n *Network) units() int { return width / len(n.views) }

// startLinear gives a piece its worth. In stacks it has that as far as it tends to lie under its own side's.
func (n *Network) startLinear(f feature, sample []kernel.State, worth func(piece, point, team int) float32) {
	g, free, all := n.game, float32(1), float32(1)
	for i := 0; i < len(sample) && f.coding == depths; i++ {
		for _, p := range g.Board.Order {
			if s := sample[i]; s[f.address+p] != 0 {
				if all++; g.At(s, p) != kernel.NoPiece && g.Team(g.Pieces[g.At(s, p)].Owner) == g.Team(g.Pieces[f.piece].Owner) {
					free++
				}
			}
		}
	}
	for i, each := 0, f.each(); i < f.size(g); i++ {
		point := kernel.NoPoint
		if f.coding != number {
			point = g.Board.Order[i/each]
		}
		for output := range n.outputs {
			n.linear[(f.first+i)*n.outputs+output] = worth(f.piece, point, output) * free / all
		}
	}
}

// startHeads gives like weights to the parts that see the players in like places. They then ask the same of the
// units that they share.
func (n *Network) startHeads(random func(most float64) float32) {
	g, drawn := n.game, map[[3]int]float32{}
	for head, node := range n.nodes {
		for output := range n.outputs {
			judged, sign := firstOf(g, output), float32(1)
			if g.NumTeams() == 2 {
				if judged = node.Player; g.Team(judged) != output {
					sign = -1
				}
			}
			weights := n.heads[(head*n.outputs+output)*width:][:width]
			for i := range weights {
				v := n.views[i/n.units()]
				key := [3]int{v.player(g, node.Player), v.player(g, judged), i % n.units()}
				if drawn[key] == 0 {
					drawn[key] = random(0.1)
				}
				weights[i] = sign * drawn[key]
			}
		}
	}
}

func firstOf(g *kernel.Game, team int) (player int) {
	for g.Team(player) != team {
		player++
	}
	return player
}

// spread writes out the row of each input for the whole hidden layer.
func (n *Network) spread(rows []float32) {
	units := n.units()
	for input := range n.inputs {
		for at, v := range n.views {
			copy(rows[input*width+at*units:][:units], n.hidden[int(v.inputs[input])*units:])
		}
	}
}

// parts returns all the weights, in the order of the file.
func (n *Network) parts() [][]float32 {
	return [][]float32{n.hidden, n.heads, n.linear, n.biases, n.mobility}
}
