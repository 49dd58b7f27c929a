package shared

// The file that holds what a saved game does not: the links, and the wish to take a turn back.

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"example.org/rules/cmd/internal/atomicfile"
	"example.org/rules/dsl"
)

const (
	linksVersion   = 1
	linksExtension = ".json"
	spectators     = "" // in the place of a player
	shortestSecret = 16
)

// A Seat is the right to play for a player, or with none to watch.
type Seat struct {
	Player string `json:"player"`
	Secret string `json:"secret"`
}

type seating struct {
	Version   int    `json:"version"`
	Title     string `json:"title"`
	Seats     []Seat `json:"seats"`
	TakeBacks int    `json:"take_backs"`
	Wish      *wish  `json:"wish,omitempty"`
}

// A wish is to take back the latest turn of a player. It lapses when the game moves on.
type wish struct {
	Revision string   `json:"revision"`
	By       string   `json:"by"`
	Agreed   []string `json:"agreed"`
	Refused  string   `json:"refused,omitempty"` // by this player
}

func readSeating(path string) (*seating, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err := dsl.Decode(path, data)
	if err != nil {
		return nil, err
	}
	var s seating
	err = json.Unmarshal([]byte(text), &s)
	switch {
	case s.Version > linksVersion:
		return nil, fmt.Errorf("its links are of version %d, and this program reads version %d; use a newer one", s.Version, linksVersion)
	case err != nil:
		return nil, fmt.Errorf("its links are damaged: %w", err)
	case s.Version < 1 || len(s.Seats) == 0:
		return nil, errors.New("this is not a file of links")
	case slices.ContainsFunc(s.Seats, func(seat Seat) bool { return len(seat.Secret) < shortestSecret }):
		return nil, fmt.Errorf("a secret of under %d characters could be guessed", shortestSecret)
	}
	return &s, nil
}

func (s *seating) write(path string) error {
	return atomicfile.Update(path, func([]byte) ([]byte, error) {
		data, err := json.MarshalIndent(s, "", "  ")
		return append(data, '\n'), err
	})
}

// unanimous reports whether every person has agreed to the wish.
func (s *seating) unanimous() bool {
	return !slices.ContainsFunc(s.Seats, func(seat Seat) bool {
		return seat.Player != spectators && !slices.Contains(s.Wish.Agreed, seat.Player)
	})
}
