package picture

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/sight"
)

// Text draws the state for a terminal, with a legend that shows the hands, dice and variables.
func Text(s *interp.State, colour bool) string { return Of(s).text(colour) }

// Status says who is to move, or how the game has ended. It is "" if a fault has stopped the game.
func Status(s *interp.State) string {
	if result := s.Result(); result.Over {
		return dsl.Printable(result.String() + ": " + result.Reason)
	} else if s.Player() == "" {
		return ""
	}
	return dsl.Printable(s.Player() + " to move")
}

// SVG draws the state as an image, with the hands, dice and variables below the board.
func SVG(s *interp.State) string { return Of(s).SVG() }

// SVG is the function [SVG] for any picture.
func (p *Picture) SVG() string { return (&drawing{Picture: p, plain: true}).svg(p.tray()) }

// Of makes the picture of a state, with all its secrets. If the script fails in drawing its overlay, a note says so.
func Of(s *interp.State) *Picture {
	view, _ := s.View(interp.Referee) // every game has one
	return OfView(view)
}

// OfView makes the picture that a viewer sees. The overlay is drawn from that too.
func OfView(view *interp.View) *Picture {
	defer runtime.KeepAlive(view) // it holds the data of its words
	v := (*core.View)(view)
	game, played := v.State().Game(), v.Played()
	b := builder{Picture: &Picture{Dice: []string{}, Notes: []string{}, Announcements: []string{}}, game: game.Kernel(), words: v.Words(), scene: v.Scene()}
	b.Mover = b.game.Mover(b.words)
	b.addBoard(game.Layout())
	b.addPieces()
	b.addHidden()
	b.addStacks()
	b.addTraces(played)
	b.addDice(played)
	b.addVars()
	b.addTeams()
	b.addPits()
	b.addOverlay()
	for _, words := range view.Announcements() {
		b.Announcements = append(b.Announcements, oneLine(words))
	}
	if b.game.Board.Look.Endless {
		b.crop(view.Decisions())
	}
	return b.Picture
}

type builder struct {
	*Picture
	game  *kernel.Game
	words kernel.State
	scene *sight.Scene // nil if the game has no secrets
	index []int        // into Points, by the kernel's number
	unit  float64      // the distance between neighbours in the script's coordinates
}

func (b *builder) point(number int) *Point { return &b.Points[b.index[number]] }

// spotOf converts the script's coordinates, in which y grows upward.
func spotOf(x, y, unit float64) spot { return spot{x / unit, -y / unit} }

// addTraces marks the turn in progress, or else the latest one of a player.
func (b *builder) addTraces(played []core.Played) {
	for len(played) > 0 && played[len(played)-1].Chooser == kernel.Chance && len(played[len(played)-1].Changes) == 0 {
		played = played[:len(played)-1]
	}
	for _, step := range latestTurn(played) {
		gained := map[int]int{} // by piece: one that is as often put as cleared has only moved
		for _, change := range step.Changes {
			gained[change.Before]--
			gained[change.After]++
		}
		for _, change := range step.Changes {
			switch point := b.point(change.Point); {
			case b.style == table:
				if change.After != kernel.NoPiece && !b.isInPile(change.Point) {
					point.trace = arrived
				}
			case change.After != kernel.NoPiece || point.trace == left:
			case gained[change.Before] < 0 && (step.Veiled == "" || b.game.Pieces[change.Before].Owner != step.Chooser): // or it went out of sight
				point.trace = taken
			default:
				point.trace = left
			}
		}
		origin, target := step.Decision.Origin(), step.Decision.Target()
		if origin != kernel.NoPoint {
			b.point(origin).trace = left
		}
		if target != kernel.NoPoint && step.Act != kernel.ActRemove {
			b.point(target).trace = arrived
		}
	}
}

// isInPile reports whether a point is one of a pile that is shown sorted, where a change may only be a shift.
func (b *builder) isInPile(p int) bool { return b.scene != nil && b.scene.Piles.Has(p) }

// latestTurn returns the decisions since the last turn that ended before the final one.
func latestTurn(played []core.Played) []core.Played {
	from := max(len(played)-1, 0)
	for from > 0 && !played[from-1].EndsTurn {
		from--
	}
	return played[from:]
}

// addDice shows the latest roll.
func (b *builder) addDice(played []core.Played) {
	for len(played) > 0 && played[len(played)-1].Chooser != kernel.Chance {
		played = played[:len(played)-1]
	}
	for _, step := range latestTurn(played) {
		if step.Veiled != "" || b.game.PickOf(step.Decision).Secret != nil || slices.ContainsFunc(b.Kinds, func(k Kind) bool { return k.shape == card && k.Name == step.Action.Value }) {
			continue // it shows on the board, or in a variable, to those who may see it
		}
		b.Dice = append(b.Dice, oneLine(cmp.Or(step.Action.Value, step.String())))
		b.Roller = b.game.Nodes[step.Decision.Node()].Player
	}
	if b.Roller != b.Mover {
		b.diceOwner = oneLine(b.game.Players[b.Roller]) + "'s "
	}
}

func (b *builder) addVars() {
	for _, v := range b.game.Board.Look.Shown {
		words := b.words.Of(v)
		value := func(i int) string {
			if b.scene != nil && b.scene.Unknown.Of(v)[i] != 0 {
				return dsl.Unseen
			}
			return oneLine(b.game.FormatValue(v, words[i]))
		}
		//exhaustive:enforce
		switch v.Shape() {
		case kernel.OneSet:
			for number := range kernel.Set(words).Points() {
				b.point(number).lit = true
			}
		case kernel.DepthsPerPoint: // see addStacks
		case kernel.NumberPerPoint:
			if b.Counter == "" && v.Type == kernel.NumberVar && v.Scope == kernel.PerPoint {
				b.Counter = v.Name
			}
			for _, number := range b.game.Board.Order {
				point := b.point(number)
				if shows := words[number] != 0 || b.scene != nil && value(number) == dsl.Unseen; shows && b.bears(point, v) {
					point.Label = strings.TrimPrefix(point.Label+"/"+value(number), "/")
				}
			}
		case kernel.OneNumber:
			name := strings.ReplaceAll(v.Name, "_", " ")
			if v.Player != kernel.Nobody {
				name += " (" + b.game.Players[v.Player] + ")"
			}
			b.Notes = append(b.Notes, oneLine(name+": "+value(0)))
		default:
			panic(kernel.Unknown(v.Shape()))
		}
	}
}

// bears reports whether a point is one on which a variable can be seen to have a value.
func (b *builder) bears(point *Point, v *kernel.Var) bool {
	return !point.Fog && (v.Scope == kernel.PerPoint || point.Kind != vacant && !b.Kinds[point.Kind].back)
}
