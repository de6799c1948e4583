"""Changing form, and regenerating."""

from combatlog.dice.call import Call, term
from combatlog.engine.action import actions
from combatlog.engine.character.health_track import heal
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.this_turn import Refusal
from combatlog_events.inputs import Declared
from combatlog_events.outcomes import Shifted, TraitChanged
from combatlog_projections.state import Combatant


def shift(fight: Fight, action: Declared) -> bool:
    who, form, forms = fight.who(action.actor), action.word or "homid", fight.rules.forms
    if not actions.begin(fight, action, _no_werewolf(who)):
        return False
    old, new = forms.get(who.form, {}), forms.get(form, {})
    fight.emit(Shifted(fight.cause, who.name, form))
    for trait in old | new:
        if gained := new.get(trait, 0) - old.get(trait, 0):
            fight.emit(TraitChanged(fight.cause, who.name, trait, who.dots(trait) + gained))
    return True


def regenerate(fight: Fight, action: Declared) -> bool:
    who, rule = fight.who(action.actor), "powers.regenerate_difficulty"
    base = term("regenerating", fight.rules.powers.regenerate_difficulty, rule)
    stamina = [term("Stamina", who.dots("Stamina"))]
    call = Call(action, "heal", who.sheet, stamina, [base], declared=action)
    actions.storytellers_word(call, action)
    result = actions.attempt(fight, action, call, _no_werewolf(who))
    if result is None or not result.successes:
        return False
    heal(fight, who, 1)
    return True


def _no_werewolf(who: Combatant) -> Refusal | None:
    if who.sheet.kind == "werewolf":
        return None
    return Refusal(f"it is beyond {who.name}", "only a werewolf can")
