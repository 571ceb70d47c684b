"""The ends, lengths, clocks and units of contacts, and the steps that an answer may rest on."""

from datetime import date, timedelta

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from knockon import InputError, Network, fit, read_network, spread, walk

pytestmark = pytest.mark.filterwarnings("ignore::knockon.Notice")
CHAIN = [("a", "b"), ("b", "c"), ("c", "d")]
# b and c are together from 10 to 90, so c hears from b and then tells d. Its contact with e ends as c hears.
SPELLS = [("b", "c", 10, 90), ("a", "b", 40, 50), ("c", "d", 70, 70), ("c", "e", 20, 60)]
HEARD = {"a": 0, "b": 4, "c": 5, "d": 7}


def rounds(network, **rule):
    table = spread(network, ["a"], count=1, **rule).to_dict()
    return {node: heard for node, heard in zip(table["node"], table["round"], strict=True) if heard is not None}


def clock(minutes):
    return f"{(23 + minutes // 60) % 24}:{minutes % 60:02}"


@pytest.mark.parametrize(
    ("heading", "cells", "options"),
    [
        ("start,finish", lambda a, b: f"{a},{b}", {"end": "finish", "step": 10}),
        ("start,duration", lambda a, b: f"{a},{b - a}", {"duration": "duration", "step": 10}),
        ("minute,duration_s", lambda a, b: f"{a},{60 * (b - a)}", {"duration": "duration_s", "step": "10min"}),
        ("t,dur", lambda a, b: f"{a},0:{(b - a) // 60:02}:{(b - a) % 60:02}", {"duration": "dur", "time_unit": "s"}),
        ("at,minutes", lambda a, b: f"2024-01-31 {9 + a // 60}:{a % 60:02},{b - a}", {"duration": "minutes"}),
        ("at,end", lambda a, b: f"2024-01-{30 + a // 60} {clock(a)},{clock(b)}", {"end": "end"}),
    ],
)
def test_a_contact_lasts_up_to_its_end(saved, heading, cells, options):
    path = saved(f"source,target,{heading}\n" + "".join(f"{u},{v},{cells(a, b)}\n" for u, v, a, b in SPELLS))
    assert rounds(read_network(path, time=3, **options)) == HEARD
    keyword = next(iter(options))
    with pytest.raises(InputError, match=f"pass {keyword}='{options[keyword]}', or duration=0"):
        read_network(path, time=3)
    assert rounds(read_network(path, time=3, duration=0)).keys() == {"a", "b"}


def test_ends_without_a_heading_are_asked_about_and_weights_are_not(saved):
    with pytest.raises(InputError, match="pass end=4"):
        read_network(saved("".join(f"{u} {v} {a} {b}\n" for u, v, a, b in SPELLS)), time=3)
    assert rounds(read_network(saved("a b 10 1\nb c 20 30\nc d 30 2\n"), time=3)) == {"a": 0, "b": 1, "c": 2, "d": 3}


def test_ends_in_python():
    frame = pd.DataFrame(SPELLS, columns=["source", "target", "start", "stop"])
    pairs = [spell[:2] for spell in SPELLS]
    assert rounds(Network.from_edges(frame, time="start", end="stop")) == HEARD
    assert rounds(Network.from_edges(pairs, time=frame.start, duration=(frame.stop - frame.start).to_numpy())) == HEARD
    assert rounds(Network.from_edges(frame, time="start", end="stop", start=40)) == {"a": 0, "b": 1, "c": 2, "d": 4}
    with pytest.raises(InputError, match="ends its contact before the start"):
        Network.from_edges(frame, time="stop", end="start")


def test_a_clock_beside_a_date_is_used_or_asked_about(command, saved):
    path = saved("source,target,day,at\na,b,2024-03-14,9:05 AM\nb,c,2024-03-14,2:05 PM\nc,d,2024-03-14,10:05 AM\n")
    rows = command("spread", path, "--time", "day", "--time", "at", "--count", 1, "--seeds", "a").rows
    assert [row[1] for row in rows[1:]] == ["0", "1", "6", ""]
    assert rounds(Network.from_edges(pd.read_csv(path), time=["day", "at"])) == {"a": 0, "b": 1, "c": 6}
    with pytest.raises(InputError, match="pass --time day --time at, or --step 1d"):
        command("spread", path, "--time", "day", "--seeds", "a")
    assert rounds(read_network(path, time="day", step="1d")) == {"a": 0, "b": 1}


def test_clocks_that_pass_midnight_are_asked_about():
    clocks = ["23:50", "23:55", "00:05"]
    with pytest.raises(InputError, match=r"next day.*date_format='%H:%M'"):
        Network.from_edges(CHAIN, time=clocks)
    assert rounds(Network.from_edges(CHAIN, time=clocks, date_format="%H:%M", start="23:50")) == {
        "a": 0,
        "b": 1,
        "c": 2,
    }


