"""A cascade, round by round."""

from collections.abc import Iterator
from typing import IO, Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, ImageChops

from knockon.networks.models.threshold import CascadeRecord
from knockon.plots import titles
from knockon.plots.network import NetworkPicture
from knockon.plots.scene import rounds_to_play

_DOTS_PER_INCH = 110  # enough for a screen
_MOST_FRAMES = 30
_FRAME_MILLISECONDS = 500
_LAST_MILLISECONDS = 2500  # the end stays longer, before the loop starts again


def write_gif(figure: Figure, picture: NetworkPicture, stream: IO[bytes]) -> None:
    """Write a drawn cascade as a GIF, with a frame for each round in which someone starts to believe.

    If there are many such rounds, evenly spaced ones are shown.
    """
    first, *rest = _in_one_palette(list(_frames(figure, picture)))
    durations = [_FRAME_MILLISECONDS] * len(rest) + [_LAST_MILLISECONDS]
    first.save(stream, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def _frames(figure: Figure, picture: NetworkPicture) -> Iterator[Image.Image]:
    """Yield the frames in full colour. The edges are drawn once, and each frame is drawn over a copy of them."""
    figure.set_layout_engine("none")  # so that nothing moves between frames
    figure.set_dpi(_DOTS_PER_INCH)
    canvas: Any = FigureCanvasAgg(figure)  # its methods have no annotations
    for artist in picture.foreground():
        artist.set_animated(True)  # which leaves it out of the background
    canvas.draw()
    background = canvas.copy_from_bbox(figure.bbox)

    for number, heading in _shown_rounds(picture):
        picture.show_round(number, heading)
        canvas.restore_region(background)
        for artist in picture.foreground():
            figure.draw_artist(artist)
        yield Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def _shown_rounds(picture: NetworkPicture) -> Iterator[tuple[int, str]]:
    """Yield the number and the heading of each round that gets a frame."""
    cascade = picture.replay
    assert isinstance(cascade, CascadeRecord)
    believed = cascade.rounds[cascade.rounds >= 0]
    for number in rounds_to_play(believed, _MOST_FRAMES).tolist():
        yield number, titles.of_round(cascade.graph, number, int((believed <= number).sum()))


def _in_one_palette(frames: list[Image.Image]) -> Iterator[Image.Image]:
    """Yield the frames in the palette of the last, which has every round's colour. What stays cannot then flicker.

    Pillow matches colours to a given palette only roughly, and would turn white to grey. So a pixel that is as in the
    last frame is copied from that.
    """
    last = frames[-1].quantize()
    for frame in frames:
        matched = frame.quantize(palette=last, dither=Image.Dither.NONE)
        gaps = ImageChops.difference(frame, frames[-1]).convert("L")
        is_as_last = gaps.point(lambda gap: 255 * (gap == 0), "1")
        matched.paste(last, mask=is_as_last)
        yield matched
