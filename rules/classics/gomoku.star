"""Gomoku

Five in a Row. The players take turns to place a stone on an empty cell, black first. Exactly five of
your stones in an unbroken line win, along a rank, a file or a diagonal; six or more do not. A full
board is a draw.

These are the traditional rules, with no limits on the opening. With `overlines` it is freestyle
Gomoku, in which longer rows win too.
"""

load("@std/boards.star", "EAST", "NORTH", "NORTHEAST", "NORTHWEST", "grid")
load("@std/moves.star", "place")
load("@std/patterns.star", "has_row", "in_rows")
load("@std/sgf.star", "sgf")

size = param("size", 15, min = 5, max = 19, doc = "Cells on a side.")
overlines = param("overlines", False, doc = "A row of six or more wins too.")

STONE = piece("stone")
BOARD = grid(size)
TURN = place(STONE)

EXACTLY_FIVE = [in_rows(5, MINE, way) - in_rows(6, MINE, way) for way in [NORTH, EAST, NORTHEAST, NORTHWEST]]

ENDINGS = [
    win(when = has_row(5) and (overlines or EXACTLY_FIVE), reason = "{player} has five in a row"),
    draw(when = not EMPTY, reason = "the board is full"),
]

NOTATION = sgf(4)

game(players = ["black", "white"], board = BOARD, turn = TURN, endings = ENDINGS, notation = NOTATION)
