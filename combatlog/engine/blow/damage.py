"""From a hit to levels of damage, by either model."""

from combatlog.dice.call import Call
from combatlog.dice.terms import Price, Terms, term, total
from combatlog.engine.blow.autofire import weight_of_fire
from combatlog.engine.blow.blows import Attack, Blow, Force, Shot, place_table
from combatlog.engine.blow.soak import is_warded, soak_difficulty, soak_price
from combatlog.engine.blow.to_hit import in_both_hands
from combatlog.engine.character.effects import influence, trait_terms
from combatlog.engine.character.pools import (
    add_potence,
    attack_traits,
    usual_difficulty,
    wound_term,
)
from combatlog.engine.character.stance import stance_of
from combatlog.engine.core.book import Book
from combatlog.engine.core.fight import Fight
from combatlog_events.dice import Term
from combatlog_events.gear import Harm, Weapon
from combatlog_events.inputs import NO_OPTIONS
from combatlog_projections.physique import Physique
from combatlog_projections.state import Combatant


class RolledDamage:
    """A defence cancels to-hit successes, and what is left earns a damage roll."""

    @staticmethod
    def avoided(fight: Fight, shot: Shot, hit: int, defence: int) -> bool:
        return defence >= hit

    @staticmethod
    def blow(fight: Fight, shot: Shot, hit: int, defence: int) -> Blow:
        who = shot.attacker
        wounds = _wounds(fight, who) if who.health.penalty else ()
        paid = fight.doings(who).potence_paid
        soaker = shot.target.physique if fight.rules.damage.less_soak else None
        force, price = fight.recall(_damage_roll, shot.attack, hit - defence, paid, wounds, soaker)
        call = Call(fight.line, who.sheet, price, shot.number, None, shot.under)
        needless = is_warded(shot.target, force) and not fight.referee.was_written(call)
        return Blow.of(shot, 0 if needless else fight.roll(call).successes, force)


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
        force, terms = fight.recall(_flat_blow, shot.attack, hit, defence)
        return Blow.of(shot, max(total(terms), 0), force, terms)


MODELS: dict[str, type[RolledDamage | FlatDamage]] = {"rolled": RolledDamage, "flat": FlatDamage}


def harm_of(weapon: Weapon) -> Harm:
    if "dragon fire" in weapon.qualities or "phosphorus" in weapon.qualities:
        return "aggravated"
    return weapon.harm or ("bashing" if weapon.kind == "manoeuvre" else "lethal")


def harm_done(book: Book, attack: Attack) -> Harm:
    weapon, harm = attack.weapon, harm_of(attack.weapon)
    if silver_burns(attack):
        return "aggravated"
    bullet = weapon.firearm and harm == "lethal" and "incendiary" not in weapon.qualities
    if bullet and attack.target.kind == "vampire" and attack.place not in ("head", "eyes"):
        return "bashing" if book.rules.soak.bullets_bash_vampires else harm
    return harm


def silver_burns(attack: Attack) -> bool:
    werewolf = attack.target.kind == "werewolf" and not attack.target.in_breed_form
    return werewolf and "silver" in attack.weapon.qualities


def _wounds(fight: Fight, who: Combatant) -> tuple[Term, ...]:
    if not fight.rules.damage.wound_penalty:
        return ()
    return tuple(wound_term(fight.book, stance_of(fight, who), "damage.wound_penalty"))


def _damage_roll(
    book: Book,
    attack: Attack,
    left: int,
    potence_paid: bool,
    wounds: tuple[Term, ...],
    soaker: Physique | None,
) -> tuple[Force, Price]:
    """Under some rules the `soaker`'s dice come off the pool, and he makes no roll."""
    rules, attacker, force = book.rules.damage, attack.attacker, _force(book, attack)
    terms = Terms("damage", [], [usual_difficulty(book.rules)])
    if attack.weapon.hand_to_hand:
        terms.pool += trait_terms(attacker.build, "Strength")
    terms.pool += _figures(book, attack)
    _carry(book, attack, terms, left)
    if attack.weapon.hand_to_hand:
        add_potence(book, attacker, terms, paid=potence_paid)
        if rules.add_ability:
            _, ability = attack_traits(book, attacker, attack.weapon)
            terms.add_dice(ability, attacker.dots(ability), "damage.add_ability")
        terms.pool += wounds
        if soaker:
            terms.pool.append(_less_soak(book, soaker, force))
            force = force._replace(soakable=False)
    influence(terms, attacker.build, frozenset(("damage", *attack.tags)), attack.target)
    if (short := rules.least_dice - total(terms.pool)) > 0:
        terms.add_dice("the least", short, "damage.least_dice")
    return force, book.price(terms)


