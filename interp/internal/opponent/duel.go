package opponent

import (
	"context"

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
)

// duel is a match between two players, which can be left after any turn. It is played in rounds from one random
// opening each, in which the challenger has every team once and the holder the others. A lone team is played by each.
type duel struct {
	profile *Profile
	players [2]*Player // the challenger and the holder
	limits  [2]Limits  // of their turns
	seed    uint64

	machine      *engine.Machine
	rng          *engine.Rand // for the opening and the dice
	games, turns int          // those finished, and those of the present game
	round        float64      // the challenger's lead in it so far
	lead         moments      // the same for the finished rounds: from -0.5 to 0.5 in each
}

func (pr *Profile) newDuel(challenger, holder *Player, seed uint64) *duel {
	return &duel{profile: pr, players: [2]*Player{challenger, holder}, seed: seed, machine: pr.program.NewMachine(), rng: engine.NewRand(seed)}
}

func (d *duel) seats() int { return max(d.profile.teams, 2) }

// played returns the games of the finished rounds.
func (d *duel) played() int { return d.games - d.games%d.seats() }

// step plays a turn, unless the context ends first, and returns the nodes that it took.
func (d *duel) step(ctx context.Context) (nodes uint64) {
	pr, m := d.profile, d.machine
	var turn []kernel.Decision
	var err error
	if m.Chooser() == kernel.Chance || d.turns < 2*len(pr.game.Players) {
		turn, err = RandomTurn(ctx, pr.game, m, d.rng)
	} else {
		side := int(truth(pr.game.Team(m.Chooser()) != d.games%d.seats()))
		turn, err = d.players[side].Turn(ctx, m, nil, d.limits[side].budget(Hard))
		nodes = d.players[side].nodes
	}
	if ctx.Err() != nil {
		return nodes
	}
	m.Watch(ctx)
	for _, decision := range turn {
		m.Apply(decision)
	}
	if m.Interrupted() != nil {
		for range turn {
			m.Undo()
		}
	} else if d.turns++; err != nil || m.Chooser() == kernel.Nobody || d.turns >= pr.horizon || m.Depth() >= 4*pr.maxGameLength() {
		d.endGame()
	}
	m.Unwatch()
	return nodes + 1
}

// endGame counts a game that is cut off, or that meets a fault, as even.
func (d *duel) endGame() {
	pr, m, seat := d.profile, d.machine, d.games%d.seats()
	if m.Over() {
		e := &evaluator{Profile: pr, machine: m}
		for team := range pr.teams {
			if value := float64(e.result(team)) - 0.5; team == seat {
				d.round += value / 2
			} else {
				d.round -= value / 2 / float64(d.seats()-1)
			}
		}
	}
	for m.Depth() > 0 {
		m.Undo()
	}
	if d.games, d.turns = d.games+1, 0; d.games%d.seats() == 0 {
		d.lead.add(d.round / float64(d.seats()))
		d.round = 0
	}
	d.rng = engine.NewRand(d.seed + uint64(d.games/d.seats()))
}
