"""Hex

Гекс, invented by Piet Hein and again by John Nash. The players take turns to place a stone on any
empty cell of a rhombus of hexagons. Black begins, and wins by joining the first rank to the last
(the shaded sides) with a chain of stones. White wins by joining the first file to the last.
There are no draws.

With the parameter `swap`, white may answer the first stone with `swap`: it is replaced by a white
stone on the mirrored cell, with file and rank exchanged.
"""

load("@std/boards.star", "annotated", "file_and_rank", "files", "hexagons", "point", "ranks")
load("@std/moves.star", "action", "place")
load("@std/patterns.star", "connects")
load("@std/sgf.star", "sgf")

size = param("size", 11, min = 2, max = 26, doc = "Cells along each side.")
swap = param("swap", False, doc = "White may take over the first stone.")

STONE = piece("stone")
BLACK_SIDES = [point(file, rank) for file in range(1, size + 1) for rank in (1, size)]
BOARD = annotated(hexagons(size), shades = {name: "dark" for name in BLACK_SIDES})

def mirror(s):
    """Replaces the only stone by one of mine, with its file and rank exchanged."""
    file, rank = file_and_rank(s.get(ENEMY)[0])
    s.clear(ENEMY)
    s.put(STONE, point(rank, file))

SWAP = only_if(count(STONE) == 1 and ENEMY, sequence(action("swap"), mirror), "only the first stone may be swapped")
TURN = {"black": place(STONE), "white": any_of(place(STONE), SWAP) if swap else place(STONE)}

ENDINGS = [
    win("black", when = connects(ranks(1), ranks(-1)), reason = "black has joined the first rank to the last"),
    win("white", when = connects(files(1), files(-1)), reason = "white has joined the first file to the last"),
]

NOTATION = sgf(11)

game(players = ["black", "white"], board = BOARD, turn = TURN, endings = ENDINGS, notation = NOTATION)
