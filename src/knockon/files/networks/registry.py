"""Every network format, and telling which one a file is in."""

from importlib import import_module

from knockon._support.messages import listed, option, shown
from knockon.errors import InputError, notify
from knockon.files.io.source import Container, Source
from knockon.files.networks.request import Format, Request
from knockon.files.networks.unread import refuse_unread_format


def _defined_in(module: str, name: str = "FORMAT") -> Format:
    """Import a module from formats/, and return the format that it defines under this name."""
    found: Format = getattr(import_module(f"knockon.files.networks.formats.{module}"), name)
    return found


# By the name that `format` takes. The first to recognise a file reads it, and what none recognises is a table.
FORMATS = {
    "edges": _defined_in("tabular", "EDGE_LIST"),
    "matrix": _defined_in("tabular", "ADJACENCY_TABLE"),
    "mtx": _defined_in("matrix_market"),
    "pajek": _defined_in("pajek"),
    "gml": _defined_in("gml"),
    "graphml": _defined_in("graphml"),
    "gexf": _defined_in("gexf"),
    "node-link": _defined_in("node_link"),
    "dimacs": _defined_in("dimacs"),
    "contest": _defined_in("contest"),
    "adjlist": _defined_in("adjacency_list"),
    "metis": _defined_in("metis"),
}


def format_of(source: Source, request: Request) -> Format:
    """Return the format that was asked for, or else the one that the content shows. Check that the options fit it."""
    if request.format is not None and request.format not in FORMATS:
        raise InputError(
            f"there is no format {shown(request.format)}; choose from {listed(list(FORMATS), len(FORMATS))}"
        )
    chosen = _recognised(source) if request.format is None else FORMATS[request.format]
    if source.container is not Container.TEXT and "sheet" not in chosen.options:
        cause = f"this is a spreadsheet or Parquet, not {chosen.title}"
        raise InputError(f"{cause}; leave out {option('format')}", source.name)
    _check_options(chosen, request, source)
    return chosen


def _recognised(source: Source) -> Format:
    """Return the first format that recognises the file, or else the edge list.

    A known but unread format is an error.
    """
    for candidate in FORMATS.values():
        if candidate.recognises(source):
            return candidate
    refuse_unread_format(source)
    return FORMATS["edges"]


def _check_options(chosen: Format, request: Request, source: Source) -> None:
    """Check the options that this format has no use for.

    One that would change the network is an error, and one that only settles a guess gets a notice.
    """
    for name in ("source", "target", "time", "where", "missing", "spelling", "relation", "weight"):
        if getattr(request, name) not in (None, (), False) and name not in chosen.options:
            raise InputError(f"{option(name)} does not apply to this file, which is {chosen.title}", source.name)
    source.report_unused([name for name in source.options if name not in ("encoding", *chosen.options)], chosen.title)
    if request.use_ids and "use_ids" not in chosen.options:
        notify(f"{option('use_ids')} does not apply to {chosen.title}, and was not used", source.name)
