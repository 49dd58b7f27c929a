package strategy

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"sync"
	"time"

	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/text/notation"
)

// mostFollowed is the positions of a proof that a bot keeps.
const mostFollowed = 1 << 24

// Shipped returns the file of the proof that comes with the program for rules with an identity, or failing that for a
// game of that name, which may be "". It returns nil if there is none.
func Shipped(identity, name string) (file string, data []byte) {
	files, _ := fs.Glob(Files, "shipped/*.proof") // tests read them all
	for _, each := range files {
		contents, _ := fs.ReadFile(Files, each)
		if head, _ := DecodeHead(each, contents); head.Identity == identity {
			return path.Base(each), contents
		} else if path.Base(each) == name+".proof" {
			file, data = path.Base(each), contents
		}
	}
	return file, data
}

// FollowShipped returns a follower of the proof that comes with the program for a game's rules, or nil.
func FollowShipped(game *core.Game) *Follower {
	file, data := Shipped(game.Identity(), "")
	if data == nil {
		return nil
	}
	proof, err := Decode(file, data)
	if err != nil {
		return nil
	}
	f, _ := NewFollower(game, proof) // it fails if the players or the points have other names
	return f
}

// A Follower finds the turns of a proof, and walks it only as far as it needs. It is safe for concurrent use.
type Follower struct {
	mu     sync.Mutex
	walk   *Walk
	flaw   error
	before int              // the turns that lead to the proof's first position
	below  map[branch]int32 // in a tree
}

// branch is a position of a tree, and the Key of a state that follows it.
type branch struct {
	from  int32
	state string
}

// NewFollower returns one for a proof, which it takes on trust.
func NewFollower(game *core.Game, p *Proof) (*Follower, error) {
	start, err := Start(game, p.Head)
	if err != nil {
		return nil, err
	}
	walk, err := NewWalk(game.Kernel(), p, func() kernel.Machine { return start.Machine().Clone() }, 1, mostFollowed)
	if err != nil {
		return nil, err
	}
	f := &Follower{walk: walk, before: len(start.Turns()), below: map[branch]int32{}}
	if p.Tree {
		walk.onLink = func(from, to int, after *child) error {
			f.below[branch{int32(from), after.state}] = int32(to)
			return nil
		}
	}
	return f, nil
}

// Turn returns a graph's turn at the machine's position, or nil. However little time there is, it walks as many turns
// deep as the machine has made decisions, so it never loses a game that has followed the proof. It walks on until a
// deadline, unless that is zero.
func (f *Follower) Turn(ctx context.Context, m *engine.Machine, deadline time.Time) []kernel.Decision {
	key := Key(m.State())
	return f.turn(ctx, m, deadline, func() (position int32, known bool) {
		position, known = f.walk.index[key]
		return position, known
	})
}

// TurnIn returns the proof's turn in a game, or nil. A tree has one only if the game has come by its way.
func (f *Follower) TurnIn(ctx context.Context, s *core.State) []kernel.Decision {
	if !f.walk.proof.Tree {
		return f.Turn(ctx, s.Machine(), time.Time{})
	}
	var way []string
	back := s.Clone()
	for range len(s.Turns()) - f.before + 1 {
		way = append(way, Key(back.Words()))
		back.Undo()
	}
	slices.Reverse(way)
	return f.turn(ctx, s.Machine(), time.Time{}, func() (position int32, known bool) {
		known = len(way) > 0 && len(f.walk.nodes) > 0 && way[0] == f.walk.nodes[0].state
		for i := 1; known && i < len(way); i++ {
			position, known = f.below[branch{position, way[i]}]
		}
		return position, known && position >= 0
	})
}

// turn walks on until find comes to the machine's position.
func (f *Follower) turn(ctx context.Context, m *engine.Machine, deadline time.Time, find func() (int32, bool)) []kernel.Decision {
	f.mu.Lock()
	defer f.mu.Unlock()
	w := f.walk
	if w.game.Team(m.Chooser()) != w.winner {
		return nil
	}
	for {
		if position, known := find(); known && w.nodes[position].choice >= 0 {
			own, done := w.goTo(w.workers[0], int(position), w.proof.Tree) // the caller's machine may be out of time
			defer done()
			steps, _ := notation.Find(w.game, own, nil, w.parsed[w.proof.turns[w.nodes[position].choice]])
			if steps == nil {
				return nil
			}
			return notation.DecisionsOf(steps)
		}
		if f.flaw != nil || w.isDone() || int(w.nodes[w.next].depth) > m.Depth() && !deadline.IsZero() && time.Now().After(deadline) {
			return nil
		}
		if err := w.advance(ctx); ctx.Err() != nil {
			return nil
		} else if err != nil {
			f.flaw = err
		}
	}
}
