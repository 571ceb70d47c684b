"""Turning a knockout input's winners into a tree of who beat whom, in time linear in the players."""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, I32s, i32, i64, poll


def play_bouts(winners: ConstI32s, parents: I32s, order: I32s) -> tuple[int, int, int]:
    """Make each loser a child of their winner, in a forest whose node p - 1 is player p.

    `winners` has one entry per bout, round by round. Returns the first bout whose winner did not fight in it,
    with its two players, or (-1, 0, 0).
    """
    players: i64 = len(parents)
    first_round: i64 = players // 2
    wrong: i64 = -1
    left: i32 = 0
    right: i32 = 0
    with cython.nogil:
        for bout in range(players - 1):
            poll(bout)
            if bout < first_round:
                left = 2 * bout + 1
                right = left + 1
            else:
                feeder = 2 * (bout - first_round)  # the first of the two bouts whose winners meet here
                left = winners[feeder]
                right = winners[feeder + 1]
            winner = winners[bout]
            if winner != left and winner != right:
                wrong = bout
                break
            loser = left ^ right ^ winner  # the other of the two, without a branch that nothing could predict
            order[bout] = loser - 1
            parents[loser - 1] = winner - 1
    if wrong >= 0:
        return wrong, left, right
    champion: i32 = winners[players - 2]
    order[players - 1] = champion - 1
    parents[champion - 1] = -1
    return -1, 0, 0


def gather_answers(asked: ConstI32s, best: ConstI32s, worst: ConstI32s, answers: I32s) -> None:
    """Write three numbers to `answers` for each asked player, who must be in range: player, best rank, worst rank."""
    with cython.nogil:
        for at in range(len(asked)):
            poll(at)
            player = asked[at]
            answers[3 * at] = player
            answers[3 * at + 1] = best[player - 1]
            answers[3 * at + 2] = worst[player - 1]
