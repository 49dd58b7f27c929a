"""The notations of games in which stones are placed: Go's letters, and SGF.

A record sets the parameters "size", "komi" and "swap", if the game has them.

Example:
    NOTATION = [gtp(), sgf(1, agreed = True)]
"""

load("@std/boards.star", "file_and_rank", "point")
load("@std/notations.star", "is_number", "notation", "position_text", "recorded", "turn_like", "unreadable")

_WITHOUT_I = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_HEX = 11

def gtp():
    """Go's usual names for the points, which have no letter I: the ninth file is J.

    Example:
        LETTERS = gtp()
    """

    def name(at):
        file, rank = file_and_rank(at)
        return _WITHOUT_I[file - 1] + str(rank) if file <= len(_WITHOUT_I) else at

    def write(_game, turn):
        return name(turn.target) if turn.places else None

    def read(game, text):
        letter, rank = text[:1].upper(), text[1:]
        if not letter.isalpha() or not is_number(rank):
            return None
        at = point(_WITHOUT_I.find(letter) + 1, int(rank)) if letter in _WITHOUT_I else None
        if at not in game.points:
            return unreadable("there is no %s on this board%s" % (text, "" if at else ", as the letters go from H to J"))
        return turn_like(target = at, places = True)

    return notation("GTP", write_turn = write, read_turn = read, points = lambda game: {at: name(at) for at in game.points})

def _decimal(text):
    whole, _, fraction = text.strip().replace(",", ".").partition(".")
    digits = whole.lstrip("+-") + fraction
    return float(whole + "." + fraction + "0") if is_number(digits) and len(whole) - len(whole.lstrip("+-")) <= 1 else None

def _coordinates(kind, size, at):
    """Hex has its own names. Other games have two letters, from the top left corner."""
    file, rank = file_and_rank(at)
    return at if kind == _HEX else _LETTERS[file - 1] + _LETTERS[size - rank]

def _point(kind, size, text):
    """Gives None for what is not on the board."""
    if len(text) < 2 or text[0] not in _LETTERS:
        return None
    if is_number(text[1:]):
        file, rank = _LETTERS.index(text[0].lower()) + 1, int(text[1:])
    elif len(text) == 2 and text[1] in _LETTERS:
        file, row = _LETTERS.index(text[0]) + 1, _LETTERS.index(text[1])
        rank = row + 1 if kind == _HEX else size - row
    else:
        return None
    return point(file, rank) if file <= size and 1 <= rank and rank <= size and (kind == _HEX or not is_number(text[1:])) else None

def _area(kind, size, text):
    """Lists a point, or a rectangle such as aa:cc."""
    corners = [_point(kind, size, corner.strip()) for corner in text.split(":")]
    if None in corners:
        return None
    files, ranks = zip(*[file_and_rank(corner) for corner in corners])
    return [point(file, rank) for file in range(min(files), max(files) + 1) for rank in range(min(ranks), max(ranks) + 1)]

def _outcome(sides, text):
    colour, plus, how = text.strip().upper().partition("+")
    if not plus:
        return dict(draw = colour in ["0", "DRAW", "JIGO"])
    return dict(winner = sides.get(colour[:1]), margin = _decimal(how), resigned = how.startswith("R"))

