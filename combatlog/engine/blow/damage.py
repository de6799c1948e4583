"""From a hit to levels of damage, by either model."""

from collections.abc import Hashable

from combatlog.dice.call import Call
from combatlog.dice.terms import Price, Terms, term, total
from combatlog.engine.blow.autofire import weight_of_fire
from combatlog.engine.blow.blows import Blow, Shot, place_table
from combatlog.engine.blow.soak import is_warded, soak_dice, soak_difficulty
from combatlog.engine.blow.to_hit import in_both_hands
from combatlog.engine.character.effects import influence, trait_terms
from combatlog.engine.character.pools import (
    add_potence,
    attack_traits,
    usual_difficulty,
    wound_term,
)
from combatlog.engine.core.fight import Fight
from combatlog_events.dice import Term
from combatlog_events.gear import Harm, Weapon


class RolledDamage:
    """A defence cancels to-hit successes, and what is left earns a damage roll."""

    @staticmethod
    def avoided(fight: Fight, shot: Shot, hit: int, defence: int) -> bool:
        return defence >= hit

    @staticmethod
    def blow(fight: Fight, shot: Shot, hit: int, defence: int) -> Blow:
        blow, price = RolledDamage.expected(fight, shot, hit - defence)
        call = Call(fight.line, shot.attacker.sheet, price, shot.number, None, shot.under)
        blow = blow.of(0, shot)  # the remembered one has its target as he was then
        if not is_warded(blow) or fight.dice.written(call):
            blow.levels = fight.roll(call).successes
        return blow

    @staticmethod
    def expected(fight: Fight, shot: Shot, left: int) -> tuple[Blow, Price]:
        return fight.recall((_key(fight, shot), left), _damage_roll, shot, left)


class FlatDamage:
    """No damage roll: every to-hit success is a level, and so is the weapon's figure."""

    @staticmethod
    def avoided(fight: Fight, shot: Shot, hit: int, defence: int) -> bool:
        if not defence:
            return False
        if "harmless" in shot.weapon.qualities or fight.rules.damage.flat_dodge_cancels:
            return defence >= hit
        return total(FlatDamage.blow(fight, shot, hit, defence).terms) < 1

    @staticmethod
    def blow(fight: Fight, shot: Shot, hit: int, defence: int) -> Blow:
        blow = fight.recall((_key(fight, shot), hit, defence), _flat_blow, shot, hit, defence)
        return blow.of(blow.levels, shot)


MODELS: dict[str, type[RolledDamage | FlatDamage]] = {"rolled": RolledDamage, "flat": FlatDamage}


def harm_of(weapon: Weapon) -> Harm:
    if "dragon fire" in weapon.qualities or "phosphorus" in weapon.qualities:
        return "aggravated"
    return weapon.harm or ("bashing" if weapon.kind == "manoeuvre" else "lethal")


def harm_done(fight: Fight, shot: Shot) -> Harm:
    weapon, harm = shot.weapon, harm_of(shot.weapon)
    if silver_burns(shot):
        return "aggravated"
    bullet = weapon.firearm and harm == "lethal" and "incendiary" not in weapon.qualities
    if bullet and shot.target.sheet.kind == "vampire" and shot.place not in ("head", "eyes"):
        return "bashing" if fight.rules.soak.bullets_bash_vampires else harm
    return harm


def silver_burns(shot: Shot) -> bool:
    werewolf = shot.target.sheet.kind == "werewolf" and not shot.target.in_breed_form
    return werewolf and "silver" in shot.weapon.qualities


def _key(fight: Fight, shot: Shot) -> Hashable:
    """All that a blow depends on, besides the rolls before it."""
    what = shot.action.shape, shot.gear, shot.place, shot.mode, shot.rounds, shot.empties
    rules, who = fight.rules.damage, shot.attacker
    target = shot.target.bearing if rules.less_soak else shot.target.exposure
    return what, fight.footing(who) if rules.wound_penalty else fight.physique(who), target


