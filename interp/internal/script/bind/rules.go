package bind

import (
	"cmp"
	"fmt"
	"slices"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/fold"
	"example.org/rules/interp/internal/script/form"
	"go.starlark.net/starlark"
)

func (b *Binder) rule(v starlark.Value) *kernel.Rule {
	switch v := v.(type) {
	case *starlark.Dict:
		defer b.enter(nil)()
		return b.rule(b.mine(v))
	case starlark.Callable:
		return b.effect(kernel.Effect{Op: kernel.EffectCall, Func: b.function(v, form.Rule)})
	case *form.Form:
		if bind := operations[v.Op].rule; bind != nil {
			defer b.enter(v.At)()
			key := ruleKey{v, b.viewpoint, b.at, b.again, b.lets, b.secret}
			if b.rules[key] == nil {
				b.rules[key] = bind(b, v)
			}
			return b.rules[key]
		}
	}
	b.wrongSort(v, form.Rule)
	return nil
}

func (b *Binder) newRule(op kernel.RuleOp, parts ...*kernel.Rule) *kernel.Rule {
	return &kernel.Rule{Op: op, Parts: parts, Chooser: b.chooser, Secret: b.secret, Source: b.source()}
}

func (b *Binder) eachRule(values []starlark.Value) []*kernel.Rule {
	parts := make([]*kernel.Rule, len(values))
	for i, v := range values {
		parts[i] = b.rule(v)
	}
	return parts
}

func ruleOperations() map[string]operation {
	over := func(op kernel.RuleOp) operation {
		return ruleOperation(func(b *Binder, a starlark.Tuple) *kernel.Rule { return b.newRule(op, b.eachRule(a)...) })
	}
	return map[string]operation{
		"sequence":   ruleOperation((*Binder).sequence),
		"any_of":     over(kernel.RuleAnyOf),
		"optional":   over(kernel.RuleOptional),
		"may_repeat": over(kernel.RuleMayRepeat),
		"first_of": ruleOperation(func(b *Binder, a starlark.Tuple) *kernel.Rule {
			return b.firstOf(b.eachRule(b.list(a[0], "rules")), b.phrase(a[1]))
		}),
		"again": ruleOperation(func(b *Binder, a starlark.Tuple) *kernel.Rule {
			defer b.goOn(true)()
			return b.rule(a[0])
		}),
		"first_or_again": ruleOperation(func(b *Binder, a starlark.Tuple) *kernel.Rule {
			if b.again {
				return b.rule(a[1])
			}
			return b.rule(a[0])
		}),
		"hop": ruleOperation(func(b *Binder, a starlark.Tuple) *kernel.Rule { return b.rule(a[0]) }),
		"chained": ruleOperation(func(b *Binder, a starlark.Tuple) *kernel.Rule {
			b.refuseHops(a[0])
			return b.rule(a[0])
		}),
		"announced": ruleOperation((*Binder).announced),
		"require":   ruleOperation((*Binder).require),
		"only":      ruleOperation((*Binder).only),
		"repeat": ruleOperation(func(b *Binder, a starlark.Tuple) *kernel.Rule {
			r := b.newRule(kernel.RuleRepeat, b.rule(a[0]))
			if r.Phrase = duty(r.Parts[0]); r.Parts[0].Op == kernel.RuleOnly {
				r.Phrase += " again"
			}
			return r
		}),
		"repeat_while": ruleOperation(func(b *Binder, a starlark.Tuple) *kernel.Rule {
			r := b.newRule(kernel.RuleWhile, b.rule(a[1]))
			r.Cond = b.Condition(a[0])
			return r
		}),
		"most": ruleOperation(func(b *Binder, a starlark.Tuple) *kernel.Rule {
			r := b.newRule(kernel.RuleMost, b.rule(a[1]))
			r.Cond, r.Phrase = b.Number(a[0]), b.phrase(a[2])
			return r
		}),

		"pick_move": ruleOperation(func(b *Binder, a starlark.Tuple) *kernel.Rule {
			return b.pick(kernel.Pick{Act: kernel.ActMove, Origin: b.Set(a[0]), Target: b.Set(a[1]), Captures: bool(a[2].Truth())})
		}),
		"pick_remove": ruleOperation(func(b *Binder, a starlark.Tuple) *kernel.Rule {
			return b.pick(kernel.Pick{Act: kernel.ActRemove, Target: b.Set(a[0])})
		}),
		"pick_point": ruleOperation(func(b *Binder, a starlark.Tuple) *kernel.Rule {
			return b.pick(kernel.Pick{Act: kernel.ActPoint, Label: b.word(a[0]), Target: b.Set(a[1])})
		}),
		"pick_kind": ruleOperation(func(b *Binder, a starlark.Tuple) *kernel.Rule {
			return b.pick(kernel.Pick{Act: kernel.ActBecome, Label: b.writtenKind(b.Game.Pieces[b.Piece(a[0])].Kind)})
		}),
		"pick_place": ruleOperation((*Binder).pickPlace),
		"action":     ruleOperation((*Binder).action),
	}
}

