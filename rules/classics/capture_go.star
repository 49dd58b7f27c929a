"""Capture Go

Atari Go, by which Go is taught. The players take turns to place a stone on an empty point, black
first. Stones of one colour that are joined along the lines are a group, and a group that is next to
no empty point is captured. The first to capture wins.

You may not pass, nor leave a group of your own without an empty point beside it, unless your stone
captures. A player with no such turn loses.

These are the traditional rules. A game to more than one capture counts stones, and forbids a turn
that brings back an earlier position.
"""

load("@std/boards.star", "lattice")
load("@std/endings.star", "repeated", "stuck_loses")
load("@std/moves.star", "place")
load("@std/patterns.star", "surrounded")
load("@std/sgf.star", "gtp", "sgf")

size = param("size", 9, min = 3, max = 19, doc = "Points on a side.")
goal = param("goal", 1, min = 1, max = 20, doc = "The stones that a player must capture.")

STONE = piece("stone")
PRISONERS = var("prisoners", per = "player", keep = "memory", show = True)
BOARD = lattice(size)

TURN = sequence(
    place(STONE),
    let(surrounded(ENEMY), lambda dead: sequence(PRISONERS.add(count(dead)), clear(dead))),
    require(not surrounded(MINE), "your group would have no liberty"),
    require(goal == 1 or not repeated(2, whoever_moves = True), "this position has stood before"),
)

ENDINGS = [win(when = PRISONERS >= goal, reason = "{player} has captured enough"), stuck_loses()]

NOTATION = [gtp(), sgf(1, variant = "Capture Go")]

game(players = ["black", "white"], board = BOARD, turn = TURN, endings = ENDINGS, notation = NOTATION)
