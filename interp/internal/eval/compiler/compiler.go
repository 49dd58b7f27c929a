package compiler

import (
	"slices"

	"example.org/rules/interp/internal/eval/vm"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/source"
)

// compiler holds what all functions of a program share. Functions are declared when first called, and
// translated from a queue.
type compiler struct {
	*analysis
	options Options
	start   kernel.State
	out     *vm.Program
	exports Exports

	functions   map[functionKey]vm.Func
	queue       []func()
	menus       map[*kernel.Node]*Menu
	sequels     map[sequel]*kernel.Node
	footprints  map[*kernel.Func]int // where those of a function start in the register bank
	tables      map[any]vm.Table
	singles     map[*kernel.Expr]bool // of the sets that have a table: whether each has at most one point
	kept        map[*kernel.Expr]int  // where an expression has words of its own in the register bank
	written     map[*kernel.Node]int  // the operations in all copies of a flat rule
	steps       int
	repeated    int // operations that short loops and copies add to the length of the code
	hasRoutines bool
	deferring   []*kernel.Node // see findDeferred
	inTrials    bool           // the loops being written make a trial in each round

	runDecision, checkDecision     vm.FuncTable // by Pick node
	beginRule, checkRule, conclude vm.FuncTable // by player
}

// Compile translates a linked game.
func Compile(g *kernel.Game, options Options) (*vm.Program, Exports, error) {
	c := &compiler{
		analysis: analyse(g), options: options, start: g.NewState(),
		out: vm.NewProgram(), exports: Exports{Registers: FixedRegisters, FrameSize: g.StateLen(), Lines: []*source.Place{nil}},
		functions: map[functionKey]vm.Func{}, menus: map[*kernel.Node]*Menu{}, sequels: map[sequel]*kernel.Node{},
		footprints: map[*kernel.Func]int{}, tables: map[any]vm.Table{}, kept: map[*kernel.Expr]int{},
		singles: map[*kernel.Expr]bool{}, written: map[*kernel.Node]int{},
	}
	if err := c.compile(); err != nil && c.hasRoutines {
		options.NoRoutines = true // they may be what has passed the limit
		return Compile(g, options)
	} else if err != nil {
		return nil, Exports{}, err
	}
	return c.out, c.exports, nil
}

func (c *compiler) compile() (err error) {
	defer func() {
		if cause := recover(); cause == (tooIntricate{}) {
			err = c.game.Source.Errorf("use fewer rules, each for a whole set of pieces or points, or a smaller board",
				"the rules are too intricate for this board: they compile to more than the limit of %d operations", kernel.MaxCode)
		} else if cause != nil {
			panic(cause)
		}
	}()
	p := &c.exports
	p.KeepsHistory = c.used&readsHistory != 0
	for _, n := range c.played {
		p.OthersChoose = p.OthersChoose || n.Op == kernel.NodePick && n.Chooser != n.Player
	}
	c.declareTables()
	p.DecisionPoints = make([]*DecisionPoint, len(c.game.Nodes))
	awaiting := c.game.DecisionNodes()
	p.Forks = slices.ContainsFunc(awaiting, c.forks)
	c.findDeferred()
	for _, n := range awaiting {
		p.DecisionPoints[n.ID] = c.decisionPoint(n)
	}
	for player := range c.game.Players {
		p.Conclude = append(p.Conclude, c.concludeFunction(player))
	}
	c.conclude = c.out.FuncTable(p.Conclude)
	p.Apply, p.Playout = c.applyFunction(), c.playoutFunction(awaiting)
	p.Check = c.function(functionKey{job: "check"}, func(e *emitter) {
		e.b.TailCallAt(c.checkDecision, e.b.Shr(e.b.Arg(2), e.b.Int(32)), e.frame, e.b.Arg(1), e.b.Arg(2))
	})
	p.Record = c.function(functionKey{job: "record"}, (*emitter).record)
	c.addQuestions()
	for i := 0; i < len(c.queue); i++ {
		c.queue[i]()
	}
	p.Pace = c.pace()
	return nil
}

// tooIntricate unwinds a compilation that has passed kernel.MaxCode.
type tooIntricate struct{}

// spend counts a step of the translation, and gives up if they and the code are too much.
func (c *compiler) spend() {
	if c.steps++; c.steps+c.out.Len() > kernel.MaxCode {
		panic(tooIntricate{})
	}
}

func (c *compiler) declareTables() {
	var picks []*kernel.Node
	for _, n := range c.played {
		if n.Op == kernel.NodePick {
			picks = append(picks, n)
		}
	}
	c.runDecision = c.byNode(picks, func(n *kernel.Node) vm.Func { return c.decisionFunction(n, running) })
	c.checkDecision = c.byNode(picks, func(n *kernel.Node) vm.Func { return c.decisionFunction(n, checking) })
	var begins, checks []vm.Func
	for _, start := range c.game.Starts {
		begins, checks = append(begins, c.beginFunction(start)), append(checks, c.probeFunction(start, checking))
	}
	c.beginRule, c.checkRule = c.out.FuncTable(begins), c.out.FuncTable(checks)
}

func (c *compiler) decisionPoint(n *kernel.Node) *DecisionPoint {
	m := c.menu(n)
	s := &DecisionPoint{Menu: m, Forks: c.forks(n), facts: c.facts[n.ID], Generate: c.nodeFunction(n, running)}
	c.exports.FrameSize = max(c.exports.FrameSize, c.game.StateLen()+m.capacity)
	if s.Forks {
		s.Rivals = c.rivals(n)
	}
	if m.Fallible {
		s.Filter = c.function(functionKey{job: "filter", subject: n}, func(e *emitter) { e.filledMenu(m).dropDeadEnds(e, m.Entries) })
	}
	if c.options.Counting && !c.exports.OthersChoose && !c.exports.Forks {
		s.CountTurns = c.function(functionKey{job: "count", subject: n}, func(e *emitter) { e.b.Return(e.filledMenu(m).countTurns(e)) })
		if c.game.MergesRoutes {
			s.MayMerge = slices.DeleteFunc(slices.Clone(m.Entries), func(en *Entry) bool { return c.isPlainMove(en.node) })
		}
	}
	return s
}

// applyFunction copies a state to a second frame, and takes a decision there.
func (c *compiler) applyFunction() vm.Func {
	return c.function(functionKey{job: "apply"}, func(e *emitter) {
		next, decision := e.b.Arg(1), e.b.Arg(2)
		e.b.Copy(Frames, next, e.frame, c.game.StateLen())
		e.b.TailCallAt(c.runDecision, e.b.Shr(decision, e.b.Int(32)), next, next, decision)
	})
}

// table returns the table with the given key, and builds it the first time.
func (c *compiler) table(key any, build func() []uint64) vm.Table {
	t, ok := c.tables[key]
	if !ok {
		t = c.out.Table(build())
		c.tables[key] = t
	}
	return t
}

// scratchRegisters sets aside words of the register bank. An expression is never evaluated within
// itself, so each can keep words of its own there.
func (c *compiler) scratchRegisters(words int) int {
	c.exports.Registers += words
	return c.exports.Registers - words
}

// keptRegisters returns words of the register bank that all copies of the code of x share.
func (c *compiler) keptRegisters(x *kernel.Expr, words int) int {
	if _, ok := c.kept[x]; !ok {
		c.kept[x] = c.scratchRegisters(words)
		c.exports.Kept = append(c.exports.Kept, [2]int{c.kept[x], c.kept[x] + words})
	}
	return c.kept[x]
}
