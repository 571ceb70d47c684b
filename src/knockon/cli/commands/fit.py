"""`knockon fit`."""

from typing import Any

import click

import knockon
from knockon.cli import options
from knockon.cli.options import OutputOptions
from knockon.cli.output import emit
from knockon.cli.reading_options import NetworkOptions, for_adoptions, for_other_files
from knockon.cli.sections import NetworkCommand


@click.command(cls=NetworkCommand)
@click.argument("network")
@options.adopted()
@click.option("--events", "events_file", metavar="FILE", help="Many cascades, with the columns run, node and time.")
@options.never
@click.option("--until", metavar="TIME", help="When the study ended. Any later adoptions are forecast.")
@click.option(
    "--shuffles",
    metavar="N",
    cls=options.WholeNumber,
    default=999,
    show_default=True,
    help="The most times that the test shuffles who adopted when.",
)
@options.runs(help="How many cascades to run for the model's curve.")
@options.randomness
@options.by_round(help="Print the observed adoption curve beside the model's instead.")
@options.output
@options.reading
def fit(
    network: str,
    events_file: str | None,
    by_round: bool,
    output: OutputOptions,
    reading: NetworkOptions,
    **keywords: Any,
) -> None:
    """Fit a model to observed adoptions, and test it.

    Prints the chance in each period of adopting on one's own, and that of following one adopting neighbour. If adopters
    plainly stop spreading, it prints the chance of that too. --step sets the length of a period, such as 1w, 1mo or 1y
    for dates.

    \b
    Example:
      knockon fit examples/advice.csv --nodes examples/advice.csv --adopted adopted --directed --reverse
    """
    from knockon.cli.inputs import read_network
    from knockon.files.events import read_events

    adopted = keywords["adopted"]
    if adopted is None and events_file is None:
        raise click.UsageError("say who adopted when: --adopted COL or --events FILE")
    reading, about_times = for_adoptions(reading, "step", "time_unit")
    loaded = read_network(network, reading, output, [events_file], columns=[] if events_file else [adopted])
    if events_file is not None:
        keywords["events"] = read_events(events_file, adopted, for_other_files(reading))
    fitted = knockon.fit(loaded, **about_times, **keywords)
    emit(fitted, output, table=fitted.by_round() if by_round else None)