def _damage_roll(fight: Fight, shot: Shot, left: int) -> tuple[Blow, Price]:
    attacker, blow = shot.attacker, _blow(fight, shot)
    terms = Terms("damage", [], [usual_difficulty(fight)])
    if shot.weapon.hand_to_hand:
        terms.pool += trait_terms(attacker, "Strength")
    terms.pool += _figures(fight, shot)
    _carry(fight, shot, terms, left)
    if shot.weapon.hand_to_hand:
        _muscle(fight, shot, terms, blow)
    influence(fight, terms, attacker, frozenset(("damage", *shot.tags)), shot.target)
    if (short := fight.rules.damage.least_dice - total(terms.pool)) > 0:
        terms.add_dice("the least", short, "damage.least_dice")
    return blow, fight.price(terms)


def _flat_blow(fight: Fight, shot: Shot, hit: int, defence: int) -> Blow:
    blow, attacker = _blow(fight, shot), shot.attacker
    potence = attacker.dots("Potence") if shot.weapon.hand_to_hand else 0
    effects = Terms("damage", [], [])
    influence(fight, effects, attacker, frozenset(("damage", *shot.tags)), shot.target)
    terms = [
        term("to-hit successes", hit, "damage.model"),
        *_figures(fight, shot),
        term("Potence", potence, "damage.model", attacker.name),
        *(term(x.label, x.value, x.rule, attacker.name) for x in effects.pool + effects.bonus),
        term("defence", -defence, "damage.model"),
    ]
    blow.terms = tuple(each for each in terms if each.value)
    blow.levels = max(total(terms), 0)
    return blow


def _blow(fight: Fight, shot: Shot) -> Blow:
    return Blow(
        shot.target,
        0,
        harm_done(fight, shot),
        tuple(_soak_difficulty(fight, shot)),
        shot.attacker.name,
        missile=not shot.weapon.hand_to_hand,
        soakable=not silver_burns(shot),
        armoured="piercing" not in shot.weapon.qualities,
        tags=shot.tags,
    )


def _soak_difficulty(fight: Fight, shot: Shot) -> list[Term]:
    rules, attacker = fight.rules.soak, shot.attacker
    if not rules.against_blow or not (shot.weapon.hand_to_hand or shot.weapon.impact):
        return [soak_difficulty(fight, harm_done(fight, shot))]
    if shot.weapon.hand_to_hand:
        label, force = f"{attacker.name}'s Strength", attacker.dots("Strength")
        terms = [term(label, force, "soak.against_blow", attacker.name)]
    else:
        impact = fight.figure(shot.gear, "impact", shot.weapon.impact or 0)
        terms = [term(impact.label, impact.value, "soak.against_blow")]
    return [*terms, term("to beat it", 1, "soak.must_beat_blow")] if rules.must_beat_blow else terms


def _figures(fight: Fight, shot: Shot) -> list[Term]:
    """What the weapon, the place struck and the manner of the attack add."""
    terms = [fight.figure(shot.gear, "damage", shot.weapon.damage or 0)]
    if in_both_hands(shot):
        more = fight.rules.melee.two_handed_damage
        terms.append(term("two hands", more, "melee.two_handed_damage"))
    if weight := weight_of_fire(fight, shot):
        terms.append(weight)
    if shot.place:
        row, rule = place_table(fight.rules, shot.place)
        terms.append(term(f"at the {shot.place}", row.damage, rule))
    terms.append(term("as declared", shot.action.options.damage, "storyteller"))
    return [each for each in terms if each.value]


def _carry(fight: Fight, shot: Shot, terms: Terms, left: int) -> None:
    rules = fight.rules.damage
    if shot.weapon.hand_to_hand:
        carry, rule = rules.melee_successes, "damage.melee_successes"
    else:
        carry, rule = rules.ranged_successes, "damage.ranged_successes"
    if carry == "all":
        terms.add_dice("to-hit successes", left, rule)
    elif carry == "beyond-first":
        terms.add_dice("extra successes", max(left - 1, 0), rule)


def _muscle(fight: Fight, shot: Shot, terms: Terms, blow: Blow) -> None:
    rules, attacker = fight.rules.damage, shot.attacker
    add_potence(fight, attacker, terms)
    if rules.add_ability:
        _, ability = attack_traits(fight, attacker, shot.weapon)
        terms.add_dice(ability, attacker.dots(ability), "damage.add_ability")
    if rules.wound_penalty:
        terms.pool += wound_term(fight, attacker, "damage.wound_penalty")
    if rules.less_soak:
        name, dice = shot.target.name, soak_dice(fight, blow)
        terms.pool.append(term(f"{name}'s soak dice", -dice, "damage.less_soak", name))
        blow.soakable = False
