"""The recap as one HTML file, which needs no network and reads without JavaScript."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Self

from attrs import frozen

from combatlog.recap import charts, what_if
from combatlog.recap.battle_map import BattleMap
from combatlog.recap.contents import Recap, Tale
from combatlog.recap.ending import ending
from combatlog.recap.timeline import Step, timeline
from combatlog.recap.turning_points import TurningPoint, luck_of
from combatlog.replay import wording
from combatlog.story import rolls, summary
from combatlog.story.sentences import resource_words
from combatlog.words import percent, visible
from combatlog_events.sheet import RESOURCES
from combatlog_projections.health import marked_boxes
from combatlog_projections.state import Combatant

if TYPE_CHECKING:
    from jinja2 import Environment

_SIDES_TOLD_APART = 4  # by shape and colour, in the style sheet


@frozen
class Token:
    """What stands for a character on the map and beside their name."""

    number: int
    initials: str
    side: int


@frozen
class Stage:
    """A tale, laid out for the page."""

    id: str
    tale: Tale
    steps: list[Step]
    tokens: dict[str, Token]
    map: BattleMap | None

    @classmethod
    def of(cls, tale: Tale, number: int) -> Self:
        steps = timeline(tale.chapters)
        tokens = _tokens(tale.record.state.characters.values())
        return cls(f"fight-{number}", tale, steps, tokens, BattleMap.of(tale.record, steps))

    def step_of(self, point: TurningPoint) -> int:
        passages = (x for x in self.steps if x.chapter.turn == point.event.turn)
        return next(x.number for x in passages if any(point.event is e for e in x.passage.outcomes))


def page(recap: Recap) -> str:
    stages = [Stage.of(tale, number) for number, tale in enumerate(recap.tales, start=1)]
    return _templates().get_template("page.html").render(recap=recap, stages=stages)


def _tokens(cast: Iterable[Combatant]) -> dict[str, Token]:
    sides: dict[str, int] = {}
    return {
        who.name: Token(
            number, _initials(who.name), sides.setdefault(who.side, len(sides)) % _SIDES_TOLD_APART
        )
        for number, who in enumerate(cast)
    }


def _initials(name: str) -> str:
    """`Ro` for Rook, and `T12` for Thug 12."""
    first, *rest = "".join(x if x.isalnum() else " " for x in name).split() or ["?"]
    if not rest:
        return first[:2]
    return first[0] + (rest[-1][-2:] if rest[-1].isdigit() else rest[-1][0])


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals.update(
        RESOURCES=RESOURCES,
        charts=charts,
        ending=ending,
        luck_of=luck_of,
        marked_boxes=marked_boxes,
        percent=percent,
        resource_words=resource_words,
        rolls=rolls,
        summary=summary,
        what_if=what_if,
        wording=wording,
    )
    return templates
