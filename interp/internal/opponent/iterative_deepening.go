package opponent

// Iterative deepening.
//
// Each thread searches the same position one turn deeper at a time, in an order of its own. They help
// each other only through the table, and the deepest answer counts.

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
)

type alphaBeta struct {
	table    transpositionTable
	threads  []*searchWorker
	thorough bool // it is there to find proofs
}

func newAlphaBeta(pr *Profile, seed uint64, threads int) *alphaBeta {
	d := &alphaBeta{}
	noiseSeed := uint64(engine.NewRand(seed).Below(math.MaxInt32))<<1 | 1
	for i := range threads {
		d.threads = append(d.threads, &searchWorker{
			evaluator: pr.newEvaluator(pr.program.NewMachine(), nil), table: &d.table, noiseSeed: noiseSeed, rng: engine.NewRand(seed + uint64(i)),
		})
	}
	return d
}

func (d *alphaBeta) begin(ctx context.Context, root *position, evaluation weights, budget Budget) {
	entries := uint64(math.MaxUint64)
	if !budget.Deadline.IsZero() {
		entries = uint64(max(time.Until(budget.Deadline).Microseconds(), 0)) * uint64(len(d.threads))
	}
	if budget.Nodes != 0 {
		entries = min(entries, budget.Nodes)
	}
	d.table.reserve(entries)
	for _, w := range d.threads {
		w.machine.Watch(ctx)
		w.machine.CopyFrom(root.machine)
		w.keyHistory = append(w.keyHistory[:0], root.keys...)
		w.self = w.chooser()
		w.use(evaluation)
	}
}

func (d *alphaBeta) follow(decision kernel.Decision) {
	for _, w := range d.threads {
		w.machine.Apply(decision)
	}
}

func (d *alphaBeta) fault() error { return d.threads[0].fault() }

func (d *alphaBeta) choose(ctx context.Context, among []kernel.Decision, budget Budget, report func(Finding)) (kernel.Decision, Finding) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	inParallel(len(d.threads), func(i int) {
		defer stop()
		w := d.threads[i]
		w.stopper = stopper{ctx: ctx, Budget: budget}
		w.thorough = d.thorough || budget.Depth != 0
		if i == 0 {
			w.iterativeDeepening(among, 1, report)
		} else {
			w.iterativeDeepening(among, 1+i%2, nil)
		}
	})
	best, nodes := d.threads[0], uint64(0)
	for _, w := range d.threads {
		if nodes += w.used; w.rank() > best.rank() {
			best = w
		}
	}
	found := best.finding()
	found.Nodes = nodes
	return best.rootMoves[0], found
}

// inParallel runs work(0) to work(n-1) at once, the first on this goroutine.
func inParallel(n int, work func(i int)) {
	var others sync.WaitGroup
	for i := 1; i < n; i++ {
		others.Go(func() { work(i) })
	}
	work(0)
	others.Wait()
}

// rank orders the answers of threads: proven wins, then the deepest.
func (w *searchWorker) rank() int32 {
	if w.score > proven {
		return w.score
	}
	return int32(w.depth)
}

func (w *searchWorker) finding() Finding {
	found := Finding{Nodes: w.used, Depth: w.depth, Odds: float64(w.score) / oddsUnit}
	if w.score > proven {
		found.Odds, found.Ends = 0, int(won-w.score)
	} else if w.score < -proven {
		found.Odds, found.Ends = 0, -int(won+w.score)
	}
	return found
}

// iterativeDeepening leaves the best decision first in rootMoves.
func (w *searchWorker) iterativeDeepening(among []kernel.Decision, from int, report func(Finding)) {
	w.rootMoves, w.depth, w.score = append(w.rootMoves[:0], among...), 0, 0
	w.refuted = map[kernel.Decision]bool{}
	w.standing[1], w.standing[2] = unknown, unknown
	shuffle(w.rootMoves, w.rng)
	limit := maxDepth
	if w.Depth != 0 {
		limit = min(w.Depth, limit)
	}
	// The evaluation is too rough to give up a game that looks only a little worse.
	if w.draw = min(w.evaluate(w.self, w.machine.Count()), 0) - contempt; w.draw < losingScore {
		w.draw = -contempt
	}
	if w.impartial {
		w.draw = 0
	}
	w.sortRootMoves()
	for depth := min(from, limit); depth <= limit && !decisive(w.score) && !w.out && w.searchRoot(depth); depth++ {
		if w.depth = depth; report != nil {
			report(w.finding())
		}
	}
	// The budget may have ended between refuting the favourite and finding a better one.
	if i := slices.IndexFunc(w.rootMoves, func(d kernel.Decision) bool { return !w.refuted[d] }); i > 0 {
		w.rootMoves[0], w.rootMoves[i] = w.rootMoves[i], w.rootMoves[0]
	}
}

// sortRootMoves sorts the decisions by the evaluation, so that there is an answer however soon the budget ends.
func (w *searchWorker) sortRootMoves() {
	type scored struct {
		decision kernel.Decision
		score    int32
	}
	all := make([]scored, len(w.rootMoves))
	for i, d := range w.rootMoves {
		w.machine.Apply(d)
		if n, _ := w.choices(); w.stopped() {
			all[i] = scored{d, -proven}
		} else if n == 0 {
			all[i] = scored{d, w.terminalScore(w.self, 1)}
		} else {
			all[i] = scored{d, w.evaluate(w.self, n)}
		}
		w.machine.Undo()
	}
	slices.SortStableFunc(all, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	for i, s := range all {
		w.rootMoves[i] = s.decision
	}
	if all[0].score > proven {
		w.score, w.depth = all[0].score, 1
	}
}

// searchRoot reports whether it finished. A better decision counts even if it did not.
func (w *searchWorker) searchRoot(depth int) bool {
	alpha := int32(-won)
	for i, d := range w.rootMoves {
		at := frame{side: w.self, depth: depth, ended: w.machine.Apply(d)}
		score := alpha + 1
		w.line[2] = d
		if less := w.reduction(at, i, 0, true); less > 0 && !w.thorough {
			shallow := at
			shallow.depth -= less
			score = w.scoreChild(shallow, alpha, alpha+1)
		}
		if i > 0 && score > alpha {
			score = w.scoreChild(at, alpha, alpha+1)
		}
		if score > alpha {
			score = w.scoreChild(at, alpha, won)
		}
		w.machine.Undo()
		if w.stopped() {
			return false
		}
		if score < -proven {
			w.refuted[d] = true
		}
		if score > alpha {
			alpha = score
			copy(w.rootMoves[1:i+1], w.rootMoves[:i])
			if w.rootMoves[0] = d; score > -proven {
				w.score = score
			}
		}
	}
	w.score = alpha
	return true
}
