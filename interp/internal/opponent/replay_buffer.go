package opponent

// Learning from the games of all threads.
//
// Whichever thread has just finished a game trains the network, unless another is at it. Positions are drawn from
// the later games, since the earlier ones were played worse.

import (
	"context"
	"sort"
	"sync"
	"sync/atomic"
	"time"

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/network"
)

const (
	batchSize                      = 1024
	lessonSize                     = 16 * batchSize // positions between two networks that the players get
	playedReplays, searchedReplays = 10, 3          // more, and the network learns the games by heart
	bufferBytes                    = 400 << 20
	bufferLeast                    = 1000 // games that are kept however old
	forgotten                      = 0.3  // the part of the time whose games are dropped
)

type replayBuffer struct {
	latest atomic.Pointer[network.Quantised]
	began  time.Time

	mu               sync.Mutex
	kept             []keptExamples
	bytes            int
	games, positions int64 // played in all
	due, drawn       int   // positions to learn from, in all

	training sync.Mutex
	trainer  *network.Trainer
	rng      *engine.Rand
}

type keptExamples struct {
	*network.Examples
	added      time.Duration
	first, end int // their part of replayBuffer.due
}

func newReplayBuffer(net *network.Network, seed uint64) *replayBuffer {
	b := &replayBuffer{trainer: network.NewTrainer(net), rng: engine.NewRand(seed), began: time.Now()}
	b.latest.Store(net.Quantise())
	return b
}

// add takes the positions of a game, and those within its searches.
func (b *replayBuffer) add(played, searched *network.Examples) {
	if played.Len() == 0 {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.games, b.positions = b.games+1, b.positions+int64(played.Len())
	b.keep(played, playedReplays)
	b.keep(searched, searchedReplays)
	old := time.Duration(forgotten * float64(time.Since(b.began)))
	for len(b.kept) > 1 && b.bytes > bufferBytes || len(b.kept) > bufferLeast && b.kept[0].added < old {
		b.kept, b.bytes = b.kept[1:], b.bytes-b.kept[0].Bytes()
	}
}

// keep adds examples, each of which is to be learnt from about so many times.
func (b *replayBuffer) keep(examples *network.Examples, times int) {
	if examples.Len() > 0 {
		b.kept = append(b.kept, keptExamples{examples, time.Since(b.began), b.due, b.due + times*examples.Len()})
		b.due, b.bytes = b.due+times*examples.Len(), b.bytes+examples.Bytes()
	}
}

// take returns what to learn from, or nil if no lesson is due. None is before so many positions have been played.
func (b *replayBuffer) take(least int64) []keptExamples {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.positions < least || b.due-b.drawn < lessonSize {
		return nil
	}
	b.drawn = max(b.drawn+lessonSize, b.due-8*lessonSize) // with many threads, one cannot keep up
	return b.kept
}

// train gives the lessons that are due, at a rate.
func (b *replayBuffer) train(ctx context.Context, least int64, rate float32) {
	if !b.training.TryLock() {
		return
	}
	defer b.training.Unlock()
	for lessons := 0; lessons < 8 && ctx.Err() == nil; lessons++ {
		kept := b.take(least)
		if kept == nil {
			return
		}
		for n := 1; n <= lessonSize && ctx.Err() == nil; n++ {
			at := kept[0].first + b.rng.Below(kept[len(kept)-1].end-kept[0].first)
			examples := kept[sort.Search(len(kept), func(i int) bool { return kept[i].end > at })]
			if b.trainer.Learn(examples.Examples, b.rng.Below(examples.Len())); n%batchSize == 0 {
				b.trainer.Step(rate)
			}
		}
		b.latest.Store(b.trainer.Quantise())
	}
}
