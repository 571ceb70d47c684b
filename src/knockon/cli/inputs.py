"""From option values to the library's arguments. Commands import this late, as it loads NumPy and Arrow."""

import csv
from typing import Any, cast

import click
import numpy as np

from knockon._data.columns import as_column, name_key, to_list
from knockon._data.decimals import exact
from knockon._data.facade import record_of
from knockon._data.frame import is_among
from knockon._data.labels import Labels, Located
from knockon._notices import notify
from knockon.cli.options import TABLE_FLAGS, Flags, at_most_one, check_files, typed_label
from knockon.cli.streams import say
from knockon.files.networks import load_network
from knockon.files.networks.request import Request
from knockon.files.node_lists import Wanted, read_node_list
from knockon.files.options import TableOptions, checked
from knockon.networks.rule import PerNode


def table_options(flags: Flags) -> TableOptions:
    return checked(cast(TableOptions, {name: flags[name] for name in TABLE_FLAGS}))


class NetworkInputs:
    """A network file, with whichever of the seed, blocked and rule options the command has."""

    def __init__(self, path: str, flags: Flags) -> None:
        self._flags = flags
        if "seeds" in flags:
            at_most_one(flags, "seeds", "seeds_file", "top")
        at_most_one(flags, "threshold", "count", "thresholds")
        files = [flags.get(name) for name in ("seeds_file", "blocked_file", "thresholds")]
        check_files([path, *files], flags)
        self._table_options = table_options(flags)
        names = ("directed", "source", "target", "weight", "reverse", "repeats", "relation", "format", "use_ids")
        missing = tuple(map(typed_label, flags["missing"]))
        request = Request(**{name: flags[name] for name in names}, missing=missing, options=self._table_options)
        loaded = load_network(path, request)
        say(loaded.summary)
        self.network, self._spreaders = loaded.network, loaded.spreaders
        self._labels = record_of(self.network).labels

    def seeds(self) -> Any:
        flags = self._flags
        if flags["top"] is not None:
            return record_of(self.network).top(flags["top"]).values
        if flags["seeds_file"] is not None:
            return read_node_list(flags["seeds_file"], self._labels, Wanted(), self._table_options).nodes
        if flags["seeds"]:
            return _split(flags["seeds"], self._labels)
        if self._spreaders is None:
            raise click.UsageError("say who starts the rumour: --seeds A,B or --seeds-file FILE or --top K")
        return self._spreaders.values

    def blocked(self) -> Any:
        if at_most_one(self._flags, "blocked", "blocked_file") == "blocked_file":
            return read_node_list(self._flags["blocked_file"], self._labels, Wanted(), self._table_options).nodes
        return _split(self._flags["blocked"], self._labels)

    def rule(self) -> dict[str, Any]:
        rule = {name: self._flags[name] for name in ("threshold", "count", "more_than")}
        if (path := self._flags["thresholds"]) is None:
            return rule
        wanted = Wanted(value_names=("threshold", "thresholds", "count", "share", "value"), needs_values=True)
        listed = read_node_list(path, self._labels, wanted, self._table_options)
        assert listed.values is not None
        rows = np.flatnonzero(~is_among(listed.values, ("",)))
        nodes, values = (
            Located(listed.nodes.column.take(rows), listed.nodes.origin.subset(rows)),
            listed.values.take(rows),
        )
        if "%" in listed.value_name:
            values = as_column([text.removesuffix("%") + "%" for text in values.to_pylist()])
        are_counts = name_key(listed.value_name) == "count"
        if name_key(listed.value_name) not in ("count", "share"):
            distinct = [exact(text) for text in set(to_list(values))]
            whole = [value for value in distinct if value is not None and value.denominator == 1]
            if are_counts := len(whole) == len(distinct) and max(whole, default=0) > 1:
                notify("the values are whole numbers, some above 1, so they were taken as counts", path)
        return rule | {"count" if are_counts else "threshold": PerNode(nodes, values)}


def _split(values: tuple[str, ...], known: Labels) -> Any:
    """Labels from A,B. One that holds a comma may be quoted, or given alone."""
    labels: list[str] = []
    for value in map(typed_label, values):
        if "," not in value or np.all(known.find(as_column([value])) >= 0):
            labels.append(value)
        else:
            labels += [label.strip() for row in csv.reader(value.splitlines(), skipinitialspace=True) for label in row]
    return [label for label in labels if label]
