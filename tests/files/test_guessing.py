"""The signs behind a guess, the questions where none is clear, codes for nobody, and surveys as they are filled in."""

import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest

from knockon import InputError, Network, choose_seeds, read_network, spread
from knockon._guessing import header_signs, signs
from tests.files.made_up_tables import MadeUp, made_up, outcome
from tests.files.notices import allowing_any
from tests.inputs import arcs_of

pytestmark = allowing_any
BEST_FIRST = ["read", "offered", "refused", "misread"]
RNG = random.Random(1)
NAMES = [first + last for first in "ABCDE" for last in ("na", "bel", "mir", "lo")]
TIES = [tuple(RNG.sample(NAMES, 2)) for _ in range(40)]
NUMBERED = [tuple(RNG.sample(range(1, 30), 2)) for _ in range(40)]
STEPS = [line.split(",") for line in (Path(__file__).parent / "cases/step_counter.csv").read_text().splitlines()]


def table(header, rows, ends=(0, 1)):
    lines = [header] * bool(header) + [",".join(map(str, row)) for row in rows]
    edges = {frozenset((str(row[ends[0]]), str(row[end]))) for row in rows for end in ends[1:]}
    return MadeUp("\n".join(lines) + "\n", edges)


# For each sign, a table that is read worse without it: the seed of a made-up one, or the table itself.
NEEDED_BY = {
    "opposite_roles": 148,
    "twin_headings": 103,
    "nominees": table("p,friend,q,r", [(*tie, *other) for tie, other in zip(TIES, TIES[::-1], strict=True)]),
    "headed_as_detail": 650,
    "shared_labels": 258,
    "like_labels": 253,
    "self_loops": 57,
    "no_repeated_pairs": 13,
    "recurring_pairs": table("", STEPS, (1, 2)),
    "roll_call": 57,
    "no_names": 13,
    "clock": 119,
    "spans": table("", [(20 * at, 20 * at + 40, *tie) for at, tie in enumerate(NUMBERED)], (2, 3)),
    "few_values": 13,
    "row_ids": 13,
    "describes_another": table("p,q,r", [(a, f"k{NAMES.index(b)}", f"t{NAMES.index(a) // 2}") for a, b in TIES]),
    "classes_of_other_ends": table("p,q,from_r,to_r", [(a, b, f"c{a // 2}", f"c{b // 2}") for a, b in NUMBERED]),
    "leaves_out_nominees": 281,
    "leaves_out_respondents": table(
        "p,age,q1,q2", [(own, 9, NAMES[at // 2 - 1], NAMES[at // 2 - 2]) for at, own in enumerate(NAMES)], (0, 2, 3)
    ),
    "side_by_side": 205,
    "first_columns": 57,
    "most_rows_are_data": table("", [("ann", "bob"), ("cy", "di"), ("di", "ed")]),
    "corner": table(",1,2,5", [(at, *tie, 7) for at, tie in enumerate(TIES)], (1, 2)),
    "column_numbers": table("0,1,2", [(*tie, 2) for tie in TIES]),
    "expected": table("i,j", [("a", "b"), ("c", "d")]),
    "figures": table("", [("Zed", "Yan", 0.5), *((*tie, 2) for tie in TIES)]),
    "words_over_figures": 2,
    "usual_words": 499,
    "other_form": 121,
    "recurring": 320,
    "above_row_names": MadeUp('"kuka" "kenelle"\n"x" "a" "b"\n"y" "c" "d"\n', {frozenset("ab"), frozenset("cd")}),
}


@pytest.mark.parametrize(
    ("module", "sign"),
    [pytest.param(module, sign, id=sign.__name__) for module in (signs, header_signs) for sign in module.SIGNS],
)
def test_each_sign_is_needed(module, sign, saved, monkeypatch):
    needing = NEEDED_BY[sign.__name__]
    text, edges = made_up(needing) if isinstance(needing, int) else needing
    with_it = outcome(saved(text), edges)
    kept = [other for other in module.SIGNS if other is not sign]
    monkeypatch.setattr(module, "SIGNS", kept)
    assert BEST_FIRST.index(with_it) < BEST_FIRST.index(outcome(saved(text), edges))


def test_made_up_tables_are_read_or_asked_about(saved):
    outcomes = Counter(outcome(saved(text), edges) for text, edges in map(made_up, range(3000, 3400)))
    assert outcomes["read"] >= 360
    assert outcomes["misread"] + outcomes["refused"] <= 2


TWO_NETWORKS = table("p,q,r,s", [(*tie, *other) for tie, other in zip(TIES, TIES[::-1], strict=True)]).text


def test_a_question_shows_the_first_rows_and_flags_that_work(process, saved):
    asked = process("spread", saved(TWO_NETWORKS), "--top", 1)
    numbers, headings, *_, last = asked.stderr.decode().splitlines()
    assert (asked.returncode, asked.stdout, numbers.split(), headings.split()) == (2, b"", list("1234"), list("pqrs"))
    for flags in last.partition("; pass ")[2].split(", or "):
        assert process("spread", saved(TWO_NETWORKS), "--top", 1, *flags.split()).returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a terminal")
def test_at_a_terminal_the_user_picks_a_reading(saved):
    with pytest.raises(InputError) as caught:
        read_network(saved(TWO_NETWORKS))
    ours, theirs = os.openpty()
    os.write(ours, b"2\n")
    command = [sys.executable, "-m", "knockon", "spread", saved(TWO_NETWORKS), "--top", "1"]
    done = subprocess.run(command, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE, timeout=120)
    shown = os.read(ours, 10_000).decode()
    os.close(ours)
    os.close(theirs)
    assert done.returncode == 0
    assert "between column '{source}' and column '{target}'".format(**caught.value.readings[1]) in shown


def test_a_data_frame_is_guessed_too():
    frame = pd.DataFrame([(at, "2024-01-01", *tie) for at, tie in enumerate(TIES)], columns=["k", "on", "p", "q"])
    assert set(arcs_of(Network.from_edges(frame, directed=True))) == set(TIES)


@pytest.mark.parametrize(
    ("ties", "code"), [(TIES, "NA"), (TIES, "nobody"), (NUMBERED, "-1"), (NUMBERED, "-99"), (NUMBERED, "999")]
)
def test_a_code_for_nobody_joins_no_strangers(saved, ties, code):
    path = saved(table("from,to", [*ties, (ties[0][0], code), (ties[1][0], code)]).text)
    assert code not in read_network(path).nodes
    assert code in read_network(path, missing="").nodes


def test_namibia_is_a_node_or_is_asked_about(saved):
    assert "NA" in read_network(saved("from,to\nZA,NA\nNA,BW\n")).nodes
    with pytest.raises(InputError, match="'NA' may stand for nobody"):
        read_network(saved("from,to\nZA,NA\nZA,BW\n"))


SURVEY = """Pupil,Class,Friend 1,Friend 2
Ana Ruiz,8A,bea  okoye,Eva Lind
Bea Okoye,8A,Ana Ruiz,{}
Eva Lind,8B,Ana Ruiz,
Gus Tran,8B,,
"""


@pytest.mark.parametrize("typed", ["Eva Lnd", "Lind Eva", "Éva Lind", "Eva"])
def test_a_name_that_is_nearly_a_respondents_is_asked_about(saved, typed):
    path = saved(SURVEY.format(typed))
    with pytest.raises(InputError, match=f"'{typed}' for 'Eva Lind'"):
        read_network(path)
    assert ("Bea Okoye", "Eva Lind") in arcs_of(read_network(path, spelling="nearest"))
    assert len(read_network(path, spelling="exact")) == 5


def test_a_survey_describes_its_respondents_and_says_which_way_it_was_read(saved, command):
    path = saved(SURVEY.format(""))
    groups = spread(read_network(path), ["Ana Ruiz"], count=1).by_group("Class").to_dict()
    assert groups["reached"] == [2, 1]
    assert "if either names the other (4 of 4 nominations are returned)" in command("spread", path, "--top", 1).err


def test_seeds_whom_nobody_could_convince_are_told_of(saved):
    network = read_network(saved(SURVEY.format("")), directed=True, reverse=True)
    assert "1 seed was needed only because nobody influences it" in choose_seeds(network, rng=1).summary()
