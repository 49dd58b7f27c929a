"""What every script has without loading anything.

Sets of points are joined with | & - and ~. A piece, a point's name ("c3", or "a1 b2"), and a
list of sets are sets too. Numbers take + - * // %, max, min, abs and comparisons; dividing by 0 gives 0, and
a result beyond 64 bits is a fault. Conditions take `and`, `or` and `not`; a set holds if it has a point, and
`a in b` holds if a has points and all are in b.

Two things may stand for any set, number, condition or rule: a dict with one for each player,
and a plain function of the state.

Example:
    MAN = piece("man", hand = 9)
    KING = piece("king")
    CROWNED = KING & MINE
    BEATEN = count(MINE) + in_hand(MAN) < 3
"""

# The player for whom a rule or an ending is being followed.
ME = _kernel.ME

# The player who comes after ME, passing over my partners.
OPPONENT = _kernel.OPPONENT

# The chooser of what is left to luck: see by.
CHANCE = _kernel.CHANCE

# The owner of pieces that belong to no player.
NOBODY = _kernel.NOBODY

# The points where my pieces stand.
MINE = _kernel.mine()

# The points where other players' pieces stand, but not my partners'.
ENEMY = _kernel.enemy()

# The points where nothing stands.
EMPTY = _kernel.empty()

# No point at all.
NOWHERE = _kernel.points()

# Every point of the board.
EVERYWHERE = ~NOWHERE

# The point where the latest move of this turn began.
ORIGIN = _kernel.origin()

# The point that the latest decision of this turn chose: where a piece landed, or was placed or removed.
TARGET = _kernel.target()

def game(*, players, board, turn, endings, setup = {}, facing = {}, evaluation = None, overlay = None, vet = None, teams = [], merge_routes = False, announcements = {}, notation = None, hidden = []):
    """Declares the script's game.

    The players take turns in the order given, each following the rule `turn`. After every turn
    the endings are tried in order. `setup` maps pieces to the points where they start. The
    players face north and south by turns, unless `facing` says otherwise; that settles what
    FORWARD and my_ranks mean. `evaluation` is a number that tells the computer opponent how good
    a position is for me. `overlay` is a drawing, or a plain function that returns one.

    `teams` lists the players who are partners, as in [["north", "south"], ["east", "west"]]. They
    win and lose together; see @std/teams.star.

    `vet` is a rule without decisions, which is carried out on a position that somebody sets up,
    with the player to move as "me". Its effects tidy the position. A require that fails warns that
    the position cannot arise; if it is `not points`, {target} in its words names those points.

    With `merge_routes`, a player's turns that have the same outcome are listed and counted as one.
    Each of those routes may still be played.

    `announcements` maps words to conditions, as in {"{player} is in check": CHECK}. Between turns,
    the players are told the words of each that holds, with the player to move as "me".

    `notation` is the game's own way to write turns and positions, or a list of them: see @std/notations.star.

    `hidden` lists what a player cannot see, with that player as "me": see @std/secrets.star.

    The result, like that of variant, has `.replace(...)`, which declares the same game with other
    `players`, `teams`, `setup`, `facing`, `evaluation`, `overlay`, `vet`, `merge_routes`, `announcements`, `notation` or `hidden`.

    Example:
        game(
            players = ["white", "black"],
            board = grid(5),
            setup = {MAN: my_ranks(1)},
            turn = step(MAN, FORWARD + SIDEWAYS),
            endings = [win(when = MINE & FAR_RANK, reason = "{player} got through"), stuck_loses()],
        )
    """
    return _kernel.game(players, board, setup, turn, endings, facing, evaluation, overlay, vet, teams, merge_routes, announcements, notation, hidden)

