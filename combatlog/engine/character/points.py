"""Paying in blood, Willpower, Rage and Gnosis."""

from functools import lru_cache

from combatlog.engine.character.conditions import gain, hindered
from combatlog.engine.core.declarations import Refusal
from combatlog.engine.core.fight import Fight
from combatlog.rules.settings import Rules
from combatlog.rules.tables import Generation
from combatlog_events.inputs import Line
from combatlog_events.outcomes import PointsChanged
from combatlog_events.sheet import Resource
from combatlog_projections.physique import Physique
from combatlog_projections.state import Combatant

CANNOT_PAY = "it could not be paid for"
NOT_IN_A_TURN_WITH: dict[Resource, Resource] = {"rage": "gnosis", "gnosis": "rage"}


def blood_of(fight: Fight, who: Combatant) -> Generation | None:
    """The blood that a character can hold and spend. Mortals and werewolves can spend none."""
    return blood_for(fight.rules, who.sheet.kind, generation_of(who.physique))


@lru_cache(maxsize=1024)
def blood_for(rules: Rules, kind: str, generation: int) -> Generation | None:
    if kind == "ghoul":
        return Generation(pool=rules.blood.ghoul_pool, per_turn=rules.blood.ghoul_per_turn)
    if kind != "vampire":
        return None
    table = rules.generations
    return table[min(table, key=lambda row: abs(int(row) - generation))]


def generation_of(who: Physique) -> int:
    return who.generation - who.build.added.get("generations", 0)


def points_left(fight: Fight, who: Combatant, resource: Resource) -> int:
    left = who.left(resource)
    if left is None:
        return fight.rules.blood.mortal_pool if resource == "blood" else 0
    return left


def room_for_blood(fight: Fight, who: Combatant) -> int:
    blood = blood_of(fight, who)
    return blood.pool - points_left(fight, who, "blood") if blood else 0


def spendable(fight: Fight, who: Combatant, resource: Resource, *, limited: bool = True) -> int:
    if resource != "blood":
        return 0 if _withheld(fight, who, resource) else who.left(resource) or 0
    blood = blood_of(fight, who)
    if blood is None:
        return 0
    left = ((who.left("blood") or 0) - blood.dregs) // max(blood.price, 1)
    if limited and not fight.turn.downtime:
        left = min(left, blood.per_turn - fight.doings(who).blood_spent)
    return max(left, 0)


def shortfall(
    fight: Fight, who: Combatant, resource: Resource, amount: int, *, limited: bool = True
) -> Refusal | None:
    if amount <= spendable(fight, who, resource, limited=limited):
        return None
    left = spendable(fight, who, resource, limited=False)
    if withheld := _withheld(fight, who, resource):
        return withheld
    if left < amount <= (who.left(resource) or 0) and who.sheet.kind == "vampire":
        refusal = Refusal(CANNOT_PAY, "what is left of thin blood will not do it", "generations")
    elif amount > left:
        refusal = Refusal(CANNOT_PAY, f"it costs {amount} {resource}, with {left} left")
    else:
        refusal = Refusal(CANNOT_PAY, "that is more blood than one turn allows", "generations")
    return fight.referee.by_the_sheet(refusal)


def afford(
    fight: Fight, line: Line, resource: Resource, amount: int, *, limited: bool = True
) -> int:
    """How much is spent. Over a limit it stands as played; by the book it is cut to fit."""
    who = fight.who(line.actor)
    refusal = shortfall(fight, who, resource, amount, limited=limited)
    if refusal is None:
        return amount
    allowed = spendable(fight, who, resource, limited=limited)
    if allowed and not fight.referee.lets_stand(line.id, "forbidden"):
        fight.adapt(who.name, f"{who.name} can spend only part of the {resource} declared")
        return allowed
    return amount if fight.goes_ahead(line, refusal, played=True) else 0


def spend(
    fight: Fight, who: Combatant, resource: Resource, amount: int, why: str, *, limited: bool = True
) -> None:
    if resource != "blood":
        fight.doings(who).paid_in |= {resource}
    elif blood := blood_of(fight, who):
        fight.doings(who).blood_spent += amount * limited
        amount *= blood.price
    change(fight, who, resource, -amount, why, spent=True)


def change(
    fight: Fight, who: Combatant, resource: Resource, by: int, why: str, *, spent: bool = False
) -> None:
    if by:
        left = max(points_left(fight, who, resource) + by, 0)
        fight.emit(PointsChanged(fight.cause, who.name, resource, by, left, why, spent))
        if not spent:  # the last point may be about to heal
            sink_if_dry(fight, who)


def sink_if_dry(fight: Fight, who: Combatant) -> None:
    if who.standing:
        return
    if who.sheet.kind == "vampire" and who.left("blood") == 0 and who.status == "incapacitated":
        if fight.rules.wounds.dry_torpor:
            gain(fight, who, "torpor")


def _withheld(fight: Fight, who: Combatant, resource: Resource) -> Refusal | None:
    if resource == "willpower" and (source := hindered(fight.rules, who, "no-willpower")):
        return Refusal(CANNOT_PAY, f"{source} allows no Willpower")
    other = NOT_IN_A_TURN_WITH.get(resource)
    if other in fight.doings(who).paid_in and not fight.turn.downtime:
        if fight.rules.garou.rage_limits:
            return Refusal(CANNOT_PAY, "Rage and Gnosis never share a turn", "garou.rage_limits")
    return None
