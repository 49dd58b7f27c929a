"""Turkish Draughts

Турецкие шашки. Each player has sixteen men, on their second and third ranks.

A man steps forward or sideways, and captures by jumping an enemy piece in those directions. On
the far rank it becomes a king. A king moves any distance along a rank or file, and captures the
first piece in its way if that is an enemy piece with an empty cell beyond it.

A player who has no pieces, or cannot move, loses. One king beats one man.

Rulings, mostly from the game's tournament rules:
- If you can capture you must, and the piece must capture on while it can. Of all such sequences
  you must choose one that takes the most pieces.
- Each piece leaves the board as it is jumped. A capture may not go straight back the way it came.
- A king lands on any of the empty cells beyond its victim.
- A man is crowned only when it ends its turn on the far rank. Until then it captures as a man.
- The third occurrence of a position is a draw.
"""

load("@std/boards.star", "FAR_RANK", "FORWARD", "ORTHOGONAL", "SIDEWAYS", "grid", "my_ranks")
load("@std/endings.star", "repetition", "stuck_loses")
load("@std/moves.star", "chain", "jump", "most_captures", "promote", "slide", "step")
load("@std/pdn.star", "pdn")

majority = param("majority", True, doc = "A capture must take as many pieces as possible.")

MAN = piece("man")
KING = piece("king", shape = "crown")

BOARD = grid(8)
SETUP = {MAN: my_ranks(2, 3)}

WAYS = FORWARD + SIDEWAYS
MOVE = any_of(step(MAN, WAYS), slide(KING, ORTHOGONAL))
CAPTURE = any_of(chain(jump(MAN, WAYS)), chain(jump(KING, ORTHOGONAL, long = True, angles = [0, 90])))

TURN = sequence(
    first_of(most_captures(CAPTURE) if majority else CAPTURE, MOVE),
    promote(MAN, KING, on = FAR_RANK),
)

ENDINGS = [
    lose(when = not MINE, reason = "{player} has no pieces left"),
    win(when = count(~EMPTY) == 2 and KING & MINE and MAN & ENEMY, reason = "one king beats one man"),
    stuck_loses(),
    repetition(3),
]

def vet(_board):
    """What holds for each player's pieces in every game."""
    side = sequence(
        require(not MAN & MINE & FAR_RANK, "{player}'s man on {target} would have been crowned"),
        require(count(MINE) <= count(SETUP.values()), "{player} has too many pieces, more than at the start"),
    )
    return sequence(side, by(OPPONENT, side))

NOTATION = pdn(30, numbered = False)

# on_board puts off building the vet, so that a variant may do away with what it asks about.
game(players = ["white", "black"], board = BOARD, setup = SETUP, turn = TURN, endings = ENDINGS, vet = on_board(vet), notation = NOTATION)
