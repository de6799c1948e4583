"""Which powers bear on a fight, to judge by their phrases. How much is found out by playing."""

from collections.abc import Iterator
from typing import Literal

from combatlog.engine.core.fight import Fight
from combatlog.engine.power.unfolding import laid_by
from combatlog.rules import phrases
from combatlog.rules.phrases import Effect
from combatlog.rules.powers import is_aimed
from combatlog.rules.settings import Rules
from combatlog_events.powers import Power
from combatlog_projections.state import Combatant
from combatlog_projections.sway import SWAYS

Role = Literal["lead", "boon", "knack"]  # its place in a style

_DISABLING = frozenset({"no-actions", "no-attacks"})
_BOONS = frozenset({"trait", "dice", "actions", "edge", "soaks", "summon", "heal", "trigger"})
_GOOD_FLAGS = frozenset({"painless", "free-bite"})


def role_of(rules: Rules, power: Power) -> Role | None:
    if power.time == "passive":
        return None
    if not (is_hostile(rules, power) or _is_a_boon(power)):
        return None
    return "knack" if power.time == "reflexive" else "lead" if is_hostile(rules, power) else "boon"


def is_hostile(rules: Rules, power: Power) -> bool:
    """Whether it is used on an enemy."""
    theirs = [each for each in _on_success(power) if each.who == "target"]
    if power.on_self:
        return False
    if any(each.does == "harm" for each in theirs):
        return True
    return is_aimed(power) and any(_hinders(rules, each) for each in theirs)


def _is_a_boon(power: Power) -> bool:
    """Whether it makes its user a better fighter."""
    own = [each for each in _on_success(power) if each.who == "user"]
    flags = {each.what for each in own if each.does == "flag"}
    if is_aimed(power) or flags & _DISABLING:
        return False
    return bool(flags & _GOOD_FLAGS) or any(each.does in _BOONS for each in own)


def is_used_unasked(power: Power) -> bool:
    """Not if it wounds its user, or leaves more than a wound or a brief order to a ruling."""
    effects = list(_on_success(power))
    if any(x.does == "harm" and (x.who == "user" or power.on_self) for x in effects):
        return False
    is_plain = any(x.does == "harm" or (x.what in SWAYS and _is_brief(x)) for x in effects)
    return not power.innate and (is_plain or not power.ruling)


def waits_for_a_wound(power: Power) -> bool:
    return all(each.does == "heal" or each.what == "painless" for each in _on_success(power))


def is_in_force(fight: Fight, who: Combatant, power: str, target: Combatant | None) -> bool:
    """Whether an earlier use will still hold after this turn: on the target, or on her side."""
    return any(
        bearer.standing
        and (bearer.name == target.name if target else bearer.side == who.side)
        and (effect.until is None or effect.until > fight.turn.number)
        for bearer, effect in laid_by(fight, who, power)
    )


def _on_success(power: Power) -> Iterator[Effect]:
    effects = map(phrases.effect, power.effects)
    return (each for each in effects if each.after in ("success", "always"))


def _hinders(rules: Rules, effect: Effect) -> bool:
    if effect.does == "condition":
        return effect.what in rules.conditions or effect.what in SWAYS
    if effect.does in ("dice", "trait") and effect.amount:
        return any(part.times < 0 for part in effect.amount.parts)
    return effect.does in ("loses", "gives") or effect.what in _DISABLING


def _is_brief(effect: Effect) -> bool:
    return bool(effect.lasts) and all(each.kind == "turns" for each in effect.lasts)
