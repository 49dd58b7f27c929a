"""Los Alamos Chess

Chess on six files and six ranks, with no bishops, as a computer played it in 1956. Every piece captures
by landing on an enemy piece. A rook slides along ranks and files, and the queen along diagonals too. The
king steps in any direction. A knight leaps two cells one way and one at a right angle.

A pawn steps forward, and captures diagonally forward. On the far rank it becomes a queen, rook or
knight: b5-b6=queen. There is no double step, no capture en passant and no castling.

No turn may leave your king in check. A player with no turn loses if in check, and otherwise the game
is drawn.

Source: the traditional rules.

Rulings: as in chess, the game is drawn at the third occurrence of a position, and after fifty moves
each with no capture or pawn move.
"""

load("@std/boards.star", "DIAGONALLY_FORWARD", "FAR_RANK", "FORWARD", "ORTHOGONAL", "files", "grid", "leaps", "my_ranks")
load("@std/endings.star", "STUCK", "repetition")
load("@std/moves.star", "promote", "slide", "step")
load("@std/royal.star", "attacked", "vet_royal")
load("@std/san.star", "san", "uci")

PAWN = piece("pawn", symbol = "P", glyph = "♟")
KNIGHT = piece("knight", symbol = "N", glyph = "♞")
ROOK = piece("rook", symbol = "R", glyph = "♜")
QUEEN = piece("queen", symbol = "Q", glyph = "♛")
KING = piece("king", symbol = "K", glyph = "♚")

BOARD = grid(6, chequered = True)
BACK_RANK = {ROOK: [1, 6], KNIGHT: [2, 5], QUEEN: [3], KING: [4]}
SETUP = {PAWN: my_ranks(2)} | {kind: my_ranks(1) & [files(n) for n in BACK_RANK[kind]] for kind in BACK_RANK}

def piece_moves(to):
    return any_of(step(KNIGHT, leaps(1, 2), to = to), slide(ROOK, ORTHOGONAL, to = to), slide(QUEEN, to = to), step(KING, to = to))

CAPTURE = any_of(step(PAWN, DIAGONALLY_FORWARD, to = ENEMY), piece_moves(ENEMY))
CHECK = attacked(KING & MINE, CAPTURE)
CLOCK = var("clock", keep = "memory")  # turns since a capture or a pawn move
MOVE = any_of(sequence(piece_moves(EMPTY), CLOCK.add(1)), sequence(any_of(step(PAWN, FORWARD), CAPTURE), CLOCK.set(0)))
TURN = sequence(MOVE, require(not CHECK, "your king would be in check"), promote(PAWN, [QUEEN, ROOK, KNIGHT], on = FAR_RANK))

ENDINGS = [
    lose(when = STUCK and CHECK, reason = "{player} is checkmated"),
    draw(when = STUCK, reason = "{player} is stalemated"),
    draw(when = CLOCK >= 100, reason = "fifty moves have passed with no capture or pawn move"),
    repetition(3),
]
VET = sequence(vet_royal(KING, CHECK), require(not PAWN & (my_ranks(1) | FAR_RANK), "no pawn can stand on {target}"))

NOTATION = [san(CHECK, variant = ["LosAlamos"]), uci(options = {"UCI_Variant": "losalamos"})]

game(
    players = ["white", "black"],
    board = BOARD,
    setup = SETUP,
    turn = TURN,
    endings = ENDINGS,
    vet = VET,
    announcements = {"{player} is in check": CHECK},
    notation = NOTATION,
)
