"""The records that kernels take apart. Their classes live with the engines, which kernels do not import."""

# `Final` makes an attribute read-only, so that a frozen field or a property may supply it. mypy checks it so, but
# objects to `Final` in a protocol.
# mypy: disable-error-code="misc"

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, Protocol

from numpy.typing import NDArray

if TYPE_CHECKING:
    from cython.cimports.knockon._kernels._c import ConstDoubles, ConstI32s, ConstI64s, ConstU8s, I32s, I64s, U64s


class CSR(Protocol):
    """The neighbours of node v are neighbours[offsets[v]:offsets[v + 1]]. `weights` is empty if all are 1."""

    offsets: Final[ConstI64s]
    neighbours: Final[ConstI32s]
    weights: Final[ConstI64s]
    running_weights: Final[ConstI64s]


class Links(Protocol):
    """Each node's neighbours in either direction, with its weight on each (`gives`) and theirs on it (`gets`)."""

    offsets: Final[ConstI64s]
    neighbours: Final[ConstI32s]
    gives: Final[ConstI64s]
    gets: Final[ConstI64s]
    longest_list: Final[int]


class Setting(Protocol):
    """How each run starts: from `seeds`, and from `random_seeds` more. They are distinct, and none is `blocked`."""

    seeds: Final[NDArray[Any]]
    blocked: Final[NDArray[Any]]
    random_seeds: Final[int]
    key: Final[int]


class Cascades(Protocol):
    """Cascade c has the adopters nodes[starts[c]:starts[c + 1]], by ascending `periods` up to `last`."""

    starts: Final[ConstI64s]
    nodes: Final[ConstI32s]
    periods: Final[ConstI32s]
    last: Final[int]


class LiveEdgeLists(Protocol):
    """Lists whose edges are live by chance. networks/models/independent.py explains the arrays."""

    offsets: Final[ConstI64s]
    neighbours: Final[ConstI32s]
    is_uniform: Final[bool]
    coins: Final[ConstDoubles]
    meshes: Final[ConstU8s]
    running_hazards: Final[ConstDoubles]
    is_skipped: Final[ConstU8s]


class Contacts(Protocol):
    """Each node's contacts in the order of their `rounds`, as in a CSR. `last_rounds` is empty if none lasts."""

    offsets: Final[ConstI64s]
    neighbours: Final[ConstI32s]
    rounds: Final[ConstI64s]
    last_rounds: Final[ConstI64s]


class Tries(Contacts, Protocol):
    """Contacts, or edges with no `rounds`. `hazards` is empty if each has its list's `peak`."""

    hazards: Final[ConstDoubles]
    peaks: Final[ConstDoubles]
    are_contacts_dense: Final[bool]


class Sweep(Protocol):
    """All the contacts in the order of their `rounds`. `contacts` gives the place of each in its source's list."""

    contacts: Final[ConstI32s]
    sources: Final[ConstI32s]
    targets: Final[ConstI32s]
    rounds: Final[ConstI64s]


class Rates(Protocol):
    """The hazards in each round of starting to spread, of stopping, and of infection from outside.

    An `onset` of 0 stands for no wait. A continuous wait may end within a round, and any other takes whole rounds.
    """

    onset: Final[float]
    recovery: Final[float]
    outside: Final[float]
    is_onset_continuous: Final[bool]
    is_recovery_continuous: Final[bool]


class Periods(Protocol):
    """No run goes past the round of the `horizon`. Period k of `count` ends with round k × `stride`."""

    horizon: Final[int]
    stride: Final[int]
    count: Final[int]


class Draws(Protocol):
    """A node needs a random one of the `quantiles` times its scale, unless its `fixed` need is above 0."""

    quantiles: Final[ConstDoubles]
    scales: Final[ConstDoubles]
    fixed: Final[ConstI64s]
    strict: Final[bool]


class Traces(Protocol):
    """curves[t × runs + r] counts the new believers of run r in period t, for as many periods as it has room for."""

    curves: Final[I32s]
    runs: Final[int]


class Tally(Protocol):
    reached: Final[I64s]
    round_sums: Final[I64s]
    sizes: Final[I64s]
    new_sums: Final[I64s]
    stop_sums: Final[I64s]
    outcomes: Final[U64s]
    traces: Final[Traces]


class Sizes(Protocol):
    sums: Final[I64s]
    squares: Final[I64s]
    smallest: Final[I64s]
    largest: Final[I64s]


class Sets(Protocol):
    """Set s holds members[set_starts[s]:set_starts[s + 1]], and node v is in sets[node_starts[v]:node_starts[v + 1]].

    Beside these, each node has `alone` sets to itself, and `met` sets are met already. Each stored set stands for as
    many as its weight, or for one if `weights` is empty.
    """

    set_starts: Final[ConstI64s]
    members: Final[ConstI32s]
    node_starts: Final[ConstI64s]
    sets: Final[ConstI32s]
    weights: Final[ConstI64s]
    alone: Final[ConstI64s]
    met: Final[int]


class Timing(Protocol):
    """Whether it matters when a node is told, whether news comes at fixed contacts, and the last round that counts."""

    time_matters: Final[bool]
    has_contacts: Final[bool]
    last_round: Final[int]


class OutbreakSample(Protocol):
    """The limits on a sample's runs, and what a mean is multiplied by to give a whole score.

    `stride` has no factor in common with the number of nodes. `try_work` is the model's own work for each believer.
    """

    work: Final[int]
    fewest_runs: Final[int]
    most_runs: Final[int]
    scale: Final[int]
    stride: Final[int]
    timing: Final[Timing]
    most_news: Final[int]
    try_work: Final[int]


class ClusterSample(Protocol):
    """What `draw_worlds` filled: cell c is linked to the cells linked[offsets[c]:offsets[c + 1]]."""

    offsets: Final[ConstI64s]
    linked: Final[ConstI32s]


class Exposures(Protocol):
    """Each node's value, and its mass: the chance that it is one given first case, of which there are `cases`."""

    values: Final[ConstDoubles]
    masses: Final[ConstDoubles]
    cases: Final[int]


class Pricing(Protocol):
    """Each node's cost, the budget, the first price of a unit of cost, and the key of an annealing's random numbers."""

    costs: Final[ConstDoubles]
    budget: Final[float]
    price: Final[float]
    key: Final[int]
