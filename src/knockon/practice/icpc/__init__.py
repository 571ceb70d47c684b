"""A problem package in the legacy ICPC format, which DOMjudge and Kattis load. parts/ holds its fixed files."""

import uuid
from importlib.resources import files
from typing import NamedTuple

from knockon.contest import solve
from knockon.practice.limits import LIMITS
from knockon.practice.suite import SAMPLE, recipes

_AMPLE_MEGABYTES = 1024  # the original limits leave no room for a Python interpreter


class _About(NamedTuple):
    """The wrong submission is the solution, with the text `right` replaced by `wrong`."""

    source: str
    mistake: str
    right: str
    wrong: str


_ABOUT = {
    "rumor": _About("UCPC 2020 preliminary", "rounds_down", "(len(others) + 1) // 2", "len(others) // 2"),
    "slowdown": _About(
        "USACO February 2010 Gold", "counts_herself", "passed = start[pasture], 0", "passed = start[pasture], 1"
    ),
    "knockout": _About("ICPC East Central North America 2002", "direct_wins", "+= below[loser] + 1", "+= 1"),
}


def package_files(problem: str, solution: str, rng: int) -> dict[str, bytes]:
    """Each file's content, by its path within the package."""
    about = _ABOUT[problem]
    texts = {
        "problem.yaml": _settings(problem, about),
        "domjudge-problem.ini": f"timelimit = {LIMITS[problem].seconds:g}\n",
        "problem_statement/problem.en.tex": _part(f"{problem}.en.tex"),
        "problem_statement/problem.es.tex": _part(f"{problem}.es.tex"),
        "input_validators/validate.py": _script(_part("validate.py").replace('"PROBLEM"', f'"{problem}"')),
        "submissions/accepted/solution.py": _script(solution),
        f"submissions/wrong_answer/{about.mistake}.py": _script(solution.replace(about.right, about.wrong)),
        "submissions/time_limit_exceeded/slow.py": _script(_part(f"slow_{problem}.py")),
    }
    contents = {path: text.encode() for path, text in texts.items()}
    seen = set()
    for number, recipe in enumerate(recipes(problem, rng, "eof", many_small=False), 1):
        text = recipe.make().text()
        if text not in seen:
            seen.add(text)
            stem = f"data/{'sample' if recipe.shape == SAMPLE else 'secret'}/{number:02}-{recipe.shape}-{recipe.size}"
            contents |= {f"{stem}.in": text, f"{stem}.ans": solve(problem, text)}
    return contents


def _settings(problem: str, about: _About) -> str:
    lines = [
        f"name: {problem.capitalize()}",
        f"uuid: {uuid.uuid5(uuid.NAMESPACE_URL, f'knockon:{problem}')}",
        f"source: {about.source}",
        "license: educational",
        f"rights_owner: {about.source}",
        "limits:",
        f"  memory: {_AMPLE_MEGABYTES}",
    ]
    return "".join(f"{line}\n" for line in lines)


def _part(name: str) -> str:
    return files("knockon.practice.icpc.parts").joinpath(name).read_text(encoding="utf-8")


def _script(source: str) -> str:
    """Judges tell Python 3 from Python 2 by the first line."""
    return f"#!/usr/bin/env python3\n{source}"
