import doctest
import importlib
import pkgutil

import pytest

import knockon

MODULES = [
    module.name for module in pkgutil.walk_packages(knockon.__path__, "knockon.") if "._kernels" not in module.name
]


@pytest.mark.parametrize("name", MODULES)
def test_docstring_examples(name):
    assert doctest.testmod(importlib.import_module(name)).failed == 0


def test_every_public_name_loads():
    assert all(getattr(knockon, name).__doc__ for name in knockon.__all__)
