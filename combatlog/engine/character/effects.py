"""What lies over a sheet: beginning and ending it, and the one hook by which it reaches a roll."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from combatlog.dice.terms import Terms, term
from combatlog.engine.character.conditions import lose
from combatlog.engine.core.fight import Fight
from combatlog_events.dice import Term
from combatlog_events.effects import Does, Modifier
from combatlog_events.outcomes import EffectBegan, EffectEnded
from combatlog_projections.state import Combatant
from combatlog_projections.traits import shifts

Tags = frozenset[str]

# As with terms, finding one is quicker than making one; and quicker to compare.
modifier_of: Callable[..., Modifier] = lru_cache(maxsize=4096)(Modifier)


def trait_terms(who: Combatant, trait: str, rule: str = "") -> list[Term]:
    """Its rating on the sheet, and a term for each effect on it."""
    rating = who.ratings.get(trait, 0)
    if not who.effects:
        return [term(trait, rating, rule)]
    laid_over = shifts(rating, trait, who.effects)
    return [term(trait, rating, rule), *(term(x.source, dots, x.rule) for x, dots in laid_over)]


def influence(
    fight: Fight, terms: Terms, who: Combatant, tags: Tags, target: Combatant | None = None
) -> None:
    """Add what the roller's effects, and the target's, do to a roll of this kind."""
    for bearer, against in ((who, False), (target, True)):
        for effect in bearer.effects if bearer else ():
            for modifier in effect.modifiers:
                if modifier.against == against and modifier.touches(tags):
                    _apply(terms, modifier, effect.source, effect.rule)


def touching(who: Combatant, does: Does, tags: Iterable[str]) -> list[tuple[EffectBegan, Modifier]]:
    kinds = frozenset(tags)
    modifiers = ((effect, each) for effect in who.effects for each in effect.modifiers)
    return [
        (effect, each) for effect, each in modifiers if each.does == does and each.touches(kinds)
    ]


def end(fight: Fight, who: Combatant, effect: EffectBegan, *, replaced: bool = False) -> None:
    """Take an effect off, with the conditions that only it gave. It sets off no trigger."""
    ending = [each for each in who.effects if each.is_with(effect)]
    if not ending:
        return
    term_of = effect.source, effect.action, effect.until, effect.lasts
    fight.emit(EffectEnded(fight.cause, who.name, *term_of, replaced))
    for condition in (name for each in ending for name in each.conditions):
        if all(condition not in other.conditions for other in who.effects):
            lose(fight, who, condition)


def _apply(terms: Terms, modifier: Modifier, label: str, rule: str) -> None:
    match modifier.does:
        case "dice":
            terms.add_dice(label, modifier.amount, rule)
        case "successes":
            terms.add_successes(label, modifier.amount, rule)
        case "difficulty" if terms.difficulty and modifier.how != "set":
            terms.add_difficulty(label, modifier.amount, rule)
        case "difficulty" if terms.difficulty and terms.difficulty[0].rule != "storyteller":
            terms.difficulty[0] = term(label, modifier.amount, rule)
