"""Pachisi

Пачиси, or Twenty-Five, from India. Yellow and black are partners against red and green. Each player's four men
leave the centre down the middle of their own arm, go anticlockwise round the edge of the cross, and come back up
the same middle row to the star in the centre. On the way back up a man is shown as homing.

Six cowries are thrown. Two to five mouths up count as that many; six count 6, one 10, and none 25. Those
three throws are graces, and give another throw. Move one man by the whole throw, or pass if you prefer.
The men start in hand. Your first enters with any throw, and every later one only with a grace; it counts its
throw from the centre, so yellow's 6 is @j3. A man comes home only by the exact throw.

Partners' men may share a cell. A man that lands on enemies sends them all back to their owners' hands,
but it may not land on enemies who stand in a castle (✕).

A player whose men are all home throws no more. The partners who first have all their men home win.

Source: baronyofthreemountains.org/pacheesi, and boardgamesoftheworld.com/pachisi.html for the values of the throws.

Rulings: yellow begins. As no throw counts 1, any grace takes a man home from the cell before the star.
No man goes round a second time. Without `partners`, each plays alone, and the others play on for their places.
"""

load("@std/boards.star", "annotated", "grid", "point", "track", "without")
load("@std/kernel.star", "pick_move", "pick_place")
load("@std/moves.star", "PASS", "roll")
load("@std/stacks.star", "carry_top", "height", "stack_on", "stacks_where", "take_top")
load("@std/teams.star", "each_player", "finish", "on_places", "whole_team")

partners = param("partners", True, doc = "Players who sit opposite each other are partners.")
men = param("men", 4, min = 1, max = 4, doc = "How many men each player has.")
must_move = param("must_move", False, doc = "A player may pass only if no man can move.")

def turned(cells, quarters):
    """The names of cells that are given as (x, y) from the centre, after so many quarter turns anticlockwise."""
    return turned([(-y, x) for x, y in cells], quarters - 1) if quarters else [point(x + 10, y + 10) for x, y in cells]

TINTS = {"yellow": "#fbeea0", "red": "#f0a59c", "black": "#b9b4ae", "green": "#a3d6b0"}
QUARTER = [(1, y) for y in range(-9, -1)] + [(x, -1) for x in range(2, 10)] + [(9, 0)]
ROWS = {player: turned([(0, -y) for y in range(1, 10)], arm) for arm, player in enumerate(TINTS)}  # from the star outward
ROUNDS = {player: [p for q in range(4) for p in turned(QUARTER, arm + q)][:-1] for arm, player in enumerate(TINTS)}
CASTLES = [p for arm in range(4) for p in turned([(-1, -6), (0, -9), (1, -6)], arm)]
HOME = {player: row[0] for player, row in ROWS.items()}

SQUARE = grid(19)
CROSS = without(SQUARE, set(SQUARE.points) - set([p for player in TINTS for p in ROWS[player] + ROUNDS[player]]))
SHADES = {p: TINTS[player] for player in TINTS for p in ROWS[player][:-1]}
BOARD = annotated(CROSS, shades = SHADES, marks = {p: "✕" for p in CASTLES} | {p: "★" for p in HOME.values()})

MAN = piece("man", hand = men)
HOMING = piece("homing", shape = "diamond", symbol = {player: player[0] for player in TINTS})
THROW = var("throw", keep = "turn")
BEGUN = var("begun", per = "player", show = False)

COWRIES = roll(THROW, faces = [25] + [10] * 6 + [2] * 15 + [3] * 20 + [4] * 15 + [5] * 6 + [6])  # the 64 ways in which they fall
GRACE = THROW >= 6
OPEN = explained(~(ENEMY & CASTLES), "an enemy holds the castle on {target}")
SEND_BACK = when(TARGET in ENEMY, sequence(each_player(in_hand(MAN).add(height(TARGET, of = MINE))), clear(TARGET)))

def move(kind, among, targets, becomes):
    """One of my men of that kind moves, wherever it lies in its stack."""
    origins = stacks_where(lambda p: height(p, of = kind & MINE), among = among)
    pick = pick_move(origins, explained(targets, "a man moves forward by exactly the throw") & OPEN)
    bring_up = repeat_while(ORIGIN not in kind & MINE, carry_top(ORIGIN, ORIGIN, under = True))
    return sequence(pick, bring_up, take_top(ORIGIN), SEND_BACK, becomes)

def play(row, circuit):
    out, back = track(row + circuit), track(circuit + row[::-1])
    entry = explained(shift(row[0], out, steps = THROW), "a man enters by exactly the throw")
    enter = sequence(pick_place(MAN, entry & OPEN), SEND_BACK, stack_on(MAN, TARGET), in_hand(MAN).add(-1), BEGUN.set(1))
    return any_of(
        only_if(in_hand(MAN) > 0, only_if(GRACE or not BEGUN, enter, "it takes a grace to enter"), "you have no man in hand"),
        move(MAN, row, shift(ORIGIN, out, steps = THROW), stack_on(MAN, TARGET)),
        move(MAN, circuit, shift(ORIGIN, back, steps = THROW), when(TARGET in points(row), stack_on(HOMING, TARGET), stack_on(MAN, TARGET))),
        move(HOMING, row, shift(ORIGIN, back, steps = when(GRACE and ORIGIN in row[1], 1, THROW)), stack_on(HOMING, TARGET)),
    )

ALL_HOME = height(HOME) == men
MOVE = {player: play(ROWS[player], ROUNDS[player]) for player in TINTS}
TURN = sequence(COWRIES, first_of(MOVE, PASS) if must_move else any_of(MOVE, PASS), when(ALL_HOME, finish()), when(GRACE, give_turn(ME)))
TEAMS = [["yellow", "black"], ["red", "green"]] if partners else []
ENDINGS = [win(when = whole_team(ALL_HOME), reason = "{team} have every man home") if partners else on_places(reason = "all but one player are home")]

def steps_made(row, circuit):
    way = [(MAN, p) for p in row + circuit] + [(HOMING, p) for p in row[::-1]]
    return sum([steps * height(p, of = kind & MINE) for steps, (kind, p) in enumerate(way)])

PROGRESS = {player: steps_made(ROWS[player], ROUNDS[player]) for player in TINTS}

ROUTE = drawing(route = {player: ROWS[player] + ROUNDS[player] + ROWS[player][-1:] for player in TINTS})

game(players = list(TINTS), teams = TEAMS, board = BOARD, turn = TURN, endings = ENDINGS, evaluation = PROGRESS, overlay = ROUTE)
