package own

// Finding the legal turns that a text can mean.

import (
	"slices"

	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
	"example.org/rules/interp/internal/text/notation"
)

const (
	mostFits     = 50
	mostTrials   = 1 << 20
	mostCompared = 5000 // turns that are written to see if they are the text
)

// Match returns the turns that a text can mean, each as its decisions. It reports whether the text is of this notation
// at all; one that is only written, and never read, knows no other texts than those of legal turns.
func (n *Notation) Match(s *core.State, text string) (turns [][]kernel.Decision, known bool, err error) {
	if len(s.Begun()) > 0 {
		return nil, false, nil
	}
	patterns, err := n.patternsOf(n.kernel.Mover(s.Words()), text)
	if err != nil || patterns == nil && n.script.Has("read_turn") {
		return nil, false, err
	}
	for _, p := range patterns {
		if turns, err = n.matchPattern(s, p); turns != nil || err != nil {
			return turns, true, err
		}
	}
	turns, err = n.matchWritten(s, text)
	return turns, patterns != nil || turns != nil, err
}

// matchWritten writes every legal turn. It also finds what a pattern cannot say.
func (n *Notation) matchWritten(s *core.State, text string) (fitting [][]kernel.Decision, err error) {
	if !n.script.Has("write_turn") {
		return nil, nil
	}
	legal, err := legalTurns(s)
	for _, turn := range legal {
		written, err := n.write(s, turn, func() [][]kernel.Decision { return legal })
		if err != nil {
			return nil, err
		}
		if written != nil && *written == text {
			fitting = append(fitting, turn)
		}
	}
	return fitting, err
}

func legalTurns(s *core.State) (turns [][]kernel.Decision, err error) {
	err = s.Walk(func(steps []notation.Step) bool {
		turns = append(turns, notation.DecisionsOf(steps))
		return len(turns) < mostCompared
	})
	return turns, err
}

func (n *Notation) matchPattern(s *core.State, p *pattern) ([][]kernel.Decision, error) {
	if p.whole != nil {
		steps, err := s.Find(p.whole)
		if steps == nil {
			return nil, err
		}
		return [][]kernel.Decision{notation.DecisionsOf(steps)}, err
	}
	if p.problem != "" {
		return nil, nil
	}
	g, m := n.kernel, s.Machine()
	x := matcher{pattern: p, game: g, machine: m, merges: s.Merges()}
	if p.takes != nil {
		x.before = slices.Clone(m.State())
	}
	var room [128]kernel.Decision
	for _, d := range m.Decisions(room[:0]) {
		if !within(p.origins, d.Origin()) || d.Target() == kernel.NoPoint {
			continue
		}
		if x.moved = kernel.NoPiece; d.Origin() != kernel.NoPoint {
			x.moved = g.At(m.State(), d.Origin())
		}
		captures, places := g.Captures(m.State(), d), g.PickOf(d).Act == kernel.ActPlace
		if (captures || within(p.targets, d.Target())) && fits(p.captures, captures) && fits(p.places, places) && (places || x.isPiece(x.moved)) {
			x.follow(d, []int{d.Target()}, captures)
		}
	}
	if len(x.exact) > 0 { // a route that is written in full means itself
		x.found = x.exact
	}
	slices.SortFunc(x.found, slices.Compare)
	return x.found, m.Err()
}

type matcher struct {
	*pattern
	game    *kernel.Game
	machine *engine.Machine
	merges  bool
	before  kernel.State
	moved   int

	made         []kernel.Decision
	trials       int
	found, exact [][]kernel.Decision
	outcomes     []uint64
}

func (x *matcher) isPiece(piece int) bool {
	return x.piece == "" || piece != kernel.NoPiece && x.game.Pieces[piece].Kind == x.piece
}

// follow makes a decision. The first action has landed on the points of path, and may go on if it is open.
func (x *matcher) follow(d kernel.Decision, path []int, open bool) {
	if x.trials++; x.trials > mostTrials || len(x.found) >= mostFits || len(x.made) > kernel.MaxLoops {
		return
	}
	g, m, last := x.game, x.machine, path[len(path)-1]
	x.made = append(x.made, d)
	if m.Apply(d) || m.Err() != nil {
		x.judge(path)
	} else {
		for _, next := range notation.Decisions(m) {
			if open && next.Origin() == last && g.Captures(m.State(), next) {
				x.follow(next, append(slices.Clip(path), next.Target()), true)
			} else if within(x.targets, last) {
				x.follow(next, path, false)
			}
		}
	}
	m.Undo()
	x.made = x.made[:len(x.made)-1]
}

// judge takes the turn that has just ended, if it fits.
func (x *matcher) judge(path []int) {
	g, after, last := x.game, x.machine.State(), path[len(path)-1]
	via, arrived := x.via, g.At(after, last)
	for _, point := range path[:len(path)-1] {
		if len(via) > 0 && via[0] == point {
			via = via[1:]
		}
	}
	switch {
	case !within(x.targets, last), len(via) > 0, !fits(x.becomes, changeOfKind(g, x.moved, arrived)):
		return
	case x.moved == kernel.NoPiece && !x.isPiece(arrived), x.takes != nil && !slices.Equal(x.takes, x.taken()):
		return
	}
	turn := slices.Clone(x.made)
	if len(path) == len(x.via)+1 {
		x.exact = append(x.exact, turn)
	}
	if x.merges {
		if slices.Contains(x.outcomes, x.machine.Key()) {
			return
		}
		x.outcomes = append(x.outcomes, x.machine.Key())
	}
	x.found = append(x.found, turn)
}

// taken returns the points that the turn has emptied, other than its origin.
func (x *matcher) taken() (points []int) {
	for point := range x.game.Board.All.Points() {
		if point != x.made[0].Origin() && x.game.At(x.before, point) != kernel.NoPiece && x.game.At(x.machine.State(), point) == kernel.NoPiece {
			points = append(points, point)
		}
	}
	return points
}

// changeOfKind returns the kind that a piece has become, or "".
func changeOfKind(g *kernel.Game, before, after int) string {
	if before == kernel.NoPiece || after == kernel.NoPiece || g.Pieces[before].Kind == g.Pieces[after].Kind {
		return ""
	}
	return g.Pieces[after].Kind
}
