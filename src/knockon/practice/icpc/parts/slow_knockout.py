"""Right, but it finds who stands above whom afresh for each question, in cubic time."""

import sys


def main() -> None:
    lines = [list(map(int, line.split())) for line in sys.stdin if line.strip()]
    for at in range(0, len(lines), 3):
        (rounds,), winners, (_, *asked) = lines[at : at + 3]
        players = range(1, 2**rounds + 1)
        entries = [*players, *winners]
        if at:
            print()
        for player in asked:
            beats = {(winner, sum(entries[2 * i : 2 * i + 2]) - winner) for i, winner in enumerate(winners)}
            for middle in players:
                for top in players:
                    for bottom in players:
                        if (top, middle) in beats and (middle, bottom) in beats:
                            beats.add((top, bottom))
            best = 1 + sum((other, player) in beats for other in players)
            worst = len(players) - sum((player, other) in beats for other in players)
            print(f"Player {player} can be ranked as high as {best} or as low as {worst}.")


if __name__ == "__main__":
    main()
