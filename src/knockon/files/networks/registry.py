"""Every network format, and telling which one a file is in."""

from knockon._notices import notify
from knockon._wording import listed
from knockon.errors import InputError
from knockon.files.networks import (
    adjacency_list,
    contest,
    gexf,
    gml,
    graphml,
    matrix_market,
    metis,
    node_link,
    pajek,
    tabular,
)
from knockon.files.networks.request import Format, Request
from knockon.files.networks.unread import refuse_unread_format
from knockon.files.source import Container, Source

# By the name that --format takes. The first to recognise a file reads it, and what none recognises is a table.
FORMATS = {
    "edges": tabular.EDGE_LIST,
    "matrix": tabular.ADJACENCY_TABLE,
    "mtx": matrix_market.FORMAT,
    "pajek": pajek.FORMAT,
    "gml": gml.FORMAT,
    "graphml": graphml.FORMAT,
    "gexf": gexf.FORMAT,
    "node-link": node_link.FORMAT,
    "contest": contest.FORMAT,
    "adjlist": adjacency_list.FORMAT,
    "metis": metis.FORMAT,
}


def check_format_name(name: str | None) -> None:
    if name is not None and name not in FORMATS:
        raise InputError(f"there is no format {name!r}; choose from {listed(list(FORMATS), len(FORMATS))}")


def format_of(source: Source, request: Request) -> Format:
    """The format that was asked for, or else the one that the content shows. The request must fit it."""
    if request.format is not None:
        chosen = FORMATS[request.format]
    else:
        chosen = next((one for one in FORMATS.values() if one.recognises(source)), tabular.EDGE_LIST)
        if chosen is tabular.EDGE_LIST:
            refuse_unread_format(source)
    if source.container is not Container.TEXT and "sheet" not in chosen.options:
        raise InputError(f"this is a spreadsheet or Parquet, not {chosen.title}; leave out --format", source.name)
    _check_options(chosen, request, source.name)
    return chosen


def _check_options(chosen: Format, request: Request, source: str) -> None:
    """An option that would change the network is refused. One that settles a guess which was not needed is noted."""
    for name in ("source", "target", "missing", "relation", "weight"):
        if getattr(request, name) not in (None, (), False) and name not in chosen.options:
            raise InputError(f"--{name} does not apply to this file, which is {chosen.title}", source)
    hints = [name for name, value in request.options.items() if value is not None and name != "encoding"]
    for name in [*hints, "use-ids"] if request.use_ids else hints:
        if name not in chosen.options:
            notify(f"--{name} does not apply to {chosen.title}, and was not used", source)
