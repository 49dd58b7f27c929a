"""Kuhn Poker

The smallest poker. The deck is a jack, a queen and a king. Each player stakes one chip, and gets one
card that the other does not see.

The first player checks, or bets one more chip. After a check the second may check too, or bet. A
player who faces a bet calls it with one chip, or folds and loses their stake.

After two checks or a call the cards are shown, and the higher wins the other's stake. A player's score
is the chips that they have won or lost.
"""

load("@std/cards.star", "deal", "deck", "hidden_hands", "my_region", "rank_of", "table")
load("@std/endings.star", "on_score")
load("@std/moves.star", "action")

DECK = deck("j q k", "s")
BOARD = table({"first": "b1", "second": "b3"}, {"a1": "First", "a3": "Second"}, outlined = ["first", "second"])
HAND = my_region()

STAKE = var("stake", 1, per = "player")
FOLDED = var("folded", per = "player", show = False)
SPOKEN = var("spoken", show = False)  # turns of betting so far

THEIR_STAKE = by(OPPONENT, STAKE)
DEAL = sequence(deal(DECK, HAND), by(OPPONENT, deal(DECK, HAND)), give_turn(ME))
OPEN = any_of(action("check"), sequence(action("bet"), STAKE.add(1)))
ANSWER = any_of(sequence(action("call"), STAKE.add(1)), sequence(action("fold"), FOLDED.set(1)))
TURN = when(HAND & EMPTY, DEAL, sequence(when(STAKE < THEIR_STAKE, ANSWER, OPEN), SPOKEN.add(1)))

SHOWDOWN = SPOKEN >= 2 and STAKE == THEIR_STAKE
HIGHER = rank_of(DECK, HAND) > by(OPPONENT, rank_of(DECK, HAND))
ENDINGS = [
    on_score(when(FOLDED, -STAKE, THEIR_STAKE), when = FOLDED, reason = "{player} has folded"),
    on_score(when(HIGHER, STAKE, -STAKE), when = SHOWDOWN and HIGHER, reason = "{player} has the higher card"),
]
HIDDEN = hidden_hands(DECK, HAND, unless = SHOWDOWN)

game(players = ["first", "second"], board = BOARD, turn = TURN, endings = ENDINGS, hidden = HIDDEN)
