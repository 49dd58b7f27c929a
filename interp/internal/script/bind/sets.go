package bind

import (
	"slices"
	"strings"

	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/board"
	"example.org/rules/interp/internal/script/form"
	"example.org/rules/interp/internal/script/value"
	"go.starlark.net/starlark"
)

// Expr binds a set or a number. What is wanted matters only where the value leaves that open.
func (b *Binder) Expr(v starlark.Value, want form.Sort) *kernel.Expr {
	switch v := v.(type) {
	case *form.Form:
		return b.exprOfForm(v, want)
	case starlark.Bool:
		return b.Truth(bool(v))
	case starlark.Int:
		return b.Int(b.Whole(v))
	case starlark.String:
		return b.Points(b.Named(v, b.Game.Board.NewSet()))
	case *starlark.Dict:
		defer b.enter(nil)()
		return b.Expr(b.mine(v), want)
	case *form.Occupant:
		return b.Contents(b.kind(v))
	case starlark.Callable:
		return b.call(v, want)
	}
	list, ok := value.Items(v)
	if !ok {
		b.wrongSort(v, want)
	}
	defer b.enter(nil)()
	fixed := b.Game.Board.NewSet()
	var parts []*kernel.Expr
	for _, item := range list {
		if names, ok := item.(starlark.String); ok {
			b.Named(names, fixed)
		} else {
			parts = append(parts, b.Set(item))
		}
	}
	return b.Union(append(parts, b.Points(fixed))...)
}

func (b *Binder) exprOfForm(f *form.Form, want form.Sort) *kernel.Expr {
	key := exprKey{f, b.viewpoint, want, b.lets}
	if b.exprs[key] == nil {
		bind := operations[f.Op].expr
		if bind == nil {
			b.wrongSort(f, want)
		}
		defer b.enter(f.At)()
		b.exprs[key] = bind(b, f, want)
	}
	return b.exprs[key]
}

func (b *Binder) wrongSort(v starlark.Value, want form.Sort) {
	hint := map[form.Sort]string{
		form.Set:       `write points such as "a1 b2", a piece, or a set such as MINE or EMPTY`,
		form.Number:    "write a whole number, count(points), or a variable",
		form.Condition: "write a comparison such as count(MINE) < 3, or a function of the state",
		form.Rule:      "write a move such as step(PIECE), or an effect such as clear(points)",
		form.Ending:    "write win(...), lose(...), draw(...) or an ending of @std/endings.star",
	}[want]
	switch {
	case v == starlark.None:
		hint = "if a function of yours makes it, see that it has a return; " + hint
	case v.Type() == "rule" && want == form.Condition:
		hint = "to ask whether a rule can be carried out, write can(rule)"
	case v.Type() == "condition" && want == form.Rule:
		hint = "to make a rule of a condition, write require(condition) or only_if(condition, rule)"
	case v.Type() == "condition" && want == form.Set:
		hint = "join sets with & and |, and conditions with and, or; for a condition on a move, write where = ..."
	case v.Type() == form.Hiding.String():
		hint = "list it in game(hidden = [...]); to keep a decision from the others, write secretly(rule)"
	case v.Type() == "list" && want == form.Rule:
		hint = "say how the rules go together: any_of(*rules), first_of(*rules) or sequence(*rules)"
	case v.Type() == "function" && want == form.Ending:
		hint = "call it, as in stuck_loses(); a function of the state goes in win(when = ..., reason = ...)"
	}
	article := "a"
	if want == form.Ending {
		article = "an"
	}
	b.Failf(hint, "%s %s is expected here, not %s", article, want, value.Describe(v))
}

