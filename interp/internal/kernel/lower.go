package kernel

// Lowering rules to nodes.
//
// A rule is lowered back to front: given the node that follows it, lower returns the node that starts it.
// Alternatives share what follows them, so the graph grows in step with the rules.

import (
	"cmp"
	"fmt"

	"example.org/rules/interp/internal/source"
)

type lowering struct {
	game   *Game
	player int
	made   int
	mosts  int
}

// at returns a verifier for the forms at a place, which may be nil.
func (l *lowering) at(place *source.Place) verifier {
	return verifier{l.game, cmp.Or(place, l.game.Source)}
}

func (l *lowering) node(r *Rule, n Node) *Node {
	if l.made++; l.made > MaxNodes {
		panic(refusal{r.Source.Errorf("name a set of points in one rule, in place of a rule for each point",
			"the rules are too large: they come to more than %d steps", MaxNodes)})
	}
	n.Player, n.Rule, n.Source = l.player, r, r.Source
	return &n
}

func (l *lowering) lower(r *Rule, next *Node) *Node {
	l.at(r.Source).rule(r)
	//exhaustive:enforce
	switch r.Op {
	case RulePick:
		return l.node(r, Node{Op: NodePick, Pick: r.Pick, Chooser: r.Pick.Chooser, Next: next})
	case RuleDo:
		return l.node(r, Node{Op: Do, Effect: r.Effect, Next: next})
	case RuleRequire:
		return l.node(r, Node{Op: Guard, Cond: r.Cond, Next: next})
	case RuleThen:
		for i := len(r.Parts) - 1; i >= 0; i-- {
			next = l.lower(r.Parts[i], next)
		}
		return next
	case RuleAnyOf:
		return l.choice(r, r.Parts, next)
	case RuleFirstOf:
		return l.firstOf(r, r.Parts, next)
	case RuleIf:
		return l.node(r, Node{Op: Branch, Cond: r.Cond, Next: l.lower(r.Parts[0], next), Else: l.lower(r.Parts[1], next)})
	case RuleOptional:
		return l.optional(r, next, next)
	case RuleMost:
		return l.most(r, next)
	case RuleOnly:
		return l.restrict(l.lower(r.Parts[0], next), next, r.Pick, map[*Node]*Node{})
	case RuleWhile, RuleRepeat, RuleMayRepeat:
		return l.loop(r, next)
	default:
		panic(Unknown(r.Op))
	}
}

func (l *lowering) choice(r *Rule, parts []*Rule, next *Node) *Node {
	if len(parts) == 1 {
		return l.lower(parts[0], next)
	}
	choice := l.node(r, Node{Op: Choice})
	for _, part := range parts {
		choice.Options = append(choice.Options, l.lower(part, next))
	}
	return l.hoist(choice, next)
}

func (l *lowering) firstOf(r *Rule, parts []*Rule, next *Node) *Node {
	if len(parts) <= 1 {
		return l.choice(r, parts, next)
	}
	return l.node(r, Node{Op: Try, Next: l.lower(parts[0], next), Else: l.firstOf(r, parts[1:], next)})
}

func (l *lowering) loop(r *Rule, next *Node) *Node {
	// The first round starts past the Loop node, so that a loop can open a choice.
	again := l.node(r, Node{Op: Loop})
	switch r.Op {
	case RuleWhile:
		again.Next = l.node(r, Node{Op: Branch, Cond: r.Cond, Next: l.lower(r.Parts[0], again), Else: next})
	case RuleRepeat:
		again.Next = l.node(r, Node{Op: Try, Next: l.lower(r.Parts[0], again), Else: next})
	case RuleMayRepeat:
		again.Next = l.optional(r, again, next)
	default:
		panic(Unknown(r.Op))
	}
	return again.Next
}

// optional asks whether to stop only when there is something else to do.
func (l *lowering) optional(r *Rule, done, stopped *Node) *Node {
	stop := l.node(r, Node{Op: NodePick, Pick: &Pick{Act: ActStop, Chooser: r.Chooser, Secret: r.Secret}, Chooser: r.Chooser, Next: stopped})
	choice := l.node(r, Node{Op: Choice, Options: []*Node{l.lower(r.Parts[0], done), stop}})
	return l.node(r, Node{Op: Branch, Cond: &Expr{Op: OpCan, Rule: r.Parts[0], Source: r.Source}, Next: l.hoist(choice, done), Else: stopped})
}

// most finds the best value beforehand, keeps it in a variable of its own, and requires it afterwards.
func (l *lowering) most(r *Rule, next *Node) *Node {
	l.mosts++
	best := &Var{Name: fmt.Sprintf("_most%d", l.mosts), Player: Nobody, Life: TurnOnly}
	l.game.Vars = append(l.game.Vars, best)
	reached := l.node(r, Node{Op: Guard, Cond: NewExpr(OpEq, r.Cond, &Expr{Op: OpNumber, Var: best}), Next: next})
	value := &Expr{Op: OpBest, Rule: r.Parts[0], Args: []*Expr{r.Cond}, Source: r.Source}
	return l.node(r, Node{Op: Do, Effect: &Effect{Op: EffectAssign, Var: best, Value: value}, Next: l.lower(r.Parts[0], reached)})
}

// restrict copies the nodes from n up to the first decisions, or to end, and narrows those decisions.
func (l *lowering) restrict(n, end *Node, within *Pick, copies map[*Node]*Node) *Node {
	if n == end || n == nil {
		return n
	}
	if c, ok := copies[n]; ok {
		return c
	}
	c := l.node(n.Rule, *n)
	copies[n] = c
	switch {
	case n.Op == NodePick:
		c.Pick = narrow(*n.Pick, within)
	case n.IsMost():
		// The best is the best of what is left.
		effect, value := *n.Effect, *n.Effect.Value
		value.Rule = &Rule{Op: RuleOnly, Parts: []*Rule{value.Rule}, Pick: within, Source: n.Source}
		effect.Value, c.Effect = &value, &effect
		fallthrough
	default:
		c.Next, c.Else, c.Options = l.restrict(n.Next, end, within, copies), l.restrict(n.Else, end, within, copies), nil
		for _, option := range n.Options {
			c.Options = append(c.Options, l.restrict(option, end, within, copies))
		}
	}
	return c
}

func narrow(p Pick, within *Pick) *Pick {
	if p.HasOrigin() && within.Origin != nil {
		p.Origin = NewExpr(OpInter, p.Origin, within.Origin)
	}
	if p.HasTarget() && within.Target != nil {
		p.Target = NewExpr(OpInter, p.Target, within.Target)
	}
	return &p
}

// IsMost reports whether the node finds the best value for a RuleMost.
func (n *Node) IsMost() bool { return n.Op == Do && n.Rule.Op == RuleMost }

// hoist moves the assignments of RuleMost from the options of a choice to before it. That is safe
// because each has a variable of its own.
func (l *lowering) hoist(choice, end *Node) *Node {
	entry := choice
	var skip func(link **Node)
	seen := map[*Node]bool{}
	skip = func(link **Node) {
		for *link != nil && *link != end && (*link).IsMost() {
			early := l.node((*link).Rule, **link)
			*link, early.Next, entry = early.Next, entry, early
		}
		n := *link
		if n == nil || n == end || seen[n] || !n.Op.Form().Is(Selects) {
			return
		}
		seen[n] = true
		skip(&n.Next)
		skip(&n.Else)
		for i := range n.Options {
			skip(&n.Options[i])
		}
	}
	skip(&choice)
	return entry
}
