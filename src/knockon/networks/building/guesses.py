"""Checking a guess about an edge's ends against the network that it makes, and against those of other columns."""

import re
from collections.abc import Sequence
from itertools import combinations
from string import digits

from knockon._data.columns import ROW_NUMBER_NAMES, name_key
from knockon._data.labels.candidate_edges import CandidateEdges
from knockon._support.messages import option
from knockon.errors import InputError, notify
from knockon.networks.building.heading import Heading
from knockon.networks.building.surveys import TICKS, families

Ends = tuple[int, ...]  # the source's column, and then the targets'

_MOST_COLUMNS = 30  # every pair of the first this many columns is tried
_MANY_PEOPLE = 20  # more values than a scale of ratings has
_LIKE_RANGES = 0.8  # the largest ids in two columns of the same people are within this share of each other
_FAR = 4  # a factor that chance does not explain
_BOXES = 3  # fewer columns of 0 and 1 may be flags of an edge
_TELLING_REPEATS = 3  # so many repeated pairs with one column, and none with another, are no accident
_SPAN = re.compile(r"time|date|^(start|begin|onset|end|stop|terminus)$")  # "start" and "end" may head nodes too


def checked_ends(heading: Heading, guess: Ends, free: Sequence[int]) -> Ends:
    """Check a guess at a table's end columns, and return it unless other `free` columns clearly make a better network.

    If either could be meant, that is an error. Ends that are unlike each other are no fault in themselves, since a
    two-mode network, such as people and their clubs, has them.
    """
    trial = heading.trial(*guess)
    are_spans = all(_SPAN.search(name_key(heading.names[column])) for column in guess)
    has_failed = are_spans or trial.is_void or (trial.collapses and not trial.has_like_ends)
    has_done_well = trial.has_like_ends and not (has_failed or trial.collapses or trial.has_row_for_each_source)
    if has_done_well:
        return guess
    rivals = [ends for ends in _candidates(heading, guess, free) if _outdoes(heading, ends, guess, trial, has_failed)]
    if not rivals:
        if _is_two_mode_table(heading) or _joins_ids_to_names(heading, guess, trial):
            raise heading.no_network(guess, "describe one node on each row, as a two-mode table or a roster does")
        return guess
    best = rivals[0]
    source = best[0]
    if source == guess[1] and _may_be_ratings(trial, heading.trial(*best)):
        doubt = f"columns {heading.quoted(best)} may hold the same nodes"
        notify(f"{doubt}; if they are the ends, pass {heading.in_call(heading.as_arguments(best))}", heading.file)
        return guess
    opens_with_stamps = source == guess[1] and trial.sources.isdisjoint(heading.people(*best))
    if opens_with_stamps or (has_failed and len(rivals) == 1 and source != guess[0]):
        return best
    targets = sorted({column for ends in rivals if ends[0] == source for column in ends[1:]})
    raise _either(heading, guess, (source, *targets))


def partner_of(heading: Heading, named: int, guess: int, free: Sequence[int]) -> int:
    """Choose the column of the other end, where the user has `named` one.

    The `guess` stands, unless it lies to the left of that column and exactly one to the right makes a better network.
    """
    trial = heading.trial(guess, named)
    if trial.has_like_ends:
        return guess
    others = [column for column in free if column > named and column != guess]
    rivals = [column for column in others if _outdoes(heading, (named, column), (guess, named), trial, trial.collapses)]
    return rivals[0] if len(rivals) == 1 and guess < named else guess


def _candidates(heading: Heading, guess: Ends, free: Sequence[int]) -> list[Ends]:
    """List the other choices of end columns that could rival the guess.

    First comes the guessed source with each set of numbered columns, such as friend1 and friend2, and then every other
    pair.
    """
    numbered = [family for family in families(heading.names).values() if set(family) <= set(free) - set(guess)]
    pairs = [pair for pair in combinations(free[:_MOST_COLUMNS], 2) if set(pair) != set(guess)]
    return [*((guess[0], *family) for family in numbered), *pairs]


def _outdoes(heading: Heading, ends: Ends, guess: Ends, guessed: CandidateEdges, has_failed: bool) -> bool:
    """Tell whether the columns `ends` are likelier than the `guess` to hold the edges.

    `guessed` describes the network that the guess makes. The better that is, the more it takes to outdo it.
    """
    if heading.people(ends[0]).isdisjoint(heading.people(*ends[1:])) and ends[0] != guess[0]:
        return False  # this quick test spares most trials in a wide table
    rival = heading.trial(*ends)
    if not rival.has_like_ends or rival.has_many_loops or any(map(heading.holds_times, ends)):
        return False
    if ends[0] == guess[0] and heading.has_header and _is_survey(rival, guessed, len(ends) > 2):
        return True
    if guessed.has_like_ends and not has_failed:
        # The guess may look good by chance, if it has far fewer nodes than its rival, or a new one on every row.
        is_fluke = guessed.has_row_for_each_source or _FAR * len(guessed.nodes) <= len(rival.nodes)
        return is_fluke and rival.is_close_knit and not rival.may_be_spans
    is_poor = guessed.has_row_for_each_source or _FAR * guessed.repeats >= len(guessed.pairs)
    if is_poor and rival.is_close_knit and (has_failed or not rival.may_be_spans):
        return True
    if ends[0] == guess[0]:  # the guessed target may be an attribute of the source, or the kind of tie
        return rival.is_beyond_chance and len(rival.shared) > max(len(rival.targets) / 2, len(guessed.shared))
    if ends[0] in guess or ends[1] in guess:
        return _follows_stamps(heading, guess[0], ends, guessed, rival)
    if has_failed and not (rival.may_be_spans and len(rival.nodes) > rival.edges):
        return guessed.is_void or rival.is_beyond_chance or _are_many_people(rival)
    return guessed.has_row_for_each_source and rival.is_beyond_chance and not rival.may_be_spans


