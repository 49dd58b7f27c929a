"""Antichess

Losing chess. The pieces start, move and capture as in chess, with the double step and capture en
passant. If you can capture you must, though you choose among the captures. The king is a piece like
any other: there is no check and no castling, and a pawn may also become a king: e7-e8=king.

You win when you have no pieces left, or no move. The game is drawn at the third occurrence of a
position, and after fifty moves each with no capture or pawn move.

Source: the traditional, international rules.

Rulings: too little material, such as bishops on cells of different colours, does not end it sooner.
"""

load("@std/boards.star", "BACKWARD", "DIAGONAL", "DIAGONALLY_FORWARD", "FAR_RANK", "FORWARD", "ORTHOGONAL", "files", "grid", "leaps", "my_ranks")
load("@std/endings.star", "STUCK", "repetition")
load("@std/moves.star", "fly", "promote", "slide", "step")
load("@std/san.star", "san", "uci")

stalemate = param("stalemate", "wins", choices = ["wins", "draws", "fewer"], doc = "A player with pieces but no move wins, or draws, or whoever has fewer pieces wins.")

PAWN = piece("pawn", symbol = "P", glyph = "♟")
KNIGHT = piece("knight", symbol = "N", glyph = "♞")
BISHOP = piece("bishop", symbol = "B", glyph = "♝")
ROOK = piece("rook", symbol = "R", glyph = "♜")
QUEEN = piece("queen", symbol = "Q", glyph = "♛")
KING = piece("king", symbol = "K", glyph = "♚")

BOARD = grid(8, chequered = True)
BACK_RANK = {ROOK: [1, 8], KNIGHT: [2, 7], BISHOP: [3, 6], QUEEN: [4], KING: [5]}
SETUP = {PAWN: my_ranks(2)} | {kind: my_ranks(1) & [files(n) for n in BACK_RANK[kind]] for kind in BACK_RANK}

PASSED = var("en_passant", NOWHERE)  # the cell on which a pawn can be captured en passant
CLOCK = var("clock", keep = "memory")  # turns since a capture or a pawn move

def piece_moves(to):
    return any_of(step(KNIGHT, leaps(1, 2), to = to), slide(BISHOP | QUEEN, DIAGONAL, to = to), slide(ROOK | QUEEN, ORTHOGONAL, to = to), step(KING, to = to))

CAPTURE = any_of(step(PAWN, DIAGONALLY_FORWARD, to = ENEMY), piece_moves(ENEMY))
EN_PASSANT = step(PAWN, DIAGONALLY_FORWARD, to = PASSED, takes = shift(TARGET, BACKWARD))
DOUBLE_STEP = sequence(
    fly(PAWN & my_ranks(2), to = shift(shift(ORIGIN, FORWARD) & EMPTY, FORWARD) & EMPTY),
    PASSED.set(shift(ORIGIN, FORWARD)),
    when(not can(by(OPPONENT, EN_PASSANT)), PASSED.set(NOWHERE)),
)
TAKE = sequence(any_of(CAPTURE, EN_PASSANT), PASSED.set(NOWHERE), CLOCK.set(0))
MOVE = any_of(sequence(piece_moves(EMPTY), CLOCK.add(1)), sequence(any_of(step(PAWN, FORWARD), DOUBLE_STEP), CLOCK.set(0)))
TURN = sequence(first_of(TAKE, MOVE, because = "you must capture"), promote(PAWN, [QUEEN, ROOK, BISHOP, KNIGHT, KING], on = FAR_RANK))

DRAWN = draw(when = STUCK, reason = "{player} is stalemated")
STALEMATE = {
    "wins": [win(when = STUCK, reason = "{player} is stalemated")],
    "draws": [DRAWN],
    "fewer": [win(when = (STUCK or by(OPPONENT, STUCK)) and count(MINE) < count(ENEMY), reason = "{player} has fewer pieces at a stalemate"), DRAWN],
}
ENDINGS = [win(when = not MINE, reason = "{player} has lost every piece")] + STALEMATE[stalemate] + [
    draw(when = CLOCK >= 100, reason = "fifty moves have passed with no capture or pawn move"),
    repetition(3),
]

VET = sequence(
    PASSED.set(PASSED & EMPTY & my_ranks(-3) & shift(PAWN & ENEMY, FORWARD) & shift(PAWN & MINE, DIAGONALLY_FORWARD)),
    require(not PAWN & (my_ranks(1) | FAR_RANK), "no pawn can stand on {target}"),
)

NOTATION = [san(variant = ["Antichess", "Giveaway", "Suicide"]), uci(options = {"UCI_Variant": "antichess"})]

game(players = ["white", "black"], board = BOARD, setup = SETUP, turn = TURN, endings = ENDINGS, vet = VET, notation = NOTATION)
