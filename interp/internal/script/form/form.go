package form

import (
	"fmt"
	"slices"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/script/loader"
	"example.org/rules/interp/internal/script/value"
	"example.org/rules/interp/internal/source"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Sort is what a form describes.
type Sort uint8

// The sorts of forms.
const (
	Set Sort = iota
	Number
	Condition
	Rule
	Ending
	Hiding
	Open // known only once its arguments are bound
)

func (s Sort) String() string {
	return [...]string{"set of points", "number", "condition", "rule", "ending", "way to hide", "form"}[s]
}

// A Form is an operation on Starlark values, which is carried out when the game is bound.
type Form struct {
	Op     string // a key of Operations
	Args   starlark.Tuple
	At     *source.Place // nil if the place of the enclosing form stands for it
	frozen bool

	Piece    *PieceSpec   // if Op is "piece"
	Variable *VarSpec     // if Op is "var"
	run      any          // of the module that made a declaration
	Bound    *kernel.Expr // if Op is "let_set" or "let_number"
}

func newForm(thread *starlark.Thread, op string, args ...starlark.Value) *Form {
	return &Form{Op: op, Args: args, At: placeOf(thread)}
}

// placeOf returns the author's call that is being carried out, or nil while a module of the library is
// making its constants.
func placeOf(thread *starlark.Thread) *source.Place {
	if thread == nil {
		return nil
	}
	at := loader.Where(thread)
	if at.Line == 0 {
		return nil
	}
	return &at
}

// Sort returns what the form describes.
func (f *Form) Sort() Sort { return Operations[f.Op].Sort }

func (f *Form) Type() string {
	switch f.Op {
	case "piece":
		return "piece"
	case "var":
		return "variable"
	}
	return f.Sort().String()
}

func (f *Form) String() string {
	switch {
	case f.Piece != nil:
		return f.Piece.Kind
	case f.Variable != nil:
		return f.Variable.Name
	}
	return "<" + f.Type() + ">"
}

// Describe names the form in an error.
func (f *Form) Describe() string {
	switch {
	case f.IsDeclaration():
		return "the " + f.Type() + " " + f.String()
	case f.Sort() == Open && f.At != nil && f.At.Call != "":
		return "the result of " + f.At.Call
	case f.Sort() == Ending:
		return "an ending"
	}
	return "a " + f.Type()
}

func (f *Form) Freeze() {
	if !f.frozen {
		f.frozen = true
		f.Args.Freeze()
	}
}

func (f *Form) Truth() starlark.Bool { return true }

// Hash refuses what is known only during play, which no key would ever equal.
func (f *Form) Hash() (uint32, error) {
	if f.Piece == nil && f.TruthError() != nil {
		return 0, &dsl.Error{
			Message: fmt.Sprintf("this %s is known only during play, so it cannot be a key of a dict or a member of a set", f.Type()),
			Hint:    "in a rule, write cases(value, table); in a plain function, table[s.get(value)]",
		}
	}
	return starlark.String(f.String()).Hash()
}

// IsDeclaration implements loader.Declaration.
func (f *Form) IsDeclaration() bool { return f.Piece != nil || f.Variable != nil }

// TextWarning implements loader.Wordless.
func (f *Form) TextWarning() (message, hint string) {
	if f.Piece != nil || f.TruthError() == nil {
		return "", ""
	}
	return fmt.Sprintf("this %s is known only during play, so its text here is just %q", f.Type(), f.String()),
		"choose by it with cases(value, table), or give it as an ending's score; in a plain function, write s.get(value); a variable's name is its .name"
}

// TruthWarning implements loader.AlwaysTrue.
func (f *Form) TruthWarning() (message, hint string) {
	if f.Sort() != Rule {
		return "", ""
	}
	return "a rule always counts as true, whether or not it can be carried out", "write can(rule)"
}

// UnusedError is for the loader, which has found the form as a statement.
func (f *Form) UnusedError() error {
	return &dsl.Error{
		Message: fmt.Sprintf("this line only describes %s, which is then thrown away", value.Describe(f)),
		Hint:    "name it, return it, or put it in the turn or the endings; a plain function changes the state through s, as in s.set(variable, value)",
	}
}

// CompareSameType makes pieces of one kind equal, as keys of a dict and in lists.
func (f *Form) CompareSameType(op syntax.Token, y starlark.Value, _ int) (bool, error) {
	return comparePieces(op, f, y)
}

func comparePieces(op syntax.Token, x, y starlark.Value) (bool, error) {
	if op != syntax.EQL && op != syntax.NEQ {
		return false, fmt.Errorf("a %s cannot be sorted", x.Type())
	}
	same := x == y || x.Type() == "piece" && x.String() == y.String()
	return same == (op == syntax.EQL), nil
}

// TruthError implements loader.Symbolic.
func (f *Form) TruthError() error {
	if f.Sort() == Rule || f.Sort() == Ending || f.Sort() == Hiding {
		return nil
	}
	hint := "in a rule, write when(condition, rule) or only_if(condition, rule); in a plain function, s.get(condition)"
	if f.Op == "among" {
		hint = "in a rule, write a dict by player; in a plain function, s.me or s.opponent"
	}
	return &dsl.Error{Message: fmt.Sprintf("this %s is known only during play, so `if` and `while` cannot test it", f.Type()), Hint: hint}
}

// Operate implements loader.Symbolic.
func (f *Form) Operate(thread *starlark.Thread, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	switch op {
	case syntax.NOT:
		return newForm(thread, "not", x), nil
	case syntax.OR:
		if text, ok := y.(starlark.String); ok && text != "" {
			loader.Warn(thread, fmt.Sprintf("%s always counts as true, so this condition always holds", text), `compare twice, or write TARGET in "a1 b2"`)
		}
	case syntax.IF:
		return newForm(thread, "when", x, y.(starlark.Tuple)[0], y.(starlark.Tuple)[1]), nil
	case syntax.EQL, syntax.NEQ, syntax.IN:
		if f.isMistakenForPiece(x) {
			return nil, notAPiece("a set of points")
		}
		if f.isOrdinary(op, x, y) {
			return nil, nil
		}
	}
	return newForm(thread, op.String(), x, y), nil
}

// isMistakenForPiece catches s.at(point) == EMPTY and the like, which would never hold.
func (f *Form) isMistakenForPiece(left starlark.Value) bool {
	_, found := left.(*Occupant)
	if found {
		return f.Sort() == Set && f.Piece == nil
	}
	return left == starlark.None && (f.Op == "empty" || f.Op == "mine" || f.Op == "enemy")
}

func notAPiece(what string) error {
	return &dsl.Error{
		Message: "s.at gives a piece or None, and this is " + what,
		Hint:    "write s.at(point) == None, s.at(point) == PIECE, or s.owner(point) == s.me",
	}
}

// isOrdinary reports whether a comparison is about the script's own values, and not about the state.
func (f *Form) isOrdinary(op syntax.Token, x, y starlark.Value) bool {
	switch {
	case f.TruthError() == nil:
		return true
	case op == syntax.IN:
		_, inForm := y.(*Form)
		return x.Type() == "piece" && !inForm
	case x == starlark.None || y == starlark.None:
		return !f.mayHoldNone()
	}
	return x.Type() == "piece" && y.Type() == "piece"
}

// Binary implements starlark.HasBinary.
func (f *Form) Binary(op syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	if f.TruthError() == nil {
		return nil, &dsl.Error{
			Message: fmt.Sprintf("%s does not apply to a %s", op, f.Type()),
			Hint:    "join rules with any_of(a, b), first_of(a, b) or sequence(a, b), and list endings in [...]",
		}
	}
	if op == syntax.SLASH {
		return nil, &dsl.Error{Message: "the numbers of a game are whole, so / does not apply to them", Hint: "write //, which rounds down"}
	}
	if _, ok := Operations[op.String()]; !ok {
		return nil, nil
	}
	if side == starlark.Left {
		return newForm(nil, op.String(), f, y), nil
	}
	return newForm(nil, op.String(), y, f), nil
}

// Unary implements starlark.HasUnary.
func (f *Form) Unary(op syntax.Token) (starlark.Value, error) {
	switch op {
	case syntax.TILDE:
		return newForm(nil, "~", f), nil
	case syntax.MINUS:
		return newForm(nil, "-", starlark.MakeInt(0), f), nil
	}
	return nil, nil
}

// IsVariable reports whether the form names a variable, and so can be changed.
func (f *Form) IsVariable() bool {
	if f.Op == "by" {
		inner, ok := f.Args[1].(*Form)
		return ok && inner.IsVariable()
	}
	return f.Op == "var" || f.Op == "in_hand" || f.Op == "at"
}

// mayHoldNone reports whether f is a variable that may hold data. Others are told from None at once, so
// that a function can take them as an optional argument.
func (f *Form) mayHoldNone() bool {
	switch f.Op {
	case "var":
		switch f.Variable.Start.(type) {
		case starlark.Int, starlark.Bool, *Form:
			return false
		}
		return true
	case "at":
		return f.Args[0].(*Form).mayHoldNone()
	case "by":
		return f.IsVariable() && f.Args[1].(*Form).mayHoldNone()
	}
	return false
}

// AttrNames implements starlark.HasAttrs.
func (f *Form) AttrNames() []string {
	switch {
	case f.Piece != nil:
		return []string{"kind"}
	case f.Variable != nil:
		return []string{"add", "at", "name", "set"}
	case f.IsVariable():
		return []string{"add", "at", "set"}
	}
	return nil
}

// Attr implements starlark.HasAttrs.
func (f *Form) Attr(name string) (starlark.Value, error) {
	switch {
	case !slices.Contains(f.AttrNames(), name):
		return nil, nil
	case name == "kind" || name == "name":
		return starlark.String(f.String()), nil
	}
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		var argument starlark.Value
		if err := starlark.UnpackPositionalArgs(name, args, kwargs, 1, &argument); err != nil {
			return nil, err
		}
		return newForm(thread, name, f, argument), nil
	}), nil
}

// AsCondition lets and, or and not take a plain function or a dict by player, which would otherwise just count as true.
func AsCondition(thread *starlark.Thread, operand starlark.Value) starlark.Value {
	dict, ok := operand.(*starlark.Dict)
	if !ok {
		return newForm(thread, "holds", operand)
	}
	for key, entry := range dict.Entries() {
		if f, ok := entry.(*Form); ok && key.Type() == "string" && f.Piece == nil && f.TruthError() != nil {
			return newForm(thread, "holds", operand)
		}
	}
	return operand
}
