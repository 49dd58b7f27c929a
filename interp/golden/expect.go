package golden

import (
	"fmt"
	"slices"
	"strings"

	"example.org/rules/dsl"
	"example.org/rules/interp/internal/core"
	"example.org/rules/interp/wording"
)

func (t *caseRun) expect(step dsl.Step) *mismatch {
	return t.compareEntries(step, "expect", "the position has", func(entry dsl.Position) (dsl.Position, error) {
		return t.core().Positions().Actual(entry, step.Entries, (*core.State)(t.state).Words())
	})
}

// compareEntries reports every entry that differs, for a line with a head. Its fix changes only those.
func (t *caseRun) compareEntries(step dsl.Step, head, holder string, actualOf func(dsl.Position) (dsl.Position, error)) *mismatch {
	var messages, fix []string
	mendable := true
	for _, entry := range step.Entries {
		actual, err := actualOf(entry)
		found := actual.String()
		switch {
		case err != nil:
			messages, mendable = append(messages, err.Error()), false
		case found == (dsl.Position{}).String():
			messages, mendable = append(messages, fmt.Sprintf("expected %v, but the game is %s", entry, progress(t.state.Result().Over))), false
		case found != entry.String():
			messages = append(messages, fmt.Sprintf("expected %v, but %s %s%s", entry, holder, found, pointsThatDiffer(entry.Pieces, actual.Pieces)))
		}
		fix = append(fix, found)
	}
	if messages == nil {
		return nil
	}
	m := &mismatch{message: strings.Join(messages, "\n")}
	if mendable {
		m.fix = head + " " + strings.Join(fix, " ")
	}
	return m
}

func progress(over bool) string {
	if over {
		return "over"
	}
	return "not over"
}

// pointsThatDiffer spares the reader comparing two long lists.
func pointsThatDiffer(expected, actual []dsl.Piece) (text string) {
	const short = 3
	if min(len(expected), len(actual)) <= short {
		return ""
	}
	list := func(heading string, pieces, others []dsl.Piece) {
		var points []string
		for _, piece := range pieces {
			if !slices.Contains(others, piece) {
				points = append(points, piece.Point)
			}
		}
		if points != nil {
			text += "\n  " + heading + ": " + wording.Some(points, maxListed)
		}
	}
	list("missing", expected, actual)
	list("extra", actual, expected)
	return text
}
