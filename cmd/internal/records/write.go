package records

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.org/rules/cmd/internal/session"
	"example.org/rules/dsl"
	"example.org/rules/interp"
)

// Of returns a game that has no record yet.
func Of(played *session.Session) *Game { return &Game{Session: played, Record: &dsl.Record{}} }

// Writes says why a game cannot be written in a format.
func Writes(game *interp.Game, format dsl.RecordFormat) error {
	if game.NotationFor(string(format)) == nil {
		return errNoNotation(game, format)
	}
	return nil
}

// Write returns the game in a format that [Writes] allows. It keeps the tags of a record of that format, and the
// result of one that has not ended on the board.
func (g *Game) Write(format dsl.RecordFormat) (string, error) {
	game, state := g.Game(), g.State().Clone()
	n, turns := game.NotationFor(string(format)), state.History()
	for state.Undo() {
	}
	record, outcome := &dsl.Record{Format: format}, g.outcome()
	if g.Record.Format == format {
		record.Tags = slices.Clone(g.Record.Tags)
	}
	if position := state.Position(); position != game.Start().Position() {
		outcome.Position = position
	}
	if err := writeTags(record, n, state, outcome); err != nil {
		return "", err
	}
	for _, name := range []string{"Result", "RE"} {
		if kept := g.Record.Tag(name); kept != "" && kept != "*" && g.Record.Format == format {
			record.SetTag(name, kept)
		}
	}
	record.SecondFirst = len(turns) > 0 && turns[0].Player != n.Players()[0]
	for i, turn := range turns {
		if !n.LeavesOut(state) || i == len(turns)-1 { // no later turn would imply the last
			record.Moves = append(record.Moves, dsl.RecordedMove{Text: n.Turn(state, turn.Text), Colour: colourOf(n, turn.Player)})
		}
		if err := state.Play(turn.Text); err != nil {
			return "", err
		}
	}
	err := addWhatIsMissing(record, game, outcome.Position)
	return record.Text(), err
}

func (g *Game) outcome() interp.Recorded {
	result := g.Result()
	if !result.Over {
		return interp.Recorded{Winner: g.Says.Winner, Draw: g.Says.Draw}
	}
	return interp.Recorded{Winner: result.Winner, Draw: result.Winners == nil && result.Losers == nil, Scores: result.Scores, Resigned: g.Resigned() != ""}
}

func writeTags(record *dsl.Record, n *interp.Notation, start *interp.State, outcome interp.Recorded) error {
	if record.Format == dsl.SGF {
		for _, name := range []string{"AB", "AW", "AE", "PL"} {
			record.SetTag(name)
		}
		return n.WriteTags(record, start, outcome)
	}
	result := map[bool]string{true: "1/2-1/2", false: "*"}[outcome.Draw]
	if outcome.Winner != "" {
		result = map[bool]string{true: "1-0", false: "0-1"}[outcome.Winner == n.Players()[0]]
	}
	record.SetTag("Result", result)
	if outcome.Resigned && record.Tag("Termination") == "" {
		record.SetTag("Termination", outcome.Winner+" won by resignation")
	}
	// Other programs know no parameters, so they are given a start that one has changed.
	text, err := n.Position(start)
	if changed := slices.ContainsFunc(start.Game().Params(), func(p interp.Param) bool { return p.Value != p.Default }); text != "" && (changed || outcome.Position != "") {
		record.SetTag("SetUp", "1")
		record.SetTag("FEN", text)
	}
	return cmp.Or(err, n.WriteTags(record, start, outcome))
}

// addWhatIsMissing reads a record back, and adds tags for the parameters and the start if those would be lost.
func addWhatIsMissing(record *dsl.Record, game *interp.Game, position string) error {
	record.SetTag(paramsTag)
	record.SetTag(positionTag)
	says, err := read(game, record)
	if err != nil {
		return err
	}
	var settings []string
	for _, p := range game.Params() {
		if value := fmt.Sprint(p.Value); value != cmp.Or(says.Params[p.Name], fmt.Sprint(p.Default)) {
			settings = append(settings, p.Name+"="+dsl.Quote(value))
		}
	}
	if settings != nil {
		record.SetTag(paramsTag, strings.Join(settings, " "))
	}
	position = cmp.Or(position, game.Start().Position())
	if back, err := session.Start(game, says.Position); err != nil || back.State().Position() != position {
		record.SetTag(positionTag, position)
	}
	return nil
}

func unquoted(text string) string {
	if plain, err := strconv.Unquote(text); err == nil {
		return plain
	}
	return text
}

// Golden returns the game as a golden case, for a file at a path.
func (g *Game) Golden(file string) (string, error) {
	text, err := g.Session.Golden(file)
	if head, rest, found := strings.Cut(text, "\ncase "); found && g.Record.Number > 0 {
		_, rest, _ = strings.Cut(rest, "\n")
		title := strings.Join(strings.Fields(strings.NewReplacer("#", "", `"`, "").Replace(dsl.Printable(g.Record.Title()))), " ")
		text = head + "\ncase " + title + "\n" + rest
	}
	for _, tag := range g.Record.Tags {
		if g.Record.Format != dsl.EPD {
			break
		}
		if count, is, err := countIn(tag); is && err == nil {
			text += fmt.Sprintf("  perft %d %d\n", count.Depth, count.Nodes)
		} else if turns, _ := g.turnsIn(tag); turns != nil { // Check reports those that are not legal
			text += "  legal " + strings.Join(turns, " ") + "\n"
		}
	}
	return text, err
}

// Likeness is how many of the tags that the script would write the record has too, less those that it lacks.
// A tag that would be 0 goes without saying.
func (g *Game) Likeness() (likeness int) {
	written := &dsl.Record{Format: g.Record.Format}
	if g.notation == nil || g.notation.WriteTags(written, g.Game().Start(), interp.Recorded{}) != nil {
		return math.MinInt32
	}
	for _, tag := range written.Tags {
		if g.Record.Tag(tag.Name) != "" {
			likeness++
		} else if number, err := strconv.ParseFloat(written.Tag(tag.Name), 64); err != nil || number != 0 {
			likeness--
		}
	}
	return likeness
}
