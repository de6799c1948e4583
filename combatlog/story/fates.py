"""Who is worse off than incapacitated, which is all that a full health track says."""

from collections.abc import Iterable

from combatlog_events.base import Outcome
from combatlog_events.outcomes import ConditionEnded, ConditionGained, Entered
from combatlog_projections.health import DOWN
from combatlog_projections.state import State

_WORSE = DOWN[: DOWN.index("incapacitated")]


class Fates:
    """It follows conditions alone, so it can be given a turn in play without the arrivals."""

    def __init__(self, start: State) -> None:
        self._held = {(name, x) for name, who in start.characters.items() for x in who.conditions}

    def follow(self, events: Iterable[Outcome]) -> None:
        for event in events:
            if isinstance(event, Entered):
                self._held |= {(event.sheet.name, each) for each in event.sheet.conditions}
            elif isinstance(event, ConditionGained):
                self._held.add((event.who, event.condition))
            elif isinstance(event, ConditionEnded):
                self._held.discard((event.who, event.condition))

    def is_dead(self, name: str) -> bool:
        return (name, "dead") in self._held

    def is_past_incapacitated(self, name: str) -> bool:
        return any((name, each) in self._held for each in _WORSE)
