"""Soaking a blow."""

from combatlog.dice.call import Call
from combatlog.dice.terms import Price, Terms, term, total
from combatlog.engine.blow.blows import Blow, Force
from combatlog.engine.character.armour import protection
from combatlog.engine.character.conditions import hindered
from combatlog.engine.character.effects import influence, touching, trait_terms
from combatlog.engine.character.pools import usual_difficulty, wound_term
from combatlog.engine.character.stance import stance_of
from combatlog.engine.core.book import Book
from combatlog.engine.core.fight import Fight
from combatlog.rules.settings import Rules, SoakDice
from combatlog_events.dice import Term
from combatlog_events.gear import Harm
from combatlog_events.inputs import NO_OPTIONS, Line, Options
from combatlog_events.outcomes import Soaked
from combatlog_projections.physique import Physique
from combatlog_projections.state import Combatant


def soak(fight: Fight, blow: Blow, ruling: Line | None = None) -> int:
    """The levels that get through."""
    who, left, rules = blow.target, blow.levels, fight.rules
    if left < 1:
        return 0
    warded = not ruling and is_warded(who, blow.force)
    wounds = _wounds(fight, who) if who.health.penalty else ()
    options = ruling.options if ruling else NO_OPTIONS
    price = fight.recall(soak_price, who.physique, blow.force, options, wounds)
    if price.pool:
        call = Call(fight.line, who.sheet, price, blow.number, ruling, blow.under)
        # Nobody owes a roll for a corpse, as when a burst's first round kills.
        needless = warded or (who.conditions and hindered(fight.rules, who, "no-reflexes"))
        if not needless or fight.referee.was_written(call):
            result = fight.roll(fight.unrolled(call) if blow.of_a_power else call)
            left = max(left - result.successes, 0)
    left = 0 if warded else left
    halved = blow.force.harm == "bashing" and who.sheet.kind == "vampire" and left > 0
    halved = halved and rules.soak.vampires_halve_bashing
    left = left // 2 if halved else left
    if fight.referee.was_rolled():  # or these figures are only guesses
        fight.tell(Soaked, who.name, blow.levels, left, halved, blow.terms)
    return left


def is_warded(who: Combatant, force: Force) -> bool:
    if "ward" not in who.build.added:
        return False
    tags = frozenset((force.harm, *force.tags))
    return any(x.does == "ward" and not x.touches(tags) for _, _, x in who.build.layers)


def soak_difficulty(rules: Rules, harm: Harm) -> Term:
    if difficulty := getattr(rules.soak, f"{harm}_difficulty"):
        return term(f"soaking {harm}", difficulty, f"soak.{harm}_difficulty")
    return usual_difficulty(rules)


def soak_price(
    book: Book, who: Physique, force: Force, options: Options, wounds: tuple[Term, ...]
) -> Price:
    """It has no terms in its pool if there is nothing to soak with."""
    dice, rule = _soaks_with(book, who, force)
    terms = Terms("soak", [], [*force.difficulty], options=options)
    if dice != "none" and force.soakable:
        terms.pool += trait_terms(who.build, "Stamina", rule) if dice == "full" else []
        terms.add_dice("Fortitude", who.dots("Fortitude") * (dice != "armour"), rule)
        if force.armoured:
            terms.pool += protection(book, who, force.harm, missile=force.missile)
        stamina = ["Stamina"] * (dice == "full")
        influence(terms, who.build, frozenset(("soak", *stamina, force.harm, *force.tags)))
    elif "silver" in force.tags:  # only what is good against silver by name
        influence(terms, who.build, frozenset(["silver"]))
    if total(terms.pool) < 1:
        terms.pool = []
    elif wounds:
        hurt = terms.pool if book.rules.wounds.penalty_from == "dice" else terms.bonus
        hurt += wounds
    return book.price(terms)


def _wounds(fight: Fight, who: Combatant) -> tuple[Term, ...]:
    if not fight.rules.wounds.penalty_on_reflexes:
        return ()
    return tuple(wound_term(fight.book, stance_of(fight, who), "wounds.penalty_on_reflexes"))


def _soaks_with(book: Book, who: Physique, force: Force) -> tuple[SoakDice, str]:
    rules = book.rules.soak
    for layer in touching(who.build, "soaks", force.tags):
        return "full", layer.rule
    match who.kind, force.harm:
        case "werewolf", "aggravated" if who.in_breed_form:
            return "armour", "soak.werewolf_aggravated"
        case "creature", "aggravated":
            return "fortitude", ""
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
