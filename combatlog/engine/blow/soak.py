"""Soaking a blow."""

from combatlog.dice.call import Call
from combatlog.dice.terms import Price, Terms, term, total
from combatlog.engine.blow.blows import Blow
from combatlog.engine.character.armour import protection
from combatlog.engine.character.conditions import hindered
from combatlog.engine.character.effects import influence, touching, trait_terms
from combatlog.engine.character.pools import usual_difficulty, wound_term
from combatlog.engine.core.fight import Fight
from combatlog.rules.settings import SoakDice
from combatlog_events.dice import Term
from combatlog_events.gear import Harm
from combatlog_events.inputs import NO_OPTIONS, Line, Options
from combatlog_events.outcomes import Soaked


def soak(fight: Fight, blow: Blow, ruling: Line | None = None) -> int:
    """The levels that get through."""
    who, left, rules = blow.target, blow.levels, fight.rules
    if left < 1:
        return 0
    warded = not ruling and is_warded(blow)
    price = soak_price(fight, blow, ruling.options if ruling else NO_OPTIONS)
    if price.pool:
        call = Call(fight.line, who.sheet, price, blow.number, ruling, blow.under)
        # Nobody owes a roll for a corpse, as when a burst's first round kills.
        needless = warded or (who.conditions and hindered(fight, who, "no-reflexes"))
        if not needless or fight.dice.written(call):
            result = fight.roll(fight.unrolled(call) if blow.of_a_power else call)
            left = max(left - result.successes, 0)
    left = 0 if warded else left
    halved = blow.harm == "bashing" and who.sheet.kind == "vampire" and left > 0
    halved = halved and rules.soak.vampires_halve_bashing
    left = left // 2 if halved else left
    if fight.referee.was_rolled():  # or these figures are only guesses
        fight.tell(Soaked, who.name, blow.levels, left, halved, blow.terms)
    return left


def is_warded(blow: Blow) -> bool:
    if "ward" not in blow.target.build.added:
        return False
    tags = frozenset((blow.harm, *blow.tags))
    wards = (x for effect in blow.target.effects for x in effect.modifiers if x.does == "ward")
    return any(not ward.touches(tags) for ward in wards)


def soak_difficulty(fight: Fight, harm: Harm) -> Term:
    if difficulty := getattr(fight.rules.soak, f"{harm}_difficulty"):
        return term(f"soaking {harm}", difficulty, f"soak.{harm}_difficulty")
    return usual_difficulty(fight)


def soak_price(fight: Fight, blow: Blow, options: Options = NO_OPTIONS) -> Price:
    """It has no terms in its pool if there is nothing to soak with."""
    kind = blow.harm, blow.missile, blow.soakable, blow.armoured, blow.tags, options.specialty
    difficulty = [(each.label, each.value, each.rule) for each in blow.difficulty]
    state = fight.footing if fight.rules.wounds.penalty_on_reflexes else fight.physique
    return fight.recall((state(blow.target), kind, *difficulty), _soak_price, blow, options)


def soak_dice(fight: Fight, blow: Blow) -> int:
    """Before any wound penalty."""
    pool = soak_price(fight, blow).pool
    return total([each for each in pool if each.rule != "wounds.penalty_on_reflexes"])


def _soak_price(fight: Fight, blow: Blow, options: Options) -> Price:
    who, (dice, rule), wounds = blow.target, _soaks_with(fight, blow), fight.rules.wounds
    terms = Terms("soak", [], [*blow.difficulty], options=options)
    if dice != "none" and blow.soakable:
        terms.pool += trait_terms(who, "Stamina", rule) if dice == "full" else []
        terms.add_dice("Fortitude", who.dots("Fortitude") * (dice != "armour"), rule)
        if blow.armoured:
            terms.pool += protection(fight, who, blow.harm, missile=blow.missile)
        stamina = ["Stamina"] * (dice == "full")
        influence(fight, terms, who, frozenset(("soak", *stamina, blow.harm, *blow.tags)))
    elif "silver" in blow.tags:  # only what is good against silver by name
        influence(fight, terms, who, frozenset(["silver"]))
    if total(terms.pool) < 1:
        terms.pool = []
    elif wounds.penalty_on_reflexes:
        hurt = terms.pool if wounds.penalty_from == "dice" else terms.bonus
        hurt += wound_term(fight, who, "wounds.penalty_on_reflexes")
    return fight.price(terms)


def _soaks_with(fight: Fight, blow: Blow) -> tuple[SoakDice, str]:
    rules, who = fight.rules.soak, blow.target
    for effect, _ in touching(who, "soaks", blow.tags):
        return "full", effect.rule
    match who.sheet.kind, blow.harm:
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
