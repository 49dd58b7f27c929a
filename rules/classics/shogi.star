"""Shogi

Japanese chess. Sente moves first. Every piece captures by landing on an enemy piece. A king (玉)
steps in any direction. A gold (金) does too, but not diagonally back. A silver (銀) steps diagonally
or forward, and a pawn (歩) only forward. A knight (桂) leaps two cells forward and one aside. A lance
(香) slides forward, a bishop (角) along diagonals, and a rook (飛) along ranks and files.

A piece whose move begins or ends on the far three ranks may be promoted: b2xh8=horse. It must be if
it could never move again. A promoted pawn (tokin), lance, knight or silver moves as a gold. A bishop
becomes a horse (馬) and a rook a dragon (龍), which also step as a king does.

A captured piece goes to its captor's hand, unpromoted. In place of a move, you may drop one on an
empty cell from which it could move: silver@e5. A pawn may not be dropped on a file where you have an
unpromoted pawn, nor to give checkmate.

No turn may leave your king in check, and a player with no turn loses. The fourth occurrence of a
position draws, but a player who brought it about by giving check on every turn loses.

With your king out of check and on the far three ranks, and ten more of your pieces there, you may
`declare` and win if you have 28 points as sente, or 27 as gote. Those ten or more pieces and your hand
count: 5 for a rook or bishop, promoted or not, and 1 for any other.

With a `handicap`, gote plays without some pieces, and moves first.

Source: the traditional rules, with the 27-point declaration for an impasse.

Rulings: an illegal turn is refused, and does not lose. Checks are perpetual if they are unbroken while
positions stand for a first, second, third and fourth time; these need not all be the same position.
A handicap's pieces count for nobody in a declaration.
"""

load("@std/art.star", "stroke")
load("@std/boards.star", "DIAGONAL", "DIAGONALLY_FORWARD", "FAR_RANK", "FORWARD", "NORTH", "ORTHOGONAL", "SOUTH")
load("@std/boards.star", "files", "grid", "my_ranks")
load("@std/endings.star", "STUCK", "repetition", "stuck_loses")
load("@std/hands.star", "drop", "to_hand")
load("@std/moves.star", "action", "fly", "promote_by", "slide", "step")
load("@std/royal.star", "attacked", "perpetual", "vet_royal")
load("@std/san.star", "uci", "usi")

HANDICAPS = {"none": [], "lance": "i9", "bishop": "h8", "rook": "b8", "two": "b8 h8", "four": "b8 h8 a9 i9", "six": "b8 h8 a9 i9 b9 h9"}
handicap = param("handicap", "none", choices = list(HANDICAPS), doc = "What gote gives up: a piece, or the rook and bishop, then also lances, then also knights.")

WEDGE = [(0, 0.46), (0.31, 0.33), (0.4, -0.42), (-0.4, -0.42), (-0.31, 0.33)]
WOOD = {"sente": "#fbeec8", "gote": "#4a3526"}
OUTLINE = {side: [stroke([(x, y * up) for x, y in WEDGE], rounded = False, fill = WOOD[side], colour = "#333", width = 0.02)] for side, up in zip(WOOD, [1, -1])}

def tile(kind, symbol, glyph, hand = None):
    return piece(kind, hand = hand, symbol = symbol, glyph = glyph, strokes = OUTLINE, colour = WOOD)

PAWN, TOKIN = tile("pawn", "P", "歩", hand = 0), tile("tokin", "T", "と")
LANCE, PROMOTED_LANCE = tile("lance", "L", "香", hand = 0), tile("promoted_lance", "M", "杏")
KNIGHT, PROMOTED_KNIGHT = tile("knight", "N", "桂", hand = 0), tile("promoted_knight", "O", "圭")
SILVER, PROMOTED_SILVER = tile("silver", "S", "銀", hand = 0), tile("promoted_silver", "V", "全")
BISHOP, HORSE = tile("bishop", "B", "角", hand = 0), tile("horse", "H", "馬")
ROOK, DRAGON = tile("rook", "R", "飛", hand = 0), tile("dragon", "D", "龍")
GOLD, KING = tile("gold", "G", "金", hand = 0), tile("king", "K", "玉")
PROMOTED = {PAWN: TOKIN, LANCE: PROMOTED_LANCE, KNIGHT: PROMOTED_KNIGHT, SILVER: PROMOTED_SILVER, BISHOP: HORSE, ROOK: DRAGON}
HAND = list(PROMOTED) + [GOLD]

