package opponent

// Monte Carlo tree search that proves results as it goes.
//
// Each round walks down the tree by upper confidence bounds, rolling the dice where chance chooses,
// values the position that it reaches, and adds that to every node on the way, each from the side of the
// team that chose it. A node is proven when its chooser has a proven win, or when all its children are
// proven and leave no doubt (Winands, Björnsson and Saito, 2008). What is learnt of a decision in one place may be
// shared with the same decision in others (rave.go), and the random games may take care (careful_playouts.go).

import (
	"math"

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
)

const (
	unproven        = math.MinInt8
	uctConstant     = 0.6
	evaluationNoise = 0.25 // against that of the results of random games
)

type node struct {
	decision     kernel.Decision
	first, count int32 // the children
	visits       uint32
	mean         float32 // for the team that chose the decision
	raveMean     float32 // the mean of the games in which the decision was made at any time
	raveVisits   float32
	chooser      int8  // among the children
	winner       int8  // with best play; or unproven
	turns        int16 // to that result, with this decision's own turn if it ends one
	endsTurn     bool
	prior        int8 // how good a network thinks the decision, against its siblings
}

// tree is one thread of the search.
type tree struct {
	*evaluator
	stopper
	method   Method
	rng      *engine.Rand
	maxNodes int
	playout  int // the most turns of a random game

	careful   *carefulPlayouts // nil unless the method has them
	keys      []uint64         // those of the position in which the turn began
	keysDepth int

	nodes   []node
	root    int32
	path    []int32
	list    []kernel.Decision
	odds    []float32
	rewards []float32
	deepest int
}

func (t *tree) children(n *node) []node { return t.nodes[n.first : n.first+n.count] }

// grow searches until the root is proven or the budget ends.
func (t *tree) grow(report func()) {
	for t.nodes[t.root].winner == unproven && t.machine.Interrupted() == nil && !t.spend() && (t.Depth == 0 || t.deepest <= t.Depth && t.used < t.depthNodes()) {
		t.simulate()
		if report != nil && t.used >= 1024 && t.used&(t.used-1) == 0 {
			report()
		}
	}
}

// depthNodes ends a search by depth whose tree will not get that deep.
func (t *tree) depthNodes() uint64 { return uint64(min(t.Depth, maxDepth)) * 20_000 }

func (t *tree) simulate() {
	at, turns := t.root, 0
	t.path = append(t.path[:0], at)
	for t.nodes[at].winner == unproven {
		if t.nodes[at].count == 0 {
			if t.nodes[at].visits < t.visitsToExpand() && at != t.root || len(t.nodes) >= t.maxNodes {
				break
			}
			if t.list = t.machine.Decisions(t.list[:0]); len(t.list) == 0 {
				break
			}
			t.expand(at, t.list)
			continue
		}
		at = t.selectChild(&t.nodes[at])
		if t.machine.Apply(t.nodes[at].decision) {
			turns++
		}
		t.path = append(t.path, at)
	}
	t.deepest = max(t.deepest, turns)
	t.evaluateLeaf(&t.nodes[at], turns)
	for i := len(t.path) - 1; i > 0; i-- {
		if t.machine.Undo(); t.machine.Interrupted() == nil {
			t.backpropagate(&t.nodes[t.path[i-1]], &t.nodes[t.path[i]])
		}
	}
	t.nodes[t.root].visits++
}

// expand gives a node its children, and proves those that end the game.
func (t *tree) expand(at int32, decisions []kernel.Decision) {
	n := &t.nodes[at]
	n.first, n.count, n.chooser = int32(len(t.nodes)), int32(len(decisions)), int8(t.chooser())
	shuffle(decisions, t.rng)
	guided := t.method.RAVE && t.network != nil && n.chooser >= 0
	if t.odds = t.odds[:0]; t.careful != nil {
		t.careful.look(t.machine.State())
	}
	for _, d := range decisions {
		child := node{decision: d, winner: unproven}
		t.startRAVE(&child)
		if child.endsTurn = t.machine.Apply(d); t.machine.Over() && !t.forScore && !t.forPlace {
			child.winner, child.turns = int8(t.game.Winner(t.machine.State())), 1
		}
		if guided {
			t.odds = append(t.odds, t.oddsFor(int(t.nodes[at].chooser)))
		}
		t.machine.Undo()
		t.nodes = append(t.nodes, child)
	}
	setPriors(t.children(&t.nodes[at]), t.odds)
	t.prove(&t.nodes[at])
}

