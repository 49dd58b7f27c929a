package rulebook

// What a decision does to the board beside the move itself, and all of that in words.

import (
	"fmt"
	"slices"
	"strings"

	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/wording"
)

// The sorts of effect, as titles have them.
const (
	captures  = "capturing"
	removes   = "taking a piece off"
	turnsOver = "turning pieces over"
	changes   = "changing a piece"
	shifts    = "moving another piece too"
	adds      = "adding a piece"
	restacks  = "changing a stack"
	goesOn    = "moving on"
)

type effect struct {
	sort        string
	point, from int
	before      int
	after       int
}

// moverOf returns the piece that a decision is about to move, or NoPiece.
func moverOf(g *kernel.Game, before kernel.State, d kernel.Decision) int {
	if d.Origin() == kernel.NoPoint {
		return kernel.NoPiece
	}
	return g.At(before, d.Origin())
}

// effectsOf takes the answer of moverOf.
func effectsOf(g *kernel.Game, played core.Played, mover int) (effects []effect) {
	origin, target := played.Decision.Origin(), played.Decision.Target()
	for _, c := range played.Changes {
		e, own := effect{point: c.Point, before: c.Before, after: c.After}, c.Point == target
		switch {
		case c.Point == origin && played.Act == kernel.ActMove && (c.After == kernel.NoPiece || g.HasStacks()), played.Act == kernel.ActBecome:
			continue
		case own && played.Act == kernel.ActMove && c.Before != kernel.NoPiece && c.After != kernel.NoPiece && !g.HasStacks():
			effects = append(effects, effect{sort: captures, point: c.Point, before: c.Before})
			fallthrough
		case own && played.Act == kernel.ActMove && c.After != kernel.NoPiece:
			if e.sort, e.before = changes, mover; mover == c.After || mover == kernel.NoPiece {
				continue
			}
		case own && (played.Act == kernel.ActPlace || played.Act == kernel.ActRemove):
			continue
		case c.After == kernel.NoPiece:
			e.sort = removes
		case c.Before == kernel.NoPiece:
			e.sort = adds
		case g.HasStacks():
			e.sort = restacks
		case g.Pieces[c.Before].Owner != g.Pieces[c.After].Owner:
			e.sort = turnsOver
		default:
			e.sort = changes
		}
		effects = append(effects, e)
	}
	// A piece that goes from one point and comes to another has moved.
	for i := 0; i < len(effects); i++ {
		gone := slices.IndexFunc(effects, func(e effect) bool { return e.sort == removes && e.before == effects[i].after })
		if effects[i].sort == adds && gone >= 0 {
			effects[i].sort, effects[i].from = shifts, effects[gone].point
			effects, i = slices.Delete(effects, gone, gone+1), -1
		}
	}
	return effects
}

// movesOn reports whether the latest of a turn's decisions moves the piece that the one before has moved.
func movesOn(turn []core.Played) bool {
	n := len(turn)
	return n > 1 && turn[n-1].Act == kernel.ActMove && turn[n-2].Act == kernel.ActMove && turn[n-2].Decision.Target() == turn[n-1].Decision.Origin()
}

func spoken(name string) string { return strings.ReplaceAll(name, "_", " ") }

// pieceName gives "white king", but "fox" and not "fox fox".
func pieceName(g *kernel.Game, piece int) string {
	p := g.Pieces[piece]
	if p.Owner == kernel.Nobody || strings.HasPrefix(g.Players[p.Owner], p.Kind) {
		return spoken(p.Kind)
	}
	return spoken(g.Players[p.Owner] + " " + p.Kind)
}

// tell words a decision, for a sentence whose subject is the player.
func tell(g *kernel.Game, played core.Played, mover int, after kernel.State) string {
	origin, target := played.Decision.Origin(), played.Decision.Target()
	point := func(p int) string { return g.Board.Points[p].Name }
	kind := func(piece int) string {
		if piece == kernel.NoPiece {
			return "piece"
		}
		return spoken(g.Pieces[piece].Kind)
	}
	pick := g.PickOf(played.Decision)
	//exhaustive:enforce
	switch played.Act {
	case kernel.ActMove:
		return fmt.Sprintf("moves the %s from %s to %s", kind(mover), point(origin), point(target))
	case kernel.ActPlace:
		return fmt.Sprintf("puts %s on %s", withArticle(kind(g.At(after, target))), point(target))
	case kernel.ActRemove:
		return "takes off the piece on " + point(target)
	case kernel.ActBecome:
		return "makes it " + withArticle(spoken(pick.Label))
	case kernel.ActNamed, kernel.ActPoint:
		if pick.Label == "pass" {
			return "passes"
		}
		words := "chooses “" + strings.TrimSpace(spoken(pick.Label)+" "+pick.Value) + "”"
		if target != kernel.NoPoint {
			words += " at " + point(target)
		}
		return words
	case kernel.ActStop:
		return "stops there"
	default:
		panic(kernel.Unknown(played.Act))
	}
}

func withArticle(noun string) string {
	if strings.ContainsAny(noun[:min(len(noun), 1)], "aeiou") {
		return "an " + noun
	}
	return "a " + noun
}

// tellEffects returns a sentence for each sort of effect.
func tellEffects(g *kernel.Game, effects []effect) (sentences []string) {
	const mostNamed = 8
	for _, sort := range []string{captures, removes, turnsOver, changes, shifts, adds, restacks} {
		var points []string
		var last effect
		for _, e := range effects {
			if e.sort == sort {
				points, last = append(points, g.Board.Points[e.point].Name), e
			}
		}
		where := wording.List(points, "and")
		if len(points) > mostNamed {
			where = fmt.Sprint(len(points), " points")
		}
		switch {
		case len(points) == 0:
		case sort == restacks:
			sentences = append(sentences, fmt.Sprintf("Another piece is now on top on %s.", where))
		case len(points) > 1:
			verbs := map[string]string{captures: "are captured", removes: "go off the board", turnsOver: "change sides", changes: "change", shifts: "have moved too", adds: "are new"}
			sentences = append(sentences, fmt.Sprintf("The pieces on %s %s.", where, verbs[sort]))
		case sort == captures:
			sentences = append(sentences, fmt.Sprintf("The %s on %s is captured.", pieceName(g, last.before), where))
		case sort == removes:
			sentences = append(sentences, fmt.Sprintf("The %s on %s goes off the board.", pieceName(g, last.before), where))
		case sort == shifts:
			sentences = append(sentences, fmt.Sprintf("The %s goes from %s to %s.", pieceName(g, last.after), g.Board.Points[last.from].Name, where))
		case sort == adds:
			sentences = append(sentences, fmt.Sprintf("There is now %s on %s.", withArticle(pieceName(g, last.after)), where))
		default:
			sentences = append(sentences, fmt.Sprintf("The %s on %s becomes %s.", pieceName(g, last.before), where, withArticle(pieceName(g, last.after))))
		}
	}
	return sentences
}
