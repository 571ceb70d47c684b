"""The examples in docstrings run, and every public function explains itself."""

import doctest
import importlib
import inspect
import pkgutil
import re

import pytest
from matplotlib import pyplot

import knockon

MODULES = [
    module.name
    for module in pkgutil.walk_packages(knockon.__path__, "knockon.")
    if "._kernels" not in module.name and not module.name.endswith("__main__")
]
EXAMPLES = [
    test for name in MODULES for test in doctest.DocTestFinder().find(importlib.import_module(name)) if test.examples
]


def public_functions():
    """The functions, and the methods that take an argument."""
    for module in (knockon, knockon.practice):
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isfunction(value):
                yield value
            elif inspect.isclass(value) and not issubclass(value, Exception):
                members = [member for key, member in inspect.getmembers(value, inspect.isroutine) if key[0] != "_"]
                yield from (member for member in members if callable(member) and arguments_of(member))


def arguments_of(function):
    parameters = inspect.signature(function).parameters.values()
    return [parameter for parameter in parameters if parameter.name != "self"]


@pytest.mark.parametrize("test", EXAMPLES, ids=lambda test: test.name)
def test_docstring_example(test, clone):
    result = doctest.DocTestRunner().run(test, clear_globs=False)
    pyplot.close("all")
    assert (result.failed, result.attempted) == (0, len(test.examples))


@pytest.mark.parametrize("function", list(public_functions()), ids=lambda function: function.__qualname__)
def test_a_public_function_has_types_parameters_a_cost_and_an_example(function):
    _, *parts = re.split(r"^(\w+)\n-+\n", inspect.getdoc(function), flags=re.M)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    explained = re.findall(r"\w+", " ".join(re.findall(r"^\S.*", sections["Parameters"], re.M)))
    for parameter in arguments_of(function):
        assert parameter.name in explained or parameter.kind is parameter.VAR_KEYWORD
        assert not re.fullmatch(r"(typing\.)?Any( \| None)?", str(parameter.annotation))
    assert sections["Notes"].strip()
    assert ">>> " in sections["Examples"]


def test_every_public_name_loads():
    assert all(getattr(knockon, name).__doc__ for name in knockon.__all__)
