"""Pieces of messages and explanations. Contest input comes through here, so it imports nothing slow."""

from _contextvars import ContextVar

from knockon._language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

_CONTROL_CODES = (*range(32), *range(127, 160))
_SPELT_OUT = {code: repr(chr(code))[1:-1] for code in _CONTROL_CODES}
_LONGEST_NAME = 80  # characters; a longer one is more likely a misread line than a name
_LONGEST_VALUE = 160  # characters; advice that names a column must stay whole, and a survey's headings are long
_DEEPEST_SHOWN = 2  # levels of a nested value, which shows a list of pairs
MOST_NAMES = 20
_LINE_WIDTH = 100
_UNBREAKABLE_SPACE = "\0"  # no printable text holds it
_FLAG_WITH_VALUE = r"--[a-z-]+ (?:'[^']*'|[^\s-]\S*)"
_OPPOSITE_FLAGS = {"directed": "--undirected", "header": "--no-header"}

names_flags = ContextVar("names_flags", default=False)  # whether messages name --flags rather than keywords


def option(keyword: str, value: object = None) -> str:
    """Name an argument in a message, with the value to give it, if any: as a keyword in Python, or else as a flag.

    Call it only when the message is made, since the answer depends on who is calling knockon.

    >>> option("random_seeds"), option("format", "edges"), option("header", False)
    ('`random_seeds`', "format='edges'", 'header=False')
    >>> token = names_flags.set(True)
    >>> option("random_seeds"), option("format", "edges"), option("header", False), option("decimal", ",")
    ('--random-seeds', '--format edges', '--no-header', '--decimal ,')
    >>> names_flags.reset(token)
    """
    if not names_flags.get():
        return f"`{keyword}`" if value is None else f"{keyword}={shown(value)}"
    import shlex

    flag = "--" + keyword.replace("_", "-")
    if value is None or value is True:
        return flag
    if value is False:
        return _OPPOSITE_FLAGS[keyword]
    values = value if isinstance(value, list) else [value]
    return " ".join(f"{flag} {shlex.quote(str(one))}" for one in values)


def shown(value: object) -> str:
    """Quote a value that the user gave, for a message. This is its repr, with most of a long one left out.

    >>> shown("a"), shown(list(range(1000)))
    ("'a'", '[0, 1, 2, 3, 4, 5, ...]')
    """
    import reprlib

    brief = reprlib.Repr()
    brief.maxlevel = _DEEPEST_SHOWN
    brief.maxstring = brief.maxother = _LONGEST_VALUE
    return brief.repr(value)


def phrased(*, in_python: str, on_command_line: str) -> str:
    """Choose between two wordings of some advice, by whether knockon was called from Python or the command line."""
    return on_command_line if names_flags.get() else in_python


def counted(count: int, singular: str, plural: str = "") -> str:
    """Write a count with its noun, in the singular or the plural, and in the current language.

    >>> counted(1, "edge"), counted(2000, "person", "people")
    ('1 edge', '2,000 people')
    """
    plural = plural or singular + "s"
    noun = singular if count == 1 else plural
    return tr("{:,} {}", count, tr(noun))


def listed(names: "Sequence[object]", most: int = 12) -> str:
    """Write up to `most` names in quotes, and say how many more there are.

    >>> listed(["a", "b", 3], most=2)
    "'a', 'b' and 1 more"
    """
    shown = ", ".join(repr(name)[:_LONGEST_NAME] for name in names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def described(value: object) -> str:
    """Name an object's type and its library, for a message.

    >>> from knockon import Notice
    >>> described(3), described(Notice())
    ('an object of type int', 'an object of type knockon.Notice')
    """
    kind = type(value)
    library = kind.__module__.partition(".")[0]
    name = kind.__name__ if library == "builtins" else f"{library}.{kind.__name__}"
    return f"an object of type {name}"


def printable(text: str) -> str:
    r"""Spell out the control characters in a text, so that a label cannot steer the terminal.

    >>> printable("a\x1b[31m")
    'a\\x1b[31m'
    """
    return text.translate(_SPELT_OUT)


def joined(items: "Sequence[object]", total: int | None = None) -> str:
    """Join the first few items with commas and "and". `total` also counts items that the caller has left out.

    >>> joined(["a"]), joined([1, 2, 3]), joined([1, 2], total=9)
    ('a', '1, 2 and 3', '1, 2 and 7 more')
    """
    words = [str(item) for item in items[:MOST_NAMES]]
    if total is None:
        total = len(items)
    if total > len(words):
        words.append(tr("{:,} more", total - len(words)))
    if len(words) < 2:
        return "".join(words)
    return tr("{} and {}", ", ".join(words[:-1]), words[-1])


def sentence(words: str) -> str:
    """Give some words a capital and a full stop.

    >>> sentence("class 8A is worst off")
    'Class 8A is worst off.'
    """
    return f"{words[:1].upper()}{words[1:]}."


def how_to_repeat(rng: int, was_timed: bool = False) -> str:
    """Return a summary's last sentence, for a result that depends on random numbers, and perhaps on the clock too."""
    if was_timed:
        return f"Time limited this search, so even {option('rng', rng)} may not repeat it."
    return f"To repeat this, pass {option('rng', rng)}."


def page(lines: "Iterable[str]") -> str:
    """Join lines into one text that is safe to print on a terminal, with a line end after each."""
    return "".join(printable(line) + "\n" for line in lines)


def wrapped(items: "Sequence[str]", indent: str = "  ") -> list[str]:
    """Join the items with commas and wrap them into indented lines, without breaking any item."""
    import textwrap

    text = ", ".join(printable(item).replace(" ", _UNBREAKABLE_SPACE) for item in items)
    lines = textwrap.wrap(text, _LINE_WIDTH, break_long_words=False, break_on_hyphens=False)
    return [indent + line.replace(_UNBREAKABLE_SPACE, " ") for line in lines]


def folded(text: str, width: int, whole: "Iterable[str]" = ()) -> str:
    """Wrap a printable text between words, and indent each line after the first.

    No line ends within a word, between a flag and its value, or within any of the `whole` texts.
    """
    import re
    import textwrap

    for part in [*whole, *re.findall(_FLAG_WITH_VALUE, text)]:
        text = text.replace(part, part.replace(" ", _UNBREAKABLE_SPACE))
    lines = textwrap.fill(text, width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
    return lines.replace(_UNBREAKABLE_SPACE, " ")


def missing_extra(extra: str, feature: str) -> ImportError:
    """Make the error that says how to install the optional dependencies that a feature needs."""
    return ImportError(tr('{0} needs the extra {1!r}: in a clone of knockon, run pip install ".[{1}]"', feature, extra))
