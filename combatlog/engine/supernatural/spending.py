"""What is done before the first action: healing, blood for the body, and ignoring pain."""

from combatlog.dice.terms import term
from combatlog.engine.action import actions
from combatlog.engine.action.actions import Attempt
from combatlog.engine.character.conditions import out_of_it
from combatlog.engine.character.health_track import heal
from combatlog.engine.character.points import CANNOT_PAY, afford, blood_of, shortfall, spend
from combatlog.engine.character.pools import terms_for, untrained
from combatlog.engine.character.unable import because
from combatlog.engine.core.declarations import (
    DEFENDS,
    DONE,
    FAILED,
    NOT_TAKEN,
    Achieved,
    Action,
    Refusal,
)
from combatlog.engine.core.fight import Fight
from combatlog.rules.traits import PHYSICAL
from combatlog_events.effects import Modifier
from combatlog_events.outcomes import ActionTaken, EffectBegan
from combatlog_events.sheet import Resource
from combatlog_projections.state import Combatant

_HEALING = ("Stamina", "Survival")


def may_heal(fight: Fight, action: Action) -> Attempt:
    who, call = fight.who(action.actor), None
    if _is_acting(fight, who):
        rule = "blood.heal_difficulty"
        base = term("healing while acting", fight.rules.blood.heal_difficulty, rule)
        terms = terms_for(fight, who, "heal", _HEALING, base)
        untrained(fight, who, terms, _HEALING)
        actions.storytellers_word(terms, action)
        call = actions.own_roll(fight, action, terms)
    return Attempt(call, _may_pay(fight, action, "blood", action.amount or 0))


def heal_with_blood(fight: Fight, action: Action) -> Achieved:
    call = may_heal(fight, action).call
    points = _pay(fight, action, "blood", action.amount or 0, "healing")
    if not points:
        return NOT_TAKEN
    if call and not actions.exert(fight, action, call).successes:
        return FAILED
    heal(fight, fight.who(action.actor), points)
    return DONE


def may_spend(fight: Fight, action: Action) -> Attempt:
    return Attempt(None, _may_pay(fight, action, action.resource or "blood", action.amount or 0))


def spend_points(fight: Fight, action: Action) -> Achieved:
    who, resource, trait = fight.who(action.actor), action.resource or "blood", action.word
    points = _pay(fight, action, resource, action.amount or 0, trait or "")
    if not points:
        return NOT_TAKEN
    if resource == "blood":
        if trait in PHYSICAL:
            boost = Modifier(does="trait", what=trait, amount=points)
            fight.emit(EffectBegan(fight.cause, who.name, "blood", (boost,), rule="generations"))
        fight.doings(who).potence_paid |= trait == "Potence"
        fight.doings(who).celerity_paid += points if trait == "Celerity" else 0
    return DONE


def may_ignore_wounds(fight: Fight, action: Action) -> Attempt:
    return Attempt(None, _may_pay(fight, action, "willpower", 1))


def ignore_wounds(fight: Fight, action: Action) -> Achieved:
    if not _pay(fight, action, "willpower", 1, "ignoring wounds"):
        return NOT_TAKEN
    fight.turn.doings[action.actor].ignores_wounds = True
    return DONE


def decline_dodge(fight: Fight, action: Action) -> Achieved:
    fight.turn.doings[action.actor].free_dodge_spoken_for = True
    return DONE


def _may_pay(fight: Fight, action: Action, resource: Resource, amount: int) -> Refusal | None:
    who, limited = fight.who(action.actor), _is_limited(fight, action)
    refusal = _cannot_spend(fight, who, resource)
    return refusal or shortfall(fight, who, resource, amount, limited=limited)


def _pay(fight: Fight, action: Action, resource: Resource, amount: int, why: str) -> int:
    who, limited = fight.who(action.actor), _is_limited(fight, action)
    refusal, played = _cannot_spend(fight, who, resource), action.id in fight.turn.agenda.dice
    if refusal and not fight.goes_ahead(action, refusal, played=played):
        return 0
    points = amount if refusal else afford(fight, action, resource, amount, limited=limited)
    if points:
        fight.tell(ActionTaken, who.name)
        spend(fight, who, resource, points, why, limited=limited)
    return points


def _cannot_spend(fight: Fight, who: Combatant, resource: Resource) -> Refusal | None:
    if status := out_of_it(fight, who, "no-spending"):
        return because(who, status)
    if resource == "blood" and blood_of(fight, who.sheet) is None:
        refusal = Refusal(CANNOT_PAY, f"a {who.sheet.kind} cannot spend blood")
        return fight.referee.by_the_sheet(refusal)
    return None


def _is_limited(fight: Fight, action: Action) -> bool:
    """Blood for Celerity is outside the turn's limit where each point buys one action."""
    return action.word != "Celerity" or fight.rules.powers.celerity == "one-point"


def _is_acting(fight: Fight, who: Combatant) -> bool:
    if fight.turn.downtime or not who.standing:
        return False
    free = DEFENDS if fight.rules.defence.free_dodge else ()
    return any(each.takes_time and each.verb not in free for each in fight.doings(who).declared)
