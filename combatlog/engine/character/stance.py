"""A character as the rules for their own rolls see them: one frozen value.

A rule that needs to know more of them takes a new field here. It is then part of what any answer
is remembered by, as it is all that the question can see.
"""

from attrs import astuple, frozen

from combatlog.engine.character.conditions import hindered
from combatlog.engine.character.particulars import particulars_of
from combatlog.engine.character.situation import Particulars
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog_projections.interning import interned
from combatlog_projections.physique import Physique
from combatlog_projections.state import Combatant


@frozen(eq=False)
class Stance(Physique):
    level: str  # of health
    penalty: int
    wielding: str | None
    turns_aimed: int

    # This turn.
    ignores_wounds: bool
    rage_declared: int
    weapon_declared: str | None  # for their first hand-to-hand attack
    further_attackers: int  # hand to hand, beyond the first, where that counts
    shots: tuple[str, ...]
    particulars: Particulars


def stance_of(fight: Fight, who: Combatant, target: Combatant | None = None) -> Stance:
    """The `target` is whoever is on the other end of an attack, or of a defence."""
    doings, health, readiness = fight.turn.doings[who.name], who.health, who.readiness
    return _stance(
        who.physique,
        health.level,
        health.penalty,
        readiness.wielding,
        readiness.turns_aimed,
        doings.ignores_wounds,
        doings.rage_declared,
        _first_weapon(doings.declared),
        _further(fight, doings.attackers) if len(doings.attackers) > 1 else 0,
        doings.shots,
        particulars_of(fight, who, target),
    )


@interned
def _stance(physique: Physique, *rest: object) -> Stance:
    return Stance(*astuple(physique, recurse=False, filter=lambda field, _: field.init), *rest)


def _first_weapon(declared: tuple[Action, ...]) -> str | None:
    for action in declared:
        if action.verb == "attacks":
            return action.weapon
    return None


def _further(fight: Fight, attackers: frozenset[str]) -> int:
    if not fight.rules.melee.outnumbered:
        return 0
    standing = [who for who in map(fight.who, attackers) if who.standing]
    return max(sum([not hindered(fight.rules, who, "unseen") for who in standing]) - 1, 0)
