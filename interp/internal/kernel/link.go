package kernel

import (
	"cmp"
	"slices"

	"example.org/rules/interp/internal/source"
)

// refusal unwinds Link.
type refusal struct{ error }

// Link checks the forms against their tables, lowers the rules, checks the graph, and lays out the state.
func (g *Game) Link() (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	k := linker{lowering: lowering{game: g}, seen: map[*Expr]bool{}, funcs: map[*Func]bool{}}
	g.Nodes, g.Endings = []*Node{nil}, []*Ending{nil}
	for _, v := range g.Vars {
		k.at(nil).declaration(v)
	}
	for player := range g.Players {
		k.link(player)
	}
	k.linkSecrets()
	g.layOut()
	if g.StateLen() > MaxWords {
		return g.Source.Errorf("use fewer variables that have a value for each point or piece",
			"the state is too large: %d words, and the limit is %d", g.StateLen(), MaxWords)
	}
	findSure(g.Nodes[1:])
	if err := g.check(); err != nil {
		return err
	}
	g.spell()
	lowered := len(g.Nodes)
	for player, start := range g.Starts {
		k.player = player
		k.keepFaces(start)
	}
	if len(g.Nodes) > lowered {
		findSure(g.Nodes[1:])
	}
	g.findChecks()
	return nil
}

type linker struct {
	lowering
	seen  map[*Expr]bool
	funcs map[*Func]bool
}

func (k *linker) link(player int) {
	g := k.game
	k.player = player
	start := k.lower(g.Turns[player], &Node{Op: Done, Player: player, Source: g.Source})
	g.Starts = append(g.Starts, start)
	k.register(start)
	for _, ending := range g.Judges[player] {
		if ending.ID == 0 {
			ending.ID = len(g.Endings)
			g.Endings = append(g.Endings, ending)
		}
		k.numbers(ending.Source, ending.When)
		k.numbers(ending.Source, ending.Scores...)
	}
	if g.Evaluation != nil {
		k.numbers(nil, g.Evaluation[player])
	}
}

func (k *linker) numbers(at *source.Place, exprs ...*Expr) {
	k.at(at).numbers(exprs...)
	k.exprs(at, exprs...)
}

// register gives IDs to the nodes from start on, and links their expressions.
func (k *linker) register(start *Node) {
	start.Walk(func(n *Node) bool {
		k.at(n.Source).node(n)
		k.number(n)
		if n.Effect != nil {
			k.function(n.Effect.Func)
		}
		k.exprs(n.Source, n.Exprs()...)
		return true
	})
}

func (k *linker) number(n *Node) {
	n.ID = len(k.game.Nodes)
	k.game.Nodes = append(k.game.Nodes, n)
}

func (k *linker) exprs(at *source.Place, exprs ...*Expr) {
	for _, e := range exprs {
		if k.seen[e] {
			continue
		}
		k.seen[e] = true
		at := cmp.Or(e.Source, at)
		k.at(at).expr(e)
		k.function(e.Func)
		k.exprs(at, e.Args...)
		if e.Rule != nil {
			yield := &Node{Op: Yield, Player: k.player, Source: e.Source}
			if e.Op == OpBest {
				yield.Cond = e.Args[0]
			}
			e.Probe = k.lower(e.Rule, yield)
			k.register(e.Probe)
		}
	}
}

func (k *linker) function(f *Func) {
	if f != nil && !k.funcs[f] {
		k.funcs[f] = true
		f.ID = len(k.game.Funcs)
		k.game.Funcs = append(k.game.Funcs, f)
	}
}

// findSure starts from the hope that every node is sure, and gives it up where it must. A loop that
// never ends stays sure, since it is a fault and not a failure.
func findSure(nodes []*Node) {
	for _, n := range nodes {
		n.Sure = true
	}
	for changed := true; changed; {
		changed = false
		for _, n := range slices.Backward(nodes) {
			if n.Sure && !n.looksSure() {
				n.Sure, changed = false, true
			}
		}
	}
}

func (n *Node) looksSure() bool {
	//exhaustive:enforce
	switch n.Op {
	case NodePick:
		return !n.Pick.HasTarget() && n.Next.Sure
	case Choice, Try:
		return slices.ContainsFunc(n.Successors(), func(n *Node) bool { return n.Sure })
	case Branch:
		return n.Next.Sure && n.Else.Sure
	case Guard:
		return false
	case Do, Loop:
		return n.Next.Sure
	case Done, Yield:
		return true
	case Stuck:
		return n.alwaysJudged()
	default:
		panic(Unknown(n.Op))
	}
}
