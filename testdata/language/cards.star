"""Dealing from a deck with copies, a discard pile, and shuffling."""

load("@std/cards.star", "block", "deal", "deck", "discard_pile", "hidden_hands", "my_region", "shuffle", "table")
load("@std/moves.star", "action")

DECK = deck("1 2", [""], copies = 2)
HAND = my_region()
PILE = discard_pile(DECK, "b2")
TURNS = var("turns")

game(
    players = ["one", "two"],
    board = table({"one": block("a1", "c1"), "two": block("a3", "c3"), "pile": "b2"}),
    turn = sequence(
        any_of(
            only_if(DECK.left > 0 and HAND & EMPTY, sequence(action("draw"), deal(DECK, HAND, cards = 2))),
            PILE.discard(HAND),
            sequence(action("shuffle"), shuffle(DECK, HAND, pile = PILE)),
        ),
        TURNS.add(1),
    ),
    endings = [draw(when = TURNS == 20, reason = "time is up")],
    hidden = [hidden_hands(DECK, HAND), PILE.hidden],
)
