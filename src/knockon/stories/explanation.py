"""`explain`, which reads a contest input and hands it to the story of its problem."""

import io

from knockon._support.arguments import speaking
from knockon.contest.numbers import ContestNumbers
from knockon.contest.problems import input_bytes, problem_named
from knockon.stories.knockout import KnockoutStory
from knockon.stories.rumor import RumorStory
from knockon.stories.slowdown import SlowdownStory

Story = RumorStory | SlowdownStory | KnockoutStory
_STORIES: dict[str, type[Story]] = {"rumor": RumorStory, "slowdown": SlowdownStory, "knockout": KnockoutStory}


def explain(problem: str, data: str | bytes, why: int | str | None = None, *, lang: str | None = None) -> str:
    r"""Tell the story of a contest input's answer; for a large input, a summary.

    Parameters
    ----------
    problem
        "rumor", "slowdown" or "knockout".
    data
        The input itself, as `solve` takes it.
    why
        The number of one person, cow or player to ask about. "2:5" is player 5 of knockout's second case.
    lang
        "es" for Spanish. By default, it is in English, whatever the locale.

    Returns
    -------
    str
        Lines of text, each with its line end.

    Notes
    -----
    It solves the whole input, and then takes about linear time for each of the few items that it tells of.

    Examples
    --------
    >>> print(explain("slowdown", "2\n1 2\n1\n2\n", why=2), end="")
    Cow 2 walks 1 -> 2 and slows down 1 time, for cow 1 in pasture 1.
    """
    with speaking(lang):
        return read_story(problem, input_bytes(data), None, why).text()


def read_story(problem: str, data: bytes, source: str | None, why: int | str | None) -> Story:
    """Validate an input, which errors will call `source`, for its story to be told or drawn."""
    story = _STORIES[problem_named(problem)]
    numbers = ContestNumbers(io.BytesIO(data), source)
    question = None if why is None else str(why)
    return story(numbers, question)