def _flat_blow(
    book: Book, attack: Attack, hit: int, defence: int
) -> tuple[Force, tuple[Term, ...]]:
    attacker, effects = attack.attacker, Terms("damage", [], [])
    potence = attacker.dots("Potence") if attack.weapon.hand_to_hand else 0
    influence(effects, attacker.build, frozenset(("damage", *attack.tags)), attack.target)
    terms = [
        term("to-hit successes", hit, "damage.model"),
        *_figures(book, attack),
        term("Potence", potence, "damage.model", attacker.name),
        *(term(x.label, x.value, x.rule, attacker.name) for x in effects.pool + effects.bonus),
        term("defence", -defence, "damage.model"),
    ]
    return _force(book, attack), tuple(each for each in terms if each.value)


def _force(book: Book, attack: Attack) -> Force:
    return Force(
        harm_done(book, attack),
        tuple(_soak_difficulty(book, attack)),
        missile=not attack.weapon.hand_to_hand,
        soakable=not silver_burns(attack),
        armoured="piercing" not in attack.weapon.qualities,
        tags=attack.tags,
    )


def _soak_difficulty(book: Book, attack: Attack) -> list[Term]:
    rules, attacker = book.rules.soak, attack.attacker
    if not rules.against_blow or not (attack.weapon.hand_to_hand or attack.weapon.impact):
        return [soak_difficulty(book.rules, harm_done(book, attack))]
    if attack.weapon.hand_to_hand:
        label, force = f"{attacker.name}'s Strength", attacker.dots("Strength")
        terms = [term(label, force, "soak.against_blow", attacker.name)]
    else:
        impact = book.figure(attack.gear, "impact", attack.weapon.impact or 0)
        terms = [term(impact.label, impact.value, "soak.against_blow")]
    return [*terms, term("to beat it", 1, "soak.must_beat_blow")] if rules.must_beat_blow else terms


def _figures(book: Book, attack: Attack) -> list[Term]:
    """What the weapon, the place struck and the manner of the attack add."""
    terms = [book.figure(attack.gear, "damage", attack.weapon.damage or 0)]
    if in_both_hands(attack):
        more = book.rules.melee.two_handed_damage
        terms.append(term("two hands", more, "melee.two_handed_damage"))
    if weight := weight_of_fire(book, attack):
        terms.append(weight)
    if attack.place:
        row, rule = place_table(book.rules, attack.place)
        terms.append(term(f"at the {attack.place}", row.damage, rule))
    terms.append(term("as declared", attack.options.damage, "storyteller"))
    return [each for each in terms if each.value]


def _carry(book: Book, attack: Attack, terms: Terms, left: int) -> None:
    rules = book.rules.damage
    if attack.weapon.hand_to_hand:
        carry, rule = rules.melee_successes, "damage.melee_successes"
    else:
        carry, rule = rules.ranged_successes, "damage.ranged_successes"
    if carry == "all":
        terms.add_dice("to-hit successes", left, rule)
    elif carry == "beyond-first":
        terms.add_dice("extra successes", max(left - 1, 0), rule)


def _less_soak(book: Book, target: Physique, force: Force) -> Term:
    """The dice that he would soak with, before any wound penalty."""
    dice = total(soak_price(book, target, force, NO_OPTIONS, ()).pool)
    return term(f"{target.name}'s soak dice", -dice, "damage.less_soak", target.name)
