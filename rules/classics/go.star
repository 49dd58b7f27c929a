"""Go

Го. Black begins. A turn places a stone on an empty point, or is a pass. Stones of one colour that
are joined along the lines are a group, and the empty points next to it are its liberties.

After you place a stone, enemy groups with no liberty are removed. You may not leave a group of your
own with none (suicide), nor bring back any earlier arrangement of the stones (positional superko).

Two passes in a row end the game. Each player scores their stones, and the empty points from which
only their stones can be reached; white adds the komi. Stones are counted as they stand, so capture
dead ones before you pass. The higher score wins.

Files are lettered without a gap, so there is a file i. The usual letters, which have no I, are the
notation "GTP".
"""

load("@std/boards.star", "lattice")
load("@std/endings.star", "on_score", "repeated")
load("@std/moves.star", "PASS", "place")
load("@std/patterns.star", "surrounded", "territory")
load("@std/sgf.star", "gtp", "sgf")

size = param("size", 9, min = 9, max = 19, doc = "Lines in each direction.")
komi = param("komi", 7.5, min = -361.0, max = 361.0, doc = "Points added to white's score.")

STONE = piece("stone")
BOARD = lattice(size)
PASSES = var("passes", keep = "memory")

PLAY = sequence(
    place(STONE),
    clear(surrounded(ENEMY)),
    require(not surrounded(MINE), "a stone on {target} would have no liberty"),
    require(not repeated(2, whoever_moves = True), "a stone on {target} would bring back an earlier position"),
)

TURN = any_of(sequence(PLAY, PASSES.set(0)), sequence(PASS, PASSES.add(1)))
ENDINGS = [on_score(count(MINE | territory()), bonus = {"white": komi}, when = PASSES == 2, reason = "both players have passed")]

NOTATION = [gtp(), sgf(1, agreed = True)]

game(players = ["black", "white"], board = BOARD, turn = TURN, endings = ENDINGS, notation = NOTATION)
