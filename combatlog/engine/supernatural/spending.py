"""What is done before the first action: healing, blood for the body, and ignoring pain."""

from combatlog.dice.call import term
from combatlog.engine.action import actions
from combatlog.engine.character.health_track import heal
from combatlog.engine.character.points import CANNOT_PAY, afford, blood_of, spend
from combatlog.engine.character.pools import call_for
from combatlog.engine.character.unable import because
from combatlog.engine.core.declarations import DEFENDS, is_action
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.this_turn import Refusal
from combatlog.rules.traits import PHYSICAL
from combatlog_events.inputs import Declared
from combatlog_events.outcomes import ActionTaken, TraitChanged
from combatlog_events.sheet import Resource
from combatlog_projections.state import Combatant

_HEALING = ("Stamina", "Survival")


def heal_with_blood(fight: Fight, action: Declared) -> bool:
    who, wanted = fight.who(action.actor), action.amount or 0
    hurt = who.health.bashing + who.health.lethal
    if hurt < wanted and fight.other_rules and who.standing:
        if not hurt:
            return fight.skip(action, Refusal("there is nothing to heal"))
        fight.adapt(who.name, f"{who.name} has less to heal, and spends less blood on it")
        wanted = hurt
    points = _pay(fight, action, "blood", wanted, "healing")
    if not points:
        return False
    if _is_acting(fight, who):
        base = term(
            "healing while acting", fight.rules.blood.heal_difficulty, "blood.heal_difficulty"
        )
        call = call_for(fight, who, "heal", _HEALING, base)
        call.declared = action
        actions.untrained(fight, who, call, _HEALING)
        actions.storytellers_word(call, action)
        if not actions.exert(fight, action, call).successes:
            return False
    heal(fight, who, points)
    return True


def spend_points(fight: Fight, action: Declared) -> bool:
    who, resource, trait = fight.who(action.actor), action.resource or "blood", action.word
    doings, powers = fight.doings(who), fight.rules.powers
    if trait == "Potence" and fight.other_rules and powers.potence != "dice":
        return fight.skip(action, Refusal("Potence costs nothing here", rule="powers.potence"))
    # Blood for Celerity is outside the turn's limit where each point buys one action.
    limited = trait != "Celerity" or powers.celerity == "one-point"
    points = _pay(fight, action, resource, action.amount or 0, trait or "", limited=limited)
    if not points or resource != "blood":
        return points > 0
    if trait in PHYSICAL:
        fight.emit(TraitChanged(fight.cause, who.name, trait, who.dots(trait) + points))
    doings.potence_paid |= trait == "Potence"
    doings.celerity_paid += points if trait == "Celerity" else 0
    return True


def ignore_wounds(fight: Fight, action: Declared) -> bool:
    paid = _pay(fight, action, "willpower", 1, "ignoring wounds") > 0
    fight.turn.doings[action.actor].ignores_wounds |= paid
    return paid


def decline_dodge(fight: Fight, action: Declared) -> bool:
    fight.turn.doings[action.actor].free_dodge_spoken_for = True
    return True


def _pay(
    fight: Fight,
    action: Declared,
    resource: Resource,
    amount: int,
    why: str,
    *,
    limited: bool = True,
) -> int:
    who, refusal = fight.who(action.actor), None
    if who.status in ("dead", "torpor", "staked", "fled"):
        refusal = because(who, who.status)
    elif resource == "blood" and fight.sheets_known and blood_of(fight, who.sheet) is None:
        refusal = Refusal(CANNOT_PAY, f"a {who.sheet.kind} cannot spend blood")
    played = action.id in fight.turn.agenda.dice
    if refusal and not fight.goes_ahead(action, refusal, played=played):
        return 0
    points = amount if refusal else afford(fight, action, resource, amount, limited=limited)
    if points:
        fight.emit(ActionTaken(action.id, who.name))
        spend(fight, who, resource, points, why, limited=limited)
    return points


def _is_acting(fight: Fight, who: Combatant) -> bool:
    if fight.turn.downtime or not who.standing:
        return False
    free = DEFENDS if fight.rules.defence.free_dodge else ()
    return any(is_action(each) and each.verb not in free for each in fight.doings(who).declared)
