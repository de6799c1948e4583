"""The templates, and the words that they may use. Those in `parts/` need only their arguments."""

from functools import cache
from typing import TYPE_CHECKING

from combatlog.recap.contents import chances, what_if
from combatlog.recap.contents.ending import ending
from combatlog.recap.contents.turning_points import luck_of
from combatlog.recap.html import careers, charts
from combatlog.replay.report import wording
from combatlog.replay.report.verdict_words import rough
from combatlog.story import effects, rolls, summary
from combatlog.story.sentences import history_words, resource_words
from combatlog.words import percent, visible
from combatlog_events.sheet import RESOURCES
from combatlog_projections.health import marked_boxes

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(
        RESOURCES=RESOURCES,
        careers=careers,
        chances=chances,
        charts=charts,
        ending=ending,
        history_words=history_words,
        luck_of=luck_of,
        marked_boxes=marked_boxes,
        percent=percent,
        resource_words=resource_words,
        rolls=rolls,
        effects=effects,
        rough=rough,
        summary=summary,
        what_if=what_if,
        wording=wording,
    )
    return environment
