package opponent

// Training a network.
//
// The time is cut into periods. In each, all threads play and learn (self_play.go, replay_buffer.go), and then meet
// the untrained player. After the first and the last, the method is chosen anew by trial.

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/network"
)

// The parts of the time that go into other things than learning, and the most that each may take at once.
const (
	matchShare   = 0.06
	choiceShare  = 0.03
	longestAside = 30 * time.Second

	shortestPeriod, longestPeriod = 20 * time.Second, 5 * time.Minute
)

const (
	fewMatchGames = 20   // so the next match gets more time
	matchGames    = 400  // at most
	taughtShare   = 0.03 // of the time, in which a new network learns from the untrained player's games
	glancingShare = 0.2  // of the time, in which no search is deeper than a turn
	firstRate     = 0.006
)

// Progress is how training stands after a period.
type Progress struct {
	Weights *Weights
	Score   float64 // against the untrained player, from 0 to 1
	Games   int     // of that match; 0 if there was no time to finish a round
}

// Training improves the weights for a game.
type Training struct {
	Game    *core.Game
	From    *Weights // nil to begin anew
	Time    time.Duration
	Threads int
	Seed    uint64
	Report  func(Progress) error
}

type trainingRun struct {
	*Training
	profile   *Profile
	untrained *schooling
	method    Method
	buffer    *replayBuffer
	players   []*timedPlayer
	before    Effort
	began     time.Time
}

type timedPlayer struct {
	*selfPlayer
	owed time.Duration // to deeper searches
}

// Run trains until the time is up. If the context ends or the script fails, it still returns what has been learnt, if anything.
func (t *Training) Run(ctx context.Context) (*Weights, error) {
	r := &trainingRun{Training: t, began: time.Now()}
	if err := r.start(ctx); err != nil {
		return nil, err
	}
	periods := int(max(min(t.Time/shortestPeriod, 10), (t.Time-1)/longestPeriod+1))
	for period, share := 1, matchShare; ; period++ {
		match, choice := r.aside(share/float64(periods)), time.Duration(0)
		if period == periods {
			match *= 2
		}
		if period == 1 || period == periods {
			choice = r.aside(choiceShare)
		}
		end := r.began.Add(t.Time / time.Duration(periods) * time.Duration(period))
		if err := errors.Join(r.learn(ctx, end.Add(-match-choice)), ctx.Err()); err != nil {
			return r.weights(), err
		}
		r.chooseMethod(ctx, choice)
		progress := r.meetUntrained(ctx, end, uint64(period))
		if progress.Games < fewMatchGames {
			share = min(2*share, 3*matchShare)
		}
		if progress.Weights = r.weights(); ctx.Err() != nil {
			return progress.Weights, ctx.Err()
		} else if progress.Weights == nil && period == periods {
			return nil, errors.New("the time was up before a single game was finished: give more")
		} else if progress.Weights == nil {
			continue
		}
		if err := t.Report(progress); err != nil || period == periods {
			return progress.Weights, err
		}
	}
}

func (r *trainingRun) aside(share float64) time.Duration {
	return min(time.Duration(share*float64(r.Time)), longestAside)
}

func (r *trainingRun) start(ctx context.Context) (err error) {
	g := r.Game.Kernel()
	if r.From != nil {
		r.before = r.From.Effort
	}
	pr := NewProfile(ctx, g, r.Game.Program(), Budget{Deadline: time.Now().Add(sampleTime)})
	r.profile, r.untrained = pr, pr.newSchooling()
	var net *network.Network
	if r.From == nil {
		sampling, stop := context.WithTimeout(ctx, max(r.aside(choiceShare), sampleTime))
		defer stop()
		net, err = network.New(g, pr.sample(sampling), pr.worth, engine.NewRand(r.Seed).Below)
	} else if net, err = r.From.restore(r.Game); err == nil {
		r.method, err = r.From.methodIn(pr)
	}
	if err != nil {
		return err
	}
	r.untrained.goOn(ctx, Budget{Deadline: time.Now().Add(r.aside(choiceShare))}, Limits{})
	if r.From == nil && pr.twoTeamsNoDice {
		r.method = r.untrained.method()
	} else if r.From == nil {
		r.method = pr.methods()[0] // the network alone, which is what its own games teach it for
	}
	seed := r.Seed + uint64(r.before.Games)<<16
	r.buffer = newReplayBuffer(net, seed)
	for i := range core.Threads(r.Threads) {
		r.players = append(r.players, &timedPlayer{selfPlayer: pr.newSelfPlayer(seed + uint64(i) + 1)})
		r.players[i].experience = r.before.Games
	}
	return nil
}

