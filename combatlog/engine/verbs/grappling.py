"""Holds, and feeding."""

from combatlog.engine.action import actions
from combatlog.engine.blow.aftermath import suffer
from combatlog.engine.blow.blows import Shot
from combatlog.engine.blow.damage import MODELS
from combatlog.engine.character.conditions import holder_of, lose
from combatlog.engine.character.points import blood_of, change, points_left
from combatlog.engine.character.pools import GRAPPLING, call_for, usual_difficulty
from combatlog.engine.character.unable import gone
from combatlog.engine.character.wounds import wound
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.this_turn import Refusal
from combatlog_events.inputs import Declared
from combatlog_projections.state import Combatant


def squeeze(fight: Fight, action: Declared) -> bool:
    who, target = fight.who(action.actor), fight.who(action.targets[0])
    if not actions.begin(fight, action, gone(target) or _no_hold(who, target)):
        return False
    shot = Shot(action, who, target, "clinch", fight.weapon("clinch")[0])
    suffer(fight, MODELS[fight.rules.damage.model].blow(fight, shot, 0, 0), shot)
    actions.strain(fight, who, GRAPPLING)
    return True


def escape(fight: Fight, action: Declared) -> bool:
    who = fight.who(action.actor)
    call, refusal = actions.price(fight, action, "roll", GRAPPLING, usual_difficulty(fight))
    if "held" not in who.conditions:
        refusal = Refusal(f"nobody holds {who.name}")
    result = actions.attempt(fight, action, call, refusal)
    if result is None:
        return False
    grip, holder = 0, holder_of(who)
    if holder:
        grip = resist(fight, fight.who(holder), GRAPPLING, result.successes)
    if result.successes > grip:
        lose(fight, who, "held")
    actions.strain(fight, who, GRAPPLING)
    return result.successes > grip


def resist(fight: Fight, who: Combatant, traits: tuple[str, ...], against: int) -> int:
    """Against a failure there is no need to roll; but if the table did, that is no mistake."""
    call = call_for(fight, who, "resist", traits, usual_difficulty(fight))
    actions.untrained(fight, who, call, traits)
    return fight.roll(call).successes if against or fight.dice.written(call) else 0


def release(fight: Fight, action: Declared) -> bool:
    who, target = fight.who(action.actor), fight.who(action.targets[0])
    if not actions.begin(fight, action, _no_hold(who, target)):
        return False
    lose(fight, target, "held")
    return True


def drink(fight: Fight, action: Declared) -> bool:
    who, victim, rules = fight.who(action.actor), fight.who(action.targets[0]), fight.rules.blood
    doings, wanted = fight.doings(who), action.amount or 0
    before, blood = points_left(fight, victim, "blood"), blood_of(fight, who.sheet)
    room = blood.pool - points_left(fight, who, "blood") if blood else 0
    thirst = wanted if fight.turn.downtime else rules.drink_per_turn - doings.drunk
    points = min(wanted, thirst, room, before)
    refusal = None
    if points < 1:
        why = "there is no room for it" if room < 1 else "there is no more to be had this turn"
        refusal = Refusal("no blood could be drunk", why, "blood.drink_per_turn")
    if not actions.begin(fight, action, refusal):
        return False
    if points < wanted:
        fight.adapt(who.name, f"{who.name} can drink only part of the blood declared")
    doings.drunk += points
    change(fight, victim, "blood", -points, f"{who.name}'s thirst")
    change(fight, who, "blood", points, f"drinking from {victim.name}")
    if blood_of(fight, victim.sheet) is None:
        safe = rules.mortal_pool - rules.safe_loss
        wound(fight, victim, min(points, safe - (before - points)), "lethal", who.name)
    return True


def _no_hold(who: Combatant, target: Combatant) -> Refusal | None:
    if "held" in target.conditions and holder_of(target) in (None, who.name):
        return None
    return Refusal(f"{who.name} has no hold on {target.name}")
