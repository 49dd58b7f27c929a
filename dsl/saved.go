package dsl

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"example.org/rules/internal/grammar"
)

// savedVersion is the newest version of the format, and the one written.
const savedVersion = 1

// A Saved is a game in progress, or a finished one, as a file holds it:
//
//	rules saved game 1
//	game NAME size=5
//	script sha256:1f0c...
//	position white@a1 black@e5 turn:white
//	bot black easy
//	play a1-a2
//	play e5-e4
//	result ongoing
//
// The result comes last, so a file that was cut short is noticed.
type Saved struct {
	Game        GameLine
	Fingerprint string // of the script that the game was played with
	Position    string // the start, on one line
	Bots        []SavedBot
	Turns       []SavedTurn
	Resigned    string // the player who gave up, if any
	Result      string // "ongoing" or a [Verdict]
}

// A SavedBot is a player that the computer plays, at a level.
type SavedBot struct{ Player, Level string }

// A SavedTurn is a turn as the product prints it, and the line it was read from.
type SavedTurn struct {
	Text string
	Line int
}

// String returns the file's text.
func (s *Saved) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "rules saved game %d\n%s\n", savedVersion, s.Game)
	if s.Fingerprint != "" {
		fmt.Fprintf(&b, "script %s\n", Quote(s.Fingerprint))
	}
	if s.Position != "" {
		fmt.Fprintf(&b, "position %s\n", s.Position)
	}
	for _, bot := range s.Bots {
		fmt.Fprintf(&b, "bot %s %s\n", Quote(bot.Player), Quote(bot.Level))
	}
	for _, turn := range s.Turns {
		b.WriteString("play " + turn.Text + "\n")
	}
	if s.Resigned != "" {
		fmt.Fprintf(&b, "resign %s\n", Quote(s.Resigned))
	}
	return b.String() + ResultLine(s.Result) + "\n"
}

// ParseSaved reads the saved game called name, of this version of the format or an older one.
func ParseSaved(name string, data []byte) (*Saved, error) {
	r := savedReader{seen: map[string]bool{}}
	if err := eachLine(name, data, r.read); err != nil {
		return nil, err
	}
	switch {
	case !r.seen["rules"]:
		return nil, &Error{File: name, Message: "this is not a saved game: the file is empty"}
	case !r.seen["game"]:
		return nil, &Error{File: name, Message: "the saved game has no game line", Hint: `put "game NAME" on its second line`}
	case !r.seen["result"]:
		return nil, &Error{
			File: name, Message: "the saved game is cut short: it has no result line",
			Hint: `to go on from the turns that are there, add the line "result ongoing"`,
		}
	}
	return &r.Saved, nil
}

type savedReader struct {
	Saved
	seen map[string]bool
}

var savedKeywords = []string{"game", "script", "position", "bot", "play", "resign", "result"}

func (r *savedReader) read(l line) *Error {
	switch {
	case l.keyword == "":
		return nil
	case !r.seen["rules"]:
		r.seen["rules"] = true
		return checkSavedHeader(l)
	case r.seen["result"]:
		return l.errorf("the result line comes last", "the saved game goes on after its result")
	case r.seen[l.keyword] && l.keyword != "play" && l.keyword != "bot":
		return l.errorf("", "a saved game has only one %s line", l.keyword)
	}
	fault := r.readEntry(l)
	r.seen[l.keyword] = true
	return fault
}

var savedHeaderPattern = regexp.MustCompile(`(?i)^\s*rules\s+saved\s+game\s+0*([1-9][0-9]*)$`)

func checkSavedHeader(l line) *Error {
	match := savedHeaderPattern.FindStringSubmatch(l.code)
	if strings.TrimSpace(l.code) == grammar.TranscriptHeader {
		return l.errorf("download the game again when it is over, or ask its host for it", "this is only what one player has seen of a game, so it cannot be played again")
	}
	if match == nil {
		return l.errorf(fmt.Sprintf(`a saved game starts with the line "rules saved game %d"`, savedVersion), "this is not a saved game")
	}
	if version, err := strconv.Atoi(match[1]); err != nil || version > savedVersion {
		return l.errorf("install a newer release of rules",
			"the game was saved in version %s of the format, which is newer than this program's version %d", match[1], savedVersion)
	}
	return nil
}

func (r *savedReader) readEntry(l line) *Error {
	switch l.keyword {
	case "game":
		game, fault := readGameLine(l)
		if fault == nil {
			r.Game = *game
		}
		return fault
	case "script":
		r.Fingerprint = unquote(l.rest(0))
		return l.wantArgs(1, 1, "script FINGERPRINT")
	case "position":
		r.Position = l.rest(0)
		return new(setupReader).readOneLine(l)
	case "bot":
		fault := l.wantArgs(2, 2, "bot PLAYER LEVEL")
		if fault == nil {
			r.Bots = append(r.Bots, SavedBot{unquote(l.args[0].text), unquote(l.args[1].text)})
		}
		return fault
	case "resign":
		r.Resigned = unquote(l.rest(0))
		return l.wantArgs(1, 1, "resign PLAYER")
	case "play":
		step, fault := checks["play"].step(l)
		for _, turn := range step.Turns {
			r.Turns = append(r.Turns, SavedTurn{turn, l.number})
		}
		return fault
	case "result":
		step, fault := checks["result"].step(l)
		r.Result = step.Text
		return fault
	}
	return l.unknown(savedKeywords)
}
