// Package form holds the values that scripts build: descriptions of sets, numbers, rules and endings that know
// neither the board nor the player. The builtins of _kernel, which the library wraps in documented functions,
// make them, and so do operators. Package bind gives them their meaning.
package form

import (
	"fmt"
	"maps"
	"sync"

	"example.org/rules/interp/internal/script/art"
	"example.org/rules/interp/internal/script/board"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
)

// An Operation says what a form describes, and how many arguments its builtin takes.
type Operation struct {
	Sort  Sort
	Arity int // or anyArity, or notCalled
}

const (
	anyArity  = -1
	notCalled = -2 // an operator, a method or a declaration makes the form
)

// Operations are by name. Scripts can call those that are builtins, so their arguments never change.
var Operations = map[string]Operation{
	"empty": {Set, 0}, "mine": {Set, 0}, "enemy": {Set, 0}, "origin": {Set, 0}, "target": {Set, 0}, "hole": {Set, 0},
	"partners": {Set, 0}, "others": {Set, 0},
	"points": {Set, anyArity}, "shift": {Set, 2}, "ray": {Set, 3}, "flood": {Set, 3},
	"advance": {Set, 3}, "first": {Set, 1}, "filter": {Set, 3}, "groups": {Number, 3}, "largest": {Number, 2},
	"piece": {Set, notCalled}, "|": {Set, notCalled}, "&": {Set, notCalled}, "~": {Set, notCalled},

	"count": {Number, 1}, "seen": {Number, 1}, "in_hand": {Number, 1},
	"+": {Number, notCalled}, "*": {Number, notCalled}, "//": {Number, notCalled}, "%": {Number, notCalled},

	"can": {Condition, 1}, "to_move": {Condition, 0}, "stuck": {Condition, 0}, "has_hand": {Condition, 1},
	"and": {Condition, notCalled}, "or": {Condition, notCalled}, "not": {Condition, notCalled},
	"holds": {Condition, notCalled}, "among": {Condition, notCalled}, "in": {Condition, notCalled},
	"==": {Condition, notCalled}, "!=": {Condition, notCalled},
	"<": {Condition, notCalled}, ">": {Condition, notCalled}, "<=": {Condition, notCalled}, ">=": {Condition, notCalled},

	"sequence": {Rule, anyArity}, "any_of": {Rule, anyArity}, "first_of": {Rule, 2}, "optional": {Rule, 1},
	"repeat": {Rule, 1}, "may_repeat": {Rule, 1}, "repeat_while": {Rule, 2},
	"require": {Rule, 2}, "only": {Rule, 3}, "most": {Rule, 3},
	"again": {Rule, 1}, "first_or_again": {Rule, 2}, "hop": {Rule, 1}, "chained": {Rule, 1}, "announced": {Rule, 2},
	"pick_move": {Rule, 3}, "pick_place": {Rule, 2}, "pick_remove": {Rule, 1}, "pick_point": {Rule, 2}, "pick_kind": {Rule, 1},
	"action": {Rule, 3}, "let": {Rule, 2}, "let_set": {Set, notCalled}, "let_number": {Number, notCalled},
	"carry": {Rule, 2}, "put": {Rule, 2}, "clear": {Rule, 1}, "give_turn": {Rule, 1}, "set": {Rule, notCalled}, "add": {Rule, notCalled},

	"hide": {Hiding, 3}, "secretly": {Rule, 3}, "at_once": {Rule, 2},

	"stacked": {Number, 4}, "stacks_where": {Set, 3}, "stack_on": {Rule, 3}, "take_top": {Rule, 2}, "carry_top": {Rule, 4},

	// The arguments are the player or None, the condition, the reason, the score or None, the bonus, and
	// whether the scores are part of the result.
	"win": {Ending, 6}, "lose": {Ending, 6}, "draw": {Ending, 6}, "highest": {Ending, 6}, "ranked": {Ending, 6},

	"on_board": {Open, 1}, "by": {Open, 2}, "when": {Open, 3}, "explained": {Open, 2},
	"var": {Open, notCalled}, "at": {Open, notCalled}, "-": {Open, notCalled},
}

type builtinFunc = func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error)

// Builtins returns the module _kernel.
var Builtins = sync.OnceValue(func() *starlarkstruct.Module {
	members := starlark.StringDict{}
	for name, op := range Operations {
		if op.Arity != notCalled {
			members[name] = starlark.NewBuiltin(name, makeForm)
		}
	}
	for _, r := range []Role{Me, Opponent, Partner, Chance, Nobody} {
		members[r.String()] = r
	}
	for name, fn := range map[string]builtinFunc{"board": board.New, "piece": declarePiece, "var": declareVar, "places": declarePlaces, "game": declareGame} {
		members[name] = starlark.NewBuiltin(name, fn)
	}
	maps.Copy(members, art.Builtins())
	return &starlarkstruct.Module{Name: "_kernel", Members: members}
})

func makeForm(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if arity := Operations[b.Name()].Arity; len(kwargs) > 0 || arity != anyArity && arity != len(args) {
		return nil, fmt.Errorf("_kernel.%s is for the library alone, and was given the wrong arguments", b.Name())
	}
	// The interpreter reuses the memory of a builtin's arguments.
	return newForm(thread, b.Name(), append(starlark.Tuple(nil), args...)...), nil
}
