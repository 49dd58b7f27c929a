"""Sea Battle

Морской бой. Each player has a sea of their own, and hides a fleet in it, the longest ship first. A ship
lies along a rank or a file, and is placed by its two ends: a1-d1. No two ships may touch, not even at a corner.

The players then fire in turn at a cell of the other's sea: fire=c3. A hit gives another shot. When every
cell of a ship is hit it sinks, and the cells around it are marked as empty. Sink the whole fleet to win.

On 8×8 the ships are 4, 3, 3 and 2 cells long. On 10×10 there is one of 4 cells, two of 3, three of 2 and
four of 1, which are placed as @c3.
"""

load("@std/boards.star", "ANY_DIRECTION", "ORTHOGONAL", "annotated", "grid", "point", "without")
load("@std/cards.star", "block", "my_region")
load("@std/kernel.star", "pick_move")
load("@std/moves.star", "choose", "place")
load("@std/patterns.star", "group")
load("@std/secrets.star", "invisible", "secretly", "shown_at_end")

size = param("size", 8, choices = [8, 10], doc = "Files and ranks of each sea.")

FLEET = {8: [4, 3, 3, 2], 10: [4, 3, 3, 2, 2, 2, 1, 1, 1, 1]}[size]

SHIP = piece("ship", shape = "square")
MISS = piece("miss", owner = NOBODY, symbol = "o", glyph = "•", colour = "white")
HIT = piece("hit", owner = NOBODY, symbol = "X", shape = "star", colour = "orange")
WRECK = piece("wreck", owner = NOBODY, symbol = "W", glyph = "×", shape = "square", colour = "black")

SEAS = {"red": block("a1", point(size, size)), "blue": block(point(1, size + 2), point(size, 2 * size + 1))}
WATER = {cell: "#a8d4ee" for cells in SEAS.values() for cell in cells}
BOARD = annotated(without(grid(size, 2 * size + 1), block(point(1, size + 1), point(size, size + 1))), regions = SEAS, shades = WATER)
SEA = my_region()
THEIR_SEA = by(OPPONENT, SEA)

LAUNCHED = var("launched", per = "player", show = False)
AFLOAT = var("ships_afloat", len(FLEET), per = "player")

FREE = explained(SEA, "a ship must lie in your own sea") & explained(EMPTY - shift(SHIP & MINE, ANY_DIRECTION), "ships may not touch")

def launch(length):
    if length == 1:
        return place(SHIP, to = FREE)

    def along(way):
        stern = ORIGIN
        for _ in range(length - 1):
            stern = shift(stern, way) & FREE
        hull = [shift(ORIGIN, way, steps = n) for n in range(length)]
        return sequence(pick_move(FREE, explained(stern, "this ship is %d cells long, and may touch no other" % length)), put(SHIP, hull))

    return any_of(*[along(way) for way in BOARD.directions(ORTHOGONAL)])

LAUNCH = sequence(secretly(cases(LAUNCHED, {i: launch(length) for i, length in enumerate(FLEET)}, any_of())), LAUNCHED.add(1))

STRUCK = group(TARGET, HIT, ORTHOGONAL)
SINK = sequence(put(MISS, shift(STRUCK, ANY_DIRECTION) & EMPTY), put(WRECK, STRUCK), by(OPPONENT, AFLOAT.add(-1)))
STRIKE = sequence(put(HIT, TARGET), when(not shift(STRUCK, ORTHOGONAL) & SHIP, SINK), give_turn(ME))
UNTRIED = explained(THEIR_SEA, "fire at the other sea") - explained(MISS | HIT | WRECK, "{target} is known already")
FIRE = sequence(choose("fire", UNTRIED), when(TARGET in SHIP, STRIKE, put(MISS, TARGET)))

TURN = when(LAUNCHED < len(FLEET), LAUNCH, FIRE)
ENDINGS = [lose(when = AFLOAT == 0, reason = "{player}'s fleet is sunk")]
HIDDEN = [invisible(SHIP & ENEMY), shown_at_end()]

def show_next_ship(s):
    launched = s.get(LAUNCHED)
    return drawing(notes = ["%s's next ship: %d long" % (s.me, FLEET[launched])] if launched < len(FLEET) else [])

game(players = ["red", "blue"], board = BOARD, turn = TURN, endings = ENDINGS, hidden = HIDDEN, overlay = show_next_ship, evaluation = count(THEIR_SEA & (HIT | WRECK)))
