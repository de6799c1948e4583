"""Soaking a blow."""

from combatlog.dice.call import Call, term, total
from combatlog.engine.blow.blows import Blow
from combatlog.engine.character.armour import protection
from combatlog.engine.character.pools import wound_term
from combatlog.engine.core.fight import Fight
from combatlog.rules.settings import SoakDice
from combatlog_events.dice import Term
from combatlog_events.inputs import Line
from combatlog_events.outcomes import Soaked


def soak(fight: Fight, blow: Blow, ruling: Line | None = None) -> int:
    """The levels that get through."""
    who, left, rules = blow.target, blow.levels, fight.rules
    if left < 1:
        return 0
    call = Call(fight.line, "soak", who.sheet, soak_dice(fight, blow), blow.difficulty)
    call.shot, call.declared, call.under = blow.number, ruling, blow.under
    # Nobody owes a roll for a corpse, as when a burst's first round kills.
    if total(call.pool) > 0 and ("dead" not in who.conditions or fight.dice.written(call)):
        if rules.wounds.penalty_on_reflexes:
            terms = call.pool if rules.wounds.penalty_from == "dice" else call.bonus
            terms += wound_term(fight, who, "wounds.penalty_on_reflexes")
        left = max(left - fight.roll(call).successes, 0)
    halved = blow.harm == "bashing" and who.sheet.kind == "vampire" and left > 0
    halved = halved and rules.soak.vampires_halve_bashing
    left = left // 2 if halved else left
    if not (fight.turn.sketch and fight.turn.sketch.unmade):  # or these figures are only guesses
        fight.emit(Soaked(fight.cause, who.name, blow.levels, left, halved, tuple(blow.terms)))
    return left


def soak_dice(fight: Fight, blow: Blow) -> list[Term]:
    who, (dice, rule) = blow.target, _soaks_with(fight, blow)
    if dice == "none" or not blow.soakable:
        return []
    terms = [term("Stamina", who.dots("Stamina"), rule)] if dice == "full" else []
    if dice != "armour" and who.dots("Fortitude"):
        terms.append(term("Fortitude", who.dots("Fortitude"), rule))
    if who.sheet.wears and blow.armoured:
        terms += protection(fight, who, blow.harm, missile=blow.missile)
    return terms


def _soaks_with(fight: Fight, blow: Blow) -> tuple[SoakDice, str]:
    rules = fight.rules.soak
    match blow.target.sheet.kind, blow.harm:
        case "mortal", "lethal":
            return rules.mortal_lethal, "soak.mortal_lethal"
        case "mortal", "aggravated":
            return rules.mortal_aggravated, "soak.mortal_aggravated"
        case "ghoul", "aggravated":
            return rules.ghoul_aggravated, "soak.ghoul_aggravated"
        case "vampire", "aggravated":
            return rules.vampire_aggravated, "soak.vampire_aggravated"
        case "werewolf", "aggravated":
            return rules.werewolf_aggravated, "soak.werewolf_aggravated"
    return "full", ""
