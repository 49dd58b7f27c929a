// Package page answers the questions of the page that plays games in a browser.
//
// It knows no transport, and needs a disk only if its scripts are on one. It keeps no games either: each
// [Request] carries the whole game, so whoever holds that, a page's address or a server, may ask. Every answer
// about a game with secrets is made from the view of the one who asks.
package page

import "strconv"

// A Question is what a page wants to know about a game.
type Question string

// The questions. Each has a value in JSON for its answer, which the page's api.js describes.
const (
	Summary Question = "summary" // what the gallery shows
	View    Question = "view"    // all that the page shows
	Think   Question = "think"   // the computer's turn, or a roll of the dice
	Review  Question = "review"  // the chances in a position, and what the last turn cost
	Save    Question = "save"    // the text of a saved game
	Golden  Question = "golden"  // the text of a golden file
	Restore Question = "restore" // what has changed since a game was saved; see [Catalog.Open]
	Import  Question = "import"  // a game of another program's file, by this script
)

// Game is a game in progress, as a page holds it.
type Game struct {
	Params map[string]string `json:"params"`
	Seats  map[string]string `json:"seats"` // the level of each player who is not a person
	Start  string            `json:"start"` // a one-line position, or empty
	Turns  []string          `json:"turns"`
	At     int               `json:"at"`    // how many of the turns are on the board
	Steps  []string          `json:"steps"` // the decisions made so far in the next turn

	Resigned string `json:"resigned,omitempty"` // the player who gave up after the last of the turns
}

// A Request is a question about a game.
type Request struct {
	Question Question `json:"-"`
	Game

	Level string `json:"level"` // to think at
	Auto  bool   `json:"auto"`  // the turn that is thought of is played, and not told

	// A game with secrets is held under a name. With Begin the name is new, and the game is the request's own. Otherwise
	// its host fills in Kept, and with Latest all of those turns are on the board.
	Held   string `json:"held"`
	Begin  bool   `json:"begin"`
	Latest bool   `json:"latest"`
	Kept   *Kept  `json:"kept"`
	As     string `json:"as"` // the person who has the screen, or in a finished game [interp.Referee]

	Action

	// A view has the board turned clockwise by so many quarters. If Near is set, it has instead the side nearest of the
	// guest, or of the first person who plays the computer.
	Turned int  `json:"turned"`
	Near   bool `json:"near"`

	// No page can set the rest.
	Table  *Table `json:"-"`
	Upload `json:"-"`
}

// An Upload is a file that a person wants to open.
type Upload struct {
	File   string
	Data   []byte
	From   string // the ID of the game whose page it was opened in, or ""
	Number int    // of the game in a file of several; 0 is the first
}

// UploadOf reads the query of the route "open".
func UploadOf(query interface{ Get(string) string }, data []byte) Upload {
	number, _ := strconv.Atoi(query.Get("number")) // it may be left out
	return Upload{query.Get("name"), data, query.Get("from"), number}
}

// An Action is at most one thing to do. A view is of the game after it.
type Action struct {
	Decide  string   `json:"decide"`
	Play    string   `json:"play"`
	Attempt *Attempt `json:"attempt"`
	Roll    bool     `json:"roll"`
	Resign  string   `json:"resign"` // for this player
	Edit    *Edit    `json:"edit"`
}

// A Table says that a server holds the game, and that the view is for a guest.
type Table struct {
	Seat     string   // the only player for whom the action may be done
	TakeBack string   // the player whose latest turn is to be dropped, which the others have agreed to
	Steps    []string // of the turn in progress, if the game has secrets
	File     string   // where the game is saved
	New      bool     // it is not there yet
}

// An Attempt is a move or a touch that is not among the decisions. It is carried out if it can mean only one thing,
// such as a whole chain of jumps, and is otherwise refused with the reason. Origin may be empty.
type Attempt struct {
	Origin string `json:"origin"`
	Target string `json:"target"`
}

// Searches reports whether the answer may keep a processor busy for a while.
func (r Request) Searches() bool {
	return r.Question == Review || r.Question == Think && r.Level != rollLevel
}
