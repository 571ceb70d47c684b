"""The groups of options that several commands share. `groups.py` says how a group works."""

import unicodedata
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import click
from click import option

from knockon.cli.groups import at_most_one, gathered, stacked
from knockon.cli.paths import ANIMATION, GRAPH_EXTENSIONS, PAGE, check_hiding, picture_path, table_path
from knockon.cli.reading_options import layout_options, network_options


def typed_label(text: str) -> str:
    """Strip a label from the command line and compose its accents, as the readers do to labels in files."""
    return unicodedata.normalize("NFC", text.strip())


class WholeNumber(click.Option):
    """An option for a whole number from `least` up. Its help leaves out click's note of the range, such as [x>=0]."""

    def __init__(self, *args: Any, least: int = 0, **kwargs: Any) -> None:
        kwargs["type"] = click.IntRange(least)
        super().__init__(*args, **kwargs)

    def get_help_extra(self, ctx: click.Context) -> click.types.OptionHelpExtra:
        extra = super().get_help_extra(ctx)
        del extra["range"]
        return extra


@dataclass(frozen=True)
class SeedOptions:
    """The options that say who starts the rumour. At most one may be given."""

    seeds: tuple[str, ...] = ()
    seeds_file: str | None = None
    top: int | None = None
    seeds_column: str | None = None

    def __post_init__(self) -> None:
        at_most_one(seeds=self.seeds, seeds_file=self.seeds_file, top=self.top, seeds_column=self.seeds_column)


@dataclass(frozen=True)
class BlockedOptions:
    """The options that say who never believes the rumour. At most one may be given."""

    blocked: tuple[str, ...] = ()
    blocked_file: str | None = None

    def __post_init__(self) -> None:
        at_most_one(blocked=self.blocked, blocked_file=self.blocked_file)


@dataclass(frozen=True)
class OutputOptions:
    """The files to write."""

    plot: Path | None
    table_file: Path | None
    hide_names: bool = False

    def __post_init__(self) -> None:
        check_hiding(self.plot, self.hide_names)

    @property
    def files(self) -> list[Path | None]:
        return [self.table_file, self.plot]


seeds = gathered(
    "seeds",
    SeedOptions,
    option("--seeds", metavar="A,B", multiple=True, help="The seeds: those who believe at the start."),
    option("--seeds-file", metavar="FILE", help="Read the seeds from a list, or a table with a 'node' column."),
    option("--top", metavar="K", cls=WholeNumber, help="Start from the K nodes with the most links."),
    option("--seeds-column", metavar="COL", help="Start from those with 1 or yes in this column about the nodes."),
)
blocked = gathered(
    "blocked",
    BlockedOptions,
    option("--blocked", metavar="A,B", multiple=True, help="Those who never believe. They still count as neighbours."),
    option("--blocked-file", metavar="FILE", help="Read the blocked nodes from a file."),
)
random_seeds = option(
    "--random-seeds", metavar="K|P%", help="Start each run from this many nodes, or this share, drawn at random."
)

# Each command says in its own `help` what these do there.
runs = partial(option, "--runs", metavar="N", type=int, default=1000, show_default=True)
by_round = partial(option, "--by-round", is_flag=True)

by_group = partial(
    option, "--by-group", metavar="COL", help="Print how many believe in each group of this column, such as a class."
)

adopted = partial(option, "--adopted", metavar="COL", help="The column that says when each node adopted.")
never = option(
    "--never", metavar="TEXT", multiple=True, help="A cell that means 'never adopted', as an empty one does."
)

