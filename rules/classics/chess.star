"""Chess

Шахматы. Every piece captures by landing on an enemy piece. A rook slides along ranks and files, a
bishop along diagonals, and a queen along both. A king steps in any direction. A knight leaps two
cells one way and one at a right angle. A turn is written by its two cells: g1-f3.

A pawn steps forward, or two cells from its starting rank, and captures diagonally forward. On the
turn after a double step it may be captured en passant, as if it had made one step: e5xd6. On the
far rank it becomes a queen, rook, bishop or knight: e7-e8=queen.

To castle, the king goes two cells toward a rook, and the rook to the cell that it crossed: e1-g1.
Neither may have moved, the cells between them must be empty, and the king may not castle out of
check or through it.

No turn may leave your king in check. A player with no turn loses if in check, and otherwise the
game is drawn. It is also drawn, with no claim needed, at the third occurrence of a position and
after fifty moves each with no capture or pawn move.

With `dead_material`, it is also drawn as soon as neither side has the pieces to mate: besides the
kings there is nothing, or one knight, or only bishops that all stand on cells of one colour.
"""

load("@std/boards.star", "BACKWARD", "DIAGONAL", "DIAGONALLY_FORWARD", "EAST", "FAR_RANK", "FORWARD", "ORTHOGONAL", "WEST")
load("@std/boards.star", "file_and_rank", "files", "grid", "leaps", "my_ranks")
load("@std/endings.star", "STUCK", "repetition")
load("@std/moves.star", "fly", "promote", "slide", "step")
load("@std/san.star", "san", "uci")

dead_material = param("dead_material", False, doc = "The game is drawn when neither side has the pieces to mate.")

PAWN = piece("pawn", symbol = "P", glyph = "♟")
KNIGHT = piece("knight", symbol = "N", glyph = "♞")
BISHOP = piece("bishop", symbol = "B", glyph = "♝")
ROOK = piece("rook", symbol = "R", glyph = "♜")
QUEEN = piece("queen", symbol = "Q", glyph = "♛")
KING = piece("king", symbol = "K", glyph = "♚")

BOARD = grid(8, chequered = True)
BACK_RANK = {ROOK: [1, 8], KNIGHT: [2, 7], BISHOP: [3, 6], QUEEN: [4], KING: [5]}
SETUP = {PAWN: my_ranks(2)} | {kind: my_ranks(1) & [files(n) for n in BACK_RANK[kind]] for kind in BACK_RANK}

CASTLING = var("castling", points("a1 h1 a8 h8"))  # the rooks that may still castle
PASSED = var("en_passant", NOWHERE)  # the cell on which a pawn can be captured en passant
CLOCK = var("clock", keep = "memory")  # turns since a capture or a pawn move

def piece_moves(to):
    return any_of(step(KNIGHT, leaps(1, 2), to = to), slide(BISHOP | QUEEN, DIAGONAL, to = to), slide(ROOK | QUEEN, ORTHOGONAL, to = to), step(KING, to = to))

CAPTURE = any_of(step(PAWN, DIAGONALLY_FORWARD, to = ENEMY), piece_moves(ENEMY))
CHECK = can(only(by(OPPONENT, CAPTURE), target = KING & MINE))
SAFE = require(not CHECK, "your king would be in check")

EN_PASSANT = step(PAWN, DIAGONALLY_FORWARD, to = PASSED, takes = shift(TARGET, BACKWARD))

DOUBLE_STEP = sequence(
    fly(PAWN & my_ranks(2), to = shift(shift(ORIGIN, FORWARD) & EMPTY, FORWARD) & EMPTY),
    PASSED.set(shift(ORIGIN, FORWARD)),
    when(not can(by(OPPONENT, sequence(EN_PASSANT, SAFE))), PASSED.set(NOWHERE)),
)

def castle(way):
    ready = ray(KING & MINE & my_ranks(1) & files(5), way) & CASTLING & ROOK & MINE and not CHECK and can(sequence(step(KING, way), SAFE))
    landing = explained(when(ready, EMPTY), "castling needs an unmoved king and rook, and a clear way with no check on it")
    return sequence(fly(KING, to = shift(ORIGIN, way, steps = 2) & landing), carry(ray(TARGET, way) & ROOK, shift(ORIGIN, way)))

