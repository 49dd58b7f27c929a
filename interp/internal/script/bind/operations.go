package bind

import (
	"maps"

	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/fold"
	"example.org/rules/interp/internal/script/form"
	"go.starlark.net/starlark"
)

// An operation says how the forms with one of form.Operations are bound: as an expression, a rule or both.
type operation struct {
	expr func(b *Binder, f *form.Form, want form.Sort) *kernel.Expr
	rule func(b *Binder, f *form.Form) *kernel.Rule
}

// operations has an entry for each of form.Operations but the endings and the ways to hide.
var operations = map[string]operation{}

func init() {
	maps.Copy(operations, stackOperations())
	maps.Copy(operations, teamOperations())
	for _, table := range []map[string]operation{setOperations(), pathOperations(), groupOperations(), numberOperations(), ruleOperations(), effectOperations(), openOperations(), letOperations(), secretOperations()} {
		maps.Copy(operations, table)
	}
}

// exprOperation binds a form's arguments as a set or a number, whatever is wanted.
func exprOperation(bind func(b *Binder, args starlark.Tuple) *kernel.Expr) operation {
	return operation{expr: func(b *Binder, f *form.Form, _ form.Sort) *kernel.Expr { return bind(b, f.Args) }}
}

func ruleOperation(bind func(b *Binder, args starlark.Tuple) *kernel.Rule) operation {
	return operation{rule: func(b *Binder, f *form.Form) *kernel.Rule { return bind(b, f.Args) }}
}

// openOperations are those that make a rule of rules, and an expression of expressions.
func openOperations() map[string]operation {
	return map[string]operation{
		"on_board": {
			func(b *Binder, f *form.Form, want form.Sort) *kernel.Expr { return b.Expr(b.late(f), want) },
			func(b *Binder, f *form.Form) *kernel.Rule { return b.rule(b.late(f)) }},
		"by": {
			func(b *Binder, f *form.Form, want form.Sort) *kernel.Expr {
				defer b.turnTo(f.Args[0])()
				return b.Expr(f.Args[1], want)
			},
			func(b *Binder, f *form.Form) *kernel.Rule {
				defer b.turnTo(f.Args[0])()
				return b.rule(f.Args[1])
			}},
		"when": {(*Binder).eitherExpr, (*Binder).eitherRule},
	}
}

// late calls the function of an on_board form.
func (b *Binder) late(f *form.Form) starlark.Value {
	key := lateKey{f, b.me}
	if b.lates[key] == nil {
		v, err := b.Caller.Call(b.at, f.Args[0], b.BoardView(b.me))
		b.Check(err)
		b.lates[key] = v
	}
	return b.lates[key]
}

// eitherExpr binds only the branch that is taken, if that is known already and is given.
func (b *Binder) eitherExpr(f *form.Form, want form.Sort) *kernel.Expr {
	cond := b.Condition(f.Args[0])
	n, known := fold.Constant(cond)
	if known && (n != 0 || f.Args[2] != starlark.None) {
		return b.Expr(branch(f, n), want)
	}
	yes := b.Expr(f.Args[1], want)
	op, no, bind := kernel.OpIf, b.Int(0), b.Number
	if yes.IsSet() {
		op, no, bind = kernel.OpSetIf, b.Contents(0), b.Set
	}
	if known {
		return no
	}
	if f.Args[2] != starlark.None {
		no = bind(f.Args[2])
	}
	return b.Op(op, cond, yes, no)
}

func (b *Binder) eitherRule(f *form.Form) *kernel.Rule {
	orNothing := func(v starlark.Value) *kernel.Rule {
		if v == starlark.None {
			return b.newRule(kernel.RuleThen)
		}
		return b.rule(v)
	}
	cond := b.Condition(f.Args[0])
	if n, known := fold.Constant(cond); known {
		return orNothing(branch(f, n))
	}
	r := b.newRule(kernel.RuleIf, orNothing(f.Args[1]), orNothing(f.Args[2]))
	r.Cond = cond
	return r
}

func branch(when *form.Form, condition int64) starlark.Value {
	if condition != 0 {
		return when.Args[1]
	}
	return when.Args[2]
}
