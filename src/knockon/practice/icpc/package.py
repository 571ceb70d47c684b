"""The files of a problem package: statements, tests, a validator and submissions."""

import os
import re
import tomllib
import uuid
from importlib.resources import files
from pathlib import Path

from knockon._language import LANGUAGES, tr
from knockon._support.arguments import speaking
from knockon.contest.problems import solve
from knockon.errors import InputError
from knockon.practice.limits import LIMITS
from knockon.practice.statements.rendering import as_latex
from knockon.practice.suite import SAMPLE, recipes

_SHEBANG = "#!/usr/bin/env python3\n"  # by which judges tell Python 3 from Python 2
_SHORT_NAME = "[a-z0-9]+"  # the general requirements of the problem package format allow a folder no other name


def check_short_name(folder: str | os.PathLike[str], problem: str) -> None:
    """Raise InputError if a judge would refuse the folder's name, which is the problem's short name."""
    name = Path(os.path.abspath(folder)).name
    if not re.fullmatch(_SHORT_NAME, name):
        allowed = "".join(re.findall(_SHORT_NAME, name.lower())) or problem
        cause = tr("a judge would refuse the name {!r}; use only the letters a-z and digits, as in {!r}", name, allowed)
        raise InputError(cause, os.fspath(folder))


def package_files(problem: str, solution: str, rng: int, framing: str) -> dict[str, bytes]:
    """Make every file of a problem package, and return each one's content by its path within the package."""
    about = tomllib.loads(_part("problems.toml"))[problem]
    identity = uuid.uuid5(uuid.NAMESPACE_URL, f"knockon:{problem}")
    validator = _part("validate.py").replace("PROBLEM", problem).replace("FRAMING", framing)
    texts = {
        "problem.yaml": _part("problem.yaml").format(name=problem.capitalize(), uuid=identity, source=about["source"]),
        "domjudge-problem.ini": f"timelimit = {LIMITS[problem].seconds:g}\n",
        "input_validators/validate.py": _SHEBANG + validator,
        "submissions/accepted/solution.py": _SHEBANG + solution,
    }
    for path, mistake in about["submissions"].items():
        texts[f"submissions/{path}"] = _SHEBANG + solution.replace(mistake["right"], mistake["wrong"])
    for lang in LANGUAGES:
        with speaking(lang):
            texts[f"problem_statement/problem.{lang}.tex"] = as_latex(problem, framing)
    contents = {path: text.encode() for path, text in texts.items()}
    seen = set()
    for number, recipe in enumerate(recipes(problem, rng, framing, many_small=False), 1):
        text = recipe.make().text()
        if text not in seen:
            seen.add(text)
            group = "sample" if recipe.shape == SAMPLE else "secret"
            stem = f"data/{group}/{number:02}-{recipe.shape}-{recipe.size}"
            contents |= {f"{stem}.in": text, f"{stem}.ans": solve(problem, text)}
    return contents


def _part(name: str) -> str:
    """Read one of the fixed files in parts/."""
    return files("knockon.practice.icpc.parts").joinpath(name).read_text(encoding="utf-8")
