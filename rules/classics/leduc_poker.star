"""Leduc Poker

The deck is two jacks, two queens and two kings. Each player stakes one chip, and gets one card that
the other does not see. After a round of betting a third card is dealt face up, and there is a second round.

The first player opens each round. A player checks or bets; one who faces a bet calls, raises or folds.
A bet or a raise is two chips in the first round and four in the second, and a round has at most one of
each. It ends with two checks or a call. A player who folds loses their stake.

After the second round the cards are shown. A pair with the open card wins the other's stake, and
otherwise the higher card does. Equal cards draw. A player's score is the chips that they have won or lost.
"""

load("@std/boards.star", "region")
load("@std/cards.star", "deal", "deck", "hidden_hands", "my_region", "rank_of", "table")
load("@std/endings.star", "on_score")
load("@std/moves.star", "action")

DECK = deck("j q k", "s h")
BOARD = table({"first": "b1", "open": "c2", "second": "b3"}, {"a1": "First", "a3": "Second"}, outlined = ["first", "open", "second"])
HAND = my_region()
OPEN_CARD = region("open")

STAKE = var("stake", 1, per = "player")
FOLDED = var("folded", per = "player", show = False)
SPOKEN = var("spoken", show = False)  # turns in this round
BETS = var("bets", show = False)  # likewise, bets and raises

THEIR_STAKE = by(OPPONENT, STAKE)
FIRST_ROUND = OPEN_CARD in EMPTY
ROUND_IS_OVER = SPOKEN >= 2 and STAKE == THEIR_STAKE

def bet(name):
    return sequence(action(name), STAKE.set(THEIR_STAKE + when(FIRST_ROUND, 2, 4)), BETS.add(1))

OPEN = any_of(action("check"), bet("bet"))
ANSWER = any_of(
    sequence(action("call"), STAKE.set(THEIR_STAKE)),
    only_if(BETS < 2, bet("raise"), "a round has only one raise"),
    sequence(action("fold"), FOLDED.set(1)),
)
DEAL = sequence(deal(DECK, HAND), by(OPPONENT, deal(DECK, HAND)), give_turn(ME))
TURN_UP = sequence(deal(DECK, OPEN_CARD, seen_by = None), SPOKEN.set(0), BETS.set(0), give_turn("first"))
BETTING = sequence(when(STAKE < THEIR_STAKE, ANSWER, OPEN), SPOKEN.add(1))
TURN = when(HAND & EMPTY, DEAL, when(ROUND_IS_OVER, TURN_UP, BETTING))

SHOWDOWN = ROUND_IS_OVER and not FIRST_ROUND
PAIR = rank_of(DECK, HAND) == rank_of(DECK, OPEN_CARD)
STRENGTH = when(PAIR, len(DECK.ranks) + 1, rank_of(DECK, HAND))
BETTER = STRENGTH > by(OPPONENT, STRENGTH)
WINNINGS = when(BETTER, STAKE, -STAKE)
ENDINGS = [
    on_score(when(FOLDED, -STAKE, THEIR_STAKE), when = FOLDED, reason = "{player} has folded"),
    on_score(WINNINGS, when = SHOWDOWN and PAIR, reason = "{player} has a pair"),
    on_score(WINNINGS, when = SHOWDOWN and BETTER, reason = "{player} has the higher card"),
    on_score(0, when = SHOWDOWN, reason = "the cards are equal"),
]
HIDDEN = hidden_hands(DECK, HAND, unless = SHOWDOWN)

game(players = ["first", "second"], board = BOARD, turn = TURN, endings = ENDINGS, hidden = HIDDEN)
