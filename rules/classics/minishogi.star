"""Minishogi

Shogi on five files and five ranks. Sente moves first. Every piece captures by landing on an enemy
piece. A king (玉) steps in any direction. A gold (金) does too, but not diagonally back. A silver (銀)
steps diagonally or forward, and a pawn (歩) only forward. A bishop (角) slides along diagonals, and a
rook (飛) along ranks and files.

A piece whose move begins or ends on the far rank may be promoted, and a pawn must be: e4-e5=tokin.
A promoted pawn or silver moves as a gold. A bishop becomes a horse (馬) and a rook a dragon (龍),
which also step as a king does.

A captured piece goes to its captor's hand, unpromoted. In place of a move, you may drop one on an
empty cell: silver@c3. A pawn may not be dropped on the far rank, on a file where you have an
unpromoted pawn, or to give checkmate.

No turn may leave your king in check, and a player with no turn loses. At the fourth occurrence of a
position, a player who brought it about by giving check on every turn loses, and otherwise sente does.

Source: the traditional rules.

Rulings: an illegal turn is refused, and does not lose. Checks are perpetual if they are unbroken while
positions stand for a first, second, third and fourth time; these need not all be the same position.
"""

load("@std/art.star", "stroke")
load("@std/boards.star", "DIAGONAL", "DIAGONALLY_FORWARD", "FAR_RANK", "FORWARD", "NORTH", "ORTHOGONAL", "SOUTH", "grid")
load("@std/endings.star", "STUCK", "repeated", "repetition", "stuck_loses")
load("@std/hands.star", "drop", "to_hand")
load("@std/moves.star", "promote_by", "slide", "step")
load("@std/royal.star", "attacked", "perpetual", "vet_royal")
load("@std/san.star", "uci", "usi")

repetition_draws = param("repetition_draws", False, doc = "A repetition is a draw, as in shogi, and not a loss for sente.")

WEDGE = [(0, 0.46), (0.31, 0.33), (0.4, -0.42), (-0.4, -0.42), (-0.31, 0.33)]
WOOD = {"sente": "#fbeec8", "gote": "#4a3526"}
OUTLINE = {side: [stroke([(x, y * up) for x, y in WEDGE], rounded = False, fill = WOOD[side], colour = "#333", width = 0.02)] for side, up in zip(WOOD, [1, -1])}

def tile(kind, symbol, glyph, hand = None):
    return piece(kind, hand = hand, symbol = symbol, glyph = glyph, strokes = OUTLINE, colour = WOOD)

PAWN, TOKIN = tile("pawn", "P", "歩", hand = 0), tile("tokin", "T", "と")
SILVER, PROMOTED_SILVER = tile("silver", "S", "銀", hand = 0), tile("promoted_silver", "V", "全")
BISHOP, HORSE = tile("bishop", "B", "角", hand = 0), tile("horse", "H", "馬")
ROOK, DRAGON = tile("rook", "R", "飛", hand = 0), tile("dragon", "D", "龍")
GOLD, KING = tile("gold", "G", "金", hand = 0), tile("king", "K", "玉")
PROMOTED = {PAWN: TOKIN, SILVER: PROMOTED_SILVER, BISHOP: HORSE, ROOK: DRAGON}
HAND = list(PROMOTED) + [GOLD]

BOARD = grid(5)
STARTS = {KING: ("a1", "e5"), GOLD: ("b1", "d5"), SILVER: ("c1", "c5"), BISHOP: ("d1", "b5"), ROOK: ("e1", "a5"), PAWN: ("a2", "e4")}
SETUP = {kind: {"sente": near, "gote": far} for kind, (near, far) in STARTS.items()}

def moves(to):
    return any_of(
        step(PAWN | SILVER, FORWARD, to = to),
        step(GOLD | TOKIN | PROMOTED_SILVER, ORTHOGONAL + DIAGONALLY_FORWARD, to = to),
        step(SILVER | KING | DRAGON, DIAGONAL, to = to),
        step(KING | HORSE, ORTHOGONAL, to = to),
        slide(BISHOP | HORSE, DIAGONAL, to = to),
        slide(ROOK | DRAGON, ORTHOGONAL, to = to),
    )

CHECK = attacked(KING & MINE, moves(ENEMY))
SAFE = require(not CHECK, "your king would be in check")
PROMOTE = promote_by(PROMOTED, may = (ORIGIN | TARGET) & FAR_RANK, must = TARGET in PAWN & FAR_RANK)
MOVE = sequence(to_hand(moves(~MINE), HAND, promoted = PROMOTED), SAFE, PROMOTE)

PAWN_FILES = ray(PAWN & MINE, NORTH + SOUTH, through = EVERYWHERE)
PAWN_MATE = shift(TARGET & PAWN, FORWARD) & KING & ENEMY and not can(by(OPPONENT, sequence(moves(~MINE), SAFE)))
DROP = sequence(drop(HAND, barred = {PAWN: FAR_RANK | PAWN_FILES}), SAFE, require(not PAWN_MATE, "a pawn may not be dropped to give checkmate"))

PERPETUAL = perpetual(CHECK, 4)
TURN = sequence(any_of(MOVE, DROP), PERPETUAL.watch)
ENDINGS = [
    lose(when = STUCK and CHECK, reason = "{player} is checkmated"),
    stuck_loses(),
    PERPETUAL.ending,
    repetition(4) if repetition_draws else lose("sente", when = repeated(4), reason = "the position has occurred 4 times, which sente must avoid"),
]
VET = sequence(vet_royal(KING, CHECK), require(not PAWN & MINE & FAR_RANK, "the pawn on {target} could never move"))

LETTERS = {"tokin": "+P", "promoted_silver": "+S", "horse": "+B", "dragon": "+R"}
NOTATION = [usi(letters = LETTERS, sides = list(WOOD), variant = ["MiniShogi"]), uci(letters = LETTERS, sides = list(WOOD), options = {"UCI_Variant": "minishogi"})]

game(
    players = ["sente", "gote"],
    board = BOARD,
    setup = SETUP,
    turn = TURN,
    endings = ENDINGS,
    vet = VET,
    announcements = {"{player} is in check": CHECK},
    notation = NOTATION,
)
