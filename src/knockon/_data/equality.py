"""Which cells of a column equal a value that the user typed, and which differ from it.

Files spell one value in many ways: 1 and 1.0, TRUE and yes, friend and Friend. So the value decides how the cells are
read, as numbers, as dates or as words, and they are then compared by what they mean.
"""

import re
import unicodedata
from collections.abc import Hashable
from fractions import Fraction
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array
from knockon._data.columns import Column
from knockon._data.decimals import exact
from knockon._data.frame import Frame
from knockon._data.missing import NO_VALUE
from knockon._data.times.column import TimeColumn
from knockon._data.times.comparing import compared
from knockon._data.times.reading import looks_like_time
from knockon._support.messages import listed, option

_FLAGS = {"true": Fraction(1), "yes": Fraction(1), "false": Fraction(0), "no": Fraction(0)}
# The round 1/2 and the room 2E1 are names, so a numeral has no slash, and its exponent has a sign.
_NUMERAL = re.compile(r"[-+\u2212]?(\d{1,3}([.,' ]\d{3})+|\d+|(?=[.,]\d))([.,]\d*)?(e[-+]\d+)? ?%?", re.ASCII)
_DECIMAL_COMMA = re.compile(r",(?!\d{3}$)")  # before three digits, it could mark thousands
_PADDING = re.compile(r"^0+(?=\d+$)")
_LETTERS = re.compile(r"[^\W\d_]+")
_SHORTEST_WORD = 3  # letters; in a shorter code, such as the genotype Aa, the case may be the point
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:.*)?")


