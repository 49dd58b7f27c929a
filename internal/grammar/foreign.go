package grammar

// Turns as other programs write them.

import (
	"regexp"
	"strings"
)

var foreignNotations = []struct {
	name  string
	looks *regexp.Regexp
}{
	{"SAN", regexp.MustCompile(`^(?:[A-Z♔-♟][a-l]?[0-9]?x?[a-l][0-9]{1,2}|[a-l]x[a-l][0-9]{1,2}(?:=[A-Z])?|[a-l][0-9]=[A-Z]|[O0]-[O0](?:-[O0])?)[+#]?[!?]*$`)},
	{"a move between numbered squares", regexp.MustCompile(`^[0-9]{1,2}(?:[-x:][0-9]{1,2})+$`)},
	{"USI", regexp.MustCompile(`^(?:[1-9][a-i]|[A-Z]\*)[1-9][a-i]\+?$`)},
	{"a node of SGF", regexp.MustCompile(`^;?[BW]\[[a-z0-9]*\]$`)},
	{"SFEN", regexp.MustCompile(`^(?:sfen )?(?:[+A-Za-z0-9]+/){2,}[+A-Za-z0-9]+ [bw] \S+ [0-9]+$`)},
	{"FEN", regexp.MustCompile(`^(?:[~+A-Za-z0-9]+/){2,}\S+(?: |$)`)},
	{"the FEN of PDN", regexp.MustCompile(`^[BW]:[BW][-,K0-9a-l]*:[BW]`)},
}

// NotationOf names the well-known notation that a turn or a position seems to be in, or returns "".
func NotationOf(text string) string {
	for _, known := range foreignNotations {
		if known.looks.MatchString(strings.TrimSpace(text)) {
			return known.name
		}
	}
	return ""
}

// WithoutMoveNumbers returns the words of a list of turns without numbers such as "1." and "1...", whether or not
// a space follows them.
func WithoutMoveNumbers(words []string) (turns []string) {
	for _, word := range words {
		if turn := WithoutNumber(word); turn != "" {
			turns = append(turns, turn)
		}
	}
	return turns
}

// WithoutNumber takes "12." or "12..." off the front of a word.
func WithoutNumber(word string) string {
	rest := strings.TrimLeft(word, "0123456789")
	if move := strings.TrimLeft(rest, ".…"); len(move) < len(rest) {
		return move
	}
	return word
}
