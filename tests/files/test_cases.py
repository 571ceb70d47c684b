"""One small file of each kind that people really have, with its right answer."""

import shlex
import tomllib
from pathlib import Path

import pytest

from knockon import InputError

FOLDER = Path(__file__).parent / "cases"
CASES = tomllib.loads((FOLDER / "cases.toml").read_text(encoding="utf-8"))["case"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["run"])
def test_case(command, monkeypatch, case):
    monkeypatch.chdir(FOLDER)
    arguments = shlex.split(case["run"])
    if "refused" in case:
        with pytest.raises(InputError) as caught:
            command(*arguments)
        assert [words for words in case["refused"] if words not in str(caught.value)] == []
        return
    result = command(*arguments)
    assert result.status == 0
    heading, *rows = result.rows
    for column, expected in case.get("expect", {}).items():
        printed = {row[0]: row[heading.index(column)] for row in rows}
        assert printed == {node: str(value) for node, value in expected.items()}
    messages = result.err.replace(arguments[1], "")
    assert [words for words in case.get("says", []) if words not in messages] == []
