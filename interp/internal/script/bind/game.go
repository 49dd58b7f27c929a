package bind

import (
	"math"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/board"
	"example.org/rules/interp/internal/script/data"
	"example.org/rules/interp/internal/script/form"
	"example.org/rules/interp/internal/script/loader"
	"example.org/rules/interp/internal/script/value"
	"example.org/rules/interp/internal/source"
	"go.starlark.net/starlark"
)

// Game binds and links the game that a script has declared. What runs its plain functions is still to be attached.
func Game(script *loader.Script) (*World, error) {
	declared, ok := script.Declared.(*form.Game)
	if !ok {
		return nil, &dsl.Error{
			File:    script.File,
			Message: "the script declares no game",
			Hint:    "end it with game(players = ..., board = ..., turn = ..., endings = ...), or with variant(...)",
		}
	}
	w := &World{Script: script, Game: &kernel.Game{}, Board: declared.Board.Board, Data: &data.Table{}, declared: declared, vars: map[varKey]*kernel.Var{}}
	b := NewBinder(w, script.NewCaller())
	w.constants = b.Held
	if err := b.Guard(declared.At, b.bindGame); err != nil {
		return nil, script.Pinpoint(err, b.argument)
	}
	return w, nil
}

func (b *Binder) bindGame() {
	d, g := b.declared, b.Game
	g.Board, g.Source = b.Board.Graph(), b.source()
	b.argument = "players"
	b.addPlayers(d.Players)
	b.argument = "teams"
	b.addTeams(d.Teams)
	b.argument = "facing"
	b.face(d.Facing)
	b.argument = ""
	b.findDeclarations()
	b.addPieces()
	b.argument = "setup"
	b.setUp(d.Setup)
	for player := range g.Players {
		b.SeeAs(player)
		b.argument = "turn"
		g.Turns = append(g.Turns, b.rule(d.Turn))
		if d.Evaluation != starlark.None {
			b.argument = "evaluation"
			g.Evaluation = append(g.Evaluation, b.Number(d.Evaluation))
		}
	}
	b.argument = "endings"
	b.addEndings(d.Endings)
	b.argument = "hidden"
	b.addHidden(d.Hidden)
	b.argument = "overlay"
	b.addOverlay(d.Overlay)
	b.argument = "merge_routes"
	if g.MergesRoutes = d.MergeRoutes == starlark.True; !g.MergesRoutes && d.MergeRoutes != starlark.False {
		b.Failf("it holds for the whole game, so write merge_routes = True", "merge_routes must be True or False, not %s", value.Describe(d.MergeRoutes))
	}
	b.argument = ""
	b.guardLimit()
	b.benchPlayers()
	b.checkStacks()
	b.labelPlacements()
	b.Check(g.Link())
	b.linked = true
	b.warnOfOpenDecisions()
}

// Notation returns where the game was declared, and its argument of that name.
func (w *World) Notation() (*source.Place, starlark.Value) { return w.declared.At, w.declared.Notation }

// Vets reports whether the game has a rule for positions that are set up.
func (w *World) Vets() bool { return w.declared.Vet != starlark.None }

// VetPlace returns the place of that rule, or else of the game.
func (w *World) VetPlace() *source.Place {
	if f, ok := w.declared.Vet.(*form.Form); ok && f.At != nil {
		return f.At
	}
	return w.declared.At
}

// Vet binds that rule for the player to move. The game is linked by then, so the rule adds nothing to its state.
func (b *Binder) Vet(player int) *kernel.Rule {
	b.SeeAs(player)
	r := b.rule(b.declared.Vet)
	b.checkVet(r, map[*kernel.Rule]bool{})
	return r
}

func (b *Binder) checkVet(r *kernel.Rule, seen map[*kernel.Rule]bool) {
	if !slices.Contains([]kernel.RuleOp{kernel.RuleThen, kernel.RuleIf, kernel.RuleDo, kernel.RuleRequire}, r.Op) {
		b.Check(r.Source.Errorf("build it from sequence, when, require and effects; to ask about a move, write can(move)", "vet makes no decisions, so it cannot hold this"))
	}
	for _, part := range r.Parts {
		if !seen[part] {
			seen[part] = true
			b.checkVet(part, seen)
		}
	}
}

func (b *Binder) addPlayers(players starlark.Value) {
	const hint = `list their names in the order of their turns, as in players = ["white", "black"]`
	list, ok := value.Items(players)
	if !ok {
		b.Failf(hint, "players must be a list, not %s", value.Describe(players))
	}
	if len(list) < 1 || len(list) > kernel.MaxPlayers {
		b.Failf(hint, "a game has 1 to %d players, not %d", kernel.MaxPlayers, len(list))
	}
	for _, v := range list {
		switch name := b.text(v, "a player's name"); {
		case name == "" || strings.ContainsAny(name, " \t\r\n#") || strings.HasPrefix(name, "("):
			b.Failf("use one word", "a player cannot be called %q", name)
		case name == "chance" || name == "empty" || name == "draw":
			b.Failf("choose another name; dice need no player, only roll(...)", "a player cannot be called %q, which has a meaning of its own", name)
		case slices.Contains(b.Game.Players, name):
			b.Failf("give each player a name of their own", "two players are called %q", name)
		default:
			b.Game.Players = append(b.Game.Players, name)
		}
	}
}

// face settles where "forward" is: north and south by turns, unless the script says otherwise.
func (b *Binder) face(facing *starlark.Dict) {
	for player := range b.Game.Players {
		heading := player % 2 * len(board.Compass) / 2
		if v := b.entry(facing, player); v != nil {
			if list, ok := value.Items(v); ok && len(list) == 1 {
				v = list[0]
			}
			name, _ := starlark.AsString(v)
			if heading = slices.Index(board.Compass, name); heading < 0 {
				b.Failf("write one point of the compass, such as NORTH", "%s cannot face %s", b.Game.Players[player], value.Describe(v))
			}
		}
		b.facing = append(b.facing, heading)
		east, north := math.Sincos(float64(heading) * math.Pi / 4)
		b.Game.Forward = append(b.Game.Forward, [2]float64{east, north})
	}
}
