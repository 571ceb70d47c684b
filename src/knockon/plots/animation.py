"""A cascade, round by round."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import numpy as np
from matplotlib.animation import PillowWriter
from matplotlib.figure import Figure

from knockon._language import tr
from knockon.networks.models.threshold import CascadeRecord
from knockon.plots.network import NetworkPicture

_DOTS_PER_INCH = 110  # enough for a screen
_MOST_FRAMES = 30
_FRAMES_PER_SECOND = 2
_LAST_FRAMES = 4  # the end stays this many more, before the loop starts again


def write_gif(figure: Figure, picture: NetworkPicture, stream: IO[bytes]) -> None:
    """Write a drawn cascade as a GIF, with a frame for each round in which someone starts to believe.

    If there are many such rounds, evenly spaced ones are shown.
    """
    cascade = picture.replay
    assert isinstance(cascade, CascadeRecord)
    believed = cascade.rounds[cascade.rounds >= 0]
    rounds = np.union1d(0, believed)
    rounds = rounds[np.linspace(0, len(rounds) - 1, min(len(rounds), _MOST_FRAMES)).round().astype(int)]
    figure.set_layout_engine("none")  # so that nothing moves between frames
    writer = PillowWriter(_FRAMES_PER_SECOND)
    with TemporaryDirectory() as folder:
        path = Path(folder, "cascade.gif")  # the writer takes no stream
        with writer.saving(figure, path, _DOTS_PER_INCH):
            for number in rounds.tolist():
                time = cascade.graph.time_in_words(number) if number else ""
                counts = (believed <= number).sum(), len(cascade.graph)
                picture.show_round(number, tr("Round {:,}{}: {:,} of {:,} believe", number, time, *counts))
                writer.grab_frame()
            for _ in range(_LAST_FRAMES):
                writer.grab_frame()
        stream.write(path.read_bytes())
