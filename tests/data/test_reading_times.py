"""The one reader of times, on every spelling that it takes and every doubt that it raises."""

from datetime import date, datetime, time, timedelta

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from knockon import InputError
from knockon._data.columns import as_time_column
from knockon._data.times.column import TimeColumn
from knockon._data.times.reading import read_dates_with_clocks, read_times

MOMENTS = [datetime(2024, 1, 31, 0, 5), datetime(2024, 2, 1, 12, 30), datetime(2024, 2, 3, 21, 0)]
DAYS = [moment.date() for moment in MOMENTS]


def column(cells, name=""):
    return TimeColumn(as_time_column(cells), name=name)


def read(cells, date_format=None):
    return read_times(column(cells), date_format).to_arrow().to_pylist()


@pytest.mark.parametrize(
    "pattern",
    [
        "%Y-%m-%d %I:%M %p",
        "%Y/%m/%d %H:%M:%S",
        "%m/%d/%Y, %I:%M:%S\u202f%p",
        "%m/%d/%y %I:%M%p",
        "%d.%m.%Y %H:%M",
        "%a %d/%m/%Y %H:%M",
        "%H:%M %d-%m-%Y",
        "%a %b %d %H:%M:%S +0000 %Y",
        "%a %b %d %H:%M:%S %Y",
        "%a %b %d %H:%M:%S CST %Y",
        "%a, %d %b %Y %H:%M:%S GMT",
        "%a %b %d %Y %H:%M:%S GMT+0000 (Coordinated Universal Time)",
        "%A, %B %d, %Y at %I:%M %p",
        "%d/%b/%Y:%H:%M:%S +0000",
        "%d%b%Y:%H:%M:%S",
        "%d-%b-%y %H:%M",
        "%H:%M %d %b %Y",
        "%Y%m%dT%H%M%SZ",
        "%Y%m%d%H%M",
        "%Y-%m-%d %H:%M:%S.000 UTC",
    ],
)
def test_timestamps(pattern):
    assert read([moment.strftime(pattern) for moment in MOMENTS]) == MOMENTS


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1 Feb 2024 3 PM", "1 Feb 2024 12 am"], [datetime(2024, 2, 1, 15), datetime(2024, 2, 1)]),
        (["3/13/2024 9:00 EDT", "3/1/2024 9:00 EST"], [datetime(2024, 3, 13, 13), datetime(2024, 3, 1, 14)]),
        (
            ["1 Feb 2024 09:00 GMT+2", "1 Feb 2024 09:00 -03:30"],
            [datetime(2024, 2, 1, 7), datetime(2024, 2, 1, 12, 30)],
        ),
        (["2024-01-31+02:00", "2024-02-01+02:00", "2024-02-03+02:00"], DAYS),
        (pd.to_datetime(DAYS).tz_localize("Asia/Tokyo"), DAYS),
        (["January 31st, 2024", "Feb 1st, 2024", "3 February 2024"], DAYS),
        (["31/01/67", "28/02/69"], [date(1967, 1, 31), date(1969, 2, 28)]),
        (["31/12/49", "01/01/50"], [date(1949, 12, 31), date(1950, 1, 1)]),
        (["31-Dec-99", "01-Jan-00"], [date(1999, 12, 31), date(2000, 1, 1)]),
        (["9:05 AM", "12:00 PM", "12:01 AM"], [32700, 43200, 60]),
        (["0:00:01.5", "26:00:00", "1 day, 0:01:00"], [1.5, 93600, 86460]),
        (["90min", "2 h"], [5400, 7200]),
        ([time(0, 1), time(1)], [60, 3600]),
        ([timedelta(days=2), timedelta(seconds=1)], [172800, 1]),
        (pd.to_timedelta([1, 2], "h"), [3600, 7200]),
        (np.array([1, 2], "timedelta64[W]"), [604800, 1209600]),
        (pa.array([60, 61], pa.time32("s")), [60, 61]),
        *((np.array(MOMENTS, f"datetime64[{unit}]"), MOMENTS) for unit in ("m", "5m", "s", "ms", "ns")),
        (list(np.array(MOMENTS, "datetime64[ns]")), MOMENTS),
        (np.array(DAYS, "datetime64[D]"), DAYS),
        (np.array(["2023-12", "2024-01"], "datetime64[M]"), [date(2023, 12, 1), date(2024, 1, 1)]),
    ],
)
def test_other_spellings(cells, expected):
    assert read(cells) == expected


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-01-31 09:00:00.000000002", "2024-01-31 09:00:00.000000001"],
        ["31/01/2024 09:00:00.000000002", "31/01/2024 09:00:00.000000001"],
        np.array([2, 1], "datetime64[ns]"),
        ["1706691600000000002", "1706691600000000001"],
    ],
)
def test_nanoseconds_keep_their_order(cells):
    assert read_times(column(cells)).ranks().tolist() == [2, 1]