def piece(kind, *, owner = None, hand = None, symbol = None, glyph = None, colour = None, shape = None, strokes = None, image = None):
    """Declares a kind of piece. As a set, it is the points where anyone's pieces of that kind stand.

    Every player has pieces of the kind, unless `owner` is one player or NOBODY. `hand` is how
    many each owner has in hand at the start; without it, place never runs out.

    The rest is looks. `symbol` is the letter in diagrams (the second player's has the other case).
    `shape` is "disc", "ring", "square", "diamond", "triangle", "star", "crown", "hexagon", "wall" or "card".
    `colour` is a name of CSS or "#rrggbb". `strokes` are lists of (x, y), or the strokes and arcs of @std/art.star, in a
    cell whose sides are at -0.5 and 0.5. `image` is an SVG file or text, drawn alone or on the shape;
    its currentColor is the piece's colour, or one that shows on the shape.
    The hand and the looks may be dicts by player.

    Example:
        FOX = piece("fox", owner = "fox", hand = 1, colour = "darkorange")
    """
    return _kernel.piece(kind, owner, hand, symbol, glyph, colour, shape, strokes, image)

def in_hand(piece):
    """The number of my pieces of a kind that are in hand. It is a variable.

    Example:
        ALL_PLACED = in_hand(MAN) == 0
        TAKE_BACK = sequence(remove(MINE), in_hand(MAN).add(1))
    """
    return _kernel.in_hand(piece)

def var(name, start = 0, *, per = "game", keep = "position", show = None):
    """Declares a variable: something that the game remembers besides its pieces.

    `start` settles what it holds: a whole number, a set of points (NOWHERE or points(...)), or
    else data (text, None, tuples, lists, sets, dicts). `per` is "game", "player", "point" or
    "piece". What is per piece moves with the piece, and a set per piece is a mark that pieces
    carry. Numbers per point may start as a dict from points to numbers.

    `keep` is "position" if it is part of the position that repeats, "memory" if it is not, and
    "turn" if it starts afresh in every turn. `show` says whether it is drawn; numbers in the
    position are by default.

    A variable stands for its value. `.set(value)` and `.add(value)` are effects. `.at(points)` is
    the variable on those points, and its value is their total. Data is read from one point: several
    are a fault, and the data of no point equals no value and cannot be stored. `.name` is its name.

    Example:
        QUIET = var("quiet", 0, keep = "memory")
        SEEDS = var("seeds", 4, per = "point")
        HARVEST = sequence(SEEDS.at(TARGET).set(0), QUIET.add(1))
    """
    return _kernel.var(name, start, per, keep, show)

def points(*sets):
    """The points of all the sets. It makes a set of names, so that operators apply to it.

    Example:
        NOT_CORNERS = ~points("a1 a8 h1 h8")
    """
    return _kernel.points(*sets)

def count(points):
    """The number of points in a set.

    Example:
        AHEAD = count(MINE) > count(ENEMY)
    """
    return _kernel.count(points)

def shift(points, directions, *, steps = 1):
    """The points that lie `steps` steps in a straight line from one of the points, in any of the directions.

    `steps` may be known only during play. If it is then below 0, there is no such point.

    Example:
        BESIDE = shift(TARGET, ORTHOGONAL) & ENEMY
        AS_FAR_AS_THEY_ARE_MANY = shift(ORIGIN, FORWARD, steps = count(MINE))
    """
    if type(steps) == "int" and steps < 0:
        fail("steps cannot be negative", hint = "go the other way with opposite(directions)")
    return _kernel.advance(points, directions, steps)

def ray(points, directions, *, through = EMPTY):
    """The points in a straight line from one of the points, up to and including the first that is not in `through`.

    Example:
        IN_SIGHT = ray(KING & MINE, DIAGONAL) & ENEMY
    """
    return _kernel.ray(points, directions, through)

def can(rule):
    """Whether the rule could be carried out from here.

    Example:
        THREATENED = can(by(OPPONENT, jump(MAN)))
    """
    return _kernel.can(rule)

def everyone(condition):
    """Whether the condition holds with each player as "me".

    Example:
        PLACING_IS_OVER = everyone(in_hand(MAN) == 0)
    """
    return on_board(lambda board: all([by(player, condition) for player in board.players]))

