package compiler

import (
	"fmt"
	"strconv"

	"example.org/rules/interp/internal/eval/vm"
	"example.org/rules/interp/internal/kernel"
)

type functionKey struct {
	job     string
	subject any // nil, a number, a node or an ending
	mode    mode
}

// moreArguments gives, by job, how many arguments a function takes after its frame.
var moreArguments = map[string]int{"apply": 2, "begin": 1, "check": 2, "decision": 2, "probe": 1, "draw": 1, "routine": 2, "sights": 1, "evaluation": 1}

var modeSuffixes = [...]string{running: "", checking: ".check", maximising: ".best", counting: ".count"}

// name is what a listing calls the function, such as decision.12.check for the node with ID 12.
func (k functionKey) name() string {
	var id int
	switch subject := k.subject.(type) {
	case nil:
		return k.job
	case int:
		id = subject
	case *kernel.Node:
		id = subject.ID
	case *kernel.Ending:
		id = subject.ID
	default:
		panic(fmt.Sprintf("compiler: no name for a function of a %T", subject))
	}
	return k.job + "." + strconv.Itoa(id) + modeSuffixes[k.mode]
}

// function returns the function with the given key, and queues its body the first time. Its first
// argument is a frame that it may change.
func (c *compiler) function(key functionKey, body func(*emitter)) vm.Func {
	f, ok := c.functions[key]
	if !ok {
		f = c.out.Declare(key.name(), 1+moreArguments[key.job])
		c.functions[key] = f
		c.queue = append(c.queue, func() { body(c.newEmitter(f, key.mode)) })
	}
	return f
}

// constantFunction returns a function that returns n.
func (c *compiler) constantFunction(n int) vm.Func {
	return c.function(functionKey{job: "constant", subject: n}, func(e *emitter) { e.b.Return(e.b.Int(n)) })
}

// byNode makes a table indexed by node ID.
func (c *compiler) byNode(nodes []*kernel.Node, function func(*kernel.Node) vm.Func) vm.FuncTable {
	table := make([]vm.Func, len(c.game.Nodes))
	for id := range table {
		table[id] = c.constantFunction(Failed)
	}
	for _, n := range nodes {
		table[n.ID] = function(n)
	}
	return c.out.FuncTable(table)
}
