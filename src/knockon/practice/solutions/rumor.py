"""Rumor, in O(people + pairs): a breadth-first search that enters a person once enough acquaintances believe."""

import sys


def main() -> None:
    lines = (line for line in sys.stdin.buffer if line.strip())
    people = int(next(lines))
    knows = [list(map(int, next(lines).split()[:-1])) for _ in range(people)]
    knows.insert(0, [])  # people count from 1
    next(lines)  # the number of spreaders
    believers = list(map(int, next(lines, b"").split()))

    missing = [(len(others) + 1) // 2 for others in knows]  # half, rounded up
    minute = [-1] * (people + 1)
    for person in believers:
        minute[person] = missing[person] = 0

    # The list grows as it is read, and stays in order of minutes. A counter passes zero only once.
    for person in believers:
        for other in knows[person]:
            missing[other] -= 1
            if missing[other] == 0:
                minute[other] = minute[person] + 1
                believers.append(other)
    print(" ".join(map(str, minute[1:])))


if __name__ == "__main__":
    main()
