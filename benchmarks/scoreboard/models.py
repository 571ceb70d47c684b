"""Every kind of model at any strength from 0 to 1, with its other spellings and what the plain methods know of it."""

from collections.abc import Callable
from dataclasses import dataclass

from knockon.networks.distributions import _FAMILIES
from knockon.networks.models.registry import MODELS
from knockon.networks.rule import Measure

RECOVERY = 0.25
LATENT = 2  # rounds; the wait changes the reach only under a deadline or along times
SI_ROUNDS = 12  # without recovery or a deadline, an infection reaches its whole component at any strength


@dataclass(frozen=True)
class Kind:
    """`keywords` gives knockon's for a strength.

    `share` gives the share of its neighbours that a typical node needs, and `chance` the chance that an edge passes the
    rumour on by itself. Each takes the keywords, and `chance` also the degree of the edge's target.
    """

    model: str
    keywords: Callable[[float], dict]
    share: Callable[[dict, int], float] = lambda keywords, degree: 0
    chance: Callable[[dict, int], float] | None = None
    spellings: Callable[[dict], list[dict]] = lambda keywords: []


def share_at(strength):
    return round(0.92 - 0.9 * strength, 3)


def drawn(family, parameters, spellings=lambda keywords: []):
    """Thresholds from a family whose `parameters` come from its mean."""

    def keywords(strength):
        first, second = parameters(share_at(strength))
        return {"threshold": f"{family}({first:.3f},{second:.3f})"}

    def mean(keywords, degree):
        first, second = map(float, keywords["threshold"].removeprefix(family).strip("()").split(","))
        return {"normal": first, "uniform": (first + second) / 2, "beta": first / (first + second)}[family]

    return Kind("threshold", keywords, mean, spellings=spellings)


def count_spellings(keywords):
    sure = [{"model": "independent", "probability": 1}, {"model": "sir", "probability": 1, "recovery": 0.5}]
    return sure if keywords["count"] == 1 else [{"count": f"normal({keywords['count']},0)"}]


def transmissibility(keywords, degree):
    """The chance that some try along an edge succeeds before its source stops."""
    chance, recovery = keywords["probability"], keywords.get("recovery", 2 / SI_ROUNDS)
    return chance / (chance + recovery - chance * recovery)


def sir(**others):
    return lambda strength: {"model": "sir", "probability": round(max(strength**2, 1e-4), 4), **others}


KINDS = {
    "threshold": Kind(
        "threshold",
        lambda strength: {"threshold": share_at(strength)},
        lambda keywords, degree: keywords["threshold"],
        spellings=lambda keywords: [{"threshold": f"normal({keywords['threshold']},0)"}],
    ),
    "count": Kind(
        "threshold",
        lambda strength: {"count": 4 - int(3.99 * strength)},
        lambda keywords, degree: keywords["count"] / degree,
        spellings=count_spellings,
    ),
    "normal": drawn("normal", lambda mean: (mean, 0.15)),
    "uniform": drawn("uniform", lambda mean: (0, 2 * mean)),
    "beta": drawn("beta", lambda mean: (5 * mean, 5 * (1 - mean))),
    "independent": Kind(
        "independent",
        lambda strength: {"model": "independent", "probability": round(strength, 3)},
        chance=lambda keywords, degree: keywords["probability"],
        spellings=lambda keywords: [{"model": "sir", "probability": keywords["probability"], "recovery": 1}],
    ),
    "weighted cascade": Kind("independent", lambda _: {"model": "independent"}, chance=lambda _, degree: 1 / degree),
    "linear": Kind(
        "linear",
        lambda _: {"model": "linear"},
        chance=lambda _, degree: 1 / degree,
        spellings=lambda keywords: [{"threshold": "uniform(0,1)"}],
    ),
    "sir": Kind("sir", sir(recovery=RECOVERY), chance=transmissibility),
    "si": Kind("sir", sir(), chance=transmissibility),
    "sir with outside": Kind("sir", sir(recovery=RECOVERY, outside=0.0005), chance=transmissibility),
    "sir with latent": Kind("sir", sir(recovery=RECOVERY, latent=LATENT), chance=transmissibility),
}


def left_out():
    """Return the models and the kinds of threshold that knockon has and KINDS lacks."""
    thresholds = {*_FAMILIES, *(measure.value for measure in Measure)}
    return (set(MODELS) - {kind.model for kind in KINDS.values()}) | (thresholds - set(KINDS))
