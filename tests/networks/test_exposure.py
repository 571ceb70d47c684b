import datetime
import json
import random
from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from knockon import InputError, Network, Notice, exposure, spread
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


@pytest.mark.parametrize("extension", ["csv", "json", "parquet", "xlsx"])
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
    command("exposure", *reading, "--nodes", people, "--adopted", "when", "--never", "", "-o", f"own.{extension}")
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
        ["11.2023", "01.2024", "10.2024"],
        ["11/2023", "1/2024", "10/2024"],
        ["11-2023", "1-2024", "10-2024"],
        ["Nov-2023", "Jan-2024", "Oct-2024"],
        ["1.2024", "2.2024", "10.2024"],
        [2023.09, 2023.1, 2023.11],
        [2023.12, 2023.25, 2023.5],
        [10.25, 11.1, 12.05],
        [202311, 202401, 202410],
        [20231231, 20240102, 20240110],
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


@pytest.mark.parametrize(
    ("times", "date_format"),
    [
        (["11.2023", "1.2024", "2.2024"], "%m.%Y"),
        ([11.2023, 1.2024, 2.2024], "%m.%Y"),
        (["11,2023", "1,2024", "2,2024"], "%m,%Y"),
        (["2023.2", "2023.11", "2024.1"], "%Y.%m"),
        (["2023.1", "2023.10", "2023.11"], "%Y.%m"),
        (["11.23", "01.24", "02.24"], "%m.%y"),
        (["112023", "012024", "022024"], "%m%Y"),
        (["31122023", "02012024", "10012024"], "%d%m%Y"),
        (["12312023", "01022024", "01102024"], "%m%d%Y"),
    ],
)
def test_dates_that_pass_for_numbers_in_another_order_are_refused(command, saved, times, date_format):
    people = saved(
        "node;when\n" + "".join(f"{node};{time}\n" for node, time in zip("abc", times, strict=True)), "p.csv"
    )
    arguments = ["exposure", saved("a b\nb c\n"), "--nodes", people, "--adopted", "when"]
    with pytest.raises(InputError, match=f"who came first; pass --date-format {date_format} or --date-format number"):
        command(*arguments)
    assert exposure(PATH, times, date_format=date_format).thresholds.tolist() == [0, 0.5, 1]
    as_numbers = command(*arguments, "--date-format", "number").rows[1:]
    assert [float(row[1]) for row in as_numbers] == [float(str(time).replace(",", ".")) for time in times]


def test_months_are_suspected_though_a_year_lost_its_zero():
    with pytest.raises(InputError, match="may be a date or a number"):
        exposure(PATH, [11.2019, 1.202, 2.2021])


@pytest.mark.parametrize(("yes", "no"), [(1, 0), ("1.0", "0.0"), (True, False), ("Yes", "no"), ("TRUE", "FALSE")])
@pytest.mark.parametrize("gap", [[], [None]])
def test_a_yes_or_no_is_no_time(yes, no, gap):
    flags = [yes] * 5 + [no] * 20 + gap
    with pytest.raises(InputError, match="whether each node adopted, but not when"):
        exposure(nx.path_graph(len(flags)), flags)


def test_zeros_and_ones_that_may_be_times():
    with pytest.raises(InputError, match="only 0 and 1"):
        exposure(PATH, [0, 1, None])
    times = [0, 1] * 20
    assert exposure(nx.path_graph(40), times, never="").thresholds.tolist() == times
    with pytest.warns(Notice, match="all who adopted have the same time"):
        assert exposure(nx.path_graph(40), times, never=0).adopters == 20


@pytest.mark.parametrize(
    ("times", "code"),
    [
        ([2004, 2006, 0, 2007], 0),
        ([2004, 2006, 9999, None], 9999),
        ([1, 2, 3, 99], 99),
        ([0, 1, 2, -1], -1),
        ([0.5, 1.5, 2, -999], -999),
        ([1, 2, 3, 0, 0], 0),
        ([20240105, 20240106, 0], 0),
        (["2024-01-05", "2024-01-06", "9999-12-31"], "9999-12-31"),
        (["2024-01-05", "2024-01-06", "0"], 0),
    ],
)
def test_a_code_for_never_is_asked_about(times, code):
    path = nx.path_graph(len(times))
    with pytest.raises(InputError, match=f"code for never; pass never='{code}'"):
        exposure(path, times)
    real = [time for time in times if time is not None and str(time) != str(code)]
    assert exposure(path, times, never=code).adopters == len(real)


@pytest.mark.parametrize("times", [[0, 1, 2, 3], [-2, -1, 0, 1], [96, 97, 98, 99], [0, 0, 1, 2, None], [40, 70, 99]])
def test_a_time_among_its_like_is_no_code(times):
    assert exposure(nx.path_graph(len(times)), times).adopters == len(times) - times.count(None)


def test_a_flag_coded_one_and_two_is_no_time():
    with pytest.raises(InputError, match="only 1 and 2"):
        exposure(nx.path_graph(20), [1, 2] * 10)


@pytest.mark.parametrize("weight", [[], ["--weight", "w"]])
def test_nominees_without_a_row_are_accounted_for(command, saved, weight):
    people = saved("node,when\na,1\nb,2\nc,\n", "people.csv")
    arguments = ["--directed", "--reverse", "--nodes", people, "--adopted", "when", *weight]
    inside = "source,target,w\nb,a,0.5\nb,c,0.5\n"
    summary = command("exposure", saved(inside), *arguments).err
    assert "mean threshold is 25%" in summary
    assert summary.endswith("1 node adopted before any neighbour.\n")
    summary = command("exposure", saved(inside + "b,x,0.25\nb,y,0.75\n"), *arguments).err
    assert "mean threshold is 12.5%" in summary
    assert summary.endswith("2 nodes with no row count as never adopting; without such nodes, the mean is 25%.\n")


READ_BACK = {
    "csv": lambda path: pd.read_csv(path)["adopted"],
    "tsv": lambda path: pd.read_csv(path, sep="\t")["adopted"],
    "parquet": lambda path: pd.read_parquet(path)["adopted"],
    "json": lambda path: [record["adopted"] for record in json.loads(path.read_text())],
    "graphml": lambda path: [time for _, time in nx.read_graphml(path).nodes(data="adopted")],
}


@pytest.mark.parametrize("extension", READ_BACK)
@pytest.mark.parametrize("time", ["7", "2.5", "2024-01-31", "2024-01-31T09:30:00", "2024-01-31T09:30:00.250000"])
def test_every_kind_of_time_in_every_format(command, saved, tmp_path, time, extension):
    people = saved(f"node,when\na,{time}\nb,\n", "people.csv")
    command("exposure", saved("a b\n"), "--nodes", people, "--adopted", "when", "-o", f"out.{extension}")
    written, never = READ_BACK[extension](tmp_path / f"out.{extension}")
    parse = pd.Timestamp if "-" in time else float
    assert parse(written) == parse(time)
    assert pd.isna(never)
