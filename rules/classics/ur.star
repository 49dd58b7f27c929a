"""The Royal Game of Ur

Царская игра Ура, by the rules that Irving Finkel proposed. Each player races seven pieces along a
track of fourteen cells: four on their own side, eight on the shared middle rank, and two more on
their own side. White's runs from d1 to a1, from a2 to h2, then h1 and g1; black's mirrors it.

Four two-sided dice give a roll from 0 to 4. Enter a piece from your hand (@d1 with a 1), or move one
forward, by exactly the roll. With the exact roll to go one past the last cell, a piece is borne
off: xg1. If nothing can use the roll, you pass.

You may not land on a piece of your own. Landing on an enemy piece sends it back to its owner's hand.
A piece on a rosette (✿) is safe, and landing on one gives you another roll.

The first to bear off all seven pieces wins.
"""

load("@std/boards.star", "annotated", "grid", "track", "without")
load("@std/moves.star", "PASS", "fly", "place", "remove", "roll")

MAN = piece("man", hand = 7)
ROLL = var("roll", keep = "turn")
HOME = var("home", per = "player")  # shown beside the board

ROSETTES = "a1 a3 d2 g1 g3"
BOARD = annotated(without(grid(8, 3), "e1 f1 e3 f3"), marks = {ROSETTES: "✿"})
MIDDLE = "a2 b2 c2 d2 e2 f2 g2 h2"
TRACKS = {"white": "d1 c1 b1 a1 %s h1 g1" % MIDDLE, "black": "d3 c3 b3 a3 %s h3 g3" % MIDDLE}

EXPOSED = ENEMY & explained(~points(ROSETTES), "a piece on a rosette is safe")

def use_roll(cells, n):
    enter = place(MAN, to = explained(cells[n - 1], "a piece enters by exactly the roll"))
    ahead = explained(shift(ORIGIN, track(cells), steps = n), "a piece moves forward by exactly the roll")
    hit = sequence(fly(MAN, to = ahead & EXPOSED), by(OPPONENT, in_hand(MAN).add(1)))
    bear_off = sequence(remove(MINE & explained(cells[-n], "a piece is borne off by the exact roll")), HOME.add(1))
    return any_of(sequence(any_of(enter, fly(MAN, to = ahead & EMPTY), hit), when(TARGET in ROSETTES, give_turn(ME))), bear_off)

MOVE = {player: cases(ROLL, {n: use_roll(TRACKS[player].split(), n) for n in [1, 2, 3, 4]}, otherwise = PASS) for player in TRACKS}
TURN = sequence(roll(ROLL, dice = 4, faces = [0, 1]), first_of(MOVE, PASS))
ENDINGS = [win(when = not MINE and in_hand(MAN) == 0, reason = "{player} has borne off every piece")]

game(players = ["white", "black"], board = BOARD, turn = TURN, endings = ENDINGS, overlay = drawing(route = TRACKS))
