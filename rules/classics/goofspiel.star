"""Goofspiel

One player holds the spades and the other the hearts. The diamonds are the prizes, and are turned up one
by one. An ace counts 1, a jack 11, a queen 12 and a king 13.

For each prize both players bid one of their cards at once. The higher bid wins as many points as the prize
counts, and equal bids win nothing. Both cards are then spent. When all are, the higher score wins.
"""

load("@std/boards.star", "region")
load("@std/cards.star", "block", "choose_card", "deal", "deck", "my_region", "rank_of", "table")
load("@std/endings.star", "on_score")
load("@std/secrets.star", "at_once")
load("@std/teams.star", "each_player")

cards = param("cards", 13, min = 2, max = 13, doc = "Cards in each suit.")

RANKS = "a 2 3 4 5 6 7 8 9 10 j q k".split()[:cards]
PRIZES = deck(RANKS, "d", name = "prizes")
SUITS = {"spades": deck(RANKS, "s", name = "spades", dealt = True), "hearts": deck(RANKS, "h", name = "hearts", dealt = True)}
HANDS = {"spades": block("a2", "g1")[:cards], "hearts": block("a7", "g6")[:cards]}
BOARD = table(HANDS | {"prize": "b4", "bid spades": "e4", "bid hearts": "f4"}, {"a4": "Prize", "d4": "Bids"}, outlined = ["prize", "bid spades", "bid hearts"])
SETUP = {card: place for player, suit in SUITS.items() for card, place in zip(suit.cards, HANDS[player])}
HAND = my_region()
PRIZE = region("prize")

BID = var("bid", per = "player", keep = "turn")
POINTS = var("points", per = "player")

def choose_bid(suit):
    return choose_card(suit, HAND, lambda card: BID.set(suit.cards.index(card) + 1), name = "bid")

def lay_down(suit):
    return carry(HAND & cases(BID, {i + 1: card for i, card in enumerate(suit.cards)}, NOWHERE), my_region("bid "))

CHOOSE = at_once({player: choose_bid(suit) for player, suit in SUITS.items()})
SETTLE = sequence({player: lay_down(suit) for player, suit in SUITS.items()}, when(BID > by(OPPONENT, BID), POINTS.add(rank_of(PRIZES, PRIZE))))
TURN = when(PRIZE in EMPTY, deal(PRIZES, PRIZE, seen_by = None), sequence(CHOOSE, each_player(SETTLE), clear(PRIZE)))
ENDINGS = [on_score(POINTS, when = HAND in EMPTY, reason = "all the cards are spent")]

game(players = ["spades", "hearts"], board = BOARD, setup = SETUP, turn = TURN, endings = ENDINGS)
