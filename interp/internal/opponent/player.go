package opponent

import (
	"context"
	"slices"

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
)

// Finding is how a search stands.
type Finding struct {
	Nodes uint64
	Depth int     // in turns
	Odds  float64 // the logarithm of the odds that the chooser wins
	Ends  int     // the turns to a proven win, or minus those to a proven loss; else 0
}

// searcher chooses one decision after another within a turn.
type searcher interface {
	// begin is called at the start of a turn. The end of the context interrupts the searcher for the rest of that.
	begin(ctx context.Context, root *position, evaluation weights, budget Budget)
	// choose returns one of at least two decisions.
	choose(ctx context.Context, among []kernel.Decision, budget Budget, report func(Finding)) (kernel.Decision, Finding)
	// follow makes a decision.
	follow(d kernel.Decision)
	fault() error
}

const mostKeys = 48 // of the positions before a search

// position is where a search begins.
type position struct {
	machine *engine.Machine
	keys    []uint64 // of it and of the latest positions before it, backwards
}

func (pr *Profile) newPosition() *position { return &position{machine: pr.program.NewMachine()} }

// set makes it a copy of a machine's.
func (p *position) set(from *engine.Machine) {
	m := p.machine
	m.Unwatch()
	m.CopyFrom(from)
	for p.keys = append(p.keys[:0], m.Key()); m.Depth() > 0 && len(p.keys) < mostKeys; p.keys = append(p.keys, m.Key()) {
		m.Undo()
	}
	m.CopyFrom(from)
}

// Player chooses turns in one game, for one goroutine at a time.
type Player struct {
	// Report, if not nil, is told now and then how the search for a turn's first choice stands.
	Report func(Finding)

	profile  *Profile
	method   Method
	weights  weights
	root     *position
	nodes    uint64 // those of the latest turn
	searcher searcher
}

// NewPlayer returns a player. With one thread and no deadline, its turns depend only on the seed and on
// what it was asked before.
func (pr *Profile) NewPlayer(method Method, seed uint64, threads int) *Player {
	p := &Player{profile: pr, method: method, weights: weights{linear: pr.initial}, root: pr.newPosition()}
	switch {
	case method.AlphaBeta:
		p.searcher = newAlphaBeta(pr, seed, threads)
	case method.Hybrid:
		p.searcher = hybrid{newProver(pr, seed, threads), newRootParallel(pr, method, seed, threads)}
	default:
		p.searcher = newRootParallel(pr, method, seed, threads)
	}
	return p
}

// Turn returns the decisions that finish the turn of a player. If allowed is not nil, they are one of
// those. When the context ends, Turn hurries and still answers. It leaves the machine as it was.
func (p *Player) Turn(ctx context.Context, from *engine.Machine, allowed [][]kernel.Decision, budget Budget) ([]kernel.Decision, error) {
	p.root.set(from)
	m, report := p.root.machine, p.Report
	p.nodes = 0
	patient, stop := engine.Linger(ctx, budget.Deadline)
	defer stop()
	p.searcher.begin(patient, p.root, p.weights, budget)
	m.Watch(patient)
	var turn []kernel.Decision
	for {
		among := choices(m, allowed, turn)
		if m.Interrupted() != nil && allowed == nil {
			rest, err := anyTurn(p.profile.game, m)
			return append(turn, rest...), err
		}
		if len(among) == 0 {
			return turn, m.Err()
		}
		d := among[0]
		if len(among) > 1 && patient.Err() == nil {
			share := budget
			if goesOn(m, among) {
				share = budget.Part(2.0 / 3)
			}
			var found Finding
			if d, found = p.searcher.choose(ctx, among, share, report); report != nil {
				report(found)
			}
			report, budget, p.nodes = nil, budget.less(found.Nodes), p.nodes+found.Nodes
		}
		m.Unwatch()
		if turn = append(turn, d); endsRule(p.profile.game, m, d) || m.Apply(d) || m.Err() != nil {
			return turn, p.searcher.fault()
		}
		m.Watch(patient)
		p.searcher.follow(d)
	}
}

// choices returns the decisions that may follow those made so far.
func choices(m *engine.Machine, allowed [][]kernel.Decision, made []kernel.Decision) (among []kernel.Decision) {
	if allowed == nil {
		return m.Decisions(nil)
	}
	for _, turn := range allowed {
		if len(turn) > len(made) && slices.Equal(turn[:len(made)], made) {
			among = append(among, turn[len(made)])
		}
	}
	slices.Sort(among)
	return slices.Compact(among)
}

// goesOn reports whether any of the decisions leads to another choice in the same turn.
func goesOn(m *engine.Machine, decisions []kernel.Decision) bool {
	return slices.ContainsFunc(decisions, func(d kernel.Decision) bool {
		defer m.Undo()
		return !m.Apply(d) && m.Count() > 1
	})
}
