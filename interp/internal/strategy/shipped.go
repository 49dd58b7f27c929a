//go:build !proofless

package strategy

import "embed"

// Files has the proofs that come with the program.
//
//go:embed shipped/*.proof
var Files embed.FS
