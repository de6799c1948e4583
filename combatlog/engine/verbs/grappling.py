"""Squeezing, escaping and letting go."""

from combatlog.dice.call import Call
from combatlog.engine.action import actions
from combatlog.engine.action.actions import Attempt
from combatlog.engine.action.plan import effort_of
from combatlog.engine.blow.aftermath import suffer
from combatlog.engine.blow.blows import Shot, edged
from combatlog.engine.blow.damage import MODELS
from combatlog.engine.character.conditions import holder_of, lose
from combatlog.engine.character.holds import has_hold_of, is_held_by, let_go_of, take_hold
from combatlog.engine.character.pools import (
    GRAPPLING,
    terms_for,
    untrained,
    usual_difficulty,
)
from combatlog.engine.character.stance import stance_of
from combatlog.engine.character.unable import gone
from combatlog.engine.core.declarations import DONE, NOT_TAKEN, Achieved, Action, Refusal
from combatlog.engine.core.fight import Fight
from combatlog_projections.state import Combatant


def may_squeeze(fight: Fight, action: Action) -> Attempt:
    who, target = fight.who(action.actor), fight.who(action.targets[0])
    return actions.consider(fight, action, gone(fight, target) or _no_grip(who, target))


def squeeze(fight: Fight, action: Action) -> Achieved:
    if not actions.begin(fight, action, may_squeeze(fight, action)):
        return NOT_TAKEN
    who, target = fight.who(action.actor), fight.who(action.targets[0])
    if has_hold_of(who, target):
        take_hold(fight, who, target, clinch=True)
    shot = edged(fight, Shot(action, who, target, "clinch", fight.weapon("clinch")[0]))
    suffer(fight, MODELS[fight.rules.damage.model].blow(fight, shot, 0, 0), shot)
    actions.strain(fight, who, GRAPPLING)
    return DONE


def may_escape(fight: Fight, action: Action) -> Attempt:
    terms, refusal = actions.terms_of(
        fight.book, effort_of(fight, action), "roll", GRAPPLING, usual_difficulty(fight.rules)
    )
    conditions = fight.who(action.actor).conditions
    if "held" not in conditions and "clinching" not in conditions:
        refusal = Refusal(f"nobody holds {action.actor}")
    elif action.targets:
        refusal = _no_grip(fight.who(action.targets[0]), fight.who(action.actor)) or refusal
    return actions.consider(fight, action, refusal, actions.own_roll(fight, action, terms))


def escape(fight: Fight, action: Action) -> Achieved:
    who, result = fight.who(action.actor), actions.try_for(fight, action, may_escape(fight, action))
    if result is None:
        return NOT_TAKEN
    hold = who.conditions.get("held") or who.conditions.get("clinching")
    other = fight.state.characters.get((*action.targets, hold.about or "")[0]) if hold else None
    grip = resist(fight, other, GRAPPLING, result.successes) if other else 0
    if hold and result.successes > grip:
        if other and other.name != hold.about:
            let_go_of(fight, other, who)
        else:
            lose(fight, who, hold.condition)
    actions.strain(fight, who, GRAPPLING)
    return Achieved(max(result.successes - grip, 0))


def resist(fight: Fight, who: Combatant, traits: tuple[str, ...], against: int) -> int:
    """Against a failure there is no need to roll; but if the table did, that is no mistake."""
    terms = terms_for(
        fight.book, stance_of(fight, who), "resist", traits, usual_difficulty(fight.rules)
    )
    untrained(fight.book, who.physique, terms)
    call = Call(fight.line, who.sheet, fight.price(terms))
    return fight.roll(call).successes if against or fight.referee.was_written(call) else 0


def may_release(fight: Fight, action: Action) -> Attempt:
    who, target = fight.who(action.actor), fight.who(action.targets[0])
    return actions.consider(fight, action, _no_hold(who, target))


def release(fight: Fight, action: Action) -> Achieved:
    if not actions.begin(fight, action, may_release(fight, action)):
        return NOT_TAKEN
    let_go_of(fight, fight.who(action.actor), fight.who(action.targets[0]))
    return DONE


def _no_grip(who: Combatant, target: Combatant) -> Refusal | None:
    return None if has_hold_of(who, target) else _no_hold(who, target)


def _no_hold(who: Combatant, target: Combatant) -> Refusal | None:
    if "held" in target.conditions and (holder_of(target) is None or is_held_by(target, who)):
        return None
    return Refusal(f"{who.name} has no hold on {target.name}")
