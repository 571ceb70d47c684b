import gzip
import json
import os
import re
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from knockon import InputError
from knockon.files.writers import table as writer
from tests.conftest import ROOT

PATH = "source,target\na,b\nb,c\nc,d\nc,e\n"
AWKWARD = ["=1+1", "-5", "@x", "'=x", "'-5", "-x", "a,b", 'say "hi"', "# x", "#y", "[/red]", "007", "é", "a;b", "A B"]


def seeds_of(result):
    return [node for node, since, *_ in result.rows[1:] if since == "0"]


def test_table_summary_and_rounds(command, saved):
    result = command("spread", saved(PATH), "--seeds", "a")
    assert result.out == "node,round,support,needed\na,0,0,1\nb,1,1,1\nc,,1,2\nd,,0,1\ne,,0,1\n"
    assert result.err.splitlines()[-2:] == [
        "1 seed reaches 2 of 5 nodes (40%), the last in round 1.",
        "Model: threshold 1/2. A node believes once at least half of its neighbours do.",
    ]
    by_round = command("spread", saved(PATH), "--seeds", "a", "--threshold", "1/3", "--blocked", "e", "--by-round")
    assert by_round.out == "round,new,total\n0,1,1\n1,1,2\n2,1,3\n3,1,4\n"


def test_top_and_a_contest_files_own_spreaders(command, saved):
    assert seeds_of(command("spread", saved(PATH), "--top", 2)) == ["b", "c"]
    assert seeds_of(command("spread", ROOT / "examples/rumor.in")) == ["1", "6"]


def test_seeds_with_commas(command, saved):
    path = saved("Ruiz, Ana\tb\nb\tc\n")
    assert seeds_of(command("spread", path, "--seeds", "Ruiz, Ana", "--seeds", "c")) == ["Ruiz, Ana", "c"]
    assert seeds_of(command("spread", path, "--seeds", '"Ruiz, Ana", c')) == ["Ruiz, Ana", "c"]


@pytest.mark.parametrize(
    ("text", "seeds"),
    [
        *((text, ["a", "c"]) for text in ["a\nc", "node\na\nc\n", "a,c\n", "a c\n", '"a"\r\n\r\n"c"\r\n', "a,\nc,\n"]),
        *((text, ["a", "c"]) for text in ["# mine\na\nc\n", "Title\n\nSeeds\na\nc\n", "rank;Node\n1;a\n2;c\n"]),
        (",0\n0,a\n1,c\n", ["a", "c"]),
        ('"x"\n"1" "a"\n"2" "c"\n', ["a", "c"]),
        ("a b\nc\n", ["a", "b", "c"]),
        ("Ana Ruiz\nGil, Bea\n", ["Ana Ruiz", "Gil, Bea"]),
        ("node\nAna Ruiz\n", ["Ana Ruiz"]),
        ("Ana Ruiz, a\n", ["Ana Ruiz", "a"]),
        ("node\n", []),
    ],
)
def test_seed_files(command, saved, text, seeds):
    network = saved(PATH + 'Ana Ruiz,"Gil, Bea"\n')
    assert seeds_of(command("spread", network, "--seeds-file", saved(text, "seeds"))) == seeds


def test_seeds_that_pandas_saved_as_floats(command, saved):
    assert seeds_of(command("spread", saved("1 2\n2 3\n"), "--seeds-file", saved("1.0\n3.0\n", "seeds"))) == ["1", "3"]


@pytest.mark.parametrize(("text", "line"), [("typo\na\n", 1), ("node\na\n\ntypo\n", 4), ("a b\nc typo\n", 2)])
def test_an_unknown_seed_has_its_line(command, saved, text, line):
    with pytest.raises(InputError, match=f"seeds, line {line}: seed 'typo' is not in the network"):
        command("spread", saved(PATH), "--seeds-file", saved(text, "seeds"))


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        ("node,threshold\nc,1\n", "3"),
        ("c 1/3\nb 50%\n", "1"),
        ("Count;Node\n1;c\n", "1"),
        ("c;0,9\n", "3"),
        ("c,3\n", "3"),
        (",0\nc,0.9\n", "3"),
        ("node,theta\nb,\nc,1\n", "3"),
        ("node,threshold (%)\nc,25\n", "1"),
    ],
)
def test_threshold_files(command, saved, text, needed):
    assert command("spread", saved(PATH), "--top", 0, "--thresholds", saved(text, "own")).rows[3][3] == needed


