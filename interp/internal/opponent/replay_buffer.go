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

	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/network"
)

const (
	batchSize   = 1024
	lessonSize  = 16 * batchSize // positions between two networks that the players get
	replays     = 12             // of each position; more, and the network learns the games by heart
	bufferBytes = 256 << 20
	bufferLeast = 1000 // games that are kept however old
	forgotten   = 0.3  // the part of the time whose games are dropped
)

type replayBuffer struct {
	latest atomic.Pointer[network.Quantised]

	mu               sync.Mutex
	kept             []keptExamples
	bytes            int
	games, positions int64 // played in all
	drawn            int64 // positions that have been learnt from

	training sync.Mutex
	trainer  *network.Trainer
	rng      *engine.Rand
}

type keptExamples struct {
	*network.Examples
	added float64
	end   int64 // the positions up to these, in all
}

func newReplayBuffer(net *network.Network, seed uint64) *replayBuffer {
	b := &replayBuffer{trainer: network.NewTrainer(net), rng: engine.NewRand(seed)}
	b.latest.Store(net.Quantise())
	return b
}

// add takes a game at a time, which is counted from the start of training.
func (b *replayBuffer) add(game *network.Examples, now float64) {
	if game.Len() == 0 {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.games, b.positions, b.bytes = b.games+1, b.positions+int64(game.Len()), b.bytes+game.Bytes()
	b.kept = append(b.kept, keptExamples{game, now, b.positions})
	for len(b.kept) > 1 && b.bytes > bufferBytes || len(b.kept) > bufferLeast && b.kept[0].added < forgotten*now {
		b.kept, b.bytes = b.kept[1:], b.bytes-b.kept[0].Bytes()
	}
}

// take returns what to learn from, or nil if no lesson is due. None is before so many positions have been played.
func (b *replayBuffer) take(least int64) []keptExamples {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.positions < least || replays*b.positions-b.drawn < lessonSize {
		return nil
	}
	b.drawn = max(b.drawn+lessonSize, replays*b.positions-8*lessonSize) // with many threads, one cannot keep up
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
		first := kept[0].end - int64(kept[0].Len())
		for n := 1; n <= lessonSize && ctx.Err() == nil; n++ {
			at := first + int64(b.rng.Below(int(kept[len(kept)-1].end-first)))
			examples := kept[sort.Search(len(kept), func(i int) bool { return kept[i].end > at })]
			if b.trainer.Learn(examples.Examples, b.rng.Below(examples.Len())); n%batchSize == 0 {
				b.trainer.Step(rate)
			}
		}
		b.latest.Store(b.trainer.Quantise())
	}
}