BOARD = grid(9)
ZONE = my_ranks(-3, -1)
ARMY = {kind: my_ranks(1) & [files(n), files(-n)] for n, kind in enumerate([LANCE, KNIGHT, SILVER, GOLD, KING], 1)}
ARMY_FRONT = {PAWN: my_ranks(3), BISHOP: my_ranks(2) & "b2 h8", ROOK: my_ranks(2) & "h2 b8"}
SETUP = {kind: cells - HANDICAPS[handicap] for kind, cells in (ARMY | ARMY_FRONT).items()}

def moves(to):
    return any_of(
        step(PAWN | SILVER, FORWARD, to = to),
        slide(LANCE, FORWARD, to = to),
        fly(KNIGHT, to = shift(shift(ORIGIN, FORWARD), DIAGONALLY_FORWARD) & to),
        step(GOLD | TOKIN | PROMOTED_LANCE | PROMOTED_KNIGHT | PROMOTED_SILVER, ORTHOGONAL + DIAGONALLY_FORWARD, to = to),
        step(SILVER | KING | DRAGON, DIAGONAL, to = to),
        step(KING | HORSE, ORTHOGONAL, to = to),
        slide(BISHOP | HORSE, DIAGONAL, to = to),
        slide(ROOK | DRAGON, ORTHOGONAL, to = to),
    )

CHECK = attacked(KING & MINE, moves(ENEMY))
SAFE = require(not CHECK, "your king would be in check")
DEAD_END = {PAWN: FAR_RANK, LANCE: FAR_RANK, KNIGHT: my_ranks(-2, -1)}
PROMOTE = promote_by(PROMOTED, may = (ORIGIN | TARGET) & ZONE, must = TARGET in [kind & cells for kind, cells in DEAD_END.items()])
MOVE = sequence(to_hand(moves(~MINE), HAND, promoted = PROMOTED), SAFE, PROMOTE)

PAWN_FILES = ray(PAWN & MINE, NORTH + SOUTH, through = EVERYWHERE)
PAWN_MATE = shift(TARGET & PAWN, FORWARD) & KING & ENEMY and not can(by(OPPONENT, sequence(moves(~MINE), SAFE)))
DROP = sequence(drop(HAND, barred = DEAD_END | {PAWN: FAR_RANK | PAWN_FILES}), SAFE, require(not PAWN_MATE, "a pawn may not be dropped to give checkmate"))

DECLARED = var("declared", per = "player", show = False)
ENTERED = MINE & ZONE - KING
POINTS = count(ENTERED) + sum([in_hand(kind) for kind in HAND]) + 4 * (count(ENTERED & [BISHOP, HORSE, ROOK, DRAGON]) + in_hand(BISHOP) + in_hand(ROOK))
IMPASSE = KING & MINE & ZONE and count(ENTERED) >= 10 and POINTS >= {"sente": 28, "gote": 27} and not CHECK
DECLARE = only_if(IMPASSE, sequence(action("declare"), DECLARED.set(1)), "you need a safe king and ten more pieces on the far three ranks, and enough points")

PERPETUAL = perpetual(CHECK, 4)
TURN = sequence(any_of(MOVE, DROP, DECLARE), PERPETUAL.watch)
ENDINGS = [
    win(when = DECLARED == 1, reason = "{player} has declared an impasse with enough points"),
    lose(when = STUCK and CHECK, reason = "{player} is checkmated"),
    stuck_loses(),
    PERPETUAL.ending,
    repetition(4),
]

VET = sequence(vet_royal(KING, CHECK), require(not points([kind & cells for kind, cells in DEAD_END.items()]) & MINE, "the piece on {target} could never move"))
PLAYERS = ["sente", "gote"] if handicap == "none" else ["gote", "sente"]

LETTERS = {"tokin": "+P", "promoted_lance": "+L", "promoted_knight": "+N", "promoted_silver": "+S", "horse": "+B", "dragon": "+R"}
NOTATION = [usi(letters = LETTERS, sides = list(WOOD), variant = ["Shogi"]), uci(letters = LETTERS, sides = list(WOOD), options = {"UCI_Variant": "shogi"})]

game(
    players = PLAYERS,
    facing = {"sente": "north", "gote": "south"},
    board = BOARD,
    setup = SETUP,
    turn = TURN,
    endings = ENDINGS,
    vet = VET,
    announcements = {"{player} is in check": CHECK},
    notation = NOTATION,
)
