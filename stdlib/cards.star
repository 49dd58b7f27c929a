"""Cards: a deck, hands, dealing, playing and a discard pile.

A card is a piece that belongs to nobody, and lies on a point of a table or of any board. A hand is some points. The
deck is always shuffled: chance draws each card when it is dealt. Turns name cards by rank and suit: deal=qs, play=10h.

Example:
    DECK = deck("j q k", "h s")
    HAND = my_ranks(1)
"""

load("@std/boards.star", "board", "file_and_rank", "point")
load("@std/moves.star", "action")
load("@std/patterns.star", "first_point")
load("@std/secrets.star", "face_down", "secret", "secretly", "unordered")

_SIGNS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}

def _words(given):
    return [str(word) for word in (given.split() if type(given) == "string" else given)]

def deck(ranks = "2 3 4 5 6 7 8 9 10 j q k a", suits = "c d s h", *, copies = 1, name = "deck", dealt = False):
    """Declares a deck with so many copies of each rank in each suit. The ranks rise; c, d, h and s are drawn as suits.

    `.cards` lists its kinds of piece, and `.card(rank, suit)` is one. `.all`, `.suit(suit)` and `.rank(rank)` are the
    points where such cards lie. `.left` is the variable that counts the cards not dealt, and `.ranks` and `.suits`
    are lists. With `suits = [""]` the cards have only ranks. A second deck needs a `name` and cards of its own.
    One that is `dealt` starts empty, for cards that the setup lays out.

    Example:
        PIQUET = deck("7 8 9 10", "c d", name = "piquet")
        HOLDS_A_CLUB = HAND & PIQUET.suit("c")
    """
    ranks, suits = _words(ranks), _words(suits)
    if not ranks or not suits or type(copies) != "int" or copies < 1:
        fail("the deck has no cards", hint = "give it at least one rank, one suit and one copy of each")
    table = {
        (rank, suit): piece(rank + suit, owner = NOBODY, hand = 0 if dealt else copies, shape = "card", glyph = rank.upper() + _SIGNS.get(suit, suit), colour = "red" if suit in ("d", "h") else "black")
        for suit in suits
        for rank in ranks
    }

    def known(what, word, words):
        if str(word) not in words:
            fail("the deck has no %s %r" % (what, word), hint = "it has " + " ".join(words))
        return str(word)

    return struct(
        name = name,
        ranks = ranks,
        suits = suits,
        copies = copies,
        cards = table.values(),
        all = points(*table.values()),
        left = var(name, 0 if dealt else copies * len(table), show = False),
        card = lambda rank, suit: table[known("rank", rank, ranks), known("suit", suit, suits)],
        suit = lambda suit: points(*[table[rank, known("suit", suit, suits)] for rank in ranks]),
        rank = lambda rank: points(*[table[known("rank", rank, ranks), suit] for suit in suits]),
    )

def rank_of(deck, points):
    """The rank of the highest card on the points, counted from 1, or 0 if there is none.

    Example:
        HIGHER = rank_of(DECK, HAND) > by(OPPONENT, rank_of(DECK, HAND))
    """
    highest = 0
    for number, rank in enumerate(deck.ranks):
        highest = when(points & deck.rank(rank), number + 1, highest)
    return highest

def suit_of(deck, points):
    """The number of the suit of the card on a point, counted from 1 in the deck's order, or 0 if there is none.

    Example:
        LED = var("led")
        NOTE_THE_LEAD = LED.set(suit_of(DECK, "c3"))
    """
    found = 0
    for number, suit in enumerate(deck.suits):
        found = when(points & deck.suit(suit), number + 1, found)
    return found

def in_suit(deck, number):
    """The points of the cards in the suit with a number of suit_of.

    Example:
        FOLLOWERS = HAND & in_suit(DECK, suit_of(DECK, "c3"))
    """
    return cases(number, {i + 1: deck.suit(suit) for i, suit in enumerate(deck.suits)}, NOWHERE)

def hidden_hands(deck, hand, *, unless = False):
    """For game(hidden = [...]): nobody sees into the deck, and each player sees only their own `hand`, which is sorted.

    All see a hand while `unless` holds with its owner as "me". That may also be a set: the cards of it that show.

    Example:
        PRIVACY = hidden_hands(DECK, HAND)
    """
    shown = unless if type(unless) in ("set of points", "piece") else when(unless, EVERYWHERE, NOWHERE)
    return [
        secret([in_hand(card) for card in deck.cards]),
        on_board(lambda board: [face_down(by(player, points(hand) - shown)) for player in board.players if player != board.me]),
        on_board(lambda board: [unordered(by(player, points(hand)), deck.cards) for player in board.players]),
    ]

def deal(deck, to, *, cards = 1, seen_by = ME):
    """Chance deals so many cards to the first empty points of `to`, or with `cards = None` fills them.

    After the first card it stops if the deck or the room runs out. The cards are named only to a player, a list of
    players or NOBODY, or with `seen_by = None` to all. Where they lie, it is game(hidden = [...]) that hides them.

    Example:
        DRAW_TWO = deal(DECK, HAND, cards = 2)
    """
    if cards != None and (type(cards) != "int" or cards < 1):
        fail("cannot deal %r cards" % (cards,), hint = "write a whole number from 1 up, or None to fill the points")
    room = points(to) & EMPTY
    draws = [
        only_if(in_hand(card) == left, sequence(action("deal", card.kind, weight = left), in_hand(card).add(-1), put(card, first_point(room))), "that card is not in the deck")
        for card in deck.cards
        for left in range(1, deck.copies + 1)
    ]
    one = only_if(room, sequence(any_of(*draws), deck.left.add(-1)), "there is no room for a card")
    if cards == 1:
        rule = one
    elif cards == None:
        rule = sequence(one, repeat(one))
    else:
        dealt = var(deck.name + "_dealt", keep = "turn")
        rule = sequence(one, dealt.set(1), repeat(only_if(dealt < cards, sequence(one, dealt.add(1)))))
    return by(CHANCE, rule) if seen_by == None else secretly(by(CHANCE, rule), seen_by = seen_by)

