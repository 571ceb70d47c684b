import datetime
import random
from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from knockon import InputError, Network, exposure, spread
from tests.inputs import REPEATS_ARE_MEANT, arcs_of

pytestmark = REPEATS_ARE_MEANT
PATH = [("a", "b"), ("b", "c")]


@pytest.mark.parametrize("seed", range(12))
def test_against_counting(seed):
    rng = random.Random(seed)
    edges = [(*rng.sample(range(12), 2), rng.choice([0.1, 0.2, 3])) for _ in range(30)]
    network = Network.from_edges(edges, nodes=range(13), directed=seed % 2, weight=seed % 4 > 1)
    times = {node: rng.choice([-3, 0, 2.5, 2.5, 40]) for node in rng.sample(range(13), 9)}
    result = exposure(network, times)
    for node in range(13):
        heard = {source: weight for (source, target), weight in arcs_of(network).items() if target == node}
        seen = sum(weight for source, weight in heard.items() if times.get(source, np.inf) < times.get(node, np.inf))
        assert result.exposures[node] == float(seen)
        share = float(Fraction(seen) / (sum(heard.values()) or 1)) if node in times else np.nan
        assert result.thresholds[node] == pytest.approx(share, nan_ok=True)
        assert network.in_degrees[node] == len(heard)
    assert result.adopters == 9


@pytest.mark.parametrize("extension", ["csv", "json", "parquet"])
@pytest.mark.parametrize("weights", [False, True])
def test_thresholds_read_back_with_their_ties(command, saved, extension, weights):
    """Hub (k, d) has d neighbours, of whom k adopted before it."""
    hubs = [(k, d) for d in range(2, 14) for k in range(1, d)]
    arcs = [
        (f"n{other}", f"hub{k}-{d}", 1.00007 + other / 7)
        for k, d in hubs
        for other in [*range(k), *range(20, 20 + d - k)]
    ]
    network = saved(
        "source,target,w\n" + "".join(f"{source},{target},{weight:.6f}\n" for source, target, weight in arcs)
    )
    adopters = [f"n{other},1" for other in range(12)] + [f"hub{k}-{d},2" for k, d in hubs]
    people = saved("\n".join(["node,when", *adopters]), "people.csv")
    reading = [network, "--directed", *(["--weight", "w"] if weights else [])]
    command("exposure", *reading, "--nodes", people, "--adopted", "when", "-o", f"own.{extension}")
    replay = ["spread", *reading, "--thresholds", f"own.{extension}", "--seeds", ",".join(f"n{n}" for n in range(12))]
    assert {row[1] for row in command(*replay).rows if row[0].startswith("hub")} == {"1"}
    if not weights:
        assert {row[1] for row in command(*replay, "--more-than").rows if row[0].startswith("hub")} == {""}


def test_a_spreadsheets_fifteen_digits_keep_a_tie(command, saved):
    own = saved("node,threshold\nhub,0.666666666666667\n", "own.csv")
    rows = command("spread", saved("source,target\na,hub\nb,hub\nc,hub\n"), "--seeds", "a,b", "--thresholds", own).rows
    assert rows[-1] == ["hub", "1", "2", "2"]


def test_thresholds_serve_in_python():
    star = nx.star_graph(6)
    found = exposure(star, [2, 1, 1, 1, 1, 1, 3])
    assert spread(star, range(1, 6), threshold=found.thresholds).rounds[0] == 1


@pytest.mark.parametrize(
    "times",
    [
        ["2023-12-31", "2024-01-02", "2024-01-10"],
        ["31/12/2023", "2/1/2024", "10/01/2024"],
        ["12/31/23", "1/2/24", "1/10/24"],
        ["31.12.2023", "02.01.2024", "10.01.2024"],
        ["2023-12", "2024-02", "2024-10"],
        ["31 Dec 2023", "2 Jan 2024", "10 Jan 2024"],
        ["2024-01-02T09:00+02:00", "2024-01-02 08:00Z", "2024-01-02T08:00:01Z"],
        [datetime.date(2023, 12, 31), datetime.date(2024, 1, 2), datetime.datetime(2024, 1, 2, 9)],
        pd.Series(pd.to_datetime(["2023-12-31", "2024-01-02", "2024-01-10"]), list("abc")),
        ["9", "10", "10.5"],
        [2**58, 2**58 + 1, 2**58 + 2],
    ],
)
def test_times_of_any_kind(times):
    assert exposure(PATH, times).thresholds.tolist() == [0, 0.5, 1]


def test_a_doubt_about_the_day_and_month_is_refused():
    times = ["01/02/2024", "02/01/2024", None]
    with pytest.raises(InputError, match=r"day or the month first; pass date_format='%d/%m/%Y' or"):
        exposure(PATH, times)
    assert exposure(PATH, times, date_format="%d/%m/%Y").exposures.tolist() == [1, 0, 1]


def test_never():
    assert exposure(PATH, [1, "NA", "99.0"], never=99).to_dict()["adopted"] == [1, None, None]
    with pytest.raises(InputError, match="'soon' of node 'b' is not a number"):
        exposure(PATH, [1, "soon", 2])
    with pytest.raises(InputError, match="nobody has a time"):
        exposure(PATH, [None] * 3)
