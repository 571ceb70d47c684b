import contextvars
import csv
import io
import math
import os
import re
import shutil
import subprocess
import sys
import warnings
from dataclasses import replace
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

import knockon

ROOT = Path(__file__).parent.parent
CIMPORT = {".py": r"cimports\.knockon\._kernels\.([\w.]+)", ".pxd": r"knockon\._kernels\.([\w.]+) cimport"}
os.environ["MPLBACKEND"] = "agg"
os.environ["LANGUAGE"] = "en"  # which outranks the rest of the developer's locale
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_sessionstart():
    """Refuse to test a binary that is older than its source, or a fast one in place of the checked one."""
    built = Path(knockon.__file__).parent / "_kernels"
    if os.environ.get("KNOCKON_CHECKED") == "1" and "checked" not in built.parts:
        pytest.exit(f"{built} is not the bounds-checked build", 1)
    if stale := stale_kernels(ROOT / "src/knockon/_kernels", built):
        pytest.exit(f"{stale[0]} is older than its sources: run `make test`", 1)


def stale_kernels(sources, built):
    """The kernels that were compiled before their own source, or a .pxd file that it imports, last changed."""
    stale = []
    for source in sorted(sources.rglob("*.py")):
        binary = built / source.relative_to(sources).with_suffix(EXTENSION_SUFFIXES[0])
        changed = max(part.stat().st_mtime for part in parts_of(source, sources))
        if binary.exists() and binary.stat().st_mtime < changed - 1:
            stale.append(source.stem)
    return stale


def parts_of(source, sources):
    """A source file, its own .pxd file, and those that they import, directly or through one another."""
    parts, pending = set(), [source, source.with_suffix(".pxd")]
    while pending:
        part = pending.pop()
        if part.exists() and part not in parts:
            parts.add(part)
            imported = re.findall(CIMPORT[part.suffix], part.read_text(encoding="utf-8"))
            pending += [sources / f"{name.replace('.', '/')}.pxd" for name in imported]
    return parts


@pytest.fixture
def process():
    """Run `python -m knockon` as a process of its own."""

    def run(*arguments, stdin=b"", **options):
        command = [sys.executable, "-m", "knockon", *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, timeout=120, **options)

    return run


@pytest.fixture
def command(capfd, tmp_path, monkeypatch):
    """Run a command in this process, in a scratch folder: its rows of CSV and its stderr. Bad input raises.

    It is for English: another language would stay in the commands' help for the rest of the process.
    """
    from knockon.cli.app import run

    def invoke(*arguments):
        status = contextvars.copy_context().run(run, [str(argument) for argument in arguments])
        out, err = capfd.readouterr()
        return SimpleNamespace(status=status, out=out, err=err, rows=list(csv.reader(io.StringIO(out))))

    monkeypatch.chdir(tmp_path)
    return invoke


@pytest.fixture(params=["single runs", "tossing words", "counting words"])
def kernel(request, monkeypatch):
    """Overrule the pilot, and run the test on each kind of kernel that a model may have. Gives whether it is words."""
    from knockon.networks.models import independent
    from knockon.networks.simulation import each, experiment

    def overruled(model, setting, *_):
        has_words = math.isfinite(model.least_sharing)
        return replace(setting, by_words=has_words and by_words)

    def overruled_for_each(model, setting, _):
        return replace(setting, by_words=by_words) if model.offers_worlds else overruled(model, setting)

    by_words = request.param != "single runs"
    monkeypatch.setattr(experiment, "piloted", overruled)
    monkeypatch.setattr(each, "piloted_for_each", overruled_for_each)
    monkeypatch.setattr(independent, "_COUNTED_DEGREE", 0 if request.param == "counting words" else math.inf)
    return by_words


@pytest.fixture
def saved(tmp_path):
    """Write text or bytes to a scratch file."""

    def save(content, name="input.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def noticed():
    """Call a function, and give its result with the text of all its notices."""

    def call(function, *arguments, **options):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", knockon.Notice)
            result = function(*arguments, **options)
        return result, "\n".join(str(warning.message) for warning in caught)

    return call


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """Work in a scratch folder that holds examples/, with the knockon command on the path."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
