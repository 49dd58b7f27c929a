"""Hidden information, and choosing at once.

What a player cannot see of a position is listed in game(hidden = [...]), and is asked afresh after every turn with that
player as "me". So a thing is revealed as soon as it is no longer in its set. A decision that names a point which a
player cannot see is kept from them too; any other needs secretly. An overlay is drawn from what the player sees.

Example:
    MAN = piece("man")
    KING = piece("king")
    BID = var("bid", per = "player")
"""

def fog(points):
    """I see nothing on the points, not even whether they are empty. They are drawn as fog.

    Example:
        DARKNESS = fog(~(MINE | shift(MINE, ANY_DIRECTION)))
    """
    return _kernel.hide("fog", points, [])

def invisible(points):
    """The points look empty to me.

    Example:
        GHOSTS = invisible(KING & ENEMY)
    """
    return _kernel.hide("invisible", points, [])

def face_down(points):
    """I see whose pieces stand on the points, but not their kinds, their variables or what lies under them.

    Example:
        SHOWN = var("shown", NOWHERE, per = "piece")
        MASKS = face_down(ENEMY - SHOWN)
    """
    return _kernel.hide("face_down", points, [])

def unordered(points, order = []):
    """I do not see which of the points each piece is on. They are drawn side by side, those of the kinds in `order` first.

    Example:
        RACK = unordered(my_ranks(1), [KING, MAN])
    """
    return _kernel.hide("unordered", points, order)

def secret(variables, *, on = EVERYWHERE, unless = False):
    """I do not see the variable, or any of a list, unless the condition holds. A hand is a variable too: in_hand(MAN).

    `on` limits that to some points, for a set or for a variable with a value on each point.

    Example:
        CODE = var("code")
        SEALED = secret(CODE, unless = ME == "white")
    """
    return _kernel.hide("secret", when(unless, NOWHERE, on), variables)

def private(variables, *, unless = False, partners = False):
    """Each player's own variable, or each of a list, is hidden from the others, or with `partners` from the other teams.

    All see it while `unless` holds with its owner as "me".

    Example:
        SEALED_BIDS = private(BID, unless = everyone(BID > 0))
    """
    listed = variables if type(variables) in ("list", "tuple") else [variables]

    def of_others(board):
        ours = [team for team in board.teams if board.me in team][0] if partners else [board.me]
        return [
            _kernel.hide("private", when(by(player, unless), NOWHERE, EVERYWHERE), [by(player, variable) for variable in listed])
            for player in board.players
            if player not in ours
        ]

    return on_board(of_others)

def shown_at_end():
    """Everything is shown when the game is over, the turns too. Without this, what is hidden stays so.

    Example:
        UNTIL_THE_END = [face_down(ENEMY), shown_at_end()]
    """
    return _kernel.hide("shown_at_end", NOWHERE, [])

def secretly(rule, *, seen_by = ME, until = None):
    """The rule, whose decisions are seen only by their chooser and by a player, a list of players or NOBODY.

    It works for a roll too. The others read "?" in the list of turns, or "roll=?" if every decision has that name,
    until a turn ends with the condition `until` holding. What the rule changes is hidden only by game(hidden = [...]).

    Example:
        PEEK = secretly(roll(BID))
    """
    return _kernel.secretly(rule, seen_by, until)

def at_once(rule, players = None):
    """Every player follows the rule as "me", and none sees another's choice until all have chosen.

    They choose in the order of their seats, or of `players`. The rule may change only variables; act on those after it.

    Example:
        SHOW_HANDS = sequence(at_once(any_of(*[sequence(action("bid", n), BID.set(n)) for n in (1, 2, 3)])), when(BID == 3, clear(ENEMY)))
    """
    return on_board(lambda board: _kernel.at_once(rule, board.players)) if players == None else _kernel.at_once(rule, players)
