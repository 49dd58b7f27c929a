package picture

import (
	"cmp"
	"runtime"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/kernel"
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
func SVG(s *interp.State) string {
	p := Of(s)
	return (&drawing{Picture: p, plain: true}).svg(p.tray())
}

// Of makes the picture of a state. If the script fails in drawing its overlay, a note says so.
func Of(s *interp.State) *Picture {
	defer runtime.KeepAlive(s) // it holds the data of its words
	state := (*core.State)(s)
	b := builder{Picture: &Picture{Dice: []string{}, Notes: []string{}, Announcements: []string{}}, game: state.Game().Kernel(), words: state.Words()}
	b.Mover = b.game.Mover(b.words)
	b.addBoard(state.Game().Layout())
	b.addPieces()
	b.addStacks()
	b.addTraces(state.Played())
	b.addDice(state.Played())
	b.addVars()
	b.addTeams()
	b.addPits()
	b.addOverlay()
	for _, words := range s.Announcements() {
		b.Announcements = append(b.Announcements, oneLine(words))
	}
	if b.game.Board.Look.Endless {
		b.crop(s.Decisions())
	}
	return b.Picture
}

type builder struct {
	*Picture
	game  *kernel.Game
	words kernel.State
	index []int   // into Points, by the kernel's number
	unit  float64 // the distance between neighbours in the script's coordinates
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
			case change.After != kernel.NoPiece || point.trace == left:
			case gained[change.Before] < 0:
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
				if point := b.point(number); words[number] != 0 && (v.Scope == kernel.PerPoint || point.Kind != vacant) {
					point.Label = strings.TrimPrefix(point.Label+"/"+oneLine(b.game.FormatValue(v, words[number])), "/")
				}
			}
		case kernel.OneNumber:
			name := strings.ReplaceAll(v.Name, "_", " ")
			if v.Player != kernel.Nobody {
				name += " (" + b.game.Players[v.Player] + ")"
			}
			b.Notes = append(b.Notes, oneLine(name+": "+b.game.FormatValue(v, words[0])))
		default:
			panic(kernel.Unknown(v.Shape()))
		}
	}
}
