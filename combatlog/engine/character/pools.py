"""Which traits a roll uses, and what armour, wounds and Disciplines do to them."""

from collections.abc import Iterable
from functools import partial
from typing import cast

from combatlog.dice.call import Call
from combatlog.dice.terms import Terms, term, total
from combatlog.engine.character.armour import encumbrance
from combatlog.engine.character.conditions import hindered
from combatlog.engine.character.effects import influence
from combatlog.engine.character.ruling import Ruling, Traits
from combatlog.engine.character.stance import Stance, stance_of
from combatlog.engine.core.book import Book
from combatlog.engine.core.declarations import ATTACKS, Intent
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.this_turn import Slot
from combatlog.rules.settings import Rules
from combatlog.rules.traits import REFLEXES, SKILLS
from combatlog_events.dice import Purpose, Term
from combatlog_events.gear import Weapon
from combatlog_projections.physique import Exposure, Physique
from combatlog_projections.state import Combatant

DIGGING: Traits = ("Stamina", "Fortitude")
GRAPPLING: Traits = ("Strength", "Brawl")
_SKILLS = frozenset(SKILLS)


def traits_for(book: Book, who: Stance, action: Intent, against: Weapon | None = None) -> Traits:
    """What an action is rolled with: nothing, if it has no roll."""
    if action.verb in ATTACKS:
        return attack_traits(book, who, book.weapon(action.weapon)[0])
    if action.defence:
        under = partial(_defends_with, book, who, action, against)
        return "Dexterity", book.ability(who, under)
    if action.verb == "escapes":
        return GRAPPLING
    return DIGGING if action.verb == "digs" else action.traits


def attack_traits(book: Book, who: Physique, weapon: Weapon) -> Traits:
    if weapon.ability:
        return weapon.attribute, weapon.ability
    return weapon.attribute, book.ability(who, partial(_attacks_with, weapon))


def defence_used(
    book: Book, who: Stance, rules: Rules, defence: Intent, against: Weapon | None
) -> str:
    """What a declared defence amounts to: some rules have only the dodge."""
    kind = defence.defence or "dodge"
    if kind == "move":
        return "move" if rules.defence.abort_to_move and not rules.defence.free_dodge else "dodge"
    if kind == "dodge" or not rules.defence.free_dodge:
        return kind
    close = against is None or against.hand_to_hand
    parries = defence.verb == "parries" and close and _can_parry(book, who, defence)
    return "parry" if parries else "dodge"


def parrying_with(book: Book, who: Stance, parry: Intent) -> str:
    """The weapon named; or the last used; or the only one carried that can; or else bare hands."""
    for name in (*parry.gear, who.wielding):
        if name and book.weapon(name)[0].hand_to_hand:
            return name
    carried = {name: book.weapon(name)[0] for name in who.carries}
    fitting = [x for x, y in carried.items() if y.kind == "melee" and "parries" in y.qualities]
    return fitting[0] if len(fitting) == 1 and "disarmed" not in who.conditions else "punch"


def is_on_foot(book: Book, action: Intent) -> bool:
    """Whether it is a kick or a dodge, which a broken leg spoils."""
    if action.verb == "attacks":
        return "kicks" in book.weapon(action.weapon)[0].qualities
    return action.verb == "dodges"


def terms_for(
    book: Book,
    who: Stance,
    purpose: Purpose,
    traits: Traits,
    base: Term,
    *,
    on_foot: bool = False,
    tags: Iterable[str] = (),
    target: Exposure | None = None,
    number: int = 0,
) -> Terms:
    """Traits, with what armour, wounds, rules and effects do.

    `on_foot` is what a broken leg spoils, and `number` is its place among several actions.
    """
    ruling = Ruling(book, who, who.particulars.plus(number=number), (purpose, *tags))
    terms = ruling.terms(purpose, traits, [base])
    traits = terms.traits
    if who.penalty:
        terms.bonus += _wounds(book, who, traits, "successes", on_foot)
    if "Dexterity" in traits:
        terms.pool += encumbrance(book, who)
    if who.penalty:
        terms.pool += _wounds(book, who, traits, "dice", on_foot)
    influence(terms, who.build, frozenset((*ruling.tags, *traits)), target)
    return terms


def dice_in(book: Book, who: Stance, slot: Slot) -> int:
    """The pool of one of the turn's actions, before the rest of them have their share."""
    purpose, *tags = slot.tags
    base, kind = usual_difficulty(book.rules), cast(Purpose, purpose)
    return total(
        terms_for(book, who, kind, slot.traits, base, on_foot=slot.on_foot, tags=tags).pool
    )


def call_for(
    fight: Fight, who: Combatant, purpose: Purpose, traits: Traits, base: Term, shot: int = 1
) -> Call:
    """A roll that is no action of the roller's, such as Courage or holding on."""
    terms = terms_for(fight.book, stance_of(fight, who), purpose, traits, base)
    return Call(fight.line, who.sheet, fight.price(terms), shot)


def untrained(book: Book, who: Physique, terms: Terms) -> None:
    for trait in terms.traits:
        if trait in _SKILLS and not who.dots(trait):
            terms.add_difficulty(f"no {trait}", book.rules.dice.untrained, "dice.untrained")


def usual_difficulty(rules: Rules) -> Term:
    return term("standard difficulty", rules.dice.difficulty, "dice.difficulty")


def wound_penalty(book: Book, who: Stance, *, on_foot: bool = False) -> int:
    if not who.penalty or (on_foot and hindered(book.rules, who, "lame")):
        return who.penalty
    return 0 if who.ignores_wounds or hindered(book.rules, who, "painless") else who.penalty


def wound_term(book: Book, who: Stance, rule: str, *, on_foot: bool = False) -> list[Term]:
    penalty = wound_penalty(book, who, on_foot=on_foot)
    return [term(who.level, -penalty, rule)] if penalty else []


def _can_parry(book: Book, who: Stance, parry: Intent) -> bool:
    """One who has used no weapon yet has in hand the one that this turn's attack names."""
    name = parrying_with(book, who, parry)
    if name == "punch" and not parry.gear:
        name = who.weapon_declared or name
    return "parries" in book.weapon(name)[0].qualities


def _wounds(book: Book, who: Stance, traits: Traits, off: str, on_foot: bool) -> list[Term]:
    rules = book.rules.wounds
    if rules.penalty_from != off:
        return []
    if len(traits) == 1 and traits[0] in REFLEXES and not rules.penalty_on_reflexes:
        return []
    return wound_term(book, who, "wounds.penalty_from", on_foot=on_foot)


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


def _defends_with(
    book: Book, who: Stance, defence: Intent, against: Weapon | None, rules: Rules
) -> str:
    match defence_used(book, who, rules, defence, against):
        case "parry":
            return "Melee"
        case "block":
            return rules.defence.block_ability
        case _ if against and against.firearm and rules.gunplay.enabled:
            return "Athletics"
    ability = rules.defence.dodge_ability
    return "Dodge" if who.dots("Dodge") > who.dots(ability) else ability
