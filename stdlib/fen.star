"""Positions of chess and its family: FEN, and shogi's SFEN. The notations of @std/san.star take them.

A piece goes by its symbol, unless `letters` has another for its kind, such as "B" or "+P".

Example:
    LETTERS = {"elephant": "B"}
"""

load("@std/boards.star", "point")
load("@std/notations.star", "is_number", "position_text", "unreadable")

def letter_of(game, letters, kind):
    """The capital letter of a kind of piece, for the functions of a notation.

    Example:
        def write_piece(game, turn):
            return letter_of(game, LETTERS, turn.piece) + turn.target
    """
    return letters.get(kind, game.symbols.get(kind, ""))

def kind_of(game, letters, letter):
    """The kind of piece that has a capital letter, or None.

    Example:
        def read_piece(game, text):
            return turn_like(piece = kind_of(game, LETTERS, text[0]), target = text[1:])
    """
    kinds = [kind for kind in game.symbols if letters.get(kind) == letter] + [kind for kind in game.symbols if game.symbols[kind] == letter]
    return kinds[0] if kinds else None

def _sign(game, letters, owner, kind):
    letter = letter_of(game, letters, kind)
    return letter if owner == game.sides[0] else letter.lower()

def _piece(game, letters, sign):
    kind = kind_of(game, letters, sign.upper())
    return kind and (game.sides[0] if sign == sign.upper() else game.sides[-1], kind)

def _write_board(game, letters, position):
    rows = []
    for rank in range(game.ranks, 0, -1):
        row, gap = "", 0
        for at in [point(file, rank) for file in range(1, game.files + 1)]:
            piece = position.pieces.get(at)
            if piece:
                row += (str(gap) if gap else "") + _sign(game, letters, piece.owner, piece.kind) + ("~" if at in position.variables.get("promoted", []) else "")
            gap = 0 if piece else gap + 1
        rows.append(row + (str(gap) if gap else ""))
    return "/".join(rows)

def _signs(text):
    """Cuts text into numbers and the signs of pieces, as "+p" and "Q~"."""
    parts = []
    for char in text.elems():
        if parts and (char == "~" or parts[-1] == "+" or char.isdigit() and is_number(parts[-1] + char)):
            parts[-1] += char
        else:
            parts.append(char)
    return parts

def _read_board(game, letters, rows):
    """Gives the pieces by point, the points that are marked as promoted, and what is wrong."""
    pieces, promoted = {}, []
    if len(rows) != game.ranks:
        return pieces, promoted, "the position has %d ranks, and this board has %d" % (len(rows), game.ranks)
    for rank, row in zip(range(game.ranks, 0, -1), rows):
        file = 0
        for sign in _signs(row):
            file += int(sign) if is_number(sign) else 1
            if is_number(sign) or file > game.files:
                continue
            pieces[point(file, rank)] = _piece(game, letters, sign.rstrip("~"))
            if not pieces[point(file, rank)]:
                return pieces, promoted, "no piece of this game has the letter " + sign
            if sign.endswith("~"):
                promoted.append(point(file, rank))
        if file != game.files:
            return pieces, promoted, "rank %d of the position has %d cells, and this board has %d" % (rank, file, game.files)
    return pieces, promoted, None

def _read_hands(game, letters, text):
    """Gives None if a sign is unknown."""
    hands, number = {}, 1
    for sign in _signs(text.strip("-")):
        piece = None if is_number(sign) else _piece(game, letters, sign)
        if piece:
            hands[piece] = hands.get(piece, 0) + number
        elif not is_number(sign):
            return None
        number = 1 if piece else int(sign)
    return hands

def _held(game, letters, position, order):
    """Lists the signs in hand with their numbers."""
    held = []
    for side in game.sides:
        hand = position.hands[side]
        kinds = sorted(hand, key = lambda kind: order.find(letter_of(game, letters, kind)))
        held += [(_sign(game, letters, side, kind), hand[kind]) for kind in kinds if hand[kind]]
    return held

def _outer_rooks(game, pieces, side):
    """Gives a side's first rank, and the rooks that K and Q stand for there."""
    rank = [point(file, 1 if side == game.sides[0] else game.ranks) for file in range(1, game.files + 1)]
    own = [at for at in rank if pieces.get(at) in [(side, "rook"), (side, "king")]]
    kings = [at for at in own if pieces[at][1] == "king"]
    return rank, {letter: own[end] for letter, end in [("K", -1), ("Q", 0)] if kings and own[end] not in kings}

