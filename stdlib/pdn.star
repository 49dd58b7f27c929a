"""The notation of draughts, and its FEN, for PDN.

Example:
    ENGLISH = pdn(21)
"""

load("@std/boards.star", "file_and_rank")
load("@std/notations.star", "is_number", "notation", "position_text", "recorded", "turn_like", "unreadable")

def pdn(game_type, *, numbered = True, numbered_from = "black", capture = "x", win = "1-0"):
    """Moves such as 32-28, 28x19 and 26x17x10, and positions such as W:W31-35,K40:B1,2, for "white" and "black" with "man" and "king".

    The squares count from the side of the player `numbered_from`, each rank from that player's right.
    Numbers and names are both read, and numbers are written if `numbered`. `game_type` is the number of the tag
    GameType, `capture` the sign that is written, and `win` the result of the first player's win: "1-0" or "2-0".

    Example:
        RUSSIAN = pdn(25, numbered = False, capture = ":")
    """

    def squares(game):
        way = 1 if game.sides[0] == numbered_from else -1
        return sorted(game.points, key = lambda at: (way * file_and_rank(at)[1], -way * file_and_rank(at)[0]))

    def names(game):
        return {at: str(i + 1) if numbered else at for i, at in enumerate(squares(game))}

    def lookup(game):
        return {at: at for at in game.points} | {str(i + 1): at for i, at in enumerate(squares(game))}

    def looks_like_square(word):
        return is_number(word) or word[:1].isalpha() and is_number(word[1:])

    def write(game, turn):
        if not turn.origin:
            return None
        named, in_full = names(game), turn.origin == turn.target or any([rival.origin == turn.origin for rival in turn.rivals])
        return (capture if turn.captures else "-").join([named[at] for at in (turn.path if in_full else [turn.origin, turn.target])])

    def read(game, text):
        words = [word.lstrip("0") or word for word in text.lower().replace("×", "-").replace("–", "-").replace("x", "-").replace(":", "-").split("-")]
        if len(words) < 2 or not all([looks_like_square(word) for word in words]):
            return None
        known = lookup(game)
        for word in words:
            if word not in known:
                return unreadable("there is no square %s in play on this board" % word)
        path = [known[word] for word in words]
        landings = turn_like(origin = path[0], via = path[1:-1] or None, target = path[-1], captures = True if "-" not in text and "–" not in text else None)

        # Some programs give the two ends first, and then what is captured.
        return [landings] + ([turn_like(origin = path[0], target = path[1], takes = path[2:])] if path[2:] else [])

    def write_position(game, position):
        named, parts = names(game), ["W" if position.turn == "white" else "B"]
        for side in ["white", "black"]:
            own = [at for at in (squares(game) if numbered else game.points) if at in position.pieces and position.pieces[at].owner == side]
            parts.append(side[0].upper() + ",".join([("K" if position.pieces[at].kind == "king" else "") + named[at] for at in own]))
        return ":".join(parts)

    def read_position(game, text):
        parts, sides = text.replace(" ", "").rstrip(".").split(":"), {"W": "white", "B": "black"}
        if len(parts) < 2 or parts[0].upper() not in sides:
            return None
        pieces, known = {}, lookup(game)
        for part in [part for part in parts[1:] if part[:1] not in ["H", "F"]]:  # those are counters
            if part[:1].upper() not in sides:
                return unreadable("a list of pieces begins with W or B, and not " + part)
            for item in [item for item in part[1:].split(",") if item]:
                first, _, last = [word.lstrip("0") for word in item.removeprefix("K").lower().partition("-")]
                if first not in known or last and (last not in known or not is_number(first + last)):
                    return unreadable("there is no square %s in play on this board" % item.removeprefix("K"))
                for word in [str(n) for n in range(int(first), int(last) + 1)] if last else [first]:
                    if known[word] in pieces:
                        return unreadable("the position has two pieces on " + word)
                    pieces[known[word]] = (sides[part[0].upper()], "king" if item.startswith("K") else "man")
        return position_text(pieces, sides[parts[0].upper()])

    def read_record(game, record):
        given = record.tags.get("GameType", "").split(",")[0].strip()
        if given in ["20", "27"] and str(game_type) in ["20", "27"] and "size" in game.params:
            return recorded(params = {"size": 10 if given == "20" else 12})
        return None if given in ["", str(game_type)] else recorded(doubt = "its tag GameType says %s, and this game is %d" % (given, game_type))

    def write_record(game, outcome):
        tags = {"GameType": str(game_type)}
        if win == "2-0" and (outcome.winner or outcome.draw):
            tags["Result"] = "1-1" if outcome.draw else "2-0" if outcome.winner == game.sides[0] else "0-2"
        return tags

    positions = dict(write_position = write_position, read_position = read_position)
    return notation("PDN", write_turn = write, read_turn = read, points = names, formats = ["pdn", "epd"], read_record = read_record, write_record = write_record, **positions)
