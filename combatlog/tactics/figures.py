"""Characters as the tactician thinks of them.

A fight passes through countless states, and few of them differ in anything that bears on a
choice. Each character is therefore reduced to a figure, about which a question is asked only once.
"""

from collections.abc import Callable, Hashable
from copy import copy
from typing import NamedTuple

from attrs import evolve, frozen

from combatlog.rules.settings import Rules
from combatlog_events.outcomes import (
    ConditionEnded,
    ConditionGained,
    EffectEnded,
    Healed,
)
from combatlog_events.sheet import Health
from combatlog_projections.readiness import Readiness
from combatlog_projections.state import Combatant

_SOME_WOUNDS = 3
_ENOUGH = 99


@frozen(eq=False)
class Figure:
    who: Combatant


class Looks(NamedTuple):
    """From the most exact to the plainest. All have a full clip, and all their points."""

    own: Figure
    unhurt: Figure
    unaided: Figure  # by the blood that she has spent
    seen: Figure  # neither hurt nor aided, and over whatever will pass by itself
    usual: Figure  # and on her feet, and free


class Figures:
    def __init__(self, rules: Rules, arsenal: Callable[[Combatant], list[str]]) -> None:
        self._rules, self._arsenal = rules, arsenal
        self._looks: dict[Hashable, Looks] = {}
        self._figures: dict[Hashable, Figure] = {}

    def of(self, who: Combatant) -> Looks:
        key = _key(who)
        if (looks := self._looks.get(key)) is None:
            looks = self._looks[key] = self._looks_of(who)
        return looks

    def _looks_of(self, who: Combatant) -> Looks:
        full = {name: evolve(x, left=_ENOUGH, spent=0) for name, x in who.points.items()}
        ready = Readiness(draws=dict.fromkeys(self._arsenal(who), _ENOUGH))
        fresh = evolve(who, points=full, ammo={}, position=None, readiness=ready)
        fresh = _without(fresh, lambda gained: gained.condition == "disarmed")
        own = _with(fresh, self._plainly(who.health))
        unaided = _unaided(own)
        seen = _without(_with(unaided, Health()), lambda gained: gained.until is not None)
        usual = _without(seen, lambda gained: not self._lasts(gained.condition))
        return Looks(*map(self._figure, (own, _with(own, Health()), unaided, seen, usual)))

    def _figure(self, who: Combatant) -> Figure:
        return self._figures.setdefault(_key(who), Figure(who))

    def _plainly(self, health: Health) -> Health:
        """One track for all those that have the same penalty."""
        penalties = self._rules.penalties
        if not (penalty := penalties.get(health.level)):
            return Health()
        level = next(level for level in penalties if penalties[level] == penalty)
        return Health(bashing=_SOME_WOUNDS, level=level, penalty=penalty)

    def _lasts(self, condition: str) -> bool:
        row = self._rules.conditions.get(condition)
        return bool(row and row.lasting)


def _key(who: Combatant) -> Hashable:
    if not who.conditions:
        return who.bearing
    return who.bearing, *[(x.about, x.until is None) for x in who.conditions.values()]


def _with(who: Combatant, health: Health) -> Combatant:
    who = copy(who)
    who.apply(Healed("0", who.name, 0, health))
    return who


def _unaided(who: Combatant) -> Combatant:
    who = copy(who)
    for effect in who.effects:
        if effect.source == "blood":
            who.apply(EffectEnded("0", who.name, effect.source, effect.action, effect.until))
    return who


def _without(who: Combatant, passing: Callable[[ConditionGained], bool]) -> Combatant:
    who = copy(who)
    for gained in filter(passing, who.conditions.values()):
        who.apply(ConditionEnded("0", who.name, gained.condition))
    return who
