"""The notations of chess and its family: SAN, the moves of UCI, and shogi's USI.

They take the letters and the board from the game, so they suit its variants too. The pawn is the kind
with the letter P. Castling is a move of the "king" by several files, or the action "castle".

Example:
    KING = piece("king")
    CHECK = attacked(KING & MINE, step(MINE, to = ENEMY))
"""

load("@std/boards.star", "file_and_rank", "point")
load("@std/fen.star", "fen", "kind_of", "letter_of", "sfen")
load("@std/notations.star", "is_number", "notation", "recorded", "turn_like", "unreadable")

_FILES = "abcdefghijklmnopqrstuvwxyz"
_DIGITS = "0123456789"
_FIGURINES = {"♔": "K", "♕": "Q", "♖": "R", "♗": "B", "♘": "N", "♙": "", "♚": "K", "♛": "Q", "♜": "R", "♝": "B", "♞": "N", "♟": "", "×": "x", "–": "-"}

def _cut_point(text):
    """Gives what comes before the point that a text ends in, and that point or ""."""
    start = len(text.rstrip(_DIGITS)) - 1
    return (text[:start], text[start:]) if 0 <= start and start < len(text) - 1 and text[start] in _FILES else (text, "")

def _castles(game, turn):
    """Gives "short", "long" or None."""
    if turn.action == "castle":
        return turn.value
    if turn.piece != "king" or not turn.origin or "castling" not in game.start.variables:
        return None
    (file, rank), (to_file, to_rank) = file_and_rank(turn.origin), file_and_rank(turn.target)
    return None if rank != to_rank or abs(to_file - file) < 2 else "short" if to_file > file else "long"

def _castling(game, way):
    if "castle" in game.actions:
        return "castle=" + way
    homes = [at for at, piece in game.start.pieces.items() if piece.owner == game.me and piece.kind == "king"]
    if not homes or "castling" not in game.start.variables:
        return unreadable("there is no castling in this game")
    file, rank = file_and_rank(homes[0])
    files = range(file + 2, game.files + 1) if way == "short" else range(file - 2, 0, -1)
    return [turn_like(piece = "king", origin = homes[0], target = point(each, rank), captures = False) for each in files]

def _read_drop(game, letters, text, sign):
    letter, found, target = text.partition(sign)
    kind = kind_of(game, letters, letter.upper() or "P")
    return turn_like(piece = kind, target = target, places = True) if found and kind else None

def _records(variant):
    """The functions for the tag Variant, which has any of some names."""

    def plain(name):
        return "".join([char for char in name.lower().elems() if char.isalnum()])

    def read(_game, record):
        name = record.tags.get("Variant", "")
        fits = plain(name) in [plain(each) for each in variant or ["chess", "standard", "normal"]] + ["", "fromposition"]
        return None if fits else recorded(doubt = "its tag Variant says " + name)

    def write(_game, _outcome):
        return {"Variant": variant[0]} if variant else {}

    return dict(read_record = read, write_record = write)

def san(check = None, *, letters = {}, variant = []):
    """Standard algebraic notation, as in Nf3, exd5, e8=Q+, O-O and N@f3, with FEN, for PGN and EPD.

    `check` holds for a player who is in check. `variant` lists what the tag Variant may say; the first is written.

    Example:
        NOTATION = san(CHECK, variant = ["Kings"])
    """
    gives_check = None if type(check) == "NoneType" else by(OPPONENT, check)

    def move(game, turn):
        letter, sign = letter_of(game, letters, turn.piece), "x" if turn.captures else ""
        others = [rival.origin for rival in turn.rivals if rival.piece == turn.piece and rival.origin not in [None, turn.origin]]
        file, rank = turn.origin.rstrip(_DIGITS), turn.origin.lstrip(_FILES)
        start = ""
        if letter == "P":
            letter, start = "", file if turn.captures or not turn.target.startswith(file) else ""
            others = [other for other in others if other.rstrip(_DIGITS) == file]
        if others:
            files, ranks = [other.rstrip(_DIGITS) for other in others], [other.lstrip(_FILES) for other in others]
            start = file if file not in files else rank if letter and rank not in ranks else turn.origin
        return letter + start + sign + turn.target + ("=" + letter_of(game, letters, turn.becomes) if turn.becomes else "")

    def write(game, turn):
        way = _castles(game, turn)
        if way:
            text = "O-O" if way == "short" else "O-O-O"
        elif turn.places:
            text = letter_of(game, letters, turn.piece) + "@" + turn.target
        elif turn.origin:
            text = move(game, turn)
        else:
            return None
        return text + ("" if type(gives_check) == "NoneType" or not turn.after.get(gives_check) else "#" if turn.wins else "+")

    def read(game, text):
        for sign, letter in _FIGURINES.items():
            text = text.replace(sign, letter)
        text = text.rstrip("+#!?")
        castle = text.upper().replace("0", "O").replace("-", "")
        if castle in ["OO", "OOO"] and text != castle.replace("O", "0"):
            return _castling(game, "short" if castle == "OO" else "long")
        if "@" in text:
            return _read_drop(game, letters, text, "@")
        head, becomes = text.rstrip(")"), None
        if head[-1:].isalpha():
            head, becomes = head[:-1].rstrip("=/("), kind_of(game, letters, head[-1].upper())
            if not becomes:
                return None
        head, target = _cut_point(head.rstrip(":"))
        letter = head[:1] if head[:1].isupper() else ""
        start, piece = head[len(letter):].rstrip("x:-"), kind_of(game, letters, letter or "P")
        file, rank = start.rstrip(_DIGITS), start.lstrip(_FILES)
        if not target or len(file) > 1 or file not in _FILES or rank and not is_number(rank) or file + rank != start:
            return None
        if letter and not piece:
            return unreadable("no piece of this game has the letter " + letter)
        if not letter:  # two whole points name any piece
            file, piece = file or target[0], None if file and rank else piece
        origins = [at for at in game.points if at.rstrip(_DIGITS) == (file or at.rstrip(_DIGITS)) and at.lstrip(_FILES) == (rank or at.lstrip(_FILES))]
        captures = True if head.endswith(("x", ":")) else None
        return turn_like(piece = piece, origin = origins if file or rank else None, target = target, captures = captures, places = False, becomes = becomes)

    positions = fen(letters)
    return notation("SAN", write_turn = write, read_turn = read, write_position = positions.write, read_position = positions.read, formats = ["pgn", "epd"], **_records(variant))