// goOn settles whether the rules that follow are bound under again(), and returns the way back.
func (b *Binder) goOn(again bool) (back func()) {
	outer := b.again
	b.again = again
	return func() { b.again = outer }
}

// refuseHops keeps a bare hop out of a chain, where each of its endless ways to a point would be a turn of its own.
func (b *Binder) refuseHops(v starlark.Value) {
	f, ok := v.(*form.Form)
	switch {
	case ok && f.Op == "hop":
		b.Failf("write hop(..., many = True), of which only the end is written", "a chain of hops takes nothing, so it could run in circles")
	case ok && f.Op == "any_of":
		defer b.enter(nil)()
		for _, option := range f.Args {
			b.refuseHops(option)
		}
	}
}

func (b *Binder) require(args starlark.Tuple) *kernel.Rule {
	cond := b.Condition(args[0])
	if n, known := fold.Constant(cond); known && n != 0 {
		return b.newRule(kernel.RuleThen)
	}
	r := b.newRule(kernel.RuleRequire)
	r.Cond, r.Phrase = cond, b.phrase(args[1])
	return r
}

func (b *Binder) only(args starlark.Tuple) *kernel.Rule {
	r := b.newRule(kernel.RuleOnly, b.rule(args[0]))
	r.Pick = &kernel.Pick{}
	if args[1] != starlark.None {
		r.Pick.Origin = b.Set(args[1])
	}
	if args[2] != starlark.None {
		r.Pick.Target = b.Set(args[2])
	}
	picks := openingPicks(r.Parts[0], map[*kernel.Rule]bool{})
	switch {
	case len(picks) == 0: // a rule that is never possible for this player
	case r.Pick.Origin != nil && !slices.ContainsFunc(picks, (*kernel.Pick).HasOrigin):
		b.warnf("it applies to a rule that starts with a move; for the point of a placement or a removal, write only(rule, target = ...)",
			"%s restricts nothing here, since the rule's first decision moves no piece", cmp.Or(b.at.Call, "only"))
	case r.Pick.Target != nil && !slices.ContainsFunc(picks, (*kernel.Pick).HasTarget):
		b.warnf("restrict the part of the rule that chooses a point", "this restricts nothing, since the rule's first decision chooses no point")
	}
	return r
}

// firstOf nests the options in pairs, so that each has its own phrase for refusing those after it.
func (b *Binder) firstOf(options []*kernel.Rule, phrase string) *kernel.Rule {
	if len(options) < 2 {
		return b.newRule(kernel.RuleAnyOf, options...)
	}
	r := b.newRule(kernel.RuleFirstOf, options[0], b.firstOf(options[1:], phrase))
	r.Phrase = duty(options[0])
	if picks := openingPicks(r.Parts[1], map[*kernel.Rule]bool{}); len(picks) == 1 && picks[0].Label == "pass" {
		r.Phrase = "you may pass only when you have no other turn"
	}
	r.Phrase = cmp.Or(phrase, r.Phrase)
	return r
}

// duty says what a player has to do who must follow the rule.
func duty(r *kernel.Rule) string {
	var verbs []string
	for _, pick := range openingPicks(r, map[*kernel.Rule]bool{}) {
		verbs = append(verbs, verbOf(pick))
	}
	if verbs = slices.Compact(verbs); len(verbs) != 1 {
		return "you must play another way"
	}
	return "you must " + verbs[0]
}

