"""Reading the times of contacts, and giving times back."""

import pickle
from datetime import UTC, date, datetime

import numpy as np
import pandas as pd
import polars as pl
import pytest

from knockon import InputError, Network, Notice, exposure, read_network, simulate, spread

PAIRS = [("a", "b"), ("b", "c"), ("c", "d"), ("a", "b")]
MOMENTS = [datetime(2024, 1, 31, hour) for hour in (9, 11, 10, 15)]


def table(network, **rule):
    return spread(network, ["a"], count=1, **rule).to_dict()


@pytest.mark.parametrize(
    "times",
    [
        MOMENTS,
        [moment.replace(tzinfo=UTC) for moment in MOMENTS],
        np.array(MOMENTS, "datetime64[ns]"),
        pd.Series(MOMENTS),
        pl.Series(MOMENTS),
        [moment.isoformat() for moment in MOMENTS],
        [f"2024-01-31T{moment.hour + 2}:00+02:00" for moment in MOMENTS],
        [f"{moment:%d/%m/%Y %H:%M}" for moment in MOMENTS],
    ],
)
@pytest.mark.filterwarnings("ignore:times with a zone")
def test_timestamps_in_any_form(times):
    result = table(Network.from_edges(PAIRS, time=times))
    assert (result["round"], result["time"]) == ([0, 1, 3, None], [MOMENTS[0], MOMENTS[0], MOMENTS[1], None])


@pytest.mark.parametrize(
    ("times", "timing", "rounds", "shown"),
    [
        ([100, 160, 120, 400], {}, [0, 1, 4, -1], [100, 100, 160, None]),
        ([0.5, 0.7, 0.8, 0.6], {}, [0, 1, 3, 4], [0.5, 0.5, 0.7, 0.8]),
        ([0, 3599, 3600, 10], {"step": "1h", "time_unit": "s"}, [0, 1, -1, -1], [0, 0, None, None]),
        ([1, 8, 9, 5], {"start": 2, "step": 1.5}, [0, 3, 5, -1], [2, 5, 8, None]),
        ([0, 2**40, 2**40 + 1, 5], {}, [0, 1, 2**40 + 1, 2**40 + 2], [0, 0, 2**40, 2**40 + 1]),
    ],
)
def test_rounds_come_from_the_start_and_the_step(times, timing, rounds, shown):
    cascade = spread(pickle.loads(pickle.dumps(Network.from_edges(PAIRS, time=times, **timing))), ["a"], count=1)
    assert (cascade.rounds.tolist(), cascade.to_dict()["time"]) == (rounds, shown)
    assert cascade.by_round().to_dict()["total"][-1] == cascade.reached


def test_days_stay_days():
    days = ["2024-02-28", "2024-03-01", "2024-03-05", "2024-02-29"]
    expected = [date(2024, 2, 28), date(2024, 2, 28), date(2024, 3, 1), date(2024, 3, 5)]
    assert table(Network.from_edges(PAIRS, time=days))["time"] == expected
    with pytest.warns(Notice, match="read as dates"):
        assert table(Network.from_edges(PAIRS, time=[int(day.replace("-", "")) for day in days]))["time"] == expected
    assert table(Network.from_edges(PAIRS, time=days, start="2024-02-29"), rounds="2d")["round"] == [0, 1, 2, None]


def test_a_data_frame_names_its_column():
    frame = pd.DataFrame({"when": MOMENTS, "i": [pair[0] for pair in PAIRS], "j": [pair[1] for pair in PAIRS]})
    network = Network.from_edges(frame, source="i", target="j", time="when")
    assert repr(network) == "<Network: 4 nodes, 3 edges, with 4 contacts in 7 rounds>"
    result = simulate(network, ["a"], model="sir", probability=1, runs=3).to_dict()
    assert result["mean_time"] == [MOMENTS[0], MOMENTS[0], MOMENTS[1], None]


def test_the_commands(command, saved):
    path = saved("20 a b\n60 b c\n40 c d\n20 b a\n", "contacts.txt")
    result = command("spread", path, "--time", 1, "--count", 1, "--seeds", "a", "--by-round")
    assert result.out == "round,time,new,total\n0,20,1,1\n1,20,1,2\n2,40,0,2\n3,60,1,3\n"
    why = command("spread", path, "--time", 1, "--count", 1, "--seeds", "a", "--why", "c").out
    assert "from round 3 (time 60)" in why
    assert "Convinced on meeting: b" in why
    sir = [path, "--time", 1, "--model", "sir", "--probability", 1, "--rng", 1]
    assert command("simulate", *sir, "--seeds", "a", "--by-round").rows[0][-1] == "spreading"
    assert command("simulate", *sir, "--step", 20, "--outside", 0.1, "--rounds", 2).rows[0][-1] == "mean_time"
    assert command("choose-blockers", *sir, "--random-seeds", 1, "--budget", 1).rows[1] in (["b"], ["c"])
    with pytest.raises(InputError, match="--model sir"):
        command("simulate", path, "--time", 1, "--seeds", "a")


