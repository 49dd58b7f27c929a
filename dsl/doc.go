// Package dsl reads and writes the small notations around a game: turns,
// positions, board diagrams, golden files and saved games; and the files of
// other programs, PGN, PDN, SGF and EPD.
//
// It knows no rules. It says whether a text is well formed and what its parts
// are; package interp says whether they make sense in a game. Every mistake in
// a text is reported as an [*Error].
package dsl
