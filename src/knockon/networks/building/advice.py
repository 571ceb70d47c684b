"""Naming the argument that would read some edges differently."""

from knockon._arguments import option, phrased

FROM_EDGES = "Network.from_edges"


def in_call(arguments: str, constructor: str | None) -> str:
    """Arguments with the constructor that takes them, or with None those of the file's reader.

    `spread` and its like take a graph or a table as it is, but have none of the constructors' keywords.
    """
    return f"{arguments} in {constructor}" if constructor else arguments


def unused_values(whose: str, constructor: str | None = None) -> str:
    """The notice for values that have no name to ask for them by."""
    argument = phrased(in_python=option("weight", True), on_command_line=option("weight", "weight"))
    return f"{whose} values were not used; pass {in_call(argument, constructor)} to use them"
