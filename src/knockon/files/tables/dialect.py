"""How the lines of a text table split into cells, told from its first lines."""

import importlib.util
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from types import ModuleType

from knockon._guessing.cells import is_numeral
from knockon.files.io.options import SPACES
from knockon.files.io.text import MAX_LINE

BLANKS = " \t\n\0\xa0"
_SNIFFED_LINES = 200
_SNIFFED_LENGTH = 10_000  # characters of each
_SPARE_TITLES = 3  # lines without the delimiter that do not count against it
_PLAIN_COMMENT = re.compile(r" *(?:[#%](?:[ #%=*!-]|$)|// |```)")
# A quote inside quotes is doubled, or has a backslash before it as R's write.table has it.
_WORD = re.compile(r'"((?:[^"]|"")*|(?:\\"|[^"])*)"(?=[ \t]|$)|([^ \t]+)')
_QUOTED = re.compile(r'(?<![^ \t,;|])"(?:[^"]|"")*+"(?![^ \t,;|])')
_MILLIONS = re.compile(r"\d{1,3}( \d{3}){2,}")  # one number, with spaces between its thousands
_ATTRIBUTES = re.compile(r"[ \t]\{(?:['\"].*)?\}[ \t]*$")
_WEIGHT = re.compile(r"['\"]weight['\"]: *(?:np\.\w+\()?([^,)}]+)")


def _own_csv_module() -> ModuleType:
    """Load a private copy of the standard CSV parser, to raise its limit on a cell's length for knockon alone."""
    spec = importlib.util.find_spec("_csv")
    assert spec is not None
    assert spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(MAX_LINE)
    return module


csv = _own_csv_module()


@dataclass(frozen=True)
class Dialect:
    """The rules by which a text's lines split into cells.

    With `marks_comment`, any line that starts with # or % is a comment, not only one with a space after it.
    `quotes_firsts` says that every line starts with a quoted cell.
    """

    delimiter: str
    marks_comment: bool = False
    quotes_firsts: bool = False

    def is_comment(self, line: str) -> bool:
        return bool(_PLAIN_COMMENT.match(line)) or (self.marks_comment and line.lstrip(" ").startswith(("#", "%")))

    def cells(self, lines: Iterator[str]) -> list[str]:
        """Read one row from the lines, and return its cells. It takes more than one line only to close a quote."""
        if self.delimiter == SPACES:
            return _words(next(lines).rstrip("\n"))
        record = next(csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True))
        return [cell.strip(BLANKS) for cell in record]

    def split(self, line: str) -> list[str]:
        return self.cells(iter([line]))


def _words(line: str) -> list[str]:
    """Split a line at spaces and tabs, keeping quoted cells whole. A line without quotes loses any final comment."""
    # NetworkX ends each edge with a dict of its attributes.
    attributes = _ATTRIBUTES.search(line) if line.rstrip().endswith("}") else None
    if attributes:
        return _words(line[: attributes.start()]) + _WEIGHT.findall(attributes[0])[:1]
    if '"' in line:
        return [(bare or re.sub(r'["\\]"', '"', quoted)).strip(BLANKS) for quoted, bare in _WORD.findall(line)]
    uncommented = re.sub(r"[ \t]#(?: .*)?$", "", line)
    return [word for word in uncommented.replace("\t", " ").strip(BLANKS).split(" ") if word]


def sniff(lines: Sequence[str], delimiter: str | None) -> Dialect:
    """Guess the dialect from a text's first lines: the delimiter, unless one is given, and what marks a comment."""
    lines = [line for line in lines if line.strip(BLANKS) and not _PLAIN_COMMENT.match(line)]
    unmarked = [line for line in lines if not line.lstrip(" ").startswith(("#", "%"))]
    dialect = Dialect(delimiter or _delimiter(unmarked or lines))
    if not unmarked:
        return dialect
    # "#python,#java" is an edge between hashtags; "#1,2" among numbers, or "#made by hand", is a comment.
    rows = [dialect.split(line) for line in unmarked]
    numbered = 2 * sum(bool(row) and is_numeral(row[0]) for row in rows) >= len(rows)
    widths = set(map(len, rows))
    marked = set(lines) - set(unmarked)
    fitting = any(len(dialect.split(line)) in widths for line in marked)
    quotes_firsts = all(line.startswith('"') for line in unmarked)
    return replace(dialect, marks_comment=numbered or (bool(marked) and not fitting), quotes_firsts=quotes_firsts)


def _delimiter(lines: Sequence[str]) -> str:
    """Return the tab, semicolon, comma or bar that splits the most lines into equally many cells; or else SPACES."""
    # What stands within quotes says nothing of the delimiter.
    lines = [_QUOTED.sub('"x"', line[:_SNIFFED_LENGTH]) for line in lines[:_SNIFFED_LINES]]
    words = [_words(line) for line in lines]
    best = SPACES
    most_alike = 0
    for delimiter in "\t;,|":
        rows = [Dialect(delimiter).split(line) for line in lines]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths or 2 * widths.total() < len(rows) - min(_SPARE_TITLES, len(rows) // 2):
            continue
        width, alike = widths.most_common(1)[0]
        if alike > most_alike and not _is_spaced(delimiter, width, rows, words):
            best = delimiter
            most_alike = alike
    return best


def _is_spaced(delimiter: str, width: int, rows: list[list[str]], words: list[list[str]]) -> bool:
    """Tell whether spaces separate the cells, although `delimiter` splits the lines evenly.

    For example, "a b 0,5" has a decimal comma, and "1<tab>2 3" mixes blanks.
    """
    if delimiter == ",":
        inside_numbers = all(is_numeral(word) for row in words for word in row if "," in word)
        with_comma = [row for row in words if any("," in word for word in row)]
        return inside_numbers and all(len(row) > width and "," not in row[0] + row[1] for row in with_comma)
    if delimiter == "\t":
        body = slice(1 if len(rows) > 1 else 0, None)  # the first of several rows may be a header
        numeric = all(is_numeral(word) for row in words[body] for word in row)
        return numeric and any(" " in cell and not _MILLIONS.fullmatch(cell) for row in rows[body] for cell in row)
    return False
