"""Finding the label that someone meant. Both functions take lower-case text, and give a place among `texts`."""

import difflib

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.missing import as_word

_MOST_COMPARED = 20_000  # difflib is too slow for more
_SHARED_LETTERS = 3  # among more labels, only those that start or end with this many of the same are compared


def nearly_equal(text: str, texts: pa.Array) -> int | None:
    """Return the index in `texts` of this text, also tried without leading zeros or a final ".0"; or None."""
    for spelling in (text, text.lstrip("0"), as_word(text)):
        place: int = pc.index(texts, spelling).as_py()
        if place >= 0:
            return place
    return None


def similar(text: str, texts: pa.Array) -> int | None:
    """Return the index of the closest spelling in `texts`, or else of the first that contains `text`; or None.

    A number gets no match, since numbers that look alike are unrelated.
    """
    if text.isdecimal():
        return None
    places = np.arange(len(texts))
    if len(texts) > _MOST_COMPARED:
        starts_alike = pc.starts_with(texts, text[:_SHARED_LETTERS])
        ends_alike = pc.ends_with(texts, text[-_SHARED_LETTERS:])
        places = pc.indices_nonzero(pc.or_(starts_alike, ends_alike)).to_numpy()[:_MOST_COMPARED]
    candidates = dict(zip(texts.take(places).to_pylist(), places, strict=True))
    close = difflib.get_close_matches(text, candidates, 1)
    if text and not close:
        close = [other for other in candidates if text in other]
    return int(candidates[close[0]]) if close else None
