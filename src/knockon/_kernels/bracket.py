"""The knockout format's bracket as a forest. Linear in the players."""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, I32s, i32, i64, poll


def play_bouts(winners: ConstI32s, parents: I32s, order: I32s) -> tuple[int, int, int]:
    """Make each loser a child of their winner, in a forest whose node p - 1 is player p.

    `winners` has one entry per bout, round by round. Returns the first bout whose winner did not fight in it,
    with its two players, or (-1, 0, 0).
    """
    players: i64 = len(parents)
    wrong: i64 = -1
    left: i32 = 0
    right: i32 = 0
    bout: i64
    with cython.nogil:
        for bout in range(players - 1):
            poll(bout)
            if 2 * bout < players:
                left, right = 2 * bout + 1, 2 * bout + 2
            else:
                left, right = winners[2 * bout - players], winners[2 * bout + 1 - players]
            if winners[bout] != left and winners[bout] != right:
                wrong = bout
                break
            order[bout] = (left ^ right ^ winners[bout]) - 1
            parents[order[bout]] = winners[bout] - 1
    if wrong >= 0:
        return wrong, left, right
    order[players - 1] = winners[players - 2] - 1
    parents[order[players - 1]] = -1
    return -1, 0, 0


def gather_answers(asked: ConstI32s, best: ConstI32s, worst: ConstI32s, answers: I32s) -> None:
    """Write player, best, worst for each asked player, who must be in range."""
    at: i64
    with cython.nogil:
        for at in range(len(asked)):
            poll(at)
            answers[3 * at] = asked[at]
            answers[3 * at + 1] = best[asked[at] - 1]
            answers[3 * at + 2] = worst[asked[at] - 1]
