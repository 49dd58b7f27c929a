"""Janggi

Korean chess, played on the crossings of the lines. Pieces follow the lines, also the diagonals of the
two palaces, and capture by landing on an enemy. Cho moves first.

The general (楚 漢) and the guards (士) step within their palace. A chariot (車) slides. A cannon (包) must
jump exactly one piece, to move or to capture, and may neither jump nor capture a cannon. A soldier
(卒 兵) steps forward or sideways, or forward on a diagonal. A horse (馬) goes one point along a rank or
file and one diagonally onward, and an elephant (象) one and then two; the points on the way must be empty.

No turn may leave your general in check, and checkmate wins. Out of check you may pass. If the generals
face each other on an open file (bikjang), the player to move must part them, or pass even if in check.

That pass ends the game, as do two passes in a row, the third occurrence of a position, and fifty moves
each with no capture. The higher score then wins: a chariot is 13, a cannon 7, a horse 5, an elephant or
guard 3, a soldier 2, and han gets 1.5 more. But a player who repeats by giving check on every turn loses.

Source: the traditional rules, with the scoring of tournaments.

Rulings: where the horses and elephants start is a parameter, and not a turn. Checks are perpetual if
they are unbroken while positions stand for a first, second and third time.
"""

load("@std/boards.star", "DIAGONALLY_FORWARD", "FORWARD", "SIDEWAYS", "files", "from_lines", "lattice", "leaps", "my_ranks", "union")
load("@std/endings.star", "STUCK", "on_score", "repeated")
load("@std/moves.star", "PASS", "hop", "lame_leap", "slide", "step")
load("@std/royal.star", "attacked", "perpetual", "vet_royal")
load("@std/san.star", "san", "uci")

cho = param("cho", "heeh", choices = ["heeh", "ehhe", "hehe", "eheh"], doc = "Cho's horses and elephants on the files b, c, g and h.")
han = param("han", "heeh", choices = ["heeh", "ehhe", "hehe", "eheh"], doc = "Han's horses and elephants on the files b, c, g and h.")
scoring = param("scoring", True, doc = "A game without a mate is decided by the score, and not drawn.")

def disc(kind, symbol, glyph):
    return piece(kind, symbol = symbol, glyph = glyph, shape = "disc", colour = {"cho": "seagreen", "han": "firebrick"})

SOLDIER, GENERAL = disc("soldier", "P", {"cho": "卒", "han": "兵"}), disc("general", "K", {"cho": "楚", "han": "漢"})
CHARIOT, CANNON, GUARD = disc("chariot", "R", "車"), disc("cannon", "C", "包"), disc("guard", "A", "士")
HORSE, ELEPHANT = disc("horse", "H", "馬"), disc("elephant", "E", "象")

def starts(letter):
    return {player: [files(n) for n, has in zip([2, 3, 7, 8], order.elems()) if has == letter] for player, order in [("cho", cho), ("han", han)]}

BOARD = union(lattice(9, 10), from_lines("d1 e2 f3, f1 e2 d3, d8 e9 f10, f8 e9 d10"))
PALACE = explained(my_ranks(1, 3) & files(4, 6), "the {piece} may not leave the palace")
SETUP = {HORSE: my_ranks(1) & starts("h"), ELEPHANT: my_ranks(1) & starts("e")} | {
    kind: my_ranks(rank) & [files(n) for n in on]
    for kind, rank, on in [(CHARIOT, 1, [1, 9]), (GUARD, 1, [4, 6]), (GENERAL, 2, [5]), (CANNON, 3, [2, 8]), (SOLDIER, 4, [1, 3, 5, 7, 9])]
}

def moves(to):
    return any_of(
        step(GENERAL | GUARD, to = PALACE & to),
        slide(CHARIOT, to = to),
        hop(CANNON, long = True, over = ~CANNON, to = explained(~CANNON, "a cannon may not capture a cannon") & to),
        step(SOLDIER, FORWARD + SIDEWAYS + DIAGONALLY_FORWARD, to = to),
        lame_leap(HORSE, leaps(1, 2), to = to),
        lame_leap(ELEPHANT, leaps(2, 3), to = to),
    )

CHECK = attacked(GENERAL & MINE, moves(ENEMY))
SAFE = require(not CHECK, "your general would be in check")
BIKJANG = count(ray(GENERAL & MINE, FORWARD) & GENERAL) > 0
PASSES = var("passes", show = False)  # in a row; one in bikjang counts as two
CLOCK = var("clock", keep = "memory")  # turns since a capture

MOVE = sequence(any_of(sequence(moves(EMPTY), CLOCK.add(1)), sequence(moves(ENEMY), CLOCK.set(0))), SAFE, PASSES.set(0))
PARTING = let(BIKJANG, lambda faced: sequence(MOVE, require(not (faced and BIKJANG), "you must part the generals, or pass")))
REST = sequence(PASS, when(BIKJANG, PASSES.set(2), sequence(SAFE, PASSES.add(1))), CLOCK.add(1))
PERPETUAL = perpetual(CHECK, 3)
TURN = sequence(any_of(PARTING, REST), PERPETUAL.watch)

SCORE = sum([worth * count(kind & MINE) for kind, worth in {CHARIOT: 13, CANNON: 7, HORSE: 5, ELEPHANT: 3, GUARD: 3, SOLDIER: 2}.items()])
STOPS = {"the generals face each other": PASSES == 2 and BIKJANG, "both players have passed": PASSES == 2, "the position has occurred 3 times": repeated(3), "fifty moves have passed with no capture": CLOCK >= 100}
ENDINGS = [lose(when = STUCK, reason = "{player} is checkmated"), PERPETUAL.ending] + [
    on_score(SCORE, when = stop, reason = reason, bonus = {"han": 1.5}) if scoring else draw(when = stop, reason = reason)
    for reason, stop in STOPS.items()
]
VET = sequence(vet_royal(GENERAL, CHECK and PASSES < 2), require(not MINE & (GENERAL | GUARD) - PALACE, "the piece on {target} can never get there"))

LETTERS = {"horse": "N", "elephant": "B"}  # as other programs have them
NOTATION = [san(CHECK, letters = LETTERS, variant = ["Janggi"]), uci(letters = LETTERS, options = {"UCI_Variant": "janggi"})]

game(
    players = ["cho", "han"],
    board = BOARD,
    setup = SETUP,
    turn = TURN,
    endings = ENDINGS,
    vet = VET,
    announcements = {"{player} is in check": CHECK},
    notation = NOTATION,
)
