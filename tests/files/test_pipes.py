"""A pipe is read whole, even where the system says that it can seek."""

import io
import os
import zipfile

import pandas as pd
import pytest

from knockon import read_network
from knockon._support import streams

EDGES = pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"]})


class WindowsFile(io.FileIO):
    """This mock of a pipe on Windows agrees to seek, and does not move."""

    def seekable(self):
        return True

    def seek(self, offset, whence=os.SEEK_SET):
        return 0

    def tell(self):
        return 0


class WindowsPipe(streams.WaitingFile, WindowsFile):
    """These are knockon's own methods, with the mock in place of the system beneath them."""


def write_zip(stream):
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("edges.csv", EDGES.to_csv(index=False))


@pytest.mark.parametrize(
    "write",
    [write_zip, EDGES.to_parquet, lambda stream: EDGES.to_excel(stream, index=False)],
    ids=["zip", "parquet", "xlsx"],
)
def test_a_pipe_that_claims_to_be_seekable(monkeypatch, write):
    content = io.BytesIO()
    write(content)
    reading_end, writing_end = os.pipe()
    os.write(writing_end, content.getvalue())
    os.close(writing_end)
    monkeypatch.setattr(streams, "STDIN", reading_end)
    monkeypatch.setattr(streams, "WaitingFile", WindowsPipe)
    try:
        assert list(read_network("-").nodes) == ["a", "b", "c"]
    finally:
        os.close(reading_end)
