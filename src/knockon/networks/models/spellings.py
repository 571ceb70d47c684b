"""One model can be spelt in several ways. A search gets the spelling that offers it the most."""

from dataclasses import replace

import numpy as np

from knockon.networks.distributions import uniform_levels
from knockon.networks.models.base import Model
from knockon.networks.models.drawn import DrawnThresholdModel
from knockon.networks.models.independent import IndependentModel
from knockon.networks.models.linear import LinearModel
from knockon.networks.models.probability import AS_THEY_STAND
from knockon.networks.models.sir import SirModel
from knockon.networks.models.threshold import ThresholdModel
from knockon.networks.rule import Needed

_TABLE_ERROR = 1e-4  # by which the tabled quantiles of beta(1,1) may differ from the uniform ones


def simplest(model: Model) -> Model:
    """Return the simplest model in which each node has the same chance of believing, whoever is seeded or blocked."""
    if isinstance(model, SirModel):
        model = _from_sir(model)
    if isinstance(model, IndependentModel) and model.probability == 1:
        return _one_is_enough(model)
    return _from_drawn(model) if isinstance(model, DrawnThresholdModel) else model


def as_simple_contagion(model: Model) -> Model | None:
    """Return a spelling of the model in which one successful try convinces a node, or None if it has none."""
    if model.is_simple_contagion or not model.is_one_enough:
        return model if model.is_simple_contagion else None
    if model.graph.contacts is None:
        return IndependentModel(model.graph, model.rounds, probability=1.0)
    return SirModel(model.graph, model.rounds, probability=1.0, recovery=0, outside=0)


def _from_sir(model: SirModel) -> Model:
    if model.outside:
        return model
    has_one_chance = model.probability != AS_THEY_STAND
    if model.graph.contacts is not None:
        return _one_is_enough(model) if model.probability == 1 and not model.is_outbreak else model
    if model.latent:
        is_wait_harmless = model.rounds is None or model.rounds <= 1  # only seeds act in round 1, and they do not wait
        return _from_sir(replace(model, latent=0)) if is_wait_harmless else model
    tries_for_ever = not model.recovery and model.rounds is None
    if tries_for_ever and has_one_chance and model.probability:
        return _one_is_enough(model)
    only_first_try_counts = model.recovery == 1 or model.rounds == 1 or model.probability == 1
    return IndependentModel(model.graph, model.rounds, model.probability) if only_first_try_counts else model


def _one_is_enough(model: Model) -> ThresholdModel:
    """Return the rule under which one believing neighbour convinces a node, whatever the edge weighs."""
    graph = model.graph.without_weights() if model.graph.weighted else model.graph
    return ThresholdModel(graph, model.rounds, Needed(np.ones(len(graph), np.int64)))


def _from_drawn(model: DrawnThresholdModel) -> Model:
    draws, graph = model.draws, model.graph

    least = model.cautious_needs(risk=0)
    if np.array_equal(least, model.cautious_needs(risk=1)):
        return ThresholdModel(graph, model.rounds, Needed(least))
    are_shares = not draws.fixed.any() and np.array_equal(draws.scales, graph.totals)
    is_uniform = np.allclose(draws.quantiles, uniform_levels(), rtol=0, atol=_TABLE_ERROR)
    return LinearModel(graph, model.rounds, None) if are_shares and is_uniform and graph.contacts is None else model
