"""Crazyhouse

Chess in which a captured piece changes sides and goes to its captor's hand. In place of a move, you
may drop a piece from your hand on any empty cell, also to give check or mate: knight@f3. A pawn may not
be dropped on the first or last rank. A piece that was promoted is a pawn again when it is captured.

A pawn that is dropped on its second rank may make a double step. A dropped rook cannot castle.
Everything else is as in chess: the moves, castling, en passant, promotion, checkmate and stalemate.

Source: the traditional rules.

Rulings: the game is drawn at the third occurrence of a position, hands included, and after fifty moves
each with no capture, drop or pawn move.
"""

load("@std/boards.star", "BACKWARD", "DIAGONAL", "DIAGONALLY_FORWARD", "EAST", "FAR_RANK", "FORWARD", "ORTHOGONAL", "WEST")
load("@std/boards.star", "files", "grid", "leaps", "my_ranks")
load("@std/endings.star", "STUCK", "repetition")
load("@std/hands.star", "drop", "to_hand")
load("@std/moves.star", "fly", "promote", "slide", "step")
load("@std/royal.star", "attacked", "vet_royal")
load("@std/san.star", "san", "uci")

quiet_moves = param("quiet_moves", 50, min = 2, max = 100, doc = "The moves each with no capture, drop or pawn move that draw the game.")

PAWN = piece("pawn", hand = 0, symbol = "P", glyph = "♟")
KNIGHT = piece("knight", hand = 0, symbol = "N", glyph = "♞")
BISHOP = piece("bishop", hand = 0, symbol = "B", glyph = "♝")
ROOK = piece("rook", hand = 0, symbol = "R", glyph = "♜")
QUEEN = piece("queen", hand = 0, symbol = "Q", glyph = "♛")
KING = piece("king", symbol = "K", glyph = "♚")
HAND = [PAWN, KNIGHT, BISHOP, ROOK, QUEEN]

BOARD = grid(8, chequered = True)
BACK_RANK = {ROOK: [1, 8], KNIGHT: [2, 7], BISHOP: [3, 6], QUEEN: [4], KING: [5]}
SETUP = {PAWN: my_ranks(2)} | {kind: my_ranks(1) & [files(n) for n in BACK_RANK[kind]] for kind in BACK_RANK}

PROMOTED = var("promoted", NOWHERE, per = "piece", show = True)
CASTLING = var("castling", points("a1 h1 a8 h8"))  # the rooks that may still castle
PASSED = var("en_passant", NOWHERE)  # the cell on which a pawn can be captured en passant
CLOCK = var("clock", keep = "memory")  # turns since a capture, a drop or a pawn move

def piece_moves(to):
    return any_of(step(KNIGHT, leaps(1, 2), to = to), slide(BISHOP | QUEEN, DIAGONAL, to = to), slide(ROOK | QUEEN, ORTHOGONAL, to = to), step(KING, to = to))

CAPTURE = any_of(step(PAWN, DIAGONALLY_FORWARD, to = ENEMY), piece_moves(ENEMY))
CHECK = attacked(KING & MINE, CAPTURE)
SAFE = require(not CHECK, "your king would be in check")
EN_PASSANT = step(PAWN, DIAGONALLY_FORWARD, to = PASSED, takes = shift(TARGET, BACKWARD))
TIDY_PASSED = when(not can(sequence(EN_PASSANT, SAFE)), PASSED.set(NOWHERE))
DOUBLE_STEP = sequence(fly(PAWN & my_ranks(2), to = shift(shift(ORIGIN, FORWARD) & EMPTY, FORWARD) & EMPTY), PASSED.set(shift(ORIGIN, FORWARD)), by(OPPONENT, TIDY_PASSED))
HOME_KING = KING & MINE & my_ranks(1) & files(5)

def castle(way):
    ready = ray(HOME_KING, way) & CASTLING & ROOK & MINE and not CHECK and can(sequence(step(KING, way), SAFE))
    landing = explained(when(ready, EMPTY), "castling needs an unmoved king and rook, and a clear way with no check on it")
    return sequence(fly(KING, to = shift(ORIGIN, way, steps = 2) & landing), clear(ray(TARGET, way) & ROOK), put(ROOK, shift(ORIGIN, way)))

END_RANKS = my_ranks(1) | FAR_RANK
TAKE = to_hand(any_of(CAPTURE, EN_PASSANT), HAND, promoted = {PAWN: PROMOTED})
DROP = drop(HAND, barred = {PAWN: END_RANKS})
QUIET_MOVE = sequence(any_of(piece_moves(EMPTY), castle(EAST), castle(WEST)), CLOCK.add(1), PASSED.set(NOWHERE))
LASTING_MOVE = sequence(any_of(sequence(any_of(step(PAWN, FORWARD), TAKE, DROP), PASSED.set(NOWHERE)), DOUBLE_STEP), CLOCK.set(0))
LOSE_RIGHTS = CASTLING.set(CASTLING - (my_ranks(1) - when(HOME_KING, ROOK & MINE)))
RIGHTS = sequence(LOSE_RIGHTS, by(OPPONENT, LOSE_RIGHTS))
PROMOTE = sequence(PROMOTED.add(TARGET & PAWN & FAR_RANK), promote(PAWN, [QUEEN, ROOK, BISHOP, KNIGHT], on = FAR_RANK))
TURN = sequence(any_of(QUIET_MOVE, LASTING_MOVE), SAFE, RIGHTS, PROMOTE)

ENDINGS = [
    lose(when = STUCK and CHECK, reason = "{player} is checkmated"),
    draw(when = STUCK, reason = "{player} is stalemated"),
    draw(when = CLOCK >= 2 * quiet_moves, reason = "%d moves have passed with no capture, drop or pawn move" % quiet_moves),
    repetition(3),
]
VET = sequence(RIGHTS, TIDY_PASSED, vet_royal(KING, CHECK), require(not PAWN & END_RANKS, "no pawn can stand on {target}"))

NOTATION = [san(CHECK, variant = ["Crazyhouse"]), uci(options = {"UCI_Variant": "crazyhouse"})]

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
