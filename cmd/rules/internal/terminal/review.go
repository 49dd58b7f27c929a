package terminal

import (
	"context"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/mattn/go-runewidth"

	"example.org/rules/cmd/internal/session"
	"example.org/rules/dsl"
	"example.org/rules/interp"
	"example.org/rules/interp/search"
)

const barWidth = 20

// A Review has an opinion of the start of a game, and one of each turn.
type Review struct {
	strength string
	players  []string
	turns    []reviewed
}

type reviewed struct {
	search.Review
	remark string
}

// ReviewOf reviews a game, and leaves the session at its end. It tells progress of each turn that is done.
func ReviewOf(ctx context.Context, game *session.Session, notation *interp.Notation, options search.Options, progress func(done, all int)) (*Review, error) {
	reviewer := search.NewReviewer(options)
	r := &Review{strength: reviewer.String(), players: game.Game().Players()}
	for at := range len(game.Turns()) + 1 {
		if err := game.Seek(at); err != nil {
			return nil, err
		}
		found, err := reviewer.Review(ctx, game.State())
		if err != nil {
			return nil, err
		}
		r.turns = append(r.turns, reviewed{found, session.Remark(found, game.State(), notation)})
		progress(at, len(game.Turns()))
	}
	return r, nil
}

// print writes a line for each turn, given with its heading. The bar is the first player's chance.
func (r *Review) print(out io.Writer, heading func(at int) string) {
	width := 0
	for at := range r.turns {
		width = max(width, runewidth.StringWidth(heading(at)))
	}
	fmt.Fprintf(out, "\nChances, by %s; = marks what is proven\n", r.strength)
	for at, turn := range r.turns {
		filled := int(math.Round(barWidth * turn.Chances[0]))
		bar := strings.Repeat("#", filled) + strings.Repeat(".", barWidth-filled)
		fmt.Fprintln(out, runewidth.FillRight(heading(at), width), bar, r.line(at))
	}
}

func (r *Review) line(at int) string {
	turn, chances := r.turns[at], []string{}
	for i, player := range r.players {
		chances = append(chances, fmt.Sprintf("%s %3.0f%%", player, 100*turn.Chances[i]))
	}
	line := strings.Join(chances, "  ")
	if turn.Proven {
		line += " ="
	}
	if turn.remark != "" {
		line += "  " + turn.remark
	}
	return dsl.Printable(line)
}
