"""Capablanca Chess

Chess on ten files and eight ranks, with two more pieces and pawns each. The archbishop (A) moves as a
bishop or a knight, and the chancellor (C) as a rook or a knight. A pawn may also become either of them.

To castle, the king goes three cells toward a rook, and the rook to the last cell that it crossed:
f1-i1 or f1-c1. Neither may have moved, the cells between them must be empty, and the king may not castle
out of check or through it.

Everything else is as in chess: the other moves, en passant, checkmate, stalemate, and the draws by
repetition and after fifty moves.

Source: the traditional rules, in their last form.

Rulings: too little material does not end the game sooner.
"""

load("@std/boards.star", "BACKWARD", "DIAGONAL", "DIAGONALLY_FORWARD", "EAST", "FAR_RANK", "FORWARD", "ORTHOGONAL", "WEST")
load("@std/boards.star", "files", "grid", "leaps", "my_ranks", "opposite")
load("@std/endings.star", "STUCK", "repetition")
load("@std/moves.star", "fly", "promote", "slide", "step")
load("@std/royal.star", "attacked", "vet_royal")
load("@std/san.star", "san", "uci")

ARRAYS = {"capablanca": "RNABQKBCNR", "bird": "RNBCQKABNR"}
array = param("array", "capablanca", choices = list(ARRAYS), doc = "The first rank: RNABQKBCNR, or the older RNBCQKABNR.")

PAWN = piece("pawn", symbol = "P", glyph = "♟")
KNIGHT = piece("knight", symbol = "N", glyph = "♞")
BISHOP = piece("bishop", symbol = "B", glyph = "♝")
ROOK = piece("rook", symbol = "R", glyph = "♜")
QUEEN = piece("queen", symbol = "Q", glyph = "♛")
KING = piece("king", symbol = "K", glyph = "♚")
ARCHBISHOP = piece("archbishop", symbol = "A", glyph = "A", shape = "disc")
CHANCELLOR = piece("chancellor", symbol = "C", glyph = "C", shape = "square")
OFFICERS = {"Q": QUEEN, "C": CHANCELLOR, "A": ARCHBISHOP, "R": ROOK, "B": BISHOP, "N": KNIGHT}

BOARD = grid(10, 8, chequered = True)
SETUP = {kind: my_ranks(1) & [files(n + 1) for n in range(10) if ARRAYS[array][n] == letter] for letter, kind in OFFICERS.items()}
HOME = my_ranks(1) & files(6)
SETUP |= {PAWN: my_ranks(2), KING: HOME}
CASTLING = var("castling", points("a1 j1 a8 j8"))  # the rooks that may still castle
PASSED = var("en_passant", NOWHERE)  # the cell on which a pawn can be captured en passant
CLOCK = var("clock", keep = "memory")  # turns since a capture or a pawn move

def piece_moves(to):
    leap = step(KNIGHT | ARCHBISHOP | CHANCELLOR, leaps(1, 2), to = to)
    return any_of(leap, slide(BISHOP | ARCHBISHOP | QUEEN, DIAGONAL, to = to), slide(ROOK | CHANCELLOR | QUEEN, ORTHOGONAL, to = to), step(KING, to = to))

CAPTURE = any_of(step(PAWN, DIAGONALLY_FORWARD, to = ENEMY), piece_moves(ENEMY))
CHECK = attacked(KING & MINE, CAPTURE)
SAFE = require(not CHECK, "your king would be in check")
EN_PASSANT = step(PAWN, DIAGONALLY_FORWARD, to = PASSED, takes = shift(TARGET, BACKWARD))
TIDY_PASSED = when(not can(sequence(EN_PASSANT, SAFE)), PASSED.set(NOWHERE))
DOUBLE_STEP = sequence(fly(PAWN & my_ranks(2), to = shift(shift(ORIGIN, FORWARD) & EMPTY, FORWARD) & EMPTY), PASSED.set(shift(ORIGIN, FORWARD)), by(OPPONENT, TIDY_PASSED))

def castle(way):
    ready = ray(KING & MINE & HOME, way) & CASTLING & ROOK & MINE and can(sequence(put(KING, [shift(HOME, way, steps = n) for n in [1, 2]]), SAFE))
    landing = explained(when(ready, EMPTY), "castling needs an unmoved king and rook, and a clear way with no check on it")
    return sequence(fly(KING, to = shift(ORIGIN, way, steps = 3) & landing), clear(ray(TARGET, way) & ROOK), put(ROOK, shift(TARGET, opposite(way))))

QUIET_MOVE = sequence(any_of(piece_moves(EMPTY), castle(EAST), castle(WEST)), CLOCK.add(1), PASSED.set(NOWHERE))
LASTING_MOVE = sequence(any_of(sequence(any_of(step(PAWN, FORWARD), CAPTURE, EN_PASSANT), PASSED.set(NOWHERE)), DOUBLE_STEP), CLOCK.set(0))
LOSE_RIGHTS = CASTLING.set(CASTLING - (my_ranks(1) - when(KING & MINE & HOME, ROOK & MINE)))
RIGHTS = sequence(LOSE_RIGHTS, by(OPPONENT, LOSE_RIGHTS))
TURN = sequence(any_of(QUIET_MOVE, LASTING_MOVE), SAFE, RIGHTS, promote(PAWN, OFFICERS.values(), on = FAR_RANK))

ENDINGS = [
    lose(when = STUCK and CHECK, reason = "{player} is checkmated"),
    draw(when = STUCK, reason = "{player} is stalemated"),
    draw(when = CLOCK >= 100, reason = "fifty moves have passed with no capture or pawn move"),
    repetition(3),
]
VET = sequence(RIGHTS, TIDY_PASSED, vet_royal(KING, CHECK), require(not PAWN & (my_ranks(1) | FAR_RANK), "no pawn can stand on {target}"))

NOTATION = [san(CHECK, variant = ["Capablanca"]), uci(options = {"UCI_Variant": "capablanca"})]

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
