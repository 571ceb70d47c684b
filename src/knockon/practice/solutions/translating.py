"""A solution's source, with its comments in the current language."""

import re
from importlib.resources import files

from knockon._language import tr

# The text of the opening docstring, or of a comment. No solution has a # within a string.
REMARK = re.compile(r'''(?<=\A""")[^"]+|(?<=# ).+''')


def translated_source(problem: str) -> str:
    """Return the source of a problem's solution. Its code is the same in every language."""
    source = files("knockon.practice.solutions").joinpath(f"{problem}.py").read_text(encoding="utf-8")
    return REMARK.sub(lambda remark: tr(remark[0]), source)
