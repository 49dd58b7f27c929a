package dsl

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A Position is a state of a game, by names alone. On one line it reads
//
//	white@a1,b2 white.king@c3 .tile@d4 turn:black hand:white=3,black.king=1 quiet=12
//
// Entries come in any order. Pieces are OWNER, OWNER.KIND or .KIND before their
// points, variables are NAME=VALUE, and the rest are KEY:VALUE. Where it is as one player
// sees it, [Unseen] stands for the kind of a piece, the value of a variable, or the owner on points in fog.
type Position struct {
	Pieces []Piece
	Turn   string // the player to move; "" if not given
	Hands  []Hand
	Vars   []Var
	Step   string // a place in the middle of a turn; "" between turns
	Over   string // the ending of a finished game; "" if not given
}

// Unseen stands in a position or a turn for what a player cannot see.
const Unseen = "?"

// A Piece stands on a point. Owner is "" for a piece of nobody's, and Kind may
// be "" if the owner says enough.
type Piece struct{ Point, Owner, Kind string }

// A Hand is a number of pieces off the board, named like a [Piece].
type Hand struct {
	Owner, Kind string
	Count       int
}

// A Var is a remembered value. Name is a word, perhaps with parts added as in
// "score[white]" or "height.c3". Value is any text; it is written as it is if its
// spaces are inside quotes or brackets, as in printed Starlark data.
type Var struct{ Name, Value string }

// String returns the one-line form. Like pieces are listed together.
func (p Position) String() string {
	var entries, hands []string
	points := map[string][]string{}
	for _, piece := range p.Pieces {
		who := label(piece.Owner, piece.Kind)
		if points[who] == nil {
			entries = append(entries, who)
		}
		points[who] = append(points[who], piece.Point)
	}
	for i, who := range entries {
		entries[i] = who + "@" + strings.Join(points[who], ",")
	}
	for _, hand := range p.Hands {
		hands = append(hands, fmt.Sprintf("%s=%d", label(hand.Owner, hand.Kind), hand.Count))
	}
	add := func(key, value string) {
		if value != "" {
			entries = append(entries, key+":"+value)
		}
	}
	add("turn", quoteText(p.Turn))
	add("hand", strings.Join(hands, ","))
	for _, v := range p.Vars {
		entries = append(entries, v.Name+"="+quoteValue(v.Value))
	}
	add("step", quoteText(p.Step))
	add("over", quoteText(p.Over))
	return cmp.Or(strings.Join(entries, " "), emptyPosition)
}

const emptyPosition = "-"

func label(owner, kind string) string {
	if owner != "" && !labelPattern.MatchString(owner) {
		owner = strconv.Quote(owner)
	}
	if kind == "" {
		return owner
	}
	if !labelPattern.MatchString(kind) {
		kind = strconv.Quote(kind)
	}
	return owner + "." + kind
}

func quoteText(text string) string {
	if text == "" {
		return ""
	}
	return Quote(text)
}

// quoteValue leaves a value alone if it will read back as one field, and
// otherwise writes q"...". Plain quotes would be taken for part of the value.
func quoteValue(value string) string {
	length, closed := fieldLength(value)
	if closed && length == len(value) && commentStart(value) == len(value) && survivesDecoding(value) && !strings.HasPrefix(value, `q"`) {
		return value
	}
	return "q" + strconv.Quote(value)
}

func unquoteValue(text string) string {
	if strings.HasPrefix(text, `q"`) && stringLength(text[1:]) == len(text)-1 {
		return unquote(text[1:])
	}
	return text
}

const (
	labelSyntax = `(?:[\pL\pM\pN_-]+|\?)`
	partSyntax  = `(` + labelSyntax + `|"(?:[^"\\]|\\.)+")`
	whoSyntax   = partSyntax + `?(?:\.` + partSyntax + `)?`
)

var (
	labelPattern   = regexp.MustCompile(`^` + labelSyntax + `$`)
	piecesPattern  = regexp.MustCompile(`^` + whoSyntax + `@`)
	handPattern    = regexp.MustCompile(`^` + whoSyntax + `=([0-9]{1,9})(?:,|$)`)
	keyPattern     = regexp.MustCompile(`^(\pL+):`)
	varNamePattern = regexp.MustCompile(`^[\pL_][\pL\pM\pN_.-]*(?:\[[\pL\pM\pN_.,-]+\][\pL\pM\pN_.-]*)*$`)
)

