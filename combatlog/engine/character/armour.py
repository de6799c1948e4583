"""Armour: the dice that it adds to soak, and those that it costs."""

from combatlog.dice.terms import term
from combatlog.engine.core.book import Book
from combatlog_events.dice import Term
from combatlog_events.gear import Armour, Harm
from combatlog_projections.physique import Physique


def protection(book: Book, who: Physique, harm: Harm, *, missile: bool) -> list[Term]:
    if harm == "aggravated" and not book.rules.protection.against_aggravated:
        return []
    terms = []
    for name in who.wears:
        armour, rule = book.armour(name)
        rating = armour.bashing if harm == "bashing" else armour.lethal
        terms.append(term(name, armour.ballistic if missile else rating, rule))
    return terms


def encumbrance(book: Book, who: Physique) -> list[Term]:
    rules, terms = book.rules.protection, []
    for layer, name in enumerate(who.wears):
        armour, rule = book.armour(name)
        terms.append(term(name, -armour.penalty, rule))
        if rules.fitting:
            terms.append(term(f"fit of {name}", -_misfit(armour, who), "protection.fitting"))
        if layer:
            terms.append(term("another layer", -rules.layer_penalty, "protection.layer_penalty"))
    return [each for each in terms if each.value]


def _misfit(armour: Armour, who: Physique) -> int:
    theirs = armour.fitted_for == who.name
    if not (armour.light or armour.mass_produced):
        return 0 if theirs else 1
    if armour.fitted_for is None:
        return 0
    return -min(armour.penalty, 1) if theirs else 1
