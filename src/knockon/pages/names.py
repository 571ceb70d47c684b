"""What a page calls its nodes and groups. Every name on a page comes from here, so that hiding them misses none."""

from functools import cached_property

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon._language import tr
from knockon._support.messages import printable
from knockon.networks.groups import Groups
from knockon.networks.labelled import LabelledGraph
from knockon.pages.subject import Subject
from knockon.plots.scene import Scene

UNDRAWN = -1


class Names:
    """The nodes' own labels, and the groups' own.

    The page numbers the drawn nodes in the order of their places, from left to right, since their order in the input
    could give their names away. `order` holds their positions in the scene, and `nodes` their ids.
    """

    are_hidden = False

    def __init__(self, subject: Subject, scene: Scene) -> None:
        self._subject = subject
        self.order: Array = np.lexsort(scene.places.T[::-1])
        self.nodes: Ids = scene.nodes[self.order]
        self.number_of = np.full(len(subject.network.graph), UNDRAWN)
        self.number_of[self.nodes] = np.arange(len(self.nodes))

    def of_node(self, node: int) -> str:
        return printable(str(self._subject.network.labels.array[node]))

    def of_group(self, number: int) -> str:
        assert self._subject.groups is not None
        return self._subject.groups.title(number)

    def listable(self, nodes: Ids) -> Ids:
        """Return those of the nodes that have a name on the page, in the order in which to list them."""
        return np.sort(nodes)

    def may_say(self, sentence: str) -> bool:
        return True


class HiddenNames(Names):
    """Numbers in place of the nodes' labels, and in place of the groups' where those are people's names too."""

    are_hidden = True

    def of_node(self, node: int) -> str:
        return tr("Person #{}", self.number_of[node] + 1)

    def of_group(self, number: int) -> str:
        return f"Group #{self._group_ranks[number] + 1}" if self._are_groups_people else super().of_group(number)

    def listable(self, nodes: Ids) -> Ids:
        numbers = self.number_of[nodes]
        return np.asarray(self.nodes[np.sort(numbers[numbers != UNDRAWN])])

    def may_say(self, sentence: str) -> bool:
        return not any(label in sentence for label in self._telling_labels)

    @cached_property
    def _are_groups_people(self) -> bool:
        return bool(_labels_if_people(self._subject.groups, self._subject.network))

    @cached_property
    def _telling_labels(self) -> list[str]:
        """The labels of groups that a summary may speak of, and that would give a name away."""
        subject = self._subject
        return [
            *_labels_if_people(subject.groups, subject.network),
            *_labels_if_people(subject.planned_groups, subject.network),
        ]

    @cached_property
    def _group_ranks(self) -> Array:
        """Number the groups by their sizes, which the page shows anyway."""
        assert self._subject.groups is not None
        return np.argsort(np.argsort(-self._subject.groups.sizes, kind="stable"))


def _labels_if_people(groups: Groups | None, network: LabelledGraph) -> list[str]:
    """Return the groups' labels if they are names of nodes, as in a column of team leaders, and otherwise none.

    Class 3 is not named after pupil 3. So numbers count only if each such node is in the group of its own number.
    """
    if groups is None or groups.labels is None:
        return []
    labels: list[str] = groups.labels.as_text().to_pylist()
    node_called = {label.casefold(): node for node, label in enumerate(network.labels.as_text().to_pylist())}
    namesakes = [node_called.get(label.casefold()) for label in labels]
    if all(label.isdecimal() for label in labels):
        are_people = all(node is not None and groups.of_node[node] == at for at, node in enumerate(namesakes))
    else:
        are_people = any(node is not None for node in namesakes)
    return list(map(printable, labels)) if are_people else []