def sgf(kind, *, agreed = False, variant = None):
    """SGF, for the game with the number `kind`: 1 is Go, 4 Gomoku and 11 Hex.

    With `agreed`, the players may have taken dead stones off, so another winner on the board only warns.
    `variant` is a name for the tag RU, for a game that borrows another's number.
    In Hex, swap-pieces is the action "swap". After swap-sides the stones keep their colours, so it is no turn here.

    Example:
        RECORDS = sgf(11)
    """

    def write(game, turn):
        if turn.places:
            return _coordinates(kind, game.ranks, turn.target)
        return {"pass": "", "swap": "swap-pieces"}.get(turn.action)

    def read(game, text):
        if text.lower() in ["", "pass"] or text == "tt" and game.ranks <= 19:
            return "pass"
        if text.lower() in ["swap", "swap-pieces"]:
            return "swap"
        at = _point(kind, game.ranks, text)
        return turn_like(target = at, places = True) if at else None

    def doubt(tags):
        if tags.get("GM", "1").strip() != str(kind):
            return "it has %s, and this game is %d" % ("GM[%s]" % tags["GM"] if "GM" in tags else "no GM, which means 1", kind)
        if variant and tags.get("RU", variant).strip().lower() != variant.lower():
            return "it has RU[%s], and this game is %s" % (tags["RU"], variant)
        return None

    def read_record(game, record):
        tags, sides = record.tags, {"B": game.sides[0], "W": game.sides[-1]}
        width, _, height = tags.get("SZ", {1: "19", _HEX: "11"}.get(kind, str(game.ranks))).strip().partition(":")
        if not is_number(width) or height not in ["", width] or int(width) > len(_LETTERS):
            return unreadable("SZ[%s] is not the side of a square board" % tags["SZ"])
        size, params = int(width), {"size": int(width)}
        if "size" not in game.params and size != game.ranks:
            return unreadable("the record's board has a side of %d, and this game's of %d" % (size, game.ranks))
        params["komi"] = _decimal(tags.get("KM") or "0")
        if params["komi"] == None:
            return unreadable("KM[%s] is not a number" % tags["KM"])
        if tags.get("KM") in ["375", "550", "650", "750"]:  # some servers count hundredths, and 375 those of half the komi
            params["komi"] = 7.5 if tags["KM"] == "375" else params["komi"] / 100

        stones = {}
        for tag in ["AB", "AW", "AE"]:
            for value in [value for value in record.lists.get(tag, []) if value]:
                area = _area(kind, size, value)
                if area == None:
                    return unreadable("%s[%s] is not on the board" % (tag, value))
                stones.update({at: sides.get(tag[1]) for at in area})

        moves, colours, outcome = record.moves, record.colours, _outcome(sides, tags.get("RE", ""))
        handicap = int(tags["HA"]) if is_number(tags.get("HA", "")) and not stones else 0
        given = [_point(kind, size, move) for move in moves[:handicap]]
        if handicap > 1 and colours[:handicap] == ["B"] * handicap and None not in given:  # some programs play them
            stones, moves = {at: sides["B"] for at in given}, [None] * handicap + moves[handicap:]
        for i, move in enumerate(list(moves)):
            word = (move or "").lower()
            if word.startswith("swap"):
                params["swap"] = True
            if word == "swap-sides" or word == "swap" and colours[i + 1:i + 2] == colours[i:i + 1] or word in ["resign", "forfeit"]:
                moves[i] = None
            if word in ["resign", "forfeit"]:
                outcome = dict(winner = sides["W" if colours[i] == "B" else "B"], resigned = word == "resign")

        first = ([colour for colour, move in zip(colours, moves) if move != None] + [tags.get("PL", "W" if stones and "HA" in tags else "B")])[0]
        first = sides["W" if first.upper() in ["W", "2"] else "B"]
        pieces = {at: (owner, list(game.symbols)[0]) for at, owner in stones.items() if owner}
        return recorded(
            params = {name: value for name, value in params.items() if name in game.params},
            position = position_text(pieces, first) if pieces or first != game.start.turn else None,
            moves = moves,
            agreed = agreed,
            doubt = doubt(tags),
            **outcome
        )

    def write_record(game, outcome):
        tags, colours = {"GM": str(kind), "SZ": str(game.ranks)}, {game.sides[0]: "B", game.sides[-1]: "W"}
        if variant:
            tags["RU"] = variant
        if "komi" in game.params:
            tags["KM"] = "%g" % game.params["komi"]
        if outcome.set_up:
            for side, colour in colours.items():
                tags["A" + colour] = [_coordinates(kind, game.ranks, at) for at, piece in outcome.start.pieces.items() if piece.owner == side]
            tags["PL"] = colours.get(outcome.start.turn, "B")
        if outcome.winner:
            scores = outcome.scores.values()
            tags["RE"] = colours.get(outcome.winner, "B") + "+" + ("R" if outcome.resigned else "%g" % (max(scores) - min(scores)) if scores else "")
        elif outcome.draw:
            tags["RE"] = "0"
        return tags

    return notation("SGF", records_only = True, write_turn = write, read_turn = read, formats = ["sgf"], read_record = read_record, write_record = write_record)
