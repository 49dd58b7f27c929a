// Package interp loads board games from Starlark scripts, and plays them.
//
// [Load] gives a [Game], which is immutable and may be shared by any number of goroutines. A [State] is one
// game in progress, and belongs to one goroutine at a time, even for reading.
//
// # Turns and decisions
//
// A turn is what is written down: "a1-a2", "a1xa3xc3", "@d1,xd2". It is a sequence of decisions by one
// chooser, such as each jump of a chain, or which piece to remove. [State.Play] takes whole turns, and
// [State.Decide] one decision at a time, which suits a game with thousands of turns in a position. Dice are
// the turns of the player [Chance], and a player may have several turns running.
//
// # Secrets
//
// A State is the whole truth. Where a game [Game.HasSecrets], show a player only their [State.View]. Players who
// choose at once do so one after another, and see each other's choices when all have chosen.
//
// # Errors
//
// A turn that is refused gives a [*TurnError]. A mistake in a script or a position gives a
// [*example.org/rules/dsl.Error], with the place and the likely fix. Some mistakes in a script show only in
// play, such as a function that fails, or a player who has no turn when no ending holds: see [State.Err].
//
// # Scripts from strangers
//
// A script has no access to the network, the clock or the environment. It reads no files except the scripts
// that it loads: the library, the shipped games, and those under its own folder or [Config.Folders]. Endless
// loops and recursion end in an error at the [Limits].
//
// That does not bound memory or time. One Starlark operation, such as [0] * (1 << 29), can take all the
// memory or stack of the process, which Go cannot recover from, or run for hours, and nothing inside the
// process can interrupt it. To run scripts that you do not trust, use this package in a child process whose
// memory and time you watch, as the rules command does.
package interp
