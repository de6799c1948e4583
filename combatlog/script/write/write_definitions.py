"""The header, gear and characters, as script lines."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import attrs

from combatlog.rules.keys import spelled
from combatlog.rules.lineage import CLANS, TRIBES
from combatlog.rules.traits import DEFAULT_DOTS, IN_PLACE_OF, KNOWN, canonical
from combatlog.script.grammar.spelling import (
    spell,
    spell_condition,
    spell_title,
    spell_trait,
)
from combatlog.script.lex.text import quoted
from combatlog.script.sheets.gear_lines import FIGURES
from combatlog.script.sheets.lingering import write_lingering
from combatlog.script.sheets.sheet_traits import POINTS
from combatlog_events.gear import Armour, Weapon
from combatlog_events.inputs import (
    FightOpened,
    GearDefined,
)
from combatlog_events.sheet import HARMS, LEVELS, Sheet, Tactics


def write_header(opening: FightOpened) -> Iterator[str]:
    yield f"fight {spell_title(opening.title)}"
    yield f"rules {opening.rules if opening.rules == opening.based_on else _house(opening)}"
    yield from write_house(opening.house, opening.changes)
    texts = {
        "session": opening.session,
        "date": opening.date,
        "seed": opening.seed,
        "imported from": opening.imported_from,
    }
    yield from (f"{word} {spell_title(text)}" for word, text in texts.items() if text)
    if opening.secrets_unmarked:
        yield "secrets unmarked  # the players see no roll until you take this line out"
    if opening.table_difficulty:
        yield f"table difficulty {opening.table_difficulty}"
    if opening.auto:
        yield "dice auto"
    if opening.players_roll:
        yield "dice players"
    yield ""


def write_house(house: Iterable[str], changes: Mapping[str, Any]) -> Iterator[str]:
    yield from (f"house {name}" for name in house)
    for key, value in changes.items():
        parts = (part if re.fullmatch(r"\w+", part) else f'"{part}"' for part in key.split("."))
        plain = isinstance(value, str) and re.fullmatch(r"[a-z-]+", value)
        yield f"set {'.'.join(parts)} {spelled(value, quote=not plain)}"


def _house(opening: FightOpened) -> str:
    return spell_title(f"{opening.rules}.toml")


def write_gear(gear: GearDefined, name: Callable[[str], str]) -> str:
    if gear.armour:
        return f"armour {spell(gear.name)}: {', '.join(_armour(gear.armour, name))}"
    assert gear.weapon
    word = "manoeuvre" if gear.weapon.kind == "manoeuvre" else "weapon"
    return f"{word} {spell(gear.name)}: {', '.join(_weapon(gear.weapon))}"


def _weapon(weapon: Weapon) -> Iterator[str]:
    if weapon.kind == "manoeuvre":
        attribute = [] if weapon.attribute == "Dexterity" else [weapon.attribute]
        yield " + ".join(map(spell_trait, [*attribute, weapon.ability or "Brawl"]))
    else:
        yield weapon.kind
    for figure in (*FIGURES, "difficulty", "rate"):
        if (value := getattr(weapon, figure)) != attrs.fields_dict(Weapon)[figure].default:
            yield f"{figure} {value}"
    if weapon.harder:
        yield f"difficulty {weapon.harder:+}"
    if weapon.actions:
        yield f"rate 1/{weapon.actions}"
    yield from filter(None, (weapon.harm, *weapon.qualities))
    yield from (f"told {quoted(each)}" for each in weapon.told)


def _armour(armour: Armour, name: Callable[[str], str]) -> Iterator[str]:
    yield f"{armour.bashing} {armour.lethal} {armour.ballistic}"
    yield f"penalty {armour.penalty}"
    yield from ["light"] * armour.light + ["mass-produced"] * armour.mass_produced
    if armour.fitted_for:
        yield f"fitted for {name(armour.fitted_for)}"
    if armour.first_aid:
        yield f"first aid {armour.first_aid}"


def write_sheet(sheet: Sheet) -> Iterator[str]:
    yield sheet.kind
    yield from ["inferred"] * sheet.inferred
    yield from ["unmet"] * sheet.unmet
    if sheet.clan:
        yield f"clan {sheet.clan if sheet.clan in CLANS | TRIBES else quoted(sheet.clan)}"
    if sheet.breed:
        yield f"breed {sheet.breed}"
    yield from (f"{x} {spell(name)}" for x in ("side", "player") if (name := getattr(sheet, x)))
    if sheet.pronoun:
        yield f"pronoun {sheet.pronoun}"
    if sheet.generation != attrs.fields(Sheet).generation.default:
        yield f"generation {sheet.generation}"
    points = {trait: sheet.points[x] for trait, x in POINTS.items() if x in sheet.points}
    traits = dict.fromkeys(points, 0) | sheet.traits  # a ruling can give points with no rating
    in_place = set(sheet.virtues) & set(IN_PLACE_OF.values())
    for trait in sorted(traits, key=_sheet_order):
        if trait in points:
            yield f"{trait} {points[trait]}/{traits[trait]}"
        elif traits[trait] != DEFAULT_DOTS.get(trait) or trait in in_place:
            yield f"{spell_trait(trait)} {traits[trait]}"
    if "blood" in sheet.points:
        yield f"blood {sheet.points['blood']}"
    yield from (f"believed {spell_trait(x)} {dots}" for x, dots in sheet.believed.items())
    yield from ["ambidextrous"] * sheet.ambidextrous
    yield from (f"specialty {spell_trait(x)}: {spell(y)}" for x, y in sheet.specialties.items())
    yield from _lists(attrs.evolve(sheet, carries=sheet.as_called), "knows", "carries", "wears")
    yield from (f"wounds {sheet.wounds[x]} {x}" for x in HARMS if sheet.wounds.get(x))
    yield from (f"extra {sheet.extra_boxes[x]} {x}" for x in LEVELS if sheet.extra_boxes.get(x))
    if sheet.position:
        yield f"at {sheet.position[0]} {sheet.position[1]}"
    for name in sheet.conditions:
        secret = name in sheet.untold
        yield (
            f"condition {quoted(name)} secretly" if secret else f"condition {spell_condition(name)}"
        )
    yield from (f"ammo {quoted(gun)} {left}" for gun, left in sheet.ammo.items())
    yield from (f"ammo {quoted(gun)} {load}" for gun, load in sheet.loads.items())
    yield from [f"rested {sheet.rested} days"] * bool(sheet.rested)
    yield from map(write_lingering, sheet.effects)
    yield from write_tactics(sheet.tactics)


def write_tactics(tactics: Tactics) -> Iterator[str]:
    if tactics.flees_when:
        yield f"tactics flees when {tactics.flees_when}"
    if tactics.never_wrestles:
        yield "tactics never wrestles"
    yield from (f"keeps {points} {resource}" for resource, points in tactics.keeps.items())
    yield from _lists(tactics, "targets", "favours")


def _lists(holder: Sheet | Tactics, *fields: str) -> Iterator[str]:
    for field in fields:
        if names := getattr(holder, field):
            yield f"{field} {' and '.join(map(spell, names))}"


def _sheet_order(trait: str) -> tuple[int, str]:
    trait = canonical(trait)
    return KNOWN.index(trait) if trait in KNOWN else len(KNOWN), trait
