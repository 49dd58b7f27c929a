"""Boards, directions and parts of a board.

A board is points with coordinates, and lines through them. Neighbours on a line are joined, and
jumps run along it. A line that keeps one heading gives that direction of the compass; one that
bends is a direction of its own. Directions are lists, so they are joined with +. One that a
board lacks leads nowhere.

A board has `points`, `lines`, `regions`, `xy(point)`, `next(point, direction)`,
`neighbours(point, directions)`, `ray(point, direction)`, `directions(directions)`,
`angle(first, second)`, `endless`, and its looks: `style`, `shades`, `marks` and `filler`.
Within on_board and plain functions it also has `me`, `players`, `teams` and `facing`.

Example:
    MAN = piece("man")
    AROUND = grid(8).neighbours("a1", ORTHOGONAL)
"""

# Toward higher ranks.
NORTH = ["north"]

# Toward lower ranks.
SOUTH = ["south"]

# Toward later files.
EAST = ["east"]

# Toward earlier files.
WEST = ["west"]

# Along ranks and files.
ORTHOGONAL = NORTH + EAST + SOUTH + WEST

# Each way along a diagonal, or a slanting line of hexagons.
NORTHEAST, SOUTHEAST, SOUTHWEST, NORTHWEST = ["northeast"], ["southeast"], ["southwest"], ["northwest"]

# Along both diagonals.
DIAGONAL = NORTHEAST + SOUTHEAST + SOUTHWEST + NORTHWEST

# The six directions of the library's boards of hexagons.
HEXAGONAL = NORTHEAST + EAST + SOUTHEAST + SOUTHWEST + WEST + NORTHWEST

# Along every line of the board.
ANY_DIRECTION = ["any"]

# The way that the player faces. Among hexagons that may lie between two directions, and is then both.
FORWARD = ["forward"]

# Against the way that the player faces.
BACKWARD = ["backward"]

# To the player's left and right.
SIDEWAYS = ["left", "right"]

# Each diagonal, as the player sees it.
FORWARD_LEFT, FORWARD_RIGHT, BACKWARD_LEFT, BACKWARD_RIGHT = ["forward_left"], ["forward_right"], ["backward_left"], ["backward_right"]

# The two diagonals ahead of the player.
DIAGONALLY_FORWARD = FORWARD_LEFT + FORWARD_RIGHT

# The two diagonals behind the player.
DIAGONALLY_BACKWARD = BACKWARD_LEFT + BACKWARD_RIGHT

_COMPASS = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"]
_RELATIVE = ["forward", "forward_right", "right", "backward_right", "backward", "backward_left", "left", "forward_left"]
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_DIGITS = "0123456789"
_FIRST_LETTERS = _LETTERS.replace("x", "")  # "xa1" would be a removal
_MOST_FILES = 26 + 25 * 26
_ROW_HEIGHT = 0.8660254037844386  # of hexagons whose centres are 1 apart

def leaps(a, b):
    """The directions that go `a` cells one way and `b` at a right angle, whatever stands between.

    Example:
        KNIGHT_MOVE = step(MAN, leaps(1, 2))
    """
    return list(set([(i * x, j * y) for x, y in [(a, b), (b, a)] for i in (1, -1) for j in (1, -1)]))

def track(points):
    """The direction that leads from each of the points to the next. It is a ring if it ends where it began.

    It may cross itself. Then shift, ray, step and slide keep to it over a crossing, and leave by
    either way if they start on one.

    Example:
        ROUND = step(MAN, track("a1 b1 b2 a2 a1"))
    """
    return [tuple(_names(points))]

def opposite(directions):
    """The directions that lead back.

    Example:
        RETREAT = step(MAN, opposite(DIAGONALLY_FORWARD))
    """
    if type(directions) == "list":
        return [opposite(direction) for direction in directions]
    if type(directions) == "dict":
        return {player: opposite(ways) for player, ways in directions.items()}
    if type(directions) == "tuple":
        return directions[::-1] if type(directions[0]) == "string" else (-directions[0], -directions[1])
    for names in (_COMPASS, _RELATIVE):
        if directions in names:
            return names[(names.index(directions) + 4) % 8]
    return directions

def board(points, lines = [], *, style = "points", regions = {}, shades = {}, marks = {}, filler = [], endless = False):
    """A board from a dict of points with their (x, y), where neighbours are about 1 apart and y grows upward.

    `style` is "points" (the lines are drawn), "cells", "hexagons", "pits" or "table". `regions` names lists of
    points. `shades` gives points a colour, "dark" or "light", and `marks` a glyph. `filler` is
    the (x, y) of cells that are drawn but not played on. For `endless`, see @std/tiles.star.

    Example:
        TRIANGLE = board({"a1": (0, 0), "c1": (2, 0), "b2": (1, 1)}, ["a1 c1", "a1 b2", "b2 c1"])
    """
    return _kernel.board(points, lines, style, regions, shades, marks, filler, endless)

