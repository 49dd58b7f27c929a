// Package call runs a script's plain functions during play, in Starlark, behind a memo.
package call

import (
	"sync"
	"time"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/bind"
	"example.org/rules/interp/internal/script/data"
	"example.org/rules/interp/internal/script/form"
	"example.org/rules/interp/internal/script/memo"
	"example.org/rules/interp/internal/script/specialise"
	"example.org/rules/interp/internal/script/value"
	"go.starlark.net/starlark"
)

// A caller starts afresh, to bound its memory, when it has bound so many forms or stored so many bytes of data.
const maxBound = 20_000

var maxStored = 8 << 20 // tests lower it

// A caller runs plain functions on one goroutine. It binds the forms that they ask about.
type caller struct {
	*bind.Binder
	*questions
	owner   kernel.Owner // nil if it keeps no state between calls, and never gives one up
	memo    *memo.Memo
	memoise bool
	record  memo.Record
	nesting int // of functions within questions

	operator   *specialise.Operator
	operations map[operationKey]uint64
	loss       int // see maxLoss
}

// script runs the plain functions of one game.
type script struct {
	*data.Table
	world *bind.World
}

// Attach lets a bound game run its plain functions, its overlay and its vet, and write its data.
func Attach(w *bind.World) error {
	g, s := w.Game, script{w.Data, w}
	if len(g.Funcs) > 0 || g.HasData() {
		g.Script = s
	}
	for _, f := range g.Funcs {
		f.Body.(*bind.Function).Compiled = sync.OnceValues(func() (*kernel.Routine, *dsl.Error) { return specialise.Function(w, f) })
	}
	callers := &sync.Pool{New: func() any { return s.NewCaller(false, nil) }}
	if w.Overlays != nil {
		g.Board.Look.Overlay = func(state kernel.State) (overlay kernel.Overlay, err error) {
			c := callers.Get().(*caller)
			defer callers.Put(c)
			c.tidy()
			err = c.run(w.Overlays[g.Mover(state)], &stateValue{state: state}, func(v starlark.Value) { overlay = c.Overlay(v) })
			return overlay, err
		}
	}
	if err := attachVet(w, callers); err != nil {
		return err
	}
	return attachAnnouncements(w, callers)
}

// NewCaller implements kernel.Script.
func (s script) NewCaller(memoise bool, owner kernel.Owner) kernel.Caller {
	c := &caller{Binder: bind.NewBinder(s.world, s.world.Script.NewCaller()), owner: owner, memo: memo.New(s.world.Game), memoise: memoise}
	if owner != nil {
		c.Caller.Poll = owner.Poll
	}
	return c
}

// Routine implements kernel.Script.
func (s script) Routine(f *kernel.Func) *kernel.Routine {
	routine, _ := f.Body.(*bind.Function).Compiled()
	return routine
}

// NewHolder implements kernel.Script.
func (s script) NewHolder() kernel.Holder { return s.Table.NewHolder() }

// tidy starts afresh if that is due. The memo stores data that the binder holds, so the two go together.
func (c *caller) tidy() {
	if !c.isUntidy() {
		return
	}
	if c.owner != nil {
		c.owner.HoldData()
	}
	c.Binder, c.questions = bind.NewBinder(c.World, c.Caller), nil
	c.memo.Forget()
	clear(c.operations)
}

func (c *caller) isUntidy() bool {
	return c.Size() > maxBound || c.Held.Bytes() > maxStored || len(c.operations) >= maxOperations
}

// Call implements kernel.Caller.
func (c *caller) Call(f *kernel.Func, state kernel.State, point int, out kernel.Set) (int64, error) {
	if c.memoise && (c.operator == nil || !c.isUntidy()) {
		if n, known := c.memo.Replay(f.ID, state, point, out); known {
			return n, nil
		}
	}
	return c.learn(f, state, point, out)
}

// Reads implements kernel.Caller.
func (c *caller) Reads(f *kernel.Func, state kernel.State, point int, mask kernel.State) bool {
	return c.memo.Reads(f.ID, state, point, mask)
}

func (c *caller) learn(f *kernel.Func, state kernel.State, point int, out kernel.Set) (int64, error) {
	c.tidy()
	body, began, prints := f.Body.(*bind.Function), time.Now(), c.Caller.Prints()
	s := &stateValue{state: state, point: point}
	if c.memoise {
		c.record.Reset()
		s.record = &c.record
	}
	n, set, err := c.answer(f, s, out)
	if c.memoise && err == nil && prints == c.Caller.Prints() {
		c.memo.Learn(f.ID, &c.record, n, set)
	}
	body.Runs.Add(1)
	body.Time.Add(int64(time.Since(began)))
	return n, err
}

// answer runs a function in Starlark. It returns its set, besides adding that to out.
func (c *caller) answer(f *kernel.Func, s *stateValue, out kernel.Set) (n int64, set kernel.Set, err error) {
	body := f.Body.(*bind.Function)
	err = c.run(f, s, func(v starlark.Value) {
		_, isForm := v.(*form.Form)
		switch {
		case body.Sort == form.Rule && isForm:
			c.Failf("change the state through s, as in s.clear(point); a function that makes a rule must be called",
				"%s is an effect, but it returned %s", f.Name, value.Describe(v))
		case body.Sort == form.Rule && v.Type() == "bool":
			c.Failf("to allow the turn only if it holds, write require("+f.Name+")", "%s stands as an effect, but it returned %s", f.Name, v)
		case body.Sort == form.Rule:
		case body.Sort == form.Set:
			set = s.setOf(v)
			for i, word := range set {
				out[i] |= word
			}
		case isForm && body.Sort == form.Condition:
			n = s.numberOf(c.Condition(v))
		case isForm:
			n = s.numberOf(c.Number(v))
		case body.Sort == form.Number:
			n = c.Whole(v)
		case bool(v.Truth()):
			n = 1
		}
	})
	return n, set, err
}

// run calls a function, and hands what it returns to use.
func (c *caller) run(f *kernel.Func, s *stateValue, use func(starlark.Value)) error {
	body := f.Body.(*bind.Function)
	s.Opaque, s.caller, s.function = "state", c, body
	return c.Guard(body.At, func() {
		c.SeeAs(body.Player)
		args := starlark.Tuple{s}
		if body.TakesPoint {
			args = append(args, s.pointName(s.take(memo.Step{Kind: memo.AskPoint})))
		}
		v, err := c.Caller.Call(body.At, body.Fn, args...)
		c.Check(err)
		use(v)
	})
}

// nested runs the functions within an expression that a function has asked about.
type nested struct{ *caller }

func (c nested) Call(f *kernel.Func, state kernel.State, point int, out kernel.Set) (int64, error) {
	const maxDepth = 100
	defer func() { c.nesting-- }()
	if c.nesting++; c.nesting > maxDepth {
		return 0, f.Source.Errorf("look for a function that asks about a rule or a condition that holds it",
			"plain functions ask about each other deeper than the limit of %d", maxDepth)
	}
	n, _, err := c.answer(f, &stateValue{state: state, point: point}, out)
	return n, err
}
