package opponent

// Rapid action value estimation (Gelly and Silver, 2007).
//
// Until a decision has been tried often, it is also judged by the games in which its chooser made it later. Compiled
// playouts do not tell their decisions, so there it counts as made if the game ends with their piece on its point.

import (
	"math"
	"slices"

	"example.org/rules/interp/internal/kernel"
)

const (
	raveEquivalence = 1000 // the most that RAVE results count for, in visits
	priorUnit       = 127
	priorBonus      = 0.3 // for the decision that a network likes best; it fades with the visits
)

// visitsToExpand is higher with RAVE, which learns of a node's children from the start and so can afford few nodes.
func (t *tree) visitsToExpand() uint32 {
	if t.method.RAVE {
		return 3
	}
	return 1
}

// startRAVE gives a child its first estimate, before its decision is made.
func (t *tree) startRAVE(child *node) {
	switch child.raveMean, child.raveVisits = 0.5, 4; {
	case t.careful == nil:
	case t.isPass(child.decision):
		child.raveMean, child.raveVisits = 0.25, 10
	case t.careful.fillsOwn(child.decision):
		child.raveMean, child.raveVisits = 0.1, 30
	case t.careful.takes(child.decision):
		child.raveMean, child.raveVisits = 0.8, 15
	case t.careful.endangers(child.decision, 1):
		child.raveMean, child.raveVisits = 0.2, 15
	}
}

func (t *tree) raveBound(c *node, exploring float32) float32 {
	visits := float32(c.visits)
	own := visits / (visits + c.raveVisits/(1+c.raveVisits/raveEquivalence))
	bonus := exploring/8 + priorBonus*float32(c.prior)/priorUnit
	return own*c.mean + (1-own)*c.raveMean + bonus/float32(math.Sqrt(float64(visits+1)))
}

// oddsFor returns the logarithm of the odds of a team, or 0 in a game that is over.
func (t *tree) oddsFor(team int) float32 {
	if decisions, _ := t.choices(); decisions > 0 {
		return t.logOdds(team, decisions)
	}
	return 0
}

// setPriors ranks the children by their odds, if there are any: the best has priorUnit, and those far below it 0.
func setPriors(children []node, odds []float32) {
	if len(odds) == 0 {
		return
	}
	var usual moments
	for _, x := range odds {
		usual.add(float64(x))
	}
	best := slices.Max(odds)
	for i, x := range odds {
		children[i].prior = int8(priorUnit * max(1-(best-x)/(best-float32(usual.mean())+0.01)/2, 0))
	}
}

// learnFromGame shares the result of the game that has just been played out.
func (t *tree) learnFromGame() {
	switch {
	case !t.method.RAVE || t.machine.Interrupted() != nil:
	case t.careful != nil:
		t.creditDecisions()
		t.keepGoodReplies()
	default:
		t.creditPoints()
	}
}

func (t *tree) creditPoints() {
	s := t.machine.State()
	for _, at := range t.path {
		n := &t.nodes[at]
		if n.count == 0 || n.chooser < 0 {
			continue
		}
		own, children := t.extractor.pointsOf(s, int(n.chooser)), t.children(n)
		for i := range children {
			if c := &children[i]; own.Has(c.decision.Target()) {
				c.credit(t.rewards[n.chooser])
			}
		}
	}
}

// creditDecisions goes back through the game. Of the decisions that place on one point, only the first counts.
func (t *tree) creditDecisions() {
	c := t.careful
	for i := len(c.game) - 1; i >= 0; i-- {
		if d := c.game[i].decision; !t.isPass(d) {
			c.made[slotOf(d)] = d
		}
		if i >= len(t.path) || t.nodes[t.path[i]].chooser < 0 {
			continue
		}
		n := &t.nodes[t.path[i]]
		children := t.children(n)
		for k := range children {
			if child := &children[k]; c.made[slotOf(child.decision)] == child.decision {
				child.credit(t.rewards[n.chooser])
			}
		}
	}
	for _, step := range c.game {
		c.made[slotOf(step.decision)] = 0
	}
}

// slotOf is the same for all decisions that choose the same points.
func slotOf(d kernel.Decision) uint16 {
	if d.Origin() == kernel.NoPoint && d.Target() != kernel.NoPoint {
		return uint16(d.Target()) % slots
	}
	return tagOf(d) % slots
}

func (n *node) credit(reward float32) {
	n.raveVisits++
	n.raveMean += (reward - n.raveMean) / n.raveVisits
}
