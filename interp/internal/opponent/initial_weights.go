package opponent

// The initial weights, before anything is learnt: pieces are good, the more so the more moves they have,
// and the nearer they are to their goal. Where being stuck decides games, so are their liberties.

import (
	"math"
	"slices"

	"example.org/rules/interp/internal/kernel"
)

const (
	leadOdds     = 1.5   // of leading by the square root of one's pieces
	crowdingOdds = -0.01 // of one more piece nearby
	libertyOdds  = 0.3   // of having e times as many empty points beside them
)

func (pr *Profile) initialModel() model {
	g, f, teams := pr.game, pr.features, pr.teams
	weights := make(model, teams)
	if teams == 2 {
		weights = weights[:1]
	}
	for team := range weights {
		weights[team] = make([]float32, f.all)
	}
	var blockade float32
	if slices.ContainsFunc(g.Endings[1:], decidesIfStuck) && teams > 1 {
		blockade = float32(pr.stats.moving.mean())
	}
	for i, value := range pr.pieceValues() {
		owner := g.Pieces[i].Owner
		if owner == kernel.Nobody {
			continue
		}
		var progress []float32
		if pr.stats.decided.mean() < 0.1 {
			progress = f.progress(owner)
		}
		for team, own := range weights {
			sign := float32(1)
			if team != g.Team(owner) {
				sign = -1 / float32(teams-1)
			}
			own[perPiece*i+material] = sign * value / pr.scales[perPiece*i+material]
			own[perPiece*i+logLiberties] = sign * blockade * libertyOdds / pr.scales[perPiece*i+logLiberties]
			own[perPiece*i+crowding] = sign * blockade * crowdingOdds / pr.scales[perPiece*i+crowding]
			for p, bonus := range progress {
				own[f.squares+i*len(g.Board.Points)+p] = sign * bonus
			}
		}
	}
	pr.balance(weights)
	return weights
}

// balance makes the pieces at the start an even match. Otherwise the side with fewer would play for a draw.
func (pr *Profile) balance(weights model) {
	f := pr.features
	start := f.newExtractor().extract(pr.game.NewState(), 0)
	for _, own := range weights {
		var lead float32
		for piece := range pr.game.Pieces {
			at := perPiece*piece + material
			lead += own[at] * (start.dense[at] - pr.means[at]) * pr.scales[at]
		}
		for node := f.nodeBiases; node < f.mobility; node++ {
			own[node] = -lead
		}
	}
}

func decidesIfStuck(ending *kernel.Ending) bool {
	return (ending.Winner >= 0 || ending.Winner == kernel.Others) && ending.When.Has(func(e *kernel.Expr) bool { return e.Op == kernel.OpStuck })
}

// pieceValues values each piece by its moves, against those of its owner's slowest piece.
func (pr *Profile) pieceValues() []float32 {
	g, v := pr.game, pr.stats
	pieceValues, army := make([]float32, len(g.Pieces)), 0.0
	if pr.teams == 1 {
		return pieceValues
	}
	for i, piece := range g.Pieces {
		slowest := math.Inf(1)
		for k, other := range g.Pieces {
			if other.Owner == piece.Owner && v.movesPerPiece[k].n > 0 {
				slowest = min(slowest, v.movesPerPiece[k].mean())
			}
		}
		pieceValues[i] = float32(math.Pow(max(v.movesPerPiece[i].mean()/slowest, 1), 0.85))
		army += float64(pieceValues[i]) * v.dense[perPiece*i+material].mean()
	}
	for i := range pieceValues {
		pieceValues[i] *= float32(leadOdds * v.moving.mean() / math.Sqrt(max(army/float64(pr.teams), 1)))
	}
	return pieceValues
}

// worth returns the first guess of what a piece is worth to a team, on a point or in hand.
func (pr *Profile) worth(piece, point, team int) float32 {
	weights := pr.initial[team]
	worth := weights[perPiece*piece+material] * pr.scales[perPiece*piece+material]
	if point != kernel.NoPoint {
		worth += weights[pr.features.squares+piece*len(pr.game.Board.Points)+point]
	}
	return worth
}