@pytest.mark.parametrize(
    ("cells", "date_format", "expected"),
    [
        ([31012024, 1022024, 3022024], "%d%m%Y", DAYS),
        (["310124", "010224", "030224"], "%d%m%y", DAYS),
        (["24-01-31", "24-02-01", "24-02-03"], "%y-%m-%d", DAYS),
        (["01/02/2024 09:00"], "%m/%d/%Y", [datetime(2024, 1, 2, 9)]),
        (["01/02/2024 09:00"], "%d/%m/%Y %H:%M", [datetime(2024, 2, 1, 9)]),
        (["2023.2", "2023.11"], "%Y.%m", [date(2023, 2, 1), date(2023, 11, 1)]),
        ([202312, 202401], "%Y%m", [date(2023, 12, 1), date(2024, 1, 1)]),
    ],
)
def test_a_doubt_names_the_format_that_settles_it(cells, date_format, expected):
    with pytest.raises(InputError, match=f"pass .*date_format='{date_format.split()[0]}'"):
        read(cells)
    assert read(cells, date_format) == expected


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["Mar 5 09:00:00", "Mar 6 09:00:00"], "nor a date"),
        (["13/01/2024", "01/13/2024"], "nor a date like the others"),
        (["5 Mar 2024", "01/02/2024"], "nor a date like the others"),
        (["31/01/2024 25:00"], "no valid time of day"),
        (["31/01/2024 09:00 EST", "31/01/2024 09:00 IST"], "unknown zone IST"),
        (["31/01/2024 09:00 UTC", "31/01/2024 09:00"], "some times have a zone"),
        (["09:00", "31/01/2024 09:00"], "nor a date"),
    ],
)
def test_refusals(cells, cause):
    with pytest.raises(InputError, match=cause):
        read(cells)


@pytest.mark.parametrize(
    ("dates", "clocks", "date_format"),
    [
        (["31/01/2024", "01/02/2024", "03/02/2024"], ["12:05 AM", "12:30 PM", "9:00 PM"], None),
        (pd.to_datetime(DAYS), [moment.time() for moment in MOMENTS], None),
        ([20240131, 20240201, 20240203], ["1899-12-30 00:05", "1899-12-30 12:30", "1899-12-30 21:00"], None),
        (DAYS, [5, 1230, 2100], "%Y-%m-%d %H%M"),
    ],
)
def test_a_date_beside_a_clock(dates, clocks, date_format):
    assert read_dates_with_clocks(column(dates), column(clocks), date_format).to_arrow().to_pylist() == MOMENTS


@pytest.mark.parametrize(
    ("name", "first", "seconds"),
    [("day", 1, 86400), ("time_ms", 1, 0.001), ("t", 1_700_000_000, 1), ("t", 1_700_000_000_000, 0.001), ("t", 1, 0)],
)
def test_what_plain_numbers_count(name, first, seconds):
    assert float(read_times(column([first, first + 1], name)).unit or 0) == seconds
