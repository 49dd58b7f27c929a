"""Makruk

Thai chess. Every piece captures by landing on an enemy piece. The king, rook and knight move as in
chess. The met (♛) steps diagonally, and a khon (♝) diagonally or straight forward. A pawn steps
forward, captures diagonally forward, and becomes a met on its sixth rank. There is no double step and
no castling.

No turn may leave your king in check. A player with no turn loses if in check, and otherwise the game
is drawn.

Once no pawn is left, mate must come within 64 moves each, or the game is drawn. When a player then
has only the king, a new count begins. The other has 8 moves with two rooks, 16 with one, 22 with two
khons, 32 with two knights, 44 with one khon, and otherwise 64: the least that applies, less the
number of pieces on the board. A later capture does not change this count.

Source: the traditional rules.

Rulings: counting starts by itself, and cannot be given up. A mate wins whoever gives it. Two bare
kings draw, and so does the third occurrence of a position.
"""

load("@std/boards.star", "DIAGONAL", "DIAGONALLY_FORWARD", "FORWARD", "ORTHOGONAL", "files", "grid", "leaps", "my_ranks")
load("@std/endings.star", "STUCK", "repetition")
load("@std/moves.star", "promote", "slide", "step")
load("@std/royal.star", "attacked", "vet_royal")
load("@std/san.star", "san", "uci")

counting = param("counting", True, doc = "Once the pawns have gone, mate must come within a count of moves.")

PAWN = piece("pawn", symbol = "P", glyph = "♟")
KNIGHT = piece("knight", symbol = "N", glyph = "♞")
KHON = piece("khon", symbol = "S", glyph = "♝")
ROOK = piece("rook", symbol = "R", glyph = "♜")
MET = piece("met", symbol = "M", glyph = "♛")
KING = piece("king", symbol = "K", glyph = "♚")

BOARD = grid(8)
SETUP = {kind: my_ranks(1) & [files(n), files(-n)] for n, kind in enumerate([ROOK, KNIGHT, KHON], 1)}
SETUP |= {PAWN: my_ranks(3), KING: my_ranks(1) & "d1 e8", MET: my_ranks(1) & "e1 d8"}

def piece_moves(to):
    return any_of(step(KNIGHT, leaps(1, 2), to = to), step(MET | KHON, DIAGONAL, to = to), step(KHON, FORWARD, to = to), slide(ROOK, ORTHOGONAL, to = to), step(KING, to = to))

CAPTURE = any_of(step(PAWN, DIAGONALLY_FORWARD, to = ENEMY), piece_moves(ENEMY))
CHECK = attacked(KING & MINE, CAPTURE)
MOVE = sequence(any_of(step(PAWN, FORWARD), piece_moves(EMPTY), CAPTURE), require(not CHECK, "your king would be in check"), promote(PAWN, MET, on = my_ranks(6)))

NO_COUNT, BOARD_COUNT, PIECE_COUNT = 0, 1, 2
COUNT = var("count", NO_COUNT, keep = "memory")
LEFT = var("turns_left", keep = "memory")
LIMITS = [(ROOK, 2, 8), (ROOK, 1, 16), (KHON, 2, 22), (KNIGHT, 2, 32), (KHON, 1, 44)]
LIMIT = min([when(count(kind) >= number, moves, 64) for kind, number, moves in LIMITS])
BARE = not MINE - KING or not ENEMY - KING
START_COUNT = when(not PAWN, sequence(
    when(COUNT == NO_COUNT, sequence(COUNT.set(BOARD_COUNT), LEFT.set(2 * 64))),
    when(COUNT == BOARD_COUNT and BARE, sequence(COUNT.set(PIECE_COUNT), LEFT.set(2 * max(LIMIT - count(~EMPTY), 0)))),
)) if counting else sequence()

TURN = sequence(MOVE, when(LEFT > 0, LEFT.add(-1)), START_COUNT) if counting else MOVE
ENDINGS = [
    lose(when = STUCK and CHECK, reason = "{player} is checkmated"),
    draw(when = STUCK, reason = "{player} is stalemated"),
    draw(when = ~EMPTY in KING, reason = "only the kings are left"),
    repetition(3),
] + ([draw(when = COUNT != NO_COUNT and LEFT == 0, reason = "the count has run out")] if counting else [])

VET = sequence(START_COUNT, vet_royal(KING, CHECK), require(not PAWN & MINE - my_ranks(3, 5), "no pawn of {player} can stand on {target}"))

def show_count(s):
    return drawing(notes = ["turns left to mate: %d" % s.get(LEFT)] if counting and s.get(COUNT) else [])

NOTATION = [san(CHECK, variant = ["Makruk"]), uci(options = {"UCI_Variant": "makruk"})]

game(
    players = ["white", "black"],
    board = BOARD,
    setup = SETUP,
    turn = TURN,
    endings = ENDINGS,
    vet = VET,
    overlay = show_count,
    announcements = {"{player} is in check": CHECK},
    notation = NOTATION,
)
