"""Everything that makes an attack easier or harder to land, a function each."""

from combatlog.dice.call import Call, term
from combatlog.engine.blow.autofire import add_mode
from combatlog.engine.blow.blows import Shot, place_table
from combatlog.engine.character.conditions import held_by, hindered
from combatlog.engine.character.pools import usual_difficulty
from combatlog.engine.core.fight import Fight
from combatlog_events.dice import Term
from combatlog_projections.state import Combatant


def base_difficulty(fight: Fight, shot: Shot) -> Term:
    rules, weapon = fight.rules, shot.weapon
    if shot.action.options.window:
        return term("through a window", rules.grenades.window, "grenades.window")
    if _blind(fight, shot) and rules.attack.blind_base:
        return term("blind", rules.attack.blind_base, "attack.blind_base")
    if shot.mode == "spray" and rules.autofire.spray == "hexes":
        return term("spray", rules.autofire.spray_base, "autofire.spray_base")
    if shot.action.options.range == "point blank" and not weapon.hand_to_hand:
        return term("point blank", rules.ranged.point_blank, "ranged.point_blank")
    stage = rules.melee if weapon.hand_to_hand else rules.ranged
    if weapon.difficulty and stage.weapon_difficulty:
        return fight.figure(shot.gear, "difficulty", weapon.difficulty)
    return usual_difficulty(fight)


def modify(fight: Fight, shot: Shot, call: Call) -> None:
    thrown = shot.weapon.kind == "grenade"
    for rule in HAND_TO_HAND if shot.weapon.hand_to_hand else THROWN if thrown else RANGED:
        rule(fight, shot, call)
    if shot.mode != "single":
        add_mode(fight, shot, call)


def weapon(fight: Fight, shot: Shot, call: Call) -> None:
    if shot.weapon.accuracy:
        call.pool.append(fight.figure(shot.gear, "accuracy", shot.weapon.accuracy))
    if shot.weapon.harder:
        call.difficulty.append(fight.figure(shot.gear, "difficulty", shot.weapon.harder))


def called_shot(fight: Fight, shot: Shot, call: Call) -> None:
    if shot.place:
        row, rule = place_table(fight.rules, shot.place)
        call.add_dice(f"at the {shot.place}", row.accuracy, rule)
        call.add_difficulty(f"at the {shot.place}", row.difficulty, rule)


def off_hand(fight: Fight, shot: Shot, call: Call) -> None:
    rules = fight.rules.attack
    clumsy = shot.action.options.off_hand and not shot.attacker.sheet.ambidextrous
    if clumsy and rules.off_hand == "harder":
        call.add_difficulty("off hand", rules.off_hand_difficulty, "attack.off_hand_difficulty")


def blindness(fight: Fight, shot: Shot, call: Call) -> None:
    if _blind(fight, shot):
        call.add_difficulty("blind", fight.rules.attack.blind_difficulty, "attack.blind_difficulty")


def two_hands(fight: Fight, shot: Shot, call: Call) -> None:
    one_handed = shot.weapon.kind == "melee" and "two-handed" not in shot.weapon.qualities
    if shot.action.options.two_handed and one_handed:
        rules = fight.rules.melee
        call.add_difficulty("two hands", rules.two_handed_difficulty, "melee.two_handed_difficulty")
        shot.extra_damage.append(
            term("two hands", rules.two_handed_damage, "melee.two_handed_damage")
        )


def angle(fight: Fight, shot: Shot, call: Call) -> None:
    rules = fight.rules.melee
    if shot.action.options.angle == "behind":
        call.add_dice("from behind", rules.behind_dice, "melee.behind_dice")
        call.add_difficulty("from behind", rules.behind_difficulty, "melee.behind_difficulty")
    elif shot.action.options.angle == "flank":
        call.add_dice("from the flank", rules.flank_dice, "melee.flank_dice")
        call.add_difficulty("from the flank", rules.flank_difficulty, "melee.flank_difficulty")


def beset(fight: Fight, shot: Shot, call: Call) -> None:
    outnumbered(fight, shot.attacker, call)


def outnumbered(fight: Fight, who: Combatant, call: Call) -> None:
    rules, attackers = fight.rules.melee, fight.doings(who).attackers
    if len(attackers) > 1 and rules.outnumbered:
        more = sum(fight.who(name).standing for name in attackers) - 1
        call.add_difficulty(
            "outnumbered", max(min(more, rules.outnumbered_most), 0), "melee.outnumbered"
        )


def distance(fight: Fight, shot: Shot, call: Call) -> None:
    if shot.action.options.range == "long range":
        call.add_difficulty("long range", fight.rules.ranged.long_range, "ranged.long_range")


def cover(fight: Fight, shot: Shot, call: Call) -> None:
    if shot.target.conditions and fight.rules.ranged.cover:
        best, name = max((row.cover, name) for name, row in held_by(fight, shot.target))
        call.add_difficulty(f"target {name}", best, "ranged.cover")


def aim(fight: Fight, shot: Shot, call: Call) -> None:
    if aimed := shot.attacker.readiness.turns_aimed:
        turns = min(aimed, shot.attacker.dots("Perception"))
        call.add_dice("aim", turns * fight.rules.ranged.aim_dice, "ranged.aim_dice")


def earlier_shots(fight: Fight, shot: Shot, call: Call) -> None:
    rules, doings = fight.rules.ranged, fight.doings(shot.attacker)
    if earlier := doings.shots.count(shot.gear):
        call.add_difficulty("earlier shots", earlier * rules.later_shots, "ranged.later_shots")
        steady = shot.mode == "burst" and fight.rules.autofire.burst == "each-round"
        if rules.recoil and not steady:
            recoil = fight.figure(shot.gear, "recoil", shot.weapon.recoil)
            call.add_difficulty(recoil.label, earlier * recoil.value, "ranged.recoil")
    now = shot.action.targets if shot.mode == "spray" else (shot.target.name,)
    if more := len(doings.shot_at.union(now)) - 1:
        call.add_difficulty("further targets", more * rules.extra_target, "ranged.extra_target")


def _blind(fight: Fight, shot: Shot) -> bool:
    return shot.action.options.blind or bool(hindered(fight, shot.attacker, "blind"))


HAND_TO_HAND = (weapon, called_shot, off_hand, blindness, two_hands, angle, beset)
THROWN = (weapon, off_hand, blindness)
RANGED = (weapon, called_shot, off_hand, blindness, distance, cover, aim, earlier_shots)
