"""Encodings, compression and line ends."""

import bz2
import gzip
import lzma
import pickle
import random
import struct
import subprocess
import sys
from itertools import product

import pyarrow as pa
import pytest

from knockon import InputError, Notice, read_network
from knockon.files.io import source
from tests.files.notices import allowing
from tests.inputs import arcs_of

WESTERN = ["Ana", "José", "Zoë", "é", "ÉÈ", "1", "23", "O\u2019Brien", "€5", "«x»", "ß", "°C"]
OTHERS = ["ж", "Иван", "田中", "😀", "Łódź"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


def table(pairs):
    return "source,target\r\n" + "".join(f"{first},{second}\r\n" for first, second in pairs)


@pytest.mark.parametrize("encoding", [*UNICODE, "utf-16-le", "utf-16-be", "cp1252"])
@allowing("Windows-1252")
def test_short_tables_of_odd_names_keep_every_letter(saved, encoding):
    rng = random.Random(1)
    names = WESTERN + OTHERS if encoding in UNICODE else WESTERN
    for _ in range(60):
        pairs = {tuple(rng.sample(names, 2)) for _ in range(rng.choice([1, 2, 9]))}
        assert set(arcs_of(read_network(saved(table(pairs).encode(encoding)), directed=True))) == pairs


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@allowing("Windows-1252")
def test_the_first_accent_may_come_late_and_anywhere_in_a_block(saved, monkeypatch, encoding):
    monkeypatch.setattr(source, "BLOCK", 64)
    last = "José" if encoding == "cp1252" else "José田中"
    for padding in range(100, 170):
        pairs = {("a" * padding, last)}
        assert set(arcs_of(read_network(saved(table(pairs).encode(encoding)), directed=True))) == pairs


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_neither_the_sample_nor_a_block_cuts_a_character(saved, monkeypatch, encoding):
    monkeypatch.setattr(source, "BLOCK", 64)
    for padding, name in product(range(1, 70), ["😀", "田中", "محمد"]):
        pairs = {("a" * padding, name * 3), (name * 3, "b")}
        mark = "" if encoding == "utf-8" else "\ufeff"
        assert set(arcs_of(read_network(saved((mark + table(pairs)).encode(encoding)), directed=True))) == pairs


@pytest.mark.parametrize("rows_between", [1, 100])
def test_windows_1252_below_utf_8_is_refused_at_its_line(saved, monkeypatch, rows_between):
    monkeypatch.setattr(source, "BLOCK", 64)
    above = table([("José", "Ana"), *[("Ana", "Bea")] * rows_between])
    with pytest.raises(InputError, match="save it as UTF-8, or name its `encoding`") as caught:
        read_network(saved(above.encode() + "José,Bea\r\n".encode("cp1252")))
    assert caught.value.line == rows_between + 3


@allowing("Windows-1252")
def test_utf_8_below_windows_1252_is_refused_at_its_line(saved):
    with pytest.raises(InputError, match="this line is in UTF-8") as caught:
        read_network(saved(table([("José", "Ana"), ("Ana", "Bea")]).encode("cp1252") + "José,Bea\r\n".encode()))
    assert caught.value.line == 4


def test_windows_1252_is_announced_unless_it_was_named(saved, recwarn):
    path = saved(table([("José", "b")]).encode("cp1252"))
    read_network(path, encoding="cp1252")
    assert not recwarn.list
    with pytest.warns(Notice, match="read as Windows-1252"):
        read_network(path)


@pytest.mark.parametrize("seeds_encoding", ["cp1251", "utf-8"])
def test_the_encoding_applies_to_a_seed_file_that_is_not_unicode(command, saved, seeds_encoding):
    network = saved(table([("Иван", "Яна")]).encode("cp1251"))
    seeds = saved("Яна".encode(seeds_encoding), "seeds.csv")
    rows = command("spread", network, "--encoding", "cp1251", "--seeds-file", seeds).rows
    assert [row[:2] for row in rows[1:]] == [["Иван", "1"], ["Яна", "0"]]


def zstd(data):
    return pa.compress(data, "zstd", asbytes=True)


def test_zstd_is_read_as_zstd_and_pzstd_write_it(saved):
    frames = zstd(b"a,b\n") + zstd(b"b,c\n")
    assert read_network(saved(frames)).edge_count == 2
    skippable_frame = struct.pack("<III", 0x184D2A50, 4, len(frames))
    assert read_network(saved(skippable_frame + frames)).edge_count == 2


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_damaged_compression_is_named(saved, compress):
    packed = compress(table((row, row + 1) for row in range(2000)).encode())
    for damaged in (packed[:-20], packed[:40] + bytes(60) + packed[100:]):
        with pytest.raises(InputError, match="damaged or cut short"):
            read_network(saved(damaged))


def test_content_decides_over_the_extension(saved):
    assert read_network(saved("a,b\n", "unpacked.csv.gz")).edge_count == 1
    assert read_network(saved(gzip.compress(b"a,b\n"), "packed.xz")).edge_count == 1


@pytest.mark.parametrize(
    ("content", "name"),
    [(pickle.dumps([(1, 2)]), "pickle"), (gzip.compress(b"RDX3\nX\n"), "R data"), (b"\x93NUMPY\x01\0", "NumPy")],
    ids=["pickle", "R", "NumPy"],
)
def test_known_binary_formats_are_refused_by_name(saved, content, name):
    with pytest.raises(InputError, match=name):
        read_network(saved(content))


@allowing("control character")
def test_a_stray_zero_byte_does_not_make_a_file_utf_16(saved):
    for padding in range(1, 9):
        pairs = {("Eva\0" + "s" * padding, "Béa")}
        content = table(pairs) + "Ana,Cruz\r\n"
        assert set(arcs_of(read_network(saved(content.encode()), directed=True))) == pairs | {("Ana", "Cruz")}


def test_a_long_cell_is_read_and_the_host_is_left_alone(saved):
    script = """
import csv, sys
before = csv.field_size_limit(), list(sys.meta_path)
from knockon.cli.main import main
assert main() == 0
assert before == (csv.field_size_limit(), sys.meta_path[: len(before[1])])
import pandas
"""
    path = saved(f'source,target,shape\na,b,"{"1 2," * 100_000}"\n')
    done = subprocess.run([sys.executable, "-c", script, "spread", path, "--top", "1"], capture_output=True, text=True)
    assert (done.returncode, done.stdout.split()[1:]) == (0, ["a,0,0,1", "b,1,1,1"])
