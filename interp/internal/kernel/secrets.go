package kernel

// Who sees what. No rule reads any of this: package sight does.

import (
	"errors"
	"slices"

	"example.org/rules/interp/internal/source"
)

// Cover is a way to hide a part of the state from a player.
type Cover uint8

// The ways to hide. The comments give their meaning in terms of the fields of Hiding.
const (
	Fog       Cover = iota // nothing of Points shows, and the player knows that
	Invisible              // Points look empty
	FaceDown               // the pieces on Points show only whose they are
	Unordered              // the pieces on Points show in the Order of their kinds, on the first of those points
	Withheld               // Vars do not show on Points; one that is one number, if there is any such point

	numCovers = iota
)

// CoverNames are by Cover.
var CoverNames = [numCovers]string{"fog", "invisible", "face_down", "unordered", "secret"}

// Hiding keeps a part of the state from one player.
type Hiding struct {
	Cover  Cover
	Points *Expr
	Vars   []*Var
	Order  []int // all the pieces
	Source *source.Place
}

// MaxReveals bounds the different conditions on which secret decisions come out.
const MaxReveals = 63

// Secret keeps a decision from some players. Its chooser always sees it.
type Secret struct {
	SeenBy uint64  // a bit for each player who sees it
	Until  uint64  // the bit of the one of Game.Reveals after which all see it, or 0
	Label  string  // what the others see of it, if every decision that has this secret begins with that word
	Outer  *Secret // another that holds too, or nil
	Source *source.Place
}

// HasSecrets reports whether anything is hidden from anyone.
func (g *Game) HasSecrets() bool { return g.hasSecrets }

// CheckOpen refuses a game with secrets to a method that looks at the whole state.
func (g *Game) CheckOpen(method string) error {
	if g.hasSecrets {
		return errors.New(method + " would see what the players cannot, as this game has hidden information or simultaneous turns")
	}
	return nil
}

// Hides reports whether any player has a hiding of that sort.
func (g *Game) Hides(cover Cover) bool {
	return slices.ContainsFunc(slices.Concat(g.Hidings...), func(h *Hiding) bool { return h.Cover == cover })
}

// Sights returns what settles a player's view of a state: the Points of their Hidings, and then the Reveals.
func (g *Game) Sights(player int) (exprs []*Expr) {
	if g.Hidings != nil {
		for _, h := range g.Hidings[player] {
			exprs = append(exprs, h.Points)
		}
	}
	return append(exprs, g.Reveals...)
}

// linkSecrets comes after the players' rules, so that hiding something changes the name of no decision.
func (k *linker) linkSecrets() {
	g := k.game
	for player := range g.Players {
		k.player = player
		k.exprs(g.Source, g.Sights(player)...)
	}
	g.hasSecrets = len(slices.Concat(g.Hidings...)) > 0 || slices.ContainsFunc(g.Starts, func(start *Node) bool {
		return start.Reaches(func(n *Node) bool { return n.Op == NodePick && n.Pick.Secret != nil })
	})
}

func (g *Game) allSights() (exprs []*Expr) {
	for player := range g.Players {
		exprs = append(exprs, g.Sights(player)...)
	}
	return exprs
}

func (p *printer) secrets() {
	for player, hidings := range p.game.Hidings {
		p.heading("hidden from " + p.player(player))
		for _, h := range hidings {
			how := CoverNames[h.Cover]
			for _, v := range h.Vars {
				how += " " + v.Name
			}
			p.line(h.Source, how, p.expr(h.Points))
		}
	}
	if p.game.Reveals != nil {
		p.heading("secret decisions come out")
	}
	for _, e := range p.game.Reveals {
		p.line(nil, "when", p.expr(e))
	}
}
