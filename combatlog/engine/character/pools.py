"""Which traits a roll uses, and what armour, wounds and Disciplines do to them."""

from collections.abc import Iterable
from functools import partial

from combatlog.dice.call import Call
from combatlog.dice.terms import Terms, term, total
from combatlog.engine.character.armour import encumbrance
from combatlog.engine.character.conditions import hindered
from combatlog.engine.character.effects import influence, trait_terms
from combatlog.engine.core.declarations import ATTACKS, Action, defence_kind
from combatlog.engine.core.fight import Fight
from combatlog.rules.settings import Rules
from combatlog.rules.traits import REFLEXES, SKILLS
from combatlog_events.dice import Purpose, Term
from combatlog_events.gear import Weapon
from combatlog_projections.state import Combatant

Traits = tuple[str, ...]

GRAPPLING: Traits = ("Strength", "Brawl")
_SKILLS = frozenset(SKILLS)


def traits_for(fight: Fight, action: Action, against: Weapon | None = None) -> Traits:
    """What an action is rolled with: nothing, if it has no roll."""
    who = fight.who(action.actor)
    if action.verb in ATTACKS:
        return attack_traits(fight, who, fight.weapon(action.weapon)[0])
    if action.defends:
        under = partial(_defends_with, fight, action, against)
        return "Dexterity", fight.referee.ability(fight.rules, who, under)
    if action.verb == "escapes":
        return GRAPPLING
    return ("Stamina", "Fortitude") if action.verb == "digs" else action.traits


def attack_traits(fight: Fight, who: Combatant, weapon: Weapon) -> Traits:
    if weapon.ability:
        return weapon.attribute, weapon.ability
    return weapon.attribute, fight.referee.ability(fight.rules, who, partial(_attacks_with, weapon))


def defence_used(fight: Fight, rules: Rules, defence: Action, against: Weapon | None) -> str:
    """What a declared defence amounts to: some rules have only the dodge."""
    kind = defence_kind(defence)
    if kind == "move":
        return "move" if rules.defence.abort_to_move and not rules.defence.free_dodge else "dodge"
    if kind == "dodge" or not rules.defence.free_dodge:
        return kind
    close = against is None or against.hand_to_hand
    parries = defence.verb == "parries" and close and _can_parry(fight, defence)
    return "parry" if parries else "dodge"


def parrying_with(fight: Fight, parry: Action) -> str:
    """The weapon named; or the last used; or else bare hands."""
    for name in (*parry.gear, fight.who(parry.actor).readiness.wielding):
        if name and fight.weapon(name)[0].hand_to_hand:
            return name
    return "punch"


def is_on_foot(fight: Fight, action: Action) -> bool:
    """Whether it is a kick or a dodge, which a broken leg spoils."""
    if action.verb == "attacks":
        return "kicks" in fight.weapon(action.weapon)[0].qualities
    return action.verb == "dodges"


def terms_for(
    fight: Fight,
    who: Combatant,
    purpose: Purpose,
    traits: Traits,
    base: Term,
    *,
    on_foot: bool = False,
    tags: Iterable[str] = (),
    target: Combatant | None = None,
) -> Terms:
    """Traits, with what armour, wounds and effects do. `on_foot` is what a broken leg spoils."""
    terms = Terms(purpose, [each for trait in traits for each in trait_terms(who, trait)], [base])
    if who.health.penalty:
        terms.bonus += _wounds(fight, who, traits, "successes", on_foot)
    if "Dexterity" in traits:
        terms.pool += encumbrance(fight, who)
        terms.add_dice("Celerity", idle_celerity(fight, who), "powers.celerity")
    if "Strength" in traits:
        add_potence(fight, who, terms)
    if who.health.penalty:
        terms.pool += _wounds(fight, who, traits, "dice", on_foot)
    influence(fight, terms, who, frozenset((purpose, *traits, *tags)), target)
    return terms


def dice_in(fight: Fight, who: Combatant, traits: Traits, *, on_foot: bool = False) -> int:
    """The pool of an action with these traits, before anything is known of the action."""
    return fight.recall((fight.footing(who), traits, on_foot), _dice_in, who, traits, on_foot)