func (r *trainingRun) trained() weights {
	return weights{linear: r.profile.initial, network: r.buffer.latest.Load()}
}

func (r *trainingRun) learn(ctx context.Context, until time.Time) error {
	if soonest := time.Now().Add(min(r.Time, time.Second) / 2); r.buffer.games == 0 && until.Before(soonest) {
		until = soonest // a very short time may all have gone into getting ready
	}
	ctx, stop := context.WithDeadline(ctx, until)
	defer stop()
	group, ctx := errgroup.WithContext(ctx)
	for _, player := range r.players {
		group.Go(func() (err error) {
			for err == nil && ctx.Err() == nil {
				err = r.learnFromGame(ctx, player)
			}
			return err
		})
	}
	return group.Wait()
}

// learnFromGame lets a player play one. Glancing games are many, and so teach what wins in the long run. Once there
// has been time for those, two thirds of it go to deeper searches, which teach tactics.
func (r *trainingRun) learnFromGame(ctx context.Context, player *timedPlayer) error {
	began, elapsed := time.Now(), time.Since(r.began).Seconds()
	age := (r.before.Seconds + elapsed) / (r.before.Seconds + r.Time.Seconds())
	evaluation, effort := r.trained(), 0.0
	examples := evaluation.network.NewExamples()
	if r.From == nil && age < choiceShare+taughtShare {
		evaluation = r.untrained.weights
	}
	if player.owed > 0 {
		effort = 80 + 3*math.Sqrt((r.before.Seconds+elapsed)*float64(len(r.players)))
	}
	if err := player.play(ctx, evaluation, uint64(effort), examples); err != nil {
		return fmt.Errorf("%w\n  this happened in a game of the computer against itself; \"rules check\" looks for such faults", err)
	}
	if effort > 0 {
		player.owed -= time.Since(began)
	} else if age > glancingShare {
		player.owed += 2 * time.Since(began)
	}
	r.buffer.add(examples, elapsed)
	r.buffer.train(ctx, min(r.before.Positions/20, 200_000), r.rate(elapsed/r.Time.Seconds()))
	return nil
}

// rate falls as the time passes. It is lower for a network that has had more time than it now gets, and has much to lose.
func (r *trainingRun) rate(done float64) float32 {
	fresh := r.Time.Seconds() / (r.Time.Seconds() + r.before.Seconds)
	return firstRate * float32(fresh*(1-0.97*min(done, 1)))
}

func (r *trainingRun) chooseMethod(ctx context.Context, allowed time.Duration) {
	trial := r.profile.newTrial(r.method)
	trial.run(&stopper{ctx: ctx, Budget: Budget{Deadline: time.Now().Add(allowed)}}, r.trained(), Limits{})
	r.method = trial.holder
}

// meetUntrained plays quick games on every thread. It counts whole rounds only.
func (r *trainingRun) meetUntrained(ctx context.Context, until time.Time, seed uint64) Progress {
	ctx, stop := context.WithDeadline(ctx, until)
	defer stop()
	var mu sync.Mutex
	var total moments
	var games int
	pr := r.profile
	turn := pr.quickTurn(Limits{})
	inParallel(len(r.players), func(i int) {
		seed := seed<<32 + uint64(i)<<16
		d := pr.newDuel(pr.NewPlayer(r.method, seed, 1), pr.NewPlayer(r.untrained.method(), seed+1, 1), seed)
		d.players[0].weights, d.players[1].weights, d.limits = r.trained(), r.untrained.weights, [2]Limits{turn, turn}
		for ctx.Err() == nil && d.played() < matchGames/len(r.players) {
			d.step(ctx)
		}
		mu.Lock()
		defer mu.Unlock()
		total.n, total.sum, games = total.n+d.lead.n, total.sum+d.lead.sum, games+d.played()
	})
	return Progress{Score: 0.5 + total.mean(), Games: games}
}

// weights returns nil if a new network has seen no game.
func (r *trainingRun) weights() *Weights {
	b, effort := r.buffer, r.before
	if b.games == 0 {
		return r.From
	}
	effort.Seconds = math.Round(1000*(effort.Seconds+time.Since(r.began).Seconds())) / 1000
	effort.Games, effort.Positions = effort.Games+b.games, effort.Positions+b.positions
	return newWeights(r.Game, r.method, effort, b.trainer.Save())
}
