"""Validating a folder of tests, and naming the folder of a package."""

import os
from pathlib import Path

import pytest

from knockon import InputError
from knockon.practice import generate_suite, package, validate


@pytest.fixture
def suite(tmp_path):
    generate_suite("knockout", tmp_path / "suite", framing="all")
    return tmp_path / "suite"


def test_a_written_suite_and_a_package_are_valid(suite, command):
    count = len(list(suite.glob("*.in")))
    assert f"holds {count} inputs" in command("practice", "validate", "knockout", suite).err
    package("knockout", "cup2")
    count = len(list(Path("cup2/data").glob("*/*.in")))
    assert f"holds {count} inputs" in command("practice", "validate", "knockout", "cup2").err


@pytest.mark.parametrize("spelt", [str, Path])
def test_a_fault_is_found_at_any_depth(suite, spelt):
    faulty = suite / "more/late.in"
    faulty.parent.mkdir()
    faulty.write_bytes(b"1\n2\n1  1\n")
    for path in (suite, faulty):
        with pytest.raises(InputError, match="space too many") as caught:
            validate("knockout", spelt(path))
        assert (caught.value.source, caught.value.line) == (str(faulty), 3)


def test_every_faulty_test_is_named(suite):
    first, second, *others = sorted(suite.glob("*.in"))
    first.with_suffix(".out").write_text("7")
    second.write_bytes(second.read_bytes().replace(b"\n", b"\r\n"))
    with pytest.raises(InputError, match=f"2 of the {2 + len(others)} tests are not valid") as caught:
        validate("knockout", suite)
    wrong_answer, wrong_layout = caught.value.__notes__
    assert wrong_answer.startswith(f"{first.with_suffix('.out')}: this answer is wrong")
    assert wrong_layout.startswith(f"{second}, line 1: this line has a carriage return")


def test_a_demanded_framing_holds_for_the_whole_folder(suite):
    with pytest.raises(InputError, match="the framing is 'zero', not 'eof'"):
        validate("knockout", suite, framing="eof")


def test_a_folder_without_tests_is_not_valid(tmp_path):
    with pytest.raises(InputError, match="files were found"):
        validate("rumor", tmp_path)


@pytest.mark.parametrize(
    ("name", "advised"), [("My_Cup-2", "mycup2"), ("cup.zip", "cupzip"), ("a b/", "ab"), ("ñ", "knockout")]
)
def test_a_name_that_a_judge_would_refuse_writes_nothing(tmp_path, name, advised):
    with pytest.raises(InputError, match=f"a judge would refuse .* as in '{advised}'"):
        package("knockout", f"{tmp_path}/{name}")
    assert os.listdir(tmp_path) == []


def test_only_the_folders_own_name_counts(tmp_path, monkeypatch):
    folder = tmp_path / "My Contest/cup"
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder)
    package("knockout", ".")
    assert (folder / "problem.yaml").exists()
    with pytest.raises(InputError, match="refuse the name 'My Contest'"):
        package("knockout", "..")
