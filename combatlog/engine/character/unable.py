"""What can stop a character from acting, or from defending."""

from combatlog.engine.character.conditions import hindered, holder_of
from combatlog.engine.character.pools import gear_of
from combatlog.engine.core.declarations import is_action
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.this_turn import Refusal
from combatlog.rules.tables import Effect
from combatlog.words import state_words
from combatlog_events.inputs import Declared
from combatlog_projections.state import Combatant


def because(who: Combatant, condition: str) -> Refusal:
    return Refusal(f"{who.name} {state_words(condition)}", rule=f"conditions.{condition}")


def barred(fight: Fight, who: Combatant, effect: Effect) -> Refusal | None:
    if not who.standing:
        return because(who, who.status)
    if condition := hindered(fight, who, effect):
        return because(who, condition)
    return fight.doings(who).stopped


def unable_to_act(fight: Fight, who: Combatant, action: Declared) -> Refusal | None:
    if not is_action(action) and action.verb != "moves":
        return because(who, "dead") if "dead" in who.conditions else None
    if refusal := barred(fight, who, "no-actions"):
        return refusal
    if refusal := given_up(fight, who, action):
        return refusal
    if not who.conditions:
        return None
    if "burning" in who.conditions and action.verb not in ("digs", "moves"):
        return Refusal(f"{who.name} must dig out a burning round first", rule="conditions.burning")
    if "held" in who.conditions and not _allowed_while_held(fight, who, action):
        return because(who, "held")
    return None


def given_up(fight: Fight, who: Combatant, action: Declared) -> Refusal | None:
    if fight.doings(who).aborted and action.verb != "aborts":
        return Refusal(f"{who.name} gave it up to defend", rule="defence.abort")
    if action.id in fight.turn.agenda.cancelled:
        return Refusal(f"{who.name} cancelled it")
    return None


def unable_to_wield(fight: Fight, who: Combatant, name: str, action: Declared) -> Refusal | None:
    if not who.conditions:
        return None
    dropped = who.conditions.get("disarmed")
    if dropped and dropped.about == name:
        return because(who, "disarmed")
    weapon, options = fight.weapon(name)[0], action.options
    both = options.two_handed or options.off_hand or "two-handed" in weapon.qualities
    if (both or weapon.kind == "bow") and (injury := hindered(fight, who, "one-armed")):
        return because(who, injury)
    return None


def gone(target: Combatant) -> Refusal | None:
    """Nobody attacks the dead, or those who have fled."""
    for condition in ("dead", "fled") if target.conditions else ():
        if condition in target.conditions:
            return because(target, condition)
    return None


def _allowed_while_held(fight: Fight, who: Combatant, action: Declared) -> bool:
    if action.verb == "escapes":
        return True
    if holder_of(who) not in (None, *action.targets):
        return False
    if action.verb == "attacks":
        return bool({"bites", "holds"} & set(fight.weapon(gear_of(action))[0].qualities))
    return action.verb in ("squeezes", "drinks")
