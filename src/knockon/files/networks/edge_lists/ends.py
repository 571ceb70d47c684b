"""Whom the cells of an edge list name: one node however a program spelt its id, and nobody where it is missing."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array, Ids, first_true
from knockon._data.columns import as_column, to_list
from knockon._data.decimals import exact
from knockon._data.labels.interning import intern_with_blanks, renamed, without_labels
from knockon._data.labels.labels import Labels
from knockon._data.missing import FAILED_LOOKUP, MISSING_WORDS, NAN_WORDS, NO_DATA_CODES, ZERO_DECIMALS, whole_ids
from knockon._data.origin import Origin
from knockon._guessing.nobody import find_codes
from knockon._guessing.questions import Keywords, question
from knockon._support.messages import listed, option
from knockon.files.tables.table import TOTAL
from knockon.networks.building.edges import has_blanks, whole_rows

_NOT_A_NUMBER = (*NAN_WORDS, "NaT")
# These say nothing about what kind of labels a column holds.
_LIKELY_MISSING = (*MISSING_WORDS, FAILED_LOOKUP, *map(str, NO_DATA_CODES), "NaT", ".", "?", "-1", "-9", "-99")
_WHOLE = rf"^-?\d+($|{ZERO_DECIMALS})"
_FRACTIONAL = r"^-?\d+[.,]\d+$"
_NUMPY_WHOLE = r"^\d\.\d{18}e\+0\d$"  # how savetxt writes a number below 10**10
_R_WHOLE = r"^\de\+0[5-9]$"  # how R writes 100000 in a column of doubles
_FEW_STRAYS = 0.4  # the share of labels up to which text among numbers is more likely a slip than a name
_SPARE_WORDS = 2  # a lone node may have this many more words than any node with edges; more make it a sentence
_SEPARATORS = ",;|\t:"


def identify(
    ends: Sequence[pa.ChunkedArray],
    nodes: Sequence[int | str],
    missing: Sequence[str],
    origin: Origin,
    is_survey: bool = False,
) -> tuple[Labels, list[Ids]]:
    """Turn the columns of edge ends into node ids.

    Return the labels, with any further `nodes`, and the columns of ids. A cell that is empty or among the `missing`
    words gets the id BLANK, and without such words so does a code for nobody. Ids such as 12.0 are merged with 12.
    """
    labels, ids = intern_with_blanks([*ends, as_column(nodes)], as_text=True)
    ids.pop()
    if missing:
        is_missing = _is_among(labels, missing)
        if labels.may_hold(b"."):
            is_missing = is_missing | _is_among(Labels(whole_ids(labels.values)), missing)
        labels, ids = _blanked(labels, ids, is_missing)
    if not labels.are_numbers:
        labels, ids = _without_nan(labels, ids)
        labels, ids = _without_float_spellings(labels, ids, origin)
    if not missing:
        labels, ids = _without_codes(labels, ids, is_survey, origin)
    if not labels.are_numbers:
        _refuse_notes(labels, ids, origin)
        _report_text_among_numbers(labels, origin)
    return labels, ids


def _matches(labels: Labels, pattern: str) -> Array:
    return np.asarray(pc.match_substring_regex(labels.values, pattern))


def _is_among(labels: Labels, texts: Sequence[str]) -> Array:
    return np.asarray(pc.is_in(labels.values, pa.array(texts, pa.string())))


def _blanked(labels: Labels, ids: list[Ids], is_blank: Array) -> tuple[Labels, list[Ids]]:
    """Drop the labels where `is_blank` is set, and make their cells BLANK."""
    if not is_blank.any():
        return labels, ids
    return renamed(as_column(pc.if_else(is_blank, "", labels.values)), ids)


def _without_nan(labels: Labels, ids: list[Ids]) -> tuple[Labels, list[Ids]]:
    """Treat NaN as an empty cell if all other labels are numbers. Among names, it may be a name."""
    is_nan = _is_among(labels, _NOT_A_NUMBER)
    if is_nan.any() and (is_nan | _matches(labels, r"^-?\d[\d.]*([eE][-+]\d+)?$")).all():
        return _blanked(labels, ids, is_nan)
    return labels, ids


def _without_float_spellings(labels: Labels, ids: list[Ids], origin: Origin) -> tuple[Labels, list[Ids]]:
    """Rename ids that were saved as floats, such as 12.0 or 1e+05, to whole numbers, so that no node is split in two.

    A column with a gap makes pandas write 12.0, and NumPy and R have spellings of their own.
    """
    if not labels.may_hold(b".,+") or not _matches(labels, rf"{ZERO_DECIMALS}|e\+0\d$").any():
        return labels, ids
    is_scientific = _matches(labels, f"{_NUMPY_WHOLE}|{_R_WHOLE}")
    spelt = _spelt_out(labels, is_scientific)
    is_whole = _matches(spelt, _WHOLE)
    has_zeros = is_whole & _matches(spelt, ZERO_DECIMALS)
    if (_matches(spelt, _FRACTIONAL) & ~is_whole).any():
        return labels, ids  # 1.0 beside 1.1 is a label
    if has_zeros.all() and not has_blanks(ids):
        return labels, ids  # spelt alike throughout, so no node is split in two

    # Only a column of nothing but whole numbers is one of ids.
    is_id = _in_columns_of_only(is_whole | _is_among(labels, _LIKELY_MISSING), ids)
    is_float = is_id & (has_zeros | is_scientific)
    example = first_true(is_float)
    if example is None:
        return labels, ids
    wholes = whole_ids(spelt.values)
    origin.notify(f"ids that were saved as floats were read as whole numbers: {labels[example]} is {wholes[example]}")
    return renamed(as_column(pc.if_else(is_float, wholes, labels.values)), ids)


def _spelt_out(labels: Labels, is_scientific: Array) -> Labels:
    """Rewrite the marked labels in plain digits, so that 1e+05 becomes 100000."""
    if not is_scientific.any():
        return labels
    texts = to_list(labels.values)
    for label in np.flatnonzero(is_scientific):
        texts[label] = str(exact(texts[label]))
    return Labels(pa.array(texts))


def _in_columns_of_only(is_allowed: Array, ids: list[Ids]) -> Array:
    """Return a mask of the labels that stand in a column which holds nothing but allowed labels and blanks."""
    fits = np.append(is_allowed, True)  # BLANK indexes the end
    found = np.zeros(len(fits), bool)
    for column in ids:
        if fits[column].all():
            found[column] = True
    return found[:-1]


def _without_codes(labels: Labels, ids: list[Ids], is_survey: bool, origin: Origin) -> tuple[Labels, list[Ids]]:
    """Make the cells blank that plainly hold a code for nobody, and ask about any that may."""
    codes = find_codes(labels, ids, is_survey)
    surely, perhaps = ([labels[label] for label in found] for found in (codes.surely, codes.perhaps))
    if perhaps:
        readings: list[Keywords] = [{"missing": [*surely, *perhaps]}, {"missing": surely or ""}]
        raise question(f"{listed(perhaps)} may stand for nobody, or be a node", readings, origin.source)
    if surely:
        origin.notify(f"took {listed(surely)} for nobody; {option('missing', '')} keeps every label as a node")
    return without_labels(labels, np.array(codes.surely, np.int32), ids)


def _refuse_notes(labels: Labels, ids: list[Ids], origin: Origin) -> None:
    """Raise InputError if a row with only one end looks like a note or a total rather than a node without edges."""
    if not has_blanks(ids):
        return
    is_linked = np.zeros(len(labels) + 1, bool)  # BLANK indexes the end
    rows = whole_rows(ids)
    for column in ids:
        is_linked[column[rows]] = True
    is_linked = is_linked[:-1]
    if not is_linked.any():
        return

    note = first_true(_unlike_the_linked(labels, is_linked) & ~is_linked & ~_is_among(labels, _LIKELY_MISSING))
    if note is not None:
        row = int(np.any([column == note for column in ids], axis=0).argmax())
        end = "target" if ids[0][row] == note else "source"
        raise origin.error(
            row,
            f"the {end} is missing, and {labels[note][:60]!r} does not look like the other nodes; "
            f"remove the row, or give a lone node as its own {end}",
        )


def _unlike_the_linked(labels: Labels, is_linked: Array) -> Array:
    """Return a mask of the labels that are unlike those of the nodes with edges, which `is_linked` marks.

    They read like a total or a sentence, or hold a kind of character that none of those does.
    """
    words = np.asarray(pc.count_substring(labels.values, " ")) + 1
    is_sentence = words > words[is_linked].max() + _SPARE_WORDS
    is_unlike: Array = is_sentence | _matches(labels, f"(?i)^({TOTAL.pattern})$")
    for trait in (r"[^\d.-]", *map(re.escape, _SEPARATORS)):
        has_trait = _matches(labels, trait)
        if not has_trait[is_linked].any():
            is_unlike |= has_trait
    return is_unlike


def _report_text_among_numbers(labels: Labels, origin: Origin) -> None:
    """Give a notice if a few labels are text among numbers, such as a total or a second row of headings."""
    if not labels[len(labels) // 2].isdecimal():
        return  # sorted labels that are mostly numbers have one in the middle
    is_text = ~_matches(labels, r"^-?\d+$") & ~_is_among(labels, _LIKELY_MISSING)
    if 0 < is_text.mean() <= _FEW_STRAYS:
        strays = listed(labels.take(np.flatnonzero(is_text)).array[:3].tolist())
        advice = f"{option('missing')} leaves out a cell that names nobody"
        origin.notify(f"most nodes are numbers, but not {strays}; {advice}")
