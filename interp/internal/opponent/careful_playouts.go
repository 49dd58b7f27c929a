package opponent

// Random games that take care.
//
// A player passes only when nothing else is left, and rather passes than places a piece where their own enclose
// it. They repeat the reply that last won after the same two decisions, or the same one, and forget a reply that
// loses: "last good reply with forgetting". The replies last from turn to turn. See also liberties.go.

import (
	"slices"

	"example.org/rules/interp/internal/kernel"
)

const slots = 1 << 13

type carefulPlayouts struct {
	game    []step // from the root of the tree
	replies [1 << 16]kernel.Decision
	made    [slots]kernel.Decision // scratch space of creditDecisions
	*enclosures
}

type step struct {
	decision kernel.Decision
	team     int
}

// findPasses returns by Pick node whether it chooses no point and ends the turn with the pieces as they are.
func findPasses(g *kernel.Game) []bool {
	passes := make([]bool, len(g.Nodes))
	for _, n := range g.Nodes[1:] {
		passes[n.ID] = n.Pick != nil && n.Pick.Act == kernel.ActNamed && n.Chooser >= 0 && !n.Next.Reaches(func(later *kernel.Node) bool {
			return later.Awaits() || later.Changes()&kernel.AspectPieces != 0
		})
	}
	return passes
}

func (pr *Profile) isPass(d kernel.Decision) bool { return pr.passes[d.Node()] }

// notePath begins the game with the decisions that were made in the tree.
func (t *tree) notePath() {
	c := t.careful
	c.game = c.game[:0]
	for i, at := range t.path[1:] {
		c.game = append(c.game, step{t.nodes[at].decision, int(t.nodes[t.path[i]].chooser)})
	}
}

// playCarefully leaves the machine at the end of a game, or of as much of it as may be played.
func (t *tree) playCarefully() (turns int) {
	c, m := t.careful, t.machine
	for most := len(c.game) + t.maxGameLength(); turns < t.playout && len(c.game) < most; {
		next := step{team: t.chooser()}
		if next.team != kernel.Chance {
			next.decision = t.drawCarefully()
		} else if t.list = m.Decisions(t.list[:0]); len(t.list) > 0 {
			next.decision = t.game.Draw(t.list, t.rng.Below)
		}
		if next.decision == 0 {
			break
		}
		if c.game = append(c.game, next); m.Apply(next.decision) {
			turns++
		}
	}
	return turns
}

// drawCarefully returns 0 if there is no decision.
func (t *tree) drawCarefully() kernel.Decision {
	c, m := t.careful, t.machine
	t.list = m.Candidates(t.list[:0])
	c.look(m.State())
	if p := c.answer(c.latest()); p != kernel.NoPoint {
		if i := slices.IndexFunc(t.list, func(d kernel.Decision) bool { return d.Target() == p }); i >= 0 && m.Allows(t.list[i]) {
			return t.list[i]
		}
	}
	for _, at := range c.repliesAt(len(c.game)) {
		if d := c.replies[at]; d != 0 && slices.Contains(t.list, d) && !c.wastes(d) && m.Allows(d) {
			return d
		}
	}
	var pass kernel.Decision
	for left := len(t.list); left > 0; left-- {
		i := t.rng.Below(left)
		d := t.list[i]
		t.list[i], t.list[left-1] = t.list[left-1], d
		if t.isPass(d) {
			if m.Allows(d) {
				pass = d
			}
		} else if !c.wastes(d) && m.Allows(d) {
			return d
		}
	}
	if pass != 0 {
		return pass
	}
	if i := slices.IndexFunc(t.list, m.Allows); i >= 0 {
		return t.list[i]
	}
	return 0
}

func (c *carefulPlayouts) wastes(d kernel.Decision) bool {
	return c.fillsOwn(d) || c.endangers(d, largeGroup)
}

// latest returns the last decision of the game, or 0.
func (c *carefulPlayouts) latest() kernel.Decision {
	if len(c.game) == 0 {
		return 0
	}
	return c.game[len(c.game)-1].decision
}

// repliesAt returns where the replies are to the two decisions before a step of the game, and to the one.
func (c *carefulPlayouts) repliesAt(at int) [2]uint16 {
	var last, before kernel.Decision
	if at > 0 {
		last = c.game[at-1].decision
	}
	if at > 1 {
		before = c.game[at-2].decision
	}
	return [2]uint16{tagOf(last + before*0x10003f1 + 1), tagOf(last)}
}

func (t *tree) keepGoodReplies() {
	c, level := t.careful, t.share(kernel.Nobody, 0)
	for i, step := range c.game {
		if step.team < 0 || t.isPass(step.decision) {
			continue
		}
		for _, at := range c.repliesAt(i) {
			if t.rewards[step.team] > level {
				c.replies[at] = step.decision
			} else if c.replies[at] == step.decision {
				c.replies[at] = 0
			}
		}
	}
}
