"""The public interface, as one fact a line. `python tests/interface.py` prints the facts of the installed knockon."""

import inspect
import subprocess
import sys
from pathlib import Path

import click

import knockon
from knockon.cli.app import app

EXAMPLES = Path(__file__).parent.parent / "examples"
PUBLIC_DUNDERS = ("__len__",)
TABLES = [
    "spread friends.csv --top 1",
    "spread friends.csv --top 1 --by-round",
    "simulate friends.csv --top 1",
    "simulate friends.csv --top 1 --sizes",
    "simulate friends.csv --random-seeds 1",
    "choose-seeds friends.csv",
    "choose-seeds friends.csv --budget 1",
    "choose-blockers friends.csv --top 2 --budget 1",
    "simulate friends.csv --top 1 --by-round",
    "choose-seeds friends.csv --budget 1 --ranked",
    "choose-seeds friends.csv --budget 1 --nodes people.csv --by team",
    "compare friends.csv --budget 1",
    "compare-blockers friends.csv --top 2 --budget 1",
    "exposure friends.csv --nodes people.csv --adopted joined",
    "fit friends.csv --nodes people.csv --adopted joined",
    "walk river.csv --arrivals dams.csv",
    "walk river.csv --marks dams.csv",
    "walk river.csv --sum km",
    "rank cup.csv",
    "rank cup.csv --round round",
    "rank cup.csv --by round",
]


def function_facts(name, function):
    parameters = inspect.signature(function).parameters.values()
    named = [parameter for parameter in parameters if parameter.kind is not parameter.VAR_KEYWORD]
    required = [parameter.name for parameter in named if parameter.default is parameter.empty]
    yield f"{name}({', '.join(required)})"
    for position, parameter in enumerate(named, 1):
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            yield f"{name}: argument {position} is {parameter.name}"
        if parameter.default is not parameter.empty:
            yield f"{name}: {parameter.name}={parameter.default!r}"
    for parameter in parameters:
        if parameter.kind is parameter.VAR_KEYWORD:
            (keywords,) = parameter.annotation.__args__  # Unpack[a TypedDict]
            yield from (f"{name}: {keyword}=None" for keyword in keywords.__annotations__)


def instances():
    """One object of each public class, since some members exist only on an object."""
    network, tree = knockon.Network.from_edges([(1, 2)]), knockon.Tree.from_parents([(1, None)])
    yield from (network, tree, knockon.InputError("why"), knockon.Notice("what"))
    yield from (knockon.spread(network, [1]), knockon.simulate(network, [1]))
    yield from (knockon.choose_seeds(network), knockon.choose_blockers(network, [1], 1))
    yield from (knockon.compare(network, 1, runs=2), knockon.exposure(network, {1: 0}))
    yield knockon.fit([(1, 2), (2, 3), (3, 4)], {1: 1, 2: 2, 3: 3}, shuffles=0)
    yield from (knockon.walk(tree, [1]), knockon.rank([(1, 2)]))
    yield knockon.read_results(EXAMPLES / "cup.csv")
    yield knockon.practice.check("knockout", [sys.executable, "-c", "raise SystemExit(1)"])


def class_facts(name, instance):
    kind = type(instance)
    if isinstance(instance, Exception):
        yield f"{name} is a {kind.__base__.__name__}"
    inherited = dir(Exception)
    for member in dir(instance):
        if member in PUBLIC_DUNDERS or (member[0] != "_" and member not in inherited):
            if inspect.isroutine(value := getattr(instance, member)):
                yield from function_facts(f"{name}.{member}", value)
            else:
                yield f"{name}.{member}"


def python_facts():
    examples = {type(instance): instance for instance in instances()}
    examples[knockon.Result] = examples[knockon.Cascade].by_round()
    for module in (knockon, knockon.practice):
        for name in module.__all__:
            value, full_name = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(value):
                yield from class_facts(full_name, examples[value])
            elif inspect.isfunction(value):
                yield from function_facts(full_name, value)
            else:
                yield full_name


def command_facts(name="knockon", command=app):
    yield " ".join([name, *(parameter.name.upper() for parameter in command.params if parameter.required)])
    arguments = [parameter for parameter in command.params if isinstance(parameter, click.Argument)]
    for position, argument in enumerate(arguments, 1):
        yield f"{name}: argument {position} is {argument.name.upper()}"
    for parameter in command.params:
        choices = getattr(parameter.type, "choices", ())
        yield from (f"{name}: {parameter.opts[0]} may be {choice}" for choice in choices)
        if isinstance(parameter, click.Option):
            for flag in [*parameter.opts, *parameter.secondary_opts]:
                yield f"{name}: {flag}" if parameter.is_flag else f"{name}: {flag} VALUE"
            if parameter.multiple:
                yield f"{name}: {parameter.opts[0]} may repeat"
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from command_facts(f"{name} {word}", subcommand)


def printed_by_a_process(*arguments):
    command = [sys.executable, "-m", "knockon", *arguments]
    return subprocess.run(command, cwd=EXAMPLES, capture_output=True, text=True, check=True).stdout


def facts(printed=printed_by_a_process):
    """`printed` runs a command among the examples, and gives its stdout."""
    columns = [f"knockon {arguments} prints {printed(*arguments.split()).splitlines()[0]}" for arguments in TABLES]
    return [*python_facts(), *command_facts(), *columns]


if __name__ == "__main__":
    print(*facts(), sep="\n")
