"""A fight as steps to go forward and back through, on the page and in `watch`."""

from collections.abc import Iterable

from attrs import frozen

from combatlog.story.narrator import Chapter, Passage, step_by_step
from combatlog_projections.state import Combatant, State


@frozen
class Step:
    number: int
    chapter: Chapter
    passage: Passage
    state: State
    changed: list[Combatant]  # whoever arrives here, or is left looking different

    @property
    def text(self) -> str:
        if self.passage.shows_something:
            return self.passage.text
        return "Nothing happens." if self.chapter.turn else "Everyone takes their place."


def timeline(chapters: list[Chapter]) -> list[Step]:
    steps, seen = [], dict[str, object]()
    for number, (chapter, passage, state) in enumerate(step_by_step(chapters)):
        looks = {name: _look(who) for name, who in state.characters.items()}
        changed = [state.characters[name] for name in looks if looks[name] != seen.get(name)]
        steps.append(Step(number, chapter, passage, state, changed))
        seen = looks
    return steps


def turn_ends(steps: Iterable[Step]) -> list[Step]:
    """The last step of each turn."""
    return list({step.chapter.turn: step for step in steps}.values())


def _look(who: Combatant) -> object:
    return who.health, who.points, who.conditions, who.ammo, who.position, who.form
