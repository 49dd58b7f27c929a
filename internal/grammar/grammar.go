// Package grammar is what package dsl shares with the rest of the module, but does not promise to others.
package grammar

// TranscriptHeader begins the text that a guest downloads of a game whose secrets are not out yet. No program reads that.
const TranscriptHeader = "rules transcript 1"

// GoldenLines says how the lines of a golden file are written, by their keywords, but for those of a set-up.
var GoldenLines = map[string]string{
	"game":    "game NAME [PARAMETER=VALUE ...]",
	"case":    "case TITLE",
	"play":    "play TURN ...",
	"moves":   "moves [TURN ...]",
	"legal":   "legal TURN ...",
	"illegal": "illegal TURN ...",
	"refused": "refused TURN TEXT",
	"turn":    "turn PLAYER",
	"at":      "at POINT PLAYER [KIND], or at POINT empty",
	"expect":  "expect ENTRY ..., as in: expect white@a1,b2 black.king@- turn:white hand:white=2 counter=0",
	"sees":    "sees PLAYER ENTRY ...",
	"hidden":  "hidden PLAYER POINT or VARIABLE ...",
	"history": "history PLAYER TURN ...",
	"perft":   "perft DEPTH COUNT",
	"result":  "result ongoing, result draw, result PLAYER wins, result PLAYER and PLAYER win, or result PLAYER loses",
	"place":   "place PLAYER NUMBER",
	"reason":  "reason TEXT",
	"error":   "error TEXT",
	"score":   "score PLAYER NUMBER",
}

// SetUpLines are likewise those that set up a position.
var SetUpLines = map[string]string{
	"position": "position ENTRY ...",
	"board":    "board",
	"mover":    "mover PLAYER",
	"hand":     "hand PLAYER [KIND] N",
	"var":      "var NAME VALUE",
}
