"""The parameter `probability`, which the models of live edges share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from knockon._data.arrays import Array, Ids, first_true
from knockon._data.decimals import exact
from knockon._data.results import exact_percent
from knockon._support.messages import option, phrased, shown
from knockon.errors import InputError, notify
from knockon.networks.graph import Graph
from knockon.networks.labelled import LabelledGraph, report_weightless_edges

AS_THEY_STAND: Literal["weight"] = "weight"
SURE_HAZARD = 40.0  # above any exponential draw from 53 bits, so a try of this hazard always succeeds
_ROUNDING = 1e-3  # weights that total 1 within this are not changed by scaling

# One chance for every edge, or AS_THEY_STAND for its weight, or None for its share of its target's weight.
Probability: TypeAlias = float | Literal["weight"] | None
Lists = TypeVar("Lists")


@dataclass(frozen=True)
class Rates:
    """The hazards in each round that the kernels take. _kernels/protocols.py explains them."""

    onset: float
    recovery: float
    outside: float
    is_onset_continuous: bool = False
    is_recovery_continuous: bool = False


def wants_weights(keywords: Mapping[str, Any]) -> bool:
    probability = keywords.get("probability")
    return isinstance(probability, str) and probability.strip().lower() == AS_THEY_STAND


def checked_probability(graph: Graph, given: Mapping[str, Any], model: str) -> Probability:
    if "probability" not in given:
        if _weights_look_like_probabilities(graph):
            as_they_stand = f"{option('model', model)} with {option('probability', AS_THEY_STAND)}"
            notify(f"each node's weights were scaled to total 1; if they are probabilities, use {as_they_stand}")
        return None
    if wants_weights(given):
        if not graph.weighted:
            advice = phrased(in_python="pass `weight` when you make the network", on_command_line="see --weight")
            raise InputError(f"{option('probability', AS_THEY_STAND)} needs a network with weights; {advice}")
        return AS_THEY_STAND
    probability = one_probability(given["probability"])
    if graph.weighted:
        notify(f"the weights were not used, since {option('probability')} gives every edge one chance")
        if not graph.outgoing.weights.all():
            report_weightless_edges()
    return probability


def one_probability(given: object) -> float:
    return chance(given, "probability", ", or 'weight'")


def chance(given: object, keyword: str, or_else: str = "") -> float:
    value = exact(given)
    if value is None or not 0 <= value <= 1:
        raise InputError(f"{option(keyword)} must be from 0 to 1{or_else}, not {shown(given)}")
    return float(value)


def check_weights(network: LabelledGraph, sources: Ids, targets: Ids, weights: Array) -> None:
    """Weights that are to stand as probabilities."""
    if (edge := first_true(weights > 1)) is not None:
        ends = f"from {network.labels[sources[edge]]!r} to {network.labels[targets[edge]]!r}"
        advice = f"scale the weights, or under independent leave out {option('probability')} to use their shares"
        raise InputError(f"the edge {ends} weighs {weights[edge]:g}, but a probability is at most 1; {advice}")


def kept_between_calls(prepare: Callable[[Any], Lists]) -> Callable[[Any], Lists]:
    """For a model's lists that depend only on its graph and probability. The latest last as long as their graph."""
    latest: WeakKeyDictionary[Graph, dict[Probability, Lists]] = WeakKeyDictionary()

    def prepared(model: Any) -> Lists:
        if model.luck != 1:
            return prepare(model)
        kept = latest.get(model.graph, {})
        if model.probability not in kept:
            latest[model.graph] = kept = {model.probability: prepare(model)}
        return kept[model.probability]

    return prepared


def under_luck(chances: Array | float, luck: float) -> Array:
    """Raise the chance of failure to the power of `luck`, as `Model.with_luck` does."""
    if luck == 1:
        return np.asarray(chances)
    with np.errstate(divide="ignore"):
        lucky: Array = -np.expm1(luck * np.log1p(-np.asarray(chances, float)))
    return lucky


def as_hazards(chances: Array) -> Array:
    """-log(1 - chance), which adds up over tries."""
    with np.errstate(divide="ignore"):
        hazards: Array = np.minimum(-np.log1p(-chances), SURE_HAZARD)
    return hazards


def with_probability(description: str, probability: Probability) -> str:
    if probability == AS_THEY_STAND:
        return f"{description} with the weights as probabilities"
    return description if probability is None else f"{description} with probability {probability:g}"


def chance_in_words(probability: float | Literal["weight"]) -> str:
    """Return words such as "with a chance of 5%", for one try along an edge."""
    if probability == AS_THEY_STAND:
        return "with the edge's weight as the chance"
    return f"with a chance of {exact_percent(probability)}"


def each_neighbour(graph: Graph) -> str:
    """Return the words for those whom a believer tries to convince."""
    return "each node that it influences" if graph.directed else "each neighbour"


def _weights_look_like_probabilities(graph: Graph) -> bool:
    """Whether none is above 1, and scaling would change them."""
    if not graph.weighted or not graph.arc_count:
        return False
    weights = graph.typed_weights(graph.outgoing.weights, graph.outgoing.neighbours)
    totals = graph.as_typed(graph.totals)[graph.totals > 0]
    return bool(weights.max() <= 1 and weights.min() < 1 and (np.abs(totals - 1) > _ROUNDING).any())