rule = stacked(
    option(
        "--threshold",
        metavar="SHARE|COL",
        help="A node believes once this share of its neighbours do, such as 1/3, 0.18 or 18%. Name a column to give "
        "each its own share.  [default: 1/2]",
    ),
    option(
        "--count", metavar="K|COL", help="A node believes once K neighbours do. With --weight, K is a total weight."
    ),
    option(
        "--thresholds",
        metavar="FILE",
        help="Give nodes their own thresholds, in a table with the columns 'node' and either 'threshold' or 'count'.",
    ),
    option("--more-than", is_flag=True, help="A node needs more than its threshold, not just as much."),
    option(
        "--rounds",
        metavar="T",
        help="Count only those who believe by round T or, with --time, within a time such as 2d.",
    ),
)
model = stacked(
    option(
        "--model",
        metavar="NAME",
        help="How it spreads: threshold (enough neighbours must believe), linear (each node's threshold is drawn at "
        "random), independent (a believer has one chance to convince each neighbour) or sir (a chance in every "
        "round, until the believer stops spreading).",
    ),
    option(
        "--probability",
        metavar="P|weight",
        help="The chance that one try convinces a neighbour, such as 0.1, or 'weight' to use each link's weight. "
        "Under linear and independent, the links into a node share a total of 1 by default.",
    ),
    option(
        "--recovery",
        metavar="R|8h",
        help="Under sir, the chance that a believer stops spreading after each round. With --time, it may be how "
        "long one spreads on average, such as 8h.",
    ),
    option(
        "--latent",
        metavar="L|2d",
        help="Under sir, how many rounds pass on average between catching it and spreading it. With --time, it may "
        "be a length such as 2d.",
    ),
    option(
        "--outside",
        metavar="Q",
        help="Under sir, each node's chance in each round of believing on its own. Needs --rounds.",
    ),
    rule,
)
plan = stacked(
    option("--candidates", metavar="COL", help="Choose only those with 1 or yes in this column about the nodes."),
    option("--cost", metavar="COL", help="The column with the cost of choosing each node."),
    option("--value", metavar="COL", help="The column with what it is worth to reach each node."),
    option("--by", metavar="COL", help="Plan each group in this column separately, with the whole budget."),
)
effort = stacked(
    option(
        "--seconds",
        metavar="S",
        type=float,
        help="Take this many seconds in all. Ctrl-C ends the search early, with the best answer so far.",
    ),
    option(
        "--effort",
        metavar="X",
        type=float,
        default=1,
        help="Search X times as hard as usual. Unlike --seconds, this gives the same answer again with the same --rng.",
    ),
)
randomness = stacked(
    option(
        "--rng",
        metavar="N",
        cls=WholeNumber,
        help="A number such as 1. The same number gives the same random draws, so that a result can be repeated.",
    ),
    option("--jobs", metavar="N", cls=WholeNumber, least=1, help="How many processor cores to use.  [default: all]"),
)
_plot = partial(option, "--plot", metavar="FILE")
_picture = _plot(callback=picture_path, help="Also draw it, as .png, .svg or .pdf.")
_picture_or_page = _plot(
    callback=partial(picture_path, others=[PAGE]),
    help="Also make a page to hand over (.html), or a picture (.png, .svg or .pdf).",
)
_any_drawing = _plot(
    callback=partial(picture_path, others=[PAGE, ANIMATION]),
    help="Also make a page to hand over (.html), a picture (.png, .svg or .pdf) or an animation (.gif).",
)
contest_plot = _plot(
    callback=partial(picture_path, others=[PAGE, ANIMATION]),
    help="Also draw it, as .png, .svg or .pdf. For rumor, it may be a page (.html) or an animation (.gif).",
)
hide_names = option("--hide-names", is_flag=True, help="Leave every name out of the .html page.")
_output = partial(option, "-o", "--output", "table_file", metavar="FILE")
_table_file = _output(
    callback=table_path, help="Write the table to a .csv, .xlsx (Excel), .tsv, .json or .parquet file."
)
_table_or_graph_file = _output(
    callback=partial(table_path, others=GRAPH_EXTENSIONS),
    help="Write the table as .csv, .xlsx (Excel), .tsv, .json or .parquet. A .gexf or .graphml file, for Gephi, "
    "holds the network too.",
)
layout = gathered("layout", dict, layout_options)
reading = gathered("reading", dict, network_options)
output = gathered("output", OutputOptions, _picture, _table_file)
network_output = gathered("output", OutputOptions, _picture, _table_or_graph_file)
page_output = gathered("output", OutputOptions, _picture_or_page, hide_names, _table_or_graph_file)
cascade_output = gathered("output", OutputOptions, _any_drawing, hide_names, _table_or_graph_file)
search = stacked(plan, effort, randomness)