@pytest.mark.parametrize("extension", ["csv", "tsv", "parquet", "json"])
def test_awkward_labels_come_back_as_they_were(command, saved, tmp_path, extension):
    quoted = ('"' + re.sub("^'", "''", label).replace('"', '""') + '"' for label in AWKWARD)
    network = saved("source,target\n" + "".join(f"{label},hub\n" for label in quoted))
    command("spread", network, "--top", 1, "-o", f"out.{extension}")
    command("spread", network, "--seeds-file", f"out.{extension}", "-o", "again.json")
    records = json.loads((tmp_path / "again.json").read_text(encoding="utf-8"))
    assert {record["node"]: record["round"] for record in records} == dict.fromkeys([*AWKWARD, "hub"], 0)


def test_json_has_a_record_on_each_line_across_batches(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "_BATCH_ROWS", 2)
    records = [{'a "b"\n': text, "share": share} for text, share in [("x\ny", 0.5), (None, 1.0), ("}, {é", None)]]
    writer.write_table(pa.Table.from_pylist(records), tmp_path / "out.json")
    lines = ",\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    assert (tmp_path / "out.json").read_text(encoding="utf-8") == f"[\n{lines}\n]\n"


def test_formulas_are_guarded_but_numbers_are_not(command, saved):
    rows = command("spread", saved("=1+1,-5\n-5,@x\n"), "--top", 1).rows
    assert [row[0] for row in rows] == ["node", "-5", "'=1+1", "'@x"]


def test_never_is_null(command, saved, tmp_path):
    command("spread", saved(PATH), "--seeds", "a", "-o", "out.parquet")
    assert pq.read_table(tmp_path / "out.parquet")["round"].to_pylist() == [0, 1, None, None, None]


def test_a_failed_write_leaves_the_old_file(command, saved, tmp_path, monkeypatch):
    def fail(table, stream, delimiter):
        stream.write(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(writer, "write_delimited", fail)
    old = saved("old", "out.csv")
    with pytest.raises(InputError, match="No space left"):
        command("spread", saved(PATH), "--top", 1, "-o", old)
    assert old.read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["input.txt", "out.csv"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "--seeds A,B"),
        (["--seeds", "a", "--top", "1"], "exclude each other"),
        (["--seeds", "A"], "did you mean 'a'"),
        (["--top", "9"], "top 9 of 5"),
        (["--top", "1", "-o", "out.xls"], "extension"),
        (["--top", "1", "-o", "edges.csv"], "would be lost"),
    ],
)
def test_refusals_print_no_result(process, saved, tmp_path, arguments, cause):
    done = process("spread", saved(PATH, "edges.csv"), *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, b"")
    assert cause in done.stderr.decode()


def test_gzip_on_stdin_and_utf8_out_in_any_locale(process):
    ascii_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = process("spread", "-", "--top", 1, stdin=gzip.compress("é,ж\n".encode()), env=ascii_locale)
    assert done.stdout.decode().splitlines()[1:] == ["é,0,0,1", "ж,1,1,1"]


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX terminal")
def test_a_terminal_gets_a_table_and_a_bar_without_markup(saved):
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "knockon", "spread", saved("[/red],b\x1b[31m\n"), "--top", "1"]
    shown = b""
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, env=os.environ | {"TERM": "xterm"}):
        while b"reaches" not in shown:
            shown += os.read(screen, 4096)
            assert b"Traceback" not in shown
    os.close(screen)
    os.close(terminal)
    assert all(part in shown for part in [b"Reading", b"[/red]", rb"b\x1b[31m"])
    assert b"node,round" not in shown


@pytest.mark.skipif(os.name != "posix", reason="it needs a terminal of a set width")
def test_a_narrow_terminal_wraps_between_words(command, clone):
    import termios

    arguments = ["choose-seeds", "examples/school.csv", "--budget", "8", "--by-group", "Class", "--rng", "1"]
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 30))
    dumb = os.environ | {"TERM": "dumb"}  # which gets no progress bars
    subprocess.run([sys.executable, "-m", "knockon", *arguments, "-o", "a.csv"], stderr=terminal, env=dumb, check=True)
    shown = os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)
    assert max(map(len, shown.splitlines())) <= 30
    assert shown.split() == command(*arguments).err.split()
    assert "--fair Class" in shown


def test_a_repeated_option_keeps_its_last_value_and_says_so(command, saved):
    path = saved("source,target\na,b\nb,c\n")
    done = command("spread", path, "--seeds", "a", "--seeds", "a", "--count", "2", "--count", "1", "--by-round")
    assert "reaches all 3 nodes" in done.err
    assert "--count was given 2 times, and only the last counts" in done.err
    assert "--seeds was given" not in done.err
    assert (
        "--directed or --undirected was given"
        in command("spread", path, "--top", "1", "--directed", "--undirected").err
    )
    assert "--size was given" in command("practice", "generate", "rumor", "--size", "3", "--size", "4").err
