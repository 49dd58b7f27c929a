// Package bind resolves the forms of a script, for each player in turn, into the absolute forms of the kernel.
//
// A form is bound for a viewpoint: the player who is "me", and who makes the decisions. Each form is bound
// once for each viewpoint, and equal expressions are one value, so whatever a script shares stays shared.
// A fault unwinds to Guard by a panic, which keeps the many small operations free of error handling.
package bind

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/board"
	"example.org/rules/interp/internal/script/data"
	"example.org/rules/interp/internal/script/fold"
	"example.org/rules/interp/internal/script/form"
	"example.org/rules/interp/internal/script/loader"
	"example.org/rules/interp/internal/script/value"
	"example.org/rules/interp/internal/source"
	"example.org/rules/interp/wording"
	"go.starlark.net/starlark"
)

// MaxNesting bounds forms within forms, which also stops a list that holds itself.
const MaxNesting = 2000

// A World is what all binders of a game share. It is complete, and immutable, once the game is linked.
type World struct {
	Script   *loader.Script
	Game     *kernel.Game
	Board    *board.Board
	Data     *data.Table
	Overlays []*kernel.Func // by the player to move; nil if the script draws nothing

	constants *data.Holder // the data in the game's forms
	declared  *form.Game
	facing    []int // by player: an index into board.Compass
	kinds     map[string]*form.Form
	varSpecs  map[string]*form.Form
	vars      map[varKey]*kernel.Var
	linked    bool
}

// BoardView returns the board as a player sees it.
func (w *World) BoardView(player int) *board.View {
	return w.Board.SeenBy(w.Game, player, w.facing[player])
}

type viewpoint struct{ me, chooser int }

type (
	exprKey struct {
		form *form.Form
		viewpoint
		want form.Sort
		lets int
	}
	ruleKey struct {
		form *form.Form
		viewpoint
		at     *source.Place
		again  bool
		lets   int
		secret *kernel.Secret
	}
	lateKey struct {
		form *form.Form
		me   int
	}
)

// A Binder belongs to one goroutine.
type Binder struct {
	*World
	*fold.Builder
	viewpoint
	Caller *loader.Caller
	Held   *data.Holder  // the data that it has bound
	at     *source.Place // of the innermost form that has a place
	depth  int
	lets   int  // how many enclosing lets keep a value
	again  bool // the rule goes on with the piece that has just moved

	secret       *kernel.Secret // of the decisions that are being bound
	simultaneous []*form.Form   // each at_once that has been bound

	argument string // of game(), which is being bound

	exprs      map[exprKey]*kernel.Expr
	rules      map[ruleKey]*kernel.Rule
	lates      map[lateKey]starlark.Value
	holes      map[*form.Form]*kernel.Expr
	funcs      map[funcKey]*kernel.Func
	sources    map[source.Place]*source.Place
	placements []placement
}

// NewBinder returns a binder that has bound nothing yet.
func NewBinder(w *World, caller *loader.Caller) *Binder {
	return &Binder{
		World: w, Builder: fold.NewBuilder(w.Game), Caller: caller, Held: w.Data.NewHolder(),
		exprs: map[exprKey]*kernel.Expr{}, rules: map[ruleKey]*kernel.Rule{}, lates: map[lateKey]starlark.Value{},
		holes: map[*form.Form]*kernel.Expr{}, funcs: map[funcKey]*kernel.Func{}, sources: map[source.Place]*source.Place{},
	}
}

// Size returns how many forms and expressions the binder holds.
func (b *Binder) Size() int { return len(b.exprs) + b.Builder.Size() }

// Me returns the player for whom forms are being bound.
func (b *Binder) Me() int { return b.me }

// SeeAs binds what follows for a player, who also makes its decisions.
func (b *Binder) SeeAs(player int) { b.viewpoint = viewpoint{player, player} }

type fault struct{ error }

// Guard runs work within the script's limits, and returns the fault that stops it.
func (b *Binder) Guard(at *source.Place, work func()) error {
	return b.Caller.Guard(at, func() error { return b.Catch(at, work) })
}

// Catch runs work, at a place, and returns the fault that stops it.
func (b *Binder) Catch(at *source.Place, work func()) (err error) {
	defer func(view viewpoint, outer *source.Place, depth, lets int) {
		b.viewpoint, b.at, b.depth, b.lets = view, outer, depth, lets
		switch cause := recover().(type) {
		case nil:
		case fault:
			err = cause.error
		default:
			panic(cause)
		}
	}(b.viewpoint, b.at, b.depth, b.lets)
	b.at = at
	work()
	return nil
}

