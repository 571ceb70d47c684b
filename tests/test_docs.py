"""The `console` and `python` blocks of the README and docs run, and print what they show."""

import doctest
import os
import re
import subprocess
import sys
from collections import Counter

import pytest

import knockon
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def exit_status(shown):
    """What a command must return, given what the page shows it to print."""
    if re.search(r"^knockon: ", shown, re.M):
        return 2
    return 1 if re.search(r"^(Wrong answer|Runtime error|Time limit)", shown, re.M | re.I) else 0


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
def test_commands(page, clone):
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            done = subprocess.run(
                ["bash", "-o", "pipefail", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
            )
            assert done.stdout == shown, command
            assert done.returncode == exit_status(shown), command


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_python(page, clone):
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "python")), {}, page.name, None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
    assert result.attempted > 0
    assert result.failed == 0


def test_the_reference_is_up_to_date():
    fresh = subprocess.run(
        [sys.executable, "-X", "utf8", ROOT / "scripts/reference.py"], capture_output=True, check=True
    )
    assert (ROOT / "docs/reference.md").read_bytes().splitlines() == fresh.stdout.splitlines(), "run `make reference`"


def test_the_reference_has_every_public_name():
    headings = re.findall(r"^## knockon\.(.*)", (ROOT / "docs/reference.md").read_text(encoding="utf-8"), re.M)
    public = {*knockon.__all__, *(f"practice.{name}" for name in knockon.practice.__all__)}
    assert sorted(headings) == sorted(public - {"practice"})


def anchors(page):
    """As GitHub makes them from the headings. A repeated one gets a number."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {*counts, *(f"{anchor}-{number}" for anchor, count in counts.items() for number in range(1, count))}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CONTRIBUTING.md"], ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), (name, anchor)


def test_the_manual_lists_every_page():
    listed = re.findall(r"\]\((\w+\.md)", (ROOT / "docs/README.md").read_text(encoding="utf-8"))
    assert {*listed, "README.md"} == {page.name for page in PAGES}
