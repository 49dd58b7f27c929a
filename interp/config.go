package interp

import (
	"io/fs"

	"example.org/rules/dsl"
)

// Config says how to load a game. The zero Config gives the script's defaults.
type Config struct {
	// Params sets parameters, with their values as a user types them.
	Params map[string]string
	// Folders are where the script may load files from, besides its own folder.
	Folders []string
	// Print receives what the script prints, and its place as "file:line:column". It may be called from
	// several goroutines. If it is nil, the text is dropped.
	Print func(place, text string)
	// Warn receives each warning once: something in the script that works, but likely not as its author means.
	// Most come as it loads, and those of plain functions in play, from any goroutine. See [Game.Warnings].
	Warn func(*dsl.Error)
	// Limits stop endless loops and recursion.
	Limits Limits
	// Monitor, if not nil, is told whenever the script runs.
	Monitor Monitor
	// Cover makes the game note which lines of its script have run, for "rules test --cover".
	Cover bool
	// FS, if not nil, takes the place of the disk: for text that is not saved yet, or where there is no disk.
	// Its top is both the root and the current folder. A link that leads out of it leads nowhere.
	FS fs.FS
	// Notation says how people see and type the game. By default they see the script's first notation, unless that gives
	// a point the canonical name of another. With "own", or a notation's name, they see it in any case, and its reading
	// of a text goes before a short form. With "canonical" they never see one.
	Notation string
}

// Monitor lets a supervising process tell the time and memory that a script takes from those of the program
// around it. Enter is called before each stretch of Starlark, in loading and in play, and Leave after it with
// the same ticket. Stretches may nest, and run on several goroutines at once.
type Monitor interface {
	Enter(file string) (ticket int)
	Leave(ticket int)
}

// Limits bound a script. A zero field stands for a default that is far above what a game needs. A step is
// one call, or one round of a loop.
type Limits struct {
	FileSize  int // bytes in one file
	Nesting   int // depth of nested expressions and blocks
	Loads     int // files that are run
	Depth     int // calls in progress
	Range     int // numbers in one range()
	LoadSteps int // steps to load the script
	CallSteps int // steps in one call of a plain function during play
}

// Param is a parameter of a game. Its values are all of one type: bool, int, float64 or string.
// [fmt.Sprint] writes one as [Config.Params] takes it.
type Param struct {
	Name, Doc      string
	Type           string // "bool", "int", "float" or "string"
	Default, Value any
	Choices        []any  // nil if the script lists none
	Min, Max       any    // nil if there is no such bound
	Allowed        string // what it may be, in words
}
