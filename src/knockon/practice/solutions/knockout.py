"""Knockout, in linear time. The best rank is 1 plus those who beat you, directly or through a chain. The worst is the
field minus those whom you beat in the same way."""

import sys


def main() -> None:
    lines = [list(map(int, line.split())) for line in sys.stdin if line.strip()]
    if len(lines) % 3:  # a case has three lines; judges may add a final 0, or a count of cases on top
        lines = lines[:-1] if lines[-1] == [0] else lines[1:]

    for at in range(0, len(lines), 3):
        (rounds,), winners, asked = lines[at : at + 3]
        players = 2**rounds

        # Bout i is between entries 2i and 2i + 1 of the players followed by the winners.
        entries = list(range(1, players + 1)) + winners
        bouts = [(winner, entries[2 * i] + entries[2 * i + 1] - winner) for i, winner in enumerate(winners)]
        above, below = [0] * (players + 1), [0] * (players + 1)
        for winner, loser in bouts:
            below[winner] += below[loser] + 1
        for winner, loser in reversed(bouts):
            above[loser] = above[winner] + 1

        if at:
            print()
        for player in asked[1:]:
            best, worst = 1 + above[player], players - below[player]
            print(f"Player {player} can be ranked as high as {best} or as low as {worst}.")


if __name__ == "__main__":
    main()
