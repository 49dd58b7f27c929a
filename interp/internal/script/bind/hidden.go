package bind

// What a script hides of the state. For decisions, see secretly.go.

import (
	"slices"
	"strconv"

	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/form"
	"example.org/rules/interp/internal/script/value"
	"go.starlark.net/starlark"
)

// addHidden binds the list with each player as "me".
func (b *Binder) addHidden(hidden starlark.Value) {
	for player := range b.Game.Players {
		b.SeeAs(player)
		b.hideAll(hidden)
	}
}

func (b *Binder) hideAll(v starlark.Value) {
	f, isForm := v.(*form.Form)
	at := b.at
	if isForm {
		at = f.At
	}
	defer b.enter(at)()
	if byPlayer, ok := v.(*starlark.Dict); ok {
		if own := b.entry(byPlayer, b.me); own != nil {
			b.hideAll(own)
		}
	} else if list, ok := value.Items(v); ok {
		for _, item := range list {
			b.hideAll(item)
		}
	} else if isForm && f.Op == "on_board" {
		b.hideAll(b.late(f))
	} else if isForm && f.Sort() == form.Hiding {
		b.hide(b.text(f.Args[0], "a way to hide"), f.Args[1], f.Args[2])
	} else {
		b.Failf("say how, as in face_down(points), fog(points) or private(variable) of @std/secrets.star",
			"something to hide is expected here, not %s", value.Describe(v))
	}
}

// hide takes the variables of a secret, or the kinds of an unordered pile, as its list.
func (b *Binder) hide(how string, points, list starlark.Value) {
	if how == "shown_at_end" {
		b.Game.OpenAtEnd = true
		return
	}
	h := &kernel.Hiding{Cover: kernel.Withheld, Points: b.steady(b.Set(points)), Source: b.source()}
	if cover := slices.Index(kernel.CoverNames[:], how); cover >= 0 {
		h.Cover = kernel.Cover(cover)
	}
	switch h.Cover {
	case kernel.Unordered:
		h.Order = b.orderOf(list)
	case kernel.Withheld:
		for _, named := range value.OneOrMany(list) {
			v, at := b.findVar(named)
			if at != nil {
				b.Failf("leave out .at(...), and give the points as on = ...", "%s is hidden as a whole, or on some points", v.Name)
			} else if how == "private" && v.Player == kernel.Nobody {
				b.Failf(`declare it with per = "player", or hide it from all with secret(...)`, "%s is nobody's own, so it cannot be private", v.Name)
			}
			h.Vars = append(h.Vars, v)
		}
	case kernel.Fog, kernel.Invisible, kernel.FaceDown:
	}
	b.addHiding(b.me, h)
}

// orderOf returns all the pieces, those of some kinds first.
func (b *Binder) orderOf(kinds starlark.Value) (order []int) {
	var listed kernel.Contents
	for _, kind := range b.list(kinds, "an order") {
		order = slices.AppendSeq(order, kernel.Set{uint64(b.kind(kind) &^ listed)}.Points())
		listed |= b.kind(kind)
	}
	return slices.AppendSeq(order, kernel.Set{uint64(1<<len(b.Game.Pieces) - 1 - listed)}.Points())
}

// addHiding leaves out one that hides nothing, or nothing new.
func (b *Binder) addHiding(player int, h *kernel.Hiding) {
	g := b.Game
	if h.Points.Op == kernel.OpPoints && h.Points.Points.Count() == 0 || h.Cover == kernel.Withheld && h.Vars == nil {
		return
	}
	if g.Hidings == nil {
		g.Hidings = make([][]*kernel.Hiding, len(g.Players))
	}
	if !slices.ContainsFunc(g.Hidings[player], func(old *kernel.Hiding) bool {
		return old.Cover == h.Cover && old.Points == h.Points && slices.Equal(old.Vars, h.Vars)
	}) {
		g.Hidings[player] = append(g.Hidings[player], h)
	}
}

// steady refuses what has no meaning between two turns.
func (b *Binder) steady(e *kernel.Expr) *kernel.Expr {
	if e.Has(func(e *kernel.Expr) bool {
		return e.Func == nil && e.Rule == nil && e.Op.Form().Reads&(kernel.AspectOrigin|kernel.AspectTarget|kernel.AspectHistory) != 0
	}) {
		b.Failf("keep what it needs in a variable", "what a player sees follows from one position, so it cannot ask about ORIGIN, TARGET, STUCK or repetition")
	}
	return e
}

// warnOfOpenDecisions finds a decision that all see, though its value goes straight into a variable that is hidden.
func (b *Binder) warnOfOpenDecisions() {
	hidings := slices.Concat(b.Game.Hidings...)
	for _, n := range b.Game.Nodes[1:] {
		if hidings == nil || n.Op != kernel.NodePick || n.Pick.Secret != nil || n.Next.Op != kernel.Do || n.Source == nil {
			continue
		}
		e := n.Next.Effect
		if e.Op == kernel.EffectAssign && e.Value.Op == kernel.OpInt && strconv.FormatInt(e.Value.Int, 10) == n.Pick.Value &&
			slices.ContainsFunc(hidings, func(h *kernel.Hiding) bool { return slices.Contains(h.Vars, e.Var) }) {
			leave := b.enter(n.Source)
			b.warnf("put the rule in secretly(...)", "%s is hidden, but every player sees the %s that sets it", e.Var.Name, n.Pick.Label)
			leave()
		}
	}
}
