"""Brazilian Draughts

International draughts on eight by eight. Each player has twelve men on the dark squares. White begins.

A man steps diagonally forward, and captures by jumping an enemy piece forward or backward. A king goes any
distance along a diagonal, also before and after the piece that it jumps. A man that ends its turn on the
far rank is crowned; one that only passes it in a capture is not.

If you can capture you must, and must take as many pieces as you can; a king counts as one. The pieces that are
jumped stay until the turn ends: they block the way, and none is jumped twice.

A player who cannot move, or has no pieces, loses.

Source: the traditional rules.

Rulings: the draws are those of russian_draughts. Routes that leave the same position are one turn.
"""

load("@games/russian_draughts", "JUMPED", "KING", "MAN_JUMP", "PREY")
load("@std/boards.star", "DIAGONAL")
load("@std/moves.star", "chain", "jump", "most_captures")
load("@std/pdn.star", "pdn")

LONG_JUMP = jump(KING, DIAGONAL, over = PREY, on_capture = JUMPED.add, long = True)

variant("@games/russian_draughts", CAPTURE = most_captures(sequence(any_of(chain(MAN_JUMP), chain(LONG_JUMP)), clear(JUMPED))), NOTATION = pdn(26, numbered = False))
