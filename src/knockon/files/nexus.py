"""The trees of a NEXUS file, as Newick."""

from commonnexus import Nexus

from knockon.errors import InputError


def nexus_trees(text: str, source: str) -> tuple[str, dict[str, str]]:
    """Every tree on a line of its own, and the taxon that each short name at a tip stands for."""
    try:
        blocks = Nexus(text).blocks.get("TREES", [])
        trees = [tree.newick_string for block in blocks for tree in block.trees]
        names = [dict(block.translate_mapping) for block in blocks]
    except (
        ValueError,
        AssertionError,
        LookupError,
        StopIteration,
        AttributeError,
    ) as error:  # it has no error of its own
        raise InputError(f"this is not valid NEXUS: {str(error) or 'a command is cut short'}", source) from None
    if not trees:
        raise InputError("this NEXUS file holds no tree", source)
    if any(mapping != names[0] for mapping in names):
        raise InputError("its blocks of trees translate names differently; keep one block", source)
    return "".join(f"{tree}\n" for tree in trees), names[0]