type pointsSyntax struct {
	Points []string `parser:"@Word ( Comma @Word )*"`
}

var pointsParser = newParser[pointsSyntax]()

const positionForms = "a position looks like: white@a1,b2 black.king@c3 turn:white hand:white=2 counter=0"

// ParsePosition reads the one-line form of a position.
func ParsePosition(text string) (Position, error) {
	text = strings.Map(plainSpace, text)
	var r positionReader
	entries := fields(text)
	if entries == nil {
		return Position{}, &Error{Message: "the position is empty", Hint: positionForms}
	}
	for _, entry := range entries {
		if fault := r.entry(entry.text); fault != nil {
			length, _ := fieldLength(text[entry.at:])
			fault.mark(text, entry.at, entry.at+length)
			return Position{}, fault
		}
	}
	return r.Position, nil
}

// A positionReader collects a position's parts, and refuses one that is given twice.
type positionReader struct {
	Position
	seen map[string]bool
}

func (r *positionReader) once(what string) *Error {
	if r.seen[what] {
		return &Error{Message: "the position gives " + what + " twice"}
	}
	if r.seen == nil {
		r.seen = map[string]bool{}
	}
	r.seen[what] = true
	return nil
}

func (r *positionReader) entry(text string) *Error {
	if text == emptyPosition {
		return nil
	}
	if _, closed := fieldLength(text); !closed {
		return &Error{Message: "a quote or bracket in the position is never closed"}
	}
	if match := piecesPattern.FindStringSubmatch(text); match != nil {
		return r.pieces(unquote(match[1]), unquote(match[2]), text[len(match[0]):])
	}
	if match := keyPattern.FindStringSubmatch(text); match != nil {
		return r.keyed(strings.ToLower(match[1]), text[len(match[0]):])
	}
	if name, value, ok := strings.Cut(text, "="); ok {
		return r.variable(name, value)
	}
	return &Error{Message: quote(text) + " is no part of a position", Hint: positionForms}
}

func (r *positionReader) pieces(owner, kind, list string) *Error {
	if owner == "" && kind == "" {
		return &Error{Message: "the pieces have no owner or kind before @", Hint: positionForms}
	}
	syntax, cause := parse(pointsParser, list)
	if cause != "" {
		return &Error{Message: "malformed list of points: " + cause, Hint: "put commas and no spaces between the points"}
	}
	for _, word := range syntax.Points {
		point := plainPath(word)
		if !IsPoint(point) {
			return notAPoint(word)
		}
		if fault := r.once("the point " + point); fault != nil {
			return fault
		}
		r.Pieces = append(r.Pieces, Piece{point, owner, kind})
	}
	return nil
}

func (r *positionReader) keyed(key, value string) *Error {
	if value == "" {
		return &Error{Message: "nothing follows " + key + ":", Hint: "put no space after the colon"}
	}
	switch key {
	case "turn":
		r.Turn = unquote(value)
		return r.once("the player to move")
	case "step":
		r.Step = unquote(value)
		return r.once("the step")
	case "over":
		r.Over = unquote(value)
		return r.once("the ending")
	case "hand":
		return r.hands(value)
	}
	return &Error{Message: "a position has no entry " + quote(key+":"), Hint: "the entries are turn:, hand:, step: and over:; pieces are written as in white@a1,b2"}
}

func (r *positionReader) hands(list string) *Error {
	for list != "" {
		match := handPattern.FindStringSubmatch(list)
		if match == nil || match[1]+match[2] == "" {
			return &Error{Message: "malformed hand " + quote(list), Hint: "hands look like hand:white=3,black.king=1"}
		}
		count, _ := strconv.Atoi(match[3]) // at most nine digits
		if fault := r.hand(Hand{unquote(match[1]), unquote(match[2]), count}); fault != nil {
			return fault
		}
		list = list[len(match[0]):]
	}
	return nil
}

func (r *positionReader) hand(hand Hand) *Error {
	r.Hands = append(r.Hands, hand)
	return r.once("the hand of " + label(hand.Owner, hand.Kind))
}

func (r *positionReader) variable(name, value string) *Error {
	if !varNamePattern.MatchString(name) {
		return &Error{Message: quote(name) + " is not a variable's name", Hint: positionForms}
	}
	r.Vars = append(r.Vars, Var{name, unquoteValue(value)})
	return r.once("the variable " + name)
}
