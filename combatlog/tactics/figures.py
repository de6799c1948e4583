"""Characters as the tactician thinks of them.

A fight passes through countless states, and few of them differ in anything that bears on a
choice. Each character is therefore reduced to a figure, about which a question is asked only once.
A figure holds nothing that its key does not, or an answer would depend on who asked first.
"""

from collections.abc import Callable, Hashable
from functools import cache

from attrs import evolve, frozen

from combatlog.rules.settings import Rules
from combatlog_events.outcomes import (
    ConditionEnded,
    ConditionGained,
    EffectBegan,
    EffectEnded,
    Healed,
)
from combatlog_events.sheet import Health
from combatlog_projections.points import Reserve
from combatlog_projections.readiness import Readiness
from combatlog_projections.state import Combatant

SOME_WOUNDS = 3
_FEW_DICE = 2
_ENOUGH = 99  # draws of a bow, or turns for something to last


@frozen(eq=False)
class Figure:
    who: Combatant


@frozen
class Looks:
    """From the most exact to the plainest.

    All have a full clip and all their points, and none has the dots that blood has lent.
    """

    own: Figure  # but for a passing die or two
    unhurt: Figure
    seen: Figure  # and over whatever will pass by itself
    usual: Figure  # and on her feet, and free


class Figures:
    def __init__(self, rules: Rules, arsenal: Callable[[Combatant], list[str]]) -> None:
        self._rules, self._arsenal = rules, arsenal
        self._looks: dict[Hashable, Looks] = {}
        self._figures: dict[Hashable, Figure] = {}
        self._plainer = cache(self._looks_of)

    def of(self, who: Combatant) -> Looks:
        key = _key(who)
        if (looks := self._looks.get(key)) is None:
            looks = self._looks[key] = self._plainer(self._own(who))
        return looks

    def _own(self, who: Combatant) -> Figure:
        full = {name: Reserve(x.most, x.most) for name, x in who.points.items()}
        if who.sheet.kind not in ("vampire", "ghoul"):
            full.pop("blood", None)  # it is counted only once some is taken
        ready = Readiness(draws=dict.fromkeys(self._arsenal(who), _ENOUGH))
        fresh = evolve(who, points=full, ammo={}, position=None, readiness=ready)
        return self._figure(_with(_timeless(fresh), self._plainly(who.health)))

    def _looks_of(self, own: Figure) -> Looks:
        unhurt = _with(own.who, Health())
        seen = _without(unhurt, _will_pass, _will_pass)
        usual = _without(seen, conditions=lambda x: not self._lasts(x.condition))
        settled = _without(own.who, effects=_is_slight)
        return Looks(*map(self._figure, (settled, unhurt, seen, usual)))

    def _figure(self, who: Combatant) -> Figure:
        return self._figures.setdefault(_key(who), Figure(who))

    def _plainly(self, health: Health) -> Health:
        """One track for all those that have the same penalty."""
        penalties = self._rules.penalties
        if not (penalty := penalties.get(health.level)):
            return Health()
        level = next(level for level in penalties if penalties[level] == penalty)
        return Health(bashing=SOME_WOUNDS, level=level, penalty=penalty)

    def _lasts(self, condition: str) -> bool:
        row = self._rules.conditions.get(condition)
        return bool(row and row.lasting)


def _key(who: Combatant) -> Hashable:
    if not (who.conditions or who.effects):
        return who.physique, who.health.level
    conditions = [(x.about, x.until is None) for x in who.conditions.values()]
    effects = [(x.until is None, x.conditions) for x in who.effects]
    return who.physique, who.health.level, *conditions, *effects


def _will_pass(mark: ConditionGained | EffectBegan) -> bool:
    return mark.until is not None


def _is_slight(effect: EffectBegan) -> bool:
    """A die or two, for a while, changes nobody's plans."""
    few_dice = all(x.does == "dice" and abs(x.amount) <= _FEW_DICE for x in effect.modifiers)
    return few_dice and _will_pass(effect) and not effect.conditions


def _with(who: Combatant, health: Health) -> Combatant:
    who = who.copy()
    who.apply(Healed("0", who.name, 0, health))
    return who


def _timeless(who: Combatant) -> Combatant:
    """With no trace of when, or from whom, anything came."""
    plain = _without(who, lambda x: True, lambda x: True)
    for gained in who.conditions.values():
        if gained.condition != "disarmed":
            plain.apply(evolve(gained, action="0", until=_ENOUGH if _will_pass(gained) else None))
    telling = (x for x in who.effects if (x.modifiers or x.conditions) and x.source != "blood")
    for nth, x in enumerate(sorted(telling, key=lambda x: (x.source, repr(x.modifiers)))):
        until = _ENOUGH if _will_pass(x) else None
        what = x.source, x.modifiers, until
        plain.apply(EffectBegan(f"0.{nth}", who.name, *what, rule=x.rule, conditions=x.conditions))
    return plain


def _without(
    who: Combatant,
    conditions: Callable[[ConditionGained], bool] = lambda gained: False,
    effects: Callable[[EffectBegan], bool] = lambda effect: False,
) -> Combatant:
    who, ended = who.copy(), [x.condition for x in who.conditions.values() if conditions(x)]
    for x in filter(effects, who.effects):
        who.apply(EffectEnded("0", who.name, x.source, x.action, x.until, x.lasts))
        ended += x.conditions
    for name in ended:
        who.apply(ConditionEnded("0", who.name, name))
    return who
