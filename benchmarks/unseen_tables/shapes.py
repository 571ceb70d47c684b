"""Who is joined to whom, as rows that hold one node's number and the numbers of those that it names."""

from random import Random

Row = tuple[int, list[int]]
NOBODY = -1
_ROWS_PER_NODE = {"tree": (1, 1), "survey": (1, 1), "lists": (1, 1), "sparse": (0.9, 3), "log": (3, 15)}


def node_count(rng: Random, shape: str, rows: int) -> int:
    """Return a number of nodes that suits so many rows."""
    return max(7, round(rows / rng.uniform(*_ROWS_PER_NODE.get(shape, (1.5, 6)))))


def make_rows(rng: Random, shape: str, nodes: int, rows: int, width: int) -> list[Row]:
    """Return about `rows` rows. In a survey, each names up to `width` others."""
    if shape == "tree":
        roots = rng.choice([1, 1, 2, 1 + nodes // 12])
        parents = [NOBODY if node < roots else int(node * rng.random() ** 2) for node in range(nodes)]
        return [(node, [parent]) for node, parent in enumerate(parents)][rng.choice([0, 0, roots]) :]
    if shape in ("survey", "lists"):
        absent = rng.choice([0, 0, 0.05, 0.2])
        return [(node, _nominees(rng, node, nodes, width)) for node in range(nodes) if rng.random() >= absent]
    skew = {"hubs": 1.0, "sparse": 0.1}.get(shape, 0.5)
    fame = [(rank + 1) ** -skew for rank in range(nodes)]
    if rng.random() < 0.6:
        rng.shuffle(fame)
    activity = fame if rng.random() < 0.5 else None
    pairs = list(zip(rng.choices(range(nodes), activity, k=rows), rng.choices(range(nodes), fame, k=rows), strict=True))
    if shape != "two-mode" and rng.random() < 0.9:
        pairs = [(one, other) if one != other else (one, (one + 1) % nodes) for one, other in pairs]
    if shape in ("sparse", "hubs") and (form := rng.random()) < 0.35:
        pairs = [(min(pair), max(pair)) for pair in pairs]
        if form < 0.12:
            pairs = [turned for pair in pairs[: rows // 2 + 1] for turned in (pair, pair[::-1])]
    if shape != "log":
        pairs = list(dict.fromkeys(pairs))
    if rng.random() < (0.1 if shape == "log" else 0.6):
        pairs.sort()
    return [(one, [other]) for one, other in pairs]


def _nominees(rng: Random, node: int, nodes: int, width: int) -> list[int]:
    near = sorted({(node + step) % nodes for step in range(-6, 7)}.union(rng.sample(range(nodes), 3)) - {node})
    count = width if rng.random() < 0.65 else rng.randint(0, width)
    return rng.sample(near, count) + [NOBODY] * (width - count)
