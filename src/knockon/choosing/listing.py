"""The list of chosen nodes with the group of each, which the searches print under `--by-group`."""

import pyarrow as pa

from knockon._data.facade import record_of
from knockon._data.labels.interning import BLANK
from knockon._data.labels.labels import Labels
from knockon._data.results import Counts, Result, columns_of, sentences_of
from knockon.networks.by_group import GroupCounts, groups_of
from knockon.networks.export import NetworkResult, network_of

_OWN_COLUMNS = ("node", "rank", "gain", "total")


def with_groups(listing: Result, counts: Result) -> Result:
    """Add each node's group to a table of chosen nodes. `counts` is the choice's `by_group`, and gives the summary."""
    assert isinstance(counts, GroupCounts)
    groups, choice, columns = groups_of(counts), record_of(counts), columns_of(listing)
    nodes = columns["node"]
    assert isinstance(choice, NetworkResult)
    assert isinstance(nodes, Labels)
    assert groups.labels is not None

    numbers = groups.of_node[network_of(choice).labels.find(nodes.values)]
    names = groups.labels.as_text().take(pa.array(numbers, mask=numbers == BLANK))
    heading = "group" if groups.name in _OWN_COLUMNS else groups.name
    planned = columns.get(heading)  # the groups of `by`, which may be these or others under the same heading
    if isinstance(planned, Labels) and planned.as_text().to_pylist() != names.to_pylist():
        heading = "by_group"
    return Counts(sentences_of(counts), columns | {heading: names})
