"""The templates, and the words that they may use. Those in `parts/` need only their arguments."""

from functools import cache
from typing import TYPE_CHECKING

from combatlog.recap.contents.ending import ending
from combatlog.recap.contents.highlights.luck import luck_of
from combatlog.recap.html import careers, charts
from combatlog.replay.report import odds as odds_words
from combatlog.replay.report import win_chances
from combatlog.replay.report.figures import rough
from combatlog.replay.report.telling import Telling
from combatlog.replay.report.verdict import said_of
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
        win_chances=win_chances,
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
        odds_words=odds_words,
        said_of=said_of,
        Telling=Telling,
    )
    return environment