// Failf stops the work with a fault at the present form.
func (b *Binder) Failf(hint, format string, args ...any) {
	panic(fault{b.at.Fault(fmt.Sprintf(format, args...), hint)})
}

func (b *Binder) warnf(hint, format string, args ...any) {
	if b.at.Line > 0 {
		b.Script.Warn(*b.at, fmt.Sprintf(format, args...), hint)
	}
}

// Check fails with an error, which is placed at the present form unless it has a place of its own.
func (b *Binder) Check(err error) {
	if own, ok := err.(*dsl.Error); ok && own.File == "" {
		b.Failf(own.Hint, "%s", own.Message)
	}
	if err != nil {
		panic(fault{err})
	}
}

// enter goes one level down, to a form with the given place or nil, and returns the way back.
func (b *Binder) enter(at *source.Place) (leave func()) {
	outer := b.at
	if at != nil {
		b.at = at
	}
	if b.depth++; b.depth > MaxNesting {
		b.Failf("gather many alternatives in one list, and look for a rule or a list that holds itself",
			"rules are nested more than %d deep", MaxNesting)
	}
	return func() { b.at, b.depth = outer, b.depth-1 }
}

func (b *Binder) source() *source.Place { return b.sourceAt(*b.at) }

func (b *Binder) sourceAt(at source.Place) *source.Place {
	if b.sources[at] == nil {
		b.sources[at] = &at
	}
	return b.sources[at]
}

// turnTo takes the viewpoint of a player, and returns the way back. Chance only takes over the decisions.
func (b *Binder) turnTo(player starlark.Value) (back func()) {
	outer := b.viewpoint
	if player == form.Chance {
		b.chooser = kernel.Chance
	} else {
		b.me = b.Player(player)
		b.chooser = b.me
	}
	return func() { b.viewpoint = outer }
}

// Player binds a player's name, ME, OPPONENT or PARTNER.
func (b *Binder) Player(v starlark.Value) int {
	name, ok := starlark.AsString(v)
	switch {
	case v == form.Me:
		return b.me
	case v == form.Opponent:
		return b.Game.Opponent(b.me)
	case v == form.Partner:
		return b.partner()
	case !ok:
		b.Failf("give a player's name in quotes, ME or OPPONENT", "a player is expected here, not %s", value.Describe(v))
	case !slices.Contains(b.Game.Players, name):
		b.Check(value.Unknown("player", name, b.Game.Players))
	}
	return slices.Index(b.Game.Players, name)
}

// entry returns a player's entry if v is a dict by player, and else v. It is nil if there is none.
func (b *Binder) entry(v starlark.Value, player int) starlark.Value {
	dict, ok := v.(*starlark.Dict)
	if !ok {
		return v
	}
	var found starlark.Value
	for key, value := range dict.Entries() {
		if b.Player(key) == player {
			found = value
		}
	}
	return found
}

// mine is like entry for "me", who must have one.
func (b *Binder) mine(v starlark.Value) starlark.Value {
	if v = b.entry(v, b.me); v == nil {
		b.Failf("give an entry for every player", "this dict by player has nothing for %s", b.Game.Players[b.me])
	}
	return v
}

func (b *Binder) text(v starlark.Value, what string) string {
	if v == starlark.None {
		return ""
	}
	text, ok := starlark.AsString(v)
	if !ok {
		b.Failf("write it in quotes", "%s must be text, not %s", what, value.Describe(v))
	}
	return text
}

var (
	anyBlank = regexp.MustCompile(`\{\w+\}`)
	blanks   = []string{"{player}", "{opponent}", "{team}", "{origin}", "{target}", "{piece}", "{direction}"}
)

// phrase returns text for the players, with their names filled in.
func (b *Binder) phrase(v starlark.Value) string {
	for _, blank := range anyBlank.FindAllString(b.text(v, "a reason"), -1) {
		if !slices.Contains(blanks, blank) {
			b.Check(value.Unknown("blank to fill", blank, blanks))
		}
	}
	return strings.NewReplacer("{player}", b.Game.Players[b.me], "{team}", wording.List(b.Game.Members(b.Game.Team(b.me)), "and"),
		"{opponent}", b.Game.Players[b.Player(form.Opponent)]).Replace(b.text(v, "a reason"))
}
