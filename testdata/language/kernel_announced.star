"""The names of _kernel for announcements"""

load("@std/boards.star", "grid")
load("@std/endings.star", "stuck_loses")
load("@std/moves.star", "PASS")

MAN = piece("man")

game(players = ["white", "black"], board = grid(2), turn = sequence(PASS, _kernel.announced(put(MAN, "a1"), "a man comes")), endings = [stuck_loses()])