class Cells:
    """A column of a table, to be compared with typed values. Each comparison gives a yes or no for every row."""

    def __init__(self, frame: Frame, index: int, date_format: str | None = None) -> None:
        self._date_format = date_format
        self._frame = frame
        self._index = index
        self._name = frame.names[index]
        encoded = pc.dictionary_encode(_as_texts(frame.column(index)))
        self.spellings: list[str] = encoded.dictionary.to_pylist()
        self._spelling_of_row = np.asarray(encoded.indices)
        self._words = [_folded(spelling) for spelling in self.spellings]

    def equal_to(self, value: str) -> Array:
        """Find the rows that hold the value. An empty value asks for the cells that have none."""
        if _is_quoted(value):
            return self._rows([spelling == value[1:-1] for spelling in self.spellings])
        word = _folded(value)
        if not word or (word in NO_VALUE and self._holds_only_numbers):
            return self._has_no_value
        if self._is_number(word):
            return self._equal_to_number(word)
        if _ISO_DATE.fullmatch(value) or (looks_like_time(value) and word not in self._words):
            return self._equal_to_time(value)
        return self._equal_to_word(value)

    def different_from(self, value: str) -> Array:
        """Find the rows that hold something else.

        A cell without a value is no other number, and among yes and no it is a no. It does differ from a word, since
        a column of remarks such as "cancelled" is mostly empty.
        """
        differs = ~self.equal_to(value)
        word = _folded(value)
        if not self._is_number(word):
            return differs
        is_yes = self._holds_only_flags and self._number_meant(word) == 1
        return differs if is_yes else differs & ~self._has_no_value

    def could_hold(self, value: str) -> bool:
        """Tell whether a value that no row holds is at least written as the cells are."""
        word = _folded(value)
        if not self._filled_words:
            return True
        if word.isdecimal() and _unpadded(word) in map(_unpadded, self._words):
            return False
        if word in _FLAGS:
            return self._holds_only_flags or not self._holds_only_numbers
        if self._is_number(word):
            return self._holds_only_flags or any(map(_NUMERAL.fullmatch, self._words))
        return not _ISO_DATE.fullmatch(value) or bool(self._holds_time.any())

    def _equal_to_time(self, value: str) -> Array:
        """Find the rows whose time is this one, or falls on this day."""
        is_equal = self._holds_time.copy()
        times = TimeColumn.of(self._frame, self._index).take(np.flatnonzero(is_equal))
        is_equal[is_equal] = compared(times, value, self._date_format) == 0
        return is_equal

    @cached_property
    def _holds_time(self) -> Array:
        """A mask of the rows that seem to hold a time. Beside a format, that is any with a digit."""
        if self._date_format is not None:
            return self._rows([any(map(str.isdecimal, word)) for word in self._words])
        return self._rows(list(map(looks_like_time, self.spellings)))

    def _equal_to_word(self, value: str) -> Array:
        """Find the rows that hold this word in any letter case.

        It is an error if several spellings match and the case may matter, as in the codes Aa and AA.
        """
        word = _folded(value)
        matches = [own == word for own in self._words]
        spellings = sorted({own.strip() for own, is_match in zip(self.spellings, matches, strict=True) if is_match})
        if len(spellings) > 1 and not all(map(_is_plain_word, spellings)):
            doubt = f"{self._name!r} holds {listed(spellings)}, which could be one value or several"
            example = option("where", f'{self._name}="{spellings[0]}"')
            raise self._frame.origin.error(None, f"{doubt}; put each that you mean in quotes, as in {example}")
        return self._rows(matches)

    def _equal_to_number(self, word: str) -> Array:
        numbers, number_of_row = self._numbers
        wanted = self._number_meant(word)
        return np.array([number == wanted for number in numbers], bool)[number_of_row]

    def _number_meant(self, word: str) -> Hashable:
        """Return the number that a typed value stands for.

        A value that is spelt as a cell means what that cell does, so that 1.200 follows the file's decimal mark.
        """
        if word not in self._words:
            return self._as_number(word)
        numbers, number_of_row = self._numbers
        row = np.argmax(self._spelling_of_row == self._words.index(word))
        return numbers[int(number_of_row[row])]

    @cached_property
    def _numbers(self) -> tuple[list[Hashable], Array]:
        """Return the column's distinct values as numbers, and each row's index among them. Other cells stay text."""
        words = pa.array(self._words, pa.string()).take(self._spelling_of_row)
        origin = self._frame.origin
        is_numeral = self._rows([bool(_NUMERAL.fullmatch(word)) for word in self._words])
        if origin.source and is_numeral.any():
            numerals = pa.chunked_array([words.filter(is_numeral)])
            plain = self._frame.notation.plain(numerals, self._index, origin.subset(np.flatnonzero(is_numeral)))
            words = pc.replace_with_mask(words, pa.array(is_numeral), plain.combine_chunks())
        encoded = pc.dictionary_encode(words)
        return [self._as_number(word) for word in encoded.dictionary.to_pylist()], np.asarray(encoded.indices)

    def _as_number(self, word: str) -> Hashable:
        """Convert a word to an exact number, so that long ids stay apart.

        An id such as 007 stays text, as do other words.
        """
        if word in _FLAGS and self._holds_only_flags:
            return _FLAGS[word]
        number = _number(word)
        return word if number is None or _PADDING.match(word) else number

    def _is_number(self, word: str) -> bool:
        return bool(_NUMERAL.fullmatch(word)) or (word in _FLAGS and self._holds_only_flags)

    @cached_property
    def _filled_words(self) -> list[str]:
        return [word for word in self._words if word not in NO_VALUE]

    @cached_property
    def _holds_only_flags(self) -> bool:
        """Tell whether every filled cell is a yes or a no: true, false, yes, no, 1 or 0."""
        return all(word in _FLAGS or _number(word) in (0, 1) for word in self._filled_words)

    @cached_property
    def _holds_only_numbers(self) -> bool:
        return bool(self._filled_words) and all(map(self._is_number, self._filled_words))

    @cached_property
    def _has_no_value(self) -> Array:
        return self._rows([word in NO_VALUE for word in self._words])

    def _rows(self, by_spelling: list[bool]) -> Array:
        """Expand one answer for each distinct spelling into one for each row."""
        by_row: Array = np.array(by_spelling, bool)[self._spelling_of_row]
        return by_row


def as_typed(value: object) -> str:
    """Write a value as one would type it: the year 2022.0 as 2022, None as nothing, and a date without its midnight."""
    if value is None:
        return ""
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return str(value) if isinstance(value, str) else str(value).removesuffix(" 00:00:00")


def _as_texts(column: Column) -> pa.Array:
    if isinstance(column, np.ndarray):
        return pa.array([as_typed(cell).encode(errors="replace") for cell in column], pa.string())
    return column.cast(pa.string()).fill_null("").combine_chunks()


def _folded(text: str) -> str:
    """Take away what typing may vary: the letter case, stray spaces, full-width forms, and how accents are composed."""
    return unicodedata.normalize("NFKC", " ".join(text.split()).casefold())


def _number(word: str) -> Fraction | None:
    return exact(_DECIMAL_COMMA.sub(".", word)) if _NUMERAL.fullmatch(word) else None


def _unpadded(word: str) -> str:
    return _PADDING.sub("", word)


def _is_quoted(value: str) -> bool:
    """Tell whether the value stands in double quotes, which ask for exactly that spelling."""
    return len(value) > 1 and value[0] == value[-1] == '"'


def _is_plain_word(spelling: str) -> bool:
    """Tell friend, Friend and FRIEND from codes such as Aa and xKq3, in which the case may matter."""
    parts = _LETTERS.findall(spelling)
    has_usual_case = all(part.islower() or part.isupper() or part.istitle() for part in parts)
    return has_usual_case and any(len(part) >= _SHORTEST_WORD for part in parts)
