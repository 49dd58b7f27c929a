"""Whist

Вист. North and south are partners against east and west. Each player gets thirteen cards, which only
they see. The first card goes to west, the dealer, face up: its suit is trumps. Aces are high.

North leads any card to the first trick, and the others play one each, clockwise. A player must follow the
suit that was led if they can. The highest trump wins the trick, or else the highest card of that suit, and
its player leads to the next. The last trick stays on show in a corner.

A player scores a point for each trick, and the partners with more win.
"""

load("@std/boards.star", "region")
load("@std/cards.star", "block", "deal", "deck", "hidden_hands", "in_suit", "my_region", "play", "rank_of", "suit_of", "table")
load("@std/endings.star", "on_score")
load("@std/teams.star", "each_player")

DECK = deck()
PLAYERS = ["north", "east", "south", "west"]
HANDS = {"north": block("d10", "j9"), "east": block("j7", "m4"), "south": block("d2", "j1"), "west": block("a7", "d4")}
PLAYED = {"played north": "g7", "played east": "h6", "played south": "g5", "played west": "f6"}
LAST = {"last north": "l10", "last east": "m10", "last south": "m9", "last west": "l9"}
BOARD = table(
    {player: cells[:13] for player, cells in HANDS.items()} | PLAYED | LAST,
    {"c10": "North", "j8": "East", "c2": "South", "a8": "West"},
    outlined = PLAYED.keys(),
)
HAND = my_region()
MY_CARD = my_region("played ")
TRICK = points([region(name) for name in PLAYED])

TRUMPS = var("trumps", show = False)  # a suit's number
LED = var("led", show = False)  # likewise, or 0 between tricks
DEALT = var("dealt", per = "player", show = False)
TRICKS = var("tricks", per = "player", show = False)
TURNED_UP = var("turned_up", NOWHERE, per = "piece")

TURN_UP = by("west", sequence(deal(DECK, HAND, seen_by = None), TRUMPS.set(suit_of(DECK, HAND)), TURNED_UP.set(HAND - EMPTY)))
DEAL = sequence(deal(DECK, HAND, cards = None), DEALT.set(1))

FOLLOWERS = HAND & in_suit(DECK, LED)
STRENGTH = rank_of(DECK, MY_CARD) + when(MY_CARD & in_suit(DECK, TRUMPS), 200, when(MY_CARD & in_suit(DECK, LED), 100, 0))
TAKES_IT = STRENGTH == max([by(player, STRENGTH) for player in PLAYERS])
GATHER = sequence(
    each_player(when(TAKES_IT, sequence(TRICKS.add(1), give_turn(ME)))),
    each_player(carry(MY_CARD, my_region("last "))),
    LED.set(0),
)
PLAY = sequence(
    play(DECK, HAND, MY_CARD, among = when(FOLLOWERS, FOLLOWERS, HAND), because = "you must follow suit"),
    when(LED == 0, LED.set(suit_of(DECK, MY_CARD))),
    when(not TRICK & EMPTY, GATHER),
)
ORDINARY = when(DEALT, PLAY, DEAL)
TURN = {player: ORDINARY for player in PLAYERS} | {"north": when(TRUMPS, ORDINARY, sequence(TURN_UP, give_turn(ME)))}

ENDINGS = [on_score(TRICKS, when = everyone(DEALT and HAND in EMPTY), reason = "all thirteen tricks are played")]
HIDDEN = hidden_hands(DECK, HAND, unless = points(TURNED_UP))

SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}

def show_score(s):
    tricks = [s.get(by(player, TRICKS)) for player in PLAYERS]
    trumps = ["trumps: " + SUITS[DECK.suits[s.get(TRUMPS) - 1]]] if s.get(TRUMPS) else []
    return drawing(notes = trumps + ["tricks: north and south %d, east and west %d" % (tricks[0] + tricks[2], tricks[1] + tricks[3])])

game(players = PLAYERS, teams = [["north", "south"], ["east", "west"]], board = BOARD, turn = TURN, endings = ENDINGS, hidden = HIDDEN, overlay = show_score)