def call_for(
    fight: Fight, who: Combatant, purpose: Purpose, traits: Traits, base: Term, shot: int = 1
) -> Call:
    """A roll that is no action of the roller's, such as Courage or holding on."""
    price = fight.price(terms_for(fight, who, purpose, traits, base))
    return Call(fight.line, who.sheet, price, shot)


def untrained(fight: Fight, who: Combatant, terms: Terms, traits: Traits) -> None:
    for trait in traits:
        if trait in _SKILLS and not who.traits.get(trait):
            terms.add_difficulty(f"no {trait}", fight.rules.dice.untrained, "dice.untrained")


def usual_difficulty(fight: Fight) -> Term:
    return term("standard difficulty", fight.rules.dice.difficulty, "dice.difficulty")


def wound_penalty(fight: Fight, who: Combatant, *, on_foot: bool = False) -> int:
    if not who.health.penalty or hindered(fight, who, "painless"):
        return 0
    lifted = fight.doings(who).ignores_wounds and not (on_foot and hindered(fight, who, "lame"))
    return 0 if lifted else who.health.penalty


def wound_term(fight: Fight, who: Combatant, rule: str, *, on_foot: bool = False) -> list[Term]:
    penalty = wound_penalty(fight, who, on_foot=on_foot)
    return [term(who.health.level, -penalty, rule)] if penalty else []


def idle_celerity(fight: Fight, who: Combatant) -> int:
    dots = who.traits.get("Celerity", 0)
    if not dots or fight.rules.powers.celerity != "per-action":
        return 0
    return max(dots - fight.doings(who).celerity_declared, 0)


def add_potence(fight: Fight, who: Combatant, terms: Terms) -> None:
    if dots := who.dots("Potence"):
        paid = fight.doings(who).potence_paid or "potent" in who.flags
        as_dice = fight.rules.powers.potence == "dice" and not paid
        (terms.add_dice if as_dice else terms.add_successes)("Potence", dots, "powers.potence")


def _dice_in(fight: Fight, who: Combatant, traits: Traits, on_foot: bool) -> int:
    base = usual_difficulty(fight)
    return total(terms_for(fight, who, "hit", traits, base, on_foot=on_foot, tags=["action"]).pool)


def _can_parry(fight: Fight, parry: Action) -> bool:
    """One who has used no weapon yet has in hand the one that this turn's attack names."""
    name = parrying_with(fight, parry)
    if name == "punch" and not parry.gear:
        declared = fight.turn.doings[parry.actor].declared
        name = next((each.weapon for each in declared if each.verb == "attacks"), name)
    return "parries" in fight.weapon(name)[0].qualities


def _wounds(fight: Fight, who: Combatant, traits: Traits, off: str, on_foot: bool) -> list[Term]:
    rules = fight.rules.wounds
    if rules.penalty_from != off:
        return []
    if len(traits) == 1 and traits[0] in REFLEXES and not rules.penalty_on_reflexes:
        return []
    return wound_term(fight, who, "wounds.penalty_from", on_foot=on_foot)


def _attacks_with(weapon: Weapon, rules: Rules) -> str:
    match weapon.kind:
        case "manoeuvre":
            return "Brawl"
        case "melee":
            return "Melee"
        case "gun":
            return "Firearms"
        case "heavy":
            return rules.ranged.heavy_ability
        case "bow":
            return rules.ranged.bow_ability
        case "grenade":
            return rules.ranged.thrown_ability


def _defends_with(fight: Fight, defence: Action, against: Weapon | None, rules: Rules) -> str:
    match defence_used(fight, rules, defence, against):
        case "parry":
            return "Melee"
        case "block":
            return rules.defence.block_ability
        case _ if against and against.firearm and rules.gunplay.enabled:
            return "Athletics"
    who, ability = fight.who(defence.actor), rules.defence.dodge_ability
    return "Dodge" if who.dots("Dodge") > who.dots(ability) else ability
