"""Changing form, and regenerating."""

from combatlog.dice.terms import Terms, term
from combatlog.engine.action import actions
from combatlog.engine.action.actions import Attempt
from combatlog.engine.character.effects import end, influence, trait_terms
from combatlog.engine.character.health_track import heal
from combatlog.engine.core.declarations import DONE, NOT_TAKEN, Achieved, Action, Refusal
from combatlog.engine.core.fight import Fight
from combatlog_events.effects import Modifier
from combatlog_events.outcomes import EffectBegan, Shifted
from combatlog_projections.state import Combatant


def may_shift(fight: Fight, action: Action) -> Attempt:
    return actions.consider(fight, action, _no_werewolf(fight.who(action.actor)))


def shift(fight: Fight, action: Action) -> Achieved:
    if not actions.begin(fight, action, may_shift(fight, action)):
        return NOT_TAKEN
    take_form(fight, fight.who(action.actor), action.word or "homid")
    return DONE


def take_form(fight: Fight, who: Combatant, form: str) -> None:
    for effect in who.effects:
        if effect.rule.startswith("forms."):
            end(fight, who, effect)
    fight.emit(Shifted(fight.cause, who.name, form))
    dots = fight.rules.forms.get(form, {}).items()
    if modifiers := tuple(Modifier(does="trait", what=trait, amount=x) for trait, x in dots):
        fight.emit(EffectBegan(fight.cause, who.name, form, modifiers, rule=f"forms.{form}"))


def may_regenerate(fight: Fight, action: Action) -> Attempt:
    who, rule = fight.who(action.actor), "powers.regenerate_difficulty"
    base = term("regenerating", fight.rules.powers.regenerate_difficulty, rule)
    terms = Terms("heal", trait_terms(who, "Stamina"), [base])
    influence(fight, terms, who, frozenset(("heal", "Stamina")))
    actions.storytellers_word(terms, action)
    return actions.consider(
        fight, action, _no_werewolf(who), actions.own_roll(fight, action, terms)
    )


def regenerate(fight: Fight, action: Action) -> Achieved:
    result = actions.try_for(fight, action, may_regenerate(fight, action))
    if result is None:
        return NOT_TAKEN
    if result.successes:
        heal(fight, fight.who(action.actor), 1)
    return Achieved(result.successes)


def _no_werewolf(who: Combatant) -> Refusal | None:
    if who.sheet.kind == "werewolf":
        return None
    return Refusal(f"it is beyond {who.name}", "only a werewolf can")
