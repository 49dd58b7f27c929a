package network

// The network's part of a file of weights, which docs/formats.md describes.

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"example.org/rules/interp/internal/kernel"
)

// Saved is a network in terms that do not depend on how a state is laid out.
type Saved struct {
	Points   []string       `json:"points"`
	Features []SavedFeature `json:"features"`
	Views    []SavedView    `json:"views"`
	Units    int            `json:"units"`
	Heads    int            `json:"heads"`
	Outputs  int            `json:"outputs"`
	Weights  []byte         `json:"weights"`
}

// SavedFeature names a piece or a variable.
type SavedFeature struct {
	Name   string `json:"name"`
	Owner  string `json:"owner,omitempty"`
	Coding string `json:"coding"`
}

// SavedView has the image of each point, and how many seats the players move on.
type SavedView struct {
	Points []int `json:"points"`
	Shift  int   `json:"shift"`
}

// Save returns what Restore takes.
func (n *Network) Save() Saved {
	g := n.game
	saved := Saved{Units: width, Heads: len(n.nodes), Outputs: n.outputs}
	for _, p := range g.Board.Order {
		saved.Points = append(saved.Points, g.Board.Points[p].Name)
	}
	for _, f := range n.features {
		named := SavedFeature{Name: f.name, Coding: f.coding}
		if f.owner >= 0 {
			named.Owner = g.Players[f.owner]
		}
		saved.Features = append(saved.Features, named)
	}
	for _, v := range n.views {
		saved.Views = append(saved.Views, SavedView{v.places, v.shift})
	}
	for part, weights := range n.parts() {
		for _, weight := range weights {
			weight = min(max(weight, -largestOf(part)), largestOf(part))
			saved.Weights = binary.LittleEndian.AppendUint32(saved.Weights, math.Float32bits(weight))
		}
	}
	return saved
}

func largestOf(part int) float32 {
	return []float32{largestHidden, largestHead, largestScalar}[min(part, 2)]
}

var errMisfit = errors.New("its network does not fit the game")

// Restore makes a network of one that was saved for the same rules. Only their names may have changed since.
func Restore(g *kernel.Game, saved Saved) (*Network, error) {
	features := featuresOf(g)
	if !slices.EqualFunc(features, saved.Features, func(f feature, named SavedFeature) bool { return f.coding == named.Coding }) {
		return nil, errMisfit
	}
	for i := range features { // the views pair them by these
		features[i].name = saved.Features[i].Name
	}
	l, err := newLayout(g, features)
	if err != nil {
		return nil, err
	}
	views, ok := l.restoreViews(saved.Views)
	if !ok || saved.Units != width || saved.Heads != len(l.nodes) || saved.Outputs != l.outputs {
		return nil, errMisfit
	}
	n, data := l.blank(views), saved.Weights
	if len(data) != 4*len(slices.Concat(n.parts()...)) {
		return nil, errMisfit
	}
	for part, weights := range n.parts() {
		for i := range weights {
			weights[i], data = math.Float32frombits(binary.LittleEndian.Uint32(data)), data[4:]
			if within := max(weights[i], -weights[i]) <= largestOf(part); !within {
				return nil, errors.New("a weight is out of range")
			}
		}
	}
	return n, nil
}

func (l *layout) restoreViews(saved []SavedView) (views []view, ok bool) {
	points := len(l.game.Board.Order)
	for _, s := range saved {
		if len(s.Points) != points || slices.Min(s.Points) < 0 || slices.Max(s.Points) >= points || s.Shift < 0 || s.Shift >= len(l.game.Players) {
			return nil, false
		}
		v, ok := l.newView(s.Points, s.Shift)
		if !ok {
			return nil, false
		}
		views = append(views, v)
	}
	return views, len(views) > 0 && width%len(views) == 0
}
