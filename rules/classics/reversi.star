"""Reversi

Реверси, with the start of Othello: two discs each, crosswise in the centre. Black begins.

Place a disc so that one or more unbroken lines of enemy discs lie between it and another of yours,
on a rank, file or diagonal. Those discs turn over and become yours. If you cannot, you pass.

The game ends when neither player can place a disc. Each scores their discs, and the higher wins.
"""

load("@std/boards.star", "grid")
load("@std/endings.star", "STUCK", "on_score")
load("@std/moves.star", "PASS", "place")
load("@std/notations.star", "transcript")
load("@std/patterns.star", "sandwich_points", "sandwiched")

DISC = piece("disc")
BOARD = grid(8)
SETUP = {DISC: {"black": "d5 e4", "white": "d4 e5"}}

PLACE = place(DISC, to = explained(sandwich_points(many = True), "a disc on {target} would turn nothing over"))
TURN = first_of(sequence(PLACE, put(DISC, sandwiched(many = True))), only_if(can(by(OPPONENT, PLACE)), PASS))
ENDINGS = [on_score(count(MINE), when = STUCK, reason = "neither player can place a disc")]

NOTATION = transcript()

game(players = ["black", "white"], board = BOARD, setup = SETUP, turn = TURN, endings = ENDINGS, notation = NOTATION)
