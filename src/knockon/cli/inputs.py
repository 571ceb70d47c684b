"""From a network command's options to the library's arguments. It loads NumPy and Arrow, so commands import it late."""

import csv
from dataclasses import dataclass

import click

from knockon import Network
from knockon._data.accepted import Nodes
from knockon._data.columns import as_column
from knockon._data.facade import record_of
from knockon._data.labels import Labels
from knockon.cli.options import BlockedOptions, NetworkOptions, OutputOptions, RuleOptions, SeedOptions, typed_label
from knockon.cli.paths import check_files
from knockon.cli.streams import say
from knockon.files.networks import Loaded, load_network
from knockon.files.networks.request import Request
from knockon.files.node_lists import Wanted, read_node_list
from knockon.files.options import TableOptions
from knockon.files.thresholds import read_thresholds
from knockon.networks.rule import PerNode

_NOBODY_BLOCKED = BlockedOptions(blocked=(), blocked_file=None)


@dataclass(frozen=True)
class NetworkInputs:
    """Each field is the library's argument of the same name."""

    network: Network
    seeds: Nodes | None
    blocked: Nodes
    threshold: str | PerNode | None
    count: str | PerNode | None


def read_inputs(
    path: str,
    reading: NetworkOptions,
    rule: RuleOptions,
    output: OutputOptions,
    seeds: SeedOptions | None = None,
    blocked: BlockedOptions = _NOBODY_BLOCKED,
) -> NetworkInputs:
    """Read a network and the files about its nodes, once it is sure that the output will replace none of them."""
    seeds_file = None if seeds is None else seeds.seeds_file
    check_files([path, seeds_file, blocked.blocked_file, rule.thresholds], output.files)

    request = _request(reading)
    loaded = load_network(path, request)
    say(loaded.summary)

    labels = record_of(loaded.network).labels
    seed_nodes = None if seeds is None else _seeds(seeds, loaded, request.options)
    blocked_nodes = _nodes(blocked.blocked, blocked.blocked_file, labels, request.options)
    threshold, count = _threshold_and_count(rule, labels, request.options)
    return NetworkInputs(loaded.network, seed_nodes, blocked_nodes, threshold, count)


def _request(reading: NetworkOptions) -> Request:
    return Request(
        directed=reading.directed,
        source=reading.source,
        target=reading.target,
        weight=reading.weight,
        reverse=reading.reverse,
        repeats=reading.repeats,
        missing=tuple(map(typed_label, reading.missing)),
        relation=reading.relation,
        format=reading.format,
        use_ids=reading.use_ids,
        options=reading.layout.for_readers(),
    )


def _seeds(seeds: SeedOptions, loaded: Loaded, layout: TableOptions) -> Nodes:
    network = record_of(loaded.network)
    if seeds.top is not None:
        return network.top(seeds.top).values
    if seeds.seeds or seeds.seeds_file is not None:
        return _nodes(seeds.seeds, seeds.seeds_file, network.labels, layout)
    if loaded.spreaders is None:
        raise click.UsageError("say who starts the rumour: --seeds A,B or --seeds-file FILE or --top K")
    return loaded.spreaders.values


def _nodes(typed: tuple[str, ...], file: str | None, known: Labels, layout: TableOptions) -> Nodes:
    """The nodes in the file if there is one, and otherwise those that were typed."""
    if file is not None:
        return read_node_list(file, known, Wanted(), layout).nodes
    return [label for text in typed for label in _split(typed_label(text), known) if label]


def _split(text: str, known: Labels) -> list[str]:
    """Labels from A,B. One that holds a comma may be quoted, or given alone."""
    if "," not in text or _is_known(text, known):
        return [text]
    rows = csv.reader(text.splitlines(), skipinitialspace=True)
    return [label.strip() for row in rows for label in row]


def _is_known(label: str, known: Labels) -> bool:
    return bool(known.find(as_column([label]))[0] >= 0)


def _threshold_and_count(
    rule: RuleOptions, known: Labels, layout: TableOptions
) -> tuple[str | PerNode | None, str | PerNode | None]:
    if rule.thresholds is None:
        return rule.threshold, rule.count
    own = read_thresholds(rule.thresholds, known, layout)
    if own.are_counts:
        return None, own.per_node
    return own.per_node, None
