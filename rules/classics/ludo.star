"""Ludo

Лудо, the English form of Pachisi. Each player races four men clockwise once round the cross, from the
coloured cell on their own arm, and then up the column of their colour to its last cell, their home.

Roll a die, and move a man forward by the number; if none can go, you pass. The men start in hand, and it
takes a six to put one on your starting cell: @g2 for red. A man comes home only by the exact number.
A six gives another roll, but a third six in a row is not played, and the turn passes on.

A man that lands on a lone enemy sends it back to its owner's hand. Two or more men of one colour
on a cell are a block, which no enemy may land on or pass.

A player whose men are all home has finished, and the others play on for the next places.

Source: it follows the traditional rules.

Rulings: red begins. No cell of the round is safe. Men of a block move one at a time. A six gives
another roll even if it could not be played. Without `blocks`, a man sends back all the enemies that it lands on.
"""

load("@std/boards.star", "annotated", "grid", "point", "track", "without")
load("@std/kernel.star", "pick_move", "pick_place")
load("@std/moves.star", "PASS", "roll")
load("@std/stacks.star", "height", "stack_on", "stacks_where", "take_top")
load("@std/teams.star", "PLACE", "each_player", "finish", "on_places")

players = param("players", 4, min = 2, max = 4, doc = "Number of players.")
men = param("men", 4, min = 1, max = 4, doc = "How many men each player has.")
blocks = param("blocks", True, doc = "Two men on a cell bar the way to enemies.")
three_sixes = param("three_sixes", True, doc = "A third six in a row is not played.")
play_on = param("play_on", True, doc = "When one has finished, the others play on for their places.")

def turned(cells, quarters):
    """The names of cells that are given as (x, y) from the centre, after so many quarter turns clockwise."""
    return turned([(y, -x) for x, y in cells], quarters - 1) if quarters else [point(x + 8, y + 8) for x, y in cells]

QUARTER = [(-1, y) for y in range(-7, -1)] + [(-x, -1) for x in range(2, 8)] + [(-7, 0)]
COLUMN = [(0, y) for y in range(-6, 0)]
TINTS = {"red": "#f0a59c", "green": "#a3d6b0", "yellow": "#fbeea0", "blue": "#a9c6f0"}
PATHS = {colour: [p for q in range(4) for p in turned(QUARTER, arm + q)][1:] + turned(COLUMN, arm) for arm, colour in enumerate(TINTS)}
PLAYERS = ["red", "yellow"] if players == 2 else list(TINTS)[:players]

MAN = piece("man", hand = men)
ROLL = var("roll", keep = "turn")
SIXES = var("sixes", show = False)

SQUARE = grid(15)
CROSS = without(SQUARE, set(SQUARE.points) - set([p for path in PATHS.values() for p in path]))
SHADES = {p: TINTS[colour] for colour, path in PATHS.items() for p in path[:1] + path[-6:]}
BOARD = annotated(CROSS, shades = SHADES, marks = {path[-1]: "★" for path in PATHS.values()})
HOME = {player: PATHS[player][-1] for player in PLAYERS}

OPEN = explained(~stacks_where(lambda p: height(p) > 1, among = ENEMY), "an enemy block stands on {target}") if blocks else EVERYWHERE
SEND_BACK = sequence(each_player(in_hand(MAN).add(height(TARGET, of = MINE))), clear(TARGET))
LAND = sequence(when(TARGET in ENEMY, SEND_BACK), stack_on(MAN, TARGET))

def play(path):
    enter = sequence(pick_place(MAN, explained(path[0], "a man enters on " + path[0]) & OPEN), in_hand(MAN).add(-1), LAND)
    ahead = explained(shift(ORIGIN, track(path), steps = ROLL), "a man moves forward by exactly the roll")
    unbarred = explained(ray(ORIGIN, track(path), through = OPEN), "a man may not pass an enemy block")
    move = sequence(pick_move(MINE, ahead & OPEN & unbarred), take_top(ORIGIN), LAND)
    return any_of(move, only_if(in_hand(MAN) > 0, only_if(ROLL == 6, enter, "it takes a six to enter"), "you have no man in hand"))

FOUL = ROLL == 6 and SIXES == 2 if three_sixes else False
ALL_HOME = height(HOME) == men
MOVE = first_of(only_if(not FOUL, {player: play(PATHS[player]) for player in PLAYERS}, "a third six is not played"), PASS)
AGAIN = when(ROLL == 6 and not FOUL and not PLACE, sequence(when(three_sixes, SIXES.add(1)), give_turn(ME)), SIXES.set(0))
TURN = sequence(roll(ROLL), MOVE, when(ALL_HOME, finish()), AGAIN)
ENDINGS = [on_places(reason = "all but one player are home") if play_on else win(when = ALL_HOME, reason = "{player} has every man home")]

game(players = PLAYERS, board = BOARD, turn = TURN, endings = ENDINGS, overlay = drawing(route = {player: PATHS[player] for player in PLAYERS}))
