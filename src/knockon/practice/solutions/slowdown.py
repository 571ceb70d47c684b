"""Slowdown, in O(N log N). A cow stands on the path to every pasture of her subtree. In preorder a subtree is a range,
so a Fenwick tree can add one to that range and read the count at a destination."""

import sys
from array import array


def main() -> None:
    numbers = list(map(int, sys.stdin.buffer.read().split()))
    cows = numbers[0]
    ends, destinations = iter(numbers[1 : 2 * cows - 1]), numbers[2 * cows - 1 :]

    # Keep each pasture's degree and the XOR of its neighbours: for a leaf, that is its parent.
    # Arrays miss the cache less often than lists do.
    degree, parent = array("i", [0]) * (cows + 1), array("i", [0]) * (cows + 1)
    for a in ends:
        b = next(ends)
        degree[a] += 1
        degree[b] += 1
        parent[a] ^= b
        parent[b] ^= a

    # Peel the leaves. A pasture starts after its parent and the siblings that were peeled before it.
    size, start = array("i", [1]) * (cows + 1), array("i", [1]) * (cows + 1)
    peeled = [pasture for pasture in range(2, cows + 1) if degree[pasture] == 1]
    for pasture in peeled:
        above = parent[pasture]
        start[pasture] = size[above]
        size[above] += size[pasture]
        parent[above] ^= pasture
        degree[above] -= 1
        if degree[above] == 1 and above != 1:
            peeled.append(above)
    for pasture in reversed(peeled):
        start[pasture] += start[parent[pasture]]

    fenwick, answers = [0] * (cows + 1), []
    for pasture in destinations:
        at, passed = start[pasture], 0
        while at:
            passed += fenwick[at]
            at &= at - 1
        answers.append(passed)

        # Add 1 from `first` on, and take it off from `past` on. Where their paths meet, the rest cancels.
        first, past = start[pasture], start[pasture] + size[pasture]
        while first < past:
            fenwick[first] += 1
            first += first & -first
        while past < first and past <= cows:
            fenwick[past] -= 1
            past += past & -past
    print("\n".join(map(str, answers)))


if __name__ == "__main__":
    main()
