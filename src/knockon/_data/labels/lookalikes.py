"""Notices about labels from a file that may not be what their author meant."""

import re

import numpy as np
import pyarrow.compute as pc

from knockon._data.arrays import first_true
from knockon._data.labels.labels import Labels
from knockon._data.origin import Origin

_MOST_CHECKED = 100_000  # larger files are not typed by hand
_SLIGHT = r"\.0*$|\s[(\[]\d{1,3}[)\]]$|^[(\[]\d{1,3}[)\]]\s|\s"  # ".0", blanks, or the "(2)" in "Ash (2)"
_KEPT_DIGITS = 15  # of a number in a spreadsheet


def report_lookalikes(labels: Labels, origin: Origin) -> None:
    """Give a notice for labels that look like mistakes: rounded ids, control characters, lists and near duplicates."""
    _report_rounded(labels, origin)
    if len(labels) <= _MOST_CHECKED and not labels.are_numbers:
        _report_control_characters(labels, origin)
        _report_lists(labels, origin)
        _report_twins(labels, origin)


def _report_control_characters(labels: Labels, origin: Origin) -> None:
    odd = first_true(np.asarray(pc.match_substring_regex(labels.values, r"[\x00-\x1f]")))
    if odd is not None:
        origin.notify(f"the label {labels[odd][:60]!r} holds a line break or control character; check its quotes")


def _report_twins(labels: Labels, origin: Origin) -> None:
    """Give a notice if two labels differ only slightly, as in letter case or spacing, and so may be one node."""
    folded = pc.utf8_lower(pc.utf8_normalize(labels.values, "NFKC"))
    ids = pc.dictionary_encode(pc.replace_substring_regex(folded, _SLIGHT, "")).indices.to_numpy()
    twin = first_true(np.bincount(ids)[ids] > 1)
    if twin is not None:
        first, second = (labels[at] for at in np.flatnonzero(ids == ids[twin])[:2])
        slight = "letter case, spacing, punctuation or a number in brackets"
        origin.notify(f"{first!r} and {second!r} differ only in {slight}, and are kept apart")


def _report_rounded(labels: Labels, origin: Origin) -> None:
    """Give a notice if ids seem to have lost digits.

    A spreadsheet saves a long id as 1.30012E+18, or with zeros after its 15th digit.
    """
    texts = labels.values
    label = None
    if labels.may_hold(b"+"):
        label = first_true(np.asarray(pc.match_substring_regex(texts, r"^\d([.,]\d+)?[eE]\+[1-9]\d$")))
    if label is None and len(labels) and pc.max(pc.binary_length(texts)).as_py() > _KEPT_DIGITS + 1:
        is_long = np.asarray(pc.match_substring_regex(texts, rf"^\d{{{_KEPT_DIGITS + 2},}}$"))
        is_padded = np.asarray(pc.match_substring_regex(texts, rf"^\d{{{_KEPT_DIGITS}}}00+$"))
        label = first_true(is_padded) if np.array_equal(is_long, is_padded) else None
    if label is not None:
        origin.notify(
            f"ids such as {labels[label]} have lost digits, so several may now be one; "
            "export the table again with that column as text"
        )


def _report_lists(labels: Labels, origin: Origin) -> None:
    """Give a notice if a label seems to list several names.

    It does if its parts are labels too, or if it has far more parts than most labels.
    """
    if not labels.may_hold(b",;|"):
        return
    parts = [re.split(r" *[,;|] *", label.casefold()) for label in labels.array]
    known = set(map(tuple, parts))
    usual = sorted(map(len, parts))[len(parts) // 2]  # 2 where names are written "Ruiz, Ana"
    for label, own in zip(labels.array, parts, strict=True):
        are_nodes = len(own) > 1 and all((part,) in known for part in own)
        if are_nodes or len(own) > usual + 1:
            origin.notify(f"{label[:60]!r} was taken as one name; if it lists several, give each a row or a column")
            return
