"""The kinds of table, as kinds.txt lists them."""

from pathlib import Path
from typing import NamedTuple


class Kind(NamedTuple):
    name: str
    frequency: int
    chance_unnamed: float
    shapes: list[str]
    styles: list[str]
    roles: list[str]
    headings: list[list[str]]


def _parse(block: str) -> Kind:
    summary, roles, *lines = block.splitlines()
    name, frequency, unnamed, shapes, styles = summary.split(" | ")
    headings = [line.split(",") for line in lines]
    return Kind(name, int(frequency), float(unnamed), shapes.split(), styles.split(), roles.split(), headings)


KINDS = [_parse(block) for block in Path(__file__).with_name("kinds.txt").read_text("utf-8").split("\n\n")[1:]]