func verbOf(pick *kernel.Pick) string {
	switch pick.Act {
	case kernel.ActMove:
		if pick.Captures {
			return "capture"
		}
		return "move"
	case kernel.ActPlace:
		return "place a piece"
	case kernel.ActRemove:
		return "remove a piece"
	case kernel.ActNamed, kernel.ActPoint, kernel.ActBecome, kernel.ActStop:
		if pick.Act == kernel.ActNamed && pick.Value == "" {
			return pick.Label
		}
		return "choose " + pick.Label
	}
	panic(kernel.Unknown(pick.Act))
}

// openingPicks returns the decisions that a rule can open with.
func openingPicks(r *kernel.Rule, seen map[*kernel.Rule]bool) (picks []*kernel.Pick) {
	if r.Op == kernel.RulePick {
		return []*kernel.Pick{r.Pick}
	}
	if seen[r] {
		return nil
	}
	seen[r] = true
	for _, part := range r.Parts {
		if picks = append(picks, openingPicks(part, seen)...); r.Op == kernel.RuleThen && picks != nil {
			break
		}
	}
	return picks
}

func (b *Binder) pick(p kernel.Pick) *kernel.Rule {
	r := b.newRule(kernel.RulePick)
	p.Chooser, p.Secret = b.chooser, b.secret
	r.Pick = &p
	return r
}

// word returns a name that is to be written in turns.
func (b *Binder) word(v starlark.Value) string {
	name := b.text(v, "a name")
	if !dsl.IsName(name) {
		b.Failf("use one word in lower case, which does not start like a point such as a1", "%q cannot be written in a turn", name)
	}
	return name
}

// writtenKind is like word for a kind of piece, whose declaration is to blame.
func (b *Binder) writtenKind(kind string) string {
	defer b.enter(b.kinds[kind].At)()
	return b.word(starlark.String(kind))
}

func (b *Binder) action(args starlark.Tuple) *kernel.Rule {
	const maxWeight = 1 << 30
	pick := kernel.Pick{Act: kernel.ActNamed, Label: b.word(args[0])}
	if args[1] != starlark.None {
		var isText bool
		if pick.Value, isText = starlark.AsString(args[1]); !isText {
			pick.Value = fmt.Sprint(b.Whole(args[1]))
		}
		written := pick.Label + "=" + pick.Value
		if turn, err := dsl.ParseTurn(written); err != nil || len(turn) != 1 || turn.String() != written {
			b.Failf("use a whole number, or one word in lower case", "%q cannot be written in a turn", pick.Value)
		}
	}
	weight := b.Whole(args[2])
	if weight < 1 || weight > maxWeight {
		b.Failf("leave out what cannot happen", "a weight must be from 1 to %d, not %d", maxWeight, weight)
	}
	if pick.Weight = int(weight); weight != 1 && b.chooser != kernel.Chance {
		b.warnf("put the options in by(CHANCE, any_of(...))", "a weight counts only where chance chooses, and here a player does")
	}
	return b.pick(pick)
}

// A placement waits for its label, which it gets only if its chooser can place several kinds.
type placement struct {
	pick *kernel.Pick
	kind string
}

func (b *Binder) pickPlace(args starlark.Tuple) *kernel.Rule {
	r := b.pick(kernel.Pick{Act: kernel.ActPlace, Target: b.Set(args[1])})
	b.placements = append(b.placements, placement{r.Pick, b.Game.Pieces[b.Piece(args[0])].Kind})
	return r
}

func (b *Binder) labelPlacements() {
	first, several := map[int]string{}, map[int]bool{}
	for _, p := range b.placements {
		if kind, ok := first[p.pick.Chooser]; !ok {
			first[p.pick.Chooser] = p.kind
		} else if kind != p.kind {
			several[p.pick.Chooser] = true
		}
	}
	for _, p := range b.placements {
		if several[p.pick.Chooser] {
			p.pick.Label = b.writtenKind(p.kind)
		}
	}
}
