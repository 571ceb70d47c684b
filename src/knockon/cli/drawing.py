"""`--plot`, which loads the libraries for drawing only when it is given."""

from pathlib import Path
from typing import TYPE_CHECKING

import knockon
from knockon.cli.paths import is_page

if TYPE_CHECKING:
    from knockon._data.results import Result
    from knockon.stories.explanation import Story


def draw(result: "Result", path: Path, hide_names: bool) -> None:
    """Write the page, picture or animation that the file's extension asks for."""
    if is_page(path):
        knockon.write_page(result, path, hide_names=hide_names)
    else:
        from knockon.plots.drawing import save_plot

        save_plot(result, path)


def draw_story(story: "Story", path: Path, hide_names: bool) -> None:
    """Do the same for a contest input. Only a rumor has a page, or a heading in the contest's own words."""
    from knockon.stories.rumor import RumorStory

    if not isinstance(story, RumorStory):
        draw(story.picture(), path, hide_names)
    elif is_page(path):
        from knockon.pages.rendering import save_page
        from knockon.pages.subject import subject_of_story

        save_page(subject_of_story(story), path, hide_names)
    else:
        from knockon.plots.drawing import save_plot

        save_plot(story.picture(), path, story.outcome())