def explained(value, because):
    """A set or a condition, with the words that refuse a turn which it does not allow.

    The words may hold {origin}, {target}, {piece}, {direction}, {player} and {opponent}.

    Example:
        OPEN = explained(~points("c3"), "the centre stays empty")
    """
    return _kernel.explained(value, because)

def announced(rule, words):
    """A rule, with the words that the players are told when one of its effects changes something.

    The words may hold {origin}, {target}, {player} and {opponent}. The page also gives them as the
    reason, before a button that would cost the player a piece.

    Example:
        PENALTY = announced(clear(TARGET), "the piece on {target} has left the safe area, and is lost")
    """
    return _kernel.announced(rule, words)

def sequence(*rules):
    """All of the rules, one after the other, in one turn.

    Example:
        TWO_PIECES = sequence(place(MAN), place(MAN))
    """
    return _kernel.sequence(*rules)

def any_of(*rules):
    """One of the rules, as the player likes. Each must begin with a decision.

    Example:
        MOVE = any_of(step(MAN), jump(MAN))
    """
    return _kernel.any_of(*rules)

def first_of(*rules, because = None):
    """The first of the rules with which the turn can be completed. `because` explains why a later one is refused.

    Example:
        MUST_CAPTURE = first_of(jump(MAN), step(MAN), PASS)
    """
    return _kernel.first_of(rules, because)

def optional(rule):
    """The rule, or nothing, as the player likes.

    Example:
        MOVE = sequence(step(MAN), optional(place(MAN)))
    """
    return _kernel.optional(rule)

def if_able(rule):
    """The rule if it can be done, and else nothing.

    Example:
        MOVE = sequence(step(MAN), if_able(remove(ENEMY & shift(TARGET, FORWARD))))
    """
    return first_of(rule, sequence())

def repeat(rule, *, may_stop = False):
    """The rule, again and again while it can be done, which may be never. With `may_stop` the player can stop sooner.

    Example:
        MOVE = sequence(step(MAN), repeat(place(MAN), may_stop = True))
    """
    return _kernel.may_repeat(rule) if may_stop else _kernel.repeat(rule)

def repeat_while(condition, rule):
    """The rule, again and again while the condition holds.

    Example:
        CUT_DOWN = repeat_while(count(MINE) > 5, remove(MINE))
    """
    return _kernel.repeat_while(condition, rule)

def when(condition, then, otherwise = None):
    """`then` if the condition holds, else `otherwise` or nothing. They may be rules, sets or numbers.

    Example:
        MOVE = sequence(step(MAN), when(TARGET in FAR_RANK, remove(ENEMY)))
    """
    return _kernel.when(condition, then, otherwise)

def cases(value, table, otherwise = None):
    """The entry of the table for a number or a variable, else `otherwise` or nothing.

    Where a rule must make a decision and no other value can occur, write `otherwise = any_of()`, which is never possible.

    Example:
        REACH = cases(count(MINE), {1: EVERYWHERE, 2: shift(ORIGIN, ORTHOGONAL)})
    """
    if type(value) in ("function", "dict"):
        value = when(True, value)  # by itself, it would equal no key
    result = otherwise
    for key, entry in reversed(table.items()):
        result = when(value == key, entry, result)
    return result

def require(condition, because = None):
    """Allows the turn only if the condition holds at this point of it. `because` explains a refusal.

    Example:
        MOVE = sequence(step(KING), require(not shift(TARGET, ORTHOGONAL) & ENEMY, "the king must keep away"))
    """
    return _kernel.require(condition, because)

def only_if(condition, rule, because = None):
    """The rule, which is allowed only if the condition holds before it. `because` explains a refusal.

    Example:
        FLY = only_if(count(MINE) == 3, fly(MAN), "you may fly only with three pieces")
    """
    return sequence(require(condition, because), rule)

def only(rule, *, origin = None, target = None):
    """The rule, with its first decision kept to the given origins and targets.

    Example:
        TAKE_THE_KING = only(step(MAN, to = ENEMY), target = KING)
    """
    return _kernel.only(rule, origin, target)

