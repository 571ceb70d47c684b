"""`knockon walk`."""

import click

import knockon
from knockon.cli import options
from knockon.cli.groups import at_most_one
from knockon.cli.options import LayoutOptions, OutputOptions, typed_label
from knockon.cli.output import emit
from knockon.cli.paths import check_files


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
@options.output
@options.layout
def walk(
    tree: str,
    arrivals: str | None,
    marks: str | None,
    sum: str | None,
    at: str | None,
    weight: str | None,
    node: str | None,
    parent: str | None,
    root: tuple[str, ...],
    output: OutputOptions,
    layout: LayoutOptions,
) -> None:
    """Total what stands on the paths from a tree's root.

    TREE is a table of nodes and parents, a list of edges with --root, or Newick; - is stdin. A path includes both
    of its ends. --arrivals prints what each arrival passes; --marks and --sum print each node's total.

    \b
    Examples:
      knockon walk examples/river.csv --arrivals examples/dams.csv
      knockon walk examples/river.csv --sum km
    """
    from knockon.files.arrivals import read_arrivals

    at_most_one(arrivals=arrivals, marks=marks, sum=sum)
    if arrivals is None and marks is None and sum is None:
        raise click.UsageError("say what to total: --arrivals FILE or --marks FILE or --sum COL")
    at_most_one(sum=sum, weight=weight)
    check_files([tree, arrivals, marks], output.files)

    table_options = layout.for_readers()
    roots = [typed_label(label) for label in root]
    loaded = knockon.read_tree(tree, node=node, parent=parent, root=roots or None, **table_options)
    if arrivals is not None:
        listed = read_arrivals(arrivals, loaded, table_options, at=at, weight=weight)
        totals = knockon.walk(loaded, arrivals=listed.nodes, weights=listed.values)
    elif marks is not None:
        listed = read_arrivals(marks, loaded, table_options, at=at, weight=weight)
        totals = knockon.walk(loaded, marks=listed.nodes, weights=listed.values)
    else:
        totals = knockon.walk(loaded, sum=sum)
    emit(totals, output)
