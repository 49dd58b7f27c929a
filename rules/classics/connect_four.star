"""Connect Four

Четыре в ряд. The board stands upright, so a disc falls to the lowest empty cell of its file: @d1.

The first to have four discs next to each other on a rank, file or diagonal wins. A full board
with no such row is a draw.
"""

load("@std/boards.star", "NORTH", "grid", "ranks")
load("@std/moves.star", "place")
load("@std/notations.star", "column_numbers")
load("@std/patterns.star", "has_row")

width = param("width", 7, min = 1, max = 26, doc = "Files of the board.")
height = param("height", 6, min = 1, max = 26, doc = "Ranks of the board.")

DISC = piece("disc", symbol = {"red": "R", "yellow": "Y"})
BOARD = grid(width, height)
TURN = place(DISC, to = explained(ranks(1) | shift(DISC, NORTH), "a disc cannot rest on {target}, with nothing below it"))
ENDINGS = [win(when = has_row(4), reason = "{player} has four in a row"), draw(when = not EMPTY, reason = "the board is full")]

NOTATION = column_numbers()

game(players = ["red", "yellow"], board = BOARD, turn = TURN, endings = ENDINGS, notation = NOTATION)
