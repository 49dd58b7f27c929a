"""A game's own way to write turns and positions, and what the tags of its records mean.

Give one, or a list, to game(notation = ...). People see the first, and may type any. The canonical form
stays valid, and is used wherever a notation could not be read back. Ready ones are here, and in
@std/san.star, @std/pdn.star and @std/sgf.star.

Example:
    def write_letter(game, turn):
        return turn.target[0] if turn.places else None
"""

load("@std/boards.star", "file_and_rank", "point")

_FORMATS = ["pgn", "pdn", "sgf", "epd", "uci"]

def _check_type(name, value, types):
    if value != None and type(value) not in types:
        fail("%s must be a %s, not %r" % (name, " or a ".join(types), value))

def notation(name, *, records_only = False, write_turn = None, read_turn = None, split_turns = None, skips_passes = False, points = None, write_position = None, read_position = None, formats = [], read_record = None, write_record = None, sides = None, options = {}):
    """A notation. Only write_turn is needed: a text is then read by writing every legal turn.

    Each function first gets `game`, with .me, .sides, .board, .points, .files, .ranks, .symbols (by kind),
    .actions, .params and .start (a position). It may return None for what is not of this notation.

    - write_turn(game, turn) gives the text, without spaces. The turn has the canonical .text, the number
      of its .actions, and whether it .wins. Of its first action it has .piece, .origin, .target, .path,
      .captures, .places, .becomes, or else .action and .value. Its .rivals are the other legal turns with
      that target. .before and .after are states as a plain function has them, and .position is the first.
    - read_turn(game, text) makes reading fast and refusals clear. It sees no position, and gives a
      canonical turn, turn_like(...), unreadable(...), or a list of those to try in order.
    - split_turns(game, word) lists the turns of a word that runs several together. With `skips_passes`,
      a list of turns leaves out a pass that is forced.
    - points(game) is a dict of other names for the points.
    - write_position(game, position) gives its text. A position has .pieces (by point, each with .owner
      and .kind), .turn, .hands (by player and kind), .variables (numbers and sets, by name), and how many
      turns were .played. read_position(game, text) gives position_text(...) or unreadable(...).
    - `formats` are where other programs use it: "pgn", "pdn", "sgf", "epd" and "uci". `sides` are the
      players in their order, and `options` those by which a board knows the game under UCI. With
      `records_only`, people neither see it nor type it.
    - read_record(game, record) gives recorded(...) or unreadable(...). The record has its .format, the
      first value of each of its .tags, their .lists, its .moves, and in an SGF their .colours.
      write_record(game, outcome) gives a dict of tags. The outcome has .format, .start, .set_up, .winner,
      .draw, .resigned and .scores. The tags FEN and Result need neither function.

    Example:
        LETTERS = notation("letters", write_turn = write_letter, formats = ["pgn"])
    """
    functions = dict(write_turn = write_turn, read_turn = read_turn, split_turns = split_turns, points = points, write_position = write_position)
    functions.update(read_position = read_position, read_record = read_record, write_record = write_record)
    if type(name) != "string" or not name or name.lower() in ["own", "canonical"]:
        fail("a notation cannot be called %r" % (name,), hint = 'give it a short name, as in notation("SAN", ...)')
    for key, function in functions.items():
        _check_type(key, function, ["function"])
    _check_type("formats", formats, ["list"])
    _check_type("sides", sides, ["list"])
    _check_type("options", options, ["dict"])
    for each in formats:
        if each not in _FORMATS:
            fail("there is no format %r" % (each,), hint = "there are " + ", ".join(_FORMATS))
    return struct(is_notation = True, name = name, records_only = bool(records_only), skips_passes = bool(skips_passes), formats = formats, sides = sides, options = options, **functions)

def turn_like(*, piece = None, origin = None, target = None, via = None, takes = None, captures = None, places = None, becomes = None):
    """The legal turns whose first action fits. What is left out may be anything.

    `piece` and `becomes` name kinds, and becomes = "" is no change. `origin` and `target` are a point or a
    list to choose from. A chain lands on the points of `via` on its way, and empties just those of `takes`.

    Example:
        ANY_KNIGHT = turn_like(piece = "knight", target = "f3")
    """
    for key, value in dict(piece = piece, becomes = becomes).items():
        _check_type(key, value, ["string"])
    for key, value in dict(origin = origin, target = target, via = via, takes = takes).items():
        _check_type(key, value, ["string", "list"])
    for key, value in dict(captures = captures, places = places).items():
        _check_type(key, value, ["bool"])
    return struct(is_turn_like = True, piece = piece, origin = origin, target = target, via = via, takes = takes, captures = captures, places = places, becomes = becomes)

def unreadable(why):
    """What a function that reads gives for a text of its notation that has a mistake.

    Example:
        TOO_LARGE = unreadable("there is no square 33")
    """
    return struct(unreadable = str(why))