def _write_castling(game, position):
    pieces, text = {at: (piece.owner, piece.kind) for at, piece in position.pieces.items()}, ""
    for side in game.sides:
        rank, outer = _outer_rooks(game, pieces, side)
        names = {at: letter for letter, at in outer.items()}
        rights = "".join([names.get(at, at[0].upper()) for at in reversed(rank) if at in position.variables.get("castling", [])])
        text += rights if side == game.sides[0] else rights.lower()
    return text or "-"

def _read_castling(game, pieces, text):
    """Takes KQkq, and the letters of files. A right whose rook is not there is dropped."""
    rooks = []
    for letter in text.strip("-").elems():
        rank, outer = _outer_rooks(game, pieces, game.sides[0] if letter.isupper() else game.sides[-1])
        on_file = [at for at in rank if at[0] == letter.lower()]
        if letter.upper() in "KQ":
            rooks += [outer[letter.upper()]] if letter.upper() in outer else []
        elif on_file:
            rooks += on_file
        else:
            return None
    return rooks

def fen(letters = {}):
    """The two functions of FEN, as .write and .read, with the pieces in hand in brackets after the board.

    It holds the variables "castling" (the rooks that may), "en_passant", "clock" and "promoted", if the game has them.

    Example:
        POSITIONS = notation("FEN", write_position = fen().write, read_position = fen().read)
    """

    def write(game, position):
        board, known = _write_board(game, letters, position), position.variables
        if any(position.hands.values()):
            board += "[%s]" % "".join([sign * number for sign, number in _held(game, letters, position, "QRBGSNLP")])
        first = position.turn == game.sides[0]
        passed = ",".join(known["en_passant"]) if type(known.get("en_passant")) == "list" else ""
        fields = [board, "w" if first else "b", _write_castling(game, position), passed or "-"]
        return " ".join(fields + [str(known.get("clock", 0)), str(1 + (position.played + (1 if first else 0)) // 2)])

    def read(game, text):
        fields = text.split(" ")
        board, _, held = fields[0].rstrip("]").partition("[")
        rows = board.split("/")
        if len(rows) < 2:
            return None
        if len(rows) == game.ranks + 1 and any(game.start.hands.values()):
            held = rows.pop()
        _, mover, rights, passed, clock = (fields + ["", "w", "-", "-", "0"][len(fields):])[:5]
        pieces, promoted, problem = _read_board(game, letters, rows)
        hands, rooks = _read_hands(game, letters, held), _read_castling(game, pieces, rights)
        counted = is_number(passed)  # makruk has its count there
        for wrong, why in [
            (problem, problem),
            (mover.lower() not in ["w", "r", "b"], "the player to move is w or b, and not " + mover),
            (hands == None, "no piece of this game has a letter in " + held),
            (rooks == None, "the rights to castle look like KQkq, and not " + rights),
            (passed != "-" and not counted and passed not in game.points, "the cell for en passant is - or a cell, and not " + passed),
            (not all([is_number(field) or "+" in field for field in fields[4:]]) or len(fields) > 7, "a FEN ends in two numbers, and not " + " ".join(fields[4:])),
        ]:
            if wrong:
                return unreadable(why)
        given = {"castling": rooks, "en_passant": [] if passed == "-" or counted else [passed], "clock": int(clock) if is_number(clock) else 0, "promoted": promoted}
        variables = {name: value for name, value in given.items() if type(game.start.variables.get(name)) == type(value)}
        return position_text(pieces, game.sides[-1 if mover.lower() == "b" else 0], hands = hands, variables = variables)

    return struct(write = write, read = read)

def sfen(letters = {}):
    """The two functions of SFEN, as .write and .read: the board, b for the first side or w, the hands, and the number of the turn.

    Example:
        POSITIONS = notation("SFEN", write_position = sfen().write, read_position = sfen().read)
    """

    def write(game, position):
        held = "".join([(str(number) if number > 1 else "") + sign for sign, number in _held(game, letters, position, "RBGSNLP")])
        return " ".join([_write_board(game, letters, position), "b" if position.turn == game.sides[0] else "w", held or "-", str(position.played + 1)])

    def read(game, text):
        fields = text.removeprefix("sfen ").split(" ")
        if len(fields) not in [3, 4] or "/" not in fields[0] or "[" in fields[0] or not all([is_number(field) for field in fields[3:]]):
            return None
        pieces, _, problem = _read_board(game, letters, fields[0].split("/"))
        hands = _read_hands(game, letters, fields[2])
        if problem or hands == None or fields[1] not in ["b", "w"]:
            return unreadable(problem or "after the board come b or w and the pieces in hand, and not " + " ".join(fields[1:3]))
        return position_text(pieces, game.sides[0 if fields[1] == "b" else -1], hands = hands)

    return struct(write = write, read = read)
