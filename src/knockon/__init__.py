"""Exact answers on rumours in networks, arrivals in trees and ranks in knockouts."""

# Importing `typing` for this flag would nearly double the start-up time of `knockon solve`.
TYPE_CHECKING = False

__version__ = "0.2.0"

if TYPE_CHECKING:  # to a type checker, `as` marks a name as public
    from knockon import practice as practice
    from knockon._data.frame import MatchTable as MatchTable
    from knockon._data.results import Result as Result
    from knockon.choosing.api import choose_blockers as choose_blockers
    from knockon.choosing.api import choose_seeds as choose_seeds
    from knockon.choosing.compare.api import compare as compare
    from knockon.choosing.compare.api import compare_blockers as compare_blockers
    from knockon.choosing.compare.comparison import Comparison as Comparison
    from knockon.choosing.results import Blockers as Blockers
    from knockon.choosing.results import SeedSet as SeedSet
    from knockon.contest.problems import solve as solve
    from knockon.errors import InputError as InputError
    from knockon.errors import Notice as Notice
    from knockon.files.networks.reading import read_network as read_network
    from knockon.files.results import read_results as read_results
    from knockon.files.trees.reading import read_tree as read_tree
    from knockon.networks.cascade import Cascade as Cascade
    from knockon.networks.cascade import spread as spread
    from knockon.networks.network import Network as Network
    from knockon.networks.observed.exposure import Exposure as Exposure
    from knockon.networks.observed.exposure import exposure as exposure
    from knockon.networks.observed.fitted import Fit as Fit
    from knockon.networks.observed.fitting import fit as fit
    from knockon.networks.simulation.simulate import Simulation as Simulation
    from knockon.networks.simulation.simulate import simulate as simulate
    from knockon.pages.api import write_page as write_page
    from knockon.plots.api import plot as plot
    from knockon.rankings.ranking import Ranking as Ranking
    from knockon.rankings.ranking import rank as rank
    from knockon.stories.explanation import explain as explain
    from knockon.trees.tree import Tree as Tree
    from knockon.trees.walking import Walk as Walk
    from knockon.trees.walking import walk as walk
else:
    _EXPORTS = {
        "_data.frame": ["MatchTable"],
        "_data.results": ["Result"],
        "contest.problems": ["solve"],
        "errors": ["InputError", "Notice"],
        "files.networks.reading": ["read_network"],
        "files.results": ["read_results"],
        "files.trees.reading": ["read_tree"],
        "networks.cascade": ["Cascade", "spread"],
        "choosing.api": ["choose_blockers", "choose_seeds"],
        "choosing.compare.api": ["compare", "compare_blockers"],
        "choosing.compare.comparison": ["Comparison"],
        "choosing.results": ["Blockers", "SeedSet"],
        "networks.observed.exposure": ["Exposure", "exposure"],
        "networks.observed.fitted": ["Fit"],
        "networks.observed.fitting": ["fit"],
        "networks.network": ["Network"],
        "networks.simulation.simulate": ["Simulation", "simulate"],
        "pages.api": ["write_page"],
        "plots.api": ["plot"],
        "rankings.ranking": ["Ranking", "rank"],
        "stories.explanation": ["explain"],
        "trees.tree": ["Tree"],
        "trees.walking": ["Walk", "walk"],
    }
    _HOMES = {name: module for module, names in _EXPORTS.items() for name in names}
    __all__ = sorted([*_HOMES, "practice"])

    def __getattr__(name: str) -> object:
        if name == "practice":
            return __import__("knockon.practice").practice
        if name not in _HOMES:
            raise AttributeError(f"module 'knockon' has no attribute {name!r}")
        value = globals()[name] = getattr(__import__(f"knockon.{_HOMES[name]}", fromlist=[name]), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
