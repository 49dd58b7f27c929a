package session

// Whose view one screen shows.

import (
	"fmt"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/internal/grammar"
	"example.org/rules/interp"
	"example.org/rules/interp/picture"
)

// People returns the players for whom no bot is seated.
func (s *Session) People() []string {
	return slices.DeleteFunc(s.Game().Players(), func(player string) bool { return !s.IsPerson(player) })
}

// Viewer returns whose view the screen shows, given who last had it. Of several people that is only one who has said
// that they are looking. With nobody playing there is nobody to keep a secret from.
func (s *Session) Viewer(holder string) string {
	switch people := s.People(); {
	case !s.Game().HasSecrets() || len(people) == 0:
		return interp.Referee
	case len(people) == 1:
		return people[0]
	case slices.Contains(people, holder):
		return holder
	}
	return interp.Onlooker
}

// PassTo returns the person to whom a viewer must pass the screen for the next turn, or "".
func (s *Session) PassTo(viewer string) string {
	if player := s.state.Player(); viewer != interp.Referee && player != viewer && !s.Result().Over && s.IsPerson(player) {
		return player
	}
	return ""
}

// View returns what a player or an [interp.Referee] sees on the board. Anyone else is an onlooker.
func (s *Session) View(viewer string) *interp.View {
	view, err := s.state.View(viewer)
	if err != nil {
		view, _ = s.state.View(interp.Onlooker) // every game has one
	}
	return view
}

// History returns the turns on the board as a viewer saw them, in a notation or for nil in the canonical one.
func (s *Session) History(viewer string, n *interp.Notation) []interp.Turn {
	if s.Game().HasSecrets() {
		return s.View(viewer).History()
	}
	return n.History(s.state)
}

// Transcript returns the turns and the board as a viewer has seen them, for a person to read.
func (s *Session) Transcript(viewer string) string {
	var text strings.Builder
	view, who := s.View(viewer), viewer
	if who == interp.Onlooker {
		who = "a spectator"
	}
	fmt.Fprintf(&text, "%s\n%s, as %s has seen it\n\n", grammar.TranscriptHeader, s.Game().Title(), who)
	for i, turn := range view.History() {
		fmt.Fprintf(&text, "%d. %s: %s\n", i+1, turn.Player, turn.Text)
	}
	return dsl.Printable(text.String()) + "\n" + picture.OfView(view).TextIn(nil, false) + picture.Status(s.state) + "\n"
}
