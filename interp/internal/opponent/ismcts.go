package opponent

// Information set Monte Carlo tree search, with an observer for each player (Cowling, Powley and Whitehouse, 2012).
//
// Each round is played in one of the states that the searcher cannot tell from the true one. A node stands for what its
// chooser has seen since the root, so nobody's choice depends on another's secret. A decision is not on offer in every
// round that comes to its node, so its bound counts the rounds in which it was.

import (
	"math"

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/sight"
)

const maxInfoEdges = 3_000_000 // of all threads, in 72 MB

type infoNode struct{ edges []infoEdge }

type infoEdge struct {
	spelling        kernel.Spelling
	visits, offered float32
	mean            float32 // for the chooser's team
}

type infoStep struct {
	node *infoNode
	edge int
	team int
}

// infoTree is one thread of the search.
type infoTree struct {
	*evaluator
	stopper
	rng   *engine.Rand
	eyes  []*sight.Eye // by player
	scene *sight.Scene
	room  int // for more edges

	root    *infoNode
	nodes   map[uint64]*infoNode
	path    []infoStep
	list    []kernel.Decision
	rewards []float32
	widest  float64 // the greatest margin of scores so far
	err     error   // of the script's evaluation
}

func (pr *Profile) newInfoTree(seed uint64, room int, offered []kernel.Spelling) *infoTree {
	t := &infoTree{
		evaluator: pr.newEvaluator(pr.program.NewMachine(), pr.initial), rng: engine.NewRand(seed), scene: sight.NewScene(pr.game), room: room,
		root: &infoNode{}, nodes: map[uint64]*infoNode{}, rewards: make([]float32, pr.teams),
	}
	for player := range pr.game.Players {
		t.eyes = append(t.eyes, sight.NewEye(pr.game, player))
	}
	for _, spelling := range offered {
		t.root.edges = append(t.root.edges, infoEdge{spelling: spelling})
	}
	return t
}

// grow searches until the budget ends.
func (t *infoTree) grow(states []kernel.State) {
	for t.err == nil && t.machine.Interrupted() == nil && !t.spend() && (t.Depth == 0 || t.used < 1000*uint64(min(t.Depth, maxDepth))) {
		t.machine.SetUp(states[t.rng.Below(len(states))])
		t.simulate()
	}
}

func (t *infoTree) simulate() {
	g, m := t.game, t.machine
	var trails [kernel.MaxPlayers]uint64
	t.path = t.path[:0]
	for fresh := false; !fresh && m.Depth() < t.maxGameLength(); {
		if t.list = m.Decisions(t.list[:0]); len(t.list) == 0 {
			break
		}
		var d kernel.Decision
		if chooser := m.Chooser(); chooser == kernel.Chance {
			d = g.Draw(t.list, t.rng.Below)
		} else if d, fresh = t.descend(chooser, trails[chooser]); d == 0 {
			break
		}
		for player, eye := range t.eyes {
			seen := uint64(1)
			if !eye.MayMiss(g.PickOf(d)) {
				seen = uint64(g.SpellWithoutCaptures(d))
			}
			trails[player] = sight.Mix(trails[player], seen)
		}
		m.Apply(d)
	}
	if len(t.path) == 0 {
		return
	}
	t.judge()
	for _, step := range t.path {
		e := &step.node.edges[step.edge]
		e.visits++
		e.mean += (t.rewards[step.team] - e.mean) / e.visits
	}
}

// descend chooses among t.list at the chooser's node, and reports whether that or its edge is new. It returns 0 if
// there is no room for the node, or nothing at the root is on offer.
func (t *infoTree) descend(chooser int, trail uint64) (d kernel.Decision, fresh bool) {
	n, team := t.root, t.game.Team(chooser)
	if len(t.path) > 0 {
		t.eyes[chooser].Look(t.machine, t.scene)
		key := sight.Mix(trail, t.scene.Key())
		if n = t.nodes[key]; n == nil && t.room <= 0 {
			return 0, true
		} else if n == nil {
			n, fresh = &infoNode{}, true
			t.nodes[key] = n
		}
	}
	exploring := float32(uctConstant)
	if t.game.Evaluation != nil {
		exploring *= evaluationNoise
	}
	best, most, at := 0, float32(-1), 0
	for _, candidate := range t.list {
		if at = t.edgeOf(n, candidate, at, team); at < 0 {
			at = 0
			continue
		}
		e := &n.edges[at]
		e.offered++
		bound := 2 + float32(t.rng.Below(1<<16))
		if e.visits > 0 {
			bound = e.mean + exploring*float32(math.Sqrt(float64(logarithm(int(e.offered))/e.visits)))
		}
		if bound > most {
			d, best, most = candidate, at, bound
		}
	}
	if d != 0 {
		t.path = append(t.path, infoStep{n, best, team})
	}
	return d, fresh || d != 0 && n != t.root && n.edges[best].visits == 0
}

// edgeOf looks from where the one before was found, and adds the edge unless the node is the root. Then it returns -1.
func (t *infoTree) edgeOf(n *infoNode, d kernel.Decision, from, team int) int {
	spelling := t.game.Spell(t.machine.State(), d)
	for i := range n.edges {
		if at := (from + i) % len(n.edges); n.edges[at].spelling == spelling {
			return at
		}
	}
	if n == t.root {
		return -1
	}
	e := infoEdge{spelling: spelling}
	if t.game.Evaluation != nil {
		e.visits, e.mean = 1, t.valueAfter(d, team)
	}
	n.edges, t.room = append(n.edges, e), t.room-1
	return len(n.edges) - 1
}

func (t *infoTree) valueAfter(d kernel.Decision, team int) float32 {
	t.machine.Apply(d)
	defer t.machine.Undo()
	t.appraise()
	return t.rewards[team]
}

// judge sets the rewards by a random game, or by the script's evaluation once the other side has had its best reply.
func (t *infoTree) judge() {
	m, own := t.machine, t.path[0].team
	if t.game.Evaluation == nil {
		m.Playout(t.rng, t.horizon)
	} else if team := t.chooser(); t.path[len(t.path)-1].team == own && team >= 0 && team != own {
		best, most := kernel.Decision(0), float32(-1)
		for _, d := range m.Decisions(t.list[:0]) {
			if value := t.valueAfter(d, team); value > most {
				best, most = d, value
			}
		}
		if best != 0 {
			m.Apply(best)
		}
	}
	t.appraise()
}

// appraise sets the rewards for the machine's state. With scores, the margin counts as much as the result.
func (t *infoTree) appraise() {
	g, m := t.game, t.machine
	if t.game.Evaluation != nil && !m.Over() {
		numbers, err := m.Evaluation()
		if m.Interrupted() == nil && err != nil {
			t.err = err
		}
		for team := range t.rewards {
			t.rewards[team] = logistic(float32(t.lead(team, func(player int) float64 { return float64(int64(numbers[player])) }) / t.stats.scriptScore.deviation()))
		}
		return
	}
	t.values(t.rewards)
	if m.Over() && t.teams == 2 && g.EndingOf(m.State()).Scored {
		margin := g.TeamScore(m.State(), 0) - g.TeamScore(m.State(), 1)
		t.widest = max(t.widest, math.Abs(margin), 1e-9)
		t.rewards[0] = (t.rewards[0] + float32(0.5+margin/t.widest/2)) / 2
		t.rewards[1] = 1 - t.rewards[0]
	}
}
