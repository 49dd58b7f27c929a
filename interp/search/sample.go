package search

import (
	"context"
	"errors"

	"example.org/rules/interp"
	"example.org/rules/interp/internal/belief"
	"example.org/rules/interp/internal/core"
)

// ErrNoSample says that [Sample] has found no game in the work that it allows itself.
var ErrNoSample = errors.New("no game was found that agrees with all of the view")

// Sample returns a game that looks to the viewer just as theirs does, from the start on, with guesses for all that
// they have not seen. It depends only on what they have seen, and on the seed. The game must have begun at its own start.
func Sample(ctx context.Context, view *interp.View, seed uint64) (*interp.State, error) {
	v := (*core.View)(view)
	if v.IsWhole() {
		return (*interp.State)(v.State().Clone()), nil
	}
	const changes, decisions = 200, 8_000_000
	game := belief.New(v.State().Game(), v.Viewer(), seed).Game(ctx, v.Record(), changes, belief.Effort{Decisions: decisions})
	if err := ctx.Err(); err != nil {
		return nil, err
	} else if game == nil {
		return nil, ErrNoSample
	}
	return (*interp.State)(game), nil
}
