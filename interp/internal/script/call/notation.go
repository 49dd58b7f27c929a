package call

// The functions of a game's own notation. They get and give plain values, so that their users need no Starlark.

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/bind"
	"example.org/rules/interp/internal/script/form"
	"example.org/rules/interp/internal/script/value"
	"example.org/rules/interp/internal/source"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
)

// The values that cross are nil, bool, int, float64, string, []string, []any and these. A function may also be given a
// kernel.State, and a func() any for what is worked out only if it is asked for.
type (
	// Struct has named fields.
	Struct map[string]any
	// Dict keeps its order.
	Dict []Entry
	// An Entry is one of a Dict.
	Entry struct {
		Key   string
		Value any
	}
)

// A Notation is one that notation() of the library has made. It is safe for concurrent use.
type Notation struct {
	fields  *starlarkstruct.Struct
	world   *bind.World
	callers *sync.Pool
}

// Notations returns those of a game that has been attached.
func Notations(w *bind.World) ([]*Notation, error) {
	at, given := w.Notation()
	if given == starlark.None {
		return nil, nil
	}
	callers := &sync.Pool{New: func() any { return script{w.Data, w}.NewCaller(false, nil) }}
	var all []*Notation
	for _, v := range value.OneOrMany(given) {
		fields, ok := v.(*starlarkstruct.Struct)
		if !ok || !slices.Contains(fields.AttrNames(), "is_notation") {
			err := at.Errorf("make one with notation() of @std/notations.star, or call a ready one, as in san(CHECK)", "a notation is expected here, not %s", value.Describe(v))
			return nil, w.Script.Pinpoint(err, "notation")
		}
		all = append(all, &Notation{fields, w, callers})
	}
	return all, nil
}

func (n *Notation) attr(name string) starlark.Value {
	if v, err := n.fields.Attr(name); err == nil {
		return v
	}
	return starlark.None
}

// Has reports whether a field is set.
func (n *Notation) Has(name string) bool { return n.attr(name) != starlark.None }

// Field returns one that holds no function.
func (n *Notation) Field(name string) any {
	v, _ := plain(n.attr(name), 0) // the library has checked it
	return v
}

// Place returns where a function of the notation was written, if that is the author's, and else where the game was declared.
func (n *Notation) Place(function string) *source.Place {
	declared, _ := n.world.Notation()
	if at, ok := n.world.Script.PlaceOf(n.attr(function)); ok {
		return &at
	}
	return declared
}

// Call calls one of the functions as a player. Its first argument is game, with the board added.
func (n *Notation) Call(function string, player int, game Struct, args ...any) (result any, err error) {
	c, fn := n.callers.Get().(*caller), n.attr(function)
	defer n.callers.Put(c)
	c.tidy()
	body := &bind.Function{Player: player, Sort: form.Open, At: n.Place(function)}
	body.Fn, _ = fn.(*starlark.Function) // the library has checked it
	err = c.Guard(body.At, func() {
		c.SeeAs(player)
		x := exchange{c, body}
		values := []starlark.Value{&object{"game", x, game, starlark.StringDict{"board": c.BoardView(player)}}}
		for _, arg := range args {
			values = append(values, x.value("struct", arg))
		}
		v, err := c.Caller.Call(body.At, fn, values...)
		c.Check(err)
		if result, err = plain(v, 0); err != nil {
			c.Failf("", "%s returns %v", function, err)
		}
	})
	return result, err
}

type exchange struct {
	caller   *caller
	function *bind.Function
}

func (x exchange) value(name string, v any) starlark.Value {
	switch v := v.(type) {
	case nil:
		return starlark.None
	case bool:
		return starlark.Bool(v)
	case int:
		return starlark.MakeInt(v)
	case float64:
		return starlark.Float(v)
	case string:
		return starlark.String(v)
	case []string:
		return value.TextList(v)
	case []any:
		items := make([]starlark.Value, len(v))
		for i, item := range v {
			items[i] = x.value(name, item)
		}
		return starlark.NewList(items)
	case Dict:
		dict := starlark.NewDict(len(v))
		for _, entry := range v {
			_ = dict.SetKey(starlark.String(entry.Key), x.value(name, entry.Value)) // text can be a key
		}
		return dict
	case Struct:
		return &object{value.Opaque(name), x, v, starlark.StringDict{}}
	case kernel.State:
		return &stateValue{Opaque: "state", caller: x.caller, function: x.function, state: v}
	case func() any:
		return x.value(name, v())
	}
	panic(fmt.Sprintf("a notation cannot be given a %T", v))
}

// An object is a Struct whose fields become values when they are first asked for.
type object struct {
	value.Opaque
	exchange exchange
	fields   Struct
	known    starlark.StringDict
}

// AttrNames implements starlark.HasAttrs.
func (o *object) AttrNames() []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(o.known.Keys(), maps.Keys(o.fields)))))
}

// Attr implements starlark.HasAttrs.
func (o *object) Attr(name string) (starlark.Value, error) {
	if field, ok := o.fields[name]; ok && o.known[name] == nil {
		o.known[name] = o.exchange.value("struct", field)
	}
	return o.known[name], nil
}

func plain(v starlark.Value, depth int) (any, error) {
	const deepest = 4
	if depth > deepest {
		return nil, fmt.Errorf("values that are nested deeper than %d", deepest)
	}
	switch v := v.(type) {
	case starlark.NoneType:
		return nil, nil
	case starlark.Bool:
		return bool(v), nil
	case starlark.Int:
		return starlark.AsInt32(v)
	case starlark.Float:
		return float64(v), nil
	case starlark.String:
		return string(v), nil
	case *starlark.Dict:
		dict := Dict{}
		for key, item := range v.Entries() {
			text, ok := starlark.AsString(key)
			converted, err := plain(item, depth+1)
			if !ok {
				err = fmt.Errorf("a dict whose key is %s, and not text", value.Describe(key))
			}
			if err != nil {
				return nil, err
			}
			dict = append(dict, Entry{text, converted})
		}
		return dict, nil
	case *starlarkstruct.Struct:
		fields := Struct{}
		for _, name := range v.AttrNames() {
			item, err := v.Attr(name)
			if err == nil {
				fields[name], err = plain(item, depth+1)
			}
			if err != nil {
				return nil, err
			}
		}
		return fields, nil
	case *starlark.List, starlark.Tuple:
		items, _ := value.Items(v)
		list := make([]any, len(items))
		for i, item := range items {
			var err error
			if list[i], err = plain(item, depth+1); err != nil {
				return nil, err
			}
		}
		return list, nil
	}
	return nil, fmt.Errorf("%s, where names are expected as text", value.Describe(v))
}