def test_the_notice_about_unused_times_names_the_option(command, saved):
    path = saved("source,target,time\na,b,2024-01-31\nb,c,2024-02-01\n")
    assert "--time time" in command("spread", path, "--seeds", "a").err


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["1", "2", "soon"], "line 4: the time 'soon' is not a number"),
        (["1", "", "3"], "line 3: the time is missing"),
        (["2024-01-31", "2024-02-31", "2024-03-01"], "line 3: the time '2024-02-31' is no number, nor a date"),
        (["01/02/2024", "02/02/2024", "03/04/2024"], "line 2: the time '01/02/2024' may have the day or the month"),
    ],
)
def test_a_time_that_cannot_be_read_gives_its_line(saved, cells, cause):
    path = saved("source,target,time\n" + "".join(f"a,b,{cell}\n" for cell in cells))
    with pytest.raises(InputError, match=cause):
        read_network(path, time="time")


@pytest.mark.parametrize(
    ("timing", "cause"),
    [
        ({"step": "1h"}, "`step` needs contacts with `time`"),
        ({"time": MOMENTS, "step": "1 fortnight"}, "must be above 0"),
        ({"time": MOMENTS, "start": 5}, "must be a date"),
        ({"time": [1, 2, 3, 4], "start": 5}, "every contact is before"),
        ({"time": [1, 2]}, "2 times for 4 edges"),
    ],
)
def test_refusals(timing, cause):
    with pytest.raises(InputError, match=cause):
        Network.from_edges(PAIRS, **timing)


def timed(times, **options):
    return Network.from_edges([("a", "b"), ("b", "c"), ("c", "d")], time=times, **options)


@pytest.mark.parametrize(
    ("times", "remark", "last_round"),
    [
        ([f"2024-03-04T{hour}:00+02:00" for hour in (10, 11, 13)], "shown in UTC", 4),
        (pd.date_range("2024-03-04", periods=3, freq="h", tz="Asia/Tokyo"), "shown in UTC", 3),
        (["30/01/24", "31/01/24", "01/02/24"], "read as 2024-01-30, with the year last", 3),
        ([20240131235900, 20240201000000, 20240201000100], "read as dates", 3),
    ],
)
def test_a_reading_that_could_surprise_gets_a_notice(times, remark, last_round):
    with pytest.warns(Notice, match=remark):
        network = timed(times)
    assert spread(network, ["a"], count=1).rounds[-1] == last_round


@pytest.mark.parametrize(
    ("times", "cause"),
    [
        ([20240130, 20240231, 20240301], "20240231 is no date"),
        (["2024-03-04 10:00+02:00", "2024-03-04 11:00", "2024-03-04 12:00"], "some times have a zone"),
        (pd.to_datetime(["2024-03-04", None, "2024-03-05"]), "the time is missing"),
    ],
)
def test_a_slip_among_dates_stops_the_run(times, cause):
    with pytest.raises(InputError, match=cause):
        timed(times)


@pytest.mark.parametrize("hour", [pd.Timedelta("1h"), pd.Timedelta("1h").to_pytimedelta(), np.timedelta64(1, "h")])
def test_a_timedelta_is_a_length_of_time(hour):
    network = timed([0, 3600, 7300], step=hour, time_unit="s")
    assert spread(network, ["a"], count=1, rounds=2 * hour).rounds.tolist() == [0, 1, 2, -1]
    with pytest.raises(InputError, match="shorter than a round"):
        spread(network, ["a"], rounds="30min")


def test_what_ignores_the_order_says_so():
    with pytest.raises(InputError, match="without `time`"):
        exposure(timed([1, 2, 3]), {"a": 1, "b": 2})


@pytest.mark.parametrize(("flags", "length"), [(["--time-unit", "s"], "20s"), ([], "20 in the units of the times")])
def test_a_summary_gives_the_length_of_a_round_with_its_unit(command, saved, flags, length):
    contacts = saved("source,target,t\na,b,20\nb,c,40\n")
    assert f"a round lasts {length}." in command("spread", contacts, "--time", "t", "--seeds", "a", *flags).err
