"""What a style does with one action, as things stand: a blow, a chore, or an answer to a hold."""

from collections.abc import Iterator

from combatlog.engine.blow.autofire import loaded, mode_refused, too_few_rounds
from combatlog.engine.character.conditions import hindered
from combatlog.engine.character.holds import has_hold_of, holding_back, is_held_by, no_hold_to_bite
from combatlog.engine.character.unable import unable_to_wield
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.knowing import natural_weapons
from combatlog.engine.verbs.weapon_handling import is_wound
from combatlog.tactics.deeds import by
from combatlog.tactics.ground import gap
from combatlog.tactics.options import attack_with, chore_before
from combatlog.tactics.style import FISTS, WRESTLING, Style, Way
from combatlog_projections.state import Combatant

_FANGS = Way("bite")


def next_blow(fight: Fight, who: Combatant, style: Style, target: Combatant) -> Action:
    if is_bound(who) or (target.conditions and has_hold_of(who, target)):
        return _in_a_hold(fight, who, style, target)
    way = _at_hand(fight, who, style)
    if who.ammo and _is_spent(fight, who, way):
        way = _sooner_than_wind(fight, who, way)
    if way.weapon == WRESTLING.weapon and (bite := _bite(fight, who, target)):
        return bite
    attack = attack_with(fight, who, way, target)
    if way.manner.fire and _cannot_fire_so(fight, attack):
        attack = attack_with(fight, who, Way(way.weapon), target)
    chore = chore_before(fight, who, attack)
    return by(who, chore, gear=attack.gear) if chore else attack


def is_bound(who: Combatant) -> bool:
    return "held" in who.conditions or "clinching" in who.conditions


def _in_a_hold(fight: Fight, who: Combatant, style: Style, foe: Combatant) -> Action:
    if not (style.breaks_free and is_bound(who) and not _began_it(who, foe)):
        crushing = (
            by(who, "squeezes", targets=(foe.name,))
            if has_hold_of(who, foe)
            else attack_with(fight, who, WRESTLING, foe)
        )
        for deed in (_bite(fight, who, foe), crushing):
            if deed and not holding_back(fight, who, deed):
                return deed
    return by(who, "escapes")


def _began_it(who: Combatant, foe: Combatant) -> bool:
    return is_held_by(foe, who) and not who.sheet.tactics.never_wrestles


def _bite(fight: Fight, who: Combatant, target: Combatant) -> Action | None:
    if "bite" not in natural_weapons(who):
        return None
    is_in_hand = has_hold_of(who, target)
    if not (is_in_hand or who.sheet.kind == "werewolf" or hindered(fight.rules, who, "free-bite")):
        return None
    if fight.rules.melee.bite_needs_hold and no_hold_to_bite(fight, who, target):
        return None
    return attack_with(fight, who, _FANGS, target)


def _at_hand(fight: Fight, who: Combatant, style: Style) -> Way:
    """Her own way, unless her claws are not out or an injury rules it out."""
    if style.way and _can_use(fight, who, style.way):
        return style.way
    return next(_other_ways(fight, who), FISTS)


def _other_ways(fight: Fight, who: Combatant) -> Iterator[Way]:
    natural = (x for x in natural_weapons(who) if x != "bite" or who.sheet.kind != "vampire")
    others = (Way(x) for x in (*natural, *who.sheet.carries) if not fight.weapon(x)[0].explodes)
    return (way for way in others if _can_use(fight, who, way))


def _is_spent(fight: Fight, who: Combatant, way: Way) -> bool:
    return who.ammo.get(way.weapon) == 0 and is_wound(fight, way.weapon)


def _sooner_than_wind(fight: Fight, who: Combatant, crossbow: Way) -> Way:
    """She gives turns to reloading only if she has nothing else, and nobody is upon her."""
    others = (way for way in _other_ways(fight, who) if not _is_spent(fight, who, way))
    assailants = map(fight.who, fight.doings(who).attackers)
    is_set_upon = any(each.standing and not gap(fight, each, who) for each in assailants)
    return next(others, FISTS if is_set_upon else crossbow)


def _can_use(fight: Fight, who: Combatant, way: Way) -> bool:
    if way.grown:
        return way.weapon in natural_weapons(who)
    if not who.conditions or "disarmed" in who.conditions:  # it can be picked up
        return True
    return not unable_to_wield(fight, who, way.weapon, by(who, "attacks", options=way.manner))


def _cannot_fire_so(fight: Fight, attack: Action) -> bool:
    shot = loaded(fight, attack)
    return too_few_rounds(shot) or mode_refused(fight, shot) is not None
