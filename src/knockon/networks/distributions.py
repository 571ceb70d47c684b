"""The distributions that thresholds are drawn from, each as a table of its quantiles."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist
from typing import Protocol, TypeAlias, runtime_checkable

import numpy as np

from knockon._data.arrays import Array, frozen
from knockon._data.decimals import exact
from knockon.errors import InputError

# A draw is one of this many equally likely values, so no chance is off by more than 1 in 130,000.
_LEVELS = 1 << 16
_CALL = re.compile(r"\s*([a-z_]+)\s*\((.*)\)\s*", re.I)
_NUMERIC_CALL = re.compile(r"\w+\([-\d.,\s]+\)")
_LARGEST_PARAMETER = 1e18
_BETA_STEPS = 1 << 17  # with this many steps, the integral is good to about eight digits
_BETA_TAIL = 60  # the integral ends where the density has fallen by about this power of e

ErrorMaker: TypeAlias = Callable[[str], InputError]  # makes the error, given what is wrong


@runtime_checkable
class FrozenDistribution(Protocol):
    """A frozen distribution of scipy.stats, such as `norm(0.18, 0.1)`."""

    def ppf(self, levels: Array, /) -> Array: ...


@dataclass(frozen=True)
class Distribution:
    """A distribution as a table of equally likely values, in ascending order."""

    name: str
    quantiles: Array

    @property
    def median(self) -> float:
        return float(self.quantiles[len(self.quantiles) // 2])


def is_call(text: str) -> bool:
    """Tell whether the text is meant as a distribution, such as "normal(2,1)", even if it is a faulty one.

    A column's heading such as "count (2020)" is not.
    """
    call = _CALL.fullmatch(text)
    return call is not None and (call[1].lower() in _FAMILIES or _NUMERIC_CALL.fullmatch(text.strip()) is not None)


def as_distribution(given: object, fault: ErrorMaker) -> Distribution | None:
    """Make a Distribution from text such as "normal(2,0.5)" or from SciPy's. Return None for anything else."""
    if isinstance(given, FrozenDistribution):
        return _from_scipy(given, fault)
    call = _CALL.fullmatch(given) if isinstance(given, str) else None
    if call is None:
        return None
    name = call[1].lower()
    if name not in _FAMILIES:
        raise fault("is no known distribution; use normal(mean,sd), uniform(low,high) or beta(a,b)")
    family = _FAMILIES[name]
    texts = [text.strip() for text in call[2].split(",")]
    numbers = [number for number in map(exact, texts) if number is not None and abs(number) < _LARGEST_PARAMETER]
    if len(numbers) != len(texts) or len(numbers) != 2 or not family.allows(*map(float, numbers)):
        raise fault(f"must be {name}{family.usage}")
    return Distribution(f"{name}({','.join(texts)})", frozen(family.quantiles(*map(float, numbers))))


def uniform_levels() -> Array:
    """Return the quantiles of the uniform distribution from 0 to 1, at which every other one is tabled."""
    return (np.arange(_LEVELS) + 0.5) / _LEVELS


def _from_scipy(given: FrozenDistribution, fault: ErrorMaker) -> Distribution:
    """Tabulate the quantiles of a frozen SciPy distribution, and name it as it was called."""
    try:
        quantiles = np.array(given.ppf(uniform_levels()), float)
    except (TypeError, ValueError):  # its parameters are missing, or are arrays
        quantiles = np.empty(0)
    if quantiles.shape != (_LEVELS,) or np.isnan(quantiles).any():
        raise fault("must be one distribution with valid parameters, such as scipy.stats.norm(0.18, 0.1)")
    name = getattr(getattr(given, "dist", given), "name", type(given).__name__)
    keywords = [f"{key}={value}" for key, value in getattr(given, "kwds", {}).items()]
    parameters = ",".join([*map(str, getattr(given, "args", ())), *keywords])
    return Distribution(f"{name}({parameters})", frozen(quantiles))


@cache
def _standard_normal() -> Array:
    return np.array(list(map(NormalDist().inv_cdf, uniform_levels().tolist())))


def _normal(mean: float, deviation: float) -> Array:
    return mean + deviation * _standard_normal()


def _uniform(low: float, high: float) -> Array:
    return low + (high - low) * uniform_levels()


def _beta(a: float, b: float) -> Array:
    """Return the quantiles of the beta distribution, by numerical integration.

    It integrates the density of log(x / (1 - x)), which is smooth even where that of x has poles.
    """
    width = min(1.0, (1 / a + 1 / b) ** 0.5)
    extent = np.arcsinh(_BETA_TAIL * max(1, 1 / min(a, b)))
    logits = np.log(a / b) + width * np.sinh(np.linspace(-extent, extent, _BETA_STEPS))
    log_density = -a * np.logaddexp(0, -logits) - b * np.logaddexp(0, logits)
    density = np.exp(log_density - log_density.max())
    mass = np.append(0, np.cumsum((density[1:] + density[:-1]) * np.diff(logits)))
    logit_quantiles = np.interp(uniform_levels() * mass[-1], mass, logits)
    quantiles: Array = np.exp(-np.logaddexp(0, -logit_quantiles))  # the logistic function, without overflow
    return quantiles


@dataclass(frozen=True)
class _Family:
    """A kind of distribution: how to write its two parameters, which values it allows, and its quantiles."""

    usage: str
    allows: Callable[[float, float], bool]
    quantiles: Callable[[float, float], Array]


_FAMILIES = {
    "normal": _Family("(mean,sd), with sd from 0 up", lambda _, deviation: deviation >= 0, _normal),
    "uniform": _Family("(low,high), with low at most high", lambda low, high: low <= high, _uniform),
    "beta": _Family("(a,b), with both above 0", lambda a, b: min(a, b) * _LARGEST_PARAMETER > 1, _beta),
}
