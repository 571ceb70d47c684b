"""`knockon exposure`."""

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
@options.adopted(required=True)
@options.never
@options.network_output
@options.reading
def exposure(network: str, output: OutputOptions, reading: NetworkOptions, **keywords: Any) -> None:
    """Find the thresholds that observed adoptions imply.

    Prints how many of each node's neighbours had adopted before it did, and what share of them that is.
    Pass the result to --thresholds.

    \b
    Example:
      knockon exposure examples/friends.csv --nodes examples/people.csv --adopted joined
    """
    from knockon.cli.inputs import read_network

    reading, about_times = for_adoptions(reading)
    loaded = read_network(network, reading, output, columns=[keywords["adopted"]])
    emit(knockon.exposure(loaded, **about_times, **keywords), output)
