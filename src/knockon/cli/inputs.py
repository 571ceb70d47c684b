"""From option values to the library's arguments. Commands import this late, as it loads NumPy and Arrow."""

import csv
import unicodedata
from typing import Any, cast

import click
import numpy as np

from knockon._data.columns import as_column
from knockon._data.decimals import exact
from knockon._data.labels import Labels
from knockon.cli.options import TABLE_FLAGS, Flags, at_most_one, check_files
from knockon.errors import InputError, notify
from knockon.files.networks import load_network
from knockon.files.networks.request import Request
from knockon.files.node_lists import read_node_list
from knockon.files.options import TableOptions, checked
from knockon.networks.network import Network
from knockon.networks.rule import PerNode


def table_options(flags: Flags) -> TableOptions:
    return checked(cast(TableOptions, {name: flags[name] for name in TABLE_FLAGS}))


def typed_label(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip())


class NetworkInputs:
    """A network file, with whichever of the seed, blocked and rule options the command has."""

    def __init__(self, path: str, flags: Flags) -> None:
        self._flags = flags
        if "seeds" in flags:
            at_most_one(flags, "seeds", "seeds_file", "top")
        at_most_one(flags, "threshold", "count", "thresholds")
        files = [flags.get(name) for name in ("seeds_file", "blocked_file", "thresholds")]
        check_files([path, *files], [flags["output"]])
        names = ("directed", "source", "target", "weight", "format", "use_ids")
        request = Request(**{name: flags[name] for name in names}, options=table_options(flags))
        self.network: Network
        self.network, self._spreaders = load_network(path, request)
        self._labels = self.network._labels

    def seeds(self) -> Any:
        flags = self._flags
        if flags["top"] is not None:
            return self._labels.take(self.network._top(flags["top"])).values
        if flags["seeds_file"] is not None:
            return read_node_list(flags["seeds_file"], self._labels).nodes
        if flags["seeds"]:
            return _split(flags["seeds"], self._labels)
        if self._spreaders is None:
            raise click.UsageError("say who starts the rumour: --seeds A,B or --seeds-file FILE or --top K")
        return self._spreaders.values

    def blocked(self) -> Any:
        if at_most_one(self._flags, "blocked", "blocked_file") == "blocked_file":
            return read_node_list(self._flags["blocked_file"], self._labels).nodes
        return _split(self._flags["blocked"], self._labels)

    def rule(self) -> dict[str, Any]:
        rule = {name: self._flags[name] for name in ("threshold", "count", "more_than")}
        if (path := self._flags["thresholds"]) is None:
            return rule
        names = ("threshold", "thresholds", "count", "share", "value")
        listed = read_node_list(path, self._labels, names, decimal=self._flags["decimal"])
        if listed.values is None:
            raise InputError("two columns are needed: node, and threshold or count", path)
        are_counts = listed.value_name == "count"
        if listed.value_name not in ("count", "share"):
            values = [exact(text) for text in listed.values.unique().to_pylist()]
            whole = [value for value in values if value is not None and value.denominator == 1]
            if are_counts := len(whole) == len(values) and max(whole, default=0) > 1:
                notify("the values are whole numbers, some above 1, so they were taken as counts", path)
        return rule | {"count" if are_counts else "threshold": PerNode(listed.nodes, listed.values)}


def _split(values: tuple[str, ...], known: Labels) -> Any:
    """Labels from A,B. One that holds a comma may be quoted, or given alone."""
    labels: list[str] = []
    for value in map(typed_label, values):
        if "," not in value or np.all(known.find(as_column([value])) >= 0):
            labels.append(value)
        else:
            labels += [label.strip() for row in csv.reader(value.splitlines(), skipinitialspace=True) for label in row]
    return [label for label in labels if label]
