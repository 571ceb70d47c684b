"""Notices about labels from a file that may not be what their author meant."""

import numpy as np
import pyarrow.compute as pc

from knockon._data.arrays import first_true, plain_integers
from knockon._data.labels import Labels
from knockon._data.origin import Origin

_MOST_CHECKED = 100_000  # larger files are not typed by hand


def report_lookalikes(labels: Labels, origin: Origin) -> None:
    texts = labels.values
    if len(labels) > _MOST_CHECKED or plain_integers(texts) is not None:
        return
    if (odd := first_true(np.asarray(pc.match_substring_regex(texts, r"[\x00-\x1f]")))) is not None:
        origin.notify(f"the label {labels[odd][:60]!r} holds a line break or control character; check its quotes")
    folded = pc.utf8_lower(pc.utf8_normalize(texts, "NFKC"))
    ids = pc.dictionary_encode(pc.replace_substring_regex(folded, r"\.0*$|\s", "")).indices.to_numpy()
    if (twin := first_true(np.bincount(ids)[ids] > 1)) is not None:
        first, second = (labels[at] for at in np.flatnonzero(ids == ids[twin])[:2])
        origin.notify(
            f"{first!r} and {second!r} differ only in letter case, spacing or punctuation, and are kept apart"
        )
