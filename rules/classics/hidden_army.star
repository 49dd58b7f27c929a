"""Hidden Army

A small game of ranked pieces, in the family of L'Attaque. You see where the enemy's pieces stand, but
not what they are. The players first place their ten pieces, one by one, on their own three ranks.

A piece steps along a rank or a file, and a scout goes any distance over empty cells. Mines and the flag never
move. A piece attacks by moving onto an enemy: both are shown, the lower rank is removed, and equals both are.

From the top, the ranks are general (5), colonel (4), sapper (3), scout (2) and spy (1). But the spy beats the
general if it attacks, and a mine (M) destroys any attacker but a sapper.

Capture the flag (F) to win. A player with no move loses. The game is drawn after 100 turns with no attack.
"""

load("@std/boards.star", "ORTHOGONAL", "grid", "my_ranks", "without")
load("@std/endings.star", "stuck_loses")
load("@std/kernel.star", "pick_move")
load("@std/moves.star", "place")
load("@std/secrets.star", "face_down", "private", "shown_at_end")

shuffled = param("shuffled", False, doc = "Chance places the pieces.")

def unit(name, number, symbol, glyph):
    return piece(name, hand = number, symbol = symbol, glyph = glyph, shape = "square")

FLAG = unit("flag", 1, "F", "F")
MINE_FIELD = unit("mine", 2, "M", "M")
SPY = unit("spy", 1, "Y", "1")
SCOUT = unit("scout", 2, "S", "2")
SAPPER = unit("sapper", 2, "P", "3")
COLONEL = unit("colonel", 1, "C", "4")
GENERAL = unit("general", 1, "G", "5")
RANKS = {FLAG: 0, SPY: 1, SCOUT: 2, SAPPER: 3, COLONEL: 4, GENERAL: 5, MINE_FIELD: 6}

BOARD = without(grid(8), "c4 c5 f4 f5")

SHOWN = var("shown", NOWHERE, per = "piece")
LOST = {kind: var("lost_" + kind.kind, per = "player", show = False) for kind in RANKS}
QUIET = var("quiet", keep = "memory")  # turns since an attack
MARGIN = var("margin", keep = "turn")  # above 0 if the attacker wins

def rank_on(cell):
    return sum([when(cell & kind, rank, 0) for kind, rank in RANKS.items()])

def lose_piece(cell):
    return sequence(*([LOST[kind].add(count(cell & kind)) for kind in RANKS] + [clear(cell)]))

UPSET = ORIGIN in SPY and TARGET in GENERAL or ORIGIN in SAPPER and TARGET in MINE_FIELD
FIGHT = sequence(
    MARGIN.set(when(UPSET, 1, rank_on(ORIGIN) - rank_on(TARGET))),
    SHOWN.add(ORIGIN | TARGET),
    when(MARGIN >= 0, by(OPPONENT, lose_piece(TARGET))),
    when(MARGIN > 0, carry(ORIGIN, TARGET), lose_piece(ORIGIN)),
    QUIET.set(0),
)
TROOPS = MINE & explained(~(FLAG | MINE_FIELD), "a {piece} never moves")
REACH = (shift(ORIGIN, ORTHOGONAL) | ray(ORIGIN & SCOUT, ORTHOGONAL)) - MINE
MOVE = sequence(pick_move(TROOPS, REACH), when(TARGET in ENEMY, FIGHT, sequence(carry(ORIGIN, TARGET), QUIET.add(1))))

HANDS = [in_hand(kind) for kind in RANKS]
PLACE = any_of(*[place(kind, to = explained(my_ranks(1, 3), "a piece starts on your own three ranks")) for kind in RANKS])
TURN = when(sum(HANDS) > 0, by(CHANCE, sequence(PLACE, repeat(PLACE))) if shuffled else PLACE, MOVE)

ENDINGS = [
    lose(when = LOST[FLAG] > 0, reason = "{player}'s flag is captured"),
    stuck_loses(),
    draw(when = QUIET >= 100, reason = "100 turns have passed with no attack"),
]
HIDDEN = [face_down(ENEMY - SHOWN), private(HANDS), shown_at_end()]

WORTH = {SPY: 20, SCOUT: 20, SAPPER: 30, COLONEL: 50, GENERAL: 80, MINE_FIELD: 20}
EVALUATION = sum([worth * count(kind & MINE) for kind, worth in WORTH.items()]) + sum([count(TROOPS & my_ranks(rank, 8)) for rank in range(2, 8)])

def show_losses(s):
    lost = {player: [kind.kind for kind in RANKS for _ in range(s.get(by(player, LOST[kind])))] for player in s.board.players}
    return drawing(notes = ["%s has lost: %s" % (player, ", ".join(kinds)) for player, kinds in lost.items() if kinds])

game(players = ["red", "blue"], board = BOARD, turn = TURN, endings = ENDINGS, hidden = HIDDEN, overlay = show_losses, evaluation = EVALUATION)
