"""The styles that are open to a character, part by part. The first of each is the usual one."""

from collections.abc import Sequence
from typing import Any, get_args

from attrs import evolve

from combatlog.engine.character.points import blood_of
from combatlog.engine.character.pools import attack_traits
from combatlog.engine.character.stance import stance_of
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.knowing import powers_of, weapons_from
from combatlog.engine.supernatural.spending import takes_blood
from combatlog.rules.traits import PHYSICAL
from combatlog.tactics.habits import Habits
from combatlog.tactics.options import arsenal, grown_weapons, is_wrestling, ways_with
from combatlog.tactics.powers import Role, is_used_unasked, role_of
from combatlog.tactics.purse import Purse
from combatlog.tactics.style import BOUGHT, FISTS, WRESTLING, Extra, Healing, Rhythm, Style, Way
from combatlog_events.powers import Power
from combatlog_projections.state import Combatant

Repertoire = dict[str, Sequence[Any]]  # by the field of `Style`

_BOOSTS = ("Dexterity", "Strength", "Stamina")


def repertoire(fight: Fight, who: Combatant, habits: Habits) -> Repertoire:
    ways, extras = ways_of(fight, who, habits), _extras_of(fight, who)
    has_blood = blood_of(fight, who) and Purse(fight, who, ()).spare("blood")
    has_a_gun = any(_is_a_gun(fight, way) for way in ways)
    # Extra actions are always worth having, unless their blood would be better spent.
    return {
        "way": _with_leads(fight, who, _worth_trying(fight, who, ways)),
        "form": [_war_form(fight, who)],
        "boon": _powers(fight, who, "boon"),
        "knack": _powers(fight, who, "knack"),
        "rhythm": [each for each in get_args(Rhythm) if has_a_gun or each != "three blows"],
        "extras": [extras, ()] if extras and has_blood else [extras],
        "blood_on": [*_BOOSTS, *fuelled(fight, who)] if has_blood else [None],
        "heals": get_args(Healing) if has_blood else get_args(Healing)[:1],
        "presses": [True, False],
        "breaks_free": [True] if who.sheet.tactics.never_wrestles else [False, True],
    }


def usual_style(parts: Repertoire) -> Style:
    return Style(**{part: answers[0] for part, answers in parts.items()})


def ways_of(fight: Fight, who: Combatant, habits: Habits) -> list[Way]:
    """With each weapon that can wound; or only with those that her sheet favours."""
    grown, is_a_werewolf = grown_weapons(fight, who), who.sheet.kind == "werewolf"
    natural = [*sorted(grown), *["bite"] * is_a_werewolf]
    names = [x for x in arsenal(fight, who, habits) if x != "bite"]
    names = [*natural, *names] if is_a_werewolf else [*names, *natural]
    ways = [
        _as_hers(fight, who, way, is_grown=name in natural)
        for name in dict.fromkeys(names)
        if can_wound(fight, name)
        for way in ways_with(fight, name, habits)
    ]
    if is_a_werewolf:
        ways = [way for way in ways if _is_armed(fight, way)]
    if who.sheet.tactics.never_wrestles:
        ways = [way for way in ways if not is_wrestling(fight, who, way.weapon)]
    ways.sort(key=lambda way: not _is_armed(fight, way))
    return _favoured_ways(fight, who, ways) or ways or [FISTS]


def _favoured_ways(fight: Fight, who: Combatant, ways: Sequence[Way]) -> list[Way]:
    favourites = who.sheet.tactics.favours
    weapons = {name for name in favourites if fight.book.has_weapon(name)}
    if any(is_wrestling(fight, who, name) for name in weapons):
        weapons.add(WRESTLING.weapon)
    powers = set(map(fight.book.powers.named, favourites)) - {None}
    return [way for way in ways if way.weapon in weapons or way.power in powers]


def favoured_powers(fight: Fight, who: Combatant, role: Role) -> list[str]:
    favourites = set(map(fight.book.powers.named, who.sheet.tactics.favours))
    return [name for name in fighting_powers(fight, who, role) if name in favourites]


