"""Dark Chess

Chess in which you see only your own pieces, and the cells to which they can move. A cell on which a
pawn is blocked stays dark. A pawn that you can capture en passant shows.

There is no check: a king may stand, pass or castle under attack, and you are not told of it. Capture
the king to win. The game is drawn if a player has no move, at the third occurrence of a position, and
after fifty moves each with no capture or pawn move. The pieces move as in chess.
"""

load("@games/chess", "BISHOP", "CASTLING", "CLOCK", "KING", "KNIGHT", "PASSED", "PAWN", "QUEEN", "ROOK")
load("@std/boards.star", "ANY_DIRECTION", "BACKWARD", "DIAGONAL", "DIAGONALLY_FORWARD", "FAR_RANK", "FORWARD", "ORTHOGONAL", "leaps", "my_ranks")
load("@std/endings.star", "STUCK", "repetition")
load("@std/secrets.star", "fog", "secret", "shown_at_end")

AHEAD = shift(PAWN & MINE, FORWARD) & EMPTY
EN_PASSANT = PASSED & my_ranks(-3)
SIGHT = [
    MINE,
    ray((BISHOP | QUEEN) & MINE, DIAGONAL),
    ray((ROOK | QUEEN) & MINE, ORTHOGONAL),
    shift(KNIGHT & MINE, leaps(1, 2)),
    shift(KING & MINE, ANY_DIRECTION),
    AHEAD | shift(AHEAD & my_ranks(3), FORWARD) & EMPTY,
    shift(PAWN & MINE, DIAGONALLY_FORWARD) & ENEMY,
    EN_PASSANT | shift(EN_PASSANT, BACKWARD),
]
HIDDEN = [fog(~points(SIGHT)), secret(CLOCK), secret(CASTLING, on = FAR_RANK), secret(PASSED, on = my_ranks(3)), shown_at_end()]

ENDINGS = [
    lose(when = not KING & MINE, reason = "{player}'s king is captured"),
    draw(when = STUCK, reason = "{player} has no move"),
    draw(when = CLOCK >= 100, reason = "fifty moves have passed with no capture or pawn move"),
    repetition(3),
]

WORTH = {PAWN: 20, KNIGHT: 60, BISHOP: 60, ROOK: 100, QUEEN: 180}
EVALUATION = sum([worth * count(kind & MINE) for kind, worth in WORTH.items()]) + count(points(SIGHT))

# The endings of chess after its fourth are those that its parameters add.
CHESS = variant("@games/chess", CHECK = False, ENDINGS = change(lambda endings: ENDINGS + endings[4:]), NOTATION = None)
CHESS.replace(hidden = HIDDEN, evaluation = EVALUATION, announcements = {}, vet = None)
