package form

import (
	"example.org/rules/interp/internal/script/board"
	"example.org/rules/interp/internal/script/loader"
	"example.org/rules/interp/internal/script/value"
	"example.org/rules/interp/internal/source"
	"go.starlark.net/starlark"
)

// A Game is what game() declares.
type Game struct {
	value.Opaque
	At      *source.Place
	Globals starlark.StringDict // of the file that declared it

	Board                                                                *board.View
	Setup, Facing, Announcements                                         *starlark.Dict
	Players, Teams, Turn, Endings, Evaluation, Overlay, Vet, MergeRoutes starlark.Value
	Notation, Hidden                                                     starlark.Value
}

func declareGame(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	at := loader.Where(thread)
	at.Rule = ""
	g := &Game{Opaque: "game", At: &at, Vet: starlark.None, Notation: starlark.None, Teams: starlark.Tuple{}, Hidden: starlark.Tuple{}, MergeRoutes: starlark.False, Announcements: &starlark.Dict{}}
	var given starlark.Value
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "players", &g.Players, "board", &given, "setup", &g.Setup,
		"turn", &g.Turn, "endings", &g.Endings, "facing", &g.Facing, "evaluation", &g.Evaluation, "overlay", &g.Overlay, "vet?", &g.Vet,
		"teams?", &g.Teams, "merge_routes?", &g.MergeRoutes, "announcements?", &g.Announcements, "notation?", &g.Notation, "hidden?", &g.Hidden); err != nil {
		return nil, err
	}
	if g.Board, _ = given.(*board.View); g.Board == nil {
		return nil, loader.AtKeyword(thread, "board").Fault("a board is expected here, not "+value.Describe(given), "build one with @std/boards.star, as in board = grid(8)")
	}
	for depth := range thread.CallStackDepth() {
		if fn, ok := thread.DebugFrame(depth).Callable().(*starlark.Function); ok && fn.Name() == "<toplevel>" {
			g.Globals = fn.Globals()
			break
		}
	}
	g.Parts().Freeze()
	g.Notation.Freeze()
	return g, loader.Declare(thread, g)
}

// AttrNames implements starlark.HasAttrs.
func (g *Game) AttrNames() []string { return []string{"replace"} }

// Attr implements starlark.HasAttrs.
func (g *Game) Attr(name string) (starlark.Value, error) {
	if name != "replace" {
		return nil, nil
	}
	return starlark.NewBuiltin(name, g.replace), nil
}

// replace declares a copy of the game with other arguments, for what its script has no name for.
func (g *Game) replace(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	c, at := *g, loader.Where(thread)
	at.Rule, c.At = "", &at
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "players?", &c.Players, "setup?", &c.Setup,
		"facing?", &c.Facing, "evaluation?", &c.Evaluation, "overlay?", &c.Overlay, "vet?", &c.Vet,
		"teams?", &c.Teams, "merge_routes?", &c.MergeRoutes, "announcements?", &c.Announcements, "notation?", &c.Notation, "hidden?", &c.Hidden); err != nil {
		return nil, err
	}
	c.Parts().Freeze()
	c.Notation.Freeze()
	return &c, loader.Declare(thread, &c)
}

// Parts returns the arguments that may hold forms.
func (g *Game) Parts() starlark.Tuple {
	return starlark.Tuple{g.Players, g.Teams, g.Setup, g.Facing, g.Turn, g.Endings, g.Evaluation, g.Overlay, g.Vet, g.Announcements, g.Hidden}
}
