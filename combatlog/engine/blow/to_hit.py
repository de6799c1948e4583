"""Everything that makes an attack easier or harder to land, a function each."""

from combatlog.dice.terms import Terms, term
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


def modify(fight: Fight, shot: Shot, terms: Terms) -> None:
    thrown = shot.weapon.kind == "grenade"
    for rule in HAND_TO_HAND if shot.weapon.hand_to_hand else THROWN if thrown else RANGED:
        rule(fight, shot, terms)
    if shot.mode != "single":
        add_mode(fight, shot, terms)


def weapon(fight: Fight, shot: Shot, terms: Terms) -> None:
    if shot.weapon.accuracy:
        terms.pool.append(fight.figure(shot.gear, "accuracy", shot.weapon.accuracy))
    if shot.weapon.harder:
        terms.difficulty.append(fight.figure(shot.gear, "difficulty", shot.weapon.harder))


def called_shot(fight: Fight, shot: Shot, terms: Terms) -> None:
    if shot.place:
        row, rule = place_table(fight.rules, shot.place)
        terms.add_dice(f"at the {shot.place}", row.accuracy, rule)
        terms.add_difficulty(f"at the {shot.place}", row.difficulty, rule)


def off_hand(fight: Fight, shot: Shot, terms: Terms) -> None:
    rules = fight.rules.attack
    clumsy = shot.action.options.off_hand and not shot.attacker.sheet.ambidextrous
    if clumsy and rules.off_hand == "harder":
        terms.add_difficulty("off hand", rules.off_hand_difficulty, "attack.off_hand_difficulty")


def blindness(fight: Fight, shot: Shot, terms: Terms) -> None:
    if _blind(fight, shot):
        harder = fight.rules.attack.blind_difficulty
        if not hindered(fight, shot.attacker, "blind"):
            harder = in_the_dark(fight, shot.attacker, harder)
        terms.add_difficulty("blind", harder, "attack.blind_difficulty")


def in_the_dark(fight: Fight, who: Combatant, harder: int) -> int:
    """What is left of a difficulty for darkness."""
    if hindered(fight, who, "night-eyes"):
        return 0
    return harder // 2 if hindered(fight, who, "keen") else harder


def two_hands(fight: Fight, shot: Shot, terms: Terms) -> None:
    if in_both_hands(shot):
        harder = fight.rules.melee.two_handed_difficulty
        terms.add_difficulty("two hands", harder, "melee.two_handed_difficulty")


def in_both_hands(shot: Shot) -> bool:
    one_handed = shot.weapon.kind == "melee" and "two-handed" not in shot.weapon.qualities
    return shot.action.options.two_handed and one_handed


def angle(fight: Fight, shot: Shot, terms: Terms) -> None:
    rules = fight.rules.melee
    if shot.action.options.angle == "behind":
        terms.add_dice("from behind", rules.behind_dice, "melee.behind_dice")
        terms.add_difficulty("from behind", rules.behind_difficulty, "melee.behind_difficulty")
    elif shot.action.options.angle == "flank":
        terms.add_dice("from the flank", rules.flank_dice, "melee.flank_dice")
        terms.add_difficulty("from the flank", rules.flank_difficulty, "melee.flank_difficulty")


def beset(fight: Fight, shot: Shot, terms: Terms) -> None:
    outnumbered(fight, shot.attacker, terms)


def outnumbered(fight: Fight, who: Combatant, terms: Terms) -> None:
    if more := further_attackers(fight, who):
        harder = min(more, fight.rules.melee.outnumbered_most)
        terms.add_difficulty("outnumbered", harder, "melee.outnumbered")


def further_attackers(fight: Fight, who: Combatant) -> int:
    attackers = fight.turn.doings[who.name].attackers
    if len(attackers) < 2 or not fight.rules.melee.outnumbered:
        return 0
    everyone = fight.state.characters
    return max(sum([everyone[name].standing for name in attackers]) - 1, 0)


def distance(fight: Fight, shot: Shot, terms: Terms) -> None:
    if shot.action.options.range == "long range":
        terms.add_difficulty("long range", fight.rules.ranged.long_range, "ranged.long_range")


def cover(fight: Fight, shot: Shot, terms: Terms) -> None:
    if shot.target.conditions and fight.rules.ranged.cover:
        best, name = max((row.cover, name) for name, row in held_by(fight, shot.target))
        terms.add_difficulty(f"target {name}", best, "ranged.cover")


def aim(fight: Fight, shot: Shot, terms: Terms) -> None:
    if aimed := shot.attacker.readiness.turns_aimed:
        turns = min(aimed, shot.attacker.dots("Perception"))
        terms.add_dice("aim", turns * fight.rules.ranged.aim_dice, "ranged.aim_dice")


def earlier_shots(fight: Fight, shot: Shot, terms: Terms) -> None:
    rules, doings = fight.rules.ranged, fight.doings(shot.attacker)
    if earlier := doings.shots.count(shot.gear):
        terms.add_difficulty("earlier shots", earlier * rules.later_shots, "ranged.later_shots")
        steady = shot.mode == "burst" and fight.rules.autofire.burst == "each-round"
        if rules.recoil and not steady:
            recoil = fight.figure(shot.gear, "recoil", shot.weapon.recoil)
            terms.add_difficulty(recoil.label, earlier * recoil.value, "ranged.recoil")
    if more := further_targets(fight, shot):
        terms.add_difficulty("further targets", more * rules.extra_target, "ranged.extra_target")


def further_targets(fight: Fight, shot: Shot) -> int:
    now = shot.action.targets if shot.mode == "spray" else (shot.target.name,)
    return len(fight.doings(shot.attacker).shot_at.union(now)) - 1


def _blind(fight: Fight, shot: Shot) -> bool:
    dark = shot.action.options.blind and not hindered(fight, shot.attacker, "night-eyes")
    return dark or bool(hindered(fight, shot.attacker, "blind"))


HAND_TO_HAND = (weapon, called_shot, off_hand, blindness, two_hands, angle, beset)
THROWN = (weapon, off_hand, blindness)
RANGED = (weapon, called_shot, off_hand, blindness, distance, cover, aim, earlier_shots)
