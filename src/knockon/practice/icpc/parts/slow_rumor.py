"""Right, but it looks at everyone again in each minute, which is quadratic on a long path."""


def main() -> None:
    people = int(input())
    knows = [[int(word) - 1 for word in input().split()[:-1]] for _ in range(people)]
    input()
    minute = [-1] * people
    new = [int(word) - 1 for word in input().split()]
    now = 0
    while new:
        for person in new:
            minute[person] = now
        now += 1
        new = [
            person
            for person, others in enumerate(knows)
            if minute[person] < 0 and 0 < len(others) <= 2 * sum(minute[other] >= 0 for other in others)
        ]
    print(*minute)


if __name__ == "__main__":
    main()
