package search

import (
	"context"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/coverage"
	"example.org/rules/interp/internal/eval/engine"
	"example.org/rules/interp/internal/kernel"
)

const (
	// MostStages bounds Details.Stages.
	MostStages = 1000
	// MostOpenings bounds Details.Openings.
	MostOpenings = 1000

	mostChoices = 100_000 // counting the turns of one position stops here
)

// recorder replays finished games into a tally.
type recorder struct {
	*Tally
	start   *core.State
	game    *kernel.Game
	machine *engine.Machine

	writer   *core.State // at the start, for this goroutine alone
	firing   *coverage.Firing
	endingOf []int // indexes into Details.Endings, by ending ID
	pointOf  []int // indexes into Details.Points, by point number
	before   kernel.State
	lists    []kernel.Decision
}

func newRecorder(start *core.State, details bool) *recorder {
	g := start.Game().Kernel()
	r := &recorder{Tally: &Tally{Lengths: map[int]int64{}}, start: start, game: g, machine: start.Machine().Clone()}
	for _, name := range g.Players {
		r.Players = append(r.Players, Player{Name: name})
		if g.HasRanking() {
			r.Places = append(r.Places, make([]int64, g.NumTeams()))
		}
	}
	if g.HasSecrets() {
		r.Scores = make([]Score, len(g.Players))
	}
	if details {
		r.Details, r.firing = &Details{Style: g.Board.Look.Style, Teams: g.Teams}, coverage.NewFiring(g)
		r.firing.Forks = r.start.Game().Program().Forks
		r.writer = start.Clone()
		r.listEndings()
		r.listPoints()
	}
	return r
}

// listEndings counts as one the endings that a line of the script gives for the same reason.
func (r *recorder) listEndings() {
	r.endingOf = make([]int, len(r.game.Endings))
	for _, e := range r.game.Endings[1:] {
		ending := Ending{Reason: e.Reason}
		if e.Source != nil {
			ending.Line = e.Source.Line
		}
		if !slices.Contains(r.Details.Endings, ending) {
			r.Details.Endings = append(r.Details.Endings, ending)
		}
		r.endingOf[e.ID] = slices.Index(r.Details.Endings, ending)
	}
}

func (r *recorder) listPoints() {
	board := r.game.Board
	r.pointOf = make([]int, len(board.Points))
	for i, p := range board.Order {
		r.pointOf[p] = i
		r.Details.Points = append(r.Details.Points, Point{Name: board.Points[p].Name, X: board.Points[p].X, Y: board.Points[p].Y})
	}
	for _, line := range board.Look.Lines {
		r.Details.Lines = append(r.Details.Lines, [2]int{r.pointOf[line[0]], r.pointOf[line[1]]})
	}
}

// record counts a game that came to a state, in which the bots had moved on by so many seats.
func (r *recorder) record(ctx context.Context, end kernel.State, decisions []kernel.Decision, turns, shift int) {
	ending := r.game.EndingOf(end)
	r.Games++
	r.Lengths[turns]++
	if ending == nil {
		r.CutOff++
	} else {
		r.countResult(end, shift)
	}
	if r.Details == nil {
		return
	}
	if ending != nil {
		r.Details.Endings[r.endingOf[ending.ID]].Games++
	}
	r.replay(ctx, decisions)
}

// countOpening counts a game by its turns up to the first that a player chose.
func (r *recorder) countOpening(end kernel.State, turns [][]kernel.Decision, player int) {
	opening := Opening{Turn: strings.Join(r.writer.Write(turns...), " "), Player: player, Games: 1, Wins: make([]int64, len(r.Players))}
	if r.game.EndingOf(end) == nil {
		opening.CutOff++
	}
	for player := range opening.Wins {
		if opening.CutOff == 0 && r.game.Wins(end, player) {
			opening.Wins[player]++
		}
	}
	r.Details.addOpening(opening)
}

func (r *recorder) countResult(end kernel.State, shift int) {
	g := r.game
	if g.IsDraw(end) {
		r.Draws++
	} else if g.AllLose(end) {
		r.Losses++
	}
	for player := range r.Players {
		bot := (player - shift + len(r.Players)) % len(r.Players)
		if g.Wins(end, player) {
			r.Players[player].Wins++
			r.Players[bot].BotWins++
		}
		if r.Scores != nil && g.EndingOf(end).Scored {
			score := g.Score(end, player)
			r.Scores[bot].Sum += int64(math.Round(1000 * score))
			r.Scores[bot].Squares += int64(math.Round(1000 * score * score))
		}
		if r.Places != nil {
			r.Places[player][g.Place(end, player)-1]++
		}
	}
}

// replay gathers the details of a game. If that is slow, the end of the context leaves out those of its last turns.
func (r *recorder) replay(ctx context.Context, decisions []kernel.Decision) {
	patient, stop := engine.Linger(ctx, time.Time{})
	defer stop()
	m, turns, begins := r.machine, 0, true
	m.Watch(patient)
	m.CopyFrom(r.start.Machine())
	for _, d := range decisions {
		if begins = r.observe(d, turns, begins); m.Interrupted() != nil {
			return
		} else if begins {
			turns++
		}
	}
	var opening []kernel.Decision
	for _, played := range r.start.Played() {
		opening = append(opening, played.Decision)
	}
	r.firing.Watch(r.start.StartWords(), append(opening, decisions...), m.Poll)
}

// observe makes a decision, and reports whether that ended the turn.
func (r *recorder) observe(d kernel.Decision, turn int, beginsTurn bool) bool {
	g, m, points := r.game, r.machine, r.Details.Points
	if beginsTurn && m.Chooser() != kernel.Chance {
		choices := int64(r.countTurns(mostChoices))
		if m.Interrupted() != nil {
			return false
		}
		r.Details.addStage(min(turn, MostStages-1), Stage{1, choices, choices})
	}
	if pick := g.PickOf(d); pick.HasTarget() && pick.Act != kernel.ActRemove {
		points[r.pointOf[d.Target()]].Chosen++
	}
	r.before = append(r.before[:0], m.State()...)
	ended := m.Apply(d)
	for piece := range g.Pieces {
		r.countTaken(piece, d)
	}
	return ended
}

// countTaken counts the points that a piece has vanished from, other than by moving or changing its kind.
func (r *recorder) countTaken(piece int, d kernel.Decision) {
	g, after := r.game, r.machine.State()
	gone, left := g.PointsOf(r.before, piece), g.PointsOf(after, piece)
	if gone.Count() <= left.Count() {
		return
	}
	for p := range gone.Points() {
		if left.Has(p) {
			continue
		}
		if p == d.Origin() {
			p = d.Target()
		}
		if now := g.At(after, p); now == kernel.NoPiece || g.Pieces[now].Owner != g.Pieces[piece].Owner {
			r.Details.Points[r.pointOf[p]].Taken++
		}
	}
}

// countTurns counts the ways to finish the turn, up to a limit.
func (r *recorder) countTurns(limit int) (n int) {
	m, first := r.machine, len(r.lists)
	r.lists = m.Decisions(r.lists)
	for i, end := first, len(r.lists); i < end && n < limit; i++ {
		if m.Apply(r.lists[i]) {
			n++
		} else {
			n += r.countTurns(limit - n)
		}
		m.Undo()
	}
	r.lists = r.lists[:first]
	return n
}

// close returns the tally.
func (r *recorder) close() *Tally {
	if r.Details != nil {
		r.firing.Each(func(p coverage.Part, fired bool) {
			r.Details.Rules = append(r.Details.Rules, Rule{p.String(), filepath.Base(p.File), p.Line, fired})
		})
	}
	return r.Tally
}
