"""Every model with its keywords, and the gate that makes one from them."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Annotated, Any, TypedDict

from knockon._data.accepted import Number
from knockon._support.arguments import whole_number
from knockon._support.messages import listed, option, shown
from knockon.errors import InputError
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.base import Model
from knockon.networks.models.independent import IndependentModel
from knockon.networks.models.linear import LinearModel
from knockon.networks.models.probability import chance, one_probability, wants_weights
from knockon.networks.models.sir import SirModel
from knockon.networks.models.threshold import ThresholdModel
from knockon.networks.models.waits import latent_rounds, recovery_chance
from knockon.networks.rule import Measure
from knockon.networks.rule_arguments import OwnValues, RuleValue, check_rule_value
from knockon.networks.timing.timeline import Length, duration

THRESHOLD = "threshold"  # the one model that its parameters select without its name

# By the name that `model` takes.
MODELS: dict[str, type[Model]] = {
    THRESHOLD: ThresholdModel,
    "independent": IndependentModel,
    "linear": LinearModel,
    "sir": SirModel,
}


class RuleKeywords(TypedDict, total=False):
    """The threshold model's parameters, and the deadline.

    threshold
        The share of its neighbours, or of their weight, that must believe before a node does; half by default. It is
        a number, text such as "1/3" or "18%", the name of a node attribute, a mapping from nodes, or an array aligned
        with `network.nodes`. Even at 0, a node needs one believing neighbour. Except in `spread`, it may be a
        distribution, from which each run draws every node's value: "normal(0.18,0.1)", "uniform(1,3)", "beta(2,5)", or
        a frozen one of scipy.stats.
    count
        In place of a share, the number of neighbours or the amount of weight, in any of the same forms.
    more_than
        Whether a node needs more than its threshold, and not just as much.
    thresholds
        Some nodes' own values, or the name of their attribute, which leaves `threshold` or `count` as the rule for the
        others. They are counts beside `count`, and otherwise shares, unless a file's column plainly holds counts.
    rounds
        A deadline: only those who believe by this round count. Where contacts have times, it may be a length of time
        such as "2d".
    """

    threshold: RuleValue | None
    count: RuleValue | None
    more_than: Annotated[bool, False]
    thresholds: OwnValues | None
    rounds: int | str | timedelta | None


class ModelKeywords(RuleKeywords, total=False):
    """Those, with the other models and their parameters.

    model
        "threshold", "linear" for the linear threshold model, "independent" for independent cascade, or "sir". The
        default is "threshold", except that `simulate` uses "linear" for given seeds without a rule.
    probability
        One chance for every edge, or "weight" for each edge's weight as it stands. Under "sir" it is the chance of each
        try. Under "linear" and "independent", the default is the edge's share of its target's weight or neighbours.
    recovery
        Under "sir", a spreader's chance of stopping for good after each round; 0 by default. Where contacts have times,
        it may be a mean length of time such as "8h".
    latent
        Under "sir", the mean number of rounds between being infected and starting to spread; 0 by default. Where
        contacts have times, it may be a mean length of time such as "2d". Seeds do not wait.
    outside
        Under "sir", each node's chance in each round of coming to believe on its own. It needs `rounds`.
    """

    model: str | None
    probability: Number | None
    recovery: Length | None
    latent: Length | None
    outside: Number | None


def make_model(network: LabelledGraph, keywords: Mapping[str, Any], default: str = THRESHOLD) -> Model:
    """From `ModelKeywords`. The `default` is for when they give neither a model nor any parameter."""
    model, given = _chosen(keywords, default)
    if network.graph.contacts is not None and not model.follows_times:
        advice = f"use {option('model', 'sir')} with a {option('probability')}, or a threshold"
        name = keywords.get("model") or default
        raise InputError(f"the {name} model cannot follow contacts that have times; {advice}")
    return model.of(network, _deadline(network, keywords.get("rounds")), given)


def check_model(keywords: Mapping[str, Any]) -> None:
    """Refuse what `make_model` would on any network, so that none need be read first."""
    _, given = _chosen(keywords, THRESHOLD)
    for measure in Measure:
        check_rule_value(measure, given.get(measure.value))
    if "probability" in given and not wants_weights(given):
        one_probability(given["probability"])
    chance(given.get("outside", 0), "outside")
    for keyword, check in (("recovery", recovery_chance), ("latent", latent_rounds), ("rounds", _whole_rounds)):
        if keywords.get(keyword) is not None and duration(keywords[keyword]) is None:
            check(keywords[keyword])


def _chosen(keywords: Mapping[str, Any], default: str) -> tuple[type[Model], dict[str, Any]]:
    """The model and its parameters."""
    given = _given_parameters(keywords)
    name = keywords.get("model")
    if name is None:
        name = THRESHOLD if given else default
    if not isinstance(name, str) or name not in MODELS:
        raise InputError(f"there is no model {shown(name)}; choose from {listed(list(MODELS))}")
    for keyword in given:
        if keyword not in MODELS[name].parameters:
            owners = " or ".join(option("model", other) for other in MODELS if keyword in MODELS[other].parameters)
            raise InputError(f"{option(keyword)} needs {owners}; the {name} model does not take it")
    return MODELS[name], given


def _deadline(network: LabelledGraph, given: object) -> int | None:
    """Convert the keyword `rounds`, which is a number of rounds or a length of time, to the last round that counts."""
    contacts = network.graph.contacts
    if given is None:
        return None
    if duration(given) is None:
        rounds = _whole_rounds(given)
        if contacts is not None:
            contacts.timeline.require_step("rounds")
        return rounds
    if contacts is None:
        raise InputError(f"{option('rounds', given)} is a length of time, so it needs contacts with {option('time')}")
    return _whole_rounds(contacts.timeline.rounds_within(given, "rounds"))


def _whole_rounds(given: object) -> int:
    """The command line gives them as text."""
    is_digits = isinstance(given, str) and given.strip().removeprefix("-").isdecimal()
    return whole_number(int(str(given)) if is_digits else given, "rounds", 0)


def _given_parameters(keywords: Mapping[str, Any]) -> dict[str, Any]:
    known = {keyword for model in MODELS.values() for keyword in model.parameters}
    given = {keyword: value for keyword, value in keywords.items() if keyword in known and value is not None}
    if not given.get("more_than"):
        given.pop("more_than", None)
    return given
