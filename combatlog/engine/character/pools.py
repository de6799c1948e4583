"""Which traits a roll uses, and what armour, wounds and Disciplines do to them."""

from collections.abc import Callable

from combatlog.dice.call import Call, term
from combatlog.engine.character.armour import encumbrance
from combatlog.engine.character.conditions import hindered
from combatlog.engine.core.declarations import ATTACKS, defence_kind, is_defence
from combatlog.engine.core.fight import Fight
from combatlog.rules.settings import Rules
from combatlog.rules.traits import REFLEXES
from combatlog_events.dice import Purpose, Term
from combatlog_events.gear import Weapon
from combatlog_events.inputs import Declared
from combatlog_projections.state import Combatant

Traits = tuple[str, ...]

GRAPPLING: Traits = ("Strength", "Brawl")


def traits_for(fight: Fight, action: Declared, against: Weapon | None = None) -> Traits:
    """What an action is rolled with: nothing, if it has no roll."""
    who = fight.who(action.actor)
    if action.verb in ATTACKS:
        return attack_traits(fight, who, fight.weapon(gear_of(action))[0])
    if is_defence(action):
        return "Dexterity", _ability(fight, who, lambda r: _defends_with(fight, r, action, against))
    if action.verb == "escapes":
        return GRAPPLING
    return ("Stamina", "Fortitude") if action.verb == "digs" else action.traits


def gear_of(action: Declared) -> str:
    return action.gear[0] if action.gear else "punch"


def attack_traits(fight: Fight, who: Combatant, weapon: Weapon) -> Traits:
    return weapon.attribute, weapon.ability or _ability(
        fight, who, lambda rules: _attacks_with(rules, weapon)
    )


def defence_used(fight: Fight, rules: Rules, defence: Declared, against: Weapon | None) -> str:
    """What a declared defence amounts to: some rules have only the dodge."""
    kind = defence_kind(defence)
    if kind == "move":
        return "move" if rules.defence.abort_to_move and not rules.defence.free_dodge else "dodge"
    if kind == "dodge" or not rules.defence.free_dodge:
        return kind
    close = against is None or against.hand_to_hand
    parries = defence.verb == "parries" and close and _can_parry(fight, defence)
    return "parry" if parries else "dodge"


def parrying_with(fight: Fight, parry: Declared) -> str:
    """The weapon named; or the last used; or else bare hands."""
    for name in (*parry.gear, fight.who(parry.actor).readiness.wielding):
        if name and fight.weapon(name)[0].hand_to_hand:
            return name
    return "punch"


def is_on_foot(fight: Fight, action: Declared) -> bool:
    """Whether it is a kick or a dodge, which a broken leg spoils."""
    if action.verb == "attacks":
        return "kicks" in fight.weapon(gear_of(action))[0].qualities
    return action.verb == "dodges"


def pool_of(fight: Fight, who: Combatant, traits: Traits, *, on_foot: bool = False) -> list[Term]:
    """Traits, less armour and wounds. `on_foot` is for what a broken leg spoils."""
    terms = [term(trait, who.traits.get(trait, 0)) for trait in traits]
    if "Dexterity" in traits:
        if who.sheet.wears:
            terms += encumbrance(fight, who)
        if idle := idle_celerity(fight, who):
            terms.append(term("Celerity", idle, "powers.celerity"))
    if "Strength" in traits and potence_is_dice(fight, who):
        terms.append(term("Potence", who.dots("Potence"), "powers.potence"))
    return terms + _wounds(fight, who, traits, "dice", on_foot) if who.health.penalty else terms


def bonus_of(fight: Fight, who: Combatant, traits: Traits, *, on_foot: bool = False) -> list[Term]:
    """The successes that come, or go, whatever the dice show."""
    terms = _wounds(fight, who, traits, "successes", on_foot) if who.health.penalty else []
    if "Strength" in traits and who.dots("Potence") and not potence_is_dice(fight, who):
        terms.append(term("Potence", who.dots("Potence"), "powers.potence"))
    return terms


def call_for(
    fight: Fight, who: Combatant, purpose: Purpose, traits: Traits, base: Term, shot: int = 1
) -> Call:
    """A roll that is no action of the roller's, such as Courage or holding on."""
    pool, bonus = pool_of(fight, who, traits), bonus_of(fight, who, traits)
    return Call(fight.line, purpose, who.sheet, pool, [base], bonus, shot)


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


def potence_is_dice(fight: Fight, who: Combatant) -> bool:
    if not who.traits.get("Potence"):
        return False
    return fight.rules.powers.potence == "dice" and not fight.doings(who).potence_paid


def _can_parry(fight: Fight, parry: Declared) -> bool:
    """One who has used no weapon yet has in hand the one that this turn's attack names."""
    name = parrying_with(fight, parry)
    if name == "punch" and not parry.gear:
        declared = fight.turn.doings[parry.actor].declared
        name = next((gear_of(each) for each in declared if each.verb == "attacks"), name)
    return "parries" in fight.weapon(name)[0].qualities


def _wounds(fight: Fight, who: Combatant, traits: Traits, off: str, on_foot: bool) -> list[Term]:
    rules = fight.rules.wounds
    if rules.penalty_from != off:
        return []
    if len(traits) == 1 and traits[0] in REFLEXES and not rules.penalty_on_reflexes:
        return []
    return wound_term(fight, who, "wounds.penalty_from", on_foot=on_foot)


def _ability(fight: Fight, who: Combatant, under: Callable[[Rules], str]) -> str:
    """A sheet written for other rules may not list an ability; theirs is then read instead."""
    ability = under(fight.rules)
    if ability in who.traits or not (fight.other_rules and fight.precedent):
        return ability
    original = under(fight.precedent.rules)
    if original not in who.traits:
        return ability
    message = f"{who.name}'s sheet lists no {ability}, so {original} is read in its place"
    fight.adapt(who.name, message, once=True)
    return original


def _attacks_with(rules: Rules, weapon: Weapon) -> str:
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


def _defends_with(fight: Fight, rules: Rules, defence: Declared, against: Weapon | None) -> str:
    match defence_used(fight, rules, defence, against):
        case "parry":
            return "Melee"
        case "block":
            return rules.defence.block_ability
        case _ if against and against.firearm and rules.gunplay.enabled:
            return "Athletics"
    who, ability = fight.who(defence.actor), rules.defence.dodge_ability
    return "Dodge" if who.dots("Dodge") > who.dots(ability) else ability
