package opponent

// Choosing the method by trial.
//
// Each method in turn challenges the holder to quick games, and takes its place by winning clearly. Then they all
// meet again with more time. The games are always the same ones, so without a clock the choice depends only on how
// much has been played.
//
// Quick games flatter alpha-beta, which plays sense at any depth, while a few playouts are noise. So those two meet
// with time for several playouts for each decision, and alpha-beta as the challenger must win with less than that.

import (
	"math"
	"time"
)

const (
	trialNodes    = 32 // for a turn at the first stage
	trialThink    = 500 * time.Microsecond
	trialGrowth   = 4 // from stage to stage
	trialStages   = 3
	trialFraction = 8 // a turn of the trial is never more than this part of a real one
	trialRounds   = 8
	mostRouts     = 2   // after so many clear defeats, a method is out
	clearly       = 1.7 // standard errors

	handicap     = 4
	playoutsEach = 12
)

type trial struct {
	profile     *Profile
	methods     []Method
	holder      Method
	stage, next int // the next challenger
	stages      int
	routs       map[string]int // by method
	duel        *duel          // nil between two
	favour      float64        // how many times the stage's budget a tree search needs in it
}

func (pr *Profile) newTrial(holder Method) *trial {
	return &trial{profile: pr, methods: pr.methods(), holder: holder, stages: trialStages, routs: map[string]int{}}
}

// quickTurn returns the bound of a turn at the first stage, which is of the same kind as that of real ones.
func (pr *Profile) quickTurn(real Limits) Limits {
	if real.nodes() != 0 {
		return Limits{Nodes: trialNodes}
	}
	return Limits{Think: max(trialThink, 150*pr.sampling)}
}

func (l Limits) times(factor float64) Limits {
	return Limits{Nodes: uint64(factor * float64(l.Nodes)), Think: time.Duration(factor * float64(l.Think))}
}

// run goes on until the trial is over or the clock has too little left. All players use the same weights.
func (t *trial) run(clock *stopper, evaluation weights, real Limits) {
	quick := t.profile.quickTurn(real)
	most := float64(real.nodes()) / trialNodes / trialFraction
	if quick.Think > 0 {
		most = float64(real.time()) / float64(quick.Think) / trialFraction
	}
	for {
		scale := math.Pow(trialGrowth, float64(t.stage))
		if t.stage >= t.stages || handicap*scale > most || clock.late() {
			return
		}
		if t.duel == nil {
			t.challenge(clock, evaluation, quick)
			continue
		}
		d := t.duel
		d.limits = [2]Limits{quick.times(scale), quick.times(scale)}
		if d.players[0].method.AlphaBeta || t.holder.AlphaBeta {
			ample := quick.times(min(max(handicap*scale, t.favour), most))
			if d.limits[1] = ample; t.holder.AlphaBeta || quick.Nodes != 0 {
				d.limits[0] = ample
			}
		}
		if !clock.allows(d.limits[0]) || !clock.allows(d.limits[1]) {
			return
		}
		ctx, stop := clock.context()
		clock.used += d.step(ctx)
		stop()
		t.judge()
	}
}

// judge ends the duel if it is decided. The holder has the benefit of the doubt.
func (t *trial) judge() {
	d := t.duel
	switch sureness := d.lead.sum / math.Sqrt(d.lead.squares+1e-9); {
	case sureness >= clearly:
		t.holder, t.duel = d.players[0].method, nil
	case sureness <= -0.99:
		routs := 1
		if t.holder.AlphaBeta { // it has had ample time
			routs = mostRouts
		}
		t.routs[d.players[0].method.Name] += routs
		t.duel = nil
	case d.lead.n >= trialRounds || d.lead.n >= 3 && d.lead.sum <= 0:
		t.duel = nil
	}
}

// challenge begins the next duel, or the next stage.
func (t *trial) challenge(clock *stopper, evaluation weights, quick Limits) {
	if t.next == len(t.methods) {
		t.stage, t.next = t.stage+1, 0
		return
	}
	pr, challenger := t.profile, t.methods[t.next]
	if t.next++; challenger == t.holder || t.routs[challenger.Name] >= mostRouts {
		return
	}
	seed := uint64(1000 * (t.stage*len(t.methods) + t.next))
	t.duel = pr.newDuel(pr.NewPlayer(challenger, seed, 1), pr.NewPlayer(t.holder, seed+1, 1), seed)
	for _, player := range t.duel.players {
		player.weights = evaluation
	}
	playouts := playoutsEach * pr.stats.branching.mean()
	if t.favour = playouts / trialNodes; quick.Think > 0 && challenger.AlphaBeta {
		t.favour = playouts * float64(pr.timePlayout(clock, t.holder)) / float64(quick.Think)
	} else if quick.Think > 0 && t.holder.AlphaBeta {
		t.favour = playouts * float64(pr.timePlayout(clock, challenger)) / float64(quick.Think)
	}
}

// timePlayout returns how long a round of a tree search takes at the start of the game.
func (pr *Profile) timePlayout(clock *stopper, method Method) time.Duration {
	const rounds = 8
	ctx, stop := clock.context()
	defer stop()
	t := newRootParallel(pr, method, 1, 1)[0]
	t.machine.Watch(ctx)
	t.use(weights{linear: pr.initial})
	t.reset()
	t.path = []int32{t.root}
	began := time.Now()
	for range rounds {
		t.evaluateLeaf(&t.nodes[t.root], 0)
	}
	return time.Since(began) / rounds
}
