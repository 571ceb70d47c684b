"""`knockon walk`."""

from typing import Any

import click

import knockon
from knockon.cli import options
from knockon.cli.options import OutputOptions, typed_label
from knockon.cli.output import emit
from knockon.cli.paths import check_files
from knockon.cli.reading_options import date_format, for_other_files
from knockon.cli.sections import TableCommand
from knockon.files.io.options import TableOptions


@click.command(cls=TableCommand)
@click.argument("tree")
@click.option(
    "--arrivals",
    metavar="FILE",
    help="A list of nodes in order of arrival, perhaps with weights. Count the earlier ones that each passes.",
)
@click.option("--order", metavar="COL", help="Let the nodes arrive in the order of this column, such as a year.")
@click.option(
    "--marks", metavar="FILE", help="A list of nodes, perhaps with weights. Count those on the path to every node."
)
@click.option("--sum", metavar="COL", multiple=True, help="Total a column of the tree along every path. Repeatable.")
@click.option("--product", metavar="COL", help="Multiply a column of the tree along every path.")
@click.option("--count", is_flag=True, help="Count the nodes on every path, or with --subtree in every subtree.")
@click.option("--subtree", is_flag=True, help="Total each node and its descendants, instead of its path.")
@click.option("--keep", metavar="COL", multiple=True, help="Show this column of the tree too. Repeatable.")
@click.option("--nearest", is_flag=True, help="With --marks, add the closest marked node on the way to the root.")
@click.option("--tips", is_flag=True, help="Print only the leaves. Not for arrivals.")
@click.option("--missing", metavar="TEXT", multiple=True, help="A cell that means no value or no parent. Repeatable.")
@click.option("--at", metavar="COL", help="The column of nodes in the arrivals or marks.")
@click.option("--weight", metavar="COL", help="The column of weights in the arrivals or marks.  [default: weight]")
@click.option("--node", metavar="COL", help="The tree's column of nodes, by name or number.")
@click.option("--parent", metavar="COL", help="The tree's column of parents.")
@click.option("--outside-parents", is_flag=True, help="Make a root of each parent that has no row of its own.")
@click.option("--root", metavar="NODE", multiple=True, help="Read TREE as edges, rooted here. Repeat it for a forest.")
@date_format
@options.output
@options.layout
def walk(
    tree: str,
    *,
    arrivals: str | None,
    marks: str | None,
    at: str | None,
    weight: str | None,
    node: str | None,
    parent: str | None,
    outside_parents: bool,
    root: tuple[str, ...],
    missing: tuple[str, ...],
    output: OutputOptions,
    layout: TableOptions,
    **keywords: Any,
) -> None:
    """Total what stands on the paths from a tree's root.

    TREE is a table of nodes and parents, a list of edges with --root, Newick or NEXUS; - is stdin. A path includes
    both of its ends. --arrivals and --order print what each arrival passes; the others print each node's total.

    \b
    Examples:
      knockon walk examples/river.csv --arrivals examples/dams.csv
      knockon walk examples/river.csv --sum km --subtree
    """
    from knockon.files.trees.reading import read_arrivals

    list_file = marks if arrivals is None else arrivals
    if list_file is None and (at is not None or weight is not None):
        raise click.UsageError("--at and --weight name columns of --arrivals or --marks; for the tree's, see --node")
    check_files([tree, list_file], output.files)

    roots = [typed_label(label) for label in root]
    loaded = knockon.read_tree(
        tree, node=node, parent=parent, root=roots or None, missing=missing, outside_parents=outside_parents, **layout
    )
    listed = None
    if list_file is not None:
        listed = read_arrivals(list_file, loaded, for_other_files(layout), at=at, weight=weight)
    totals = knockon.walk(
        loaded,
        arrivals=listed.nodes if listed and arrivals is not None else None,
        marks=listed.nodes if listed and marks is not None else None,
        weights=listed.values if listed else None,
        missing=missing,
        **keywords,
    )
    emit(totals, output)
