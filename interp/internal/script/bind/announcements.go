package bind

// What a script wants said in play. The rules never read it.

import (
	"strings"

	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/source"
	"go.starlark.net/starlark"
)

// announced gives its words to each effect in a rule. It copies them, since the rule may be used without the words too.
func (b *Binder) announced(args starlark.Tuple) *kernel.Rule {
	words, effects := b.announcement(args[1], "{piece}", "{direction}"), 0
	copies := map[*kernel.Rule]*kernel.Rule{}
	var worded func(*kernel.Rule) *kernel.Rule
	worded = func(r *kernel.Rule) *kernel.Rule {
		if copies[r] == nil {
			c := *r
			if c.Parts = nil; c.Op == kernel.RuleDo {
				c.Phrase = words
				effects++
			}
			for _, part := range r.Parts {
				c.Parts = append(c.Parts, worded(part))
			}
			copies[r] = &c
		}
		return copies[r]
	}
	r := worded(b.rule(args[0]))
	if effects == 0 && r.Op != kernel.RuleThen { // a condition that is settled leaves an empty sequence
		b.warnf("to speak of a position, write game(announcements = {words: condition})", "this rule has no effect, so nothing is announced")
	}
	return r
}

func (b *Binder) announcement(v starlark.Value, unknown ...string) string {
	b.text(v, "an announcement")
	words := strings.Join(strings.Fields(b.phrase(v)), " ")
	for _, blank := range unknown {
		if strings.Contains(words, blank) {
			b.Failf("say it in words", "this announcement has nothing to fill %s with", blank)
		}
	}
	return words
}

// An Announcement is said of every state in which its condition holds.
type Announcement struct {
	Words string
	When  *kernel.Expr
}

// Announces reports whether the game has announcements, and where it was declared.
func (w *World) Announces() (*source.Place, bool) {
	return w.declared.At, w.declared.Announcements.Len() > 0
}

// Announcements binds them for the player to move. The game is linked by then, so they add nothing to its state.
func (b *Binder) Announcements(player int) (all []Announcement) {
	b.SeeAs(player)
	for words, when := range b.declared.Announcements.Entries() {
		a := Announcement{b.announcement(words, "{piece}", "{direction}", "{origin}", "{target}"), b.Condition(when)}
		if a.When.Has(func(e *kernel.Expr) bool { return e.Op.Form().Reads&kernel.AspectHistory != 0 }) {
			b.Failf("keep what it needs in a variable, or ask can(move)", "an announcement sees one position, so it cannot ask about earlier ones, or STUCK")
		}
		all = append(all, a)
	}
	return all
}
