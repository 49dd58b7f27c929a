package bind

// Decisions that not all players see, and those that are made at once.
//
// Players who choose at once choose one after another, in secret. A variable of the turn counts them, and while it
// does, the variables that their rules set are hidden from the others.

import (
	"slices"

	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/form"
	"example.org/rules/interp/internal/script/value"
	"go.starlark.net/starlark"
)

func secretOperations() map[string]operation {
	return map[string]operation{"secretly": ruleOperation((*Binder).secretly), "at_once": {rule: (*Binder).atOnce}}
}

func (b *Binder) secretly(args starlark.Tuple) *kernel.Rule {
	secret := &kernel.Secret{}
	for _, player := range value.OneOrMany(b.mine(args[1])) {
		if player != form.Nobody {
			secret.SeenBy |= 1 << b.Player(player)
		}
	}
	if args[2] != starlark.None {
		secret.Until = b.reveal(b.steady(b.Condition(args[2])))
	}
	r := b.under(secret, args[0])
	if !anyPart(r, func(r *kernel.Rule) bool { return r.Op == kernel.RulePick }) && anyPart(r, func(r *kernel.Rule) bool { return r.Op == kernel.RuleDo }) {
		b.warnf("to hide what an effect changes, list that in game(hidden = [...])", "this rule has no decision, so secretly hides nothing")
	}
	return r
}

// under binds a rule whose decisions have a secret.
func (b *Binder) under(secret *kernel.Secret, rule starlark.Value) *kernel.Rule {
	secret.Outer, secret.Source, b.secret = b.secret, b.source(), secret
	defer func() { b.secret = secret.Outer }()
	r := b.rule(rule)
	labels := map[string]bool{}
	anyPart(r, func(r *kernel.Rule) bool {
		switch {
		case r.Op == kernel.RulePick && (r.Pick.Act == kernel.ActPoint || r.Pick.Value != ""):
			labels[r.Pick.Label], secret.Label = true, r.Pick.Label
		case r.Op == kernel.RulePick, r.Op == kernel.RuleOptional, r.Op == kernel.RuleMayRepeat:
			labels[""] = true
		}
		return false
	})
	if len(labels) > 1 {
		secret.Label = ""
	}
	return r
}

// anyPart reports whether the rule, or a part of it, is wanted.
func anyPart(r *kernel.Rule, wanted func(*kernel.Rule) bool) bool {
	seen := map[*kernel.Rule]bool{}
	var visit func(*kernel.Rule) bool
	visit = func(r *kernel.Rule) bool {
		if seen[r] {
			return false
		}
		seen[r] = true
		return wanted(r) || slices.ContainsFunc(r.Parts, visit)
	}
	return visit(r)
}

// reveal returns the bit of a condition on which secrets come out. After linking, rules are only asked about.
func (b *Binder) reveal(cond *kernel.Expr) uint64 {
	g := b.Game
	if b.linked {
		return 0
	}
	if !slices.Contains(g.Reveals, cond) {
		if len(g.Reveals) == kernel.MaxReveals {
			b.Failf("let several secrets share one", "secret decisions come out on more than %d different conditions", kernel.MaxReveals)
		}
		g.Reveals = append(g.Reveals, cond)
	}
	return 1 << slices.Index(g.Reveals, cond)
}

func (b *Binder) atOnce(f *form.Form) *kernel.Rule {
	players := b.list(f.Args[1], "the players")
	if !slices.Contains(b.simultaneous, f) {
		b.simultaneous = append(b.simultaneous, f)
	}
	// Each at_once counts in a range of its own.
	first := int64(slices.Index(b.simultaneous, f)) * kernel.MaxPlayers
	counter := b.letVar("_chosen", false)
	chosen := b.Share(kernel.Expr{Op: kernel.OpNumber, Var: counter})
	var parts []*kernel.Rule
	for i, player := range players {
		back, count := b.turnTo(player), first+int64(i)+1
		r := b.under(&kernel.Secret{SeenBy: 1 << b.me, Until: b.reveal(b.Op(kernel.OpEq, chosen, b.Int(0)))}, f.Args[0])
		sealed := b.Op(kernel.OpAnd, b.Op(kernel.OpLess, b.Int(count-1), chosen), b.Op(kernel.OpLess, chosen, b.Int(first+kernel.MaxPlayers)))
		b.seal(b.varsSetBy(r), sealed)
		back()
		if i == len(players)-1 {
			count = 0
		}
		parts = append(parts, r, b.unlisted(kernel.Effect{Op: kernel.EffectAssign, Var: counter, Value: b.Int(count)}))
	}
	return b.newRule(kernel.RuleThen, parts...)
}

// unlisted returns an effect that is no rule of the script's, for coverage to ask about.
func (b *Binder) unlisted(e kernel.Effect) *kernel.Rule {
	r := b.effect(e)
	r.Source = nil
	return r
}

// seal hides variables from all but "me" while a condition holds.
func (b *Binder) seal(vars []*kernel.Var, while *kernel.Expr) {
	for player := range b.Game.Players {
		if player != b.me && !b.linked {
			points := b.Op(kernel.OpSetIf, while, b.Points(b.Game.Board.All), b.Contents(0))
			b.addHiding(player, &kernel.Hiding{Cover: kernel.Withheld, Points: points, Vars: vars, Source: b.source()})
		}
	}
}

// varsSetBy refuses a rule that would show its choice before the others have chosen.
func (b *Binder) varsSetBy(rule *kernel.Rule) (vars []*kernel.Var) {
	anyPart(rule, func(r *kernel.Rule) bool {
		switch {
		case r.Op == kernel.RulePick && r.Pick.Chooser != b.me:
			b.Check(r.Source.Errorf("put it before at_once, or after it", "within at_once, each player makes only their own decisions"))
		case r.Op == kernel.RuleDo && r.Effect.Var == nil:
			b.Check(r.Source.Errorf("keep the choice in a variable with .set(...), and act on it after at_once; pick_move of @std/kernel.star chooses a move without making it",
				"this would show before the others have chosen: within at_once, only variables may change"))
		case r.Op == kernel.RuleDo && !slices.Contains(vars, r.Effect.Var):
			vars = append(vars, r.Effect.Var)
		}
		return false
	})
	return vars
}