// Named adds the points with the given names to a set.
func (b *Binder) Named(names starlark.String, set kernel.Set) kernel.Set {
	for name := range strings.FieldsSeq(string(names)) {
		p, err := b.Board.Find(name)
		switch {
		case err == nil:
		case b.kinds[name] != nil:
			b.Failf("write the name that holds its piece(...), without quotes", "%q is only the name of a kind of piece", name)
		case slices.Contains(board.Compass, name) || slices.Contains(board.Relative, name):
			b.Failf("a move takes its piece first, then its directions; elsewhere, write directions = ...", "a piece or points are expected here, not the direction %s", name)
		}
		b.Check(err)
		set.Add(p)
	}
	return set
}

// Set binds a set of points.
func (b *Binder) Set(v starlark.Value) *kernel.Expr {
	e := b.Expr(v, form.Set)
	if HoldsData(e) {
		b.Failf(`start it as NOWHERE or points("a1"), and it holds a set`, "the variable %s holds data, and not a set of points", e.Var.Name)
	}
	if !e.IsSet() {
		b.wrongSort(v, form.Set)
	}
	return e
}

// fixedSet binds a set that may not depend on the state.
func (b *Binder) fixedSet(v starlark.Value, what string) kernel.Set {
	e := b.Set(v)
	if e.Op != kernel.OpPoints {
		b.Failf("name the points, or use ranks, files and regions", "%s must be fixed points, but these depend on the position", what)
	}
	return e.Points
}

func setOperations() map[string]operation {
	leaf := func(bind func(b *Binder) *kernel.Expr) operation {
		return exprOperation(func(b *Binder, _ starlark.Tuple) *kernel.Expr { return bind(b) })
	}
	return map[string]operation{
		"empty":  leaf(func(b *Binder) *kernel.Expr { return b.Contents(kernel.Vacant) }),
		"mine":   leaf(func(b *Binder) *kernel.Expr { return b.Contents(b.owned(b.me)) }),
		"origin": leaf(func(b *Binder) *kernel.Expr { return b.Op(kernel.OpOrigin) }),
		"target": leaf(func(b *Binder) *kernel.Expr { return b.Op(kernel.OpTarget) }),
		"points": exprOperation(func(b *Binder, a starlark.Tuple) *kernel.Expr { return b.Set(a) }),
		"|":      exprOperation(func(b *Binder, a starlark.Tuple) *kernel.Expr { return b.Union(b.Set(a[0]), b.Set(a[1])) }),
		"&":      exprOperation(func(b *Binder, a starlark.Tuple) *kernel.Expr { return b.Inter(b.Set(a[0]), b.Set(a[1])) }),
		"~": exprOperation(func(b *Binder, a starlark.Tuple) *kernel.Expr {
			return b.Minus(b.Points(b.Game.Board.All), b.Set(a[0]))
		}),
		"first":  exprOperation(func(b *Binder, a starlark.Tuple) *kernel.Expr { return b.First(b.Set(a[0])) }),
		"filter": exprOperation((*Binder).filter),
		"flood":  exprOperation((*Binder).flood),
		"piece":  {expr: func(b *Binder, f *form.Form, _ form.Sort) *kernel.Expr { return b.Contents(b.kind(f)) }},
		"hole":   {expr: (*Binder).hole},
	}
}

func (b *Binder) flood(args starlark.Tuple) *kernel.Expr {
	return b.Op(kernel.OpFlood, b.Set(args[0]), b.asHole(args[1]), b.Set(args[2]))
}

func (b *Binder) filter(args starlark.Tuple) *kernel.Expr {
	return b.Op(kernel.OpFilter, b.Set(args[0]), b.asHole(args[1]), b.Condition(args[2]))
}

func (b *Binder) asHole(v starlark.Value) *kernel.Expr {
	hole := b.Set(v)
	if hole.Op != kernel.OpHole {
		b.wrongSort(v, form.Set)
	}
	return hole
}

// hole is the same for every viewpoint, so that a flood may look at what it has reached through by().
func (b *Binder) hole(f *form.Form, _ form.Sort) *kernel.Expr {
	if b.holes[f] == nil {
		b.holes[f] = &kernel.Expr{Op: kernel.OpHole}
	}
	return b.holes[f]
}
