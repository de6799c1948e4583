"""From a hit to levels of damage, by either model."""

from combatlog.dice.call import Call, term, total
from combatlog.engine.blow.blows import Blow, Shot, place_table
from combatlog.engine.blow.soak import soak_dice
from combatlog.engine.character.pools import (
    attack_traits,
    potence_is_dice,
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
        rules, attacker, blow = fight.rules.damage, shot.attacker, _blow(fight, shot)
        call = Call(fight.line, "damage", attacker.sheet, [], [usual_difficulty(fight)])
        call.shot, call.under = shot.number, shot.under
        if shot.weapon.hand_to_hand:
            call.pool.append(term("Strength", attacker.dots("Strength")))
        call.pool += _figures(fight, shot)
        _carry(fight, shot, call, hit - defence)
        if shot.weapon.hand_to_hand:
            _muscle(fight, shot, call, blow)
        if (short := rules.least_dice - total(call.pool)) > 0:
            call.add_dice("the least", short, "damage.least_dice")
        blow.levels = fight.roll(call).successes
        return blow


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
        blow, attacker = _blow(fight, shot), shot.attacker
        potence = attacker.dots("Potence") if shot.weapon.hand_to_hand else 0
        terms = [
            term("to-hit successes", hit, "damage.model"),
            *_figures(fight, shot),
            term("Potence", potence, "damage.model", attacker.name),
            term("defence", -defence, "damage.model"),
        ]
        blow.terms = [each for each in terms if each.value]
        blow.levels = max(total(terms), 0)
        return blow


MODELS: dict[str, type[RolledDamage | FlatDamage]] = {"rolled": RolledDamage, "flat": FlatDamage}


def harm_of(weapon: Weapon) -> Harm:
    if "dragon fire" in weapon.qualities or "phosphorus" in weapon.qualities:
        return "aggravated"
    return weapon.harm or ("bashing" if weapon.kind == "manoeuvre" else "lethal")


def harm_done(fight: Fight, shot: Shot) -> Harm:
    weapon, harm = shot.weapon, harm_of(shot.weapon)
    if _silver_burns(shot):
        return "aggravated"
    bullet = weapon.firearm and harm == "lethal" and "incendiary" not in weapon.qualities
    if bullet and shot.target.sheet.kind == "vampire" and shot.place not in ("head", "eyes"):
        return "bashing" if fight.rules.soak.bullets_bash_vampires else harm
    return harm


def _silver_burns(shot: Shot) -> bool:
    return "silver" in shot.weapon.qualities and shot.target.sheet.kind == "werewolf"


def _blow(fight: Fight, shot: Shot) -> Blow:
    blow = Blow(
        shot.target,
        0,
        harm_done(fight, shot),
        _soak_difficulty(fight, shot),
        shot.attacker.name,
        shot.number,
    )
    blow.missile = not shot.weapon.hand_to_hand
    blow.soakable = not _silver_burns(shot)
    blow.under = shot.under
    return blow


def _soak_difficulty(fight: Fight, shot: Shot) -> list[Term]:
    rules, attacker = fight.rules.soak, shot.attacker
    if not rules.against_blow or not (shot.weapon.hand_to_hand or shot.weapon.impact):
        return [usual_difficulty(fight)]
    if shot.weapon.hand_to_hand:
        label, force = f"{attacker.name}'s Strength", attacker.dots("Strength")
        terms = [term(label, force, "soak.against_blow", attacker.name)]
    else:
        impact = fight.figure(shot.gear, "impact", shot.weapon.impact or 0)
        terms = [term(impact.label, impact.value, "soak.against_blow")]
    return [*terms, term("to beat it", 1, "soak.must_beat_blow")] if rules.must_beat_blow else terms


def _figures(fight: Fight, shot: Shot) -> list[Term]:
    """What the weapon, the place struck and the manner of the attack add."""
    terms = shot.extra_damage
    if shot.weapon.damage:
        terms = [fight.figure(shot.gear, "damage", shot.weapon.damage), *terms]
    if shot.place:
        row, rule = place_table(fight.rules, shot.place)
        terms = [*terms, term(f"at the {shot.place}", row.damage, rule)]
    if shot.action.options.damage:
        terms = [*terms, term("as declared", shot.action.options.damage, "storyteller")]
    return [each for each in terms if each.value]


def _carry(fight: Fight, shot: Shot, call: Call, left: int) -> None:
    rules = fight.rules.damage
    if shot.weapon.hand_to_hand:
        carry, rule = rules.melee_successes, "damage.melee_successes"
    else:
        carry, rule = rules.ranged_successes, "damage.ranged_successes"
    if carry == "all":
        call.add_dice("to-hit successes", left, rule)
    elif carry == "beyond-first":
        call.add_dice("extra successes", max(left - 1, 0), rule)


def _muscle(fight: Fight, shot: Shot, call: Call, blow: Blow) -> None:
    rules, attacker = fight.rules.damage, shot.attacker
    if potence := attacker.dots("Potence"):
        add = call.add_dice if potence_is_dice(fight, attacker) else call.add_successes
        add("Potence", potence, "powers.potence")
    if rules.add_ability:
        _, ability = attack_traits(fight, attacker, shot.weapon)
        call.add_dice(ability, attacker.dots(ability), "damage.add_ability")
    if rules.wound_penalty:
        call.pool += wound_term(fight, attacker, "damage.wound_penalty")
    if rules.less_soak:
        name, dice = shot.target.name, max(total(soak_dice(fight, blow)), 0)
        call.pool.append(term(f"{name}'s soak dice", -dice, "damage.less_soak", name))
        blow.soakable = False
