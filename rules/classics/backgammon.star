"""Backgammon

Короткие нарды. Each player races fifteen men round twenty-four points. White goes from l2 to a2, then
from a1 to l1, and has g1 to l1 as home; black goes the opposite way, and has g2 to l2.

Roll two dice, and move a man forward by each number, in either order; the same man may take both.
Doubles are played four times. You must play all the numbers if you can, else as many as you can, and
if only one of two, the higher. If you can play none, you pass.

You may not land where two or more enemy men stand. A lone one is hit, and goes to the bar, which is
its owner's hand. While you have men on the bar, you must enter them before any other move: white's 1 is @l2.

When all your men are home, a number bears one off from the point that is so far from the end: xl1 with
white's 1. A number that is higher than any of your men needs bears off the rearmost.

The first to bear off all fifteen wins 1 point; 2 for a gammon, if the loser has borne off none; and 3 for a
backgammon, if the loser then still has a man on the bar or in the winner's home.

Source: it follows the traditional rules.

Rulings: there is no doubling cube. White begins, with a roll like any other. Where either die would
bear off the same man, the lower is used, which leaves the same play for the other. The duty to play both
numbers holds for the last man too. Plays that leave the same position are one turn.
"""

load("@std/art.star", "stroke")
load("@std/boards.star", "board", "point", "track")
load("@std/dice.star", "dice", "use_dice")
load("@std/kernel.star", "pick_move", "pick_place", "pick_remove")
load("@std/moves.star", "PASS")
load("@std/stacks.star", "height", "stack_on", "stacks_where", "take_top")

STARTS = {"standard": {24: 2, 13: 5, 8: 3, 6: 5}, "nackgammon": {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}, "hypergammon": {24: 1, 23: 1, 22: 1}}

start = param("start", "standard", choices = list(STARTS), doc = "How the men are set up. Hypergammon has three each.")
gammons = param("gammons", True, doc = "A gammon scores 2, and a backgammon 3.")

MAN = piece("man", hand = 0)
OFF = var("off", per = "player")
DICE = dice(2, doubles = 4)

LOW, HIGH = [[point(file, rank) for file in range(1, 13)] for rank in [1, 2]]
PATHS = {"white": HIGH[::-1] + LOW, "black": LOW[::-1] + HIGH}  # path[-n] is that player's n-point
HOME = {player: path[-6:] for player, path in PATHS.items()}
PLACES = {row[i]: (i + i // 6 / 3, 5 * y) for y, row in enumerate([LOW, HIGH]) for i in range(12)}  # with a gap for the bar
DARK = PATHS["white"][::2]
BOARD = board(PLACES, [PATHS["white"]], style = "cells", shades = {" ".join(DARK): "#b5673a"})
SETUP = {path[-n]: [by(player, MAN)] * men for player, path in PATHS.items() for n, men in STARTS[start].items()}

OPEN = explained(~stacks_where(lambda p: height(p) > 1, among = ENEMY), "{opponent} holds {target}")
LAND = sequence(when(TARGET in ENEMY, sequence(take_top(TARGET), by(OPPONENT, in_hand(MAN).add(1)))), stack_on(MAN, TARGET))

def bear_off(path, n):
    taken = pick_remove(MINE & explained(path[-n], "no die bears off from {target}"))
    return only_if(in_hand(MAN) == 0 and not height(~points(HOME), of = MINE), sequence(taken, take_top(TARGET), OFF.add(1)), "all your men must be home first")

def play(path, n):
    enter = sequence(pick_place(MAN, explained(path[n - 1], "no die enters on {target}") & OPEN), in_hand(MAN).add(-1), LAND)
    ahead = explained(shift(ORIGIN, track(path), steps = n), "no die leads from {origin} to {target}")
    move = sequence(pick_move(MINE, ahead & OPEN), take_top(ORIGIN), LAND)
    return any_of(
        only_if(in_hand(MAN) == 0, any_of(move, bear_off(path, n)), "you must enter from the bar first"),
        only_if(in_hand(MAN) > 0, enter, "you have no man on the bar"),
    )

def bear_off_rearmost(path, n):
    return only_if(not MINE & path[:-n], bear_off(path, n), "a higher die bears off only the rearmost man")

def on_my_path(rule):
    return lambda n: {player: rule(path, n) for player, path in PATHS.items()}

MOVE = use_dice(DICE, on_my_path(play), higher = on_my_path(bear_off_rearmost))
TURN = sequence(DICE.roll, first_of(MOVE, PASS))

STAKE = when(by(OPPONENT, OFF) > 0, 1, when(by(OPPONENT, in_hand(MAN)) > 0 or ENEMY & HOME, 3, 2)) if gammons else 1
ENDINGS = [win(when = not MINE and in_hand(MAN) == 0, reason = "{player} has borne off every man", score = STAKE)]
VET = require(not stacks_where(lambda p: height(p, of = MINE) and height(p, of = ENEMY)), "both players have men on {target}")

def spike(p, x, y):
    way = -1 if y else 1
    corners = [(x - 0.5, y + way / 2), (x, y + way * 2.3), (x + 0.5, y + way / 2)]
    return stroke(corners, rounded = False, fill = "#b5673a" if p in DARK else "#f0d9a7", layer = "background")

SPIKES = drawing(strokes = [spike(p, x, y) for p, (x, y) in PLACES.items()], route = PATHS)

game(players = ["white", "black"], board = BOARD, setup = SETUP, turn = TURN, endings = ENDINGS, vet = VET, overlay = SPIKES, merge_routes = True)
