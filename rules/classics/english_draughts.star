"""English Draughts

Английские шашки, or checkers. Each player has twelve men on the dark squares. Black begins, from rank 1.

A man steps diagonally forward, and captures by jumping an enemy piece in those directions. If you
can capture you must, and the piece must jump on while it can; you may choose any such sequence.
A man that reaches the far rank is crowned, which ends the turn. A king also steps and jumps backward.

A player who cannot move, or has no pieces, loses. The third occurrence of a position is a draw.
With `forty_moves`, so is a game in which each player has made forty moves in a row with no capture
and no move of a man. No claim is needed.
"""

load("@std/boards.star", "DIAGONALLY_FORWARD", "FAR_RANK", "dark_squares", "my_ranks")
load("@std/endings.star", "repetition", "stuck_loses")
load("@std/moves.star", "chain", "jump", "promote", "step")
load("@std/pdn.star", "pdn")

forty_moves = param("forty_moves", False, doc = "Forty moves each with no capture and no move of a man draw the game.")

MAN = piece("man")
KING = piece("king", shape = "crown")

BOARD = dark_squares(8)
SETUP = {MAN: my_ranks(1, 3)}

MOVE = any_of(step(MAN, DIAGONALLY_FORWARD), step(KING))
CAPTURE = any_of(chain(jump(MAN, DIAGONALLY_FORWARD)), chain(jump(KING)))

CLOCK = var("king_moves", keep = "memory") if forty_moves else None  # turns since a capture or a move of a man

def capture_or_move():
    if not forty_moves:
        return first_of(CAPTURE, MOVE)
    return first_of(sequence(CAPTURE, CLOCK.set(0)), sequence(MOVE, CLOCK.set(when(TARGET in MAN, 0, CLOCK + 1))))

TURN = sequence(capture_or_move(), promote(MAN, KING, on = FAR_RANK))

FORTY_MOVES = [draw(when = CLOCK >= 80, reason = "forty moves have passed with no capture or move of a man")] if forty_moves else []
ENDINGS = [stuck_loses(), repetition(3)] + FORTY_MOVES

def vet(_board):
    """What holds for each player's pieces in every game."""
    side = sequence(
        require(not MAN & MINE & FAR_RANK, "{player}'s man on {target} would have been crowned"),
        require(count(MINE) <= count(SETUP.values()), "{player} has too many pieces, more than at the start"),
    )
    return sequence(side, by(OPPONENT, side))

NOTATION = pdn(21)

# on_board puts off building the vet, so that a variant may do away with what it asks about.
game(players = ["black", "white"], board = BOARD, setup = SETUP, turn = TURN, endings = ENDINGS, vet = on_board(vet), notation = NOTATION)
