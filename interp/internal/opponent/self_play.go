package opponent

// The games that a network learns from.
//
// Each turn is chosen by a short search, apart from the first few and a random one now and then. A position is to be
// worth a blend of what the searches from there on found, and of the result: TD(λ), as in td_learning.go. Positions
// within the searches are not learnt from: in a race, their tactics crowd out all that the network can really see.

import (
	"context"
	"slices"

	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/network"
)

const (
	openingDecisions = 5  // for each player, at most
	randomDecisions  = 16 // one in so many of the later ones
	selfPlayLambda   = 0.75
	selfPlayNodes    = 5000 // at most, for a decision
	selfPlayLeaves   = 150  // for a turn, without alpha-beta

	// A game is given up after so many decisions in which one team is so sure to win.
	resignAfter, resignAt = 5, 0.98
)

// selfPlayer plays such games, on one goroutine.
type selfPlayer struct {
	*searchWorker
	list       []kernel.Decision
	steps      []playedStep
	experience int64 // the games that it has played for this network
}

// playedStep is what is known of a position of the game.
type playedStep struct {
	decisions int
	values    [kernel.MaxPlayers]float32 // by team, if searched
	searched  bool
	random    bool // so what followed says nothing of it
	unquiet   bool // so a search never stops here
}

func (pr *Profile) newSelfPlayer(seed uint64) *selfPlayer {
	search := newAlphaBeta(pr, seed, 1)
	search.threads[0].impartial = true
	return &selfPlayer{searchWorker: search.threads[0]}
}

// play adds the positions of one game to the examples. Alpha-beta goes deeper while it has
// evaluated fewer positions than the effort. If the context ends first, it adds none.
func (p *selfPlayer) play(ctx context.Context, evaluation weights, effort uint64, examples *network.Examples) error {
	m := p.machine
	m.Watch(ctx)
	m.SetUp(p.game.NewState())
	p.use(evaluation)
	p.steps, p.keyHistory = p.steps[:0], p.keyHistory[:0]
	opening := p.rng.Below(openingDecisions * len(p.game.Players))
	resigns := p.rng.Below(4) != 0 // some games go on, to teach how a win is finished
	for hopeless := 0; m.Depth() < p.maxGameLength() && m.Poll() == nil && (!resigns || hopeless < resignAfter); {
		decisions, pressed := p.choices()
		if p.list = m.Decisions(p.list[:0]); len(p.list) == 0 {
			break
		}
		step, drawn := playedStep{decisions: decisions}, p.game.Draw(p.list, p.rng.Below)
		best := drawn
		p.keyHistory = append(p.keyHistory[max(len(p.keyHistory)-mostKeys, 0):], m.Key())
		if m.Chooser() != kernel.Chance && len(p.list) > 1 {
			best = p.choose(ctx, effort, &step)
			step.random = m.Depth() < opening || p.rng.Below(randomDecisions) == 0
			if hopeless++; slices.Max(step.values[:p.teams]) < resignAt {
				hopeless = 0
			}
		}
		if err := p.fault(); err != nil {
			return err
		}
		// Where most decisions capture, no position is quiet, and the search must stop somewhere.
		step.unquiet = p.twoTeamsNoDice && p.stats.capturing.mean() < 0.5 && (pressed || p.takes(best))
		if p.steps = append(p.steps, step); step.random {
			best = drawn
		}
		m.Apply(best)
	}
	if m.Interrupted() != nil {
		return nil
	} else if m.Err() != nil {
		return m.Err()
	}
	p.label(examples)
	return nil
}

func (p *selfPlayer) takes(d kernel.Decision) bool {
	pieces := piecesLeft(p.game, p.machine.State())
	ended := p.machine.Apply(d)
	defer p.machine.Undo()
	return capturedOrWill(p.game, p.machine.State(), pieces, ended)
}

// choose searches the position, and notes its values in the step.
func (p *selfPlayer) choose(ctx context.Context, effort uint64, step *playedStep) (best kernel.Decision) {
	p.self, step.searched = p.chooser(), true
	if !p.twoTeamsNoDice {
		best, step.values = p.finishTurn(slices.Clone(p.list), selfPlayLeaves)
		return best
	}
	p.table.reserve(1 << 14)
	p.stopper = stopper{ctx: ctx, Budget: Budget{Nodes: selfPlayNodes}}
	enough := p.evaluated + effort
	p.iterativeDeepening(p.list, 1, func(Finding) { p.out = p.evaluated >= enough }) // half an iteration would bias the value
	step.searched = p.depth > 0
	step.values[p.self] = logistic(float32(p.score) / oddsUnit)
	step.values[1-p.self] = 1 - step.values[p.self]
	return p.rootMoves[0]
}

// finishTurn returns the decision that leads to the best end of the turn, with the values there. It looks as far as
// it can with about so many evaluations.
func (p *selfPlayer) finishTurn(among []kernel.Decision, leaves int) (best kernel.Decision, most [kernel.MaxPlayers]float32) {
	m := p.machine
	shuffle(among, p.rng)
	among = among[:min(len(among), 4*leaves)]
	for i, d := range among {
		var values [kernel.MaxPlayers]float32
		if !m.Apply(d) && m.Count() > 0 && m.Count() <= leaves/len(among) && m.Depth() < len(p.steps)+maxPly {
			_, values = p.finishTurn(m.Decisions(nil), leaves/len(among))
		} else {
			p.values(values[:p.teams])
		}
		if m.Undo(); i == 0 || values[p.self] > most[p.self] {
			best, most = d, values
		}
	}
	return best, most
}

// lambda returns how much later values count beside a search's own. A glance at one turn only repeats the first guess,
// which may be wrong all through, as where pieces race to leave the board. So there the result counts for more at first.
func (p *selfPlayer) lambda() float32 {
	if p.twoTeamsNoDice {
		return selfPlayLambda
	}
	reach := float32(len(p.steps)) / (2 + float32(p.experience)/50)
	return max(1-1/reach, selfPlayLambda)
}

// label takes the game back, and gives each position its value.
func (p *selfPlayer) label(examples *network.Examples) {
	m, targets, level := p.machine, make([]float32, p.teams), p.share(kernel.Nobody, 0)
	p.values(targets)
	fading := 1 - 0.5/float32(p.horizon) // so a win is worth more for coming sooner
	lambda := p.lambda()
	p.experience++
	for _, step := range slices.Backward(p.steps) {
		m.Undo()
		for team, later := range targets {
			if step.searched && step.random {
				later = step.values[team]
			} else if step.searched {
				later = lambda*later + (1-lambda)*step.values[team]
			}
			targets[team] = level + (later-level)*fading
		}
		if !step.unquiet && (step.searched || !step.random) {
			examples.Add(m.State(), mobilityOf(step.decisions), targets)
		}
	}
}
