"""Shatranj

The chess of Persia and the Arab world. Every piece captures by landing on an enemy piece. The king,
rook and knight move as in chess. The ferz (♛) steps diagonally. An alfil (♝) leaps exactly two cells
diagonally, whatever stands between. A pawn steps forward, captures diagonally forward, and becomes a
ferz on the far rank. There is no double step and no castling.

No turn may leave your king in check. A player with no turn loses, in check or not. So does a player
who is left with a bare king, unless it bares the other king on the very next turn, which draws.

Source: the traditional rules.

Rulings: the kings start on the d file. So that every game ends, it is drawn at the third occurrence
of a position, and after seventy moves each with no capture or pawn move.
"""

load("@std/boards.star", "DIAGONAL", "DIAGONALLY_FORWARD", "FAR_RANK", "FORWARD", "ORTHOGONAL", "files", "grid", "leaps", "my_ranks")
load("@std/endings.star", "MY_TURN", "STUCK", "repetition", "stuck_loses")
load("@std/moves.star", "promote", "slide", "step")
load("@std/royal.star", "attacked", "vet_royal")
load("@std/san.star", "san", "uci")

bare_king = param("bare_king", "may_answer", choices = ["may_answer", "loses", "plays_on"], doc = "A bare king loses unless it bares the other, or at once as in Medina, or not at all.")

PAWN = piece("pawn", symbol = "P", glyph = "♟")
KNIGHT = piece("knight", symbol = "N", glyph = "♞")
ALFIL = piece("alfil", symbol = "A", glyph = "♝")
ROOK = piece("rook", symbol = "R", glyph = "♜")
FERZ = piece("ferz", symbol = "F", glyph = "♛")
KING = piece("king", symbol = "K", glyph = "♚")

BOARD = grid(8)
BACK_RANK = {ROOK: [1, 8], KNIGHT: [2, 7], ALFIL: [3, 6], KING: [4], FERZ: [5]}
SETUP = {PAWN: my_ranks(2)} | {kind: my_ranks(1) & [files(n) for n in BACK_RANK[kind]] for kind in BACK_RANK}

def piece_moves(to):
    return any_of(step(KNIGHT, leaps(1, 2), to = to), step(ALFIL, leaps(2, 2), to = to), step(FERZ, DIAGONAL, to = to), slide(ROOK, ORTHOGONAL, to = to), step(KING, to = to))

CAPTURE = any_of(step(PAWN, DIAGONALLY_FORWARD, to = ENEMY), piece_moves(ENEMY))
CHECK = attacked(KING & MINE, CAPTURE)
SAFE = require(not CHECK, "your king would be in check")

CLOCK = var("clock", keep = "memory")  # turns since a capture or a pawn move
MOVE = any_of(sequence(piece_moves(EMPTY), CLOCK.add(1)), sequence(any_of(step(PAWN, FORWARD), CAPTURE), CLOCK.set(0)))
TURN = sequence(MOVE, SAFE, promote(PAWN, FERZ, on = FAR_RANK))

CAN_ANSWER = bare_king == "may_answer" and MY_TURN and count(ENEMY - KING) == 1 and can(sequence(CAPTURE, SAFE))
ENDINGS = [
    lose(when = STUCK and CHECK, reason = "{player} is checkmated"),
    stuck_loses(),
    draw(when = ~EMPTY in KING, reason = "both kings are bare"),
    lose(when = bare_king != "plays_on" and MINE in KING and not CAN_ANSWER, reason = "{player}'s king is bare"),
    draw(when = CLOCK >= 140, reason = "seventy moves have passed with no capture or pawn move"),
    repetition(3),
]
VET = sequence(vet_royal(KING, CHECK), require(not PAWN & (my_ranks(1) | FAR_RANK), "no pawn can stand on {target}"))

LETTERS = {"alfil": "B", "ferz": "Q"}  # as other programs have them
NOTATION = [san(CHECK, letters = LETTERS, variant = ["Shatranj"]), uci(letters = LETTERS, options = {"UCI_Variant": "shatranj"})]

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