def fighting_powers(fight: Fight, who: Combatant, role: Role) -> dict[str, Power]:
    """What blood alone sets going is among the things that blood is spent on."""
    return {
        name: power
        for name, power in powers_of(fight, who).items()
        if role_of(fight.rules, power) == role and name not in takes_blood(fight)
    }


def _extras_of(fight: Fight, who: Combatant) -> tuple[Extra, ...]:
    """The kinds of extra action that she has it in her to buy."""
    rested = who.copy()
    rested.points = {name: evolve(x, left=max(x.left, x.most)) for name, x in who.points.items()}
    return tuple(x for x in BOUGHT if any(Purse(fight, rested, ()).extra_actions([x])))


def fuelled(fight: Fight, who: Combatant) -> list[str]:
    """Her Disciplines that blood sets going for a turn."""
    return [trait for trait in takes_blood(fight) if trait not in PHYSICAL and who.dots(trait)]


def _war_form(fight: Fight, who: Combatant) -> str | None:
    forms = fight.rules.forms
    is_a_werewolf = who.sheet.kind == "werewolf"
    return max(forms, key=lambda x: forms[x].get("Strength", 0)) if is_a_werewolf else None


def can_wound(fight: Fight, name: str) -> bool:
    """Who else a blast would catch, only the Storyteller knows."""
    weapon = fight.weapon(name)[0]
    is_a_blast = weapon.explodes or weapon.kind == "grenade"
    return not is_a_blast and {"harmless", "disarms"}.isdisjoint(weapon.qualities)


def _as_hers(fight: Fight, who: Combatant, way: Way, *, is_grown: bool) -> Way:
    if not is_grown:
        return way
    powers = powers_of(fight, who).items()
    givers = (name for name, power in powers if way.weapon in weapons_from({name: power}))
    return evolve(way, grown=True, power=next(givers, None))


def _powers(fight: Fight, who: Combatant, role: Role) -> list[str | None]:
    """Of a path whose levels are all one power, only the highest. What is free comes first."""
    if favourites := favoured_powers(fight, who, role):
        return [*favourites]
    powers = fighting_powers(fight, who, role)
    names = [
        name
        for name, power in powers.items()
        if is_used_unasked(power) and f"{power.path} {power.level + 1}" not in powers
    ]
    free = [name for name in names if role == "knack" and not powers[name].cost]
    return [*free, None, *(name for name in names if name not in free)]


def _with_leads(fight: Fight, who: Combatant, ways: Sequence[Way]) -> list[Way]:
    """A power against an enemy takes a weapon's place, so it has to beat the best of them."""
    leads = _powers(fight, who, "lead")
    if None not in leads:
        return [evolve(way, lead=lead) for lead in leads for way in ways]
    if _favoured_ways(fight, who, ways):
        return [*ways]
    return [*ways, *(evolve(ways[0], lead=lead) for lead in leads if lead)]


def _worth_trying(fight: Fight, who: Combatant, ways: Sequence[Way]) -> Sequence[Way]:
    """Each thins out the search, and in a lopsided fight any of them might come out on top.

    So the armed kick only if they are better at it, and wrestle only for a bite, and if trained.
    """
    rows = fight.book.powers.rows
    if not _favoured_ways(fight, who, ways):
        ways = [way for way in ways if not way.power or is_used_unasked(rows[way.power])]
    has_fangs, armed = who.sheet.kind == "vampire", [x for x in ways if _is_armed(fight, x)]
    if not armed:
        return sorted(ways, key=lambda way: way != WRESTLING) if has_fangs else ways

    def skill(way: Way) -> int:
        weapon = fight.weapon(way.weapon)[0]
        return who.dots(attack_traits(fight.book, stance_of(fight, who), weapon)[-1])

    least = max(map(skill, armed)) + 1
    others = [x for x in ways if x not in (*armed, FISTS, WRESTLING) and skill(x) >= least]
    wrestles = has_fangs and WRESTLING in ways and skill(WRESTLING) > 0
    return [*armed, *others, *[WRESTLING] * wrestles]


def _is_armed(fight: Fight, way: Way) -> bool:
    return way.grown or fight.weapon(way.weapon)[0].held


def _is_a_gun(fight: Fight, way: Way) -> bool:
    return fight.weapon(way.weapon)[0].firearm
