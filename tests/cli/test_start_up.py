"""A command does not pay for importing pandas, and a program that calls knockon keeps it."""

import os
import subprocess
import sys

import pytest

from tests.conftest import ROOT

pytest.importorskip("pandas")
SPREAD = ["spread", str(ROOT / "examples/friends.csv"), "--top", "1"]


@pytest.mark.parametrize("output", ["out.csv", "out.parquet", "out.gexf"])
def test_a_command_does_not_import_pandas(process, tmp_path, output):
    done = process(*SPREAD, "-o", tmp_path / output, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    assert b"pyarrow.lib" in done.stderr
    assert b"pandas.core" not in done.stderr


def test_a_program_that_calls_main_can_still_import_pandas():
    script = "from knockon.cli.main import main; assert main() == 0; import pandas"
    subprocess.run([sys.executable, "-c", script, *SPREAD], check=True, capture_output=True)
