//go:build proofless

package strategy

import (
	"embed"
	"io/fs"
)

// Files has the proofs that the program has been handed.
var Files fs.FS = embed.FS{}
