// Package opponent chooses turns, knowing nothing of a game but its forms.
//
// A Bot (bot.go) has two searches. Monte Carlo tree search (mcts.go) evaluates positions by random playouts,
// and suits any number of players and dice. Alpha-beta (alphabeta.go) suits two players without dice, and needs
// an evaluation. That is a network that has been trained beforehand (training.go), or the script's own, or else a
// weighted sum of features of the position (features.go) whose weights are learnt from a few thousand quick games
// (td_learning.go). Statistics of random playouts (playout_stats.go) supply the initial weights. Quick games between
// the ways to search choose among them (trial.go). Where a game is small enough, the solver's tablebase narrows the
// search to the best turns (knowledge.go).
//
// Both searches step by decisions, and count their work in nodes: positions whose decisions they go through.
package opponent
