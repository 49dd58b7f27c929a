"""Russian Draughts

Русские шашки. Each player has twelve men on the dark squares. White begins.

A man steps diagonally forward, and captures by jumping an enemy piece forward or backward. A king goes any
distance along a diagonal, also before and after the piece that it jumps. A man that reaches the far rank is
crowned at once, and jumps on as a king.

If you can capture you must, and the piece must jump on while it can; you may choose any such sequence.
A king must land where it can jump on, if there is such a square. The pieces that are jumped stay until the
turn ends: they block the way, and none is jumped twice.

A player who cannot move, or has no pieces, loses. The game is drawn
- at the third occurrence of a position;
- after 15 moves each with no capture and no move of a man;
- when both have a king, and there has been no capture or crowning for 5 moves each with up to three pieces
  on the board, for 30 with four or five, or for 60 with six or seven;
- likewise after 15 moves each of a lone king against three kings or more;
- after 5 moves each of a lone king on the long diagonal against three pieces, one of them a king.

Source: the rules of the FMJD's section for 64 squares, whose draws are in article 7.2.

Rulings: routes that leave the same position are one turn. A draw needs no claim, and only a win with the
last move stands against it: there is no judging whether a position is won.
"""

load("@std/boards.star", "DIAGONAL", "DIAGONALLY_FORWARD", "FAR_RANK", "dark_squares", "my_ranks")
load("@std/endings.star", "STUCK", "repetition", "stuck_loses")
load("@std/moves.star", "chain", "jump", "promote", "slide", "step")
load("@std/pdn.star", "pdn")

giveaway = param("giveaway", False, doc = "Поддавки: a player who cannot move, or has no pieces, wins.")

MAN = piece("man")
KING = piece("king", shape = "crown")
JUMPED = var("jumped", NOWHERE, keep = "turn")

BOARD = dark_squares(8)
SETUP = {MAN: my_ranks(1, 3)}

PREY = ENEMY & explained(~JUMPED, "no piece is jumped twice")
MAN_JUMP = jump(MAN, DIAGONAL, over = PREY, on_capture = JUMPED.add)
KING_JUMP = jump(KING, DIAGONAL, over = PREY, on_capture = JUMPED.add, long = True, land_to_jump_on = True)
CROWN = promote(MAN, KING, on = FAR_RANK)

MOVE = any_of(step(MAN, DIAGONALLY_FORWARD), slide(KING))
CAPTURE = sequence(chain(any_of(sequence(MAN_JUMP, CROWN), KING_JUMP)), clear(JUMPED))

LONE_KING = count(MINE) == 1 and MINE & KING
ON_LONG_DIAGONAL = LONE_KING and MINE & points("a1 b2 c3 d4 e5 f6 g7 h8") and count(ENEMY) == 3 and ENEMY & KING

# The turns in a row that were moves of kings, that had no capture or crowning, and that began with the lone king there.
KING_MOVES, SAME_FORCES, DIAGONAL_HELD = [var(name, keep = "memory") for name in ["king_moves", "same_forces", "diagonal_held"]]

def tick(clock, runs):
    return when(runs, clock.add(1), clock.set(0))

CLOCKS = sequence(tick(KING_MOVES, not JUMPED and TARGET in KING), tick(SAME_FORCES, not JUMPED and not TARGET & MAN & FAR_RANK))
PLAY = sequence(first_of(CAPTURE, MOVE), CLOCKS, CROWN)
TURN = let(ON_LONG_DIAGONAL or by(OPPONENT, ON_LONG_DIAGONAL), lambda held: sequence(PLAY, tick(DIAGONAL_HELD, held)))

DRAWS = [
    draw(when = KING_MOVES >= 30, reason = "15 moves have passed with no capture or move of a man"),
    draw(when = SAME_FORCES >= 30 and LONE_KING and count(ENEMY & KING) >= 3, reason = "a lone king has held out for 15 moves"),
    draw(when = DIAGONAL_HELD >= 10, reason = "a lone king has held the long diagonal for 5 moves"),
] + [
    draw(when = SAME_FORCES >= 2 * moves and count(~EMPTY) <= pieces and everyone(MINE & KING), reason = "the forces have not changed for %d moves" % moves)
    for pieces, moves in [(3, 5), (5, 30), (7, 60)]
]
ENDINGS = [win(when = STUCK, reason = "no move is left for {player}") if giveaway else stuck_loses(), repetition(3)] + DRAWS
VET = require(not (MAN & MINE & FAR_RANK | MAN & ENEMY & my_ranks(1)), "the man on {target} would have been crowned")

NOTATION = pdn(25, numbered = False, capture = ":")

game(
    players = ["white", "black"],
    board = BOARD,
    setup = SETUP,
    turn = TURN,
    endings = ENDINGS,
    vet = VET,
    merge_routes = True,
    notation = NOTATION,
)
