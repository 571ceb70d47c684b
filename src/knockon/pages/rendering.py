"""Filling the page's template, and saving the page."""

from pathlib import Path
from typing import Any

import jinja2
import numpy as np
from matplotlib.colors import Colormap, to_hex

from knockon._data.arrays import Array
from knockon._data.results import percent
from knockon.files.writers.table import replacing
from knockon.networks.models.threshold import CascadeRecord
from knockon.pages import lists, words
from knockon.pages.names import UNDRAWN, HiddenNames, Names
from knockon.pages.playback import frame_rounds, highest_chance, playbacks_of
from knockon.pages.subject import Subject
from knockon.plots import style
from knockon.plots.scene import Room, Scene

# These keep the file within a few megabytes, and the script quick on a phone.
_ROOM = Room(most_nodes=5000, excerpt=3000, most_edges=200_000)
_GRID = 100_000  # places are whole numbers up to this, which is finer than the deepest zoom
_SHADES = 32  # the script draws all the nodes of one shade at once


def save_page(subject: Subject, path: Path, hide_names: bool) -> None:
    """Write the page. Its bytes depend on the result alone."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "template"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    text = environment.get_template("page.html").render(_contents(subject, hide_names))
    with replacing(path) as stream:
        stream.write(text.encode(errors="replace"))


def _contents(subject: Subject, hide_names: bool) -> dict[str, Any]:
    """Return the template's variables. `data` is what the script draws."""
    scene = Scene(subject.network, subject.panels, subject.groups, _ROOM)
    names = HiddenNames(subject, scene) if hide_names else Names(subject, scene)
    is_random = not isinstance(subject.panels[0].replay, CascadeRecord)
    playbacks = playbacks_of(subject, names)
    rounds = frame_rounds(playbacks)
    views = [
        {
            "title": panel.title.capitalize(),
            "seeds": _numbers(panel.replay.seeds, names),
            "blocked": _numbers(panel.replay.blocked, names),
            "reasons": [playback.reason(node) for node in names.nodes.tolist()],
            **playback.frames(rounds),
        }
        for panel, playback in zip(subject.panels, playbacks, strict=True)
    ]
    scale_ends = ["0%", percent(highest_chance(subject), 1)] if is_random else list(map(words.thousands, rounds[1:]))
    phrases = words.phrases(subject)
    data = {
        **_network(scene, names),
        "directed": subject.model.graph.directed,
        "views": views,
        "palette": _palette(style.CHANCES if is_random else style.SCALE),
        "colours": {"ink": style.INK, "soft": style.SOFT_INK, "blocked": style.RED, "picked": style.BLUE},
        "words": phrases,
    }
    return {
        "subject": subject,
        "details": list(filter(names.may_say, subject.details)),
        "rosters": lists.opening_rosters(subject, names),
        "worst_off": lists.worst_off_roster(subject, names),
        "group_rows": lists.group_rows(subject, names),
        "is_random": is_random,
        "scale_ends": scale_ends,
        "cautions": words.cautions(subject, scene, names),
        "notes": words.notes(subject, is_random),
        "words": phrases,
        "thousands": words.thousands,
        "data": data,
    }


def _network(scene: Scene, names: Names) -> dict[str, Any]:
    """Return the drawn nodes' names, places and groups, and their edges, all in the page's numbering."""
    places = scene.places[names.order] * (1, -1)  # on a screen, y points down
    places = places - places.min(axis=0, initial=np.inf)
    xs, ys = np.rint(places * _GRID / (places.max(initial=0) or 1)).astype(int).T

    edges = np.argsort(names.order)[scene.edges]
    if not scene.panels[0].replay.model.graph.directed:
        edges.sort(axis=1)  # or their direction would show which end came first in the input
    edges = edges[np.lexsort(edges.T[::-1])]
    starts = np.searchsorted(edges[:, 0], np.arange(1, len(xs)))

    numbers = np.empty(0, int) if scene.groups is None else scene.groups.of_node[names.nodes]
    return {
        "names": [names.of_node(node) for node in names.nodes.tolist()],
        "groups": ["" if number < 0 else names.of_group(number) for number in numbers.tolist()],
        "hasBoxes": bool(scene.members) and not scene.is_map,
        "namesGroups": bool(scene.members),
        "xs": xs.tolist(),
        "ys": ys.tolist(),
        "mostStretch": scene.most_stretch,
        "targets": [targets.tolist() for targets in np.split(edges[:, 1], starts)],
    }


def _numbers(nodes: Array, names: Names) -> list[int]:
    """Return the page's numbers for those of the nodes that are drawn."""
    return sorted(set(names.number_of[nodes].tolist()) - {UNDRAWN})


def _palette(scale: Colormap) -> list[str]:
    return [to_hex(scale(share)) for share in np.linspace(0, 1, _SHADES)]
