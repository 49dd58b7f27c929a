package opponent

import "slices"

// Method is a way to search.
type Method struct {
	Name       string // files of weights hold it
	AlphaBeta  bool
	Hybrid     bool    // alpha-beta looks for proofs before a tree search
	EvalWeight float32 // the part that the evaluation has in a tree search, against random games
	RAVE       bool
	Careful    bool // see careful_playouts.go
	Reuse      bool // the tree is kept from turn to turn
}

// The names of the methods of Hard.
const (
	byAlphaBeta  = "alpha-beta"
	byEvaluation = "evaluation"
	byBoth       = "evaluation and playouts"
	byPlayouts   = "playouts"
	byRAVE       = "playouts with RAVE"
	byCare       = "careful playouts"
)

// allMethods returns those that can search the game, in the order of their trial.
func (pr *Profile) allMethods() []Method {
	byGames := []Method{
		{Name: byRAVE, Hybrid: pr.twoTeamsNoDice, Reuse: true, RAVE: true},
		{Name: byCare, Hybrid: pr.twoTeamsNoDice, Reuse: true, RAVE: true, Careful: true},
		{Name: byPlayouts, Hybrid: pr.twoTeamsNoDice, Reuse: true},
	}
	if pr.twoTeamsNoDice {
		return append([]Method{{Name: byAlphaBeta, AlphaBeta: true}}, byGames...)
	}
	return append([]Method{{Name: byEvaluation, Reuse: true, EvalWeight: 1}, {Name: byBoth, Reuse: true, EvalWeight: 0.5}}, byGames...)
}

// methods leaves out those that would find nothing to work on.
func (pr *Profile) methods() []Method {
	return slices.DeleteFunc(pr.allMethods(), func(m Method) bool {
		return m.RAVE && pr.stats.placing.sum == 0 && (!m.Careful || pr.stats.passing.sum == 0)
	})
}

// firstMethod returns the one that is used until another has beaten it. While the evaluation knows nothing that is
// one of random games, which must not pass at random.
func (pr *Profile) firstMethod() Method {
	methods, name := pr.methods(), ""
	switch v := pr.stats; {
	case pr.game.Evaluation != nil || v.moving.mean() >= 0.1 && pr.twoTeamsNoDice || v.decided.mean() < 0.5 && !pr.forScore:
	case v.moving.mean() >= 0.1 || v.placing.sum == 0 || pr.forScore:
		name = byBoth
	case v.passing.mean() > 0.5:
		name = byCare
	default:
		name = byRAVE
	}
	return methods[max(slices.IndexFunc(methods, func(m Method) bool { return m.Name == name }), 0)]
}
