package interp

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/internal/sight"
	"example.org/rules/interp/internal/text/notation"
)

// The viewers who are no player.
const (
	Onlooker = ""          // sees only what is public
	Referee  = "(referee)" // sees everything
)

// HasSecrets reports whether the game hides anything from anyone, as one with simultaneous turns does too.
func (g *Game) HasSecrets() bool { return g.core().Kernel().HasSecrets() }

// View is a game in progress as one viewer sees it. Nothing that it returns depends on what they have not seen, unless
// the script offers them turns that do. It follows its [State], and belongs to the same goroutine.
type View core.View

func (v *View) core() *core.View { return (*core.View)(v) }

func (v *View) state() *State { return (*State)(v.core().State()) }

// View returns the view of a player, [Onlooker] or [Referee]. In a game without secrets, all three see everything.
func (s *State) View(viewer string) (*View, error) {
	players := s.kernel().Players
	number := slices.Index(players, viewer)
	switch {
	case viewer == Referee:
		number = sight.Referee
	case viewer == Onlooker:
		number = sight.Onlooker
	case number < 0:
		return nil, &dsl.Error{Message: fmt.Sprintf("the game has no player %q", viewer), Hint: "the players are " + strings.Join(players, ", ")}
	}
	return (*View)(s.core().View(number)), nil
}

// Game returns the game that is being played.
func (v *View) Game() *Game { return v.state().Game() }

// Viewer returns whose view it is.
func (v *View) Viewer() string {
	if v.core().Viewer() == sight.Referee {
		return Referee
	}
	return v.Game().core().PlayerName(v.core().Viewer())
}

// Player is [State.Player], which is no secret.
func (v *View) Player() string { return v.state().Player() }

// Result is [State.Result], which is no secret.
func (v *View) Result() Result { return v.state().Result() }

// Announcements is [State.Announcements]. They are made to everyone.
func (v *View) Announcements() []string { return v.core().Announcements() }

// At is [State.At]. A piece that lies face down has the kind [dsl.Unseen], and a point in fog has that as its owner too.
func (v *View) At(point string) Piece {
	g, scene := v.state().kernel(), v.core().Scene()
	p, ok := g.Board.Find(point)
	if !ok || v.core().IsWhole() {
		return v.state().At(point)
	}
	if owner, ok := scene.BackAt(p); ok {
		return Piece{v.Game().core().PlayerName(owner), dsl.Unseen}
	} else if scene.Fog.Has(p) {
		return Piece{dsl.Unseen, dsl.Unseen}
	}
	return v.Game().piece(g.At(scene.Words, p))
}

// Position is [State.Position], with [dsl.Unseen] for what is hidden. [Game.SetUp] takes only a whole one.
func (v *View) Position() string {
	if v.core().IsWhole() {
		return v.state().Position()
	}
	defer runtime.KeepAlive(v) // it holds the data of its scene
	return v.Game().core().Positions().WriteSeen(v.core().Scene()).String()
}

// History is [State.History]. What the viewer did not see of a turn is written "?", "bid=?" or "?@c3", until it is revealed.
func (v *View) History() (history []Turn) {
	for _, turn := range v.core().Turns() {
		history = append(history, Turn{v.Game().core().PlayerName(turn[0].Chooser), core.TextOf(turn)})
	}
	return history
}

// Chooses reports whether the viewer may know the turns on offer: they are to choose, or nothing is hidden from them.
// Otherwise the view has no turns and no decisions, and refuses whatever is typed.
func (v *View) Chooses() bool { return v.core().Chooses() }

// Turns is [State.Turns].
func (v *View) Turns() ([]string, error) { return v.list(v.state().Turns) }

// Routes is [State.Routes].
func (v *View) Routes() ([]string, error) { return v.list(v.state().Routes) }

func (v *View) list(turns func() ([]string, error)) ([]string, error) {
	if !v.Chooses() {
		return nil, nil
	}
	return turns()
}

// Decisions is [State.Decisions].
func (v *View) Decisions() []Decision {
	if !v.Chooses() {
		return nil
	}
	return v.state().Decisions()
}

// Parse is [State.Parse], whose refusal gives only a reason that the viewer can see.
func (v *View) Parse(typed string) (string, error) {
	s := v.state()
	if !v.Chooses() && s.Player() != "" {
		return "", &TurnError{Kind: ErrIllegal, Turn: strings.TrimSpace(typed), Reason: "it is the turn of " + s.Player()}
	}
	turn, err := s.Parse(typed)
	refusal, refused := errors.AsType[*TurnError](err)
	if !refused || v.core().IsWhole() || !errors.Is(err, ErrIllegal) || s.Result().Over {
		return turn, err
	}
	meant, _ := dsl.ParseTurn(refusal.Turn) // it has been judged, so it is canonical
	if !notation.Begins(notation.Join(s.core().Begun()), meant) {
		return "", err
	}
	return "", &TurnError{Kind: ErrIllegal, Turn: refusal.Turn, Reason: s.withPass(v.core().Refusal(meant))}
}
