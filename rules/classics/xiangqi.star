"""Xiangqi

Chinese chess, played on the crossings of the lines. A river parts the two halves, and each has a
palace of nine points, marked with a cross. Red moves first. Pieces capture by landing on an enemy.

The general (帥 將) steps along a rank or file, and an advisor (仕 士) diagonally; both stay in the palace.
An elephant (相 象) goes two points diagonally, if the one between is empty, and never crosses the river.
A horse (傌 馬) goes one point along a rank or file, which must be empty, and then one diagonally onward.
A chariot (俥 車) slides along ranks and files. So does a cannon (炮 砲), but to capture it must jump
exactly one piece, of either side. A soldier (兵 卒) steps forward, and beyond the river also sideways.

No turn may leave your general in check, or facing the other on a file with nothing between them. A
player with no turn loses. The third occurrence of a position draws, but a player who brought it about
by giving check on every turn loses. Fifty moves each with no capture also draw.

Source: the traditional rules.

Rulings: federations differ on perpetual chasing of other pieces; here it is a repetition like any
other. Checks are perpetual if they are unbroken while positions stand for a first, second and third
time; these need not all be the same position. If both players give them, the game is drawn.
"""

load("@std/boards.star", "board", "files", "from_lines", "lattice", "leaps", "my_ranks", "union")
load("@std/endings.star", "STUCK", "repetition", "stuck_loses")
load("@std/moves.star", "hop", "lame_leap", "slide", "step")
load("@std/royal.star", "attacked", "perpetual", "vet_royal")
load("@std/san.star", "san", "uci")

quiet_moves = param("quiet_moves", 50, min = 10, max = 100, doc = "The moves each with no capture that draw the game.")

def disc(kind, symbol, red, black):
    return piece(kind, symbol = symbol, glyph = {"red": red, "black": black}, shape = "disc")

SOLDIER, CANNON = disc("soldier", "P", "兵", "卒"), disc("cannon", "C", "炮", "砲")
CHARIOT, HORSE = disc("chariot", "R", "俥", "車"), disc("horse", "H", "傌", "馬")
ELEPHANT, ADVISOR = disc("elephant", "E", "相", "象"), disc("advisor", "A", "仕", "士")
GENERAL = disc("general", "K", "帥", "將")

# No line crosses the river but those at the sides, so directions are given as (files, ranks).
PLAIN = lattice(9, 10)
BANKS = [half for line in PLAIN.lines for half in ([line[:5], line[5:]] if len(line) == 10 else [line])]
BOARD = union(board({name: PLAIN.xy(name) for name in PLAIN.points}, BANKS), from_lines("a5 a6, i5 i6, d1 e2 f3, f1 e2 d3, d8 e9 f10, f8 e9 d10"))
STRAIGHT, SLANTING, AHEAD, ASIDE = leaps(0, 1), leaps(1, 1), {"red": [(0, 1)], "black": [(0, -1)]}, [(-1, 0), (1, 0)]

PALACE = explained(my_ranks(1, 3) & files(4, 6), "the {piece} may not leave the palace")
MY_HALF = explained(my_ranks(1, 5), "the {piece} may not cross the river")
SETUP = {kind: my_ranks(1) & [files(n), files(-n)] for n, kind in enumerate([CHARIOT, HORSE, ELEPHANT, ADVISOR, GENERAL], 1)} | {
    CANNON: my_ranks(3) & [files(2), files(-2)],
    SOLDIER: my_ranks(4) & [files(n) for n in [1, 3, 5, 7, 9]],
}

def moves(to):
    """All but the cannon's."""
    return any_of(
        step(GENERAL, STRAIGHT, to = PALACE & to),
        step(ADVISOR, SLANTING, to = PALACE & to),
        lame_leap(ELEPHANT, leaps(2, 2), to = MY_HALF & to),
        lame_leap(HORSE, leaps(1, 2), to = to),
        slide(CHARIOT, STRAIGHT, to = to),
        step(SOLDIER, AHEAD, to = to),
        step(SOLDIER, ASIDE, to = explained(my_ranks(6, 10), "a soldier steps sideways only beyond the river") & to),
    )

CAPTURE = any_of(moves(ENEMY), hop(CANNON, STRAIGHT, long = True, to = ENEMY))
QUIET_MOVE = any_of(moves(EMPTY), slide(CANNON, STRAIGHT))
CHECK = attacked(GENERAL & MINE, CAPTURE)
APART = require(not ray(GENERAL & MINE, AHEAD) & GENERAL, "the generals may not face each other")

CLOCK = var("clock", keep = "memory")  # turns since a capture
PERPETUAL = perpetual(CHECK, 3)
MOVE = any_of(sequence(QUIET_MOVE, CLOCK.add(1)), sequence(CAPTURE, CLOCK.set(0)))
TURN = sequence(MOVE, require(not CHECK, "your general would be in check"), APART, PERPETUAL.watch)
ENDINGS = [
    lose(when = STUCK and CHECK, reason = "{player} is checkmated"),
    stuck_loses(),
    PERPETUAL.ending,
    repetition(3),
    draw(when = CLOCK >= 2 * quiet_moves, reason = "%d moves have passed with no capture" % quiet_moves),
]

AT_HOME = require(not MINE & ((GENERAL | ADVISOR) - PALACE | ELEPHANT - MY_HALF), "the piece on {target} can never get there")
VET = sequence(vet_royal(GENERAL, CHECK), APART, AT_HOME, by(OPPONENT, AT_HOME))

LETTERS = {"horse": "N", "elephant": "B"}  # as other programs have them
NOTATION = [san(CHECK, letters = LETTERS, variant = ["Xiangqi"]), uci(letters = LETTERS, options = {"UCI_Variant": "xiangqi"})]

game(
    players = ["red", "black"],
    board = BOARD,
    setup = SETUP,
    turn = TURN,
    endings = ENDINGS,
    vet = VET,
    announcements = {"{player} is in check": CHECK},
    notation = NOTATION,
)