def uci(*, letters = {}, sides = None, options = {}):
    """The moves of UCI, as in g1f3, e7e8q and N@f3, with FEN. With them, `rules ugi` also answers "uci".

    A kind whose letter begins with + is reached by a plus sign. A pass is a move of the K to its own cell,
    and the action "castle" one of the king onto its rook.

    Example:
        MOVES = uci(options = {"UCI_Variant": "kings"})
    """

    def royal(game, position):
        return [at for at, piece in position.pieces.items() if piece.owner == game.me and letter_of(game, letters, piece.kind) == "K"][:1]

    def write(game, turn):
        if turn.places:
            return letter_of(game, letters, turn.piece) + "@" + turn.target
        if turn.origin:
            return turn.origin + turn.target + (letter_of(game, letters, turn.becomes)[:1].lower() if turn.becomes else "")
        for king in royal(game, turn.position):
            if turn.action == "pass":
                return king + king
            for rook in turn.position.variables.get("castling", []) if turn.action == "castle" else []:
                if rook[1:] == king[1:] and (rook > king) == (turn.value == "short"):
                    return king + rook
        return None

    def read(game, text):
        if "@" in text:
            return _read_drop(game, letters, text, "@")
        suffix = "" if text[-1:].isdigit() else text[-1:]
        head, target = _cut_point(text[:len(text) - len(suffix)])
        head, origin = _cut_point(head)
        if text == "0000" or origin and origin == target:
            return "pass"
        kinds = [kind for kind in game.symbols if letter_of(game, letters, kind)[:1] == suffix.upper()]
        if head or not origin or suffix and not kinds:
            return None
        moves = [turn_like(origin = origin, target = target, becomes = kind) for kind in kinds]
        return moves or [turn_like(origin = origin, target = target, becomes = ""), turn_like(origin = origin, target = target)]

    positions = fen(letters)
    return notation("UCI", write_turn = write, read_turn = read, write_position = positions.write, read_position = positions.read, formats = ["uci"], sides = sides, options = options)

def usi(*, letters = {}, sides = None, variant = []):
    """The moves of USI, as in 7g7f, 8h2b+ and P*5e, with SFEN, for PGN and EPD. Files count from the right, and ranks from the top.

    Example:
        MOVES = usi(letters = {"tokin": "+P"})
    """

    def name(game, at):
        file, rank = file_and_rank(at)
        return str(game.files + 1 - file) + _FILES[(game.ranks - rank) % len(_FILES)]

    def names(game):
        return {at: name(game, at) for at in game.points}

    def write(game, turn):
        if turn.places:
            return letter_of(game, letters, turn.piece) + "*" + name(game, turn.target)
        return name(game, turn.origin) + name(game, turn.target) + ("+" if turn.becomes else "") if turn.origin else None

    def read(game, text):
        named = {other: at for at, other in names(game).items()}
        if text[1:2] == "*" and text[2:] in named:
            return _read_drop(game, letters, text[:2] + named[text[2:]], "*")
        cells = text.rstrip("+=")
        for origin, target in [(named.get(cells[:i]), named.get(cells[i:])) for i in [2, 3]]:
            if origin and target:
                kinds = [kind for kind in game.symbols if letter_of(game, letters, kind).startswith("+")] if text.endswith("+") else [""]
                return [turn_like(origin = origin, target = target, becomes = kind) for kind in kinds]
        return None

    positions = sfen(letters)
    return notation("USI", write_turn = write, read_turn = read, points = names, write_position = positions.write, read_position = positions.read, formats = ["pgn", "epd"], sides = sides, **_records(variant))
