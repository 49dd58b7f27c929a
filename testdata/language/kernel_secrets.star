"""The names of _kernel for hidden information"""

load("@std/boards.star", "grid")
load("@std/moves.star", "action", "roll")

DIE = var("die")
CALL = var("call", per = "player")
CALLED = everyone(CALL > 0)
GUESS = _kernel.at_once(any_of(*[sequence(action("call", n), CALL.set(n)) for n in (1, 2)]), ["black", "white"])
TURN = sequence(_kernel.secretly(roll(DIE), NOBODY, CALLED), GUESS)
HIDDEN = [_kernel.hide("secret", when(CALLED, NOWHERE, EVERYWHERE), DIE)]

_kernel.game(["white", "black"], grid(1), {}, TURN, [draw(when = CALLED, reason = "called")], {}, None, None, None, [], False, {}, None, HIDDEN)
