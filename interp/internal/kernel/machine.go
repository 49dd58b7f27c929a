package kernel

// Decision is one choice: the ID of its Pick node in bits 32 to 61, its origin in bits 16 to 31, and its
// target in bits 0 to 15. A point that the pick does not choose is NoPoint.
type Decision uint64

// The marks of a decision that belongs to another path than the one whose state the machine shows.
const (
	asStop  Decision = 1 << 62
	respelt Decision = 1 << 63
)

// AsStop returns the decision to leave the turn as it is after d, where other options go on.
func (d Decision) AsStop() Decision { return d | asStop | NoPoint<<16 | NoPoint }

// IsMarked reports whether d comes from AsStop or Respelt. Compiled code knows no such decisions.
func (d Decision) IsMarked() bool { return d&(asStop|respelt) != 0 }

// Respelt returns the same move, written with x where the state suggests -, or the reverse.
func (d Decision) Respelt() Decision { return d ^ respelt }

// NewDecision packs a decision.
func NewDecision(pick *Node, origin, target int) Decision {
	return Decision(pick.ID)<<32 | Decision(origin)<<16 | Decision(target)
}

// Node returns the ID of the decision's Pick node.
func (d Decision) Node() int { return int(d &^ (asStop | respelt) >> 32) }

// Origin returns where a move begins, or NoPoint.
func (d Decision) Origin() int { return int(d >> 16 & 0xffff) }

// Target returns the chosen point, or NoPoint.
func (d Decision) Target() int { return int(d & 0xffff) }

// PickOf returns what sort of decision d is.
func (g *Game) PickOf(d Decision) *Pick {
	pick := g.Nodes[d.Node()].Pick
	if d&asStop != 0 {
		return &Pick{Act: ActStop, Chooser: pick.Chooser, Secret: pick.Secret}
	}
	return pick
}

// Captures reports whether a decision that is about to be made in s is a move that is written with x.
func (g *Game) Captures(s State, d Decision) bool {
	pick := g.PickOf(d)
	return pick.Act == ActMove && (pick.Captures || d.Origin() != d.Target() && g.capturesByLanding(s, pick.Chooser, d.Target())) != (d&respelt != 0)
}

// Weight returns how likely a random chooser is to make the decision, against the others on offer.
func (g *Game) Weight(d Decision) int {
	if pick := g.PickOf(d); pick.Chooser == Chance {
		return max(pick.Weight, 1)
	}
	return 1
}

// Draw picks one of the decisions by its weight. It calls below for a random number under a limit.
func (g *Game) Draw(list []Decision, below func(limit int) int) Decision {
	total := 0
	for _, d := range list {
		total += g.Weight(d)
	}
	lot := below(total)
	for _, d := range list[1:] {
		if lot -= g.Weight(d); lot < 0 {
			return d
		}
	}
	return list[0]
}

// Machine plays one game, for one goroutine.
//
// After a decision it runs on through the graph until a Choice or a Pick awaits the next one. At Done it
// calls BeginTurn for the NextIn, tries the endings of the player who finished, records the position
// as having stood, and, unless an ending held, runs on from the next player's start. A finished game is
// as BeginTurn left it, with Ending and Scores set. A player with no turn and no ending leaves it as
// BeginTurn left it too, and Err reports that.
//
// At Stuck it calls BeginTurn for the player who is stuck, and the node's endings finish the game. Where
// options begin alike it follows them all, as package fork describes.
type Machine interface {
	// SetUp starts afresh from a copy of s. If s has no Node and no Ending, it is judged as if the player
	// before its Mover had just finished; otherwise it is taken as it is. Either way it has stood once.
	// It also takes a Snapshot.
	SetUp(s State)
	// State returns the present state, which must not be changed and is valid until the next call.
	State() State
	// Snapshot returns a copy of the state, followed by those of the other options that the turn may yet take.
	Snapshot() State
	// Key hashes all of the Snapshot that affects the future.
	Key() uint64
	// Decisions appends the decisions from which the turn can be completed, in any fixed order.
	Decisions(list []Decision) []Decision
	// Apply makes one of the Decisions, and reports whether that ended a whole turn: the player's rule is
	// finished, or someone else chooses next.
	Apply(d Decision) (turnEnded bool)
	// Undo takes back the latest Apply since SetUp, and any fault that it met.
	Undo()
	// Err returns the fault in the game's rules that stopped the machine, which then has no decisions.
	Err() error
}

// StuckError is the fault of a player who has no turn when no ending holds.
func (g *Game) StuckError(player int) error {
	return g.Source.Errorf("add an ending for it, such as stuck_loses(), or let a stuck player pass",
		"%s has no turn, and no ending says what happens then", g.Players[player])
}

// LoopError is the fault of a turn that passes MaxLoops at the given Loop node.
func LoopError(loop *Node) error {
	return loop.Source.Errorf("make each round change something that brings the loop nearer to its end",
		"this turn never ends: it went round a loop more than %d times", MaxLoops)
}

// TrialsError is the fault of looking further ahead than MaxTrials.
func (g *Game) TrialsError() error {
	return g.Source.Errorf("put conditions earlier in the turn, so that dead ends show sooner",
		"finding the legal turns of one position took more than %d trials", MaxTrials)
}

// PathsError is the fault of a turn that passes MaxPaths, one of which has the state s.
func (g *Game) PathsError(s State) error {
	return g.Awaiting(s).Source.Errorf("write the decision that they share once, and tell them apart right after it",
		"options that are written alike have led this turn to more than %d different positions", MaxPaths)
}