@pytest.mark.parametrize("mark", ["NA", ""])
def test_a_contact_without_a_time_can_be_left_out(saved, mark):
    path = saved(f"source,target,time\na,b,1\nb,c,{mark}\nb,d,2\n")
    with pytest.raises(InputError, match=f"line 3: the time is missing; missing='{mark}' leaves"):
        read_network(path, time="time")
    for network in (
        read_network(path, time="time", missing=mark),
        Network.from_edges(pd.read_csv(path), time=3, missing=""),
    ):
        assert (len(network), rounds(network)) == (4, {"a": 0, "b": 1, "d": 2})


def test_a_number_for_nobody_is_still_a_time(saved):
    assert rounds(read_network(saved("source,target,time\na,b,0\nb,0,1\n"), time="time", missing=0)) == {"a": 0, "b": 1}


def test_a_number_of_rounds_needs_a_chosen_step():
    times = ["2024-03-04 08:00", "2024-03-04 09:00", "2024-03-04 11:00"]
    with pytest.raises(InputError, match="`step`; the longest that loses no order is 1h"):
        rounds(Network.from_edges(CHAIN, time=times), rounds=2)
    assert rounds(Network.from_edges(CHAIN, time=times, step="1h"), rounds=2) == {"a": 0, "b": 1, "c": 2}
    with pytest.raises(InputError, match="needs a unit"):
        Network.from_edges(CHAIN, time=times, step=7)


@pytest.mark.parametrize("stranger", [10, 11])
@pytest.mark.parametrize(("start", "reached"), [(None, "abc"), (-3, "ab")])
def test_a_stranger_does_not_move_a_deadline(stranger, start, reached):
    network = Network.from_edges([*CHAIN, ("x", "y")], time=[0, 5, 10, stranger], time_unit="d", start=start)
    assert "".join(rounds(network, rounds="7d")) == reached


def test_a_length_needs_the_unit_of_plain_numbers():
    with pytest.raises(InputError, match="say what they count with `time_unit`"):
        rounds(Network.from_edges(CHAIN, time=[1, 2, 90]), rounds="7d")
    assert "".join(rounds(Network.from_edges(CHAIN, time=pd.Series([1, 2, 90], name="day")), rounds="7d")) == "abc"


def test_months_are_rounds():
    table = spread(
        Network.from_edges(CHAIN, time=["2023-12", "2024-01", "2024-03"]), ["a"], count=1, rounds=4
    ).to_dict()
    assert (table["round"], table["time"][-1]) == ([0, 1, 2, 4], date(2024, 3, 1))


def test_a_date_with_a_zone_stays_in_its_own_month():
    times = ["2024-01-15T12:00+09:00", "2024-02-01T00:30+09:00", "2024-03-31T23:30-05:00"]
    assert rounds(Network.from_edges(CHAIN, time=times, step="1mo")) == {"a": 0, "b": 1, "c": 2, "d": 3}
    curve = fit(CHAIN, dict(zip("abc", times, strict=True)), step="1mo", shuffles=0, runs=10).by_round().to_dict()
    assert curve["observed"] == [1, 2, 3]


def test_parquet_declares_the_unit_of_its_lengths(tmp_path):
    lengths = pa.array([timedelta(hours=hours) for hours in (0, 1, 9)], pa.duration("ms"))
    pq.write_table(pa.table({"source": list("abc"), "target": list("bcd"), "when": lengths}), tmp_path / "a.parquet")
    assert rounds(read_network(tmp_path / "a.parquet", time="when"), rounds="8h") == {"a": 0, "b": 1, "c": 2}


def test_arrivals_are_read_as_other_times_are():
    tree = {"node": ["m", "b", "c"], "parent": [None, "m", "b"], "built": [15012024, 3022024, 1032024]}
    with pytest.raises(InputError, match="may be a date or a number"):
        walk(tree, order="built")
    assert walk(tree, order="built", date_format="%d%m%Y").totals.tolist() == [0, 1, 2]
    with pytest.raises(InputError, match="code for no time; pass missing='0'"):
        walk(tree | {"built": [0, 1990, 1995]}, order="built")


def test_rows_that_are_left_out_still_show_that_the_day_comes_first(saved):
    path = saved("source,target,when\na,x,28/06/2021\na,b,01/07/2021\nb,c,03/07/2021\n")
    assert rounds(read_network(path, time="when", where=["when>=2021-07-01"]), rounds="3d") == {"a": 0, "b": 1, "c": 2}


def test_a_date_beside_a_clock_is_asked_about(saved):
    path = saved("source,target,day,at\na,b,2,09:00\nb,c,1,10:00\n")
    with pytest.raises(InputError, match=r"pass time=\['day', 'at'\], or date_format='%H:%M'"):
        read_network(path, time="at")
    assert "".join(rounds(read_network(path, time=["day", "at"]))) == "ab"
    assert "".join(rounds(read_network(path, time="at", date_format="%H:%M"))) == "abc"
