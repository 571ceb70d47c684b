"""`knockon fit`."""

from typing import Any

import click

import knockon
from knockon.cli import options
from knockon.cli.options import OutputOptions
from knockon.cli.output import emit
from knockon.cli.reading_options import NetworkOptions, for_adoptions
from knockon.cli.sections import NetworkCommand


@click.command(cls=NetworkCommand)
@click.argument("network")
@options.adoptions
@click.option("--until", metavar="TIME", help="Fit the periods up to this time, and forecast the later ones.")
@click.option("--shuffles", metavar="N", type=click.IntRange(0), default=999, show_default=True, help="For the test.")
@options.runs(help="How many cascades make a curve.")
@options.randomness
@options.by_round(help="Print the observed adoption curve beside the model's instead.")
@options.output
@options.reading
def fit(network: str, by_round: bool, output: OutputOptions, reading: NetworkOptions, **keywords: Any) -> None:
    """Fit a model to observed adoptions, and test it.

    Prints the chance in each period of adopting on one's own, and that of following one adopting neighbour. --step
    sets the length of a period, such as 1w, 1mo or 1y for dates.

    \b
    Example:
      knockon fit examples/advice.csv --nodes examples/advice.csv --adopted adopted --directed --reverse
    """
    from knockon.cli.inputs import read_network

    reading, about_times = for_adoptions(reading, "step", "time_unit")
    loaded = read_network(network, reading, output, columns=[keywords["adopted"]])
    fitted = knockon.fit(loaded, **about_times, **keywords)
    emit(fitted, output, table=fitted.by_round() if by_round else None)