def choose_card(deck, among, then, *, name = "play", because = None):
    """The player names one of the cards on the points `among`, as in play=qs, and then(card) is carried out for its kind.

    In the page they click it. `because` explains why another card is refused.

    Example:
        BURN = choose_card(DECK, HAND, lambda card: clear(card & HAND), name = "burn")
    """
    words = because or "you have no such card"
    return any_of(*[only_if(card & among, sequence(action(name, card.kind), then(card)), words) for card in deck.cards])

def play(deck, hand, to, *, among = EVERYWHERE, name = "play", because = None):
    """The player moves a card from their hand to a point, in place of what lay there. It must be one of those on `among`.

    Example:
        FOLLOW = play(DECK, HAND, "c3", among = when(HAND & DECK.suit("h"), DECK.suit("h"), EVERYWHERE), because = "you must play a heart")
    """
    return any_of(*[
        only_if(card & hand, only_if(card & hand & among, sequence(action(name, card.kind), clear(_one(deck, card & hand)), put(card, to)), because), "you have no such card")
        for card in deck.cards
    ])

def _one(deck, places):
    return places if deck.copies == 1 else first_point(places)

def _gather(deck, places, count_of):
    return sequence(*([count_of(card).add(count(card & places)) for card in deck.cards] + [clear(deck.all & places)]))

def discard_pile(deck, top, *, name = "discards"):
    """Declares a pile whose top card lies on a point.

    `.add(source)` is the effect that puts the card on a point on top, and `.discard(hand)` the rule by which a player
    chooses one for that: discard=qs. `.size` counts all its cards. List `.hidden` if nobody may look under the top.

    Example:
        PILE = discard_pile(DECK, "c3")
        THROW_AWAY = PILE.discard(HAND)
    """
    buried = {card: var("%s_%s" % (name, card.kind), show = False) for card in deck.cards}
    below = var(name, show = False)
    bury = sequence(below.add(count(deck.all & top)), _gather(deck, points(top), lambda card: buried[card]))
    chosen = var(name + "_chosen", keep = "turn")
    numbers = {card: i + 1 for i, card in enumerate(deck.cards)}

    def discard(hand):
        lift = choose_card(deck, hand, lambda card: sequence(clear(_one(deck, card & hand)), chosen.set(numbers[card])), name = "discard")
        return sequence(lift, bury, *([when(chosen == number, put(card, top)) for card, number in numbers.items()] + [chosen.set(0)]))

    return struct(
        add = lambda source: when(deck.all & source, sequence(bury, carry(source, top))),
        discard = discard,
        size = below + count(deck.all & top),
        hidden = secret(buried.values()),
        buried = buried,
        below = below,
    )

def shuffle(deck, places = NOWHERE, *, pile = None):
    """An effect: the cards on some points go back into the deck, and so do those under the top of a discard pile.

    Example:
        SPENT = discard_pile(DECK, "d4", name = "spent")
        TAKE = sequence(deal(DECK, HAND), when(DECK.left == 0, shuffle(DECK, pile = SPENT)))
    """
    back = [deck.left.add(count(deck.all & places)), _gather(deck, points(places), in_hand)]
    if pile != None:
        back += [sequence(in_hand(card).add(left), left.set(0)) for card, left in pile.buried.items()]
        back += [deck.left.add(pile.below), pile.below.set(0)]
    return sequence(*back)

def block(first, last):
    """The names of the points in the rectangle between two corners, row by row from the first.

    Example:
        TWO_ROWS = block("a2", "e1")
    """
    (left, top), (right, bottom) = file_and_rank(first), file_and_rank(last)
    across, down = 1 if left <= right else -1, 1 if top <= bottom else -1
    return [point(file, rank) for rank in range(top, bottom + down, down) for file in range(left, right + across, across)]

def table(places, labels = {}, outlined = []):
    """A card table: a board with no cells. `places` maps the name of each region to its points, which lie as they are named.

    `labels` maps further points to the words that are written there. The regions in `outlined` show when they are empty.

    Example:
        TABLE = table({"white": block("b1", "f1"), "black": block("b3", "f3"), "pot": "d2"}, {"a1": "White", "a3": "Black"}, ["pot"])
    """
    regions = {name: _words(names) for name, names in places.items()}
    names = [name for region in regions.values() for name in region] + labels.keys()
    shades = {name: "light" for region in outlined for name in regions[region]}
    return board({name: file_and_rank(name) for name in names}, style = "table", regions = regions, marks = labels, shades = shades)

def my_region(prefix = ""):
    """The points of the board's region that has my name, after a prefix.

    Example:
        NEAR = on_board(lambda board: my_region() if board.me in board.regions else NOWHERE)
    """

    def find(board):
        if prefix + board.me not in board.regions:
            fail("the board has no region called %r" % (prefix + board.me), hint = "give one to each player")
        return board.regions[prefix + board.me]

    return points(on_board(find))
