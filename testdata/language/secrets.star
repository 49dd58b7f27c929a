"""Every way to hide, for three players of whom two are partners."""

load("@std/boards.star", "grid")
load("@std/endings.star", "on_count")
load("@std/moves.star", "action", "choose", "remove", "roll")
load("@std/secrets.star", "at_once", "face_down", "fog", "invisible", "private", "secret", "secretly", "unordered")

MAN = piece("man")
GHOST = piece("ghost")
CODE = var("code")
SIGN = var("sign", per = "player")
PLAN = var("plan", per = "player")
MOOD = var("mood", "calm", per = "player", show = True)
HEALTH = var("health", 0, per = "piece")
DEPTH = var("depth", 0, per = "point")
TOLD = var("told")
TURNS = var("turns")

def options(name, variable):
    return any_of(*[sequence(action(name, n), variable.set(n)) for n in (1, 2)])

ACTS = any_of(
    action("wait"),
    sequence(action("throw"), secretly(roll(CODE, faces = [1, 2]), seen_by = NOBODY, until = TOLD)),
    sequence(action("tell"), TOLD.set(1)),
    secretly(options("plan", PLAN), seen_by = {"red": ["red", "green"], "green": ["red", "green"], "blue": "blue"}),
    secretly(any_of(sequence(action("rage"), MOOD.set("angry")), action("rest"))),
    sequence(action("signal"), at_once(options("sign", SIGN))),
    sequence(choose("dig", EVERYWHERE), DEPTH.at(TARGET).add(1)),
    sequence(choose("feed", MINE), HEALTH.at(TARGET).add(1)),
    sequence(choose("haunt", MINE), put(GHOST, TARGET)),
    remove(MINE),
)

game(
    players = ["red", "blue", "green"],
    teams = [["red", "green"]],
    board = grid(4),
    setup = {MAN: {"red": "a1 b1", "blue": "a2 d4", "green": "a3"}},
    turn = sequence(ACTS, TURNS.add(1)),
    endings = [on_count(when = TURNS == 12, reason = "time is up")],
    announcements = {"the code is even": TOLD and CODE == 2},
    hidden = [
        fog({"red": "d4 c4", "blue": NOWHERE, "green": "d4"}),
        invisible(GHOST & ENEMY),
        face_down(ENEMY & "a1 b1 c1"),
        unordered("a1 b1 c1", [GHOST, MAN]),
        secret(CODE, unless = TOLD),
        secret(DEPTH, on = "b2"),
        private(PLAN, partners = True),
        private(MOOD),
    ],
)