def position_text(pieces, turn, *, hands = {}, variables = {}):
    """The canonical line for a position. `pieces` has (owner, kind) by point, and `hands` a number by (owner, kind).

    A variable is a number or a list of points.

    Example:
        LONE_KING = position_text({"e1": ("white", "king")}, "black", variables = {"clock": 3})
    """
    entries = ['"%s"."%s"@%s' % (owner, kind, at) for at, (owner, kind) in pieces.items()] + ['turn:"%s"' % turn]
    held = ['"%s"."%s"=%d' % (owner, kind, number) for (owner, kind), number in hands.items()]
    if held:
        entries.append("hand:" + ",".join(held))
    for name, value in variables.items():
        entries.append("%s=%s" % (name, (",".join(value) or "-") if type(value) == "list" else value))
    return " ".join(entries)

def recorded(*, params = {}, position = None, moves = None, winner = None, draw = False, scores = {}, margin = None, resigned = False, agreed = False, doubt = None):
    """What a record says: the parameters that it implies, its start, and its outcome.

    `moves` replaces the record's own one for one, and None in it drops a move. `margin` is the winner's
    lead. With `agreed`, another winner on the board only warns. `doubt` says why the record seems to be
    of another game.

    Example:
        SMALL_WIN = recorded(params = {"size": 9}, winner = "black", margin = 0.5)
    """
    for key, value in dict(position = position, winner = winner, doubt = doubt).items():
        _check_type(key, value, ["string"])
    _check_type("params", params, ["dict"])
    _check_type("scores", scores, ["dict"])
    _check_type("moves", moves, ["list"])
    _check_type("margin", margin, ["float", "int"])
    outcome = dict(winner = winner, draw = bool(draw), scores = scores, margin = margin, resigned = bool(resigned), agreed = bool(agreed))
    return struct(is_recorded = True, params = params, position = position, moves = moves, doubt = doubt, **outcome)

def is_number(text):
    """Whether a text is a whole number of at most nine digits, which int() can read.

    Example:
        SIZE = int("19") if is_number("19") else 9
    """
    return 0 < len(text) and len(text) <= 9 and not text.strip("0123456789")

def column_numbers():
    """For a game of dropping: a turn is the number of its file, and on a narrow board a game may be one word, as in 4453.

    Example:
        COLUMNS = column_numbers()
    """

    def write(_game, turn):
        return str(file_and_rank(turn.target)[0]) if turn.places else None

    def read(game, text):
        if not is_number(text):
            return None
        column = [at for at in game.points if file_and_rank(at)[0] == int(text)]
        return turn_like(target = column, places = True) if column else unreadable("there is no column " + text)

    def split(game, word):
        return list(word.elems()) if game.files <= 9 and not word.strip("0123456789") else None

    return notation("columns", write_turn = write, read_turn = read, split_turns = split, formats = ["pgn"])

def transcript():
    """For a game of placing discs: a turn is its cell, forced passes are left out, and a game may be one word, as in f5d6c3.

    A position is a sign for each cell from a1 on, rank by rank, and then the mover's: X for the first
    player, O for the second, and - for an empty cell. The tag Result has the two scores.

    Example:
        TRANSCRIPT = transcript()
    """

    def cells(game):
        return [point(file, rank) for rank in range(1, game.ranks + 1) for file in range(1, game.files + 1)]

    def write(_game, turn):
        return turn.target if turn.places else None

    def read(_game, text):
        if text.lower() in ["pass", "pa", "--"]:
            return "pass"
        return turn_like(target = text.lower(), places = True) if text[:1].isalpha() and is_number(text[1:]) else None

    def split(_game, word):
        starts = [i for i in range(len(word)) if word[i].isalpha()]
        turns = [word[start:end] for start, end in zip(starts, starts[1:] + [len(word)])]
        return turns if starts[:1] == [0] and all([is_number(turn[1:]) for turn in turns]) else None

    def write_position(game, position):
        signs = dict(zip(game.sides, ["X", "O"]))
        owners = [position.pieces[at].owner if at in position.pieces else None for at in cells(game)]
        return "".join([signs.get(owner, "-") for owner in owners]) + " " + signs.get(position.turn, "-")

    def read_position(game, text):
        signs = text.upper().replace("*", "X").replace(".", "-").replace(" ", "").rstrip(";")
        if signs.strip("XO-") or len(signs) != len(cells(game)) + 1 or signs[-1] == "-":
            return None
        owners, kind = {"X": game.sides[0], "O": game.sides[-1]}, list(game.symbols)[0]
        return position_text({at: (owners[sign], kind) for at, sign in zip(cells(game), signs.elems()) if sign != "-"}, owners[signs[-1]])

    def read_record(game, record):
        first, _, second = record.tags.get("Result", "").partition("-")
        if not (is_number(first) and is_number(second)) or int(first) + int(second) <= 2:
            return None
        scores = {game.sides[0]: int(first), game.sides[-1]: int(second)}
        return recorded(scores = scores, draw = first == second, winner = None if first == second else max(scores, key = scores.get))

    def write_record(game, outcome):
        scores = [int(outcome.scores.get(side, 0)) for side in game.sides]
        return {"Result": "%d-%d" % (scores[0], scores[-1])} if sum(scores) > 2 else {}

    turns = dict(write_turn = write, read_turn = read, split_turns = split, skips_passes = True)
    return notation("transcript", write_position = write_position, read_position = read_position, formats = ["pgn"], read_record = read_record, write_record = write_record, **turns)
