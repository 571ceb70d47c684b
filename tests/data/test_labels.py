"""Every way of looking up labels agrees with a dict."""

import random

import pytest

from knockon import InputError
from knockon._data.columns import as_column
from knockon._data.labels.interning import intern


def labels_of(values):
    return intern([as_column(values)])[0]


@pytest.mark.parametrize("count", [1, 3, 300])
@pytest.mark.parametrize(
    "label",
    [int, str, "p{}".format, lambda number: number * 10**9, lambda number: (number,)],
    ids=["integers", "digits", "text", "scattered integers", "tuples"],
)
def test_find(label, count):
    rng = random.Random(count)
    labels = labels_of([label(number) for number in range(10, 600, 2)])
    ids = {value: at for at, value in enumerate(labels.array.tolist())}
    for _ in range(15):  # the method changes after several searches
        wanted = [label(rng.randrange(620)) for _ in range(count)]
        assert labels.find(as_column(wanted)).tolist() == [ids.get(value, -1) for value in wanted]


@pytest.mark.parametrize(
    ("known", "wanted", "ending"),
    [
        (["Ana", "Bea"], ["ana"], "here; did you mean 'Ana'?"),
        (["Ana", "Beatriz"], ["Beatrix", "x"], "(nor is 1 more); did you mean 'Beatriz'?"),
        (["Ana Ruiz y Picasso"], ["Ruiz", "x", "y"], "(nor are 2 more); did you mean 'Ana Ruiz y Picasso'?"),
        ([7, 8], ["007"], "did you mean 7? It is of type int."),
        ([100, 1000], [1001], "the labels run from 100 to 1000"),
        (["m", "z", "a", "k"], ["999"], "the labels are 'a', 'k', 'm' and 1 more"),
    ],
)
def test_an_unknown_label_gets_a_suggestion(known, wanted, ending):
    with pytest.raises(InputError) as caught:
        labels_of(known).require(wanted, "node", "here")
    assert str(caught.value).endswith(ending)
