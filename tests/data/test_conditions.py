"""The conditions = and != of `where`, which compare what cells mean, in every kind of table."""

from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pytest

from knockon import InputError, Notice, rank, read_network, read_results, spread

pytestmark = pytest.mark.filterwarnings("ignore::knockon.Notice")
LONG = 10**18


def matches(cells):
    """Player i wins the match in row i."""
    rows = range(len(cells))
    return {"winner": [f"w{row}" for row in rows], "loser": [f"l{row}" for row in rows], "x": cells}


def kept(table, where):
    return sorted(int(player[1:]) for player in rank(table, where=where).players if player[0] == "w")


def as_file(saved, cells):
    lines = [";".join(row) for row in zip(*matches(cells).values(), strict=True)]
    return read_results(saved("\n".join(["winner;loser;x", *lines])))


@pytest.mark.parametrize("is_file", [False, True])
@pytest.mark.parametrize(
    ("cells", "where", "rows"),
    [
        ("1|1.0|0.0|1e+00|10", "x=1", [0, 1, 3]),
        ("1|0.0||NA|0|-0|2", "x!=0", [0, 6]),
        ("1,0|0,0|0,5|1", "x=1", [0, 3]),
        ("1,0|0,0|0,5|1", "x=0.5", [2]),
        ("1.0|0.50", "x=0,5", [1]),
        ("\uff11|2", "x=1", [0]),
        ("0%|5%", "x!=0", [1]),
        ("1|1.0|Final", "x=1", [0, 1]),
        ("2021||2022", "x!=2022", [0]),
        ("007|7|7.0", "x=007", [0]),
        ("007|7|7.0", "x=7", [1, 2]),
        (f"{LONG}|{LONG + 1}", f"x={LONG + 1}", [1]),
        ("20|2E1", "x=20", [0]),
        ("1/2|2/4|0.5", "x=1/2", [0]),
        ("1.1|1.10", 'x="1.10"', [1]),
        ("TRUE|False|yes|1|", "x=true", [0, 2, 3]),
        ("TRUE|FALSE|", "x!=0", [0]),
        ("yes|no|", "x!=no", [0]),
        ("yes|no|", "x!=yes", [1, 2]),
        ("1||", "x!=1", [1, 2]),
        ("NO|SE|", "x!=NO", [1, 2]),
        ("friend|Friend| FRIEND |kin", "x=friend", [0, 1, 2]),
        ("Group  A|group a|Group B", "x=Group A", [0, 1]),
        ("cancelled|Cancelled||late", "x!=cancelled", [2, 3]),
        ("Aa|aa|AA", 'x="aa"', [1]),
        ("NA|EU|", "x=NA", [0]),
        ("NA|EU|", "x!=EU", [0, 2]),
        ("1||NA", "x=", [1, 2]),
        ("1||NA", "x!=", [0]),
        ("1||NA", "x!=NA", [0]),
        ("2024-01-31|2024-01-31 18:00|2024-02-01", "x=2024-01-31", [0, 1]),
        ("31/01/2024 18:00|01/02/2024 09:00", "x!=2024-01-31", [1]),
        ("31/01/2024 18:00|01/02/2024 09:00|", "x>=01/02/2024", [1]),
        ("31/01/2024 18:00|01/02/2024 09:00", "x<=2024-01-31", [0]),
        ("31/01/2024 18:00|01/02/2024 09:00", "x<=2024-01", [0]),
        ("31/01/2024 18:00|01/02/2024 09:00", "x=31/01/2024", [0]),
        ("2024-01-31T23:30-05:00|2024-02-01T00:30+09:00", "x>=2024-02-01", [1]),
        ("2024-01-31T23:30-05:00|2024-02-01T00:30+09:00", "x>=2024-02-01T00:00Z", [0]),
        ("28/06/2021|01/07/2021|03/07/2021", ["x>=2021-07-01", "x<2021-07-02"], [1]),
        ("2024-01-31|2024-02-01", "x>=20240201", [1]),
        ("9:05 AM|1:00 PM", "x>12:00", [1]),
        ("11/2023|2/2024", "x>12/2023", [1]),
    ],
)
def test_cells_match_by_what_they_mean(saved, is_file, cells, where, rows):
    table = as_file(saved, cells.split("|")) if is_file else matches(cells.split("|"))
    assert kept(table, where) == rows


@pytest.mark.parametrize(("where", "rows"), [("x=1200", [0, 1]), ("x=1.200", [0, 1]), ("x=1.2", [2])])
def test_thousands_follow_the_mark_of_the_file(saved, where, rows):
    assert kept(as_file(saved, ["1.200", "1200", "1,2"]), where) == rows


@pytest.mark.parametrize("library", [pd, pl])
@pytest.mark.parametrize(
    ("cells", "where", "rows"),
    [
        ([1.0, 0.0, None], "x!=0", [0]),
        ([1.0, 0.0, None], {"x": True}, [0]),
        ([1.0, 0.0, None], {"x": None}, [2]),
        ([True, False, None], {"x": 1}, [0]),
        ([True, False, None], "x!=false", [0]),
        ([1, 2, 3], {"x": np.array([1.0, 3.0])}, [0, 2]),
        (np.float32([0.1, 0.2]), {"x": 0.1}, [0]),
        (["None", None], {"x": "None"}, [0]),
        ([date(2024, 1, 31), date(2024, 2, 1)], {"x": date(2024, 2, 1)}, [1]),
    ],
)
def test_typed_columns(library, cells, where, rows):
    assert kept(library.DataFrame(matches(cells)), where) == rows


@pytest.mark.parametrize("ties", [[1.0, 0.0, None, 1.0], [True, False, None, True]])
@pytest.mark.parametrize("where", ["tie!=0", "tie=1", "tie=TRUE"])
@pytest.mark.parametrize("suffix", ["csv", "parquet", "json", "xlsx"])
def test_every_kind_of_file_gives_the_same_edges(tmp_path, ties, where, suffix):
    table = pd.DataFrame({"source": list("aaaa"), "target": list("bcde"), "tie": ties})
    path = tmp_path / f"ties.{suffix}"
    if suffix == "json":
        table.to_json(path, orient="records")
    else:
        getattr(table, "to_excel" if suffix == "xlsx" else f"to_{suffix}")(path, index=False)
    assert spread(read_network(path, where=where), ["a"], count=1).rounds.tolist() == [0, 1, -1, -1, 1]


@pytest.mark.parametrize(
    ("cells", "where", "cause"),
    [
        ("T|F", "x!=0", "its values are 'T', 'F'; write the value as the column does"),
        ("01|02", "x!=1", "write the value as the column does"),
        ("0|5", "x!=false", "write the value as the column does"),
        ("02/01/2024|01/02/2024", "x!=2024-01-02", "day or the month first; pass date_format="),
        ("15012024|03022024", "x>=01022024", "may be a date or a number"),
        ("15012024|03022024", "x>=20240201", "may be a date or a number"),
        ("2024-01-31|2024-02-01", "x>=09:30", "must be a date"),
        ("007|008", "x=7", "its values are '007'"),
        ("Aa|aa", "x=aa", "one value or several; put each that you mean in quotes"),
        ("xKq3|XkQ3", "x!=xKq3", "one value or several"),
    ],
)
def test_a_doubt_stops_the_run(cells, where, cause):
    with pytest.raises(InputError, match=cause):
        kept(matches(cells.split("|")), where)


def test_a_value_that_no_row_holds_leaves_out_nothing():
    with pytest.warns(Notice, match="no row left has x=0"):
        assert kept(matches(["1", "2"]), "x!=0") == [0, 1]
