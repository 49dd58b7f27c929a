package kernel

// Printing a linked game.
//
// The text lists the words of a state, the nodes of each player's turn and of each probe, the endings, and
// last the expressions that are used more than once, which the rest calls by name. It is driven by the
// tables of forms, and is for reading only: nothing parses it.

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.org/rules/interp/internal/source"
)

// Print writes out a linked game.
func (g *Game) Print(w io.Writer) error {
	p := &printer{game: g, uses: map[*Expr]int{}, names: map[*Expr]string{}}
	p.countUses(slices.Concat(g.ruleExprs(), g.Evaluation, g.allSights()))
	p.layout()
	p.teams()
	for player, start := range g.Starts {
		p.graph("turn of "+p.player(player), start)
		p.endings(player)
	}
	if g.MergesRoutes {
		p.heading("routes to one outcome are merged")
	}
	if g.Evaluation != nil {
		p.heading("evaluation")
		for player, e := range g.Evaluation {
			p.line(nil, p.player(player), p.expr(e))
		}
	}
	p.secrets()
	for _, e := range p.probes {
		p.graph(fmt.Sprint("probe ", label(e.Probe)), e.Probe)
	}
	if p.definitions != nil {
		p.heading("shared expressions")
		p.text.WriteString(strings.Join(p.definitions, ""))
	}
	_, err := io.WriteString(w, p.text.String())
	return err
}

type printer struct {
	game        *Game
	text        strings.Builder
	uses        map[*Expr]int
	names       map[*Expr]string // of holes and shared expressions
	holes       int
	definitions []string
	probes      []*Expr
}

func (p *printer) heading(title string) { fmt.Fprintf(&p.text, "\n%s\n", title) }

func (p *printer) line(at *source.Place, label string, words ...string) {
	p.text.WriteString(formatLine(at, label, words...))
}

func formatLine(at *source.Place, label string, words ...string) string {
	if at != nil && at.Line > 0 {
		words = append(words, fmt.Sprintf(" # %s:%d", quote(filepath.Base(at.File)), at.Line))
	}
	return fmt.Sprintf("  %-6s %s\n", label, strings.Join(words, " "))
}

func (p *printer) teams() {
	g := p.game
	if g.Teams == nil && g.Places == nil {
		return
	}
	p.heading("players")
	for player := range g.Players {
		words := []string{"team", strconv.Itoa(g.Team(player))}
		if g.Places != nil {
			words = append(words, "out if", p.variable(g.Places[player]))
		}
		p.line(nil, p.player(player), words...)
	}
}

func (p *printer) layout() {
	g := p.game
	fmt.Fprintf(&p.text, "state: %d words, %d to a set of the %d points\n", g.StateLen(), g.Board.Words, len(g.Board.Order))
	words := func(address, n int, what ...string) {
		span := strconv.Itoa(address)
		if n > 1 {
			span += fmt.Sprint("-", address+n-1)
		}
		p.line(nil, span, what...)
	}
	for piece := range g.Pieces {
		words(g.PieceAddress(piece), g.Board.Words, "piece", p.piece(piece))
	}
	for _, v := range slices.SortedFunc(slices.Values(g.Vars), func(a, b *Var) int { return cmp.Compare(a.Address(), b.Address()) }) {
		words(v.Address(), v.Len(), "var", p.variable(v)+":", fmt.Sprintf("%v %v, %v", v.Type, v.Scope, v.Life))
	}
	for r := range Register(numRegisters) {
		words(g.Address(r), 1, r.String())
	}
	words(g.ScoreAddress(0), len(g.Players), "scores")
}

func (p *printer) graph(title string, start *Node) {
	p.heading(title)
	start.Walk(func(n *Node) bool {
		p.line(n.Source, label(n), p.node(n)...)
		return true
	})
}

func label(n *Node) string { return fmt.Sprint("n", n.ID) }

func (p *printer) node(n *Node) []string {
	words := []string{n.Op.String()}
	if n.Op.Form().Uses(FieldChooser) {
		words = append(words, "by", p.player(n.Chooser))
	}
	if n.Cond != nil {
		words = append(words, p.expr(n.Cond))
	}
	if n.Pick != nil {
		words = append(words, p.pick(n.Pick))
	}
	if n.Effect != nil {
		words = append(words, p.effect(n.Effect))
	}
	for _, e := range n.Endings {
		words = append(words, fmt.Sprint("ending ", e.ID))
	}
	if next := n.Successors(); len(next) > 0 {
		words = append(words, "->")
		for _, successor := range next {
			words = append(words, label(successor))
		}
	}
	if n.Sure && !n.Op.Form().Is(Final) {
		words = append(words, "(sure)")
	}
	return words
}

func (p *printer) endings(player int) {
	if len(p.game.Judges[player]) > 0 {
		p.heading("endings after " + p.player(player))
	}
	for _, e := range p.game.Judges[player] {
		words := []string{"if", p.expr(e.When), "winner", p.player(e.Winner)}
		if e.Winner == Others {
			words = append(words, "than", p.player(e.Loser))
		}
		if e.Ranked {
			words = append(words, "ranked")
		}
		if e.Scores != nil {
			words = append(words, call("scores", p.exprs(e.Scores...)))
		}
		if e.Bonus != nil {
			words = append(words, fmt.Sprint("bonus ", e.Bonus))
		}
		p.line(e.Source, strconv.Itoa(e.ID), append(words, strconv.Quote(e.Reason))...)
	}
}

func (p *printer) player(player int) string {
	if player < 0 {
		return map[int]string{Nobody: "nobody", Chance: "chance", Highest: "highest", Others: "others"}[player]
	}
	return quote(p.game.Players[player])
}

func (p *printer) piece(piece int) string {
	if piece == NoPiece {
		return "vacant"
	}
	return p.owned(cmp.Or(p.game.Pieces[piece].Kind, "piece"), p.game.Pieces[piece].Owner)
}

func (p *printer) variable(v *Var) string { return p.owned(v.Name, v.Player) }

func (p *printer) owned(name string, player int) string {
	if player == Nobody {
		return quote(name)
	}
	return quote(name) + "[" + p.player(player) + "]"
}

// quote leaves a plain name as it is.
func quote(name string) string {
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' || r == '"' }) {
		return strconv.Quote(name)
	}
	return name
}
