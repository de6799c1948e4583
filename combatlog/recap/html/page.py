"""The recap as one HTML file, which needs no network and reads without JavaScript."""

from typing import Self

from attrs import frozen

from combatlog.recap.contents.recap import Recap, Tale
from combatlog.recap.contents.timeline import Step, timeline
from combatlog.recap.contents.tokens import Tokens, tokens
from combatlog.recap.html.anchors import Anchors
from combatlog.recap.html.battle_map import BattleMap
from combatlog.recap.html.templating import templates


@frozen
class Stage:
    """A tale, laid out for the page."""

    tale: Tale
    steps: list[Step]
    tokens: Tokens
    map: BattleMap | None
    anchors: Anchors

    @classmethod
    def of(cls, tale: Tale, cast: Tokens, number: int) -> Self:
        steps = timeline(tale.chapters)
        anchors = Anchors.of(tale.record, steps, f"fight-{number}")
        return cls(tale, steps, cast, BattleMap.of(tale.record, steps), anchors)


def page(recap: Recap) -> str:
    casts = tokens([tale.record.state for tale in recap.tales])
    stages = [Stage.of(tale, casts[at], at + 1) for at, tale in enumerate(recap.tales)]
    last_tokens = {name: token for cast in casts for name, token in cast.items()}
    template = templates().get_template("page.html")
    return template.render(
        recap=recap,
        stages=stages,
        last_tokens=last_tokens,
        sections={stage.tale.name: stage.anchors.section for stage in stages},
        dusks={night.tales[0].name: at for at, night in enumerate(recap.nights, start=1)},
    )
