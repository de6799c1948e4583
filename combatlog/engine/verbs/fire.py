"""Fire, and what vampires do at the sight of it."""

from combatlog.dice.terms import term
from combatlog.engine.action import actions
from combatlog.engine.action.actions import Attempt
from combatlog.engine.action.plan import effort_of
from combatlog.engine.blow.blows import Shot
from combatlog.engine.character.conditions import gain, hindered, lose
from combatlog.engine.character.pools import DIGGING, call_for
from combatlog.engine.character.wounds import wound
from combatlog.engine.core.declarations import NOT_TAKEN, Achieved, Action, Refusal
from combatlog.engine.core.fight import Fight
from combatlog_events.dice import Term


def terrify(fight: Fight, shot: Shot) -> None:
    """Rötschreck: once a turn for each weapon, every vampire still standing rolls Courage."""
    base = _courage_difficulty(fight, shot) if shot.weapon.qualities else None
    weapon = shot.attacker.name, shot.gear
    if base is None or weapon in fight.turn.fires_seen:
        return
    fight.turn.fires_seen.add(weapon)
    for who in fight.state.characters.values():
        if (
            who.sheet.kind == "vampire"
            and who.standing
            and not hindered(fight.rules, who, "fearless")
        ):
            if not fight.roll(call_for(fight, who, "courage", ("Courage",), base)).successes:
                gain(fight, who, "fled")


def may_dig(fight: Fight, action: Action) -> Attempt:
    base = term("digging out", fight.rules.fire.dig_difficulty, "fire.dig_difficulty")
    terms, refusal = actions.terms_of(
        fight.book, effort_of(fight, action), "stamina", DIGGING, base
    )
    if not hindered(fight.rules, fight.who(action.actor), "must-dig"):
        refusal = Refusal("there is nothing to dig out")
    return actions.consider(fight, action, refusal, actions.own_roll(fight, action, terms))


def dig_out(fight: Fight, action: Action) -> Achieved:
    who, result = fight.who(action.actor), actions.try_for(fight, action, may_dig(fight, action))
    if result is None:
        return NOT_TAKEN
    if burning := hindered(fight.rules, who, "must-dig"):
        lose(fight, who, burning)
    if not result.successes:
        wound(fight, who, 1, "aggravated")
    actions.strain(fight, who, DIGGING)
    return Achieved(result.successes)


def _courage_difficulty(fight: Fight, shot: Shot) -> Term | None:
    rules, qualities = fight.rules.fire, shot.weapon.qualities
    if "phosphorus" in qualities:
        return term("white phosphorus", rules.phosphorus_courage, "fire.phosphorus_courage")
    if "dragon fire" in qualities:
        return term("dragon fire", rules.dragon_courage, "fire.dragon_courage")
    if "incendiary" in qualities:
        return term("incendiary rounds", rules.incendiary_courage, "fire.incendiary_courage")
    return None
