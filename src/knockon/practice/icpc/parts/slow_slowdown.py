"""Right, but every cow walks to the root, which is quadratic on a deep tree."""


def main() -> None:
    cows = int(input())
    paths: list[list[int]] = [[] for _ in range(cows + 1)]
    for _ in range(cows - 1):
        first, second = map(int, input().split())
        paths[first].append(second)
        paths[second].append(first)
    parent, order = {1: 0}, [1]
    for pasture in order:
        for other in paths[pasture]:
            if other not in parent:
                parent[other] = pasture
                order.append(other)
    occupied: set[int] = set()
    for _ in range(cows):
        destination = pasture = int(input())
        passed = 0
        while pasture:
            passed += pasture in occupied
            pasture = parent[pasture]
        print(passed)
        occupied.add(destination)


if __name__ == "__main__":
    main()
