package opponent

import (
	"context"
	"time"

	"example.org/rules/interp/internal/belief"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
)

// The levels of play, from the weakest.
const (
	Random = "random"
	Easy   = "easy"
	Medium = "medium"
	Hard   = "hard"
)

// DefaultThink is the time of Hard for a turn, if nothing else bounds it.
const DefaultThink = time.Second

const tieBreakNodes = 5000 // to choose among turns that are proven to be equally good

// mostNodes holds the lower levels back, whatever they are allowed.
var mostNodes = map[string]uint64{Easy: 50, Medium: 1000}

// Limits bound the search for each turn. A zero field is no bound.
type Limits struct {
	Think   time.Duration
	Nodes   uint64
	Depth   int // in turns
	Threads int
}

// time returns how long Hard may think, or 0 if no clock bounds it.
func (l Limits) time() time.Duration {
	if l.Think <= 0 && l.Nodes == 0 && l.Depth == 0 {
		return DefaultThink
	}
	return max(l.Think, 0)
}

// nodes returns the bound on those, or what stands for it in a search that only a depth bounds.
func (l Limits) nodes() uint64 {
	if l.Nodes == 0 && l.time() == 0 {
		return 1000 * uint64(min(l.Depth, maxDepth))
	}
	return l.Nodes
}

// budget starts the clock for one turn at a level.
func (l Limits) budget(level string) Budget {
	budget := Budget{Nodes: l.Nodes, Depth: l.Depth}
	if most := mostNodes[level]; most != 0 && (l.Nodes == 0 || l.Nodes > most) {
		budget.Nodes = most
	}
	if l.Think > 0 || budget == (Budget{}) {
		budget.Deadline = time.Now().Add(l.time())
	}
	return budget
}

// Bot chooses turns at one level, for one goroutine at a time.
type Bot struct {
	Level     string
	Rand      *engine.Rand
	Weights   *Weights   // for Hard; may be nil
	Knowledge *Knowledge // made anew if it is nil, or of another game

	player   *Player
	threads  int                                // those of player
	samplers [kernel.MaxPlayers]*belief.Sampler // by player, in a game with secrets
}

// Turn returns the decisions that finish the turn; for chance it rolls the dice. It leaves the machine as it
// was. If report is not nil, it is told now and then how the search stands. In a game with secrets, use TurnIn.
func (b *Bot) Turn(ctx context.Context, game *core.Game, m *engine.Machine, limits Limits, report func(Finding)) ([]kernel.Decision, error) {
	if m.Chooser() == kernel.Chance || b.Level == Random && limits.Think <= 0 {
		return RandomTurn(ctx, game.Kernel(), m, b.Rand)
	}
	budget, threads := limits.budget(b.Level), core.Threads(limits.Threads)
	patient, stop := engine.Linger(ctx, budget.Deadline)
	defer stop()
	m.Watch(patient)
	defer m.Unwatch()
	drawn := b.Level == Random || isForced(m)
	if m.Interrupted() != nil {
		return anyTurn(game.Kernel(), m)
	}
	if drawn {
		return randomTurnBy(ctx, budget.Deadline, game.Kernel(), m, b.Rand)
	}
	if err := b.study(ctx, game, budget); err != nil {
		return nil, err
	}
	var allowed [][]kernel.Decision
	if b.Level == Hard {
		if turn := b.Knowledge.provenTurn(ctx, m, budget); turn != nil {
			return turn, nil
		}
		allowed, budget = b.Knowledge.solveAndLearn(ctx, m, limits, budget)
	}
	player := b.playerFor(budget, threads)
	player.Report = report
	if allowed != nil && (budget.Nodes == 0 || budget.Nodes > tieBreakNodes) {
		budget.Nodes = tieBreakNodes
	}
	return player.Turn(ctx, m, allowed, budget)
}

// Prepare does ahead of time what the first turn of a game would begin with.
func (b *Bot) Prepare(ctx context.Context, game *core.Game) {
	if b.Level != Random {
		_ = b.study(ctx, game, Budget{Deadline: time.Now().Add(DefaultThink)}) // the turn will tell
	}
	if b.Level == Hard && game.Kernel().HasSecrets() && b.Knowledge.equilibrium == nil {
		bounded, cancel := context.WithTimeout(ctx, DefaultThink/2)
		defer cancel()
		b.Knowledge.findEquilibrium(bounded)
	}
}

// study makes the bot's knowledge of a game, or goes on with that if it has been cut short.
func (b *Bot) study(ctx context.Context, game *core.Game, budget Budget) error {
	k := b.Knowledge
	if k == nil || k.game != game || !k.frozen && k.trained != nil && b.Weights == nil {
		b.Knowledge, b.player = NewKnowledge(ctx, game, budget), nil
		clear(b.samplers[:])
	} else if k.profile.sampleMore(ctx, budget) {
		k.schooling, k.trained, b.player = k.profile.newSchooling(), nil, nil
	}
	if b.Level != Hard {
		return nil
	}
	return b.Knowledge.adopt(b.Weights)
}

// isForced reports whether there is only one way to finish the turn.
func isForced(m *engine.Machine) bool {
	if m.Count() != 1 {
		return false
	}
	defer m.Undo()
	return m.Apply(m.Decisions(nil)[0]) || isForced(m)
}

func (b *Bot) playerFor(budget Budget, threads int) *Player {
	if budget.Nodes != 0 {
		threads = 1
	}
	method, evaluation := Method{}, weights{linear: b.Knowledge.profile.initial}
	if b.Level == Hard {
		method, evaluation = b.Knowledge.schooling.method(), b.Knowledge.schooling.weights
	}
	if b.player == nil || b.threads != threads || b.player.method != method {
		b.player, b.threads = b.Knowledge.profile.NewPlayer(method, uint64(b.Rand.Below(1<<31-1)), threads), threads
	}
	b.player.weights = evaluation
	return b.player
}
