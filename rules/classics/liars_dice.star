"""Liar's Dice

Both players roll their dice, and see only their own. In turn, they then bid that at least so many of
all the dice show a face: bid=3,face=4 says three fours. Each bid must have more dice than the one before,
or as many with a higher face. With `wild`, a six counts as any face.

Instead of bidding, a player may call "liar". The dice are then shown. If the bid was true the caller loses
a die, and otherwise the bidder does. The loser opens the next round, and a player with no dice has lost.
"""

load("@std/art.star", "arc")
load("@std/cards.star", "block", "my_region", "table")
load("@std/moves.star", "action")
load("@std/patterns.star", "first_point")
load("@std/secrets.star", "face_down", "secretly", "unordered")

dice = param("dice", 5, min = 1, max = 6, doc = "Dice that each player starts with.")
wild = param("wild", True, doc = "A six counts as any face.")

NAMES = ["one", "two", "three", "four", "five", "six"]

def die(face):
    corners = [(-1, 1), (1, -1), (1, 1), (-1, -1), (-1, 0), (1, 0)]
    pips = corners[:face - face % 2] + [(0, 0)] * (face % 2)
    strokes = [arc((0.18 * x, 0.18 * y), 0.065, fill = "black") for x, y in pips]
    return piece(NAMES[face - 1], owner = NOBODY, symbol = str(face), shape = "square", colour = "white", strokes = strokes)

FACES = {face: die(face) for face in range(1, 7)}
BOARD = table({"first": block("b1", "g1")[:dice], "second": block("b3", "g3")[:dice]}, {"a1": "First", "a3": "Second"})
CUP = my_region()

DICE = var("dice", dice, per = "player")
BID = var("bid", show = False)  # how many dice
FACE = var("face", show = False)
FOUND = var("found", -1, show = False)  # how many there were, once a bid is called

ALL_DICE = DICE + by(OPPONENT, DICE)
CALLED = FOUND >= 0
MATCHING = count(cases(FACE, FACES, NOWHERE) | (FACES[6] if wild else NOWHERE))

ROLL_ONE = any_of(*[sequence(action("roll", face), put(kind, first_point(CUP & EMPTY))) for face, kind in FACES.items()])
ROLL = secretly(by(CHANCE, sequence(ROLL_ONE, repeat_while(count(CUP - EMPTY) < DICE, ROLL_ONE))))

def raise_to(number):
    higher = "a bid must have more dice than the last, or as many with a higher face"
    faces = [only_if(number > BID or face > FACE, sequence(action("face", face), BID.set(number), FACE.set(face)), higher) for face in FACES]
    return only_if(number <= ALL_DICE, only_if(number >= BID, sequence(action("bid", number), any_of(*faces)), higher), "there are not so many dice")

LOSE_A_DIE = sequence(DICE.add(-1), give_turn(ME))
CALL = sequence(action("liar"), FOUND.set(MATCHING), when(FOUND >= BID, LOSE_A_DIE, by(OPPONENT, LOSE_A_DIE)))
SPEAK = any_of(only_if(BID > 0, CALL, "nobody has bid yet"), *[raise_to(number) for number in range(1, 2 * dice + 1)])

# The dice of a round that is over stay on show until the loser gathers them up.
GATHER = sequence(action("next_round"), clear(EVERYWHERE), BID.set(0), FACE.set(0), FOUND.set(-1), give_turn(ME))
TURN = when(CALLED, GATHER, when(CUP in EMPTY, ROLL, SPEAK))

ENDINGS = [lose(when = DICE == 0, reason = "{player} has no dice left")]
THEIR_CUP = by(OPPONENT, CUP)
HIDDEN = [face_down(when(CALLED, NOWHERE, THEIR_CUP)), unordered(CUP, FACES.values()), unordered(THEIR_CUP, FACES.values())]

def show_bid(s):
    notes = ["the bid: %d × %s" % (s.get(BID), NAMES[s.get(FACE) - 1])] if s.get(BID) else []
    return drawing(notes = notes + (["called: there are %d" % s.get(FOUND)] if s.get(CALLED) else []))

game(players = ["first", "second"], board = BOARD, turn = TURN, endings = ENDINGS, hidden = HIDDEN, overlay = show_bid, evaluation = DICE)
