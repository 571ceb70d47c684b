"""The maximum of a likelihood within the bounds of its terms, and their profile-likelihood intervals."""

import math

import numpy as np

from knockon._data.arrays import Array
from knockon.networks.observed.likelihood import HIGHEST, LOWEST, Likelihood, Point
from knockon.networks.simulation.intervals import Z_95

_MOST_STEPS = 200  # a handful is usual
_MOST_HALVINGS = 50
_RIDGE = 1e-9  # keeps a step finite in a direction in which the likelihood is a straight line
_ROUNDING = 1e-13  # the share by which a log-likelihood may be off, as a sum of floats


def maximum(likelihood: Likelihood, start: Array, fixed: int | None = None) -> Point:
    """Climb to a maximum by Newton's method, with the term `fixed` left as it is at the `start`."""
    point = likelihood.at(start)
    for _ in range(_MOST_STEPS):
        step = newton_step(point, fixed)
        if point.gradient @ step < margin(likelihood, point) or (higher := _along(likelihood, point, step)) is None:
            break
        point = higher
    return point


def polished(likelihood: Likelihood, best: Point) -> Point:
    """Take one more step for the last digits, and move each term to a bound if that loses nothing.

    A climb towards a chance of 1 would never quite get there.
    """
    best = _along(likelihood, best, newton_step(best)) or best
    for term in range(len(best.terms)):
        for bound in (LOWEST[term], HIGHEST[term]):
            if best.information[term, term] * min(abs(bound - best.terms[term]), 1) ** 2 > 1:
                continue  # it is over a standard error away
            other = likelihood.at(with_term(best.terms, term, bound))
            if other.value >= best.value - margin(likelihood, best):
                best = other
                break
    return best


def interval(likelihood: Likelihood, best: Point, term: int) -> tuple[float, float]:
    """Return the range in which a term leaves the profile likelihood high enough for a 95% interval."""
    low, high = (_end(likelihood, best, term, bound) for bound in (LOWEST[term], HIGHEST[term]))
    return low, high


def margin(likelihood: Likelihood, point: Point) -> float:
    """Return by how much two log-likelihoods near this one may differ and still count as equal."""
    return likelihood.tolerance + _ROUNDING * abs(point.value)


def with_term(terms: Array, term: int, value: float) -> Array:
    changed = terms.copy()
    changed[term] = value
    return changed


def newton_step(point: Point, fixed: int | None = None) -> Array:
    """Return the step to the top of the quadratic at a point. A term stays put if it would leave from a bound."""
    terms, count = point.terms, len(point.terms)
    is_lowest, is_highest = terms <= LOWEST[:count], terms >= HIGHEST[:count]
    curvature = _curvature(point)
    is_free = np.arange(count) != fixed
    step = point.gradient
    while True:
        is_free &= ~((is_lowest & (step < 0)) | (is_highest & (step > 0)))
        step = np.zeros(count)
        step[is_free] = np.linalg.solve(curvature[is_free][:, is_free], point.gradient[is_free])
        if not ((is_lowest & (step < 0)) | (is_highest & (step > 0))).any():
            return step


def _curvature(point: Point) -> Array:
    curvature: Array = point.information + np.diag(_RIDGE * (1 + point.information.diagonal()))
    return curvature


def _along(likelihood: Likelihood, point: Point, step: Array) -> Point | None:
    """Take as much of a step as stays within the bounds and leads uphill, or return None if no part of it does.

    It ends on a bound only if the way still leads up there, since to climb back from a rate of 0 is slow.
    """
    count = len(step)
    bounds = np.where(step < 0, LOWEST[:count], HIGHEST[:count])
    room = np.divide(bounds - point.terms, step, out=np.full(count, np.inf), where=step != 0)
    share = min(1.0, room.min())
    for _ in range(_MOST_HALVINGS):
        other = likelihood.at(np.where(share >= room, bounds, point.terms + share * step))
        if share < room.min():
            is_better = other.value > point.value
        else:
            is_better = other.value > point.value - margin(likelihood, point) and bool(other.gradient @ step >= 0)
        if is_better:
            return other
        share /= 2
    return None


def _end(likelihood: Likelihood, best: Point, term: int, bound: float) -> float:
    """Find the end of an interval on the side of this `bound`, by Newton's method within a shrinking bracket."""
    count, tolerance = len(best.terms), likelihood.tolerance**0.25  # the last step squares what is left
    covariances = _covariances(best, term)
    inside, outside, is_bracketed = best, bound, False
    value = best.terms[term] + math.copysign(Z_95 * math.sqrt(covariances[term]), bound - best.terms[term])
    for _ in range(_MOST_STEPS):
        if not min(inside.terms[term], outside) < value < max(inside.terms[term], outside):
            value = math.sqrt(inside.terms[term] * outside) if is_bracketed else bound
        along_ridge = inside.terms + (value - inside.terms[term]) * covariances / covariances[term]
        start = along_ridge.clip(inside.terms / 2, inside.terms * 2).clip(LOWEST[:count], HIGHEST[:count])
        point = maximum(likelihood, with_term(start, term, value), term)
        distance = math.sqrt(2 * max(best.value - point.value, 0))
        if distance < Z_95:
            inside = point
        else:
            outside, is_bracketed = value, True
        if math.isclose(inside.terms[term], outside):
            break
        slope = point.gradient[term] - point.information[term] @ newton_step(point, term)  # along the ridge
        value = value + (distance - Z_95) * distance / slope if slope else math.nan
        is_within = min(inside.terms[term], outside) <= value <= max(inside.terms[term], outside)
        if is_within and abs(distance - Z_95) < tolerance:
            break
    return float(value)


def _covariances(best: Point, term: int) -> Array:
    """Return how each estimate varies with that of one term. One that is at a bound stays there."""
    count = len(best.terms)
    is_free = (LOWEST[:count] < best.terms) & (best.terms < HIGHEST[:count])
    is_free[term] = True
    covariances = np.zeros(count)
    covariances[is_free] = np.linalg.solve(_curvature(best)[is_free][:, is_free], np.eye(count)[term, is_free])
    return covariances
