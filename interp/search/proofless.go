//go:build proofless

package search

import (
	"io/fs"

	"example.org/rules/interp/internal/strategy"
)

// UseProofs takes the files shipped/*.proof for those that come with the program. It exists only in the engine of
// an exported page, which is built without them, and carries those of its own games.
func UseProofs(files fs.FS) { strategy.Files = files }
