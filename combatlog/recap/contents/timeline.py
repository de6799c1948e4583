"""A fight as steps to go forward and back through, on the page and in `watch`."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from attrs import frozen

from combatlog.story.blow_by_blow import Chapter, Passage
from combatlog_events.base import Change, Outcome
from combatlog_events.outcomes import Entered
from combatlog_projections.state import Combatant, State

_look = attrgetter("health", "points", "conditions", "effects", "ammo", "position", "form")


@frozen
class Step:
    """It holds only those whom it changes, so a crowd costs no more for each step than a duel."""

    number: int
    chapter: Chapter
    passage: Passage
    outcomes: list[Outcome]  # the passage's own, and those near it that go without telling
    changed: list[Combatant]  # whoever arrives here, or is left looking different
    vanished: list[str]  # whoever passes out of the viewer's sight

    @property
    def text(self) -> str:
        if self.passage.shows_something:
            return self.passage.text
        return "Nothing happens." if self.chapter.turn else "Everyone takes their place."


def timeline(chapters: list[Chapter]) -> list[Step]:
    """The first step has everyone as they arrive, and a turn's last has them as it ended."""
    steps: list[Step] = []
    state, looks = State(), dict[str, object]()
    for chapter in chapters:
        for passage, outcomes in _stops(chapter):
            for event in outcomes:
                state.apply(event)
            touched = {name: state.characters.get(name) for name in _touched(outcomes)}
            changed = [x.copy() for x in touched.values() if x and _look(x) != looks.get(x.name)]
            vanished = [name for name, who in touched.items() if not who and looks.pop(name, None)]
            looks |= {who.name: _look(who) for who in changed}
            steps.append(Step(len(steps), chapter, passage, outcomes, changed, vanished))
    return steps


def everyone_after(steps: Iterable[Step]) -> State:
    """As they look once these steps, from the first on, have been taken."""
    latest: dict[str, Combatant | None] = {}
    for step in steps:
        latest |= {who.name: who for who in step.changed} | dict.fromkeys(step.vanished)
    return State({name: who for name, who in latest.items() if who})


def turn_ends(steps: Iterable[Step]) -> list[Step]:
    """The last step of each turn."""
    return list({step.chapter.turn: step for step in steps}.values())


def _stops(chapter: Chapter) -> Iterator[tuple[Passage, list[Outcome]]]:
    """Each passage that has something to show. Every turn has a stop, if only an empty one."""
    waiting, outcomes = None, list[Outcome]()
    for passage in chapter.passages:
        if passage.shows_something or not (chapter.turn or waiting):
            if waiting:
                yield waiting, outcomes
                outcomes = []
            waiting = passage
        outcomes += passage.outcomes
    yield waiting or Passage(chapter.turn), outcomes


def _touched(outcomes: list[Outcome]) -> Iterator[str]:
    for event in outcomes:
        if isinstance(event, Change):
            yield event.who
        elif isinstance(event, Entered):
            yield event.sheet.name
