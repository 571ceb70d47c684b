"""Names that a survey's respondents typed, and the respondents whom they may have meant."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches

from knockon._guessing.vocabulary import without_accents

_NEARLY = 0.85  # difflib's ratio, which one slip keeps in a name of seven letters
_MOST_COMPARISONS = 2_000_000  # a few seconds; a larger table was not typed by hand


def same_but_for_case(typed: Iterable[str], respondents: Collection[str]) -> dict[str, str]:
    """Map each name to the one respondent from whom it differs only in letter case or spacing."""
    return _matched(typed, respondents, lambda name: "".join(name.casefold().split()))


def nearly_the_same(typed: Collection[str], respondents: Collection[str]) -> dict[str, str]:
    """Map each name to the respondent whose name it is but for a slip, the accents, or the order or rest of its words.

    Labels with digits are left out, since u12 and u13 are nearly alike by design.
    """
    typed = [name for name in typed if not re.search(r"\d", name)]
    found = _matched(typed, respondents, lambda name: _words(name)[0] if _words(name) else name)
    found = {name: meant for name, meant in found.items() if len(_words(name)) == 1}
    found |= _matched(typed, respondents, lambda name: " ".join(sorted(_words(name))))
    if len(typed) * len(respondents) <= _MOST_COMPARISONS:
        by_plain = {" ".join(_words(name)): name for name in respondents}
        for name in typed:
            for nearest in get_close_matches(" ".join(_words(name)), by_plain, 1, _NEARLY):
                found.setdefault(name, by_plain[nearest])
    return found


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", without_accents(name).casefold().partition("@")[0])


def _matched(typed: Iterable[str], respondents: Collection[str], key: Callable[[str], str]) -> dict[str, str]:
    """Map each name to the respondent with the same key, if there is just one."""
    by_key = defaultdict(list)
    for name in respondents:
        by_key[key(name)].append(name)
    return {name: by_key[key(name)][0] for name in typed if len(by_key.get(key(name), ())) == 1}
