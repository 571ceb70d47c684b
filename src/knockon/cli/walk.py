"""`knockon walk`."""

from typing import Any

import click

from knockon._data.facade import record_of
from knockon.cli import options
from knockon.cli.output import emit


@click.command()
@click.argument("tree")
@click.option("--arrivals", metavar="FILE", help="Nodes in order of arrival, each with an optional weight.")
@click.option("--marks", metavar="FILE", help="The same list, but total every node's path once all have arrived.")
@click.option("--sum", metavar="COL", help="Total one of the tree's own columns along every path.")
@click.option("--at", metavar="COL", help="The column of nodes in the arrivals or marks.")
@click.option("--weight", metavar="COL", help="The column of weights in the arrivals or marks.  [default: weight]")
@click.option("--node", metavar="COL", help="The tree's column of nodes, by name or number.")
@click.option("--parent", metavar="COL", help="The tree's column of parents.")
@click.option("--root", metavar="NODE", multiple=True, help="Read TREE as edges, rooted here. Repeat it for a forest.")
@options.plot
@options.output
@options.table
def walk(tree: str, **flags: Any) -> None:
    """Total what stands on the paths from a tree's root.

    TREE is a table of nodes and parents, a list of edges with --root, or Newick; - is stdin. A path includes both
    of its ends. --arrivals prints what each arrival passes; --marks and --sum print each node's total.

    \b
    Examples:
      knockon walk examples/river.csv --arrivals examples/dams.csv
      knockon walk examples/river.csv --sum km
    """
    from knockon._data.columns import name_key
    from knockon.cli.inputs import table_options
    from knockon.files.node_lists import NODE_NAMES, Wanted, read_node_list
    from knockon.files.trees import read_tree
    from knockon.trees import walking

    mode = options.at_most_one(flags, "arrivals", "marks", "sum")
    if mode is None:
        raise click.UsageError("say what to total: --arrivals FILE or --marks FILE or --sum COL")
    options.at_most_one(flags, "sum", "weight")
    options.check_files([tree, flags["arrivals"], flags["marks"]], flags)
    roots = [options.typed_label(root) for root in flags["root"]] or None
    read = read_tree(tree, node=flags["node"], parent=flags["parent"], root=roots, **table_options(flags))
    arguments = {mode: flags[mode]}
    if mode != "sum":
        own_name = [] if record_of(read).node_column.isdecimal() else [name_key(record_of(read).node_column)]
        node_names = [*own_name, *NODE_NAMES, "destination", "arrival", "arrivals", "mark", "marks"]
        weight_names, advice = ("weight", "amount", "count", "value"), "; --at and --weight choose the columns"
        wanted = Wanted(node_names, weight_names, flags["at"], flags["weight"], advice=advice)
        listed = read_node_list(flags[mode], record_of(read).labels, wanted, table_options(flags))
        arguments = {mode: listed.nodes, "weights": listed.values}
    emit(walking.walk(read, **arguments), flags)