QUIET_MOVE = sequence(any_of(piece_moves(EMPTY), castle(EAST), castle(WEST)), CLOCK.add(1), PASSED.set(NOWHERE))
LASTING_MOVE = any_of(sequence(any_of(step(PAWN, FORWARD), CAPTURE, EN_PASSANT), PASSED.set(NOWHERE)), DOUBLE_STEP)

TURN = sequence(
    any_of(QUIET_MOVE, sequence(LASTING_MOVE, CLOCK.set(0))),
    SAFE,
    CASTLING.set(CASTLING - ORIGIN - TARGET - when(TARGET in KING, my_ranks(1))),
    promote(PAWN, [QUEEN, ROOK, BISHOP, KNIGHT], on = FAR_RANK),
)

DARK = points(on_board(lambda board: [cell for cell in board.points if sum(file_and_rank(cell)) % 2 == 0]))

def dead_draw():
    rest = ~EMPTY - KING
    return draw(when = not rest or count(rest) == 1 and KNIGHT or rest in BISHOP & DARK or rest in BISHOP - DARK, reason = "neither side has the pieces to mate")

ENDINGS = [
    lose(when = STUCK and CHECK, reason = "{player} is checkmated"),
    draw(when = STUCK, reason = "{player} is stalemated"),
    draw(when = CLOCK >= 100, reason = "fifty moves have passed with no capture or pawn move"),
    repetition(3),
] + ([dead_draw()] if dead_material else [])

def vet_side():
    """What holds for each player's pieces in every game."""
    at_start = [(QUEEN, 1), (ROOK, 2), (KNIGHT, 2), (BISHOP & DARK, 1), (BISHOP - DARK, 1)]
    promoted = sum([max(count(kind & MINE) - number, 0) for kind, number in at_start])
    return sequence(
        CASTLING.set(CASTLING - (my_ranks(1) - when(KING & MINE & my_ranks(1) & files(5), ROOK & MINE))),
        require(KING & MINE, "{player} has no king"),
        require(count(KING & MINE) <= 1, "{player} has more than one king"),
        require(not PAWN & MINE & my_ranks(1), "{player} has a pawn on {target}, behind its starting rank"),
        require(not PAWN & MINE & FAR_RANK, "{player}'s pawn on {target} would have been promoted"),
        require(count(PAWN & MINE) + promoted <= count(my_ranks(2)), "{player} has too many pawns and promoted pieces"),
    )

def vet(_board):
    """A position that is set up loses the rights that play would not have left it."""
    king = KING & MINE
    lines = ray(king, DIAGONAL) & (BISHOP | QUEEN) | ray(king, ORTHOGONAL) & (ROOK | QUEEN)
    checkers = ENEMY & (lines | shift(king, leaps(1, 2)) & KNIGHT | shift(king, DIAGONALLY_FORWARD) & PAWN)
    return sequence(
        vet_side(),
        by(OPPONENT, vet_side()),
        CASTLING.set(CASTLING & (my_ranks(1) | FAR_RANK)),
        PASSED.set(PASSED & EMPTY & my_ranks(-3) & shift(PAWN & ENEMY, FORWARD) & shift(EMPTY, BACKWARD)),
        when(not can(sequence(EN_PASSANT, SAFE)), PASSED.set(NOWHERE)),
        require(count(PASSED) <= 1, "only one pawn can have just made a double step"),
        require(not by(OPPONENT, CHECK), "{opponent} is in check, but {player} is to move"),
        require(count(checkers) <= 2, "{player} is in check from more than two pieces"),
    )

NOTATION = [san(CHECK), uci()]

# on_board puts off building the vet, so that a variant may do away with what it asks about.
game(
    players = ["white", "black"],
    board = BOARD,
    setup = SETUP,
    turn = TURN,
    endings = ENDINGS,
    vet = on_board(vet),
    announcements = {"{player} is in check": CHECK},
    notation = NOTATION,
)
