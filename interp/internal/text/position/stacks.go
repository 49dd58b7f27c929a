package position

// A stack is written like a variable, from the bottom up, with a number for pieces that are alike:
// stack.c3=black*2,white.king. Its top is also among the pieces, where a reader does not need it.

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/kernel"
)

const stackName = "stack"

// stackPart is a piece, named as before @, and perhaps how many there are of it.
var stackPart = regexp.MustCompile(`^((?:[^",*@\s]|"(?:[^"\\]|\\.)+")+)(?:\*([1-9][0-9]{0,3}))?(?:,|$)`)

func (c *Codec) isStack(v dsl.Var) bool {
	return c.game.HasStacks() && (v.Name == stackName || strings.HasPrefix(v.Name, stackName+"."))
}

// writeStacks writes the stacks of s. Given a state before it, it writes only those that have changed or gone.
func (c *Codec) writeStacks(before, s kernel.State) (written []dsl.Var) {
	if !c.game.HasStacks() {
		return nil
	}
	for i, p := range c.game.Board.Order {
		var old []int
		if before != nil {
			old = c.game.Stack(before, p)
		}
		if stack := c.game.Stack(s, p); max(len(old), len(stack)) > 1 && !slices.Equal(old, stack) {
			written = append(written, dsl.Var{Name: stackName + "." + c.points[i], Value: c.StackText(stack)})
		}
	}
	return written
}

// actualStack is Actual for a stack.
func (c *Codec) actualStack(expected dsl.Var, s kernel.State) ([]dsl.Var, error) {
	p, stack, err := c.parseStack(expected)
	if err != nil {
		return nil, err
	}
	if actual := c.game.Stack(s, p); !slices.Equal(actual, stack) {
		expected.Value = c.StackText(actual)
	}
	return []dsl.Var{expected}, nil
}

// StackText writes the pieces of a stack.
func (c *Codec) StackText(stack []int) string {
	if len(stack) == 0 {
		return emptySet
	}
	var parts []string
	for first, next := 0, 1; first < len(stack); first, next = next, next+1 {
		for next < len(stack) && stack[next] == stack[first] {
			next++
		}
		part := strings.TrimSuffix(dsl.Position{Pieces: []dsl.Piece{c.NameOf(stack[first])}}.String(), "@")
		if next-first > 1 {
			part += fmt.Sprint("*", next-first)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ",")
}

// readStack puts a stack on a point that is empty, or has only the stack's top.
func (c *Codec) readStack(given dsl.Var, s kernel.State) error {
	p, stack, err := c.parseStack(given)
	if err != nil {
		return err
	}
	if top := c.game.At(s, p); top != kernel.NoPiece && (len(stack) == 0 || stack[len(stack)-1] != top) {
		return &dsl.Error{
			Message: fmt.Sprintf("the position has %s on %s, but that is not the top of %s", c.StackText([]int{top}), c.game.Board.Points[p].Name, given.Name),
			Hint:    "a stack is written from the bottom up, so its top comes last",
		}
	}
	c.game.SetStack(s, p, stack)
	return nil
}

func (c *Codec) parseStack(given dsl.Var) (p int, stack []int, err error) {
	malformed := &dsl.Error{
		Message: fmt.Sprintf("%s cannot be %q", given.Name, given.Value),
		Hint:    "name the point, and list its pieces from the bottom up, as in stack.c3=black*2,white.king",
	}
	if given.Name == stackName || given.Value == "" || strings.HasSuffix(given.Value, ",") {
		return 0, nil, malformed
	}
	if p, err = c.Point(strings.ToLower(strings.TrimPrefix(given.Name, stackName+"."))); err != nil || given.Value == emptySet {
		return p, nil, err
	}
	for rest := given.Value; rest != ""; {
		match := stackPart.FindStringSubmatch(rest)
		if match == nil {
			return 0, nil, malformed
		}
		named, err := dsl.ParsePosition(match[1] + "@a1")
		if err != nil || len(named.Pieces) != 1 {
			return 0, nil, malformed
		}
		piece, err := c.piece(named.Pieces[0])
		if err != nil {
			return 0, nil, err
		}
		count, _ := strconv.Atoi(match[2]) // 0 if there is none
		if stack = append(stack, slices.Repeat([]int{piece}, max(count, 1))...); len(stack) > kernel.MaxHeight {
			return 0, nil, &dsl.Error{Message: fmt.Sprintf("%s has more than %d pieces, which is the limit", given.Name, kernel.MaxHeight)}
		}
		rest = rest[len(match[0]):]
	}
	return p, stack, nil
}
