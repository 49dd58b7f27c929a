"""Plakoto

Плакото, the Greek game of tables in which men are pinned, and not hit. White's fifteen men start on l2, go to
a2, then from a1 to l1, and have g1 to l1 as home. Black's start on l1, and go the opposite way.

Roll two dice, and move a man forward by each number, in either order; the same man may take both.
Doubles are played four times. You must play all the numbers if you can, else as many as you can, and
if only one of two, the higher. If you can play none, you pass.

Landing on a lone enemy man pins it: it cannot move until all your men have left that point. You may not
land where the enemy has two or more men, or pins one of yours.

When all your men are home, a number bears one off from the point that is so far from the end: xl1 with
white's 1. A number that is higher than any of your men needs bears off the rearmost. The first to bear off
all fifteen wins 1 point, or 2 if the loser has borne off none.

The last man on its starting point is the mother. Pinning it wins 2 points at once, when none of
your own men is left on your starting point. If both mothers are pinned, the game is drawn.

Source: it follows the traditional rules.

Rulings: white begins, with a roll like any other. Nobody bears off while a man of theirs is pinned, even at
home. Where either die would bear off the same man, the lower is used. Plays that leave the same position are one turn.
"""

load("@std/art.star", "stroke")
load("@std/boards.star", "board", "point", "track")
load("@std/dice.star", "dice", "use_dice")
load("@std/kernel.star", "pick_remove")
load("@std/moves.star", "PASS")
load("@std/stacks.star", "at_depth", "height", "move_top", "stacks_where", "take_top")

mother = param("mother", True, doc = "Pinning the mother wins at once. Without this the game is played out.")

MAN = piece("man")
OFF = var("off", per = "player")
DICE = dice(2, doubles = 4)

LOW, HIGH = [[point(file, rank) for file in range(1, 13)] for rank in [1, 2]]
PATHS = {"white": HIGH[::-1] + LOW, "black": LOW[::-1] + HIGH}  # path[-n] is that player's n-point
HOME = {player: path[-6:] for player, path in PATHS.items()}
PLACES = {row[i]: (i + i // 6 / 3, 5 * y) for y, row in enumerate([LOW, HIGH]) for i in range(12)}  # with a gap for the bar
DARK = PATHS["white"][::2]
BOARD = board(PLACES, [PATHS["white"]], style = "cells", shades = {" ".join(DARK): "#b5673a"})
START = {player: path[0] for player, path in PATHS.items()}
SETUP = {start: [by(player, MAN)] * 15 for player, start in START.items()}

OPEN = explained(~stacks_where(lambda p: height(p) > 1, among = ENEMY), "{opponent} holds {target}")

def bear_off(path, n):
    taken = pick_remove(MINE & explained(path[-n], "no die bears off from {target}"))
    unpinned = only_if(not height(ENEMY, of = MINE), sequence(taken, take_top(TARGET), OFF.add(1)), "a man of yours is pinned")
    return only_if(not height(~points(HOME), of = MINE), unpinned, "all your men must be home first")

def play(path, n):
    ahead = explained(shift(ORIGIN, track(path), steps = n), "no die leads from {origin} to {target}")
    return any_of(move_top(MAN, to = ahead & OPEN), bear_off(path, n))

def bear_off_rearmost(path, n):
    return only_if(not MINE & path[:-n], bear_off(path, n), "a higher die bears off only the rearmost man")

def on_my_path(rule):
    return lambda n: {player: rule(path, n) for player, path in PATHS.items()}

MOVE = use_dice(DICE, on_my_path(play), higher = on_my_path(bear_off_rearmost))
TURN = sequence(DICE.roll, first_of(MOVE, PASS))

PINS_MOTHER = MINE & at_depth(-1, ENEMY) & by(OPPONENT, START)
ENDINGS = [
    win(when = not height(EVERYWHERE, of = MINE), reason = "{player} has borne off every man", score = when(by(OPPONENT, OFF) > 0, 1, 2)),
    draw(when = everyone(PINS_MOTHER), reason = "both mothers are pinned"),
] + ([win(when = PINS_MOTHER and not height(START, of = MINE), reason = "{player} has pinned the mother", score = 2)] if mother else [])

def is_muddled(p):
    return p & MINE and height(p, of = ENEMY, top = height(p) - 1) or p & ENEMY and height(p, of = MINE, top = height(p) - 1)

VET = require(not stacks_where(is_muddled), "only a lone man can be pinned, unlike those on {target}")

def spike(p, x, y):
    way = -1 if y else 1
    corners = [(x - 0.5, y + way / 2), (x, y + way * 2.3), (x + 0.5, y + way / 2)]
    return stroke(corners, rounded = False, fill = "#b5673a" if p in DARK else "#f0d9a7", layer = "background")

SPIKES = drawing(strokes = [spike(p, x, y) for p, (x, y) in PLACES.items()], route = PATHS)

game(players = ["white", "black"], board = BOARD, setup = SETUP, turn = TURN, endings = ENDINGS, vet = VET, overlay = SPIKES, merge_routes = True)
