// Package own reads and writes turns, positions and the tags of records in a game's own notation, which its script
// defines. The library's notations.star describes what the script's functions get and give.
//
// Reading has two steps. The script says what a text asks for, without seeing the position, so that answer is
// remembered. That pattern is then matched with the legal turns.
package own

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/call"
	"example.org/rules/interp/internal/source"
)

// A Notation is one of a game's own. It is safe for concurrent use.
type Notation struct {
	Name        string
	Formats     []string // of files and protocols
	Sides       []string // the players, in the order that other programs have them
	SkipsPasses bool
	RecordsOnly bool
	Options     map[string]string

	game   *core.Game
	kernel *kernel.Game
	script *call.Notation
	views  []func() call.Struct // of the game, by player
	points func() map[string]string

	mu       sync.RWMutex
	patterns map[reading][]*pattern
}

// New returns the notations of a game.
func New(game *core.Game) (all []*Notation) {
	g := game.Kernel()
	for _, script := range game.Script().Notations {
		n := &Notation{game: game, kernel: g, script: script, Formats: textsOf(script.Field("formats")), Options: map[string]string{}}
		n.Name, _ = script.Field("name").(string)
		n.RecordsOnly, _ = script.Field("records_only").(bool)
		n.SkipsPasses, _ = script.Field("skips_passes").(bool)
		// A variant may have other players than those that its base named.
		if n.Sides = textsOf(script.Field("sides")); !slices.Equal(slices.Sorted(slices.Values(n.Sides)), slices.Sorted(slices.Values(g.Players))) {
			n.Sides = g.Players
		}
		for _, option := range dictOf(script.Field("options")) {
			n.Options[option.Key] = fmt.Sprint(option.Value)
		}
		for player := range g.Players {
			n.views = append(n.views, sync.OnceValue(func() call.Struct { return n.view(player) }))
		}
		n.points = sync.OnceValue(n.namePoints)
		all = append(all, n)
	}
	return all
}

// textsOf takes one text, or a list of them.
func textsOf(v any) (texts []string) {
	list, isList := v.([]any)
	if !isList && v != nil {
		list = []any{v}
	}
	for _, item := range list {
		texts = append(texts, fmt.Sprint(item))
	}
	return texts
}

func dictOf(v any) call.Dict {
	dict, _ := v.(call.Dict)
	return dict
}

// view is the first argument of every function.
func (n *Notation) view(player int) call.Struct {
	g := n.kernel
	var symbols call.Dict
	for _, piece := range g.Pieces {
		if !slices.ContainsFunc(symbols, func(e call.Entry) bool { return e.Key == piece.Kind }) {
			symbols = append(symbols, call.Entry{Key: piece.Kind, Value: strings.ToUpper(piece.Look.Symbol)})
		}
	}
	var actions []string
	for _, node := range g.Nodes[1:] {
		if pick := node.Pick; pick != nil && (pick.Act == kernel.ActNamed || pick.Act == kernel.ActPoint) && !slices.Contains(actions, pick.Label) {
			actions = append(actions, pick.Label)
		}
	}
	var params call.Dict
	for _, p := range n.game.Script().Params {
		params = append(params, call.Entry{Key: p.Name, Value: p.Value})
	}
	files, ranks := 0, 0
	for _, point := range g.Board.Points {
		if file, rank, _ := dsl.SplitPoint(point.Name); len(file) > 0 {
			var number int
			_, _ = fmt.Sscan(rank, &number) // a point's name ends in one
			files, ranks = max(files, 26*(len(file)-1)+int(file[len(file)-1]-'a')+1), max(ranks, number)
		}
	}
	return call.Struct{
		"me": g.Players[player], "sides": n.Sides, "symbols": symbols, "actions": actions, "params": params, "files": files, "ranks": ranks,
		"points": n.names(g.Board.All), "start": n.describe(g.NewState(), 0),
	}
}

func (n *Notation) names(set kernel.Set) (names []string) {
	for _, p := range n.kernel.Board.Order {
		if set.Has(p) {
			names = append(names, n.kernel.Board.Points[p].Name)
		}
	}
	return names
}

func (n *Notation) call(function string, player int, args ...any) (any, error) {
	if !n.script.Has(function) {
		return nil, nil
	}
	player = max(player, 0) // the dice have no view of their own
	return n.script.Call(function, player, n.views[player](), args...)
}

// wrongResult is the fault of a function that returns something else than it should.
func (n *Notation) wrongResult(function, wanted string, got any) error {
	return n.script.Place(function).Errorf(`"rules doc notation" tells what each function returns`, "%s must return %s, and not %v", function, wanted, got)
}

// Place returns where one of its functions was written, or else where the game was declared.
func (n *Notation) Place(function string) *source.Place { return n.script.Place(function) }

// Warn reports a fault that the caller can do without, by writing the canonical form.
func (n *Notation) Warn(function string, fault error) {
	cause, _, _ := strings.Cut(fault.Error(), "\n")
	n.game.Script().Warn(*n.script.Place(function), fmt.Sprintf("the notation %s cannot be used here: %s", n.Name, cause),
		"mend its "+function+", or do without it: notation = None")
}

// Points returns the names of those points that have another, by their canonical ones. It must not be changed.
func (n *Notation) Points() map[string]string { return n.points() }

func (n *Notation) namePoints() map[string]string {
	answer, err := n.call("points", 0)
	if _, isDict := answer.(call.Dict); err == nil && answer != nil && !isDict {
		err = n.wrongResult("points", "a dict of names by point", answer)
	}
	if err != nil {
		n.Warn("points", err)
	}
	names := map[string]string{}
	for _, entry := range dictOf(answer) {
		if name := fmt.Sprint(entry.Value); !strings.EqualFold(name, entry.Key) {
			names[entry.Key] = name
		}
	}
	return names
}

// Clashes reports whether it calls a point by the canonical name of another.
func (n *Notation) Clashes() bool {
	for _, name := range n.Points() {
		if _, taken := n.kernel.Board.Find(strings.ToLower(name)); taken {
			return true
		}
	}
	return false
}

// WarnOfClash is told of a text that was read as canonical. It warns if that is this notation's name for another point.
func (n *Notation) WarnOfClash(text string) {
	for point, name := range n.Points() {
		if name == text {
			n.game.Script().Warn(*n.script.Place(""), fmt.Sprintf("%s is read as the canonical %s, but in %s it is %s", text, strings.ToLower(text), n.Name, point),
				"for the names of "+n.Name+", add --notation own")
		}
	}
}

// Split returns the turns of a word that has several, or nil.
func (n *Notation) Split(word string) ([]string, error) {
	answer, err := n.call("split_turns", 0, word)
	if turns := textsOf(answer); len(turns) > 1 {
		return turns, err
	}
	return nil, err
}
