"""From a network command's options to the library's arguments. It loads NumPy and Arrow, so commands import it late."""

import csv
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import click

import knockon
from knockon import Network
from knockon._data.accepted import Nodes
from knockon._data.columns import as_column
from knockon._data.facade import record_of
from knockon._data.labels.labels import Labels
from knockon.cli import options
from knockon.cli.groups import at_most_one, option_names
from knockon.cli.options import BlockedOptions, OutputOptions, SeedOptions, typed_label
from knockon.cli.paths import check_files
from knockon.cli.reading_options import NetworkOptions, for_other_files
from knockon.files.io.options import NamedColumns, TableOptions
from knockon.files.nodes.lists import Wanted, read_node_list, read_thresholds
from knockon.networks.arguments import given_seeds
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.probability import wants_weights
from knockon.networks.rule_arguments import names_column

_NOBODY_BLOCKED = BlockedOptions()


@dataclass(frozen=True)
class NetworkInputs:
    """What a network command has read, as arguments for the library's function."""

    network: Network
    seeds: Nodes | None
    blocked: Nodes
    keywords: dict[str, Any]


def read_inputs(
    path: str,
    reading: NetworkOptions,
    output: OutputOptions,
    keywords: dict[str, Any],
    seeds: SeedOptions | None = None,
    blocked: BlockedOptions = _NOBODY_BLOCKED,
    by_group: str | None = None,
) -> NetworkInputs:
    """Read everything that a network command names: the network, the seeds, the blocked nodes and the thresholds.

    In the result's `keywords`, the values from the file of thresholds replace its name.
    """
    at_most_one(threshold=keywords["threshold"], count=keywords["count"])
    if seeds is not None and (keywords.get("random_seeds") is not None or keywords.get("each")):
        at_most_one(**asdict(seeds), random_seeds=keywords["random_seeds"], each=keywords.get("each") or None)
        seeds = None
    elif seeds is not None and keywords.get("outside") is not None and not any(asdict(seeds).values()):
        seeds = None
    lists = [None if seeds is None else seeds.seeds_file, blocked.blocked_file, keywords["thresholds"]]
    named = [keywords.get(name) for name in option_names(options.plan)]
    named.append(keywords.get("fair"))
    named += keywords.get("rankings", ())
    named += filter(names_column, (keywords["threshold"], keywords["count"]))
    named += [None if seeds is None else seeds.seeds_column, by_group]
    columns = [name for name in named if name is not None]
    network = read_network(path, reading, output, lists, columns, wants_weights(keywords))

    labels = record_of(network).labels
    layout = for_other_files(reading)
    seed_nodes = None if seeds is None else _seeds(seeds, record_of(network), layout)
    blocked_nodes = _nodes(blocked.blocked, blocked.blocked_file, labels, layout)
    own = None if keywords["thresholds"] is None else read_thresholds(keywords["thresholds"], labels, layout)
    return NetworkInputs(network, seed_nodes, blocked_nodes, keywords | {"thresholds": own})


def read_network(
    path: str,
    reading: NetworkOptions,
    output: OutputOptions,
    other_inputs: Sequence[str | None] = (),
    columns: Sequence[str] = (),
    with_weights: bool = False,
) -> Network:
    """Check that no output would overwrite an input, and then read a network with its table of nodes."""
    check_files([path, reading["nodes"], *other_inputs], output.files)
    keywords: NetworkOptions = reading | {"missing": list(map(typed_label, reading["missing"]))}
    if reading["nodes"] is not None:
        keywords["nodes"] = NamedColumns(reading["nodes"], columns)
    if with_weights and reading["weight"] is None:
        keywords["weight"] = True
    return knockon.read_network(path, **keywords)


def _seeds(seeds: SeedOptions, network: LabelledGraph, layout: TableOptions) -> Nodes:
    """Return the nodes that start the rumour, from whichever option gives them, or else from the network's own file."""
    if seeds.top is not None:
        return network.top(seeds.top).values
    if seeds.seeds_column is not None:
        return given_seeds(network, None, seeds.seeds_column)
    if seeds.seeds or seeds.seeds_file is not None:
        return _nodes(seeds.seeds, seeds.seeds_file, network.labels, layout)
    if network.spreaders is None:
        ways = ["--seeds A,B", "--seeds-file FILE", "--top K", "--seeds-column COL"]
        if "random_seeds" in click.get_current_context().params:
            ways.append("--random-seeds K if it could be anyone")
        raise click.UsageError(f"say who starts the rumour: {' or '.join(ways)}")
    return network.spreaders.values


def _nodes(typed: tuple[str, ...], file: str | None, known: Labels, layout: TableOptions) -> Nodes:
    """Return the nodes in the file if one is given, and otherwise those that were typed."""
    if file is not None:
        return read_node_list(file, known, Wanted(), layout).nodes
    return [label for text in typed for label in _split(typed_label(text), known) if label]


def _split(text: str, known: Labels) -> list[str]:
    """Split text such as A,B into labels. A label that holds a comma may be quoted, or given alone."""
    if "," not in text or _is_known(text, known):
        return [text]
    rows = csv.reader(text.splitlines(), skipinitialspace=True)
    return [label.strip() for row in rows for label in row]


def _is_known(label: str, known: Labels) -> bool:
    return bool(known.find(as_column([label]))[0] >= 0)
