"""Pool Checkers

American pool. Each player has twelve men on the dark squares. Black begins, from rank 1.

A man steps diagonally forward, and captures by jumping an enemy piece forward or backward. A king goes any
distance along a diagonal, also before and after the piece that it jumps. A man that ends its turn on the
far rank is crowned; one that only passes it in a capture is not.

If you can capture you must, and the piece must jump on while it can; you may choose any such sequence.
A king must land where it can jump on, if there is such a square. The pieces that are jumped stay until the
turn ends: they block the way, and none is jumped twice.

A player who cannot move, or has no pieces, loses. Three kings against a lone king must win within 13
moves, or the game is drawn.

Source: the rules of play of the American Pool Checker Association, at americanpoolcheckers.us, and Wikipedia.

Rulings: the 13 moves are each player's. The third occurrence of a position is a draw. Routes that leave the
same position are one turn.
"""

load("@games/russian_draughts", "CROWN", "JUMPED", "KING", "KING_JUMP", "LONE_KING", "MAN_JUMP", "MOVE")
load("@std/moves.star", "chain")
load("@std/pdn.star", "pdn")

THREE_TO_ONE = LONE_KING and count(ENEMY) == 3 and ENEMY in KING
HUNT = var("hunt", keep = "memory")  # the turns that began with three kings against one

PLAY = sequence(first_of(sequence(any_of(chain(MAN_JUMP), chain(KING_JUMP)), clear(JUMPED)), MOVE), CROWN)

variant(
    "@games/russian_draughts",
    TURN = let(THREE_TO_ONE or by(OPPONENT, THREE_TO_ONE), lambda hunting: sequence(PLAY, when(hunting and not JUMPED, HUNT.add(1), HUNT.set(0)))),
    DRAWS = [draw(when = HUNT >= 26, reason = "a lone king has held out for 13 moves")],
    NOTATION = pdn(23),
).replace(players = ["black", "white"])
