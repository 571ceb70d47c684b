"""A problem's statement as LaTeX for a package, or as plain text for a terminal."""

import re
from importlib.resources import files

from knockon._language import tr
from knockon.contest.problems import solve
from knockon.practice.limits import FRAMINGS
from knockon.practice.suite import samples

_SYMBOLS = {r"\le": "<=", r"\,": " ", "$": ""}
_FRAMING_WORDS = {
    "eof": "The file ends after the last case.",
    "zero": "A line with $0$ follows the last case.",
    "count": "A line with the number of cases comes before them.",
}


def as_latex(problem: str, framing: str) -> str:
    """Return the statement as LaTeX in the current language, with the sentence that says how the cases end."""
    source = files("knockon.practice.statements").joinpath(tr("{}.en.tex", problem)).read_text(encoding="utf-8")
    return source.replace("FRAMING", tr(_FRAMING_WORDS[framing]))


def as_text(problem: str) -> str:
    """Return the statement as plain text, followed by its sample inputs and outputs."""
    text = re.sub(r"\\[a-z*]+\{(.*)\}", r"\1", as_latex(problem, FRAMINGS[0]))  # a command leaves its argument
    for symbol, plain in _SYMBOLS.items():
        text = text.replace(symbol, plain)
    for number, sample in enumerate(samples(problem, FRAMINGS[0]), 1):
        given = sample.make().text().decode()
        text += tr("\nSample input {0}\n\n{1}\nSample output {0}\n\n{2}", number, given, solve(problem, given))
    return text