// selectChild returns the child to look at next.
func (t *tree) selectChild(n *node) int32 {
	children := t.children(n)
	if n.chooser == kernel.Chance {
		return n.first + t.sampleChance(children)
	}
	exploring := uctConstant * float32(math.Sqrt(float64(logarithm(int(n.visits)))))
	if t.method.EvalWeight == 1 {
		exploring *= evaluationNoise
	}
	best, most := 0, float32(-2)
	for i := range children {
		c := &children[i]
		var ucb float32
		switch visits := float32(c.visits); {
		case c.winner != unproven:
			if ucb = t.share(int(c.winner), int(n.chooser)); ucb == 0 {
				ucb = -1
			}
		case t.method.RAVE:
			ucb = t.raveBound(c, exploring)
		case c.visits == 0:
			return n.first + int32(i)
		default:
			ucb = c.mean + exploring/float32(math.Sqrt(float64(visits)))
		}
		if ucb > most {
			best, most = i, ucb
		}
	}
	return n.first + int32(best)
}

// sampleChance takes the outcome that has had least of its due, which has less noise than a fair roll.
func (t *tree) sampleChance(children []node) int32 {
	least := math.Inf(1)
	best := 0
	for i := range children {
		c := &children[i]
		jitter := float64(t.rng.Below(1024)+1) / 1024
		if due := (float64(c.visits) + jitter) / float64(t.game.Weight(c.decision)); due < least {
			best, least = i, due
		}
	}
	return int32(best)
}

// evaluateLeaf sets the rewards for the position at the end of the path.
func (t *tree) evaluateLeaf(leaf *node, turns int) {
	if t.careful != nil {
		t.notePath()
	}
	if leaf.winner != unproven {
		for team := range t.rewards {
			t.rewards[team] = t.share(int(leaf.winner), team)
		}
		t.learnFromGame()
		return
	}
	var space [kernel.MaxPlayers]float32
	evalWeight, evaluated := t.method.EvalWeight, space[:len(t.rewards)]
	if evalWeight > 0 {
		t.values(evaluated)
	}
	if evalWeight < 1 {
		depth := t.machine.Depth()
		if t.careful != nil {
			turns += t.playCarefully()
		} else {
			turns += t.machine.Playout(t.rng, t.playout)
		}
		t.values(t.rewards)
		t.learnFromGame()
		for t.machine.Depth() > depth {
			t.machine.Undo()
		}
	}
	// A win is a little better, and a loss a little worse, for coming sooner.
	level, discount := t.share(kernel.Nobody, 0), 1-min(float32(turns)/float32(8*t.horizon), 0.5)
	for team, played := range t.rewards {
		t.rewards[team] = level + (evalWeight*evaluated[team]+(1-evalWeight)*played-level)*discount
	}
}

func (t *tree) backpropagate(parent, child *node) {
	if child.visits++; parent.chooser >= 0 {
		child.mean += (t.rewards[parent.chooser] - child.mean) / float32(child.visits)
	}
	if child.winner != unproven {
		t.prove(parent)
	}
}

// prove decides a node if its children allow that.
func (t *tree) prove(n *node) {
	children := t.children(n)
	best, open, mixed := &children[0], false, false
	for i := range children {
		c := &children[i]
		open, mixed = open || c.winner == unproven, mixed || c.winner != children[0].winner
		if n.chooser >= 0 && t.proofRank(c, n.chooser) > t.proofRank(best, n.chooser) {
			best = c
		}
	}
	wins := n.chooser >= 0 && best.winner == n.chooser
	// It is anyone's guess whom the dice, or a player who must lose, will favour.
	uncertain := mixed && (n.chooser < 0 || best.winner != kernel.Nobody)
	if wins || !open && !uncertain {
		n.winner, n.turns = best.winner, best.turns+int16(truth(n.endsTurn))
	}
}

// proofRank orders proofs for a chooser: quick wins, then draws and open questions, then slow losses.
func (t *tree) proofRank(n *node, chooser int8) int {
	switch n.winner {
	case chooser:
		return won - int(n.turns)
	case unproven, kernel.Nobody:
		return 0
	}
	return int(n.turns) - won
}
