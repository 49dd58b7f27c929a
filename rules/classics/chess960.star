"""Chess960

Chess from one of 960 starting positions, chosen by its standard `number`; 518 is that of chess. The
pieces of the first rank are shuffled, with the bishops on cells of different colours and the king
between the rooks. Black's mirror white's.

Castling puts the king and the rook where it does in chess: on the g and f files with the rook toward
h (castle=short), and on the c and d files with the rook toward a (castle=long). Neither may have moved.
The cells that either crosses or lands on must be empty but for these two, and the king may not start on,
cross or land on an attacked cell.

Everything else is as in chess: the moves, en passant, promotion, checkmate, stalemate, and the draws by
repetition, after fifty moves and, with `dead_material`, when neither side has the pieces to mate.

Source: the traditional rules, with the usual numbering.

Rulings: the position is a parameter, and is not drawn by lot.
"""

load("@games/chess", "BISHOP", "BOARD", "CHECK", "CLOCK", "ENDINGS", "EN_PASSANT", "KING", "KNIGHT", "LASTING_MOVE", "PASSED", "PAWN", "QUEEN", "ROOK", "SAFE", "piece_moves")
load("@std/boards.star", "EAST", "FAR_RANK", "FORWARD", "WEST", "files", "my_ranks", "point")
load("@std/moves.star", "action", "promote")
load("@std/royal.star", "vet_royal")
load("@std/san.star", "san", "uci")

number = param("number", 518, min = 0, max = 959, doc = "The standard number of the starting position.")

def back_rank(n):
    """The number gives the files of the bishops, then the queen's and the knights' among those that are left."""
    bishops = [2 * (n % 4) + 2, 2 * (n // 4 % 4) + 1]
    free = [file for file in range(1, 9) if file not in bishops]
    queen = free.pop(n // 16 % 6)
    knights = [[a, b] for a in free for b in free if a < b][n // 96]
    left, king, right = [file for file in free if file not in knights]
    return {BISHOP: bishops, QUEEN: [queen], KNIGHT: knights, KING: [king], ROOK: [left, right]}

BACK_RANK = back_rank(number)
SETUP = {PAWN: my_ranks(2)} | {kind: my_ranks(1) & [files(n) for n in BACK_RANK[kind]] for kind in BACK_RANK}
CASTLING = var("castling", points([point(file, rank) for file in BACK_RANK[ROOK] for rank in [1, 8]]))  # the rooks that may still castle
HOME_KING = KING & MINE & my_ranks(1)

def span(a, b):
    """Two cells of a rank, and those between them."""
    return a | b | ray(a | b, EAST, through = EVERYWHERE) & ray(a | b, WEST, through = EVERYWHERE)

def castle(name, way, king_file, rook_file):
    king_end, rook_end = my_ranks(1) & files(king_file), my_ranks(1) & files(rook_file)
    rook = ray(HOME_KING, way) & ROOK & MINE & CASTLING
    kings_way = span(HOME_KING, king_end)
    ready = rook and kings_way | span(rook, rook_end) in EMPTY | HOME_KING | rook and can(sequence(put(KING, kings_way), SAFE))
    swap = sequence(clear(HOME_KING | rook), put(KING, king_end), put(ROOK, rook_end), CASTLING.set(CASTLING - my_ranks(1)))
    return only_if(ready, sequence(action("castle", name), swap), "castling needs an unmoved king and rook, and a clear way with no check on it")

QUIET_MOVE = sequence(any_of(piece_moves(EMPTY), castle("short", EAST, 7, 6), castle("long", WEST, 3, 4)), CLOCK.add(1), PASSED.set(NOWHERE))
TURN = sequence(
    any_of(QUIET_MOVE, sequence(LASTING_MOVE, CLOCK.set(0))),
    SAFE,
    CASTLING.set(CASTLING - ORIGIN - TARGET - when(TARGET in KING, my_ranks(1))),
    promote(PAWN, [QUEEN, ROOK, BISHOP, KNIGHT], on = FAR_RANK),
)

END_RANKS = my_ranks(1) | FAR_RANK
KEEP_RIGHTS = CASTLING.set(CASTLING & END_RANKS - (my_ranks(1) - when(HOME_KING, ROOK & MINE)))
VET = sequence(
    KEEP_RIGHTS,
    by(OPPONENT, KEEP_RIGHTS),
    PASSED.set(PASSED & EMPTY & my_ranks(-3) & shift(PAWN & ENEMY, FORWARD)),
    when(not can(sequence(EN_PASSANT, SAFE)), PASSED.set(NOWHERE)),
    vet_royal(KING, CHECK),
    require(not PAWN & END_RANKS, "no pawn can stand on {target}"),
)

NOTATION = [san(CHECK, variant = ["Chess960", "Fischerandom", "Fischer Random"]), uci(options = {"UCI_Chess960": True})]

game(
    players = ["white", "black"],
    board = BOARD,
    setup = SETUP,
    turn = TURN,
    endings = ENDINGS,
    vet = VET,
    announcements = {"{player} is in check": CHECK},
    notation = NOTATION,
)
