"""Columns of times in an edge list, known by their content. A list of contacts has time, person, person."""

import math
import re

from knockon._data.decimals import exact
from knockon._data.labels.candidate_edges import CandidateEdges
from knockon.files.tables.dialect import is_date_or_clock, is_numeral
from knockon.files.tables.table import Table

_UNIX_TIME = re.compile(r"(9\d{8}|1\d{9})(\d{3}|\.\d+)?")  # seconds or milliseconds, from 1998 to 2033
_WHOLE = re.compile(r"\d{1,19}")
_GROUPED = re.compile(r"\d{1,3}([,. ]\d{3}){2,}")
_FIRST_COLUMNS = 5  # times are looked for among these
_TOP_OF_A_SCALE = 10  # numbers up to this are more likely ratings than ids
_TICK = 5  # sensors report every 5, 20 or 300 seconds, where ids count in ones
_SURE_TICKS = 6  # this many ids in a row lie on ticks by chance in one file of 3,000
_LOPSIDED = 20  # among contacts, this many repeats leave out the first person in one file of 300 at most


def time_columns(table: Table) -> list[int]:
    """Return the indices of the columns that seem to hold times, to judge by the table's first rows."""
    if len(table.names) < 3 or not table.sample:
        return []
    columns = [list(map(_plain, table.first_cells(column))) for column in range(min(len(table.names), _FIRST_COLUMNS))]
    times = [at for at, cells in enumerate(columns) if all(map(is_date_or_clock, cells))]
    if times == [0] and _are_numbers(columns[2]) and not _are_numbers(columns[1]):
        return []  # day, thing, amount
    if times:
        return times
    if _opens_contacts(*columns[:3]):
        return [0]
    has_short_ids = not any(map(_UNIX_TIME.fullmatch, columns[0] + columns[1]))
    return [at for at, cells in enumerate(columns) if has_short_ids and all(map(_UNIX_TIME.fullmatch, cells))]


def _plain(cell: str) -> str:
    """Rewrite a whole number such as 1,000,000 or 1e6 as plain digits, and return any other cell as it is."""
    if _GROUPED.fullmatch(cell):
        return re.sub(r"\D", "", cell)
    number = None if cell.isdecimal() else exact(cell)
    return str(number) if number is not None and number.denominator == 1 else cell


def _opens_contacts(times: list[str], firsts: list[str], seconds: list[str]) -> bool:
    """Tell whether three columns are time, person, person, rather than person, person, weight or user, item, rating."""
    if not _are_numbers(times) or any(map(str.__eq__, firsts, seconds)):
        return False
    people = CandidateEdges(firsts, seconds)
    are_unix_times = all(map(_UNIX_TIME.fullmatch, times)) and not any(map(_UNIX_TIME.fullmatch, people.sources))
    if people.numbers is None:
        return (are_unix_times or _ticks(times, set())) and people.has_like_ends and people.is_beyond_chance
    is_clock = are_unix_times or _ticks(times, people.sources)
    is_sure = are_unix_times or len(set(times)) >= _SURE_TICKS or not _lists_neighbours(times, firsts, seconds)
    are_alike = people.has_like_ends or (len(people.sources) < len(people.targets) and bool(people.shared))
    return is_clock and is_sure and (are_alike or _have_like_sizes(people.sources, people.targets))


def _lists_neighbours(keys: list[str], firsts: list[str], seconds: list[str]) -> bool:
    """Tell whether three columns look like source, target, weight, rather than time, person, person.

    In rows with the same source, the targets differ while the weights repeat freely.

    Among the contacts of one time, the first person repeats about as often as the second.
    """
    by_first, by_second = set(zip(keys, firsts, strict=True)), set(zip(keys, seconds, strict=True))
    repeated_firsts = len(keys) - len(by_first)
    repeated_seconds = len(keys) - len(by_second - by_first)
    return repeated_seconds >= _LOPSIDED * (repeated_firsts + 1)


def _ticks(times: list[str], people: set[str]) -> bool:
    """Tell whether the times look like a sensor's: they rise in multiples of one step, unlike the people's ids."""
    if not all(map(_WHOLE.fullmatch, times)):
        return False
    values = list(map(int, times))
    step = math.gcd(*(value - values[0] for value in values))
    are_people_on_ticks = step > 0 and bool(people) and all((int(person) - values[0]) % step == 0 for person in people)
    return values == sorted(values) and step % _TICK == 0 and len(set(values)) > 2 and not are_people_on_ticks


def _have_like_sizes(ones: set[str], others: set[str]) -> bool:
    """Tell whether two sets of numbers have similar maxima, and so could be ids from one range."""
    if not ones or not others:
        return False
    largest, other_largest = max(map(int, ones)), max(map(int, others))
    smaller, larger = sorted([largest, other_largest])
    return smaller > max(larger / 2, _TOP_OF_A_SCALE)


def _are_numbers(cells: list[str]) -> bool:
    return all(is_numeral(cell) for cell in cells if cell)
