"""Exact answers on rumours in networks, arrivals in trees and ranks in knockouts."""

# Importing `typing` for this flag would nearly double the start-up time of `knockon solve`.
TYPE_CHECKING = False

__version__ = "0.1.0"
__all__ = [
    "Cascade",
    "InputError",
    "Network",
    "Notice",
    "Ranking",
    "Tree",
    "Walk",
    "rank",
    "read_network",
    "read_results",
    "read_tree",
    "solve",
    "spread",
    "walk",
]

if TYPE_CHECKING:
    from knockon.contest import solve
    from knockon.errors import InputError, Notice
    from knockon.files.networks import read_network
    from knockon.files.results import read_results
    from knockon.files.trees import read_tree
    from knockon.networks.cascade import Cascade, spread
    from knockon.networks.network import Network
    from knockon.rankings.ranking import Ranking, rank
    from knockon.trees.tree import Tree
    from knockon.trees.walking import Walk, walk
else:
    _HOMES = {
        "Cascade": "networks.cascade",
        "InputError": "errors",
        "Network": "networks.network",
        "Notice": "errors",
        "Ranking": "rankings.ranking",
        "Tree": "trees.tree",
        "Walk": "trees.walking",
        "rank": "rankings.ranking",
        "read_network": "files.networks",
        "read_results": "files.results",
        "read_tree": "files.trees",
        "solve": "contest",
        "spread": "networks.cascade",
        "walk": "trees.walking",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'knockon' has no attribute {name!r}")
        value = globals()[name] = getattr(__import__(f"knockon.{_HOMES[name]}", fromlist=[name]), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
