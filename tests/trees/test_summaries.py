"""What a walk says of itself, in words and in its picture."""

import pytest
from matplotlib import pyplot

from knockon import plot, walk

RIVER = {"node": ["sea", "mill", "lake", "pond"], "parent": [None, "sea", "mill", "sea"], "km": [1000.5, 2, 3.25, 1]}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"sum": "km"}, "The path from the root to 'lake' has the largest total of 'km': 1,005.75. The tree has 4"),
        ({"count": True, "subtree": True}, "The branch that starts at 'sea' has the most nodes: 4."),
        ({"count": True, "sum": "km", "tips": True}, "most nodes: 3. The tree has 4 nodes, and the table lists its 2"),
        ({"marks": ["mill"]}, "'mill' has the most marks: 1, level with 1 other."),
        ({"marks": {"pond": 2.5}}, "'pond' has the greatest weight of marks: 2.5."),
        ({"arrivals": ["mill", "sea", "lake"]}, "root: 2. Of the 3 arrivals, 2 pass nothing."),
        ({"arrivals": {"sea": 5, "lake": 1}}, "'lake' passes the greatest weight of earlier arrivals"),
        ({"arrivals": ["lake", "pond"]}, "None of the 2 arrivals passes anything"),
        ({"arrivals": ["lake"]}, "only 1 arrival"),
        ({"arrivals": []}, "Nothing arrives."),
    ],
)
def test_the_summary_says_what_was_measured(options, words):
    assert words in walk(RIVER, **options).summary()


def test_kept_cells_follow_the_name_in_a_picture():
    table = RIVER | {"owner": ["", "Ana", "W" * 99, ""], "built": [None, 1950, 1961, None]}
    ax = plot(walk(table, count=True, subtree=True, keep=["owner", "built"]))
    pyplot.close(ax.figure)
    labels = {text.get_text() for text in ax.texts}
    assert {"sea: 4", "mill (Ana, 1950): 2"} <= labels
    assert any(text.startswith("lake (WWW") and text.endswith("…, 1961): 1") for text in labels)
