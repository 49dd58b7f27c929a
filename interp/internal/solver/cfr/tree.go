// Package cfr approaches an equilibrium of a two-player game with secrets, by counterfactual regret minimisation.
//
// The whole tree of the game is listed once. The decisions at which a player has seen the same are one information set.
// The game is taken as zero-sum: the first player gains half of their lead in the scores, or without scores 1 by a win.
package cfr

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
)

// BytesPerNode is roughly what a tree takes, with its information sets.
const BytesPerNode = 200

// ErrTooLarge says that a tree has more nodes than it may.
var ErrTooLarge = errors.New("the game's tree is too large")

// Tree is a whole game.
type Tree struct {
	Sets  []*InfoSet
	nodes []node // a parent comes before its children
	byKey map[setKey]*InfoSet
}

type node struct {
	set          *InfoSet // nil where chance chooses, and at an end
	first, count int32    // the children
	odds         float64  // that chance comes here from the parent
	gain, score  float64  // the first player's, at an end
}

type setKey struct {
	player int
	seen   uint64
}

// InfoSet is the decisions of a player that they cannot tell apart.
type InfoSet struct {
	Player     int
	BeginsTurn bool
	Actions    []kernel.Spelling // sorted

	// These are set if the tree is described.
	History []string // the turns so far as the player saw them, with any that is begun
	Texts   []string // of the actions

	members []int32
	at      int // of its actions among all
}

// Find returns the set of the player of a view, who is to choose, or nil.
func (t *Tree) Find(v *core.View) *InfoSet {
	return t.byKey[setKey{v.Viewer(), v.Record().Latest().Key}]
}

// Size returns the number of nodes.
func (t *Tree) Size() int { return len(t.nodes) }

// NewTree lists a game of two players from its start, in at most so many nodes.
func NewTree(ctx context.Context, game *core.Game, most int, describe bool) (*Tree, error) {
	if estimateSize(ctx, game) > 8*float64(most) {
		return nil, ErrTooLarge
	}
	b := &builder{Tree: &Tree{nodes: make([]node, 1), byKey: map[setKey]*InfoSet{}}, state: game.Start(), game: game.Kernel(), most: most, describe: describe}
	b.state.Machine().Watch(ctx)
	if err := b.list(0); err != nil {
		return nil, err
	}
	return b.Tree, nil
}

// longestGame bounds the depth of a tree, in decisions.
const longestGame = 2000

// estimateSize is Knuth's: the mean, over random games, of the sum of the products of the numbers of choices.
func estimateSize(ctx context.Context, game *core.Game) (mean float64) {
	const games = 32
	m, rng := game.Program().NewMachine(), engine.NewRand(1)
	m.Watch(ctx)
	for range games {
		for width, list := 1.0, m.Decisions(nil); len(list) > 0 && m.Depth() < longestGame && mean < 1e15; list = m.Decisions(list[:0]) {
			width *= float64(len(list))
			mean += width / games
			m.Apply(list[rng.Below(len(list))])
		}
		for m.Depth() > 0 {
			m.Undo()
		}
	}
	return mean
}

type builder struct {
	*Tree
	state    *core.State
	game     *kernel.Game
	most     int
	describe bool
	actions  int
}

func (b *builder) list(at int32) error {
	g, m := b.game, b.state.Machine()
	decisions := m.Decisions(nil)
	switch {
	case m.Err() != nil:
		return m.Err()
	case m.Over():
		b.nodes[at].gain, b.nodes[at].score = payoff(g, m.State())
		return nil
	case len(b.nodes)+len(decisions) > b.most || m.Depth() > longestGame:
		return ErrTooLarge
	}
	slices.SortFunc(decisions, func(x, y kernel.Decision) int { return g.Spell(m.State(), x).Compare(g.Spell(m.State(), y)) })
	first, total := int32(len(b.nodes)), 0
	b.nodes[at].first, b.nodes[at].count = first, int32(len(decisions))
	if m.Chooser() != kernel.Chance {
		if err := b.join(at, decisions); err != nil {
			return err
		}
	}
	for _, d := range decisions {
		total += g.Weight(d)
	}
	for _, d := range decisions {
		b.nodes = append(b.nodes, node{odds: float64(g.Weight(d)) / float64(total)})
	}
	for i, d := range decisions {
		b.state.Apply(d)
		if err := b.list(first + int32(i)); err != nil {
			return err
		}
		b.state.UndoDecision()
	}
	return nil
}

func payoff(g *kernel.Game, s kernel.State) (gain, score float64) {
	switch {
	case g.EndingOf(s).Scored && g.EndingOf(s).Scores != nil:
		return (g.Score(s, 0) - g.Score(s, 1)) / 2, g.Score(s, 0)
	case g.IsDraw(s):
		return 0, 0
	case g.Wins(s, 0):
		return 1, 1
	}
	return -1, -1
}

// join puts a node into its information set.
func (b *builder) join(at int32, decisions []kernel.Decision) error {
	g, s := b.game, b.state
	view := s.View(s.Machine().Chooser())
	latest := view.Record().Latest()
	if latest.Scene.Fault != nil {
		return latest.Scene.Fault
	}
	actions := make([]kernel.Spelling, len(decisions))
	for i, d := range decisions {
		actions[i] = g.Spell(s.Words(), d)
	}
	key := setKey{view.Viewer(), latest.Key}
	set := b.byKey[key]
	if set == nil {
		set = &InfoSet{Player: key.player, BeginsTurn: len(s.Begun()) == 0, Actions: actions, at: b.actions}
		b.byKey[key], b.Sets, b.actions = set, append(b.Sets, set), b.actions+len(actions)
		if b.describe {
			set.History, set.Texts = view.Texts(), s.Texts(decisions)
		}
	} else if !slices.Equal(set.Actions, actions) {
		return &dsl.Error{
			Message: "the turns of " + g.Players[key.player] + " depend on what they cannot see, after: " + strings.Join(s.TurnTexts(), " "),
			Hint:    `"rules check" shows the leak`,
		}
	}
	set.members, b.nodes[at].set = append(set.members, at), set
	return nil
}
