"""Reading the two waits of the SIR model, `recovery` and `latent`, which count in rounds or are lengths of time."""

from knockon._data.decimals import exact
from knockon._data.times.units import UNITS
from knockon._support.messages import option, shown
from knockon.errors import InputError
from knockon.networks.graph import Graph
from knockon.networks.models.probability import chance
from knockon.networks.timing.timeline import duration, unit_advice

LONGEST_RUN = 10**12  # rounds; a sum of them over millions of runs still fits 64 bits
_WIDEST_RATIO = 1e100  # between a length of time and a round; a float holds it and its inverse with ease


def recovery_chance(given: object) -> float:
    meaning = " as the chance of recovering in each round (1/3 for about 3 rounds)"
    return chance(given, "recovery", f"{meaning}, or with times a mean length of time such as 8h ({unit_advice()})")


def latent_rounds(given: object) -> float:
    """Check a latent period that is no length of time. A wait in whole rounds takes at least one."""
    rounds = exact(given)
    if rounds is None or not (rounds == 0 or 1 <= rounds <= LONGEST_RUN):
        lengths = f"or with times a mean length of time such as 2d ({unit_advice()})"
        raise InputError(f"{option('latent')} must be 0, a mean number of rounds from 1, {lengths}, not {shown(given)}")
    return float(rounds)


def in_rounds(graph: Graph, length: object, keyword: str) -> float:
    """Convert the mean length of a continuous wait to rounds. It may be far shorter than one."""
    if graph.contacts is None:
        raise InputError(f"{option(keyword, length)} is a length of time, so it needs contacts with {option('time')}")
    rounds = graph.contacts.timeline.in_rounds(length, keyword)
    if rounds == 0 and keyword == "latent":
        return 0
    if not 1 / _WIDEST_RATIO <= rounds <= _WIDEST_RATIO:
        raise InputError(f"{option(keyword)} must be a length of time above 0, such as 8h, not {shown(length)}")
    return float(rounds)


def length_in_words(given: object) -> str:
    """Return a length of time as it was typed or else in its longest whole unit, or "" for anything else."""
    seconds = duration(given)
    if not seconds:
        return ""
    if isinstance(given, str):
        return given.strip()
    unit = next((unit for unit in reversed(UNITS) if seconds % UNITS[unit] == 0), "s")
    return f"{float(seconds / UNITS[unit]):g}{unit}"
