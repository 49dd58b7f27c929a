"""Alquerque

Алькуерк, the ancestor of draughts. Each player has twelve pieces, and only the centre is empty.

A piece steps along a line forward, diagonally forward or sideways. It captures by jumping an enemy
piece, and may jump on in the same turn, straight on or at a right angle, but never onto the point
where it began. You need not capture. But a piece that stops jumping while it could jump again is
itself removed (the huff); what it captured stays captured.

A player who has no pieces, or cannot move, loses. The winner scores 2, plus 2 for each own piece
if the loser has none, or plus 1 for each of the loser's pieces if they are blocked.

Rulings, where the source is silent:
- Jumps go in any direction, backward too.
- The loser scores 0. The third occurrence of a position is a draw, and both score 0.
"""

load("@std/boards.star", "ANY_DIRECTION", "DIAGONALLY_FORWARD", "FORWARD", "SIDEWAYS", "lattice", "my_ranks")
load("@std/endings.star", "repetition", "stuck_loses")
load("@std/moves.star", "again", "jump", "step")

capture = param("capture", "huff", choices = ["huff", "forced"], doc = "Stopping early costs the piece, or capturing is compulsory.")
turns = param("turns", "right_angle", choices = ["right_angle", "any"], doc = "How a piece may turn between jumps.")
backward_capture = param("backward_capture", True, doc = "Jumps may also go backward.")

MAN = piece("man")
BOARD = lattice(5, diagonals = "alternate")
SETUP = {MAN: my_ranks(1, 2) | {"white": "d3 e3", "black": "a3 b3"}}

WAYS = FORWARD + DIAGONALLY_FORWARD + SIDEWAYS
STEP = step(MAN, WAYS)

START = var("start", NOWHERE, keep = "turn")

JUMP = jump(
    MAN,
    ANY_DIRECTION if backward_capture else WAYS,
    to = EMPTY & explained(~START, "a piece may not jump onto the point where it began"),
    angles = [0, 90] if turns == "right_angle" else None,
)

JUMPS = sequence(JUMP, START.set(ORIGIN), repeat(again(JUMP), may_stop = capture == "huff"))
HUFF = when(can(again(JUMP)), announced(clear(TARGET), "the piece on {target} is huffed, since it could have jumped again"))
TURN = any_of(STEP, sequence(JUMPS, HUFF)) if capture == "huff" else first_of(JUMPS, STEP)

ENDINGS = [
    lose(when = not MINE, reason = "{player} has no pieces left", score = 2 + 2 * count(MINE)),
    stuck_loses(score = 2 + count(ENEMY)),
    repetition(3),
]

game(players = ["white", "black"], board = BOARD, setup = SETUP, turn = TURN, endings = ENDINGS)
