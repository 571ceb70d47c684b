"""The fixed phrases of a page. Those that the page of a contest input can show are translated."""

from knockon._language import tr
from knockon.pages.names import Names
from knockon.pages.subject import Subject
from knockon.plots.scene import Scene


def phrases(subject: Subject) -> dict[str, str]:
    """Return the headings, and the words on the controls and in the legend, by the names that the template uses."""
    is_outbreak = subject.model.is_outbreak
    return {
        "language": tr("en"),  # each catalogue translates this to its own code
        "assumed": tr("Assumed:"),
        "network": tr("The network"),
        "search": tr("Search by name"),
        "no_match": tr("Nobody in the drawing has that name."),
        "and_more": tr("and {} more"),
        "play": tr("Play"),
        "pause": tr("Pause"),
        "round": tr("round"),
        "zoom_in": tr("Zoom in"),
        "zoom_out": tr("Zoom out"),
        "show_all": tr("Show all"),
        "hint": tr("Point at a dot, tap one or search, to see who it is and what became of them."),
        "keys": tr("In the drawing, the arrow keys go from dot to dot, + and - zoom, and the space bar plays."),
        "no_script": tr("To see the drawing, open this file in a web browser."),
        "seed": "first case" if is_outbreak else tr("seed"),
        "not_reached": "not infected" if is_outbreak else tr("not reached"),
        "chance": "chance of infection" if is_outbreak else "chance of believing",
        "reached": "Infected" if is_outbreak else "Reached",
        "nobody": tr("Nobody."),
        "show_names": tr("Show the list"),
        "notes": tr("How to read this"),
        "made_with": tr("Made with knockon"),
    }


def thousands(number: int) -> str:
    return tr("{:,}", number)


def cautions(subject: Subject, scene: Scene, names: Names) -> list[str]:
    """Say what the drawing leaves out."""
    drawn, nodes = len(scene.nodes), len(subject.network.graph)
    found = []
    if drawn < nodes:
        part = tr("The drawing shows only a part: the {:,} of {:,} nodes at the heart of the spread.", drawn, nodes)
        found.append(f"{part} {tr('The figures are those of the whole network.')}")
    if not scene.has_all_edges:
        found.append(tr("Only {:,} of the lines are drawn, chosen at random.", len(scene.edges)))
    if names.are_hidden:
        found.append(tr("Names are hidden. The numbers count the dots from left to right, and mean nothing else."))
    return found


def notes(subject: Subject, is_random: bool) -> list[str]:
    """Explain the drawing and the words of the answer to someone who has not met them."""
    if subject.model.graph.directed:
        found = ["Each dot is a node, and an arrow shows which way things can pass from one to another."]
    else:
        found = [tr("Each dot is a node, and a line joins two that can pass things on to each other.")]
    if subject.story is not None:
        return found
    if subject.model.graph.contacts is None:
        found.append("A round is one step of the spread, in which it can go from neighbour to neighbour.")
    if is_random:
        found.append("Luck plays a part, so the spread was simulated many times. Each time is called a run.")
    return [*found, "The answer holds as far as the assumption does, and as far as the network is complete."]
