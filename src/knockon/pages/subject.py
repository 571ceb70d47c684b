"""What a page is about: a network, its outcomes, and the words that the command prints of them."""

from dataclasses import dataclass, field
from typing import cast

from knockon._data.facade import Facade, record_of
from knockon._data.results import Counts, Result, sentences_of
from knockon.choosing.replay import Replay
from knockon.choosing.results import Blockers, SeedSet
from knockon.errors import InputError
from knockon.networks.by_group import GroupCounts, groups_of
from knockon.networks.cascade import Cascade
from knockon.networks.export import network_of
from knockon.networks.groups import Groups
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.base import Model, model_sentence
from knockon.networks.simulation.simulate import Simulation
from knockon.plots.scene import Panel, panel_of, panels_of, shown_groups
from knockon.stories.rumor import RumorStory


@dataclass(frozen=True)
class Subject:
    """The outcomes that a page shows: one, or those before and after blocking.

    `details` are the summary's further sentences. They may speak of the `groups` that are shown, and of the
    `planned_groups` that a choice was fair to or planned apart. If `is_choice`, knockon chose the last panel's `chosen`
    nodes. A contest input has a `story`, which gives each person's reason in the contest's words.
    """

    network: LabelledGraph
    panels: list[Panel]
    answer: str
    assumption: str
    details: list[str] = field(default_factory=list)
    groups: Groups | None = None
    planned_groups: Groups | None = None
    is_choice: bool = False
    story: RumorStory | None = None

    @property
    def model(self) -> Model:
        return self.panels[0].replay.model

    @property
    def is_blocking(self) -> bool:
        return len(self.panels) > 1

    @property
    def is_reach_harm(self) -> bool:
        """Whether those who are reached are the worse off for it."""
        return self.is_blocking or self.model.is_outbreak


def subject_of(result: Result) -> Subject:
    """Gather what the page of a result shows. A table by round or by group stands for the result that it sums up."""
    whole = record_of(result) if isinstance(result, Counts) else result
    planned = None
    if isinstance(whole, SeedSet | Blockers):
        panels, planned = panels_of(record_of(whole)), shown_groups(record_of(whole))
    elif isinstance(whole, Cascade | Simulation):
        panels = [panel_of(record_of(cast(Facade[Replay], whole)))]
    else:
        raise InputError(
            "a page shows the result of spread, simulate, choose_seeds or choose_blockers, or its by_group"
        )
    model = panels[0].replay.model
    answer, *details = (sentence for sentence in sentences_of(result) if sentence != model_sentence(model))
    groups = groups_of(result) if isinstance(result, GroupCounts) else planned
    is_choice = isinstance(whole, SeedSet | Blockers)
    return Subject(network_of(whole), panels, answer, model.assumption, details, groups, planned, is_choice)


def subject_of_story(story: RumorStory) -> Subject:
    """Gather what the page of a contest input shows."""
    cascade = story.picture()
    return Subject(network_of(cascade), [panel_of(record_of(cascade))], story.outcome(), story.rule(), story=story)
