package compiler

// Questions about a state that are no part of play. Only games with secrets have them, since those ask very often.

import (
	"example.org/rules/interp/internal/eval/vm"
	"example.org/rules/interp/internal/kernel"
)

// Questions is a function that is given a free address, and leaves there a set's words or a number for each of some
// expressions in turn.
type Questions struct {
	Func  vm.Func
	Words int
}

func (c *compiler) addQuestions() {
	if !c.game.HasSecrets() {
		return
	}
	for player := range c.game.Players {
		c.exports.Sights = append(c.exports.Sights, c.questions(functionKey{job: "sights", subject: player}, c.game.Sights(player)))
	}
	c.exports.Evaluation = c.questions(functionKey{job: "evaluation"}, c.game.Evaluation)
}

func (c *compiler) questions(key functionKey, exprs []*kernel.Expr) (q Questions) {
	for _, x := range exprs {
		if c.traits(x); x.IsSet() {
			q.Words += c.board.Words
		} else {
			q.Words++
		}
	}
	q.Func = c.function(key, func(e *emitter) {
		out := e.b.Arg(1)
		e.top, e.owned, e.known = e.b.Add(out, e.b.Int(q.Words)), false, facts{reached: true}
		var words []vm.Value
		for _, x := range exprs {
			if x.IsSet() {
				words = append(words, e.set(x).words...)
			} else {
				words = append(words, e.number(x))
			}
		}
		for i, word := range words {
			e.b.Store(Frames, out, i, word)
		}
		e.b.Return(e.b.Int(0))
	})
	return q
}
