"""Saying which notices a test earns."""

import re
import warnings
from contextlib import contextmanager

import pytest

from knockon import Notice


def allowing(*phrases):
    """Let one test pass over the notices that hold these phrases. Any other notice still fails it."""
    pattern = "|".join(map(re.escape, phrases))
    return pytest.mark.filterwarnings(f"ignore:.*({pattern}):knockon.Notice")


# For a test of random input, which may earn any notice.
allowing_any = pytest.mark.filterwarnings("ignore::knockon.Notice")


@contextmanager
def expecting(phrases):
    """Within this, there must be one notice for each phrase, and no other."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", Notice)
        yield
    notices = [str(warning.message) for warning in caught]
    assert len(notices) == len(phrases), notices
    assert [phrase for phrase in phrases if not any(phrase in notice for notice in notices)] == [], notices
