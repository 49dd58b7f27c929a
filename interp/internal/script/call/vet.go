package call

// A script's vet runs seldom, so it is not compiled: it is bound like a plain function's question, and its
// rules are followed here, with the reference evaluator.

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/bind"
	"example.org/rules/interp/internal/source"
	"example.org/rules/interp/wording"
)

func attachVet(w *bind.World, callers *sync.Pool) error {
	if !w.Vets() {
		return nil
	}
	if err := bindAhead(w, callers, w.VetPlace(), func(c *caller, player int) { c.Vet(player) }); err != nil {
		return unlessInherited(w, w.VetPlace(), err)
	}
	w.Game.VetSource = w.VetPlace()
	w.Game.Vet = func(state kernel.State) ([]*dsl.Error, error) {
		v := vetting{caller: callers.Get().(*caller), state: state}
		defer callers.Put(v.caller)
		defer w.Game.Keep(state)
		v.tidy()
		err := v.Guard(w.VetPlace(), func() {
			v.player = w.Game.Mover(state)
			v.follow(v.Vet(v.player))
		})
		return v.warnings, err
	}
	return nil
}

// bindAhead finds, as a script loads, the faults in what is bound only when it is needed.
func bindAhead(w *bind.World, callers *sync.Pool, at *source.Place, bindFor func(c *caller, player int)) error {
	if w.Script.Shipped { // those are tested, and need not pay for this
		return nil
	}
	c := callers.Get().(*caller)
	defer callers.Put(c)
	return c.Guard(at, func() {
		for player := range w.Game.Players {
			bindFor(c, player)
		}
	})
}

// unlessInherited spares a variant a fault in its base's vet or announcements, which may ask about things that the
// variant has done away with.
func unlessInherited(w *bind.World, at *source.Place, err error) error {
	fault, ok := errors.AsType[*dsl.Error](err)
	if ok && w.Script.IsVariant() && (fault.File != w.Script.File || at.File != w.Script.File) {
		return nil
	}
	return err
}

// vetting is one run of a vet.
type vetting struct {
	*caller
	state    kernel.State
	player   int
	warnings []*dsl.Error
}

func (v *vetting) follow(r *kernel.Rule) {
	switch r.Op {
	case kernel.RuleThen:
		for _, part := range r.Parts {
			v.follow(part)
		}
	case kernel.RuleIf:
		if v.holds(r.Cond) {
			v.follow(r.Parts[0])
		} else {
			v.follow(r.Parts[1])
		}
	case kernel.RuleRequire:
		if !v.holds(r.Cond) {
			v.warnings = append(v.warnings, &dsl.Error{Message: "warning: this position cannot arise: " + v.objection(r)})
		}
	case kernel.RuleDo:
		v.linked(r.Effect.From, r.Effect.At, r.Effect.Value)
		v.evaluator.Strictly(func() { v.evaluator.Carry(r.Effect, v.state) })
		v.Check(v.evaluator.Fault())
	default:
		panic(kernel.Unknown(r.Op))
	}
}

func (v *vetting) linked(exprs ...*kernel.Expr) {
	v.prepare()
	v.SeeAs(v.player)
	for _, e := range exprs {
		if e != nil {
			v.query(e)
		}
	}
}

func (v *vetting) holds(cond *kernel.Expr) (holds bool) {
	v.linked(cond)
	v.evaluator.Strictly(func() { holds = v.evaluator.Holds(cond, v.state) })
	v.Check(v.evaluator.Fault())
	return holds
}

// objection returns the words of a requirement that fails.
func (v *vetting) objection(r *kernel.Rule) string {
	words := cmp.Or(r.Phrase, r.Cond.Phrase)
	if f := r.Cond.Func; f != nil && words == "" {
		words, _, _ = strings.Cut(strings.TrimSpace(f.Doc), "\n\n")
	}
	if cond := r.Cond; cond.Op == kernel.OpNot && cond.Args[0].Op == kernel.OpAny {
		var names []string
		offending := v.evaluator.Set(cond.Args[0].Args[0], v.state)
		for _, p := range v.Game.Board.Order {
			if offending.Has(p) {
				names = append(names, v.Game.Board.Points[p].Name)
			}
		}
		words = strings.ReplaceAll(words, "{target}", wording.List(names, "and"))
	}
	return cmp.Or(strings.Join(strings.Fields(words), " "), fmt.Sprintf("it fails the condition at %v", r.Source))
}
