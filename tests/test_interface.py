"""What was released keeps working. released.txt lists the interface of the release, less what CHANGELOG.md names."""

import inspect
import re

import knockon
from tests.conftest import ROOT
from tests.interface import EXAMPLES, facts


def test_the_released_interface_is_still_there(command, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    released = (ROOT / "tests/released.txt").read_text(encoding="utf-8").splitlines()
    present = set(facts(lambda *arguments: command(*arguments).out))
    assert released
    assert [fact for fact in released if fact not in present] == []


def test_every_type_that_is_returned_is_public():
    public = [getattr(module, name) for module in (knockon, knockon.practice) for name in module.__all__]
    methods = [getattr(kind, name) for kind in public if inspect.isclass(kind) for name in dir(kind) if name[0] != "_"]
    returned = {inspect.signature(one).return_annotation for one in [*public, *methods] if inspect.isfunction(one)}
    ours = {kind for kind in returned if inspect.isclass(kind) and kind.__module__.startswith("knockon")}
    assert knockon.Result in ours
    assert [kind for kind in ours if kind not in public] == []


def test_type_checkers_see_the_same_names():
    names = re.findall(r" import (\w+) as \1$", inspect.getsource(knockon), re.M)
    assert sorted(names) == knockon.__all__