def _is_survey(rival: CandidateEdges, guessed: CandidateEdges, is_numbered: bool) -> bool:
    """Tell whether the rival columns are a survey that beats the guess.

    In a survey, each row is one respondent's, and the people named are the respondents themselves.
    """
    is_roll = rival.has_row_for_each_source and rival.targets <= rival.sources and not rival.loops
    is_guess_weak = is_numbered or guessed.loops > 0 or not guessed.has_like_ends
    return is_roll and is_guess_weak and len(rival.targets) > max(len(rival.sources) / 2, len(guessed.shared))


def _follows_stamps(heading: Heading, first: int, ends: Ends, guessed: CandidateEdges, rival: CandidateEdges) -> bool:
    """Tell whether the `first` column is more likely a time or a row id than the source of weighted edges.

    `guessed` describes the network with `first` as its source. `ends` are the columns that follow it, which would hold
    the edges instead, and `rival` describes their network.
    """
    if rival.numbers is None:  # not every label is a whole number
        return rival.is_beyond_chance
    if not guessed.repeats and heading.trial(first, ends[-1]).repeats >= _TELLING_REPEATS:
        return False  # a source's targets differ, while its weights repeat freely
    stamps = [(len(label), label) for label in heading.labels(first)]
    are_distinct_or_rising = guessed.has_row_for_each_source or stamps == sorted(stamps)
    may_be_stamps = are_distinct_or_rising and guessed.sources.isdisjoint(rival.nodes)
    return rival.is_beyond_chance or (may_be_stamps and _are_many_people(rival))


def _are_many_people(rival: CandidateEdges) -> bool:
    """Tell whether both ends hold many whole numbers from one range, and no row has the same one at both."""
    if rival.numbers is None or rival.loops or len(rival.shared) < _MANY_PEOPLE:
        return False
    lower, higher = sorted(max(map(int, labels)) for labels in (rival.sources, rival.targets))
    return lower >= _LIKE_RANGES * higher


def _may_be_ratings(guessed: CandidateEdges, rival: CandidateEdges) -> bool:
    """Tell whether rows that look like (time, person, person) could as well be (user, item, score).

    That needs no user to have an item twice.
    """
    are_like_users = not guessed.repeats and not guessed.has_row_for_each_source
    return are_like_users and not rival.is_beyond_chance and not rival.may_be_spans


def _is_two_mode_table(heading: Heading) -> bool:
    """Tell whether each row has a name of its own and ticks boxes, perhaps after some attributes."""
    boxes = [column for column in range(1, len(heading.names)) if _holds_entries(heading.labels(column))]
    is_wide = heading.has_header or len(boxes) > _BOXES  # a star with two flags has no header to show it
    if not is_wide or len(boxes) < min(_BOXES, len(heading.names) - 1):
        return False
    first_two = heading.trial(0, 1)
    has_attribute = heading.names[0] not in ROW_NUMBER_NAMES and not first_two.shared
    return first_two.has_row_for_each_source and (boxes[0] == 1 or has_attribute)


def _holds_entries(labels: list[str]) -> bool:
    """Tell whether a column holds ticks, or small counts of which most are 0."""
    values = set(labels)
    are_ticks = len(values) == 2 and values - {""} <= TICKS
    return are_ticks or (2 * labels.count("0") > len(labels) and values <= {"", *digits})


def _joins_ids_to_names(heading: Heading, guess: Ends, guessed: CandidateEdges) -> bool:
    """Tell whether the guessed columns only pair each id with its name, as a list of nodes does."""
    return guessed.is_matching and name_key(heading.names[guess[1]]) in ("name", "label")


def _either(heading: Heading, guess: Ends, rival: Ends) -> InputError:
    """Make the error that asks the user to choose between the guessed columns and their rival."""
    cause = f"columns {heading.quoted(guess)} make a poor network, while {heading.quoted(rival)} hold the same nodes"
    advice = f"pass {heading.as_arguments(rival)}, or {heading.in_call(heading.as_arguments(guess))}"
    if not heading.has_header:
        advice += f", or {option('format', 'adjlist')} if each row lists a node's neighbours"
    return InputError(f"{cause}; {advice}", heading.file)
