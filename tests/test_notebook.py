"""Pictures in a real Jupyter kernel, and in the commands that one starts."""

import os

import pytest
from jupyter_client.manager import KernelManager

from tests.conftest import ROOT

PATIENCE = 120  # seconds, after which a kernel counts as hung
DRAW = "knockon.plot(knockon.spread([(1, 2)], [1]))"


@pytest.fixture
def run_cell(tmp_path, monkeypatch):
    """Run code in a fresh kernel, and give the number of figures that it showed. An error fails the test."""
    monkeypatch.delenv("MPLBACKEND")  # so that the kernel sets its own
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    manager = KernelManager(ip="127.0.0.1", connection_file=str(tmp_path / "kernel.json"))
    manager.kernel_spec_manager.kernel_dirs = []  # which leaves only the kernel of this Python
    manager.start_kernel()
    client = manager.client()
    client.start_channels()

    def run(code):
        outputs = []
        reply = client.execute_interactive(code, output_hook=outputs.append, timeout=PATIENCE)
        assert reply["content"]["status"] == "ok", reply["content"]
        return sum("image/png" in output["content"].get("data", {}) for output in outputs)

    try:
        client.wait_for_ready(PATIENCE)
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_each_figure_shows_once_and_so_do_the_users_own(run_cell):
    run_cell("import knockon")
    assert [run_cell(DRAW) for _ in range(3)] == [1, 1, 1]
    assert run_cell("from matplotlib import pyplot; pyplot.plot([1, 2])") == 1
    assert run_cell("knockon.plot(knockon.rank([(1, 2)]), pyplot.gca())") == 1
    assert run_cell("1 + 1") == 0


def test_the_users_settings_stay_as_they_were(run_cell):
    run_cell("import knockon; from matplotlib import pyplot; pyplot.figure()")
    run_cell("pyplot.rcParams['font.size'] = 20; before = dict(pyplot.rcParams)")
    run_cell(DRAW)
    run_cell("assert dict(pyplot.rcParams) == before")


@pytest.mark.parametrize("backend", ["module://matplotlib_inline.backend_inline", "not_installed_here"])
def test_a_command_draws_whatever_backend_it_inherits(process, tmp_path, backend):
    picture = tmp_path / "rumor.png"
    environment = {**os.environ, "MPLBACKEND": backend}
    done = process("solve", "rumor", ROOT / "examples/rumor.in", "--plot", picture, env=environment)
    assert (done.returncode, done.stderr) == (0, b"")
    assert picture.exists()
