"""International Draughts

Международные шашки. Each player has twenty men on the dark squares of a board of ten by ten. White begins.

A man steps diagonally forward, and captures by jumping an enemy piece forward or backward. A king goes any
distance along a diagonal, also before and after the piece that it jumps. A man that ends its turn on the
far rank is crowned; one that only passes it in a capture is not.

If you can capture you must, and must take as many pieces as you can; a king counts as one. The pieces that are
jumped stay until the turn ends: they block the way, and none is jumped twice.

A player who cannot move, or has no pieces, loses. The game is drawn
- at the third occurrence of a position;
- after 25 moves each with no capture and no move of a man;
- after 16 moves each of a lone king against three pieces or fewer, one of them a king;
- after 5 moves each if those are two or fewer, or three while the lone king has the long diagonal to itself.

Source: the official rules of the FMJD, Annex 1.

Rulings: routes that take the same pieces and end on the same square are one turn. A draw needs no claim, and
a win with the last move stands. Canadian draughts, on twelve by twelve, has the same draws here.
"""

load("@std/boards.star", "DIAGONAL", "DIAGONALLY_FORWARD", "FAR_RANK", "dark_squares", "my_ranks", "point")
load("@std/endings.star", "STUCK", "repetition", "stuck_loses")
load("@std/moves.star", "chain", "jump", "most_captures", "promote", "slide", "step")
load("@std/pdn.star", "pdn")

size = param("size", 10, choices = [10, 12], doc = "The side of the board. With 12 it is Canadian draughts, and each has thirty men.")
giveaway = param("giveaway", False, doc = "A player who cannot move, or has no pieces, wins.")

MAN = piece("man")
KING = piece("king", shape = "crown")
JUMPED = var("jumped", NOWHERE, keep = "turn")

BOARD = dark_squares(size)
SETUP = {MAN: my_ranks(1, size // 2 - 1)}
LONG_DIAGONAL = points([point(n, n) for n in range(1, size + 1)])

def capture(kind, long):
    return jump(kind, DIAGONAL, over = ENEMY & explained(~JUMPED, "no piece is jumped twice"), long = long, on_capture = JUMPED.add)

MOVE = any_of(step(MAN, DIAGONALLY_FORWARD), slide(KING))
CAPTURE = most_captures(sequence(any_of(chain(capture(MAN, False)), chain(capture(KING, True))), clear(JUMPED)))

def lone_king(against, also = True):
    """Whether one player has only a king, and the other a king among no more than so many pieces."""
    mine = count(MINE) == 1 and MINE & KING and count(ENEMY) <= against and ENEMY & KING and also
    return mine or by(OPPONENT, mine)

# The turns in a row that were moves of kings, and that began in each of the two endgames.
KING_MOVES, LONG_ENDGAME, SHORT_ENDGAME = [var(name, keep = "memory") for name in ["king_moves", "long_endgame", "short_endgame"]]

def tick(clock, runs):
    return when(runs, clock.add(1), clock.set(0))

def timed(rule, clock, endgame):
    return let(endgame, lambda began_there: sequence(rule, tick(clock, began_there)))

PLAY = sequence(first_of(CAPTURE, MOVE), tick(KING_MOVES, not JUMPED and TARGET in KING), promote(MAN, KING, on = FAR_RANK))
ALONE_ON_DIAGONAL = MINE & LONG_DIAGONAL and not ENEMY & LONG_DIAGONAL
TURN = timed(timed(PLAY, LONG_ENDGAME, lone_king(3)), SHORT_ENDGAME, lone_king(2) or lone_king(3, ALONE_ON_DIAGONAL))

ENDINGS = [
    win(when = STUCK, reason = "no move is left for {player}") if giveaway else stuck_loses(),
    repetition(3),
    draw(when = KING_MOVES >= 50, reason = "25 moves have passed with no capture or move of a man"),
    draw(when = LONG_ENDGAME >= 32, reason = "a lone king has held out for 16 moves"),
    draw(when = SHORT_ENDGAME >= 10, reason = "a lone king has held out for 5 moves"),
]
VET = require(not (MAN & MINE & FAR_RANK | MAN & ENEMY & my_ranks(1)), "the man on {target} would have been crowned")

NOTATION = pdn(20 if size == 10 else 27, win = "2-0")

game(
    players = ["white", "black"],
    board = BOARD,
    setup = SETUP,
    turn = TURN,
    endings = ENDINGS,
    vet = VET,
    merge_routes = True,
    notation = NOTATION,
)
