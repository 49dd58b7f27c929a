package session

import (
	"fmt"
	"slices"

	"example.org/rules/interp"
	"example.org/rules/interp/search"
)

// Remark words the mark of a state's last turn, or is empty if that has none.
func Remark(review search.Review, after *interp.State, notation *interp.Notation) string {
	if review.Mark == "" {
		return ""
	}
	before := after.Clone()
	before.Undo()
	what := "a mistake"
	if review.Mark == search.Blunder {
		what = "threw the game away"
	}
	chance := review.Chances[slices.Index(before.Game().Players(), before.Player())]
	return fmt.Sprintf("%s: it leaves %.0f%%, and %s would keep %.0f%%", what, 100*chance, notation.Turn(before, review.Better), 100*(chance+review.Cost))
}