def point(file, rank):
    """The name of a point, with files and ranks counted from 1.

    Example:
        CENTRE = point(3, 3)
    """
    if file < 1 or file > _MOST_FILES or rank < 0:
        fail("no point has file %d and rank %d" % (file, rank), hint = "files run from 1 to %d, and ranks from 1" % _MOST_FILES)
    if file <= 26:
        return _LETTERS[file - 1] + str(rank)
    return _FIRST_LETTERS[(file - 27) // 26] + _LETTERS[(file - 27) % 26] + str(rank)

def file_and_rank(point):
    """The numbers of a point's file and rank, counted from 1.

    Example:
        FILE, RANK = file_and_rank("c4")
    """
    letters = point.rstrip(_DIGITS)
    if len(letters) not in (1, 2) or letters == point or letters.strip(_LETTERS) or letters[:-1] == "x":
        fail("%r is not the name of a point" % point, hint = 'use one or two small letters and a number, as in "c3"')
    file = _LETTERS.index(letters[-1]) + 1
    if len(letters) == 2:
        file += 26 + 26 * _FIRST_LETTERS.index(letters[0])
    return (file, int(point[len(letters):]))

def _names(points):
    return points.split() if type(points) == "string" else [name for item in points for name in _names(item)]

def _rectangle(files, ranks):
    """Returns the names of a rectangle's points by their (file, rank)."""
    ranks = files if ranks == None else ranks
    if type(files) != "int" or type(ranks) != "int" or files < 1 or ranks < 1 or files * ranks > 4096:
        fail("a board cannot be %r by %r" % (files, ranks), hint = "give whole numbers (divide with //, not /) that make 1 to 4096 points")
    letters = [point(file, 1)[:-1] for file in range(1, files + 1)]
    return {(file + 1, rank): letters[file] + str(rank) for rank in range(1, ranks + 1) for file in range(files)}

def _lines(cells, steps):
    """Returns the longest lines through the cells that each step makes."""
    lines = []
    for dx, dy in steps:
        for x, y in [(x, y) for x, y in cells if not cells.get((x - dx, y - dy))]:
            line, name = [], cells[x, y]
            while name:
                line.append(name)
                x, y = x + dx, y + dy
                name = cells.get((x, y))
            lines.append(line)
    return lines

def _square_board(cells, lines, **looks):
    return board({name: xy for xy, name in cells.items()}, lines, **looks)

def grid(files, ranks = None, *, chequered = False):
    """A rectangle of cells, with all eight directions. It is square unless `ranks` is given.

    Example:
        BOARD = grid(7, 6)
    """
    cells = _rectangle(files, ranks)
    shades = {name: "light" if (x + y) % 2 else "dark" for (x, y), name in cells.items()} if chequered else {}
    return _square_board(cells, _lines(cells, [(1, 0), (0, 1), (1, 1), (-1, 1)]), style = "cells", shades = shades)

def dark_squares(files, ranks = None):
    """The dark cells of a chequered board, a1 among them, joined diagonally.

    Example:
        BOARD = dark_squares(8)
    """
    cells = _rectangle(files, ranks)
    dark = {(x, y): name for (x, y), name in cells.items() if (x + y) % 2 == 0}
    shades = {name: "dark" for name in dark.values()}
    return _square_board(dark, _lines(dark, [(1, 1), (-1, 1)]), style = "cells", shades = shades, filler = [xy for xy in cells if xy not in dark])

def _lattice(cells, diagonals):
    if diagonals not in ("none", "all", "alternate"):
        fail("diagonals cannot be %r" % diagonals, hint = 'write "none", "all" or "alternate"')
    lines = _lines(cells, [(1, 0), (0, 1)])
    for x, y in cells if diagonals != "none" else []:
        if (x + 1, y) in cells and (x, y + 1) in cells and (x + 1, y + 1) in cells:
            if diagonals == "all" or (x + y) % 2 == 0:
                lines.append([cells[x, y], cells[x + 1, y + 1]])
            if diagonals == "all" or (x + y) % 2 == 1:
                lines.append([cells[x + 1, y], cells[x, y + 1]])
    return _square_board(cells, lines)

def lattice(files, ranks = None, *, diagonals = "none"):
    """A rectangle of points, joined along ranks and files.

    `diagonals` is "none", "all", or "alternate" for those through the points whose file and rank
    have an even sum.

    Example:
        BOARD = lattice(5, diagonals = "alternate")
    """
    return _lattice(_rectangle(files, ranks), diagonals)

def cross(size, arm, *, diagonals = "none"):
    """A lattice without its corners, so that four arms are left, each `arm` points wide.

    Example:
        BOARD = cross(7, arm = 3)
    """
    if arm < 1 or arm > size or (size - arm) % 2:
        fail("a cross of size %d cannot have arms %d wide" % (size, arm), hint = "both must be odd or both even, and the arm no wider than the cross")
    middle = range((size - arm) // 2 + 1, (size + arm) // 2 + 1)
    return _lattice({(x, y): name for (x, y), name in _rectangle(size, size).items() if x in middle or y in middle}, diagonals)

def _hexagon_board(cells):
    places = {name: (x + (y - 1) / 2, y * _ROW_HEIGHT) for (x, y), name in cells.items()}
    return board(places, _lines(cells, [(1, 0), (0, 1), (-1, 1)]), style = "hexagons")

def hexagons(files, ranks = None):
    """A rhombus of hexagons, each rank half a cell to the right of the one below.

    Example:
        BOARD = hexagons(11)
    """
    return _hexagon_board(_rectangle(files, ranks))

def hexagon(side):
    """A hexagon of hexagons, with so many along each side. It is a rhombus of them without two corners.

    Example:
        BOARD = hexagon(5)
    """
    cells = _rectangle(2 * side - 1, None)
    return _hexagon_board({(x, y): cells[x, y] for y in range(1, 2 * side) for x in range(max(1, side + 1 - y), min(2 * side, 3 * side - y))})

def triangle(side):
    """A triangle of hexagons, with so many along each side: rank 1, file a, and the slanting line between their ends.

    Example:
        BOARD = triangle(9)
    """
    return _hexagon_board({(x, y): name for (x, y), name in _rectangle(side, None).items() if x + y <= side + 1})

def from_lines(text):
    """A board from its lines, with commas or line ends between them. A point stands where its name says.

    Example:
        BOARD = from_lines("a1 b1 c1, a1 b2 c3, c1 c2 c3")
    """
    lines = [line.split() for line in text.replace(",", "\n").splitlines()]
    return board({name: file_and_rank(name) for line in lines for name in line}, lines)

def from_diagram(text):
    """A board from its picture: a letter, . or * for a point, and - | / \\ X for the lines between them.

    Files are two characters apart, and so are ranks. Points with a letter other than o make the
    region of that name.

    Example:
        BOARD = from_diagram('''
            h---o
            |   |
            | o |
            |/  |
            o---o
        ''')
    """
    rows = [row for row in text.splitlines() if row.strip()][::-1]
    drawn = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row.codepoints()) if mark.strip()}
    spots = [xy for xy, mark in drawn.items() if mark not in "-|/\\X"]
    if not spots:
        fail("the diagram has no point", hint = "draw each point as o")
    left, bottom = min([x for x, _ in spots]), spots[0][1]
    if any([(x - left) % 2 or (y - bottom) % 2 for x, y in spots]):
        fail("the points of a diagram must be an even number of characters apart", hint = "put a line or a space between neighbours, across and down")
    names = {(x, y): point((x - left) // 2 + 1, (y - bottom) // 2 + 1) for x, y in spots}
    lines, regions, loose = [], {}, set(drawn) - set(spots)
    for (x, y), name in names.items():
        if drawn[x, y] not in "o.*":
            regions.setdefault(drawn[x, y], []).append(name)
        for dx, dy, strokes in [(1, 0, "-"), (0, 1, "|"), (1, 1, "/X"), (-1, 1, "\\X")]:
            n = 1
            while drawn.get((x + n * dx, y + n * dy), " ") in strokes:
                n += 1
            if n > 1 and (x + n * dx, y + n * dy) in names:
                lines.append([name, names[x + n * dx, y + n * dy]])
                loose -= set([(x + i * dx, y + i * dy) for i in range(n)])
    for x, y in list(loose)[:1]:
        warn("the %s in row %d of the diagram joins no two points" % (drawn[x, y], len(rows) - y), hint = "a line runs straight from point to point, with no gap")
    return board({name: file_and_rank(name) for name in names.values()}, lines, regions = regions)

def _places(base):
    return {name: base.xy(name) for name in base.points}

def union(first, second):
    """The points and lines of two boards, in the style of the first. Points with one name are one point.

    Example:
        BOARD = union(lattice(3), from_lines("a1 b2 c3"))
    """
    regions = {name: first.regions.get(name, []) + second.regions.get(name, []) for name in first.regions | second.regions}
    looks = {"shades": second.shades | first.shades, "marks": second.marks | first.marks, "filler": first.filler + second.filler, "endless": first.endless}
    return board(_places(second) | _places(first), first.lines + second.lines, style = first.style, regions = regions, **looks)

def without(base, points):
    """The board without some of its points. Lines end at the holes.

    Example:
        BOARD = without(grid(5), "c3")
    """
    gone = {name: base.xy(name) for name in _names(points)}
    lines = []
    for line in base.lines:
        lines.append([])
        for name in line:
            if name in gone:
                lines.append([])
            else:
                lines[-1].append(name)

    def kept(table):
        return {name: value for name, value in table.items() if name not in gone}

    regions = {region: [name for name in names if name not in gone] for region, names in base.regions.items()}
    looks = {"shades": kept(base.shades), "marks": kept(base.marks), "filler": base.filler, "endless": base.endless}
    return board(kept(_places(base)), lines, style = base.style, regions = regions, **looks)

def annotated(base, *, style = None, regions = {}, shades = {}, marks = {}):
    """The board in another style, or with more regions, shades or marks. See board.

    Example:
        BOARD = annotated(grid(5), regions = {"hill": "c3"}, shades = {"c3": "gold"})
    """
    looks = {"shades": base.shades | shades, "marks": base.marks | marks, "filler": base.filler, "endless": base.endless}
    return board(_places(base), base.lines, style = style or base.style, regions = base.regions | regions, **looks)

def region(name):
    """The points of the board's region of that name.

    Example:
        ON_THE_HILL = MINE & region("hill")
    """

    def find(board):
        if name not in board.regions:
            fail("the board has no region called %r" % name, hint = "it has " + (", ".join(board.regions) or "none; name some with annotated(...)"))
        return board.regions[name]

    return points(on_board(find))

def _rank(name):
    return int(name.lstrip(_LETTERS))

def _cells(board):
    """The points without the edges and corners, which are in no rank or file."""
    return [name for name in board.points if name[-1].isdigit()]

def _band(by_file, first, last, mirrored):
    """The points whose file or rank runs from first to last, counted from the far end where mirrored(board)."""

    def find(board):
        cells = _cells(board)
        labels = [name.rstrip(_DIGITS) for name in cells] if by_file else [name.lstrip(_LETTERS) for name in cells]
        numbers = {label: file_and_rank(label + "1")[0] if by_file else int(label) for label in set(labels)}
        beyond = max(numbers.values()) + 1
        ends = [n + beyond if n < 0 else n for n in (first, first if last == None else last)]
        if min(ends) < min(min(numbers.values()), 1) or min(ends) >= beyond:
            fail("the board has no rank or file %d" % min(ends), hint = "count from 1 to %d, or from -1 at the far end" % (beyond - 1))
        wanted = set([beyond - n if mirrored(board) else n for n in range(min(ends), max(ends) + 1)])
        return [name for name, label in zip(cells, labels) if numbers[label] in wanted]

    for end in (first, last):
        if type(end) not in ("int", "NoneType"):
            fail("%r is not a whole number" % (end,), hint = "count from 1, or from -1 at the far end")
    return points(on_board(find))

def ranks(first, last = None):
    """The points of one rank, or of the ranks from first to last. -1 is the highest rank.

    Example:
        MIDDLE = ranks(3, 6)
    """
    return _band(False, first, last, lambda _: False)

def files(first, last = None):
    """The points of one file, or of the files from first to last. 1 is file a, and -1 the last.

    Example:
        SIDES = files(1) | files(-1)
    """
    return _band(True, first, last, lambda _: False)

def my_ranks(first, last = None):
    """Like ranks, but counted from my side of the board. For a player who faces east or west they are files.

    Example:
        HOME = my_ranks(1, 2)
    """
    across = _band(True, first, last, lambda board: board.facing == "west")
    along = _band(False, first, last, lambda board: "south" in board.facing)
    return points(on_board(lambda board: across if board.facing in ("east", "west") else along))

# The rank that is farthest from me.
FAR_RANK = my_ranks(-1)

def _first_rank(points, descending):
    """Finds the first rank with one of the points, by halving the ranks."""

    def search(rows):
        if len(rows) == 1:
            return rows[0][0]
        near, far = rows[:len(rows) // 2], rows[len(rows) // 2:]
        return when(_kernel.points([names for _, names in near]) & points, search(near), search(far))

    def find(board):
        rows = {}
        for name in _cells(board):
            rows.setdefault(_rank(name), []).append(name)
        return search(sorted(rows.items(), reverse = descending) + [(0 if descending else max(rows) + 1, [])])

    return on_board(find)

def lowest_rank(points):
    """The lowest rank with one of the points, or one more than the board has if there is none.

    Example:
        ALL_ADVANCED = lowest_rank(MINE) > 2
    """
    return _first_rank(points, False)

def highest_rank(points):
    """The highest rank with one of the points, or 0 if there is none.

    Example:
        PASSED = lowest_rank(MINE) > highest_rank(ENEMY)
    """
    return _first_rank(points, True)