def let(value, function):
    """The rule that function(value) returns, in which a set or a number stays as it was before the rule.

    Anywhere else, a set or a number is worked out afresh at each point of the turn that uses it.

    Example:
        SWAP = let(MAN & MINE, lambda men: sequence(put(MAN, KING & MINE), put(KING, men)))
    """
    return _kernel.let(value, function)

def by(player, rule):
    """A rule, set, number or condition with another player as "me", who also makes its decisions.

    CHANCE makes the decisions at random, and leaves "me" as it is.

    Example:
        VICTIM_CHOOSES = by(OPPONENT, remove(MINE))
        THEIR_HAND = by(OPPONENT, in_hand(MAN))
    """
    return _kernel.by(player, rule)

def put(piece, points, *, owner = None):
    """An effect: a piece of mine of that kind stands on each of the points, in place of what was there.

    With `owner`, the piece is that player's.

    Example:
        CONVERT = put(MAN, shift(TARGET, ORTHOGONAL) & ENEMY)
        DESERT = put(MAN, TARGET, owner = OPPONENT)
    """
    return _kernel.put(piece if owner == None else by(owner, piece), points)

def clear(points):
    """An effect: the pieces on the points leave the board.

    Example:
        BLAST = clear(shift(TARGET, ORTHOGONAL))
    """
    return _kernel.clear(points)

def carry(origin, target):
    """An effect: the piece on one point goes to another, with its variables. Nothing happens if either set is empty.

    Otherwise it is a fault if either has several points: write a carry for each piece, the foremost first.

    Example:
        PUSH = carry(shift(TARGET, FORWARD), shift(TARGET, FORWARD, steps = 2) & EMPTY)
    """
    return _kernel.carry(origin, target)

def give_turn(player):
    """An effect: that player has the next turn.

    Example:
        MOVE = sequence(step(MAN), when(TARGET in "c3", give_turn(ME)))
    """
    return _kernel.give_turn(player)

def win(player = None, *, when, reason, score = None):
    """An ending: I win, with any partners, when the condition holds.

    It is tried with each player as "me", first the one who has just moved, or only with the
    given player. It sees the position alone, not ORIGIN or TARGET. The reason may hold {player},
    {opponent} and {team}. `score` is each winner's; the others get 0.

    Example:
        THREE = win(when = has_row(3), reason = "{player} has three in a row")
    """
    return _kernel.win(player, when, reason, score, None, True)

def lose(player = None, *, when, reason, score = None):
    """An ending: I lose, with any partners, when the condition holds, and all others win. It is tried like win.

    `score` is each winner's, with the winner as "me". In a solitaire, which nobody then wins, it is mine.

    Example:
        WIPED_OUT = lose(when = not MINE, reason = "{player} has no pieces", score = count(MINE))
    """
    return _kernel.lose(player, when, reason, score, None, True)

def draw(*, when, reason):
    """An ending: the game is drawn when the condition holds for any player.

    Example:
        FULL = draw(when = not EMPTY, reason = "the board is full")
    """
    return _kernel.draw(None, when, reason, None, None, False)

def on_board(function):
    """Whatever function(board) returns, once the game's board is known.

    It is called for each player before play begins, with the board as that player sees it. So a
    rule can depend on the board, and still follow when a variant replaces the board.

    Example:
        EDGE = on_board(lambda board: [p for p in board.points if len(board.neighbours(p)) < 8])
    """
    return _kernel.on_board(function)

def drawing(*, strokes = [], lit = [], labels = {}, notes = [], images = [], route = []):
    """What an overlay draws: lines through points or (x, y), highlighted points, texts on points, and notes.

    `route` lists the points of a track in order, or is a dict of such lists by player. That of the
    player to move is shown by arrows, though not in a terminal.
    @std/art.star has images, arcs, and strokes with colours and layers.

    Example:
        def show_kings(s):
            return drawing(lit = s.get(KING), notes = ["%d kings" % s.count(KING)])
    """
    return struct(strokes = strokes, lit = lit, labels = labels, notes = notes, images = images, route = route)
